"""From a run to the channels that the player steps through."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linreg_core import GradientDescent, Problem, Run
from linreg_core.checks import Array
from linreg_core.descent import thin
from linreg_ui.player.scene import Series, Track

# Every epoch up to this one has a frame. Later ones are thinned.
EXACT_EPOCHS = 10_000


class Frames(NamedTuple):
    """For each frame: its epoch, α, θ, and θ one step later (NaN where the run did not keep it)."""

    epoch: Array
    alpha: Array
    theta: Array
    after: Array


Channels = Callable[[Frames], Track]


def frames(run: Run, whole_epochs: bool = False) -> Frames:
    """With mini-batches a step is one update, or with `whole_epochs` all those of an epoch."""
    problem, plan, rows = run.problem, run.plan, len(run.problem.y)
    epoch, theta = (
        (run.epoch.astype(float), run.theta) if whole_epochs else (run.path_epoch, run.path)
    )
    keep = np.flatnonzero(epoch <= EXACT_EPOCHS)
    if len(keep) < len(epoch):
        keep = np.union1d(keep, thin(len(epoch) - 1, 6000))
    alpha = plan.rate(np.full(len(keep), plan.alpha), np.floor(epoch[keep]))
    if plan.is_plain(rows):
        with np.errstate(all="ignore"):
            gradient = problem.bowl.gradient(theta[keep])
            after, _ = GradientDescent().update(theta[keep], gradient, None, alpha[:, None])
    else:
        following = np.minimum(keep + 1, len(epoch) - 1)
        steps = (epoch[following] - epoch[keep]) * (1 if whole_epochs else plan.batches(rows))
        after = np.where(np.round(steps)[:, None] == 1, theta[following], np.nan)
    return Frames(epoch[keep], alpha, theta[keep], after)


def light(values: Series) -> Series:
    """Half the bytes, for values that are only drawn, or shown to five digits."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    fits = not sizes.size or (sizes.max() < 1e37 and sizes.min() > 1e-37)
    return values.astype(np.float32) if fits else values


def place_channels(problem: Problem, epoch: Array, theta: Array) -> Track:
    """m and b are in the data's units. u and v are θ, the place on the loss surface."""
    weights, b = problem.scaler.to_line(theta)
    m = weights[:, 0]
    u, v = (m, b) if problem.scaling == "none" else theta.T
    return {"epoch": epoch, "m": m, "b": b, "loss": problem.bowl.loss(theta), "u": u, "v": v}


def line_channels(problem: Problem, run: Frames) -> Track:
    """The place, with the gradient (gu, gv) and the next step (du, dv)."""
    (gu, gv), (du, dv) = problem.bowl.gradient(run.theta).T, (run.after - run.theta).T
    motion = {"gu": light(gu), "gv": light(gv), "du": light(du), "dv": light(dv)}
    return place_channels(problem, run.epoch, run.theta) | motion
