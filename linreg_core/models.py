"""A model gives the prediction ŷ for each row, and its derivative by each parameter.

The design matrix X is x with a column of ones on the right, so with θ = (m, b), m·x + b is X·θ.
X is (n, features + 1). θ is (…, features + 1): its leading axes hold many lines at once.
"""

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.checks import Array


class Line:
    def predict(self, theta: Array, design: Array) -> Array:
        """ŷ = X·θ"""
        predicted: Array = theta.dot(design.T)
        return predicted

    def jacobian(self, theta: Array, design: Array) -> Array:
        """J = ∂ŷ/∂θ = X: ŷ grows by x for each unit of m, and by 1 for each unit of b."""
        return design


class LineWithHeldB(Line):
    """b is no parameter here, so descent moves m alone."""

    def jacobian(self, theta: Array, design: Array) -> Array:
        return np.column_stack([design[:, :-1], np.zeros(len(design))])


def predict(x: ArrayLike, m: ArrayLike, b: float) -> Array:
    """ŷ = m·x + b. With many features, m has one weight for each column of x."""
    return np.asarray(np.dot(np.asarray(x, dtype=float), np.asarray(m, dtype=float)) + b)
