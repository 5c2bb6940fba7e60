"""Batches, seeds, decay, tolerance, sweeps and the forecast."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import SGDRegressor

from linreg_core import Forecast, Plan, Problem, Status, follow, forecast, train
from linreg_core.descent import thin
from linreg_core.explain import replay
from linreg_core.optimizers import OPTIMIZERS
from linreg_core.scaling import SCALINGS
from linreg_core.training import sweep

pytestmark = pytest.mark.filterwarnings("error")


def mse_gradient(design, y, theta):
    return 2 * (theta @ design.T - y) @ design / len(y)


def test_stochastic_descent_equals_sgd_regressor(cloud):
    run = train(*cloud, 0.01, 5, loss="half_mse", batch_size=1, shuffle=False)
    model = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.01, shuffle=False)
    for epoch in range(1, 6):
        model.partial_fit(*cloud)
        assert_allclose(run.theta[epoch], [*model.coef_, *model.intercept_], rtol=1e-11)


def test_a_short_last_batch_is_averaged_over_its_own_rows(six):
    # Rows 1 to 4 give the gradient (−35, −12). At (0.35, 0.12), rows 5 and 6 give this.
    last = np.array([-9.13 * 5 - 10.78 * 6, -9.13 - 10.78])
    run = train(*six, 0.01, 1, batch_size=4, shuffle=False)
    assert_allclose(run.path, [[0, 0], [0.35, 0.12], [0.35, 0.12] - 0.01 * last])
    assert_array_equal(run.path_epoch, [0, 0.5, 1])
    assert_array_equal(run.theta, run.path[::2])


@pytest.mark.parametrize("batch_size", [6, 1000])
def test_a_batch_of_every_row_is_plain_descent(six, batch_size):
    assert_array_equal(train(*six, batch_size=batch_size).theta, train(*six).theta)


def test_the_seed_alone_decides_the_shuffle(cloud):
    first, again, other = (train(*cloud, epochs=3, batch_size=8, seed=s).path for s in (1, 1, 2))
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


def test_each_epoch_visits_every_row_once_in_a_new_order():
    orders = list(Plan(epochs=3).row_orders(20))
    assert_array_equal(np.sort(orders), [np.arange(20)] * 3)
    assert len({tuple(order) for order in orders}) == 3


def test_a_long_stochastic_run_keeps_every_epoch_and_a_sample_of_steps(cloud):
    run = train(*cloud, 0.001, 300, batch_size=1)
    assert_array_equal(run.epoch, np.arange(301))
    assert 301 < len(run.path) < 300 * 40
    assert_array_equal(run.path[run.path_epoch % 1 == 0], run.theta)


@pytest.mark.parametrize("batch_size", [6, 3])
def test_decay_lowers_alpha_once_per_epoch(six, batch_size):
    design, y, theta = np.column_stack([six[0], np.ones(6)]), six[1], np.zeros(2)
    for alpha in (0.012, 0.008, 0.006):
        for rows in np.arange(6).reshape(-1, batch_size):
            theta = theta - alpha * mse_gradient(design[rows], y[rows], theta)
    run = train(*six, 0.012, 3, decay=0.5, batch_size=batch_size, shuffle=False)
    assert_allclose(run.theta[-1], theta, rtol=1e-12)


@pytest.mark.parametrize("batch_size", [None, 2])
@pytest.mark.parametrize("tolerance", [100, 1, 1e-3])
def test_tolerance_stops_at_the_first_epoch_with_a_short_gradient(six, tolerance, batch_size):
    whole = train(*six, 0.01, 2000, batch_size=batch_size)
    gradients = mse_gradient(np.column_stack([six[0], np.ones(6)]), six[1], whole.theta)
    stop = np.flatnonzero(np.linalg.norm(gradients, axis=1) < tolerance)[0]
    run = train(*six, 0.01, 2000, batch_size=batch_size, tolerance=tolerance)
    assert_array_equal(run.theta, whole.theta[: stop + 1])
    assert not run.overflowed


def test_progress_rises_to_one_and_can_stop_the_run(six):
    problem, plan, heard = Problem.of(*six), Plan(epochs=2000, batch_size=3), []
    follow(problem, plan, heard.append)
    assert len(heard) > 1 and heard == sorted(heard) and heard[-1] == 1

    def give_up(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        follow(problem, plan, give_up)


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize("options", [{}, {"batch_size": 16}, {"decay": 0.1}, {"tolerance": 2.0}])
def test_a_sweep_equals_single_runs(cloud, name, options):
    problem = Problem.of(*cloud)
    plan = Plan(epochs=40, m0=1.0, b0=-2.0, optimizer=OPTIMIZERS[name](), **options)
    alphas = np.array([0.001, 0.03, 1e6])
    for alpha, swept in zip(alphas, sweep(problem, plan, alphas, samples=64), strict=True):
        single = follow(problem, replace(plan, alpha=alpha))
        assert_allclose(swept.theta, single.theta, rtol=1e-6, atol=1e-9)
        assert swept.overflowed == single.overflowed


def test_a_thinned_sweep_lists_the_epochs_it_kept(six):
    (swept,) = sweep(Problem.of(*six), Plan(epochs=3000), np.array([0.01]), samples=50)
    assert len(swept.epoch) <= 50 and swept.epoch[-1] == 3000
    assert_allclose(swept.m, train(*six, 0.01, 3000).m[swept.epoch])


@pytest.mark.parametrize("budget", [3, 10, 128, 6000])
@pytest.mark.parametrize("beyond", [0, 1, 7, 500, 100_000])
def test_thin_keeps_the_first_epochs_the_last_and_a_zigzag(budget, beyond):
    last = budget + beyond
    kept = thin(last, budget)
    assert len(kept) <= budget and kept[-1] == last
    assert_array_equal(kept[: budget // 3], np.arange(budget // 3))
    gaps = np.diff(kept)
    assert (gaps > 0).all() and (gaps[:-1] % 2 == 1).all()


def test_thin_keeps_all_of_a_short_run_and_refuses_too_few_samples():
    assert_array_equal(thin(9, 10), np.arange(10))
    with pytest.raises(ValueError, match="samples"):
        thin(9, 2)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("loss", ["mse", "half_mse"])
def test_the_limit_on_alpha_holds_from_both_sides(cloud, loss, scaling):
    limit = forecast(*cloud, loss, scaling).alpha_limit
    below, above = (
        train(*cloud, share * limit, 6000, loss=loss, scaling=scaling) for share in (0.998, 1.002)
    )
    assert below.status is Status.CONVERGED
    assert above.status is Status.DIVERGED and above.loss[-1] > 1e6 * above.loss[0]


def test_the_best_alpha_beats_its_neighbours_in_the_long_run(six):
    best = forecast(*six).best_alpha
    losses = (train(*six, share * best, 600).loss for share in (0.98, 1, 1.002))
    slower, fastest, rougher = (loss[-1] / loss[-2] for loss in losses)
    assert fastest < min(slower, rougher)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("share", [0.1, 0.5, 0.99])
def test_epochs_needed_equals_converged_at(cloud, scaling, share):
    ahead = forecast(*cloud, scaling=scaling)
    alpha = share * ahead.alpha_limit
    needed = ahead.epochs_needed(alpha, m0=2.0, b0=-5.0)
    assert train(*cloud, alpha, needed + 9, 2.0, -5.0, scaling=scaling).converged_at == needed
    assert train(*cloud, alpha, needed - 1, 2.0, -5.0, scaling=scaling).converged_at is None


def test_epochs_needed_at_the_extremes(six):
    ahead = Forecast.of(Problem.of(*six))
    assert ahead.epochs_needed(0.01, m0=2, b0=1) == 0
    assert ahead.epochs_needed(0.07) is None
    assert ahead.epochs_needed(1e-30) is None
    assert_allclose(ahead.epochs_needed(1e-16) / ahead.epochs_needed(1e-8), 1e8, rtol=1e-6)
    assert forecast([-1, 1], [0, 3]).epochs_needed(0.5) == 1


def test_a_forecast_is_given_only_for_the_plans_that_it_holds_for(six):
    problem = Problem.of(*six)
    assert Forecast.for_plan(problem, Plan(batch_size=6)).alpha_limit == forecast(*six).alpha_limit
    for options in ({"batch_size": 5}, {"decay": 0.1}, {"optimizer": OPTIMIZERS["momentum"]()}):
        assert Forecast.for_plan(problem, Plan(**options)) is None


def test_results_print_briefly_however_large_they_are():
    x = np.random.default_rng(0).normal(size=(500, 60))
    run = train(x, x.sum(axis=1), epochs=5000)
    for result in (run, run.problem, replay(run.problem, run.plan, "correct")):
        assert len(repr(result)) < 200


def test_equal_plans_are_one_key():
    assert (
        len({Plan(m0=(1.0, 2.0)), Plan(m0=(1.0, 2.0)), Plan(optimizer=OPTIMIZERS["adam"]())}) == 2
    )
