"""A problem is data, a scaling, a loss and a penalty. Its exact answer is the best line."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_core import checks
from linreg_core.checks import Array
from linreg_core.losses import Loss, as_loss
from linreg_core.models import Line, LineWithHeldB, predict
from linreg_core.objective import RowByRow
from linreg_core.penalties import Penalty, Ridge
from linreg_core.quadratic.bowl import Bowl
from linreg_core.quadratic.summary import Summary, summarise
from linreg_core.scaling import SCALINGS, Scaler, fit_scaler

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
    loss: Loss
    scaling: str
    penalty: Penalty | None = None
    held_b: float | None = None

    @classmethod
    def of(
        cls, x: ArrayLike, y: ArrayLike, loss: str | Loss = "mse", scaling: str = "none"
    ) -> "Problem":
        xs, ys = checks.rows(x, y)
        columns = xs.reshape(len(ys), -1)
        return cls(columns, ys, summarise(columns, ys), xs.ndim == 1, as_loss(loss), scaling)

    def __post_init__(self) -> None:
        checks.one_of("scaling", self.scaling, SCALINGS)

    def __repr__(self) -> str:
        options = f"loss={self.loss}, scaling={self.scaling!r}, penalty={self.penalty}"
        return f"Problem(rows={len(self.y)}, features={self.x.shape[1]}, {options})"

    def using(
        self, *, loss: str | Loss | None = None, scaling: str | None = None, l2: float | None = None
    ) -> "Problem":
        """The same data with another loss, scaling or ridge, without reading the rows again."""
        penalty = self.penalty if l2 is None else Ridge(l2) if l2 != 0 else None
        loss = as_loss(loss or self.loss)
        return replace(self, loss=loss, scaling=scaling or self.scaling, penalty=penalty)

    def holding(self, b: float) -> "Problem":
        """The same data, unscaled, with b held at this value: a descent in m alone."""
        if self.x.shape[1] > 1 or not self.x.any():
            raise ValueError("To hold b, a line needs one feature, and an x that is not always 0.")
        return replace(self, scaling="none", held_b=b)

    @property
    def model(self) -> Line:
        return Line() if self.held_b is None else LineWithHeldB()

    @cached_property
    def scaler(self) -> Scaler:
        return fit_scaler(self.scaling, self.x, self.summary)

    def design(self, x: Array) -> Array:
        """X: the scaled x (n, features), with a column of ones."""
        design = np.ones((len(x), x.shape[1] + 1))
        self.scaler.transform(x, out=design[:, :-1])
        return design

    def predict(self, theta: Array, x: Array) -> Array:
        return self.model.predict(theta, self.design(x))

    @property
    def l2(self) -> float:
        return self.penalty.l2 if type(self.penalty) is Ridge else 0.0

    @property
    def is_quadratic(self) -> bool:
        return bool(self.loss.quadratic and (self.penalty is None or self.l2))

    @cached_property
    def objective(self) -> Bowl | RowByRow:
        return self.bowl if self.is_quadratic else self.row_by_row(self, self.penalty)

    def objective_for(self, other: "Problem") -> Bowl | RowByRow:
        """The loss of our θ on other rows, such as a test set, with no penalty."""
        return self.bowl_for(other) if self.is_quadratic else self.row_by_row(other)

    def row_by_row(self, rows: "Problem", penalty: Penalty | None = None) -> RowByRow:
        squared, design = self._bowl(rows, 1.0), self.design(rows.x)
        return RowByRow(self.model, self.loss, penalty, design, rows.y, squared.a, squared.optimum)

    @cached_property
    def bowl(self) -> Bowl:
        return self.bowl_for(self, self.l2)

    def bowl_for(self, other: "Problem", l2: float = 0.0) -> Bowl:
        if not self.is_quadratic:
            raise ValueError("This needs a loss that is a bowl. Use MSE or half MSE.")
        return self._bowl(other, self.loss.quadratic, l2)

    def _bowl(self, rows: "Problem", factor: float, l2: float = 0.0) -> Bowl:
        bowl = Bowl.of(rows.summary, self.scaler, factor, l2)
        return bowl if self.held_b is None else bowl.holding(self.held_b)

    @property
    def optimum(self) -> Array:
        """θ with the lowest loss."""
        return self.objective.optimum

    @cached_property
    def best(self) -> BestFit:
        m, b = self.scaler.to_line(self.optimum)
        unique = len(self.summary.root) == len(m) or self.l2 > 0 or self.held_b is not None
        return BestFit(float(m[0]) if self.x_was_1d else m, float(b), self.objective.floor, unique)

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
        intercept = float(b) if self.held_b is None else self.held_b
        return self.scaler.to_theta(np.broadcast_to(m, features), intercept)


def least_squares(x: ArrayLike, y: ArrayLike, loss: str | Loss = "mse") -> BestFit:
    """The line with the smallest loss, solved directly."""
    return Problem.of(x, y, loss).best
