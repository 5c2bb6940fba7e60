"""Bad input is explained, and degenerate data gets a sensible answer."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

from linreg_core import (
    Adam,
    Momentum,
    Problem,
    RMSProp,
    Status,
    follow,
    forecast,
    least_squares,
    mse,
    suggest,
    train,
)
from linreg_core.losses import MSE
from linreg_core.scaling import SCALINGS

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("function", [train, least_squares, forecast])
@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, np.nan], [1, 2], r"x has a missing value \(NaN\) in row 2"),
        ([1, 2], [None, 2], r"y has a missing value \(NaN\) in row 1"),
        ([[1, 2], [3, np.inf]], [1, 2], "x has an infinite value in row 2"),
        (pd.Series([1, None], dtype="Int64"), [1, 2], "x has a missing value"),
        ([1, 2, 3], [1, 2], "x has 3 rows, y has 2"),
        ([], [], "no rows"),
        (np.empty((2, 0)), [1, 2], "no columns"),
        (["a", "b"], [1, 2], "real numbers"),
        ([1j, 2], [1, 2], "real numbers"),
        ([[1, 2], [3]], [1, 2], "rows of one length"),
        ([1, 2], [[1, 2], [3, 4]], "one value per row"),
        (5, [5], "shape"),
        ([1, 1e200], [1, 2], "too large"),
        ([1e-200, 2e-200], [1, 2], "differ by too little"),
    ],
)
def test_bad_data_is_refused_with_its_cause(function, x, y, cause):
    with pytest.raises(ValueError, match=cause):
        function(x, y)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("alpha", value) for value in (0, -0.1, np.nan, np.inf, "0.1", None)],
        *[("epochs", value) for value in (-1, 2.5, 10**8)],
        ("m0", np.nan),
        ("m0", [1, 2]),
        ("b0", np.inf),
        ("b0", [1, 2]),
        ("loss", "mae"),
        ("loss", MSE),
        *[("l2", value) for value in (-1, np.nan, "0.1")],
        ("scaling", "log"),
        ("optimizer", "lbfgs"),
        ("optimizer", Adam),
        ("batch_size", 0),
        ("seed", -1),
        ("decay", -1),
        ("tolerance", -1),
    ],
)
def test_a_bad_setting_is_refused_by_name(six, name, value):
    with pytest.raises(ValueError, match=name):
        train(*six, **{name: value})


@pytest.mark.parametrize(
    ("rule", "name", "value"),
    [(Momentum, "momentum", 1), (RMSProp, "rho", -1), (Adam, "beta2", 1), (Adam, "eps", 0)],
)
def test_a_bad_optimizer_parameter_is_refused_by_name(rule, name, value):
    with pytest.raises(ValueError, match=name):
        rule(**{name: value})


def test_metrics_do_not_broadcast_unequal_lengths():
    with pytest.raises(ValueError, match="y has 2, predicted has 1"):
        mse([1, 2], [1])


@pytest.mark.parametrize(
    "convert", [list, tuple, pd.Series, np.float32, np.uint8, lambda v: pd.Series(v, dtype="Int64")]
)
def test_any_sequence_of_numbers_gives_the_same_run(six, convert):
    x, y = six
    assert_array_equal(train(convert(x), convert(y)).m, train(x, y).m)


def test_a_table_gives_a_column_of_m_for_each_feature(six):
    x, y = six
    run = train(pd.DataFrame({"x": x}), pd.DataFrame({"y": y}))
    assert_array_equal(run.m, train(x, y).m[:, None])


def test_the_input_is_left_untouched(cloud):
    x, y = cloud
    before = np.column_stack([x, y])
    train(x, y, scaling="standardize", batch_size=7)
    assert_array_equal(np.column_stack([x, y]), before)


def test_constant_x_gives_a_level_line_at_the_mean():
    best = least_squares([0.1, 0.1, 0.1], [1, 2, 6])
    assert (best.m, best.b, best.loss, best.unique) == (0, approx(3), approx(14 / 3), False)
    assert forecast([0.1, 0.1, 0.1], [1, 2, 6]).condition_number == np.inf


def test_constant_y_gives_a_level_line_with_no_loss():
    best = least_squares([1, 2, 3], [0.1, 0.1, 0.1])
    assert (best.m, best.b, best.loss, best.unique) == (0, 0.1, 0, True)


def test_a_repeated_feature_shares_its_weight(six):
    x, y = six
    best = least_squares(np.column_stack([x, 10 * x]), y)
    assert_allclose([*best.m, best.b], [1, 0.1, 1])
    assert not best.unique


def degenerate_cases():
    rng = np.random.default_rng(4)
    u, v, y = rng.normal(size=(3, 12))
    return {
        "constant x": (np.full((12, 1), 0.3), y),
        "zero x": (np.zeros((12, 1)), y),
        "constant y": (u[:, None], np.full(12, 0.3)),
        "zero y": (u[:, None], np.zeros(12)),
        "one point": (np.array([[2.0]]), np.array([5.0])),
        "collinear": (np.column_stack([u, v, u - 3 * v + 1]), y),
        "every dummy": (np.eye(3)[np.arange(12) % 3], y),
        "constant among others": (np.column_stack([u, np.full(12, 0.7), v]), y),
        "more features than rows": (rng.normal(size=(4, 9)), y[:4]),
    }


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("case", degenerate_cases())
def test_degenerate_data_ends_on_the_predictions_of_lstsq(case, scaling):
    x, y = degenerate_cases()[case]
    design = np.column_stack([x, np.ones(len(y))])
    theta, _, rank, _ = np.linalg.lstsq(design, y, rcond=1e-12)
    problem = Problem.of(x, y, scaling=scaling)
    run = follow(problem, suggest(problem))
    assert problem.best.unique == (rank == len(theta))
    assert_allclose(problem.best.predict(x), design @ theta, atol=1e-12)
    assert_allclose(run.predict(x), design @ theta, atol=1e-5)
    assert run.status is Status.CONVERGED


def test_importing_the_core_loads_only_numpy_and_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import linreg_core;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    root = Path(__file__).resolve().parents[2]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"linreg_core", "numpy"}
