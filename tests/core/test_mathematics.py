"""The formulas, the reduced loss, the scalers and the metrics against independent answers."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

from linreg_core import (
    Forecast,
    Problem,
    Status,
    follow,
    least_squares,
    mae,
    mse,
    r_squared,
    rmse,
    suggest,
    train,
)
from linreg_core.losses import LOSSES
from linreg_core.scaling import SCALINGS

pytestmark = pytest.mark.filterwarnings("error")

THETAS = np.random.default_rng(1).normal(scale=3, size=(5, 4))


@pytest.mark.parametrize("l2", [0, 0.3])
@pytest.mark.parametrize("loss", LOSSES)
def test_gradient_matches_finite_differences(cloud, loss, l2):
    problem, nudges = Problem.of(*cloud, loss).using(l2=l2), 1e-4 * np.eye(4)
    for objective in (problem.bowl, problem.row_by_row(problem, problem.penalty)):
        up, down = (objective.loss(THETAS[:, None] + h) for h in (nudges, -nudges))
        assert_allclose(objective.gradient(THETAS), (up - down) / 2e-4, rtol=1e-7)


@pytest.mark.parametrize("l2", [0, 0.3])
@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(("loss", "factor"), [("mse", 1.0), ("half_mse", 0.5)])
def test_the_bowl_equals_the_per_row_formulas(cloud, loss, factor, scaling, l2):
    x, y = cloud
    problem = Problem.of(x, y, loss, scaling).using(l2=l2)
    bowl, design, weights = problem.bowl, problem.design(x), THETAS * [1, 1, 1, 0]
    r = THETAS @ design.T - y
    losses = factor * np.mean(r**2, axis=1) + l2 * np.sum(weights**2, axis=1)
    gradients = 2 * factor * r @ design / len(y) + 2 * l2 * weights
    gaps = np.sqrt(np.mean(((THETAS - problem.optimum) @ design.T) ** 2, axis=1))
    assert_allclose(bowl.loss(THETAS), losses, rtol=1e-12)
    assert_allclose(bowl.distance(THETAS), gaps, rtol=1e-12)
    assert_allclose(bowl.gradient(THETAS), gradients, rtol=1e-10)
    assert_allclose(THETAS @ bowl.hessian + bowl.gradient(0 * THETAS), gradients, rtol=1e-10)
    hessian = 2 * factor * design.T @ design / len(y) + 2 * l2 * np.diag([1, 1, 1, 0])
    assert_allclose(bowl.hessian, hessian, atol=1e-12)
    assert_allclose(bowl.modes[0], np.linalg.eigvalsh(hessian)[::-1], rtol=1e-10)


@pytest.mark.parametrize("held_out", [1, 2, 15])
def test_the_bowl_of_a_test_set_of_any_size_equals_its_mse(cloud, held_out):
    x, y = cloud
    run = train(x[held_out:], y[held_out:], 0.1, 5, scaling="minmax")
    bowl = run.problem.bowl_for(Problem.of(x[:held_out], y[:held_out]))
    expected = [mse(y[:held_out], run.predict(x[:held_out], k)) for k in range(6)]
    assert_allclose(bowl.loss(run.theta), expected, rtol=1e-11)


@pytest.mark.parametrize(("rows", "features"), [(3, 1), (50, 7), (70_000, 2)])
def test_least_squares_equals_scikit_learn(rows, features):
    rng = np.random.default_rng(rows)
    x = rng.normal(5, 2, size=(rows, features))
    y = x @ rng.normal(size=features) + rng.normal(size=rows)
    best, model = least_squares(x, y), LinearRegression().fit(x, y)
    assert_allclose([*best.m, best.b], [*model.coef_, model.intercept_], rtol=1e-9)
    assert best.loss == approx(metrics.mean_squared_error(y, model.predict(x)), rel=1e-10)
    assert_allclose(best.predict(x), model.predict(x), atol=1e-10)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_descent_starts_and_ends_in_the_datas_units(cloud, scaling):
    x, y = cloud
    run = train(x, y, 0.1, 4000, m0=[1, 2, 3], b0=-4, scaling=scaling)
    model = LinearRegression().fit(x, y)
    assert_allclose([*run.m[0], run.b[0]], [1, 2, 3, -4])
    assert_allclose([*run.m[-1], run.b[-1]], [*model.coef_, model.intercept_], rtol=1e-6)


@pytest.mark.parametrize(
    ("scaling", "theirs"),
    [
        ("none", FunctionTransformer()),
        ("center", StandardScaler(with_std=False)),
        ("standardize", StandardScaler()),
        ("minmax", MinMaxScaler()),
    ],
)
def test_scalers_equal_scikit_learns(cloud, scaling, theirs):
    x = np.column_stack([cloud[0], np.full(40, 0.1)])
    ours = Problem.of(x, cloud[1], scaling=scaling).scaler
    assert_allclose(ours.transform(THETAS), theirs.fit(x).transform(THETAS), atol=1e-12)


def test_metrics_equal_scikit_learns(cloud):
    y, guess = cloud[1], cloud[0] @ [1, 1, -2] + 3
    assert mse(y, guess) == approx(metrics.mean_squared_error(y, guess))
    assert rmse(y, guess) == approx(metrics.root_mean_squared_error(y, guess))
    assert mae(y, guess) == approx(metrics.mean_absolute_error(y, guess))
    assert r_squared(y, guess) == approx(metrics.r2_score(y, guess))


def test_r_squared_is_undefined_for_constant_y():
    assert np.isnan(r_squared([0.1, 0.1, 0.1], [0, 1, 2]))


def test_a_run_that_overflowed_can_still_be_scored(six):
    x, y = six
    run = train(x, y, 1.0, 1000)
    assert mse(y, run.predict(x)) == approx(run.loss[-1])
    assert r_squared(y, run.predict(x)) < -1e200


def exact(values):
    return np.array([Fraction(value) for value in values.tolist()])


def exact_fit(columns, y, l2=0):
    """The normal equations, solved in rational numbers."""
    design = np.array([*map(exact, columns), [Fraction(1)] * len(y)])
    system = np.column_stack([design @ design.T, design @ exact(y)])
    for i in range(len(columns)):
        system[i, i] += len(y) * Fraction(l2)
    for i in range(len(system)):
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    theta = system[:, -1]
    return theta.astype(float), float(np.mean((theta @ design - exact(y)) ** 2))


@pytest.fixture(params=[(1.7e9, 1.0), (1.7e9, 86_400.0), (0.0, 1e-9), (1e-9, 1e-12)], ids=str)
def extreme(request):
    offset, unit = request.param
    rng = np.random.default_rng(2)
    steps = rng.uniform(0, 30, 20)
    return offset + unit * steps, 3 * steps + 7 + rng.normal(size=20)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_extreme_x_keeps_the_best_line_exact(extreme, scaling):
    x, y = extreme
    theta, loss = exact_fit([x], y)
    best = Problem.of(x, y, scaling=scaling).best
    assert_allclose([best.m, best.b, best.loss], [*theta, loss], rtol=1e-11)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_extreme_x_keeps_the_steps_and_the_forecast_exact(extreme, scaling):
    problem = Problem.of(*extreme, scaling=scaling)
    ahead, scaler = Forecast.of(problem), problem.scaler
    z = (exact(extreme[0]) - exact(scaler.shift)[0]) / exact(scaler.scale)[0]
    y, alpha = exact(extreme[1]), 0.3 * ahead.alpha_limit
    run = train(*extreme, alpha, 5, scaling=scaling)
    m = b = Fraction(0)
    for k in range(6):
        r = m * z + b - y
        # A mean near 1.7e9 is rounded to 2e-7, and the scaled steps inherit that.
        assert_allclose(run.theta[k], [float(m), float(b)], rtol=1e-6, atol=1e-6 * abs(float(m)))
        assert run.loss[k] == approx(float(np.mean(r * r)), rel=1e-6)
        m, b = m - 2 * Fraction(alpha) * np.mean(r * z), b - 2 * Fraction(alpha) * np.mean(r)

    trace, determinant = 2 * np.mean(z * z) + 2, 4 * (np.mean(z * z) - np.mean(z) ** 2)
    steepest = (float(trace) + float(trace**2 - 4 * determinant) ** 0.5) / 2
    assert_allclose(ahead.alpha_limit, 2 / steepest, rtol=1e-6)
    assert_allclose(ahead.condition_number, steepest**2 / float(determinant), rtol=1e-6)


@pytest.mark.parametrize("scaling", ["standardize", "minmax"])
def test_scaled_descent_on_extreme_x_reaches_the_exact_line(extreme, scaling):
    problem = Problem.of(*extreme, scaling=scaling)
    run, (theta, loss) = follow(problem, suggest(problem)), exact_fit([extreme[0]], extreme[1])
    assert run.status is Status.CONVERGED
    assert_allclose([run.m[-1], run.b[-1], run.loss[-1]], [*theta, loss], rtol=1e-5)


@pytest.mark.parametrize("gap", [1e-4, 1e-7, 1e-9])
def test_nearly_collinear_features_lose_no_more_digits_than_they_must(gap):
    rng = np.random.default_rng(3)
    x = rng.normal(size=(30, 1)) + gap * rng.normal(size=(30, 3))
    y = x @ [1.0, 2.0, 3.0] + gap * rng.normal(size=30)
    (theta, loss), best = exact_fit(x.T, y), least_squares(x, y)
    assert_allclose([*best.m, best.loss], [*theta[:-1], loss], rtol=1e-14 / gap)


def economy():
    """Sixteen years of six indicators that all follow the year, as in Longley's table."""
    rng, year = np.random.default_rng(5), np.arange(16.0)
    trends = np.outer(year, [2.2, 21_000, 130, 60, 1450]) + np.array([83, 23e4, 2300, 1600, 107e3])
    x = np.column_stack([(trends + rng.normal(size=(16, 5)) * [1, 300, 40, 20, 30]).round(), year])
    return x + np.eye(6)[5] * 1947, (60_000 + 700 * year + rng.normal(0, 300, 16)).round()


def powers():
    """x, x², …, x⁷ on 0…20."""
    x = np.arange(21.0)[:, None] ** np.arange(1, 8)
    return x, x.sum(axis=1) + np.random.default_rng(6).normal(0, 1e5, 21).round()


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("table", [economy, powers])
def test_collinear_tables_give_the_exact_line(table, scaling):
    x, y = table()
    (theta, loss), problem = exact_fit(x.T, y), Problem.of(x, y, scaling=scaling)
    assert np.linalg.cond(np.column_stack([x, np.ones(len(y))])) > 1e9
    assert_allclose([*problem.best.m, problem.best.b, problem.best.loss], [*theta, loss], rtol=1e-9)


@pytest.mark.parametrize("l2", [1e-6, 1.0])
@pytest.mark.parametrize("table", [economy, powers])
def test_collinear_tables_give_the_exact_ridge(table, l2):
    x, y = table()
    best = Problem.of(x, y).using(l2=l2).best
    assert_allclose([*best.m, best.b], exact_fit(x.T, y, l2)[0], rtol=1e-9)


def test_the_loss_of_a_perfect_fit_is_tiny_and_never_negative(six):
    run = train(*six, 0.05, 5000)
    assert 0 <= run.loss.min() < 1e-25
