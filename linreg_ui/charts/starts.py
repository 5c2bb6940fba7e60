"""Runs from a grid of starts, which let the picture follow a drag of the start within a frame.

Under a linear rule on a bowl, θ after any number of updates is affine in the start, and its loss
is quadratic in it. Parabolas through 3 × 3 starts then give the run from any other exactly.
Any other descent gets a finer grid, and an estimate.
"""

from dataclasses import replace

import numpy as np

from linreg_core.descent import record, thin, update_seconds
from linreg_core.quadratic import affine
from linreg_core.surface import Window
from linreg_io.messages import say_count
from linreg_ui.charts.tracks import joined_frames, lightened, step_channels
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Grid, Handles, Mark

# Starts along each side, and the frames that each run keeps.
_EXACT, _ESTIMATED = (3, 160), (13, 48)
# The grid is made anew for each α. A run that would take longer is followed only this far.
_MOST_SECONDS = 0.05
_POWERS = {"loss": 1, "height": 1, "miss": 2}


def handles(experiment: Experiment, window: Window, line: Mark) -> Handles:
    start = experiment.problem.start
    low, high = (window.bottom + side * window.half for side in (-1, 1))
    return Handles(line, start(1, 0).tolist(), start(0, 1).tolist(), low.tolist(), high.tolist())


def is_exact(experiment: Experiment) -> bool:
    return experiment.problem.is_quadratic and experiment.plan.optimizer.linear


@np.errstate(all="ignore")
def grid(experiment: Experiment, where: Handles) -> Grid:
    problem, plan = experiment.problem, replace(experiment.plan, tolerance=None)
    exact = is_exact(experiment)
    side, samples = _EXACT if exact else _ESTIMATED
    starts = np.stack(np.meshgrid(*np.linspace(where.low, where.high, side).T), -1).reshape(-1, 2)
    if problem.held_b is not None:
        starts[:, 1] = problem.held_b
    alpha = np.full(len(starts), plan.alpha)
    if not affine.pays_off(problem, plan, alpha):
        epoch_seconds = experiment.batches * update_seconds(problem, plan, len(starts))
        plan = replace(plan, epochs=min(plan.epochs, int(_MOST_SECONDS / epoch_seconds)))
    if not problem.is_quadratic:
        # Each frame of each run reads all the rows for its loss.
        reading = 2 * update_seconds(problem, replace(plan, batch_size=None), len(starts))
        samples = min(samples, int(_MOST_SECONDS / reading))
    epoch = thin(plan.epochs, samples) if samples >= 3 else np.zeros(1, dtype=np.int64)
    theta = record(problem, plan, alpha, epoch * experiment.batches, starts)

    # Far outside every axis. Stopping diverging runs here lets their numbers fit in 32 bits.
    distance = problem.objective.distance(theta).max(axis=1)
    count = np.logical_and.accumulate(distance < 1e9 * max(distance[0], problem.spread)).sum()
    kept, theta = epoch[:count].astype(float), theta[:count].swapaxes(0, 1).reshape(-1, 2)
    frames = joined_frames(experiment, np.tile(kept, len(starts)), alpha.repeat(count), theta)
    track = step_channels(experiment, frames)
    # A small loss is the difference of large ones, and needs all their digits.
    losses = {name: track[name] for name in ("loss", "height") if exact}
    track = lightened(experiment, track) | losses
    del track["epoch"]
    remark = _remark(exact, int(epoch[-1]), experiment.plan.epochs)
    return Grid(where.grid, kept, track, side, where.low, where.high, exact, _POWERS, remark)


def _remark(exact: bool, epochs: int, planned: int) -> str:
    if epochs == planned:
        return "The run from this start." if exact else "An estimate of the run from this start."
    if not epochs:
        return "This run is so long that only its start follows."
    if exact:
        return say_count(
            "The first epoch from this start.", "The first {n:,} epochs from this start.", epochs
        )
    return say_count(
        "An estimate of the first epoch from this start.",
        "An estimate of the first {n:,} epochs from this start.",
        epochs,
    )
