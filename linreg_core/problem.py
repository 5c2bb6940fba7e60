"""A problem is data, a loss and a scaling. Its exact answer is the least-squares line."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_core import checks
from linreg_core.bowl import Bowl
from linreg_core.checks import Array
from linreg_core.formulas import LOSS_FACTORS, predict
from linreg_core.scaling import SCALINGS, Scaler, fit_scaler
from linreg_core.summary import Summary, summarise

# Converged means: on average this close to the best line, as a share of the spread of y.
CLOSE = 1e-4


@dataclass(frozen=True, eq=False)
class BestFit:
    """m is a float where x is 1-D, and has one entry per feature where x is 2-D.

    `unique` is False where other lines fit equally well: a constant feature, collinear
    features, or too few rows. The answer is then the one with the smallest standardised weights.
    """

    m: Any
    b: float
    loss: float
    unique: bool

    def predict(self, x: ArrayLike) -> Array:
        return predict(x, self.m, self.b)


@dataclass(frozen=True, eq=False)
class Problem:
    """Build one with `Problem.of`. Here x is always (n, features)."""

    x: Array
    y: Array
    summary: Summary
    x_was_1d: bool
    loss: str
    scaling: str

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike, loss: str = "mse", scaling: str = "none") -> "Problem":
        xs, ys = checks.rows(x, y)
        columns = xs.reshape(len(ys), -1)
        return cls(columns, ys, summarise(columns, ys), xs.ndim == 1, loss, scaling)

    def __post_init__(self) -> None:
        checks.one_of("loss", self.loss, LOSS_FACTORS)
        checks.one_of("scaling", self.scaling, SCALINGS)

    def using(self, *, loss: str | None = None, scaling: str | None = None) -> "Problem":
        """The same data with another loss or scaling, without reading the rows again."""
        return replace(self, loss=loss or self.loss, scaling=scaling or self.scaling)

    @cached_property
    def scaler(self) -> Scaler:
        return fit_scaler(self.scaling, self.x, self.summary)

    @cached_property
    def bowl(self) -> Bowl:
        return Bowl.of(self.summary, self.scaler, LOSS_FACTORS[self.loss])

    def bowl_for(self, other: "Problem") -> Bowl:
        """The loss of our θ on other rows, such as a test set."""
        return Bowl.of(other.summary, self.scaler, self.bowl.factor)

    @cached_property
    def optimum(self) -> Array:
        """θ at the bottom of the bowl: the best tilt, through the point of means."""
        weights = self.summary.best_m * self.scaler.scale
        return np.append(weights, self.summary.y_mean - weights @ self.bowl.a[0, :-1])

    @cached_property
    def best(self) -> BestFit:
        m, b = self.scaler.to_line(self.optimum)
        unique = len(self.summary.root) == len(m)
        return BestFit(float(m[0]) if self.x_was_1d else m, float(b), self.bowl.floor, unique)

    @property
    def spread(self) -> float:
        """The size of y that distances are judged against."""
        level = abs(self.summary.y_mean)
        # Below 1e-9 of its level, the spread of y drowns in rounding.
        return max(self.summary.y_std, 1e-9 * level) if self.summary.y_std else level or 1.0

    @property
    def close(self) -> float:
        """A line within this distance of the best one has converged."""
        return CLOSE * self.spread

    def start(self, m0: ArrayLike, b0: float) -> Array:
        """θ for a line in the data's units. One m0 serves every feature."""
        m, b, features = checks.numbers("m0", m0), checks.numbers("b0", b0), self.x.shape[1]
        if m.shape not in ((), (features,)):
            raise ValueError(f"m0 needs one value, or one for each of the {features} features.")
        if b.ndim:
            raise ValueError("b0 needs a single number: a line has one intercept.")
        return self.scaler.to_theta(np.broadcast_to(m, features), float(b))


def least_squares(x: ArrayLike, y: ArrayLike, loss: str = "mse") -> BestFit:
    """The line with the smallest loss, solved directly."""
    return Problem.of(x, y, loss).best
