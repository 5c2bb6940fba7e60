"""From a run to the channels that the player steps through."""

from collections.abc import Callable

import numpy as np

from linreg_core import GradientDescent, Problem, Run
from linreg_core.checks import Array
from linreg_core.descent import thin
from linreg_ui.player.scene import Series, Track

# Every epoch up to this one has a frame. Later ones are thinned.
EXACT_EPOCHS = 10_000

# From the epochs (frames,) and θ (frames, parameters) to a track.
Channels = Callable[[Array, Array], Track]


def frames(run: Run) -> tuple[Array, Array]:
    """The epoch and θ of each frame."""
    keep = run.path_epoch <= EXACT_EPOCHS
    if keep.all():
        return run.path_epoch, run.path
    keep[thin(len(keep) - 1, 6000)] = True
    return run.path_epoch[keep], run.path[keep]


def light(values: Series) -> Series:
    """Half the bytes, for values that are only drawn, or shown to five digits."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    fits = not sizes.size or (sizes.max() < 1e37 and sizes.min() > 1e-37)
    return values.astype(np.float32) if fits else values


def line_channels(problem: Problem, epoch: Array, theta: Array) -> Track:
    """m and b in the data's units; u and v are θ, the place on the loss surface."""
    weights, b = problem.scaler.to_line(theta)
    m, gradient = weights[:, 0], problem.bowl.gradient(theta)
    u, v = (m, b) if problem.scaling == "none" else (theta[:, 0], theta[:, 1])
    return {
        "epoch": epoch,
        "m": m,
        "b": b,
        "loss": problem.bowl.loss(theta),
        "u": u,
        "v": v,
        "gu": light(gradient[:, 0]),
        "gv": light(gradient[:, 1]),
    }


def next_thetas(run: Run, epoch: Array, theta: Array) -> Array:
    """θ one update after each frame, or NaN where the run did not keep that."""
    problem, plan = run.problem, run.plan
    rows = len(problem.y)
    if plan.is_plain(rows):
        with np.errstate(all="ignore"):
            gradient = problem.bowl.gradient(theta)
            return GradientDescent().update(theta, gradient, None, np.array(plan.alpha))[0]
    after = np.minimum(np.searchsorted(run.path_epoch, epoch) + 1, len(run.path) - 1)
    updates = np.round((run.path_epoch[after] - epoch) * plan.batches(rows))
    return np.where(updates[:, None] == 1, run.path[after], np.nan)


def line_track(run: Run) -> Track:
    """The channels of a line, and the next step (du, dv)."""
    epoch, theta = frames(run)
    step = next_thetas(run, epoch, theta) - theta
    return line_channels(run.problem, epoch, theta) | {"du": light(step[:, 0]), "dv": light(step[:, 1])}
