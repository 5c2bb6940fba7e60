"""Each mistake is written here as a student would write it, on the rows themselves."""

import numpy as np
import pytest

from linreg_core import Momentum, Plan, Problem, explain_result, follow, train
from linreg_core.explain import NAMES, diagnose, replay

X = np.arange(1.0, 7.0)
Y = 2 * X + 1
RNG = np.random.default_rng(0)
MANY_X = RNG.uniform(0, 2, (50, 3))
MANY_Y = MANY_X @ [3, -1, 0.5] + 2 + RNG.normal(0, 0.3, 50)
LOSSES = {"mse": 2, "half_mse": 1}

pytestmark = pytest.mark.filterwarnings("error")


def right(x, y, m, b, a, n):
    error = np.dot(x, m) + b - y
    return m - a / n * (x.T @ error), b - a / n * np.sum(error)


def sum_not_mean(x, y, m, b, a, n):
    return right(x, y, m, b, a, 1)


def m_first(x, y, m, b, a, n):
    m = m - a / n * (x.T @ (np.dot(x, m) + b - y))
    return m, b - a / n * np.sum(np.dot(x, m) + b - y)


def b_first(x, y, m, b, a, n):
    b = b - a / n * np.sum(np.dot(x, m) + b - y)
    return m - a / n * (x.T @ (np.dot(x, m) + b - y)), b


def weight_by_weight(x, y, m, b, a, n):
    m = m.copy()
    for j in range(len(m)):
        m[j] -= a / n * np.sum((x @ m + b - y) * x[:, j])
    return m, b - a / n * np.sum(x @ m + b - y)


def uphill(x, y, m, b, a, n):
    error = y - (np.dot(x, m) + b)
    return m - a / n * (x.T @ error), b - a / n * np.sum(error)


def squared(x, y, m, b, a, n):
    error = (np.dot(x, m) + b - y) ** 2
    return m - a / n * (x.T @ error), b - a / n * np.sum(error)


def squared_and_added(x, y, m, b, a, n):
    return squared(x, y, m, b, -a, n)


def column_x_mean(x, y, m, b, a, n):
    x = x.reshape(-1, 1)
    error = m * x + b - y
    return m - a * np.mean(error * x), b - a * np.mean(error)


def column_y_sum(x, y, m, b, a, n):
    error = m * x + b - y.reshape(-1, 1)
    return m - a / n * np.sum(error * x), b - a / n * np.sum(error)


def column_y_dot(x, y, m, b, a, n):
    error = np.dot(x, m) + b - y.reshape(-1, 1)
    return m - a / n * np.sum(x.T @ error, axis=-1), b - a / n * np.sum(error)


def column_error(x, y, m, b, a, n):
    error = (m * x + b - y).reshape(-1, 1)
    return m - a / n * np.sum(error * x), b - a / n * np.sum(error)


def swapped(x, y, m, b, a, n):
    return right(y, x, m, b, a, n)


def summed(x, y, m, b, a, n):
    error = x @ m + b - y
    return m - a / n * np.sum(x.T @ error), b - a / n * np.sum(error)


def summed_with_b(x, y, m, b, a, n):
    gradient = np.sum(np.column_stack([x, np.ones(n)]).T @ (np.dot(x, m) + b - y))
    return m - a / n * gradient, b - a / n * gradient


def student(update, x, y, alpha, epochs, loss="mse", n=None, m=0.0, b=0.0):
    m = np.full(x.shape[1], m) if x.ndim == 2 else m
    with np.errstate(all="ignore"):
        for _ in range(epochs):
            m, b = update(x, y, m, b, LOSSES[loss] * alpha, n or len(y))
    return m, b


def names(*args, **options):
    return [match.name for match in explain_result(*args, **options)]


ANY_WIDTH = [
    (sum_not_mean, "sum_not_mean"),
    (m_first, "sequential_update"),
    (b_first, "sequential_update"),
    (uphill, "wrong_sign"),
    (squared, "squared_residual"),
    (squared_and_added, "squared_residual"),
    (column_y_dot, "broadcasting"),
    (summed_with_b, "summed_gradient"),
]
ONE_FEATURE = [
    (column_x_mean, "broadcasting"),
    (column_y_sum, "broadcasting"),
    (column_error, "broadcasting"),
    (swapped, "swapped_xy"),
]
MANY_FEATURES = [(weight_by_weight, "sequential_update"), (summed, "summed_gradient")]


@pytest.mark.parametrize("chosen", LOSSES)
@pytest.mark.parametrize("used", LOSSES)
@pytest.mark.parametrize(
    ("x", "y", "update", "name"),
    [(X, Y, *case) for case in ANY_WIDTH + ONE_FEATURE]
    + [(MANY_X, MANY_Y, *case) for case in ANY_WIDTH + MANY_FEATURES],
)
def test_each_mistake_is_named_under_either_convention(x, y, update, name, used, chosen):
    m, b = student(update, x, y, 0.0002, 11, used, m=0.5, b=-1.0)
    best = explain_result(x, y, 0.0002, 11, m, b, 0.5, -1.0, loss=chosen)[0]
    assert best.name == name
    assert best.wrong_line != best.right_line
    np.testing.assert_allclose(best.theta[-1], np.append(m, b), rtol=1e-9)


def test_the_other_convention_is_no_bug_in_either_direction():
    for used, chosen in (("mse", "half_mse"), ("half_mse", "mse")):
        m, b = student(right, X, Y, 0.015, 1500, used)
        assert names(X, Y, 0.015, 1500, m, b, loss=chosen) == ["half_mse"]


@pytest.mark.parametrize("epochs", [99, 101])
def test_one_epoch_more_or_fewer(epochs):
    m, b = student(right, X, Y, 0.01, epochs)
    assert names(X, Y, 0.01, 100, f"{m:.4f}", f"{b:.4f}") == ["off_by_one"]


@pytest.mark.parametrize("used", LOSSES)
@pytest.mark.parametrize("n", [3, 7, 49, 51, 97, 414, 5003])
def test_a_wrong_n_is_found(n, used):
    m, b = student(right, MANY_X, MANY_Y, 0.01, 60, used, n)
    (match,) = explain_result(MANY_X, MANY_Y, 0.01, 60, m, b, loss=used)
    assert (match.name, match.wrong_line) == ("wrong_n", f"n = {n}")


def test_a_wrong_n_is_found_in_a_diverging_run():
    m, b = student(right, MANY_X, MANY_Y, 0.2, 60, n=23)
    assert abs(b) > 1e10
    assert names(MANY_X, MANY_Y, 0.2, 60, [f"{w:.3e}" for w in m], f"{b:.3e}") == ["wrong_n"]


def test_summed_weights_with_a_leftover_n():
    m, b = student(summed, MANY_X, MANY_Y, 0.001, 80, n=17)
    (match,) = explain_result(MANY_X, MANY_Y, 0.001, 80, m, b)
    assert match.name == "summed_gradient"
    assert match.wrong_line.startswith("n = 17\n")


def test_the_tutorial_is_recognised(reference):
    table = np.loadtxt(reference / "Real estate.csv", delimiter=",", skiprows=1)
    rows = table[np.random.RandomState(100).permutation(414)[125:]]
    x, y = rows[:, 1:7], rows[:, 7]
    z = (x - x.min(axis=0)) / np.ptp(x, axis=0)
    claim = 0.001, 10_000, [7.44713681] * 6, 18.43388548
    for matches in (
        explain_result(z, y, *claim),
        explain_result(x, y, *claim, scaling="minmax", units="scaled"),
    ):
        assert [match.name for match in matches] == ["summed_gradient"]
        assert matches[0].wrong_line.startswith("n = 6\n")
    problem = Problem.of(x, y, scaling="minmax")
    lesson = replay(problem, Plan(0.001, 10_000), "summed_gradient", n=6)
    assert problem.bowl.loss(lesson.theta[-1]) == pytest.approx(185.81294704)


@pytest.mark.parametrize("scaling", ["center", "standardize", "minmax"])
def test_start_and_result_in_either_units(scaling):
    scaler = Problem.of(X, Y, scaling=scaling).scaler
    m, b = student(uphill, scaler.transform(X), Y, 0.01, 20, m=1.0, b=2.0)
    assert names(X, Y, 0.01, 20, m, b, 1, 2, scaling=scaling, units="scaled") == ["wrong_sign"]
    end, start = scaler.to_line(np.array([m, b])), scaler.to_line(np.array([1.0, 2.0]))
    assert names(X, Y, 0.01, 20, *end, *start, scaling=scaling) == ["wrong_sign"]


def test_columns_swapped_before_scaling_are_drawn_as_the_line_reported():
    run = train(Y, X, 0.05, 20, scaling="standardize")
    problem = Problem.of(X, Y, scaling="standardize")
    (match,) = diagnose(problem, Plan(0.05, 20), run.m[-1], run.b[-1]).matches
    assert match.name == "swapped_xy"
    np.testing.assert_allclose(problem.scaler.to_line(match.theta)[1], run.b, atol=1e-12)


@pytest.mark.parametrize(
    ("m", "b", "correct"),
    [
        (2.08, 0.65, True),
        ("2.08", "0.64", True),
        (" 208.2e−2", "[0.649]", True),
        (2, 1, True),
        ("2.080", "0.65", False),
        ("2.09", "0.65", False),
        (2.0818800902162136, 0.6494550806075945, True),
        (2.0818800902162136, 0.6494750806075945, False),
    ],
)
def test_a_match_is_to_the_digits_given(m, b, correct):
    assert (names(X, Y, 0.01, 100, m, b)[:1] == ["correct"]) == correct


@pytest.mark.parametrize("epochs", [1, 100, 1500, 10_000])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("intercept", [0, 1])
def test_a_right_result_is_correct_first_however_it_is_printed(epochs, dtype, intercept):
    y = 2 * X + intercept
    m, b = student(right, X.astype(dtype), y.astype(dtype), 0.01, epochs, m=dtype(0))
    assert m.dtype == b.dtype == dtype
    for show in (dtype, float, "{:.2f}".format, "{:.5f}".format, "{:.8f}".format):
        assert names(X, y, 0.01, epochs, show(m), show(b))[0] == "correct"


def test_data_stored_in_32_bits_does_not_hide_a_right_result():
    m, b = student(right, MANY_X.astype(np.float32), MANY_Y.astype(np.float32), 0.01, 50)
    assert names(MANY_X, MANY_Y, 0.01, 50, m, b) == ["correct"]


def test_random_numbers_match_nothing():
    for m, b in np.random.default_rng(1).uniform(0, 3, (25, 2)):
        diagnosis = diagnose(Problem.of(X, Y), Plan(), f"{m:.3f}", f"{b:.3f}")
        assert diagnosis.matches == ()
        assert diagnosis.summary.startswith("Neither")


def test_a_converged_run_cannot_tell_mistakes_apart():
    diagnosis = diagnose(Problem.of(X, Y), Plan(0.01, 20_000), "2.000", "1.000")
    assert {"correct", "sequential_update"} < {match.name for match in diagnosis.matches}
    assert "fewer epochs" in diagnosis.summary


@pytest.mark.parametrize("result", ["nan", "-inf", float("nan"), "1.2e+30"])
def test_a_runaway_result_is_held_against_the_limit(result):
    problem = Problem.of(X, Y)
    assert "past the limit of 0.06256" in diagnose(problem, Plan(0.07), result, result).summary
    assert "within the limit" in diagnose(problem, Plan(0.01), result, result).summary


def test_nan_matches_what_overflows_in_32_bits_too():
    assert names(X, Y, 0.01, 1000, "nan", "nan")[:2] == ["squared_residual", "wrong_sign"]


def test_nan_matches_what_overflows():
    m, b = student(squared, X, Y, 0.015, 100, "half_mse")
    (match,) = explain_result(X, Y, 0.015, 100, m, b, loss="half_mse")
    assert match.name == "squared_residual"
    assert np.isnan(match.m) and np.isfinite(match.theta).all()
    assert names(X, Y, 0.07, 10_000, "nan", "nan")[0] == "correct"


def test_leaps_land_where_single_epochs_do():
    area = np.random.default_rng(2).uniform(500, 5000, 200)
    problem, plan = Problem.of(area, 280 * area + 5e4), Plan(1e-7, 30_000)
    match = replay(problem, plan, "correct")
    assert len(match.epoch) <= 2000 and match.epoch[-1] == plan.epochs
    np.testing.assert_allclose(match.theta, follow(problem, plan).theta[match.epoch], rtol=1e-9)


def test_wide_data_is_read_row_by_row_for_a_squared_error():
    x = np.random.default_rng(3).normal(size=(50, 30))
    m, b = student(squared, x, MANY_Y, 1e-4, 20)
    assert names(x, MANY_Y, 1e-4, 20, m, b) == ["squared_residual"]


def test_a_replay_that_was_given_up_is_mentioned(monkeypatch):
    monkeypatch.setattr("linreg_core.explain.replays._SQUARED_EPOCHS", 10)
    assert "too slow" in diagnose(Problem.of(X, Y), Plan(1e-6), "9.123", "5.123").summary


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("epochs", [0, 7])
def test_a_replay_is_recognised_as_itself(name, epochs):
    problem, plan = Problem.of(X, Y), Plan(0.001, epochs)
    match, shares = replay(problem, plan, name), []
    found = diagnose(problem, plan, match.m, match.b, progress=shares.append).matches
    assert name in [other.name for other in found]
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(("x", "y"), [([3.0], [4.0]), ([2.0, 2.0], [1.0, 3.0]), (X, 0 * X)])
def test_degenerate_data_is_checked_like_any_other(x, y):
    run = train(x, y, scaling="standardize")
    assert names(x, y, 0.01, 100, run.m[-1], run.b[-1], scaling="standardize")[0] == "correct"
    assert names(x, y, 0.01, 100, 7.123, -5.321, scaling="standardize") == []


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="m must be a number"):
        explain_result(X, Y, 0.01, 100, "2,08", 1)
    with pytest.raises(ValueError, match="each feature: 3, not 2"):
        explain_result(MANY_X, MANY_Y, 0.01, 100, "[1.5, 2.5]", 1)
    with pytest.raises(ValueError, match="units"):
        explain_result(X, Y, 0.01, 100, 2, 1, units="feet")
    with pytest.raises(ValueError, match="plain"):
        diagnose(Problem.of(X, Y), Plan(optimizer=Momentum()), 2, 1)
    with pytest.raises(ValueError, match="one feature"):
        replay(Problem.of(MANY_X, MANY_Y), Plan(), "swapped_xy")
