"""The sliders, and the ladders of runs that let the picture follow them within a frame."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from linreg_core import Status
from linreg_core.advice import alpha_range, fastest_alpha, round_down
from linreg_core.checks import Array
from linreg_core.training import sweep
from linreg_io.messages import say
from linreg_ui.charts.markup import headline
from linreg_ui.charts.tracks import Channels, joined_frames, lightened
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.memo import memo
from linreg_ui.player.scene import Ladder, Slider, Tick
from linreg_ui.text import number

RUNGS = 96
# Closer together near 1, where a little more momentum changes much.
MOMENTA = np.array([*range(0, 90, 2), *range(90, 100)]) / 100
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


def _alpha_slider(experiment: Experiment) -> Slider:
    alpha, alphas, marks = experiment.plan.alpha, rungs(experiment), []
    logs = np.log(alphas)

    def share(value: float) -> float:
        return float((np.log(value) - logs[0]) / (logs[-1] - logs[0]))

    if forecast := experiment.forecast:
        best, limit = fastest(experiment), forecast.alpha_limit
        arrives = say("α = {alpha} arrives first from this start", alpha=number(best))
        diverges = say("α = {alpha} and above diverges", alpha=number(limit))
        marks = [
            Tick("best", best, share(best), "fastest", arrives),
            Tick("limit", limit, share(limit), "limit", diverges),
        ]
    nearest = int(np.abs(logs - np.log(alpha)).argmin())
    return Slider("alpha", "α", "Alpha slider", alpha, alphas, nearest, marks, "")


def _momentum_slider(experiment: Experiment) -> Slider:
    momentum = experiment.settings.momentum
    nearest = int(np.abs(MOMENTA - momentum).argmin())
    return Slider("momentum", "μ", "Momentum slider", momentum, MOMENTA, nearest, [], "")


SLIDERS = {"alpha": _alpha_slider, "momentum": _momentum_slider}


def sliders(experiment: Experiment, settings: Iterable[str]) -> list[Slider]:
    """For those of the settings that this descent has."""
    has = ["alpha", *experiment.settings.parameters("optimizer")]
    return [SLIDERS[setting](experiment) for setting in settings if setting in has]


def ladder(experiment: Experiment, slider: Slider, channels: Channels) -> Ladder | None:
    problem, plan = experiment.problem, experiment.plan
    # Any other ladder is made anew for each α, and so gets less.
    often = 1 if slider.setting == "alpha" else 10
    values = plan.epochs * experiment.values_per_epoch
    if often * experiment.updates > _MOST_UPDATES or often * values > _MOST_VALUES:
        return None
    samples = max(24, min(104, _BUDGET // (RUNGS * (experiment.features + 1))))
    runs = sweep(problem, plan, slider.rungs, samples, of=slider.setting)
    # Far outside every axis. Stopping a diverging rung here lets its numbers fit in 32 bits.
    far = 1e9 * max(runs[0].distance[0], problem.spread)
    counts = [int(np.maximum.accumulate(run.distance).searchsorted(far)) for run in runs]
    epoch = np.concatenate([run.epoch[:n] for run, n in zip(runs, counts, strict=True)])
    theta = np.concatenate([run.theta[:n] for run, n in zip(runs, counts, strict=True)])
    alpha = np.repeat([run.plan.alpha for run in runs], counts)
    track = channels(experiment, joined_frames(experiment, epoch.astype(float), alpha, theta))
    return Ladder(
        slider.setting,
        slider.ladder,
        lightened(experiment, track),
        ends=np.cumsum(counts).tolist(),
        statuses=[run.status for run in runs],
        verdicts={status: headline(status) for status in Status},
    )
