"""How did a run end? By its distance from the best line, and by where it would go next."""

import cmath
import math
from enum import StrEnum

import numpy as np

from linreg_core.checks import Array, Indices
from linreg_core.plan import Plan
from linreg_core.problem import Problem

# Far means: this many times as far from the best line as the start was.
FAR = 10
# Near means: within this share of the spread of y.
NEAR = 0.05
# Flat means: half a run's epochs change the distance by less than this share.
STILL = 0.005


class Status(StrEnum):
    CONVERGED = "converged"  # on the best line
    SETTLED = "settled"  # near it, and as close as the noise of its steps allows
    DESCENDING = "descending"  # on its way there
    FLAT = "flat"  # hardly moving, and not there
    ZIGZAG = "zigzag"  # on its way, overshooting
    HOVERING = "hovering"  # jumping about without getting closer
    DIVERGED = "diverged"  # moving away

    @property
    def finished(self) -> bool:
        return self in (Status.CONVERGED, Status.SETTLED)


def has_formula(problem: Problem, plan: Plan) -> bool:
    """Is every update the same linear map of the error?"""
    constant = plan.batches(len(problem.y)) == 1 and not plan.decay
    return problem.is_quadratic and plan.optimizer.linear and constant


def by_formula(problem: Problem, plan: Plan, epochs: int, late: Array) -> Status:
    """The steepest direction decides. `late` is the distance in the run's second half."""
    across = _multiplier(problem, plan, epochs)
    if abs(across) > 1 + 1e-12:
        return Status.DIVERGED
    if across.real < -1 + 1e-12:
        return Status.HOVERING
    stuck = is_flat(late)
    # Slow progress along the valley is the larger trouble, once the zig-zag has died down.
    if _overshoots(across) and not (stuck and abs(across) ** (epochs / 2) < 0.01):
        return Status.ZIGZAG
    return Status.FLAT if stuck and epochs >= 10 else Status.DESCENDING


def is_flat(late: Array) -> bool:
    return bool(np.ptp(late) < STILL * late[0])


def _multiplier(problem: Problem, plan: Plan, epochs: int) -> complex:
    """What the last epoch's α makes of the error across a bowl's valley, in one update."""
    alpha = float(plan.rate(np.array(float(plan.alpha)), max(epochs - 1, 0)))
    # The cap is far past the limits on α, and keeps the rules' own arithmetic finite.
    return plan.optimizer.multiplier(min(alpha * float(problem.bowl.modes[0][0]), 1e100))


def _overshoots(z: complex) -> bool:
    """A swing takes π / arg z updates. Does it end more than half as high on the other wall?"""
    return abs(z) > 0.5 ** (abs(cmath.phase(z)) / math.pi) and cmath.phase(z) != 0


def steady_pace(problem: Problem, plan: Plan, epoch: Indices, late: Array) -> float:
    """The distance gained in each epoch by a run that plainly descends, and 0 for any other.

    Such a run gets closer all through its second half, `late`, and is far from its end.
    """
    gains = -np.diff(late) / np.diff(epoch)
    if len(gains) < 4 or gains.min() <= gains.max() / 10:
        return 0.0
    if plan.optimizer.adaptive:
        # Its steps grow towards α as it forgets the first slopes, and may then throw it off.
        calm = plan.alpha * float(np.linalg.norm(problem.bowl.a)) < late[-1]
    else:
        across = _multiplier(problem, plan, int(epoch[-1]))
        calm = abs(across) < 1 and not _overshoots(across)
    far = late[-1] > max(NEAR * problem.spread, 10 * gains[-1])
    return float(gains[-1]) if calm and far else 0.0


def _median(values: Array) -> float:
    """Several times quicker than np.median on a short array, and a ladder needs hundreds."""
    ordered, half = np.sort(values), len(values) // 2
    return float(ordered[half] + ordered[-1 - half]) / 2


@np.errstate(all="ignore")
def by_watching(
    problem: Problem, plan: Plan, epochs: int, end: Array, time: Array, path: Array
) -> Status:
    """Judge a run that is at θ = `end` after `epochs`, by a path that may go on beyond it."""
    objective, last = problem.objective, float(time[-1])
    # With time as the last axis, NumPy sums along it many times faster.
    miss = objective.miss(path).T.copy()
    distance: Array = np.linalg.norm(miss, axis=0)
    gap, whole = float(objective.distance(end)), time == np.floor(time)

    def during(first: float, final: float) -> slice:
        high = int(time.searchsorted(final, side="right"))
        return slice(min(int(time.searchsorted(first)), high - 1), high)

    def drift(first: float, final: float) -> float:
        """The distance of the mean θ, which has the noise averaged out."""
        return math.hypot(*miss[:, during(first, final)].mean(axis=1))

    def ends(first: float, final: float) -> Array:
        """The batches of one epoch make up for each other, so its end is closer than its middle."""
        part = during(first, final)
        return distance[part][whole[part]] if whole[part].sum() >= 5 else distance[part]

    def only_noise(final: float) -> bool:
        """Up to this epoch, does the run jump about at the distance where it is now?"""
        first = min(epochs, final / 2)
        middle = (first + final) / 2
        before, after = during(first, middle), during(middle, final)
        if math.hypot(*miss[:, during(first, final)].std(axis=1)) <= 0.4 * drift(middle, final):
            return False
        usual = _median(distance[after])
        stays = distance[before].min() < 1.01 * usual and _median(distance[before]) < 2 * usual
        here = max(gap / 1.5, drift(0.9 * epochs, 1.1 * epochs))
        return bool(stays and here < 1.01 * ends(middle, final).max())

    later = _median(ends(0.75 * last, last))
    # Adaptive rules take steps of about α however steep the slope, so they cannot run away.
    if later > FAR * max(distance[0], problem.spread) and not plan.optimizer.adaptive:
        return Status.DIVERGED
    rose = np.diff(objective.loss(np.array([path[0], end])))[0] > 0
    if arrival(distance[whole & (time > epochs)], problem.close) is None:
        # A decay keeps lowering the noise, so only the steps that come next can speak for it.
        soon = min(last, 2 * epochs + 10) if plan.decay else last
        if max(gap, later) <= NEAR * problem.spread and only_noise(soon):
            return Status.SETTLED
        now = min(epochs, last / 2)
        expected = max(0.9, (1 - STILL) ** ((1.8 * last - 2 * now) / max(epochs, 1)))
        stuck = drift(0.8 * last, last) > expected * drift(0.9 * now, 1.1 * now)
        # Unshuffled batches end in a cycle, whose mean depends on which of its steps were kept.
        stuck |= last >= 10 and bool(np.ptp(ends(now, last)) < 1e-6 * gap)
        if only_noise(last) or (stuck and rose) or (last > 2 * epochs and later > 2 * gap):
            return Status.HOVERING
        if stuck and last:
            return Status.FLAT
    if problem.is_quadratic and plan.optimizer.linear:
        swings = _overshoots(_multiplier(problem, plan, epochs))
    else:
        late = distance[during(epochs / 2, epochs)]
        rebounds = (late > 1.5 * np.minimum.accumulate(late)).any()
        swings = bool(rebounds) and plan.batches(len(problem.y)) == 1
    return Status.ZIGZAG if rose or swings else Status.DESCENDING


def arrival(distance: Array, within: float, stay: int = 8) -> int | None:
    """The first of `stay` entries in a row that are `within` reach. A swing passes by sooner."""
    count = np.append(0, np.cumsum(distance <= within))
    found = np.flatnonzero(count[stay:] - count[:-stay] == stay)
    return int(found[0]) if len(found) else None
