"""Train a line and keep its history."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.caching import cached_work
from linreg_core.checks import Array, Indices
from linreg_core.descent import Progress, at_rest, record, report, thin, watching
from linreg_core.losses import Loss
from linreg_core.models import predict
from linreg_core.optimizers import Optimizer, as_optimizer
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.status import Status, by_formula, by_watching, has_formula, is_flat, steady_pace

MAX_UPDATES = 10_000_000
# Of the steps inside epochs, this many are kept.
INNER_STEPS = 6000
# To see where a run is going, it is followed for this many updates, or values read.
AHEAD_UPDATES = 3000
AHEAD_VALUES = 2_000_000
# A sweep keeps about this many numbers of that: every step of a hundred lines.
_AHEAD_KEPT = 600_000


@dataclass(frozen=True, eq=False)
class Run:
    """Entry k of m, b, loss and theta is the state after k epochs; entry 0 is the start.

    There are epochs + 1 entries, or fewer where the run overflowed or met its tolerance.
    m, b and loss are in the data's own units. θ is in the scaled units that the descent ran in.

    `path` is θ after single updates, so it shows the steps inside an epoch too, and `path_epoch`
    is the time of each: 2.5 is halfway through the third epoch.
    """

    problem: Problem
    plan: Plan
    epoch: Indices
    theta: Array
    distance: Array
    path_epoch: Array
    path: Array
    overflowed: bool
    look_ahead: Callable[[], "Run"] | None = None

    def __repr__(self) -> str:
        m = np.array2string(np.asarray(self.m[-1]), precision=6, threshold=8)
        end = f"m={m}, b={self.b[-1]:.6g}, loss={self.loss[-1]:.6g}"
        return f"Run({self.status} after {self.epoch[-1]:,} epochs: {end})"

    @cached_property
    def m(self) -> Array:
        """Shape (entries,) where x is 1-D, and (entries, features) where it is 2-D."""
        m, _ = self.problem.scaler.to_line(self.theta)
        return m[:, 0] if self.problem.x_was_1d else m

    @cached_property
    def b(self) -> Array:
        return self.problem.scaler.to_line(self.theta)[1]

    @cached_property
    def loss(self) -> Array:
        return self.problem.objective.loss(self.theta)

    @cached_work
    def status(self) -> Status:
        problem, plan, epochs = self.problem, self.plan, int(self.epoch[-1])
        if self.overflowed:
            return Status.DIVERGED
        if self.distance[-1] <= problem.close:
            return Status.CONVERGED
        if has_formula(problem, plan):
            return by_formula(problem, plan, epochs, self.distance[self._late])
        if self.pace:
            flat = epochs >= 10 and is_flat(self.distance[self._late])
            return Status.FLAT if flat else Status.DESCENDING
        report()
        seen = self.ahead or self
        if seen.overflowed:
            return Status.DIVERGED
        return by_watching(problem, plan, epochs, self.theta[-1], seen.path_epoch, seen.path)

    @property
    def _late(self) -> slice:
        return slice(np.searchsorted(self.epoch, self.epoch[-1] // 2, side="right") - 1, None)

    @cached_property
    def pace(self) -> float:
        """The distance gained in an epoch by a run that needs no look ahead, and otherwise 0."""
        if not self.problem.is_quadratic or self.loss[-1] > self.loss[0]:
            return 0.0
        return steady_pace(
            self.problem, self.plan, self.epoch[self._late], self.distance[self._late]
        )

    @cached_work
    def ahead(self) -> "Run | None":
        """The same run, followed up to its `horizon`. None where it is that long already."""
        longer = _to_horizon(self.problem, self.plan)
        if longer.epochs <= self.epoch[-1]:
            return None
        return self.look_ahead() if self.look_ahead else follow(self.problem, longer)

    def cut(self, epochs: int) -> "Run":
        """The run with fewer epochs, taken from this one."""
        plan, entries = replace(self.plan, epochs=epochs), self.epoch <= epochs
        epoch, theta, distance = self.epoch[entries], self.theta[entries], self.distance[entries]
        time, path = (part[self.path_epoch <= epochs] for part in (self.path_epoch, self.path))
        return Run(self.problem, plan, epoch, theta, distance, time, path, False, lambda: self)

    @property
    def converged_at(self) -> int | None:
        """The epoch from which the run stays on the best line."""
        if self.status is not Status.CONVERGED:
            return None
        away = np.flatnonzero(self.distance > self.problem.close)
        return int(self.epoch[away[-1] + 1]) if len(away) else 0

    def predict(self, x: ArrayLike, entry: int = -1) -> Array:
        return predict(x, self.m[entry], self.b[entry])


def train(
    x: ArrayLike,
    y: ArrayLike,
    alpha: float = 0.01,
    epochs: int = 100,
    m0: ArrayLike = 0.0,
    b0: float = 0.0,
    *,
    loss: str | Loss = "mse",
    l2: float = 0.0,
    scaling: str = "none",
    optimizer: str | Optimizer = "gd",
    batch_size: int | None = None,
    seed: int = 0,
    shuffle: bool = True,
    decay: float = 0.0,
    tolerance: float | None = None,
) -> Run:
    """Fit ŷ = m·x + b by gradient descent. `Plan` describes the options; l2 adds l2·Σm²."""
    rule = as_optimizer(optimizer)
    plan = Plan(alpha, epochs, m0, b0, rule, batch_size, seed, shuffle, decay, tolerance)
    return follow(Problem.of(x, y, loss, scaling).using(l2=l2), plan)


def follow(problem: Problem, plan: Plan, progress: Progress | None = None) -> Run:
    """Follow a plan on a problem. In slow work, `progress` hears the share done and may raise."""
    batches = _batches(problem, plan)
    keep = np.arange(plan.epochs + 1) * batches
    if batches > 1:
        inner = thin(keep[-1], INNER_STEPS)
        keep = np.sort(np.append(keep, inner[inner % batches > 0]))
    with watching(progress):
        path = record(problem, plan, np.array(plan.alpha, dtype=float), keep)
    return _runs(problem, [plan], keep, keep % batches == 0, path[None])[0]


def sweep(
    problem: Problem,
    plan: Plan,
    alphas: Array,
    samples: int,
    progress: Progress | None = None,
    of: str = "alpha",
) -> list[Run]:
    """The same plan at many learning rates, or values `of` an optimizer's parameter, in one pass.

    Each run keeps at most `samples` epochs, which `Run.epoch` lists, and in `Run.path` the
    further steps that its status needs. A tolerance is tested at those epochs only.
    """
    values, batches = np.asarray(alphas, dtype=float), _batches(problem, plan)
    plans = [plan.changed(of, value) for value in values.tolist()]
    rule = copy(plan.optimizer)
    if of != "alpha":
        # An update rule broadcasts, so a column of values gives each run its own.
        vars(rule)[of] = values[:, None]
    rates = np.array([one.alpha for one in plans], dtype=float)
    keep = ends = thin(plan.epochs, samples) * batches
    if not has_formula(problem, plan):
        late = np.linspace(0.45, 1, 100) * plan.epochs
        steps = thin(ends[-1], samples), late * batches, late // 1 * batches
        keep = np.union1d(ends, np.concatenate(steps).astype(np.int64))
    with watching(progress):
        paths = record(problem, replace(plan, optimizer=rule), rates, keep)
    # Each run is read on its own from here on, which is quickest where it lies in one piece.
    paths, whole = np.ascontiguousarray(paths.swapaxes(0, 1)), np.isin(keep, ends)

    @cache
    def all_ahead() -> list[Run]:
        fitting = max(samples, _AHEAD_KEPT // paths[:, 0].size)
        return sweep(problem, _to_horizon(problem, plan), alphas, fitting, progress, of)

    return _runs(problem, plans, keep, whole, paths, lambda i: all_ahead()[i])


def horizon(problem: Problem, plan: Plan) -> int:
    """The epochs that fit in the budget for looking ahead. A full batch on a bowl reads no rows."""
    rows, features = problem.x.shape
    batches = plan.batches(rows)
    values = (features + 1) * (1 if batches == 1 and problem.is_quadratic else rows)
    # A rule that is not adaptive can blow up slowly, and a decay can bring such a run back.
    updates = AHEAD_UPDATES // (3 if plan.optimizer.adaptive and not plan.decay else 1)
    return min(updates // batches, AHEAD_VALUES // values)


def _to_horizon(problem: Problem, plan: Plan) -> Plan:
    return replace(plan, epochs=horizon(problem, plan), tolerance=None)


def _batches(problem: Problem, plan: Plan) -> int:
    batches = plan.batches(len(problem.y))
    if plan.epochs * batches > MAX_UPDATES:
        raise ValueError(
            f"This run needs {plan.epochs * batches:,} updates and the limit is {MAX_UPDATES:,}. "
            "Use fewer epochs or a larger batch_size."
        )
    return batches


def _runs(
    problem: Problem,
    plans: list[Plan],
    keep: Indices,
    whole: np.ndarray,
    paths: Array,
    look_ahead: Callable[[int], Run] | None = None,
) -> list[Run]:
    """Cut each of the paths (runs, steps, parameters) where it overflows or comes to rest.

    `whole` marks the steps that are a run's entries.
    """
    if not plans:
        return []
    report()
    plan, steps = plans[0], paths.shape[1]
    with np.errstate(all="ignore"):
        distance = problem.objective.distance(paths)
        # A float ends near 1e308, and the loss of a bowl is about the square of the distance.
        stops = lost = ~(distance < 1e150)
        if problem.penalty or not problem.is_quadratic:
            for i, far in enumerate(distance >= distance[:, :1]):
                report()
                lost[i, far] |= ~np.isfinite(problem.objective.loss(paths[i, far]))
        if plan.tolerance:
            stops = lost | (whole[:steps] & at_rest(problem, plan, paths))
    if lost[:, 0].any():
        raise ValueError("The loss at the start is too large to compute. Use a smaller m0 and b0.")
    batches, all_whole = plan.batches(len(problem.y)), whole.all()
    time, epochs, firsts = keep / batches, keep // batches, stops.argmax(axis=1).tolist()

    def run(i: int) -> Run:
        stopped = stops[i, firsts[i]]
        overflowed = bool(lost[i, firsts[i]]) if stopped else steps < len(keep)
        count = firsts[i] + (not overflowed) if stopped else steps
        entries: Any = slice(count) if all_whole else np.flatnonzero(whole[:count])
        kept = epochs[entries], paths[i, entries], distance[i, entries]
        ahead = partial(look_ahead, i) if look_ahead else None
        return Run(problem, plans[i], *kept, time[:count], paths[i, :count], overflowed, ahead)

    return [run(i) for i in range(len(plans))]
