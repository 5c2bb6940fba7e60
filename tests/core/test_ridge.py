import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from sklearn.linear_model import Ridge

from linreg_core import Forecast, Plan, Problem, Status, follow, mse, suggest, train
from linreg_core.scaling import SCALINGS
from linreg_core.surface import Window, contours

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(("loss", "factor"), [("mse", 1), ("half_mse", 0.5)])
@pytest.mark.parametrize("l2", [0.01, 3.0])
def test_descent_ends_on_scikit_learns_ridge(cloud, l2, loss, factor, scaling):
    x, y = np.column_stack([cloud[0], cloud[0][:, 0], np.full(40, 0.5)]), cloud[1]
    problem = Problem.of(x, y, loss, scaling).using(l2=l2)
    z, plan = problem.scaler.transform(x), suggest(problem)
    theirs = Ridge(alpha=40 * l2 / factor).fit(z, y)
    run = train(x, y, plan.alpha, plan.epochs, loss=loss, scaling=scaling, l2=l2)
    assert_allclose(problem.optimum, [*theirs.coef_, theirs.intercept_], atol=1e-10)
    assert_allclose(run.predict(x), theirs.predict(z), atol=1e-5)
    lowest = factor * mse(y, theirs.predict(z)) + l2 * np.sum(theirs.coef_**2)
    assert run.loss[-1] == approx(lowest) and problem.best.loss == approx(lowest)
    assert run.status is Status.CONVERGED and problem.best.unique


@pytest.mark.parametrize("share", [0.1, 0.5, 0.99])
def test_the_forecast_holds_under_a_ridge(cloud, share):
    problem = Problem.of(*cloud).using(l2=0.5)
    ahead = Forecast.for_plan(problem, Plan())
    alpha = share * ahead.alpha_limit
    assert follow(problem, Plan(alpha, 5000)).converged_at == ahead.epochs_needed(alpha)
    assert follow(problem, Plan(1.01 * ahead.alpha_limit, 2000)).loss[-1] > 1e9


def test_the_loss_on_test_rows_has_no_penalty(cloud):
    x, y = cloud
    run = train(x[:30], y[:30], l2=1.0)
    held_out = run.problem.objective_for(Problem.of(x[30:], y[30:]))
    assert held_out.loss(run.theta[-1]) == approx(mse(y[30:], run.predict(x[30:])))


def test_contours_are_level_with_the_penalty_included(six):
    problem = Problem.of(*six).using(l2=2.0)
    window = Window.around(problem.objective, problem.optimum, np.zeros(2), problem.spread)
    (ring,) = contours(problem.objective, window, np.array([3.0]))
    losses = [mse(six[1], m * six[0] + b) + 2 * m**2 for m, b in ring]
    assert_allclose(losses, problem.best.loss + 9)
