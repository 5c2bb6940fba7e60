"""How did a run end? Judged by its distance from the best line, never by flatness."""

from enum import StrEnum

import numpy as np

from linreg_core.checks import Array, Indices
from linreg_core.plan import Plan
from linreg_core.problem import Problem

# Far means: this many times as far from the best line as the start was.
FAR = 10
# Flat means: the second half of the run changed the distance by less than this share.
STILL = 0.005
# Momentum swings for some tens of updates, which must not be taken for hovering.
SETTLING_UPDATES = 100


class Status(StrEnum):
    CONVERGED = "converged"  # on the best line
    DESCENDING = "descending"  # on its way there
    FLAT = "flat"  # hardly moving, and not there
    ZIGZAG = "zigzag"  # on its way, overshooting at each step
    HOVERING = "hovering"  # jumping about without getting closer
    DIVERGED = "diverged"  # moving away


def judge(
    problem: Problem, plan: Plan, epochs: Array | Indices, theta: Array, distance: Array
) -> Status:
    """The status of a run from θ and its distance at the given times, which may be a sample."""
    if distance[-1] <= problem.close:
        return Status.CONVERGED
    if epochs[-1] == 0:
        return Status.DESCENDING
    middle = int(np.searchsorted(epochs, epochs[-1] / 2, side="right")) - 1
    # Judged against the start, or against the spread of y for a start that was already close.
    scale = float(max(distance[0], problem.spread))
    if problem.is_quadratic and plan.optimizer.linear and plan.batches(len(problem.y)) == 1:
        return _by_theory(problem, plan, float(epochs[-1]), distance[middle:], scale)
    return _by_watching(problem, plan, float(epochs[-1]), theta[middle:], distance[middle:], scale)


def _by_theory(problem: Problem, plan: Plan, epochs: float, late: Array, scale: float) -> Status:
    """Full batches and a linear rule: the steepest direction decides whether it is stable."""
    across = _multiplier(problem, plan, epochs)
    if abs(across) > 1 + 1e-12:
        # A decaying α falls below the limit in the end, so a mild overshoot is no disaster.
        return Status.ZIGZAG if plan.decay and late[-1] < FAR * scale else Status.DIVERGED
    if across.real < -1 + 1e-12 and not plan.decay:
        return Status.HOVERING
    stuck = np.ptp(late) < STILL * late[0]
    # Slow progress along the valley is the larger trouble, once the zig-zag has died down.
    if across.real < -0.5 and not (stuck and abs(across) ** (epochs / 2) < 0.01):
        return Status.ZIGZAG
    return Status.FLAT if stuck and epochs >= 10 else Status.DESCENDING


def _multiplier(problem: Problem, plan: Plan, epochs: float) -> complex:
    """What the last epoch's α makes of the error across a bowl's valley, in one update."""
    alpha = float(plan.rate(np.array(float(plan.alpha)), max(epochs - 1, 0)))
    # The cap is far past the limits on α, and keeps the rules' own arithmetic finite.
    return plan.optimizer.multiplier(min(alpha * float(problem.bowl.modes[0][0]), 1e100))


def _by_watching(
    problem: Problem, plan: Plan, epochs: float, theta: Array, late: Array, scale: float
) -> Status:
    """No formula foretells the other kinds, so compare the run's last two quarters."""
    half = len(late) // 2
    before, after = float(np.median(late[:half])), float(np.median(late[half:]))
    updates = epochs * plan.batches(len(problem.y))
    # Adaptive rules take steps of about α however steep the slope, so they cannot run away.
    if not plan.optimizer.adaptive:
        if max(after, late[-1]) > FAR * scale and not (plan.decay and after < before):
            return Status.DIVERGED
        # Mini-batches follow the full gradient on average, so they inherit its limit.
        past_limit = problem.is_quadratic and abs(_multiplier(problem, plan, epochs)) > 1
        if past_limit and after > before and not plan.decay:
            return Status.DIVERGED
        if scale < after < FAR * scale and updates >= 10:
            return Status.HOVERING
    if updates < 10:
        return Status.DESCENDING

    miss = problem.objective.miss(theta) / late.max()
    travelled = np.linalg.norm(np.diff(miss, axis=0), axis=1).sum()
    wandering = np.linalg.norm(miss[-1] - miss[0]) < 0.3 * travelled
    scatter = np.linalg.norm(miss.std(axis=0)) * late.max()
    if wandering and updates < SETTLING_UPDATES:
        return Status.DESCENDING
    if wandering and scatter > 0.3 * after:
        return Status.HOVERING if after > 0.6 * before else Status.DESCENDING
    # Averaging θ over each quarter takes the noise of mini-batches out.
    before, after = np.linalg.norm([miss[:half].mean(axis=0), miss[half:].mean(axis=0)], axis=1)
    stuck = after > (1 - STILL / 2) * before if wandering else np.ptp(late) < STILL * late[0]
    return Status.FLAT if stuck else Status.DESCENDING
