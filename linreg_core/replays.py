"""Run mistaken descents through the training loop, at a cost that stays bounded.

Two linear epochs make one linear step, two of those make another, and so on. The loop is fed
these leaps of 1, 2, 4, … epochs, so 100,000 epochs take six updates.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, repeat

import numpy as np

from linreg_core import checks
from linreg_core.checks import Array, Indices
from linreg_core.descent import Gradient, descend, thin
from linreg_core.mistakes import Variant, squared_gradient, then
from linreg_core.optimizers import GradientDescent
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.scaling import Scaler

UNITS = ("data", "scaled")
PATH_ENTRIES = 2000
# A squared residual cannot leap. It is followed for this many epochs, or numbers read.
_SQUARED_EPOCHS = 100_001
_SQUARED_READS = 400_000_000


@dataclass(frozen=True, eq=False)
class Replayer:
    """The student's settings. Their start and their result are in `units`."""

    problem: Problem
    plan: Plan
    units: str

    def __post_init__(self) -> None:
        checks.one_of("units", self.units, UNITS)
        if not self.plan.is_plain(len(self.problem.y)) or self.plan.tolerance:
            raise ValueError(
                "Only plain full-batch descent can be checked. "
                "Leave out the optimizer, the batches, the decay and the tolerance."
            )

    @cached_property
    def first_line(self) -> Array:
        """(m0…, b0) as the student gave them."""
        return self.problem.using(scaling="none").start(self.plan.m0, self.plan.b0)

    def to_theta(self, line: Array, scaler: Scaler) -> Array:
        return scaler.to_theta(line[:-1], line[-1]) if self.units == "data" else line

    def to_line(self, theta: Array, scaler: Scaler) -> Array:
        """(m…, b) as the student would report them."""
        return np.append(*scaler.to_line(theta)) if self.units == "data" else theta

    def end(self, variant: Variant) -> Array | None:
        """The student's result, or None where the replay is too long to finish."""
        epoch, theta = self.path(variant, entries=2)
        finished = epoch[-1] == variant.epochs or not np.isfinite(theta[-1]).all()
        return self.to_line(theta[-1], variant.scaler) if finished else None

    def path(self, variant: Variant, entries: int = PATH_ENTRIES) -> tuple[Indices, Array]:
        """Some of the epochs, with the first and the last, and the student's θ after each."""
        if variant.name == "squared_residual":
            rates, paths = self._squared_paths
            path = paths[:, rates.index(float(variant.step))]
            epoch = _sample(len(path) - 1, entries)
            return epoch, path[epoch]
        epoch = _sample(variant.epochs, entries)
        start = np.append(self.to_theta(self.first_line, variant.scaler), 1.0)
        gaps = np.diff(epoch).tolist()
        states = np.array(list(descend(start, GradientDescent(), _leaps(variant.step, gaps))))
        return epoch, states[np.cumsum([0, *(gap.bit_count() for gap in gaps)]), :-1]

    @cached_property
    def _squared_paths(self) -> tuple[list[float], Array]:
        """Both signs under both conventions in one pass, until all have overflowed."""
        rates = [times * self.plan.alpha for times in (1, 2, -1, -2)]
        gradient, reads = squared_gradient(self.problem)
        epochs = min(self.plan.epochs, _SQUARED_EPOCHS, _SQUARED_READS // reads)
        start = np.tile(self.to_theta(self.first_line, self.problem.scaler), (len(rates), 1))
        schedule = repeat((gradient, np.array(rates)[:, None]), epochs)
        path = descend(start, GradientDescent(), schedule)
        stretches = []
        while stretch := list(islice(path, 32)):
            stretches.append(np.array(stretch))
            if not np.isfinite(stretch[-1]).any():
                break
        return rates, np.concatenate(stretches)


def _sample(last: int, entries: int) -> Indices:
    return np.unique([0, last]) if entries == 2 else thin(last, entries)


def _leaps(step: Array, gaps: Sequence[int]) -> Iterator[tuple[Gradient, Array]]:
    """One update for each binary 1 in each gap. A step has α in it already."""
    leaps, one = [step], np.array(1.0)
    while len(leaps) < max(gaps, default=0).bit_length():
        leaps.append(then(leaps[-1], leaps[-1]))
    for gap in gaps:
        for bit, leap in enumerate(leaps):
            if gap >> bit & 1:
                yield partial(np.dot, leap.T), one
