"""The suggested settings end on the best line, or as near as that kind of descent gets."""

import numpy as np
import pytest

from linreg_core import Plan, Problem, Status, follow, suggest
from linreg_core.advice import round_down, round_up, suggest_scaling
from linreg_core.optimizers import OPTIMIZERS

pytestmark = pytest.mark.filterwarnings("error")


def awkward_data(seed):
    """Features of any scale and offset, often correlated, sometimes constant or repeated."""
    rng = np.random.default_rng(seed)
    rows, features = rng.choice([2, 8, 60, 400]), rng.choice([1, 1, 2, 5, 30])
    z = rng.normal(size=(rows, features)) + rng.choice([0, 1, 3]) * rng.normal(size=(rows, 1))
    y = z @ rng.normal(size=features) + rng.choice([0, 1]) * rng.normal(size=rows)
    x = (z + rng.choice([0, 3, 1e6], features)) * 10.0 ** rng.integers(-9, 10, features)
    extra = [[], [np.full(rows, 1.7e9)], [x[:, 0]]][rng.integers(3)]
    return np.column_stack([x, *extra]), (y + rng.choice([0, 1e5])) * 10.0 ** rng.integers(-9, 10)


@pytest.mark.parametrize("seed", range(80))
def test_the_defaults_converge_on_awkward_data(seed):
    x, y = awkward_data(seed)
    problem = Problem.of(x, y, loss=["mse", "half_mse"][seed % 2])
    problem = problem.using(scaling=suggest_scaling(problem))
    run = follow(problem, suggest(problem))
    assert run.status is Status.CONVERGED
    assert run.converged_at >= 10, "there is a descent to watch"
    z = (x - x[0]) / np.where(np.ptp(x, axis=0) > 0, np.ptp(x, axis=0), 1)
    design = np.column_stack([z, np.ones(len(y))])
    expected = design @ np.linalg.lstsq(design, y, rcond=1e-10)[0]
    assert np.abs(run.predict(x) - expected).max() < 1e-3 * y.std()


def test_scaling_is_suggested_only_for_a_ravine(houses):
    assert suggest_scaling(Problem.of([-1, 0, 2], [1, 2, 4])) == "none"
    assert suggest_scaling(Problem.of(houses[0][:, 0], houses[1])) == "standardize"


def test_a_suggestion_keeps_the_other_choices_and_allows_for_the_start(six):
    problem = Problem.of(*six)
    plan = suggest(problem, Plan(m0=1e6, b0=-1e6, seed=7))
    assert (plan.m0, plan.b0, plan.seed) == (1e6, -1e6, 7)
    assert follow(problem, plan).status is Status.CONVERGED


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize("options", [{}, {"batch_size": 8}, {"decay": 0.05}], ids=str)
def test_every_kind_of_descent_gets_near_the_best_line(cloud, name, options):
    problem = Problem.of(*cloud, scaling="standardize")
    run = follow(problem, suggest(problem, Plan(optimizer=OPTIMIZERS[name](), **options)))
    assert run.loss[-1] < 1.05 * problem.best.loss


@pytest.mark.parametrize("scaling", ["none", "standardize"])
@pytest.mark.parametrize(
    ("name", "batch_size"),
    [("gd", 1), ("momentum", None), ("nesterov", 512), ("rmsprop", None), ("adam", 512)],
)
def test_suggestions_for_king_county_descend(houses, scaling, name, batch_size):
    problem = Problem.of(*houses, scaling=scaling)
    plan = suggest(problem, Plan(optimizer=OPTIMIZERS[name](), batch_size=batch_size))
    run = follow(problem, plan)
    assert run.status is not Status.DIVERGED
    # Raw features make a ravine that no α gets to the end of.
    assert run.loss[-1] < (1.6 if scaling == "none" else 1.05) * problem.best.loss


@pytest.mark.parametrize("name", ["gd", "momentum"])
def test_stochastic_descent_on_king_county_finishes_within_two_percent(houses, name):
    x, y = houses
    problem = Problem.of(x, y, scaling="standardize")
    run = follow(problem, suggest(problem, Plan(optimizer=name, batch_size=1)))
    design = np.column_stack([x, np.ones(len(y))])
    gap = run.predict(x) - design @ np.linalg.lstsq(design, y)[0]
    assert run.status.finished
    assert np.sqrt(np.mean(gap**2)) < 0.02 * y.std()


def test_rounding_gives_numbers_that_are_easy_to_type():
    assert [round_down(value) for value in (0.0618, 0.3, 1e-7, 999)] == [0.06, 0.3, 1e-7, 900]
    assert round_down(0.0618, digits=2) == 0.061
    assert [round_up(value) for value in (1, 50, 51, 1234, 9999)] == [1, 50, 55, 1500, 10_000]
