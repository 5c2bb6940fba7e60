"""One line on how a run ended, and one click that fixes it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from linreg_core import Run, Status
from linreg_core.advice import is_ravine, round_up, run_on
from linreg_core.descent import update_seconds
from linreg_io.messages import say
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.refusal import Fix, Refusal
from linreg_ui.memo import memo
from linreg_ui.state.settings import PLAIN
from linreg_ui.text import number

# They stand above every frame of the run, so each speaks of its end or of the whole.
HEADLINES = {
    Status.CONVERGED: "Ends on the best fit",
    Status.SETTLED: "Ends settled",
    Status.DESCENDING: "Ends still descending",
    Status.FLAT: "Ends flat, short of the best fit",
    Status.ZIGZAG: "This run zig-zags",
    Status.HOVERING: "This run does not settle",
    Status.DIVERGED: "This run diverges",
}
# A fix that needs more epochs than this looks for a better way.
_PATIENCE = 10_000
# Thrown off means: this many times further from the best fit than a converged run.
_THROWN = 10
# A method is tried as a fix only where one of its epochs takes less than this.
_EPOCH_SECONDS = 0.015


class Verdict(NamedTuple):
    status: Status
    headline: str
    detail: str
    fix: Fix | None = None


def verdict(experiment: Experiment, run: Run) -> Verdict:
    status = run.status
    if status is Status.CONVERGED:
        return Verdict(status, say("Converged at epoch {n:,}", n=run.converged_at), _arrival(run))
    if status is Status.SETTLED:
        detail = "It is as close to the best fit as the noise of its steps allows."
        return Verdict(status, HEADLINES[status], detail)
    longer = None if experiment.forecast else run_on(run)
    headline, detail = HEADLINES[status], _cause(experiment, run, longer)
    if status is not Status.DIVERGED and run.epoch[-1] < run.plan.epochs:
        headline = say("Stopped at epoch {n:,}", n=run.epoch[-1])
        detail = "The gradient fell below your tolerance too soon."
    if not (fix := _fix(experiment, run, longer)):
        detail = say("{cause} Nothing tried within the limits fixes it.", cause=detail)
    return Verdict(status, headline, detail, fix)


def _arrival(run: Run) -> str:
    problem = run.problem
    # As the slope fades, an adaptive rule divides by ever less, and its steps can grow again.
    if run.plan.optimizer.adaptive and not run.plan.tolerance and (ahead := run.ahead):
        leaves = (ahead.epoch > run.epoch[-1]) & (ahead.distance > _THROWN * problem.close)
        if leaves.any():
            epoch = ahead.epoch[leaves.argmax()]
            return say("Left to run, it is thrown off the best fit again at epoch {n:,}.", n=epoch)
    if problem.x.shape[1] > 1:
        return "The run ends on the best weights."
    if problem.held_b is not None:
        return "No slope does better while the intercept is held."
    if len(problem.y) == 1:
        return "With a single point, every line through it is a perfect fit."
    if not problem.best.unique:
        return "Here every x is the same, so any slope fits as well as this one."
    if not problem.summary.y_std:
        return "Here every y is the same, so the best line is flat."
    return "The run ends on the best line."


def _rough(value: float) -> str:
    return number(float(f"{value:.2g}"))


def _cause(experiment: Experiment, run: Run, longer: Run | None) -> str:
    status = run.status
    if forecast := experiment.forecast:
        limit, needed = number(forecast.alpha_limit), experiment.epochs_needed() or 0
        if status is Status.DIVERGED:
            return say(
                "α is past the limit of {limit}, so each step overshoots further.", limit=limit
            )
        if needed == math.inf:
            return "At this α it would never arrive."
        n = number(needed if needed < 1e7 else float(f"{needed:.0e}"))
        if status is Status.ZIGZAG:
            return say("α is near the limit of {limit}. It needs {n} epochs.", limit=limit, n=n)
        return say("At this α it needs {n} epochs.", n=n)
    if status is Status.DIVERGED:
        return "α is too large, so the loss blows up."
    if run.loss[-1] > run.loss[0]:
        return say("The loss ends at {loss}, above its start.", loss=_rough(run.loss[-1]))
    if longer and longer.converged_at:
        return say("Left to run, it converges at epoch {n:,}.", n=longer.converged_at)
    if longer:
        return say("Left to run, it has settled by epoch {n:,}.", n=longer.plan.epochs)
    if status is not Status.HOVERING:
        return say("It ends {gap} from the best fit, in units of y.", gap=_rough(run.distance[-1]))
    if experiment.batches > 1 and not run.plan.shuffle:
        return "Shuffling is off, and at this α each batch pulls it too far its own way."
    if experiment.batches > 1:
        return "At this α, each batch pulls it too far its own way."
    return "Its steps stay too large to come to rest."


def _fix(experiment: Experiment, run: Run, longer: Run | None) -> Fix | None:
    """The smallest change whose run finishes: the epochs, then α, the scaling and the method."""
    now, endless = experiment.settings, experiment.changed({"tolerance": 0.0})
    options = (option for option in _options(endless, run) if _finishes(option))
    better = endless.changed({"epochs": longer.plan.epochs}) if longer else next(options, None)
    if not better:
        return None
    new = better.settings
    changes = {name: value for name, value in new.values.items() if value != now.values[name]}
    alpha, n = number(new.alpha), new.epochs
    if changes.keys() & {"optimizer", "batch", "decay"}:
        label = "Use plain descent"
    elif "scaling" in changes:
        label = say("Standardise, α = {alpha}, {n:,} epochs", alpha=alpha, n=n)
    elif "alpha" not in changes:
        label = "Run on to the best fit" if now.tolerance else say("Run {n:,} epochs", n=n)
    elif run.status is Status.ZIGZAG and experiment.forecast:
        # Without the overshoot it may well take more epochs, so say what is gained.
        label = say("No zig-zag: α = {alpha}, {n:,} epochs", alpha=alpha, n=n)
    else:
        label = say("Use α = {alpha}, {n:,} epochs", alpha=alpha, n=n)
    # What is left unchosen would be suggested anew for the new settings.
    return Fix(label, {"alpha": new.alpha, "epochs": n, "scaling": new.scaling, **changes})


def _options(experiment: Experiment, run: Run) -> Iterator[Experiment]:
    needed = experiment.epochs_needed() or math.inf
    if run.status is Status.DESCENDING and needed <= _PATIENCE:
        yield experiment.changed({"epochs": round_up(int(needed))})
    problem, standard = experiment.problem, experiment.changed({"scaling": "standardize"})
    if experiment.forecast:
        own = experiment.suggested()
        if (own.epochs_needed() or 0) <= _PATIENCE:
            yield own
        yield from (standard.suggested(), own)
        return
    # Trials read the rows. On much data, plain descent is the one fix that is quick to check.
    quick = experiment.batches * update_seconds(problem, experiment.plan) < _EPOCH_SECONDS
    if quick or not problem.is_quadratic:
        if not is_ravine(problem):
            yield experiment.suggested()
        yield standard.suggested()
    yield (standard if is_ravine(problem) else experiment).changed(PLAIN).suggested()
    yield standard.changed(PLAIN).suggested()


def _finishes(option: Experiment) -> bool:
    def finishes() -> bool:
        try:
            return option.run().status.finished
        except Refusal:
            return False

    return memo(option.problem, "finishes", option.plan, finishes, 32)
