"""Every way to run plain descent gives the history of the textbook's loop."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_core import Momentum, Plan, Problem, forecast, train
from linreg_core.explain import replay
from linreg_core.losses import Loss
from linreg_core.textbook import gradient_descent
from linreg_core.training import sweep

pytestmark = pytest.mark.filterwarnings("error")


class Squared(Loss):
    """MSE, which does not say that it is a bowl."""

    def value(self, predicted, y):
        return (predicted - y) ** 2

    def slope(self, predicted, y):
        return 2 * (predicted - y)


@pytest.fixture(params=range(30))
def case(request):
    """x, y, alpha, epochs, m and b, with α from far too small to a little too large."""
    rng = np.random.default_rng(request.param)
    z = rng.normal(size=rng.choice([2, 6, 50]))
    x = (z + rng.choice([0, 2, 20])) * 10.0 ** rng.integers(-2, 3)
    y = (3 * z + 1 + rng.normal(size=len(z))) * 10.0 ** rng.integers(-2, 4)
    alpha = forecast(x, y).alpha_limit * rng.choice([1e-5, 0.1, 0.6, 0.98, 1.02])
    return x, y, alpha, int(rng.choice([0, 1, 7, 64, 301])), *rng.normal(size=2)


def assert_same(theta, history):
    expected = np.array(history)[:, :2]
    assert theta.shape == expected.shape
    assert (np.abs(theta - expected) <= 1e-10 * np.abs(expected).max(axis=0)).all()


def test_the_first_step_on_the_six_points_is_the_one_worked_by_hand(six):
    start, first = gradient_descent(*six, alpha=0.01, epochs=1)
    assert_allclose(start, [0, 0, 454 / 6])
    assert_allclose(first[:2], [0.01 * 406 / 6, 0.01 * 96 / 6])


def test_the_defaults_end_on_the_known_line(six):
    history = gradient_descent(*map(list, six))
    assert len(history) == 101
    assert_allclose(history[-1], [2.0818800902162136, 0.6494550806075945, 0.023645822275228105])


@pytest.mark.parametrize(
    "options", [{}, {"optimizer": Momentum(0)}, {"loss": Squared()}], ids=["maps", "loop", "rows"]
)
def test_train_follows_the_textbook(case, options):
    run, history = train(*case, **options), gradient_descent(*case)
    assert_same(np.column_stack([run.m, run.b]), history)
    losses = np.array(history)[:, 2]
    assert_allclose(run.loss, losses, rtol=1e-8, atol=1e-14 * losses[0])


@pytest.mark.parametrize("loss", ["mse", Squared()], ids=["bowl", "rows"])
def test_a_sweep_follows_the_textbook(case, loss):
    x, y, alpha, epochs, m, b = case
    alphas = alpha * np.array([0.01, 0.5, 1])
    for run in sweep(Problem.of(x, y, loss), Plan(alpha, epochs, m, b), alphas, samples=20):
        history = gradient_descent(x, y, run.plan.alpha, epochs, m, b)
        assert run.epoch[-1] == epochs
        assert_same(run.theta, [history[k] for k in run.epoch])


@pytest.mark.parametrize("name", ["correct", "half_mse", "sum_not_mean", "wrong_sign"])
def test_a_replay_follows_the_textbook(case, name):
    x, y, alpha, epochs, m, b = case
    times = {"correct": 1, "half_mse": 0.5, "sum_not_mean": len(y), "wrong_sign": -1}[name]
    match = replay(Problem.of(x, y), Plan(alpha / abs(times), epochs, m, b), name)
    history = gradient_descent(x, y, np.sign(times) * alpha, epochs, m, b)
    assert_same(match.theta, history)
    assert_allclose([match.m, match.b], history[-1][:2], rtol=1e-8)


def test_stochastic_descent_is_the_textbook_on_one_row_at_a_time(case):
    x, y, alpha, _, m, b = case
    run, steps = train(x, y, alpha / 10, 3, m, b, batch_size=1, shuffle=False), [(m, b)]
    for row in np.tile(np.arange(len(y)), 3):
        steps.append(gradient_descent(x[row], y[row], alpha / 10, 1, *steps[-1])[-1][:2])
    assert_same(run.path, steps)
