"""On much data the work stays within a few copies of it, and can be stopped at any moment."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_core import Plan, Problem, follow, suggest, train
from linreg_core.advice import run_on, tune_alpha
from linreg_core.descent import watching
from linreg_core.explain import diagnose
from linreg_core.training import sweep

WORK = {
    "follow": follow,
    "sweep": lambda problem, plan: sweep(problem, plan, np.geomspace(1e-4, 1, 125), 12),
    "suggest": suggest,
    "tune_alpha": tune_alpha,
    "diagnose": lambda problem, plan: diagnose(problem, Plan(), "1.234", "4.321"),
}


@pytest.fixture(scope="module")
def million():
    x, noise = np.random.default_rng(0).normal(size=(2, 1_000_000))
    return Problem.of(x, x + noise)


@pytest.mark.parametrize("batch_size", [999_999, 200])
@pytest.mark.parametrize("name", ["follow", "sweep", "tune_alpha", "diagnose"])
def test_a_million_rows_take_a_few_copies_and_many_pauses(million, name, batch_size):
    heard = []
    tracemalloc.start()
    try:
        with watching(heard.append):
            WORK[name](million, Plan(epochs=1, batch_size=batch_size))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * (million.x.nbytes + million.y.nbytes) + 30e6
    assert len(heard) >= (20 if name == "sweep" else 3)
    assert 0 <= min(heard) <= max(heard) <= 1


@pytest.mark.parametrize("name", [*WORK, "status", "run_on"])
def test_a_watcher_can_stop_any_work_and_hears_nothing_afterwards(six, name):
    def give_up(share):
        raise InterruptedError

    problem, plan = Problem.of(*six), Plan(1.0, optimizer="adam")
    run = follow(problem, plan)
    work = {**WORK, "status": lambda *_: run.status, "run_on": lambda *_: run_on(run)}[name]
    with pytest.raises(InterruptedError), watching(give_up):
        work(problem, plan)
    work(problem, plan)


def test_a_batch_that_is_read_in_blocks_gives_the_same_step():
    x, y = np.random.default_rng(0).normal(size=(2, 100_001))
    theta = np.array([1.0, 2.0])
    for rows in (slice(70_000), slice(70_000, None)):
        r = theta[0] * x[rows] + theta[1] - y[rows]
        theta = theta - 0.1 * 2 * np.array([np.mean(r * x[rows]) + 0.5 * theta[0], r.mean()])
    run = train(x, y, 0.1, 1, 1.0, 2.0, batch_size=70_000, shuffle=False, l2=0.5)
    assert_allclose(run.theta[-1], theta, rtol=1e-12)
