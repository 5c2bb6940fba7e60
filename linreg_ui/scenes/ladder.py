"""The α slider, and the ladder of runs that lets the picture follow it within a frame."""

from collections.abc import Hashable

import numpy as np

from linreg_core import Forecast, Status
from linreg_core.advice import alpha_range, round_down
from linreg_core.checks import Array
from linreg_core.descent import Progress
from linreg_core.training import sweep
from linreg_ui.player.scene import Ladder, Slider
from linreg_ui.scenes.markup import headline
from linreg_ui.scenes.tracks import Channels, Frames, frames, light
from linreg_ui.tuning import Setup

RUNGS = 96
# Past this much work (updates, or rows read), a drag shows its run on release.
_MOST_UPDATES = 100_000
_MOST_VALUES = 3_000_000
# Rungs × samples × parameters stays below this.
_BUDGET = 120_000


def rungs(setup: Setup) -> Array:
    """Evenly spaced on a log scale, short enough to read, and with the fastest α among them."""
    spaced = np.geomspace(*alpha_range(setup.problem, setup.plan), RUNGS)
    if setup.is_plain:
        best = Forecast.of(setup.problem).best_alpha
        spaced[np.argmin(np.abs(np.log(spaced / best)))] = best * (1 - 1e-6)
    return np.array([round_down(alpha, digits=3) for alpha in spaced])


def slider(setup: Setup, ladder_key: Hashable) -> Slider:
    ahead = Forecast.of(setup.problem) if setup.is_plain else None
    best, limit = (ahead.best_alpha, ahead.alpha_limit) if ahead else (None, None)
    return Slider(rungs(setup), best, limit, str(hash(ladder_key)))


def ladder(
    setup: Setup, key: Hashable, channels: Channels, progress: Progress | None = None
) -> Ladder | None:
    problem, plan = setup.problem, setup.plan
    (rows, features), batches = problem.x.shape, plan.batches(len(problem.y))
    read = plan.epochs * (features + 1) * (rows if batches > 1 else 1)
    if plan.epochs * batches > _MOST_UPDATES or read > _MOST_VALUES:
        return None
    samples = max(24, min(104, _BUDGET // (RUNGS * (features + 1))))
    runs = sweep(problem, plan, rungs(setup), samples, progress)
    # Far outside every axis. Stopping a diverging rung here lets its numbers fit in 32 bits.
    far = 1e9 * max(runs[0].distance[0], problem.spread)
    kept = [np.logical_and.accumulate(run.distance < far) for run in runs]
    parts = zip(*(frames(run, whole_epochs=True) for run in runs), strict=True)
    keep = np.concatenate(kept)
    track = channels(Frames(*(np.concatenate(part)[keep] for part in parts)))

    # Seven digits do not place a line where the data lies far from zero.
    summary = problem.summary
    level = abs(summary.y_mean) + np.abs(summary.best_m) @ np.abs(summary.x_mean)
    if level < 1e3 * problem.spread:
        lighter = {id(values): light(values) for values in track.values()}
        track = {name: lighter[id(values)] for name, values in track.items()}
    return Ladder(
        id=str(hash(key)),
        channels=track,
        ends=np.cumsum([rung.sum() for rung in kept]).tolist(),
        statuses=[run.status for run in runs],
        verdicts={status: headline(status) for status in Status},
    )
