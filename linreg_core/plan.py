"""The choices that steer a descent."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from linreg_core import checks, schedules
from linreg_core.checks import Array, Indices
from linreg_core.optimizers import GradientDescent, Optimizer, as_optimizer


@dataclass(frozen=True)
class Plan:
    """An epoch is one pass over the rows: one update, or one for each batch.

    m0, b0      the first line, in the data's own units
    batch_size  rows per update; None takes them all, 1 is stochastic descent
    shuffle     a new order of rows in each epoch, drawn from `seed`
    decay       epoch k, counted from 0, steps with α / (1 + decay·k)
    tolerance   stop at the first epoch whose full gradient is shorter than this
    """

    alpha: float = 0.01
    epochs: int = 100
    m0: ArrayLike = 0.0
    b0: float = 0.0
    optimizer: Optimizer = field(default_factory=GradientDescent)
    batch_size: int | None = None
    seed: int = 0
    shuffle: bool = True
    decay: float = 0.0
    tolerance: float | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "optimizer", as_optimizer(self.optimizer))
        checks.positive("The learning rate alpha", self.alpha)
        checks.whole("epochs", self.epochs, 0)
        checks.whole("seed", self.seed, 0)
        checks.positive("decay", self.decay, or_zero=True)
        if self.batch_size is not None:
            checks.whole("batch_size", self.batch_size, 1)
        if self.tolerance is not None:
            checks.positive("tolerance", self.tolerance, or_zero=True)

    def changed(self, name: str, value: float) -> "Plan":
        """The same plan with another "alpha", or another value of its optimizer's parameter."""
        if name == "alpha":
            return replace(self, alpha=value)
        return replace(self, optimizer=replace(self.optimizer, **{name: value}))  # type: ignore[type-var]

    def batches(self, rows: int) -> int:
        """Updates per epoch. The last batch may be short."""
        return -(-rows // (self.batch_size or rows))

    def row_orders(self, rows: int) -> Iterator[Indices]:
        """The order in which each epoch visits the rows."""
        rng = np.random.default_rng(self.seed)
        for _ in range(self.epochs):
            yield rng.permutation(rows) if self.shuffle else np.arange(rows)

    def rate(self, alpha: Array, epoch: float | Array | Indices) -> Array:
        """α after the decay of that many epochs."""
        return schedules.inverse(alpha, epoch, self.decay)

    def is_plain(self, rows: int) -> bool:
        """Plain full-batch descent with a constant α: the kind that can be forecast."""
        return self.optimizer == GradientDescent() and self.batches(rows) == 1 and not self.decay
