"""From a run to the channels that the player steps through."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linreg_core import Run
from linreg_core.checks import Array
from linreg_core.descent import thin
from linreg_core.quadratic.bowl import Bowl
from linreg_core.surface import cut
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Series, Track

# Every epoch up to this one has a frame. Later ones are thinned,
EXACT_EPOCHS = 10_000
# except for this many steps around the end, and around the place that the player last asked for.
STRETCH = 200


class Frames(NamedTuple):
    """For each frame: its epoch, α, θ, and θ one step later (NaN where the run did not keep it)."""

    epoch: Array
    alpha: Array
    theta: Array
    after: Array


Channels = Callable[[Experiment, Frames], Track]


def frames(run: Run, whole_epochs: bool = False, near: float = 0) -> Frames:
    """With mini-batches a step is one update, or with `whole_epochs` all those of an epoch."""
    plan, rows = run.plan, len(run.problem.y)
    epoch, theta = (
        (run.epoch.astype(float), run.theta) if whole_epochs else (run.path_epoch, run.path)
    )
    keep = np.flatnonzero(epoch <= EXACT_EPOCHS)
    if len(keep) < len(epoch):
        close = np.minimum(abs(epoch - near), epoch[-1] - epoch) <= STRETCH
        keep = np.unique(np.r_[keep, thin(len(epoch) - 1, 6000), np.flatnonzero(close)])
    alpha = plan.rate(np.full(len(keep), plan.alpha), np.floor(epoch[keep]))
    if plan.is_plain(rows):
        with np.errstate(all="ignore"):
            gradient = run.problem.objective.gradient(theta[keep])
            after, _ = plan.optimizer.update(theta[keep], gradient, None, alpha[:, None])
    else:
        following = np.minimum(keep + 1, len(epoch) - 1)
        steps = (epoch[following] - epoch[keep]) * (1 if whole_epochs else plan.batches(rows))
        after = np.where(np.round(steps)[:, None] == 1, theta[following], np.nan)
    return Frames(epoch[keep], alpha, theta[keep], after)


@np.errstate(all="ignore")
def joined_frames(experiment: Experiment, epoch: Array, alpha: Array, theta: Array) -> Frames:
    """Whole epochs of many runs, laid end to end. `alpha` is each frame's α before its decay."""
    plan, alpha = experiment.plan, experiment.plan.rate(alpha, epoch)
    if plan.is_plain(experiment.rows):
        gradient = experiment.problem.objective.gradient(theta)
        after, _ = plan.optimizer.update(theta, gradient, None, alpha[:, None])
    else:
        follows = np.diff(epoch, append=0) == 1
        after = np.where(follows[:, None], np.roll(theta, -1, axis=0), np.nan)
    return Frames(epoch, alpha, theta, after)


def lightened(experiment: Experiment, track: Track) -> Track:
    """The track in half the bytes. Channels that shared their values still do."""
    # Seven digits do not place a line where the data lies far from zero.
    summary = experiment.problem.summary
    level = abs(summary.y_mean) + np.abs(summary.best_m) @ np.abs(summary.x_mean)
    if level >= 1e3 * experiment.problem.spread:
        return track
    distinct = {id(values): values for values in track.values()}
    lighter = {key: light(values) for key, values in distinct.items()}
    return {name: lighter[id(values)] for name, values in track.items()}


def light(values: Series) -> Series:
    """Half the bytes, for values that are only drawn, or shown to five digits."""
    if values.dtype == np.float32:
        return values
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    fits = not sizes.size or (sizes.max() < 1e37 and sizes.min() > 1e-37)
    return values.astype(np.float32) if fits else values


def surface_axes(experiment: Experiment) -> list[int]:
    """The two parameters that the loss is drawn over. The last one of θ is b."""
    names, settings = experiment.split.encoder.names, experiment.settings
    summary = experiment.problem.summary
    strongest = np.argsort(-np.abs(summary.best_m * summary.x_std), kind="stable").tolist()
    wanted = [names.index(name) for name in (settings.across, settings.up) if name in names]
    return list(dict.fromkeys([*wanted, *strongest, len(names)]))[:2]


@np.errstate(all="ignore")
def place_channels(experiment: Experiment, epoch: Array, theta: Array) -> Track:
    """w0, w1, … are θ. u, v and height are its place on the surface. m and b are in data units."""
    problem, test, axes = experiment.problem, experiment.split.test, surface_axes(experiment)
    loss = problem.objective.loss(theta)
    # Unscaled features can be far from zero, where seven digits do not place a prediction.
    scaled, is_line = problem.scaling != "none", experiment.features == 1
    w = [light(column) if scaled and not is_line else column for column in theta.T]
    track: Track = {f"w{i}": column for i, column in enumerate(w)}
    track |= {"epoch": epoch, "loss": loss, "u": w[axes[0]], "v": w[axes[1]], "height": loss}
    if is_line:
        track["m"], track["b"] = experiment.weights(theta).T if scaled else w
    else:
        track["b"] = experiment.weights(theta)[:, -1]
        track["height"] = light(cut(problem.objective, axes, problem.optimum).loss(theta[:, axes]))
    if test:
        track["test"] = problem.objective_for(test.problem).loss(theta)
    return track


@np.errstate(all="ignore")
def step_channels(experiment: Experiment, run: Frames) -> Track:
    """The place, and for a line also the gradient (gu, gv) and the next step (du, dv).

    Its `miss` is the root mean square residual, whichever loss the descent follows.
    """
    track = place_channels(experiment, run.epoch, run.theta)
    if experiment.features == 1:
        motion = *experiment.problem.objective.gradient(run.theta).T, *(run.after - run.theta).T
        track |= dict(zip(("gu", "gv", "du", "dv"), map(light, motion), strict=True))
        problem = experiment.problem
        track["miss"] = light(np.sqrt(Bowl.of(problem.summary, problem.scaler, 1).loss(run.theta)))
        if (asked := experiment.settings.predict) is not None:
            track["prediction"] = track["m"] * asked + track["b"]
    return track
