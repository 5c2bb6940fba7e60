"""The α slider, and the ladder of runs that lets the picture follow it within a frame."""

from dataclasses import replace

import numpy as np

from linreg_core import Status
from linreg_core.advice import alpha_range, fastest_alpha, round_down
from linreg_core.checks import Array
from linreg_core.training import sweep
from linreg_ui.charts.markup import headline
from linreg_ui.charts.tracks import Channels, Frames, frames, light
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.memo import memo
from linreg_ui.player.scene import Ladder, Slider

RUNGS = 96
# Past this much work (updates, or values read), a drag shows its run on release.
_MOST_UPDATES = 100_000
_MOST_VALUES = 3_000_000
# Rungs × samples × parameters stays below this.
_BUDGET = 120_000


def fastest(experiment: Experiment) -> float:
    """The α that arrives first from this start. It needs a forecast."""
    problem, plan = experiment.problem, replace(experiment.plan, alpha=1.0, epochs=0)
    return memo(problem, "fastest", plan, lambda: fastest_alpha(problem, plan), 8)


def rungs(experiment: Experiment) -> Array:
    """Evenly spaced on a log scale, short enough to read, and with the fastest α among them."""
    problem, plan = experiment.problem, replace(experiment.plan, alpha=1.0, epochs=0)

    def make() -> Array:
        spaced = np.geomspace(*alpha_range(problem, plan), RUNGS)
        if experiment.forecast:
            best = fastest(experiment)
            spaced[np.argmin(np.abs(np.log(spaced / best)))] = best
        return np.array([round_down(alpha, digits=3) for alpha in spaced])

    return memo(problem, "rungs", plan, make, 8)


def slider(experiment: Experiment, ladder_id: str) -> Slider:
    forecast = experiment.forecast
    best, limit = (fastest(experiment), forecast.alpha_limit) if forecast else (None, None)
    return Slider(rungs(experiment), best, limit, ladder_id)


def ladder(experiment: Experiment, name: str, channels: Channels) -> Ladder | None:
    problem, plan = experiment.problem, experiment.plan
    updates, values = plan.epochs * experiment.batches, plan.epochs * experiment.values_per_epoch
    if updates > _MOST_UPDATES or values > _MOST_VALUES:
        return None
    samples = max(24, min(104, _BUDGET // (RUNGS * (experiment.features + 1))))
    runs = sweep(problem, plan, rungs(experiment), samples)
    # Far outside every axis. Stopping a diverging rung here lets its numbers fit in 32 bits.
    far = 1e9 * max(runs[0].distance[0], problem.spread)
    kept = [np.logical_and.accumulate(run.distance < far) for run in runs]
    parts = zip(*(frames(run, whole_epochs=True) for run in runs), strict=True)
    keep = np.concatenate(kept)
    track = channels(experiment, Frames(*(np.concatenate(part)[keep] for part in parts)))

    # Seven digits do not place a line where the data lies far from zero.
    summary = problem.summary
    level = abs(summary.y_mean) + np.abs(summary.best_m) @ np.abs(summary.x_mean)
    if level < 1e3 * problem.spread:
        lighter = {id(values): light(values) for values in track.values()}
        track = {key: lighter[id(values)] for key, values in track.items()}
    ends = np.cumsum([rung.sum() for rung in kept]).tolist()
    verdicts: dict[str, str] = {status: headline(status) for status in Status}
    return Ladder(name, track, ends, [run.status for run in runs], verdicts)
