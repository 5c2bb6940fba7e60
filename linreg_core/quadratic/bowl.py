"""A line under a squared loss, with or without a ridge. Its cost does not depend on the rows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_core.checks import Array
from linreg_core.objective import Function, Objective
from linreg_core.quadratic.summary import Summary
from linreg_core.scaling import Scaler


def linear(hessian: Array, at_zero: Array) -> Function:
    """∇L(θ) = H·θ + ∇L(0): two array operations, since in the training loop each one counts."""
    return lambda theta: theta.dot(hessian) + at_zero


@dataclass(eq=False)
class Bowl(Objective):
    """L(θ) = floor + factor·|A·θ − t|², a sum that never cancels and never turns negative."""

    a: Array
    t: Array
    floor: float
    factor: float
    optimum: Array
    rank: int | None = None
    is_quadratic = True

    @classmethod
    def of(cls, summary: Summary, scaler: Scaler, factor: float, l2: float = 0.0) -> "Bowl":
        centre, tilt = scaler.transform(summary.x_mean), summary.root / scaler.scale
        weights, floor = summary.best_m * scaler.scale, factor * summary.least_mse
        t, rank = np.append(summary.y_mean, summary.target), 1 + len(tilt)
        if l2:
            # A ridge is one more row for each weight, which asks that weight to be zero.
            tilt = np.vstack([tilt, np.sqrt(l2 / factor) * np.eye(len(weights))])
            target, unit = np.append(summary.target, 0 * weights), np.linalg.norm(tilt, axis=0)
            weights = np.linalg.lstsq(tilt / unit, target)[0] / unit
            floor += factor * float(np.sum((tilt @ weights - target) ** 2))
            t = np.append(summary.y_mean, tilt @ weights)
        a = np.zeros((len(t), len(weights) + 1))
        a[0, :-1], a[0, -1], a[1:, :-1] = centre, 1.0, tilt
        # The best line has the best tilt, and goes through the point of means.
        return cls(a, t, floor, factor, np.append(weights, t[0] - weights @ centre), rank)

    def loss(self, theta: Array) -> Array:
        r = theta @ self.a.T - self.t
        return np.asarray(self.floor + self.factor * np.einsum("...i,...i", r, r))

    def gradient(self, theta: Array) -> Array:
        """∇L = 2·factor·Aᵀ(A·θ − t)"""
        return 2 * self.factor * (theta @ self.a.T - self.t) @ self.a

    @cached_property
    def hessian(self) -> Array:
        """H = 2·factor·AᵀA, the same everywhere."""
        return 2 * self.factor * self.a.T @ self.a

    def cut(self, axes: Array, rest: Array) -> "Bowl":
        a, t = self.a @ axes.T, self.t - self.a @ rest
        return replace(self, a=a, t=t, optimum=axes @ self.optimum)

    def holding(self, b: float) -> "Bowl":
        """For one feature: the parabola in m that is left at this b. It is level along b."""
        column, target = self.a[:, 0], self.t - self.a[:, 1] * b
        steepness = float(np.linalg.norm(column))
        m = float(column @ target) / steepness**2
        floor = self.floor + self.factor * float(np.sum((column * m - target) ** 2))
        a, t = np.array([[steepness, 0.0]]), np.array([steepness * m])
        return Bowl(a, t, floor, self.factor, np.array([m, b]))

    @cached_property
    def modes(self) -> tuple[Array, Array]:
        """H's eigenvalues above zero, largest first, and their directions (columns) in A·θ − t."""
        # From A and not from H, and with the largest column first: the small eigenvalues then
        # keep their digits even where the condition number passes 1e16.
        order = np.argsort(-np.abs(self.a).max(axis=0))
        u, s, _ = np.linalg.svd(self.a[:, order], full_matrices=False)
        return np.maximum(2 * self.factor * s**2, np.finfo(float).tiny), u
