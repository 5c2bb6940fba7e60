"""A descent in m alone, against a loop that never touches b."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression

from linreg_core import Adam, Forecast, Plan, Problem, Status, follow, suggest


def points(seed):
    dice = np.random.default_rng(seed)
    x = dice.normal(dice.normal(0, 3), 2, 23)
    return x, 1.5 * x + dice.normal(4, 1, 23), float(dice.normal(0, 5))


@pytest.mark.parametrize("batch", [None, 1, 5])
@pytest.mark.parametrize("seed", range(5))
def test_only_m_moves(seed, batch):
    x, y, b = points(seed)
    run = follow(Problem.of(x, y).holding(b), Plan(0.002, 60, 3.0, batch_size=batch, shuffle=False))
    m, size = [3.0], batch or len(x)
    for _ in range(60):
        m.append(m[-1])
        for rows in (slice(at, at + size) for at in range(0, len(x), size)):
            m[-1] -= 0.002 * 2 * np.mean((m[-1] * x[rows] + b - y[rows]) * x[rows])
    assert run.m == approx(m)
    assert run.b == approx(b, rel=1e-12)
    assert run.loss == approx([np.mean((slope * x + b - y) ** 2) for slope in m])


@pytest.mark.parametrize("seed", range(5))
def test_the_best_slope_and_the_limit_are_those_of_the_parabola(seed):
    x, y, b = points(seed)
    problem = Problem.of(x, y).holding(b)
    exact = LinearRegression(fit_intercept=False).fit(x[:, None], y - b)
    assert (problem.best.m, problem.best.b) == approx((exact.coef_[0], b))
    assert Forecast.of(problem).alpha_limit == approx(1 / np.mean(x**2))
    for plan in (Plan(), Plan(optimizer=Adam())):
        run = follow(problem, suggest(problem, plan))
        assert run.status is Status.CONVERGED
        assert run.b == approx(b, rel=1e-12)


def test_there_is_nothing_to_descend_where_x_is_always_zero():
    with pytest.raises(ValueError, match="not always 0"):
        Problem.of([0, 0], [1, 2]).holding(0.0)
