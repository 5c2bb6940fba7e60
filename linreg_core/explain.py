"""Which descent gives the result that a student got: the right one, or a usual mistake?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_core import checks
from linreg_core.checks import Array, Indices
from linreg_core.claims import Claim, Fit, Typed, Weights
from linreg_core.descent import Progress
from linreg_core.forecasting import Forecast
from linreg_core.formulas import LOSS_FACTORS
from linreg_core.mistake_texts import describe
from linreg_core.mistakes import NAMES, NO_BUG, Variant, usual_wrong_ns, variants
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.replays import Replayer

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
    replayer, claim = Replayer(problem, plan, units), Claim.of(m, b, problem.x.shape[1])
    report = progress or (lambda share: None)
    with np.errstate(all="ignore"):
        size = _usual_size(replayer)
        fits: dict[Variant, Fit] = {}
        unfinished = False

        def attempt(candidates: list[Variant], low: float, high: float) -> None:
            nonlocal unfinished
            for done, variant in enumerate(candidates):
                report(low + (high - low) * done / len(candidates))
                if (end := replayer.end(variant)) is None:
                    unfinished = True
                elif (fit := claim.fit(end, size)) is not Fit.NONE:
                    fits[variant] = fit

        forms = variants(problem, plan)
        # Any mistake can overflow with a small enough n, so NaN is no sign of two at once.
        names = NO_BUG if claim.overflowed else (*NO_BUG, "summed_gradient")
        bases = [variant for variant in forms if variant.name in names]
        usual = [v for base in bases for v in _with_ns(base, usual_wrong_ns(problem), problem)]
        attempt(forms + usual, 0.0, 0.5)
        if any(fit < Fit.DRIFTED for fit in fits.values()):
            fits = {variant: fit for variant, fit in fits.items() if fit < Fit.DRIFTED}
        listed = set(fits)
        if not claim.overflowed and not any(variant.name in names for variant in fits):
            attempt(list(_searched(replayer, claim, bases)), 0.8, 0.9)

        def rank(variant: Variant) -> tuple[int, ...]:
            order = NAMES.index(variant.name)
            assumptions = (variant.loss != problem.loss) + (variant.n is not None)
            bug = min(order, len(NO_BUG))
            return bug, variant not in listed, fits[variant], assumptions, order

        best: dict[str, Variant] = {}
        for variant in sorted(fits, key=rank):
            best.setdefault(variant.name, variant)
        matches = tuple(_match(replayer, variant) for variant in best.values())
        summary = _summary(replayer, claim, matches, unfinished)
    report(1.0)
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
        raise ValueError(f"n goes with wrong_n or summed_gradient, not with {name}.")
    with np.errstate(all="ignore"):
        variant = next((v for v in variants(problem, plan) if v.name == name), None)
        if variant is None:
            raise ValueError(f"{name} needs data with one feature.")
        if n is not None:
            checks.whole("n", n, 1)
            variant = variant if n == rows else variant.dividing_by(n, rows)
        return _match(replayer, variant)


def _with_ns(base: Variant, ns: list[int], problem: Problem) -> Iterator[Variant]:
    """Leave out each n that only turns one convention into the other, or a mean into a sum."""
    rows = len(problem.y)
    same = {rows * LOSS_FACTORS[base.loss] / factor for factor in LOSS_FACTORS.values()}
    if base.name in NO_BUG:
        same.add(1)
    return (base.dividing_by(n, rows) for n in ns if n not in same)


def _searched(replayer: Replayer, claim: Claim, bases: list[Variant]) -> Iterator[Variant]:
    """The values of n that bring each base closest to the claim."""
    scaler = replayer.problem.scaler
    moved = replayer.to_theta(claim.values, scaler) - replayer.to_theta(replayer.first_line, scaler)
    blur = np.abs(replayer.to_theta(claim.last_digit, scaler)) + 1e-3 * np.abs(moved)
    as_one = (moved - blur)[:-1].max() <= (moved + blur)[:-1].min()
    for base in bases:
        if base.name in NO_BUG or as_one:
            yield from _with_ns(base, _closest_ns(replayer, claim, base), replayer.problem)


def _closest_ns(replayer: Replayer, claim: Claim, base: Variant) -> list[int]:
    """The best n for each way to measure a miss."""
    problem, rows = replayer.problem, len(replayer.problem.y)
    bowl, claimed = problem.bowl, replayer.to_theta(claim.values, problem.scaler)

    @cache
    def end(n: int) -> Array:
        _, theta = replayer.path(base.dividing_by(n, rows), entries=2)
        return np.asarray(theta[-1])

    def in_digits(theta: Array) -> Any:
        gap = np.abs(replayer.to_line(theta, problem.scaler) - claim.values)
        return np.max(gap / claim.last_digit)

    misses: tuple[Callable[[Array], Any], ...] = (
        in_digits,
        # In the bowl's own measure, a stable descent passes the claim only once.
        lambda theta: np.linalg.norm(bowl.a @ (theta - claimed)),
        # A diverging one passes it in a flash, which only orders of magnitude show.
        lambda theta: abs(np.log(np.abs(theta).max() / np.abs(claimed).max())),
    )
    # Steps overshoot below this n and fall short above it, so each side has its own best point.
    most = max(10 * rows, 10_000)
    steepest = np.abs(np.linalg.eigvals(np.nan_to_num(base.step))).max()
    turn = int(np.fmin(1 + rows * steepest, most))
    found = (_lowest(miss, end, *side) for miss in misses for side in ((1, turn), (turn, most)))
    return list(dict.fromkeys(found))


def _lowest(miss: Callable[[Array], Any], end: Callable[[int], Array], low: int, high: int) -> int:
    """Narrow a grid of n around its best point, until the grid has no gaps."""
    points = 24
    while True:
        grid: list[int] = np.unique(np.geomspace(low, high, points).round()).astype(int).tolist()
        if last := high - low < points:
            grid = list(range(low, high + 1))
        at = int(np.argmin(np.nan_to_num([miss(end(n)) for n in grid], nan=np.inf)))
        if last:
            return grid[at]
        low, high, points = grid[max(at - 1, 0)], grid[min(at + 1, len(grid) - 1)], 7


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
    problem, end = replayer.problem, replayer.end(variant)
    epoch, theta = replayer.path(variant)
    if variant.scaler is not problem.scaler:
        lines = [replayer.to_line(entry, variant.scaler) for entry in theta]
        theta = np.array([replayer.to_theta(line, problem.scaler) for line in lines])
    if end is None or not np.isfinite(end).all():
        end = np.full(theta.shape[1], np.nan)
    finite = np.logical_and.accumulate(np.isfinite(problem.bowl.loss(theta)))
    m = float(end[0]) if problem.x_was_1d else end[:-1]
    text = describe(variant, problem)
    return Match(variant.name, *text, epoch[finite], theta[finite], m, float(end[-1]))


def _summary(replayer: Replayer, claim: Claim, matches: tuple[Match, ...], unfinished: bool) -> str:
    problem, alpha = replayer.problem, replayer.plan.alpha
    start, end = (
        float(problem.bowl.distance(replayer.to_theta(line, problem.scaler)))
        for line in (replayer.first_line, claim.values)
    )
    ran_away = not end <= _HUGE * max(start, _y_size(problem))
    right = sum(match.name in NO_BUG for match in matches)
    bugs = len(matches) - right
    advice = "run fewer epochs" if ran_away else "run fewer epochs or give more digits"

    if right:
        found = "Your result matches a correct descent"
        if matches[0].name == "half_mse":
            found += " with the other loss convention"
        if bugs:
            mistakes = "one mistake gives" if bugs == 1 else f"{bugs} mistakes give"
            found += f", but {mistakes} the same numbers: {advice} to be sure"
    elif bugs == 1:
        title = matches[0].title
        found = f"Your result matches one known mistake: {title[0].lower()}{title[1:]}"
    elif bugs:
        found = f"Your result matches {bugs} known mistakes: {advice} to tell them apart"
    else:
        found = "Neither a correct descent nor a known mistake gives your result"
        if unfinished:
            found += " (a squared error was too slow to replay for this many epochs)"
        if not ran_away:
            found += ". Check the data, α, the start and the scaling, then try a single epoch"
    if not ran_away:
        return f"{found}."
    limit = Forecast.of(problem).alpha_limit
    if alpha > limit:
        cause = f"past the limit of {limit:.4g}, so even correct code diverges: use a smaller α"
    else:
        cause = f"within the limit of {limit:.4g}, so with the chosen loss it is not the cause"
    return f"{found}. α = {alpha:g} is {cause}."
