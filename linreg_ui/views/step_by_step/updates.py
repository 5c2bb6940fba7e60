"""The updates that the blackboard can show, each with all that goes into it.

A run keeps θ and no more. So where an update also depends on a batch or on an optimizer's state,
the descent is followed once more, to one update past its end.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from linreg_core import Plan, Run
from linreg_core.checks import Array, Indices
from linreg_core.descent import record, thin
from linreg_core.optimizers import Optimizer
from linreg_ui.charts.tracks import STRETCH, frames
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.views.step_by_step.rule import Rule, Values

# So many rows of a batch are lit in the data panel.
LIT_ROWS = 64
# With batches, frames × channels stays near this.
_NUMBERS = 200_000
# To bound the memory, the batches' rows are read about this many at a time.
_BLOCK = 100_000


class Updates(NamedTuple):
    """For each frame: the epoch (2.5 is halfway through one), α, θ, and the gradient g.

    `state` is the optimizer's before the update, by the names in its script. An optimizer that
    has no script gives only θ `after` it. None stands for what is not known.
    """

    epoch: Array
    alpha: Array
    theta: Array
    g: Array | None = None
    state: Values | None = None
    after: Array | None = None


def batch_size(experiment: Experiment) -> int:
    return min(experiment.plan.batch_size or experiment.rows, experiment.rows)


def _shown(experiment: Experiment, run: Run) -> Indices:
    """The updates that get a frame, counted from 0: all of them, or some and two stretches."""
    batches, near = experiment.batches, experiment.settings.near
    if batches == 1:
        return frames(run, near=near).epoch.astype(np.int64)
    last = round(run.path_epoch[-1] * batches)
    most = min(3000, _NUMBERS // (50 + 2 * min(batch_size(experiment), LIT_ROWS)))
    around = np.arange(-STRETCH, STRETCH + 1)
    stretches = np.r_[last + around, min(round(near * batches), last) + around]
    return np.union1d(thin(last, most), stretches.clip(0, last))


@np.errstate(all="ignore")
def updates_of(experiment: Experiment, run: Run) -> Updates:
    problem, batches, shown = run.problem, experiment.batches, _shown(experiment, run)
    plan = replace(run.plan, epochs=int(shown[-1]) // batches + 1, tolerance=None)
    alpha, rule = np.array(plan.alpha, dtype=float), Rule.of(plan.optimizer)
    epoch, rates = shown / batches, plan.rate(np.full(len(shown), alpha), shown // batches)
    if rule and not rule.start:
        theta = run.theta[shown] if batches == 1 else record(problem, plan, alpha, shown)
        return Updates(epoch, rates, theta, state={})

    watched = _Watched(plan.optimizer, rule, set(shown.tolist()), [])
    record(problem, replace(plan, optimizer=watched), alpha, shown[-1:] + 1)
    theta, g, after, *state = map(_stacked, zip(*watched.seen, strict=True))
    if not rule:
        return Updates(epoch, rates, theta, g, after=after)
    names = rule.first_state(theta[0])
    return Updates(epoch, rates, theta, g, dict(zip(names, state, strict=True)))


def _stacked(values: tuple[Any, ...]) -> Array:
    """(frames, 2). A state may begin as a plain 0, or be one number for both parameters."""
    stack = np.empty((len(values), 2))
    for row, value in zip(stack, values, strict=True):
        row[:] = value
    return stack


@dataclass(eq=False)
class _Watched(Optimizer):
    """Follows an optimizer, by its `rule` if it has one, and notes the `wanted` updates."""

    optimizer: Optimizer
    rule: Rule | None
    wanted: set[int]
    seen: list[tuple[Any, ...]]

    @property
    def adaptive(self) -> bool:  # type: ignore[override]
        return self.optimizer.adaptive

    def init(self, theta: Array) -> tuple[int, Any]:
        return 0, self.rule.first_state(theta) if self.rule else self.optimizer.init(theta)

    def update(self, theta: Array, g: Array, counted: Any, alpha: Array) -> tuple[Array, Any]:
        count, state = counted
        if self.rule:
            before, values = state.values(), {"theta": theta, "g": g, "alpha": alpha, **state}
            self.rule.work_out(values)
            after, state = values["theta"], {name: values[name] for name in state}
        else:
            before, (after, state) = (), self.optimizer.update(theta, g, state, alpha)
        if count in self.wanted:
            self.seen.append((theta, g, after, *before))
        return after, (count + 1, state)


def batch_rows(experiment: Experiment, epoch: Array) -> Iterator[Indices]:
    """The rows of each frame's batch, in blocks of frames. A short batch is filled up with −1."""
    size, rows, batches = batch_size(experiment), experiment.rows, experiment.batches
    epochs, places = np.divmod(np.round(epoch * batches).astype(np.int64), batches)
    plan: Plan = replace(experiment.plan, epochs=int(epochs[-1]) + 1)

    def each() -> Iterator[Indices]:
        orders, at, order = plan.row_orders(rows), -1, np.empty(0, np.int64)
        for wanted, place in zip(epochs.tolist(), places.tolist(), strict=True):
            if wanted > at:
                order = np.full(batches * size, -1)
                order[:rows], at = next(islice(orders, wanted - at - 1, None)), wanted
            yield order[place * size : (place + 1) * size].copy()

    picks = each()
    while block := list(islice(picks, 1 + _BLOCK // size)):
        yield np.array(block)
