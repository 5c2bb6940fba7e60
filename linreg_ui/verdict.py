"""One line on how a run ended, and one click that mends it."""

import math
from dataclasses import dataclass

from linreg_core import Forecast, Run, Status
from linreg_core.advice import MAX_EPOCHS, round_up, suggest_scaling
from linreg_ui.settings import PLAIN
from linreg_ui.text import count, number
from linreg_ui.tuning import Mend, Setup

HEADLINES = {
    Status.CONVERGED: "Converged",
    Status.DESCENDING: "Still descending",
    Status.FLAT: "Flat, but far from the best fit",
    Status.ZIGZAG: "Zig-zagging",
    Status.HOVERING: "Not settling",
    Status.DIVERGED: "Diverged",
}
# A mend that needs more epochs than this looks for a better way.
_PATIENCE = 10_000


@dataclass(frozen=True)
class Verdict:
    status: Status
    headline: str
    detail: str
    mend: Mend | None = None


def verdict(setup: Setup, run: Run) -> Verdict:
    status = run.status
    if status is Status.CONVERGED:
        headline = f"Converged at epoch {run.converged_at:,}"
        return Verdict(status, headline, _arrival(run))
    if status is not Status.DIVERGED and run.epoch[-1] < setup.settings.epochs:
        return Verdict(
            status,
            f"Stopped at epoch {run.epoch[-1]:,}",
            "the gradient is below your tolerance, short of the best fit.",
            _run_on(setup.changed({"tolerance": 0.0})),
        )
    detail = _forecast(setup, status) if setup.is_plain else _observation(setup, status)
    return Verdict(status, HEADLINES[status], detail, _mend(setup, status))


def _run_on(setup: Setup) -> Mend:
    too_short = setup.is_plain and _epochs_to_finish(setup) > setup.settings.epochs
    if too_short and (more := _mend_plain(setup, keep_alpha=True)):
        return Mend(f"No tolerance. {more.label}", {"tolerance": 0.0, **more.changes})
    return Mend("Run on without a tolerance", {"tolerance": 0.0})


def _arrival(run: Run) -> str:
    problem = run.problem
    if not problem.x_was_1d:
        return "the run ends on a least-squares fit."
    if len(problem.y) == 1:
        return "with a single point, every line through it is a perfect fit."
    if not problem.best.unique:
        return "every x is the same, so any slope fits as well as this one."
    if not problem.summary.y_std:
        return "every y is the same, so the best line is flat."
    return "the run ends on the least-squares line."


def _forecast(setup: Setup, status: Status) -> str:
    plan, ahead = setup.plan, Forecast.of(setup.problem)
    if status is Status.DIVERGED:
        return (
            f"α is past the limit of {number(ahead.alpha_limit)}, so each step overshoots further."
        )
    needed = ahead.epochs_needed(plan.alpha, plan.m0, plan.b0)
    if needed is None:
        return "at this α it would never arrive."
    amount = f"{needed:,}" if needed < 1e7 else number(float(f"{needed:.0e}"))
    if status is Status.ZIGZAG:
        return f"α is near the limit of {number(ahead.alpha_limit)}. It needs {amount} epochs."
    return f"at this α it needs {amount} epochs."


def _observation(setup: Setup, status: Status) -> str:
    """No forecast holds for these kinds of descent, so say only what the run shows."""
    if status is Status.DIVERGED:
        return "the loss grows, because α is too large."
    if status is Status.HOVERING:
        if setup.plan.batches(len(setup.base.y)) > 1:
            return "each batch pulls its own way. A decay of α calms that."
        return "the steps stay too large to come to rest."
    return "it has not reached the least-squares fit."


def _mend(setup: Setup, status: Status) -> Mend | None:
    if setup.is_plain:
        mend = _mend_plain(setup, keep_alpha=status is Status.DESCENDING)
        if mend and status is Status.ZIGZAG:
            # Without the overshoot it may well take more epochs, so say what is gained.
            return Mend(mend.label.replace("Use", "No zig-zag:"), mend.changes)
        return mend
    now = setup.settings
    if status is not Status.HOVERING:
        scaling = suggest_scaling(setup.base) if now.scaling == "none" else now.scaling
        better = setup.changed({"scaling": scaling}).suggested().settings
        if (better.alpha, better.scaling) != (now.alpha, now.scaling) or better.epochs > now.epochs:
            return _offer(setup, better.scaling, better.alpha, better.epochs)
    plain = _mend_plain(setup.changed(PLAIN), keep_alpha=False)
    return Mend("Use plain descent", {**PLAIN, **(plain.changes if plain else {})})


def _mend_plain(setup: Setup, keep_alpha: bool) -> Mend | None:
    """The smallest change that reaches the best fit: epochs, then α, then the scaling."""
    now = setup.settings
    if keep_alpha and (epochs := _epochs_to_finish(setup)) <= _PATIENCE:
        return Mend(f"Run {count(int(epochs), 'epoch')}", {"epochs": int(epochs)})
    options = [setup.changed({"scaling": s}).suggested() for s in (now.scaling, "standardize")]
    best = min(options, key=lambda option: max(_PATIENCE, _epochs_to_finish(option))).settings
    if (best.alpha, best.scaling) == (now.alpha, now.scaling) and best.epochs <= now.epochs:
        return None
    return _offer(setup, best.scaling, best.alpha, best.epochs)


def _epochs_to_finish(setup: Setup) -> float:
    plan, problem = setup.plan, setup.problem
    needed = Forecast.of(problem).epochs_needed(plan.alpha, plan.m0, plan.b0)
    return math.inf if needed is None else round_up(needed)


def _offer(setup: Setup, scaling: str, alpha: float, epochs: int) -> Mend:
    changes = {"alpha": alpha, "epochs": min(epochs, MAX_EPOCHS), "scaling": scaling}
    values = f"α = {number(alpha)}, {count(epochs, 'epoch')}"
    same = scaling == setup.settings.scaling
    return Mend(f"Use {values}" if same else f"Standardise, {values}", changes)
