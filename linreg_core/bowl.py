"""The loss as a function of θ alone: a bowl whose cost does not depend on the number of rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.checks import Array
from linreg_core.scaling import Scaler
from linreg_core.summary import Summary


@dataclass(frozen=True, eq=False)
class Bowl:
    """L(θ) = floor + factor·|A·θ − t|², where θ is (…, features + 1).

    The minimum plus a sum of squares never cancels and never turns negative.
    """

    a: Array
    t: Array
    floor: float
    factor: float

    @classmethod
    def of(cls, summary: Summary, scaler: Scaler, factor: float) -> "Bowl":
        height = np.append(scaler.transform(summary.x_mean), 1.0)
        tilt = np.column_stack([summary.root / scaler.scale, np.zeros(len(summary.root))])
        t = np.append(summary.y_mean, summary.target)
        return cls(np.vstack([height, tilt]), t, factor * summary.least_mse, factor)

    def miss(self, theta: Array) -> Array:
        """A·θ − t: zero at the bottom of the bowl."""
        return theta @ self.a.T - self.t

    def distance(self, theta: Array) -> Array:
        """The root mean square gap between this line and the best one, in the units of y."""
        miss = self.miss(theta)
        return np.asarray(np.sqrt(np.einsum("...i,...i", miss, miss)))

    def loss(self, theta: Array) -> Array:
        return self.floor + self.factor * self.distance(theta) ** 2

    def gradient(self, theta: Array) -> Array:
        """∇L = 2·factor·Aᵀ(A·θ − t)"""
        return 2 * self.factor * self.miss(theta) @ self.a

    @cached_property
    def hessian(self) -> Array:
        """H = 2·factor·AᵀA, the same everywhere."""
        return 2 * self.factor * self.a.T @ self.a

    def quick_gradient(self, shape: tuple[int, ...]) -> Callable[[Array], Array]:
        """∇L(θ) = H·θ + ∇L(0), for the training loop, where each array operation counts."""
        hessian, at_zero = self.hessian, self.gradient(np.zeros(shape))
        return lambda theta: theta.dot(hessian) + at_zero

    @cached_property
    def modes(self) -> tuple[Array, Array]:
        """The Hessian's eigenvalues above zero, largest first, and their directions.

        A direction is a column, in the coordinates of `miss`.
        """
        # From A and not from H, and with the largest column first: the small eigenvalues then
        # keep their digits even where the condition number passes 1e16.
        order = np.argsort(-np.abs(self.a).max(axis=0))
        u, s, _ = np.linalg.svd(self.a[:, order], full_matrices=False)
        return np.maximum(2 * self.factor * s**2, np.finfo(float).tiny), u
