"""Run a mistaken descent, at a cost that stays bounded."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice, repeat

import numpy as np

from linreg_core import checks
from linreg_core.caching import cached_work
from linreg_core.checks import Array, Indices
from linreg_core.descent import descend, report, thin
from linreg_core.explain.mistakes import CONVENTIONS, Variant
from linreg_core.objective import Function
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.quadratic import affine
from linreg_core.scaling import Scaler

PATH_ENTRIES = 2000
# A squared residual is no affine map. It is followed for this many epochs, or numbers read.
_SQUARED_EPOCHS = 100_001
_SQUARED_READS = 400_000_000
# Third moments take width³ numbers, so wider data is cheaper to read row by row.
_MOMENTS_WIDTH = 24


@dataclass(frozen=True, eq=False)
class Replayer:
    """The student's settings. Their start and their result are in `units`."""

    problem: Problem
    plan: Plan
    units: str

    def __post_init__(self) -> None:
        checks.one_of("units", self.units, ("data", "scaled"))
        if self.problem.loss not in CONVENTIONS or self.problem.penalty:
            raise ValueError("Only MSE and half MSE can be checked, and with no penalty.")
        if not self.plan.is_plain(len(self.problem.y)) or self.plan.tolerance:
            raise ValueError(
                "Only plain full-batch descent can be checked. "
                "Leave out the optimizer, the batches, the decay and the tolerance."
            )

    @cached_property
    def first_line(self) -> Array:
        """(m0…, b0) as the student gave them."""
        return self.problem.using(scaling="none").start(self.plan.m0, self.plan.b0)

    def to_theta(self, line: Array, scaler: Scaler | None = None) -> Array:
        scaler = scaler or self.problem.scaler
        return scaler.to_theta(line[:-1], line[-1]) if self.units == "data" else line

    def to_line(self, theta: Array, scaler: Scaler) -> Array:
        """(m…, b) as the student would report them."""
        return np.append(*scaler.to_line(theta)) if self.units == "data" else theta

    def result(self, variant: Variant) -> Array | None:
        """The student's (m…, b), or None where the replay is too long to finish."""
        if variant.name != "squared_residual":
            return self.to_line(self.end(variant), variant.scaler)
        path = self._squared_paths[float(variant.step)]
        finished = len(path) > variant.epochs or not np.isfinite(path[-1]).all()
        return self.to_line(path[-1], variant.scaler) if finished else None

    def end(self, variant: Variant) -> Array:
        """θ after the last epoch: the power of one epoch's map."""
        report()
        u = np.append(self.to_theta(self.first_line, variant.scaler), 1.0)
        whole_run = np.linalg.matrix_power(np.eye(len(u)) - variant.step, variant.epochs)
        return np.asarray(u @ whole_run)[:-1]

    def path(self, variant: Variant) -> tuple[Indices, Array]:
        """Some of the epochs, with the first and the last, and the student's θ after each."""
        if variant.name == "squared_residual":
            path = self._squared_paths[float(variant.step)]
            epoch = thin(len(path) - 1, PATH_ENTRIES)
            return epoch, path[epoch]
        start = self.to_theta(self.first_line, variant.scaler)
        epoch = thin(variant.epochs, PATH_ENTRIES)
        return epoch, affine.repeat(start, np.eye(len(start) + 1) - variant.step, epoch)

    @cached_work
    def _squared_paths(self) -> dict[float, Array]:
        """Both signs under both conventions in one pass, until all have overflowed."""
        rates = [times * self.plan.alpha for times in (1, 2, -1, -2)]
        gradient, reads = _squared_gradient(self.problem)
        epochs = min(self.plan.epochs, _SQUARED_EPOCHS, _SQUARED_READS // reads)
        start = np.tile(self.to_theta(self.first_line), (len(rates), 1))
        alphas = repeat(np.array(rates)[:, None], epochs)
        path, thetas = descend(start, self.plan.optimizer, repeat(gradient), alphas), []
        while stretch := list(islice(path, min(32, 1 + 10_000_000 // reads))):
            report()
            thetas.append(np.array(stretch))
            if not np.isfinite(stretch[-1]).any():
                break
        return dict(zip(rates, np.concatenate(thetas).swapaxes(0, 1), strict=True))


def _squared_gradient(problem: Problem) -> tuple[Function, int]:
    """θ ↦ (1/n)·Σ r²·x for θ of shape (runs, features + 1), and how many numbers a call reads."""
    design, y, best = problem.design(problem.x), problem.y, problem.optimum
    rows, width = design.shape
    if width > _MOMENTS_WIDTH:
        return lambda theta: (theta @ design.T - y) ** 2 @ design / rows, design.size

    # Measured from the best line, r = X·(θ − θ*) + r*, and the sums do not cancel near it.
    parts = np.column_stack([design, design @ best - y])
    moments = np.zeros((width + 1, (width + 1) * width))
    for block in np.array_split(parts, 1 + parts.size // 100_000):
        report()
        moments += np.hstack([block.T @ (block[:, :-1] * part[:, None]) for part in block.T]) / rows

    def gradient(theta: Array) -> Array:
        u = np.ones((len(theta), 1, width + 1))
        u[:, 0, :-1] = theta - best
        return np.asarray(u @ (u @ moments).reshape(-1, width + 1, width))[:, 0]

    return gradient, moments.size
