"""A new loss, penalty or optimizer is one short definition, and then works everywhere."""

import tracemalloc
from dataclasses import dataclass, replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from sklearn.linear_model import LogisticRegression, QuantileRegressor

from linreg_core import Forecast, Momentum, Plan, Problem, Status, follow, suggest, train
from linreg_core.advice import alpha_range, suggest_scaling
from linreg_core.explain import diagnose, replay
from linreg_core.losses import MSE, Loss
from linreg_core.optimizers import Optimizer
from linreg_core.scaling import SCALINGS
from linreg_core.surface import Window, contours, cut, loss_grid, loss_slice
from linreg_core.training import sweep

pytestmark = pytest.mark.filterwarnings("error")


@dataclass(frozen=True)
class Huber(Loss):
    delta: float = 1.0

    def value(self, predicted, y):
        r = np.abs(predicted - y)
        return np.where(r < self.delta, r**2 / 2, self.delta * (r - self.delta / 2))

    def slope(self, predicted, y):
        return np.clip(predicted - y, -self.delta, self.delta)


class AdaGrad(Optimizer):
    adaptive = True

    def update(self, theta, g, s, alpha):
        s = s + g**2
        return theta - alpha * g / (np.sqrt(s) + 1e-10), s


class MAE(Loss):
    def value(self, predicted, y):
        return np.abs(predicted - y)

    def slope(self, predicted, y):
        return np.sign(predicted - y)


class Quartic(MSE):
    def value(self, predicted, y):
        return (predicted - y) ** 4

    def slope(self, predicted, y):
        return 4 * (predicted - y) ** 3


class LogLoss(Loss):
    def value(self, logit, y):
        return np.logaddexp(0, logit) - y * logit

    def slope(self, logit, y):
        return (1 + np.tanh(logit / 2)) / 2 - y


LOSSES = pytest.mark.parametrize("loss", [Huber(), MAE(), Quartic()], ids=["huber", "mae", "r4"])


def test_a_new_loss_and_a_new_optimizer_train_together(six):
    x, y = six
    y = y + np.array([0, 0, 50, 0, 0, 0])
    run = train(x, y, 1.0, 2000, loss=Huber(0.1), optimizer=AdaGrad(), scaling="standardize")
    # The outlier pulls with the force δ, and the five other rows are fitted to balance that.
    others = np.column_stack([x, np.ones(6)])[[0, 1, 3, 4, 5]]
    expected = np.array([2, 1]) + np.linalg.solve(others.T @ others, [0.3, 0.1])
    assert_allclose([run.m[-1], run.b[-1]], expected, rtol=1e-6)
    assert run.status is Status.CONVERGED


def test_any_object_with_init_and_update_is_an_optimizer(six):
    class Heavy:
        def init(self, theta):
            return 0

        def update(self, theta, g, v, alpha):
            return theta - alpha * (0.9 * v + g), 0.9 * v + g

    problem, plan = Problem.of(*six), Plan(optimizer=Heavy())
    assert_array_equal(follow(problem, plan).m, train(*six, optimizer="momentum").m)
    assert train(*six, 1.0, 20, optimizer=Heavy()).status is Status.DIVERGED
    assert follow(problem, suggest(problem, plan)).status is Status.CONVERGED
    assert (plan.optimizer.idea, plan.optimizer.adaptive) == ("", False)


def test_a_changed_formula_inherits_nothing_that_was_true_of_the_old_one(six):
    class Sign(Momentum):
        def update(self, theta, g, v, alpha):
            return theta - alpha * np.sign(g), v

    assert train(*six, 0.5, 200, optimizer="momentum").status is Status.DIVERGED
    assert train(*six, 0.5, 200, optimizer=Sign()).status is not Status.DIVERGED
    assert train(*six, epochs=0, loss=Quartic()).loss == approx([np.mean(six[1] ** 4)])
    assert Quartic().written == Loss.written and Sign().script is None


@pytest.mark.parametrize("seed", range(20))
def test_the_optimum_of_mae_is_scikit_learns_median_line(seed):
    rng = np.random.default_rng(seed)
    z = rng.normal(size=(rng.choice([9, 40, 301]), rng.choice([1, 2, 6])))
    y = z.sum(axis=1) + rng.standard_t(2, len(z))
    unit, x = 10.0 ** rng.integers(-8, 9), (z + rng.choice([0, 100])) * 10.0 ** rng.integers(-6, 7)
    problem = Problem.of(x, unit * y, MAE(), SCALINGS[seed % 4])
    theirs = QuantileRegressor(alpha=0).fit(z, y).predict(z)
    assert problem.objective.floor == approx(unit * np.abs(theirs - y).mean(), rel=1e-9)
    assert_allclose(problem.best.predict(x) / unit, theirs, atol=1e-5)


@pytest.mark.parametrize("l2", [0, 0.05])
def test_the_optimum_of_log_loss_is_scikit_learns(cloud, l2):
    x, y = cloud[0], cloud[1] + 5 * np.sin(np.arange(40)) > 0
    best = Problem.of(x, y, LogLoss()).using(l2=l2).best
    theirs = LogisticRegression(C=1 / (80 * l2) if l2 else np.inf, tol=1e-12).fit(x, y)
    assert_allclose([*best.m, best.b], [*theirs.coef_[0], *theirs.intercept_], rtol=1e-5)


def test_a_new_penalty_moves_the_optimum(six):
    class Absolute:
        def value(self, m):
            return np.abs(m)

        def slope(self, m):
            return np.sign(m)

    # With x standardised, 2·(m − m*) + 1 = 0 at the optimum.
    problem = replace(Problem.of(*six, scaling="standardize"), penalty=Absolute())
    assert_allclose(problem.optimum, [2 * six[0].std() - 0.5, 8], rtol=1e-7)
    assert follow(problem, suggest(problem)).status is Status.CONVERGED


@LOSSES
@pytest.mark.parametrize("options", [{}, {"batch_size": 8}, {"optimizer": AdaGrad()}], ids=len)
@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_suggested_settings_get_near_the_optimum(cloud, loss, options, unit):
    problem = Problem.of(100 * cloud[0], unit * cloud[1], loss)
    problem = problem.using(scaling=suggest_scaling(problem))
    plan = suggest(problem, Plan(**options))
    low, high = alpha_range(problem, plan)
    run = follow(problem, plan)
    assert problem.scaling == "standardize" and low / 2 < plan.alpha < high
    assert run.distance[-1] < 0.1 * problem.spread
    assert run.loss.min() >= problem.objective.floor * (1 - 1e-9)


@LOSSES
def test_distance_and_test_loss_are_those_of_the_predictions(cloud, loss):
    x, y = cloud
    run = train(x[:30], y[:30], 1e-4, 5, loss=loss, scaling="minmax", l2=0.1)
    problem = run.problem
    gaps = problem.predict(run.theta, x[:30]) - problem.best.predict(x[:30])
    assert_allclose(run.distance, np.sqrt(np.mean(gaps**2, axis=1)))
    expected = [loss.value(run.predict(x[30:], k), y[30:]).mean() for k in range(6)]
    assert_allclose(problem.objective_for(Problem.of(x[30:], y[30:])).loss(run.theta), expected)


def test_verdicts_for_a_loss_that_is_no_bowl(six):
    alphas = np.array([1e-9, 0.005, 0.1])
    huber = sweep(Problem.of(*six, Huber()), Plan(epochs=2000), alphas, samples=200)
    assert [run.status for run in huber] == ["flat", "descending", "converged"]
    assert train(*six, 0.5, 400, loss=MAE()).status is Status.HOVERING
    for alpha in np.geomspace(0.001, 1e100, 40):
        wild = train(*six, alpha, 100, loss=Quartic())
        assert wild.status is Status.DIVERGED and np.isfinite(wild.loss).all()


@LOSSES
@pytest.mark.parametrize("scaling", ["none", "standardize"])
def test_the_surface_of_any_loss(cloud, loss, scaling):
    problem = Problem.of(*cloud, loss, scaling)
    best, values = problem.optimum, np.linspace(-3, 3, 4)

    def by_hand(u, v):
        m, b = problem.scaler.to_line(np.array([u, best[1], best[2], v]))
        return loss.value(cloud[0] @ m + b, cloud[1]).mean()

    pair = cut(problem.objective, [0, 3], best)
    grid = [[by_hand(u, v) for u in values] for v in values]
    assert_allclose(loss_grid(pair, values, values), grid)
    along = [by_hand(best[0], v) for v in values]
    assert_allclose(loss_slice(problem.objective, best, 3, values), along)

    window = Window.around(pair, best[[0, 3]], np.zeros(2), problem.spread)
    rings = contours(pair, window, np.array([0.1, 1.0, 5.0]), points=25)
    heights = np.array([[by_hand(*point) for point in ring] for ring in rings]) - pair.floor
    assert rings.shape == (3, 25, 2) and (np.diff(heights[:, 0]) > 0).all()
    assert_allclose(heights / heights[:, :1], 1, rtol=1e-3)
    assert_allclose(pair.distance(rings[:, 0]), [0.1, 1, 5])


@LOSSES
@pytest.mark.parametrize("scaling", ["none", "standardize"])
@pytest.mark.parametrize(
    ("x", "y"), [([2.0], [5.0]), ([0, 0, 0], [1, 2, 6]), ([1, 2, 3], [0, 0, 0]), ([1, 2], [3, 5])]
)
def test_degenerate_data_gets_a_run_and_a_picture(x, y, loss, scaling):
    problem = Problem.of(x, y, loss, scaling)
    run = follow(problem, suggest(problem))
    window = Window.around(problem.objective, problem.optimum, np.zeros(2), problem.spread)
    assert problem.objective.floor - 1e-9 <= run.loss[-1] <= run.loss[0]
    assert np.isfinite(contours(problem.objective, window, np.array([0, 0.5, 2]))).all()


def test_grids_and_sweeps_never_hold_all_their_predictions_at_once():
    x = np.linspace(0, 1, 60_000)
    problem, side = Problem.of(x, np.sin(9 * x), MAE()), np.linspace(0, 1, 10)
    tracemalloc.start()
    loss_grid(problem.objective, side, side)
    for batch_size in (None, 59_999):
        sweep(problem, Plan(epochs=1, batch_size=batch_size), np.geomspace(0.01, 1, 96), 8)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * x.nbytes


def test_what_only_a_bowl_allows_is_refused(six):
    problem = Problem.of(*six, Huber())
    assert not problem.is_quadratic and Forecast.for_plan(problem, Plan()) is None
    with pytest.raises(ValueError, match="MSE"):
        Forecast.of(problem)
    for other in (problem, problem.using(loss="mse", l2=0.1)):
        with pytest.raises(ValueError, match="Only MSE"):
            diagnose(other, Plan(), 2, 1)
        with pytest.raises(ValueError, match="Only MSE"):
            replay(other, Plan(), "correct")
