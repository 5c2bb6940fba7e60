"""The model, the loss and its gradient, row by row, as a textbook writes them.

Shapes: x is (n,) or (n, features) and y is (n,).

A *design matrix* X is x with a column of ones added on the right. With the parameters
in one vector θ = (m, b), the prediction m·x + b becomes X·θ. θ may carry leading axes, to
evaluate many lines at once.
"""

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.checks import Array

# The factor in front of the mean: MSE is (1/n)·Σr², half MSE is (1/2n)·Σr².
LOSS_FACTORS = {"mse": 1.0, "half_mse": 0.5}


def predict(x: ArrayLike, m: ArrayLike, b: float) -> Array:
    """ŷ = m·x + b. With many features, m has one weight for each column of x."""
    return np.asarray(np.dot(np.asarray(x, dtype=float), np.asarray(m, dtype=float)) + b)


def design_matrix(x: Array) -> Array:
    """X = [x, 1], with shape (n, features + 1)."""
    return np.column_stack([x, np.ones(len(x))])


def residuals(design: Array, y: Array, theta: Array) -> Array:
    """r = ŷ − y = X·θ − y, one for each row."""
    r: Array = theta.dot(design.T) - y
    return r


def loss(design: Array, y: Array, theta: Array, factor: float = 1.0) -> Array:
    """L = factor · (1/n) · Σ r²"""
    r = residuals(design, y, theta)
    return np.asarray(factor * np.mean(r**2, axis=-1))


def gradient(design: Array, y: Array, theta: Array, factor: float = 1.0) -> Array:
    """∂L/∂m = factor · (2/n) · Σ r·x  and  ∂L/∂b = factor · (2/n) · Σ r·1"""
    r = residuals(design, y, theta)
    slopes: Array = factor * 2 / len(y) * r.dot(design)
    return slopes
