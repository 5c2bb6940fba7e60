from dataclasses import replace

import numpy as np
import pytest

from linreg_core import Forecast, Momentum, Plan, Problem, follow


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


def test_a_start_at_the_bottom_stays_there_at_any_alpha():
    run = follow(Problem.of([1, 2, 3], [0, 0, 0]), Plan(1e30, 5000))
    assert (run.status, len(run.m)) == ("converged", 5001)
