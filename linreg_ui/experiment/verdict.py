"""One line on how a run ended, and one click that fixes it."""

import math
from typing import NamedTuple

from linreg_core import Run, Status
from linreg_core.advice import round_up, suggest_scaling
from linreg_io.messages import say
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.refusal import Fix
from linreg_ui.state.settings import PLAIN
from linreg_ui.text import number

HEADLINES = {
    Status.CONVERGED: "Converged",
    Status.DESCENDING: "Still descending",
    Status.FLAT: "Flat, but far from the best fit",
    Status.ZIGZAG: "Zig-zagging",
    Status.HOVERING: "Not settling",
    Status.DIVERGED: "Diverged",
}
# A fix that needs more epochs than this looks for a better way.
_PATIENCE = 10_000


class Verdict(NamedTuple):
    status: Status
    headline: str
    detail: str
    fix: Fix | None = None


def verdict(experiment: Experiment, run: Run) -> Verdict:
    status = run.status
    if status is Status.CONVERGED:
        return Verdict(status, say("Converged at epoch {n:,}", n=run.converged_at), _arrival(run))
    if status is not Status.DIVERGED and run.epoch[-1] < run.plan.epochs:
        headline = say("Stopped at epoch {n:,}", n=run.epoch[-1])
        detail = "The gradient is below your tolerance, short of the best fit."
        endless = experiment.changed({"tolerance": 0.0})
        too_short = (endless.epochs_needed() or 0) > run.plan.epochs
        more = _fix_plain(endless, status) if too_short else None
        changes = {"tolerance": 0.0, **(more.changes if more else {})}
        return Verdict(status, headline, detail, Fix("Run on to the best fit", changes))
    fix = _fix_plain if experiment.forecast else _fix_other
    return Verdict(status, HEADLINES[status], _cause(experiment, status), fix(experiment, status))


def _arrival(run: Run) -> str:
    problem = run.problem
    if problem.x.shape[1] > 1:
        return "The run ends on the best weights."
    if len(problem.y) == 1:
        return "With a single point, every line through it is a perfect fit."
    if not problem.best.unique:
        return "Here every x is the same, so any slope fits as well as this one."
    if not problem.summary.y_std:
        return "Here every y is the same, so the best line is flat."
    return "The run ends on the best line."


def _cause(experiment: Experiment, status: Status) -> str:
    if not (forecast := experiment.forecast):
        # No forecast holds for these kinds of descent, so say only what the run shows.
        if status is Status.DIVERGED:
            return "The loss grows, because α is too large."
        if status is not Status.HOVERING:
            return "It has not reached the best fit."
        if experiment.batches > 1:
            return "Here each batch pulls its own way. A decay of α calms that."
        return "The steps stay too large to come to rest."
    limit, needed = number(forecast.alpha_limit), experiment.epochs_needed() or 0
    if status is Status.DIVERGED:
        return say("α is past the limit of {limit}, so each step overshoots further.", limit=limit)
    if needed == math.inf:
        return "At this α it would never arrive."
    n = number(needed if needed < 1e7 else float(f"{needed:.0e}"))
    if status is Status.ZIGZAG:
        return say("α is near the limit of {limit}. It needs {n} epochs.", limit=limit, n=n)
    return say("At this α it needs {n} epochs.", n=n)


def _fix_plain(experiment: Experiment, status: Status | None = None) -> Fix | None:
    """The smallest change that reaches the best fit: epochs, then α, then the scaling."""

    def needed(option: Experiment) -> float:
        return max(_PATIENCE, option.epochs_needed() or 0)

    if status is Status.DESCENDING and needed(experiment) == _PATIENCE:
        epochs = round_up(int(experiment.epochs_needed() or 0))
        return Fix(say("Run {n:,} epochs", n=epochs), {"epochs": epochs})
    scalings = experiment.settings.scaling, "standardize"
    best = min((experiment.changed({"scaling": s}).suggested() for s in scalings), key=needed)
    return _offer(experiment, best, status)


def _fix_other(experiment: Experiment, status: Status) -> Fix | None:
    if status is not Status.HOVERING or not experiment.problem.is_quadratic:
        scaling = experiment.settings.scaling
        if scaling == "none":
            scaling = suggest_scaling(experiment.problem)
        fix = _offer(experiment, experiment.changed({"scaling": scaling}).suggested())
        if fix or not experiment.problem.is_quadratic:
            return fix
    plain = _fix_plain(experiment.changed(PLAIN))
    return Fix("Use plain descent", {**PLAIN, **(plain.changes if plain else {})})


def _offer(experiment: Experiment, better: Experiment, status: Status | None = None) -> Fix | None:
    now, new = experiment.settings, better.settings
    if (new.alpha, new.scaling) == (now.alpha, now.scaling) and new.epochs <= now.epochs:
        return None
    alpha, n = number(new.alpha), new.epochs
    label = say("Use α = {alpha}, {n:,} epochs", alpha=alpha, n=n)
    if new.scaling != now.scaling:
        label = say("Standardise, α = {alpha}, {n:,} epochs", alpha=alpha, n=n)
    elif status is Status.ZIGZAG:
        # Without the overshoot it may well take more epochs, so say what is gained.
        label = say("No zig-zag: α = {alpha}, {n:,} epochs", alpha=alpha, n=n)
    return Fix(label, {"alpha": new.alpha, "epochs": n, "scaling": new.scaling})
