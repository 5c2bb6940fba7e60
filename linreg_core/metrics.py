"""How good are predictions ŷ of the true values y?"""

import sys

import numpy as np
from numpy.typing import ArrayLike

from linreg_core import checks
from linreg_core.checks import Array


def _errors(y: ArrayLike, predicted: ArrayLike) -> Array:
    actual = checks.numbers("y", y).ravel()
    # The predictions of a run that diverged are huge, and still deserve a score.
    guess = checks.numbers("predicted", predicted, largest=sys.float_info.max).ravel()
    if len(actual) != len(guess) or not len(actual):
        raise ValueError(
            "y and predicted need the same length, with at least one row: "
            f"y has {len(actual)}, predicted has {len(guess)}."
        )
    return guess - actual


def mse(y: ArrayLike, predicted: ArrayLike) -> float:
    """Mean squared error: (1/n)·Σ(ŷ − y)²."""
    with np.errstate(over="ignore"):
        return float(np.mean(_errors(y, predicted) ** 2))


def rmse(y: ArrayLike, predicted: ArrayLike) -> float:
    """Root mean squared error, in the units of y."""
    return float(np.sqrt(mse(y, predicted)))


def mae(y: ArrayLike, predicted: ArrayLike) -> float:
    """Mean absolute error: (1/n)·Σ|ŷ − y|."""
    return float(np.mean(np.abs(_errors(y, predicted))))


def r_squared(y: ArrayLike, predicted: ArrayLike) -> float:
    """R² = 1 − MSE / variance of y. NaN where y is constant: there is nothing to explain."""
    error, actual = mse(y, predicted), np.asarray(y, dtype=float)
    return 1 - error / float(np.var(actual)) if np.ptp(actual) > 0 else float("nan")
