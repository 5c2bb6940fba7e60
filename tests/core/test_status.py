"""Verdicts that a teacher would agree with."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_core import Forecast, Momentum, Nesterov, Plan, Problem, Status, forecast, train
from linreg_core.advice import run_on
from linreg_core.descent import watching
from linreg_core.optimizers import OPTIMIZERS
from linreg_core.training import sweep

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("alpha", "epochs", "options", "status"),
    [
        (0.01, 0, {}, "descending"),
        (0.01, 100, {}, "descending"),
        (0.01, 5000, {}, "converged"),
        (0.01, 0, {"m0": 2, "b0": 1}, "converged"),
        (1e-7, 100, {}, "flat"),
        (0.06, 100, {}, "zigzag"),
        (0.07, 1, {}, "diverged"),
        (0.07, 100, {}, "diverged"),
        (1.0, 100, {"scaling": "standardize"}, "hovering"),
        (0.07, 2, {"decay": 0.1}, "zigzag"),
        (0.07, 100, {"decay": 0.1}, "descending"),
        (0.5, 20, {"decay": 0.01}, "diverged"),
        (0.001, 20, {"optimizer": "momentum"}, "descending"),
        (0.05, 100, {"optimizer": "momentum"}, "zigzag"),
        (0.1, 3, {"optimizer": "momentum"}, "zigzag"),
        (0.1, 500, {"optimizer": "momentum"}, "converged"),
        (1e-8, 100, {"optimizer": "momentum"}, "flat"),
        (0.1, 3000, {"optimizer": "rmsprop"}, "hovering"),
        (0.01, 100, {"optimizer": "adam"}, "descending"),
        (100, 1, {"optimizer": "adam"}, "zigzag"),
        (0.01, 3000, {"optimizer": "rmsprop"}, "settled"),
        (1e-6, 100, {"optimizer": "adam"}, "flat"),
        (0.001, 20, {"batch_size": 1}, "descending"),
        (1e-8, 100, {"batch_size": 1}, "flat"),
        (0.2, 5, {"batch_size": 1}, "diverged"),
    ],
)
def test_verdicts_on_the_six_points(six, alpha, epochs, options, status):
    assert train(*six, alpha, epochs, **options).status == status


def test_raw_house_prices_go_flat_short_of_the_best_line(houses):
    area, price = houses[0][:, 0], houses[1]
    assert train(area, price, 1e-7, 1000).status is Status.FLAT
    assert train(area, price, 1e-8, 100, batch_size=512).status is Status.FLAT
    assert train(area, price, 0.01, 1000).status is Status.DIVERGED


@pytest.mark.parametrize("shuffle", [True, False])
@pytest.mark.parametrize(
    ("alpha", "epochs", "status"),
    [
        (0.01, 10, "descending"),
        (0.005, 600, "settled"),
        (0.005, 2000, "settled"),
        (0.06, 200, "hovering"),
    ],
)
def test_mini_batches_settle_where_their_noise_is_small(cloud, shuffle, alpha, epochs, status):
    assert train(*cloud, alpha, epochs, batch_size=4, shuffle=shuffle).status == status


def test_looking_ahead_is_lazy_and_bounded():
    class Counted(Momentum):
        def update(self, *arguments):
            updates.append(1)
            return super().update(*arguments)

    x = np.random.default_rng(0).normal(size=300_000)
    for rows, batch_size, ahead in ((6, None, 3000), (300_000, 150_000, 6), (300_000, 50, 0)):
        updates = []
        run = train(x[:rows], x[:rows] ** 3, 1e-6, 1, optimizer=Counted(), batch_size=batch_size)
        assert len(updates) == run.plan.batches(rows)
        assert not run.status.finished
        assert len(updates) == run.plan.batches(rows) + ahead


@pytest.mark.parametrize(("alpha", "status"), [(1e-3, "descending"), (1e-6, "flat")])
def test_a_steady_run_is_judged_without_looking_ahead(six, alpha, status):
    run, heard = train(*six, alpha, 100, optimizer="adam"), []
    with watching(heard.append):
        assert run.status == status
        assert run_on(run) is None
    assert not heard
    assert run.ahead.distance[-1] > run.problem.close


@pytest.mark.parametrize("unit", [1e-12, 1e12])
@pytest.mark.parametrize("alpha", [1e-7, 0.01, 0.06, 0.07])
def test_the_verdict_does_not_depend_on_the_unit_of_y(six, alpha, unit):
    x, y = six
    assert train(x, unit * y, alpha).status is train(x, y, alpha).status


@pytest.mark.parametrize(
    ("rule", "gain"), [(Momentum(), 1.9), (Momentum(0.5), 1.5), (Nesterov(), 1.9 / 2.8)], ids=str
)
def test_momentum_is_judged_by_its_own_limit_from_the_first_epochs(six, rule, gain):
    limit = gain * forecast(*six).alpha_limit
    below, above = (train(*six, s * limit, 3000, optimizer=rule) for s in (0.99, 1.01))
    assert below.loss[-1] < 1e-9 and above.loss[-1] > 1e9
    for epochs in (1, 5, 30):
        assert train(*six, 0.99 * limit, epochs, optimizer=rule).status is not Status.DIVERGED
        assert train(*six, 1.01 * limit, epochs, optimizer=rule).status is Status.DIVERGED


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize("batch_size", [None, 10])
@pytest.mark.parametrize("decay", [0.0, 0.02])
def test_diverged_agrees_with_a_longer_run(cloud, name, batch_size, decay):
    problem = Problem.of(*cloud)
    plan = Plan(epochs=600, optimizer=OPTIMIZERS[name](), batch_size=batch_size, decay=decay)
    alphas = Forecast.of(problem).alpha_limit * np.geomspace(1e-3, 100, 20)
    longer = sweep(problem, plan, alphas, samples=700)
    for epochs in (10, 50):
        shorter = sweep(problem, replace(plan, epochs=epochs), alphas, samples=64)
        for short, long in zip(shorter, longer, strict=True):
            growth = long.distance / long.distance[0]
            if short.status is Status.DIVERGED:
                assert growth.max() > 10 and (decay or growth[-1] > 1e3), short.plan
            elif growth[-1] > 1e3:
                # A decay brings it back, but later than this.
                assert decay and short.status is Status.ZIGZAG, short.plan
                assert short.ahead.distance[-1] < 10 * short.distance[0]


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize("batch_size", [None, 2])
@pytest.mark.parametrize("alpha", [1e-300, 30, 1e140, 1e308])
@pytest.mark.parametrize("unit", [1e-90, 1, 1e60])
def test_any_alpha_gives_a_finite_run_and_no_warning(six, name, batch_size, alpha, unit):
    run = train(unit * six[0], six[1], alpha, 60, optimizer=name, batch_size=batch_size)
    assert np.isfinite([run.m, run.b, run.loss]).all()
    assert run.overflowed == (len(run.loss) < 61)
    assert run.status is Status.DIVERGED or not run.overflowed
