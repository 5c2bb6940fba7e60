"""The objective is what a descent minimises: the loss of all rows, as a function of θ alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.checks import Array
from linreg_core.losses import Loss
from linreg_core.models import Line
from linreg_core.penalties import Penalty
from linreg_core.solver import minimise

Function = Callable[[Array], Array]
# To bound the memory, a stack of θ is halved until it makes no more predictions than this.
_BLOCK = 50_000


class Objective(ABC):
    """θ may have leading axes. `floor` is the lowest loss.

    The first `rank` rows of A·θ − t measure the way to the optimum: together they are as long as
    the root mean square gap between its predictions and θ's.
    """

    a: Array
    t: Array
    floor: float
    rank: int | None = None
    is_quadratic = False

    @abstractmethod
    def loss(self, theta: Array) -> Array: ...

    @abstractmethod
    def gradient(self, theta: Array) -> Array: ...

    def cut(self, axes: Array, rest: Array) -> "Objective":
        """The objective of p, where θ = rest + p·axes."""
        return _Cut(self, axes, rest)

    def miss(self, theta: Array) -> Array:
        return theta @ self.a[: self.rank].T - self.t[: self.rank]

    def distance(self, theta: Array) -> Array:
        miss = self.miss(theta)
        return np.asarray(np.sqrt(np.einsum("...i,...i", miss, miss)))


@dataclass(eq=False)
class RowByRow(Objective):
    """The objective as it is defined, for any loss. Its optimum is sought from `guess`."""

    model: Line
    row_loss: Loss
    penalty: Penalty | None
    design: Array
    y: Array
    a: Array
    guess: Array

    def loss(self, theta: Array) -> Array:
        """L = (1/n)·Σ value + Σ penalty"""
        if theta.ndim > 1 and theta.size * len(self.y) > _BLOCK * theta.shape[-1]:
            return _in_halves(self.loss, theta)
        loss = self.row_loss.value(self.model.predict(theta, self.design), self.y).mean(axis=-1)
        if self.penalty:
            loss = loss + self.penalty.value(theta[..., :-1]).sum(axis=-1)
        return np.asarray(loss)

    def gradient(self, theta: Array) -> Array:
        if theta.ndim > 1 and theta.size * len(self.y) > _BLOCK * theta.shape[-1]:
            return _in_halves(self.gradient, theta)
        return self.batch_gradient(self.design, self.y, theta)

    def batch_gradient(self, design: Array, y: Array, theta: Array) -> Array:
        """∇L = Jᵀ·slope / n, by the chain rule: how ŷ follows θ, times how the loss follows ŷ."""
        slope = self.row_loss.slope(self.model.predict(theta, design), y)
        gradient: Array = slope.dot(self.model.jacobian(theta, design)) / float(len(y))
        if self.penalty:
            gradient[..., :-1] += self.penalty.slope(theta[..., :-1])
        return gradient

    @cached_property
    def optimum(self) -> Array:
        return minimise(self.loss, self.gradient, self.guess, self.a)

    @cached_property
    def t(self) -> Array:  # type: ignore[override]
        return self.a @ self.optimum

    @cached_property
    def floor(self) -> float:  # type: ignore[override]
        return float(self.loss(self.optimum))


class _Cut(Objective):
    def __init__(self, whole: Objective, axes: Array, rest: Array) -> None:
        self.whole, self.axes, self.rest = whole, axes, rest
        self.a, self.t, self.floor = whole.a @ axes.T, whole.t - whole.a @ rest, whole.floor

    def loss(self, theta: Array) -> Array:
        return self.whole.loss(self.rest + theta @ self.axes)

    def gradient(self, theta: Array) -> Array:
        return self.whole.gradient(self.rest + theta @ self.axes) @ self.axes.T


def _in_halves(function: Function, theta: Array) -> Array:
    if half := len(theta) // 2:
        return np.concatenate([function(theta[:half]), function(theta[half:])])
    return function(theta[0])[None]
