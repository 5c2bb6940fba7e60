"""Composed maps and reduced batches against the loop. Momentum with μ = 0 takes the loop."""

import tracemalloc
from dataclasses import dataclass, replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg_core import Forecast, GradientDescent, Momentum, Plan, Problem, follow, train
from linreg_core.losses import Loss
from linreg_core.quadratic import affine
from linreg_core.scaling import SCALINGS

pytestmark = pytest.mark.filterwarnings("error")


@dataclass(frozen=True)
class OnRows(Loss):
    """The same loss, without the short cuts of a bowl."""

    loss: Loss

    def value(self, predicted, y):
        return self.loss.value(predicted, y)

    def slope(self, predicted, y):
        return self.loss.slope(predicted, y)


@pytest.mark.parametrize("share", [1e-9, 0.3, 0.9999, 1])
@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (2000, 900), (1.7e9, 1), (0, 1e-9)])
@pytest.mark.parametrize(("features", "epochs"), [(1, 201), (1, 20_000), (7, 1023)])
def test_composed_maps_give_the_path_of_one_long_loop(features, epochs, offset, unit, share):
    rng = np.random.default_rng(0)
    z = rng.normal(size=(30, features))
    problem = Problem.of(offset + unit * z, z.sum(axis=1) + rng.normal(size=30) + 5)
    plan = Plan(share * Forecast.of(problem).alpha_limit, epochs, m0=0.5, b0=-2)
    looped = follow(problem, replace(plan, optimizer=Momentum(0))).theta
    so_far = np.maximum.accumulate(np.abs(looped))
    assert (np.abs(follow(problem, plan).theta - looped) <= 1e-10 * so_far).all()


@pytest.mark.parametrize("batch_size", [None, 1])
def test_a_start_at_the_bottom_stays_there_at_any_alpha(batch_size):
    run = follow(Problem.of([1, 2, 3], [0, 0, 0]), Plan(1e30, 5000, batch_size=batch_size))
    assert (run.status, len(run.m)) == ("converged", 5001)


@pytest.mark.parametrize("seed", range(40))
def test_composed_mini_batches_give_the_path_of_the_loop(seed):
    rng = np.random.default_rng(seed)
    rows, features = rng.choice([3, 17, 700, 2500]), rng.choice([1, 2, 7, 20])
    x = rng.normal(1, 2, size=(rows, features))
    problem = Problem.of(x, x.sum(axis=1) + rng.normal(size=rows), ["mse", "half_mse"][seed % 2])
    problem = problem.using(scaling=SCALINGS[seed % 4], l2=rng.choice([0, 0.3]))
    plan = Plan(
        alpha=rng.choice([1e-6, 0.01]) / features,
        epochs=rng.choice([0, 1, 1 + 3000 // rows]),
        m0=0.5,
        batch_size=rng.choice([1, 2, rows // 50 + 2]),
        seed=seed,
        shuffle=seed % 3 > 0,
        decay=rng.choice([0, 0.2]),
    )
    assert affine.pays_off(problem, plan, np.array(plan.alpha))
    on_rows = problem.using(loss=OnRows(problem.loss))
    for rule in (GradientDescent(), Momentum(0.5)):
        reduced, looped = (follow(p, replace(plan, optimizer=rule)) for p in (problem, on_rows))
        assert_array_equal(reduced.path_epoch, looped.path_epoch)
        assert_allclose(reduced.path, looped.path, rtol=1e-9, atol=1e-11)


@pytest.mark.parametrize("batch_size", [None, 1, 4])
@pytest.mark.parametrize("alpha", [0.3, 5, 1e40])
def test_composed_maps_overflow_when_the_loop_does(six, alpha, batch_size):
    composed, looped = (
        train(*six, alpha, 3000, batch_size=batch_size, optimizer=rule)
        for rule in ("gd", Momentum(0))
    )
    assert composed.overflowed
    assert_allclose(composed.path, looped.path, rtol=1e-6)


def test_a_start_far_away_leaves_no_rounding_behind(six):
    run = train(*six, 0.05, 20_000, m0=1e40)
    assert_allclose(run.theta[10_000:], np.tile([2, 1], (10_001, 1)), rtol=1e-11)


def test_a_long_stochastic_run_holds_only_a_chunk_of_its_maps(cloud):
    problem, heard = Problem.of(*cloud), []
    tracemalloc.start()
    follow(problem, Plan(0.001, 5000, batch_size=1), heard.append)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    all_maps = 40 * 5000 * 5 * 5 * 8
    assert peak < all_maps / 10
    assert len(heard) > 10 and heard == sorted(heard) and heard[-1] == 1
