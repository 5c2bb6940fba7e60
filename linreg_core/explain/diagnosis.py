"""Which descent gives the result that a student got: the right one, or a usual mistake?"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_core import checks
from linreg_core.checks import Array, Indices
from linreg_core.descent import Progress, report, watching
from linreg_core.explain import texts, wrong_n
from linreg_core.explain.mistakes import NAMES, NO_BUG, Variant, variants
from linreg_core.explain.replays import Replayer
from linreg_core.explain.reported import Agreement, Reported, Typed, Weights
from linreg_core.plan import Plan
from linreg_core.problem import Problem

# A line this many times further from the best one than y is from zero has run away.
_HUGE = 100


@dataclass(frozen=True, eq=False)
class Match:
    """One replay. m and b are its result in the student's units, NaN where it has none.

    `theta` is the finite part of its path in the problem's θ space, at the epochs in `epoch`.
    """

    name: str
    title: str
    explanation: str
    wrong_line: str
    right_line: str
    epoch: Indices
    theta: Array
    m: Any
    b: float

    def __repr__(self) -> str:
        m = np.array2string(np.asarray(self.m), precision=6, threshold=8)
        return f"Match({self.name!r}, m={m}, b={self.b:.6g})"


@dataclass(frozen=True)
class Diagnosis:
    matches: tuple[Match, ...]
    summary: str


def explain_result(
    x: ArrayLike,
    y: ArrayLike,
    alpha: float,
    epochs: int,
    m: Weights,
    b: Typed,
    m0: ArrayLike = 0.0,
    b0: float = 0.0,
    *,
    loss: str = "mse",
    scaling: str = "none",
    units: str = "data",
) -> list[Match]:
    """The descents that end on m and b, to the digits given, best first.

    Strings keep their trailing zeros. With units="scaled", the start and the result are θ.
    """
    problem, plan = Problem.of(x, y, loss, scaling), Plan(alpha, epochs, m0, b0)
    return list(diagnose(problem, plan, m, b, units=units).matches)


def diagnose(
    problem: Problem,
    plan: Plan,
    m: Weights,
    b: Typed,
    *,
    units: str = "data",
    progress: Progress | None = None,
) -> Diagnosis:
    """At most one match for each name, and what they add up to. The plan must be plain."""
    replayer, result = Replayer(problem, plan, units), Reported.of(m, b, problem.x.shape[1])
    with watching(progress), np.errstate(all="ignore"):
        size = _usual_size(replayer)

        def fitting(candidates: Iterable[Variant]) -> dict[Variant, Agreement]:
            ends = {variant: replayer.result(variant) for variant in candidates}
            fits = {v: result.agreement(end, size) for v, end in ends.items() if end is not None}
            return {variant: fit for variant, fit in fits.items() if fit is not Agreement.NONE}

        forms = variants(problem, plan)
        # Any mistake can overflow with a small enough n, so NaN is no sign of two at once.
        names = NO_BUG if result.overflowed else (*NO_BUG, "summed_gradient")
        bases = [variant for variant in forms if variant.name in names]
        usual = [v for base in bases for v in wrong_n.usual(base, *problem.x.shape)]
        fits = fitting(forms + usual)
        unfinished = any(replayer.result(v) is None for v in forms if v.name == "squared_residual")
        report(0.5)
        if any(fit < Agreement.DRIFTED for fit in fits.values()):
            fits = {variant: fit for variant, fit in fits.items() if fit < Agreement.DRIFTED}
        listed = set(fits)
        if not result.overflowed and not any(variant.name in names for variant in fits):
            fits |= fitting(wrong_n.searched(replayer, result, bases))

        def rank(variant: Variant) -> tuple[int, ...]:
            order = NAMES.index(variant.name)
            assumptions = (variant.loss != problem.loss) + (variant.n is not None)
            bug = min(order, len(NO_BUG))
            return bug, variant not in listed, fits[variant], assumptions, order

        best: dict[str, Variant] = {}
        for variant in sorted(fits, key=rank):
            best.setdefault(variant.name, variant)
        matches = tuple(_match(replayer, variant) for variant in best.values())
        start, end = problem.bowl.distance(
            np.array([replayer.to_theta(line) for line in (replayer.first_line, result.values)])
        )
        report(1.0)
    ran_away = not end <= _HUGE * max(start, _y_size(problem))
    titles = {match.name: match.title for match in matches}
    summary = texts.summary(problem, plan.alpha, titles, ran_away, unfinished, result.overflowed)
    return Diagnosis(matches, summary)


def replay(
    problem: Problem, plan: Plan, name: str, *, n: int | None = None, units: str = "data"
) -> Match:
    """The commonest form of one mistake.

    `n` takes the place of the number of rows in `summed_gradient` or `wrong_n` (default: n − 1).
    """
    checks.one_of("name", name, NAMES)
    replayer, rows = Replayer(problem, plan, units), len(problem.y)
    if name == "wrong_n":
        name, n = "correct", (rows - 1 or 2) if n is None else n
    elif n is not None and name != "summed_gradient":
        raise ValueError("n goes with wrong_n or summed_gradient only.")
    with np.errstate(all="ignore"):
        variant = next((v for v in variants(problem, plan) if v.name == name), None)
        if variant is None:
            raise ValueError("x and y can change places only in data with one feature.")
        if n is not None:
            checks.whole("n", n, 1)
            variant = variant if n == rows else variant.dividing_by(n, rows)
        return _match(replayer, variant)


def _usual_size(replayer: Replayer) -> Array:
    """How large each parameter can get: enough to reach y alone, or as far as its steps go."""
    problem, plan = replayer.problem, replayer.plan
    x_size, y_size = np.linalg.norm(problem.bowl.a, axis=0), _y_size(problem)
    size = y_size * np.fmin(1 / x_size, 2 * plan.alpha * plan.epochs * x_size)
    # With this shift, the shares of b add up and cannot cancel.
    scaler = replace(problem.scaler, shift=-np.abs(problem.scaler.shift))
    return np.asarray(replayer.to_line(size, scaler) + np.abs(replayer.first_line))


def _y_size(problem: Problem) -> float:
    return float(np.hypot(problem.summary.y_mean, problem.spread))


def _match(replayer: Replayer, variant: Variant) -> Match:
    problem, end = replayer.problem, replayer.result(variant)
    epoch, theta = replayer.path(variant)
    if variant.scaler is not problem.scaler:
        lines = [replayer.to_line(entry, variant.scaler) for entry in theta]
        theta = np.array([replayer.to_theta(line) for line in lines])
    if end is None or not np.isfinite(end).all():
        end = np.full(theta.shape[1], np.nan)
    finite = np.logical_and.accumulate(np.isfinite(problem.bowl.loss(theta)))
    m = float(end[0]) if problem.x_was_1d else end[:-1]
    text = texts.describe(variant, problem)
    return Match(variant.name, *text, epoch[finite], theta[finite], m, float(end[-1]))
