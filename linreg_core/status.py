"""How did a run end? Judged by its distance from the least-squares line, never by flatness."""

from enum import StrEnum

import numpy as np

from linreg_core.checks import Array, Indices
from linreg_core.plan import Plan
from linreg_core.problem import Problem


class Status(StrEnum):
    CONVERGED = "converged"  # on the best line
    DESCENDING = "descending"  # on its way there
    FLAT = "flat"  # hardly moving, and not there
    ZIGZAG = "zigzag"  # on its way, overshooting at each step
    HOVERING = "hovering"  # jumping about without getting closer
    DIVERGED = "diverged"  # moving away


def judge(problem: Problem, plan: Plan, epochs: Indices, theta: Array, distance: Array) -> Status:
    """The status of a run from θ and its distance at the given epochs, which may be a sample."""
    if distance[-1] <= problem.close:
        return Status.CONVERGED
    if epochs[-1] == 0:
        return Status.DESCENDING
    middle = int(np.searchsorted(epochs, epochs[-1] // 2, side="right")) - 1
    before, after = distance[: middle + 1], distance[middle + 1 :]

    if plan.is_plain(len(problem.y)):
        # Each update multiplies the error across the valley by this.
        across = 1 - plan.alpha * float(problem.bowl.modes[0][0])
        if across < -1:
            return Status.DIVERGED
        stuck = distance[-1] > 0.995 * distance[middle]
        # Slow progress along the valley is the larger trouble, once the zig-zag has died down.
        if across < -0.5 and not (stuck and abs(across) ** middle < 0.01):
            return Status.ZIGZAG
        return Status.FLAT if stuck and epochs[-1] >= 10 else Status.DESCENDING

    if after.max() > 2 * max(before.max(), problem.spread):
        return Status.DIVERGED
    if len(after) >= 2:
        late = theta[middle:]
        travelled = np.linalg.norm(np.diff(late, axis=0), axis=1).sum()
        straight = np.linalg.norm(late[-1] - late[0]) >= 0.7 * travelled
        if straight and distance[-1] > 0.995 * distance[middle]:
            return Status.FLAT
        half = len(after) // 2
        if not straight and after[half:].mean() > 0.5 * after[:half].mean():
            return Status.HOVERING
    return Status.DESCENDING
