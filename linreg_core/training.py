"""Train a line and keep its history."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.checks import Array, Indices
from linreg_core.descent import Progress, at_rest, record, thin
from linreg_core.losses import Loss
from linreg_core.models import predict
from linreg_core.optimizers import Optimizer, as_optimizer
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.status import Status, judge

MAX_UPDATES = 10_000_000
# Of the steps inside epochs, this many are kept.
INNER_STEPS = 6000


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

    @cached_property
    def status(self) -> Status:
        if self.overflowed:
            return Status.DIVERGED
        # Between the ends of epochs there may be steps, and those show the noise.
        inner = len(self.path) > len(self.theta)
        distance = self.problem.objective.distance(self.path) if inner else self.distance
        return judge(self.problem, self.plan, self.path_epoch, self.path, distance)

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
    alpha = np.array(plan.alpha, dtype=float)
    return _run(problem, plan, keep, record(problem, plan, alpha, keep, progress))


def sweep(
    problem: Problem, plan: Plan, alphas: Array, samples: int, progress: Progress | None = None
) -> list[Run]:
    """The same plan at many learning rates, in one pass.

    Each run keeps at most `samples` epochs, which `Run.epoch` lists, and no steps inside them.
    A tolerance is tested at those epochs only.
    """
    plans = [replace(plan, alpha=float(alpha)) for alpha in alphas]
    keep = thin(plan.epochs, samples) * _batches(problem, plan)
    paths = record(problem, plan, np.asarray(alphas, dtype=float), keep, progress)
    return [_run(problem, each, keep, paths[:, i]) for i, each in enumerate(plans)]


def _batches(problem: Problem, plan: Plan) -> int:
    batches = plan.batches(len(problem.y))
    if plan.epochs * batches > MAX_UPDATES:
        raise ValueError(
            f"This run needs {plan.epochs * batches:,} updates and the limit is {MAX_UPDATES:,}. "
            "Use fewer epochs or a larger batch_size."
        )
    return batches


def _run(problem: Problem, plan: Plan, keep: Indices, path: Array) -> Run:
    """Cut a recorded path where it overflows or comes to rest."""
    batches = plan.batches(len(problem.y))
    whole = keep[: len(path)] % batches == 0
    with np.errstate(all="ignore"):
        distance = problem.objective.distance(path)
        # A float ends near 1e308, and the loss of a bowl is about the square of the distance.
        lost = ~(distance < 1e150)
        if problem.penalty or not problem.is_quadratic:
            far = distance >= distance[0]
            lost[far] |= ~np.isfinite(problem.objective.loss(path[far]))
        resting = whole & at_rest(problem, plan, path) if plan.tolerance else np.zeros_like(lost)
    if lost[0]:
        raise ValueError("The loss at the start is too large to compute. Use a smaller m0 and b0.")
    ends = np.flatnonzero(lost | resting)
    overflowed = bool(lost[ends[0]]) if len(ends) else len(path) < len(keep)
    count = ends[0] + (not overflowed) if len(ends) else len(path)
    keep, path, whole = keep[:count], path[:count], whole[:count]
    entries: Any = whole if batches > 1 else slice(count)
    epoch, distance = keep[entries] // batches, distance[:count][entries]
    return Run(problem, plan, epoch, path[entries], distance, keep / batches, path, overflowed)
