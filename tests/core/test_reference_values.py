"""Published and independently computed answers."""

import re

import numpy as np
import pytest
from pytest import approx

from linreg_core import (
    Problem,
    Status,
    forecast,
    least_squares,
    mse,
    r_squared,
    train,
)

pytestmark = pytest.mark.filterwarnings("error")


def test_first_loss_and_gradient_on_the_six_points(six):
    x, y = six
    objective, zero = Problem.of(x, y).objective, np.zeros(2)
    assert objective.loss(zero) == approx(75.66666666666667, rel=1e-14)
    assert objective.gradient(zero) == approx([-67.66666666666666, -16], rel=1e-14)
    assert train(x, y, epochs=0).loss == approx([75.66666666666667], rel=1e-14)


@pytest.mark.parametrize(
    ("loss", "alpha", "epochs", "m", "b"),
    [
        ("mse", 0.01, 1, 0.6766666666666666, 0.16),
        ("mse", 0.01, 100, 2.0818800902162136, 0.6494550806075945),
        ("mse", 0.06, 100, 2.012483278426452, 0.9446956990677258),
        ("half_mse", 0.015, 1500, 2.001934057491442, 0.9917199159692228),
    ],
)
def test_the_six_points_end_on_the_known_line(six, loss, alpha, epochs, m, b):
    run = train(*six, alpha, epochs, loss=loss)
    assert run.m.shape == run.b.shape == run.loss.shape == (epochs + 1,)
    assert (run.m[-1], run.b[-1]) == approx((m, b), rel=1e-12)


def test_each_loss_belongs_to_the_line_beside_it(six):
    expected = [0.023819359608382714, 0.023645822275228105]
    assert train(*six, 0.01, 100).loss[99:] == approx(expected, rel=1e-11)
    assert train(*six, 0.06, 100).loss[99] == approx(0.0006164560288729731, rel=1e-10)


def test_forecast_of_the_six_points(six):
    ahead = forecast(*six)
    assert ahead.alpha_limit == approx(0.06256180030942513, rel=1e-13)
    assert ahead.best_alpha == approx(0.06185567010309279, rel=1e-13)
    assert ahead.condition_number == approx(87.598, abs=5e-4)
    assert forecast(*six, loss="half_mse").alpha_limit == approx(2 * 0.06256180030942513)


def test_andrew_ngs_two_houses():
    run = train([1, 2], [300, 500], 0.01, 10_000, loss="half_mse")
    assert (run.m[-1], run.b[-1]) == approx((199.99285, 100.01157), abs=5e-6)


def test_andrew_ngs_food_trucks(reference):
    x, y = np.loadtxt(reference / "ex1data1.txt", delimiter=",", unpack=True)
    run = train(x, y, 0.01, 1500, loss="half_mse")
    assert run.loss[0] == approx(32.0727, abs=5e-5)
    assert (run.m[-1], run.b[-1]) == approx((1.166362, -3.630291), abs=5e-7)


def test_king_county_by_living_area(houses):
    x, y = houses
    best = least_squares(x[:, 0], y)
    assert best.m == approx(280.6236, abs=5e-5)
    assert best.b == approx(-43580.74, abs=5e-3)


@pytest.fixture
def real_estate(reference):
    table = np.loadtxt(reference / "Real estate.csv", delimiter=",", skiprows=1)
    test, training = np.split(table[np.random.RandomState(100).permutation(414)], [125])
    return (training[:, 1:-1], training[:, -1]), (test[:, 1:-1], test[:, -1])


UNFINISHED = [5.44035564, -7.46981612, -9.71211389, 14.80581622, 14.6227019, 16.21543552]
FINISHED = [5.9205471, -12.6290028, -33.1853686, 10.5392903, 15.8728659, -4.8400961]


@pytest.mark.parametrize(
    ("alpha", "theta", "train_mse", "test_mse", "test_r2", "status"),
    [
        (0.001, [*UNFINISHED, 16.94986214], 98.13625594, 50.06080969, 0.6428, Status.DESCENDING),
        (0.3, [*FINISHED, 37.4910735], 90.00703503, 49.20058900, 0.6490, Status.CONVERGED),
    ],
)
def test_real_estate_runs(real_estate, alpha, theta, train_mse, test_mse, test_r2, status):
    training, (x_test, y_test) = real_estate
    run = train(*training, alpha, 10_000, scaling="minmax")
    assert run.theta[-1] == approx(theta, abs=1e-7)
    assert run.loss[-1] == approx(train_mse, abs=1e-8)
    assert mse(y_test, run.predict(x_test)) == approx(test_mse, abs=1e-8)
    test_bowl = run.problem.bowl_for(Problem.of(x_test, y_test))
    assert test_bowl.loss(run.theta[-1]) == approx(test_mse, abs=1e-8)
    assert r_squared(y_test, run.predict(x_test)) == approx(test_r2, abs=5e-5)
    assert run.status is status


def test_real_estate_optimum_and_limit(real_estate):
    training, _ = real_estate
    problem = Problem.of(*training, scaling="minmax")
    assert problem.optimum == approx([*FINISHED, 37.4910735], abs=1e-7)
    assert forecast(*training, scaling="minmax").alpha_limit == approx(0.44131662, abs=1e-8)


def test_nist_norris(reference):
    text = (reference / "Norris.txt").read_text()
    pairs = re.findall(r"^\s*([\d.]+)\s+([\d.]+)\s*$", text, flags=re.MULTILINE)
    y, x = np.array(pairs, dtype=float).T
    best = least_squares(x, y)
    assert len(y) == 36
    assert best.m == approx(1.00211681802045, rel=1e-13)
    assert best.b == approx(-0.262323073774029, rel=1e-11)
    assert 36 * best.loss == approx(26.6173985294224, rel=1e-12)


def test_nist_longley(reference):
    table = np.loadtxt(reference / "Longley.dat", skiprows=60)
    certified = re.findall(r"^\s*B\d\s+(\S+)", (reference / "Longley.dat").read_text(), re.M)
    best = least_squares(table[:, 1:], table[:, 0])
    assert [best.b, *best.m] == approx([float(value) for value in certified], rel=1e-11)
    assert 16 * best.loss == approx(836424.055505915, rel=1e-12)
    assert best.unique
