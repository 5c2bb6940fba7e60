"""The loss after N epochs for every α, beside the run at the α that is chosen."""

import math
from dataclasses import replace

import numpy as np

from linreg_core import Run
from linreg_core.checks import Array
from linreg_core.training import sweep
from linreg_io.messages import say, say_count
from linreg_ui.charts.figures import DASHED, color, flat_layout, log_axis, to_json, trace
from linreg_ui.charts.ladder import fastest, rungs
from linreg_ui.charts.markup import legend
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.memo import memo
from linreg_ui.player.scene import Mark, Panel, Scene, View
from linreg_ui.text import number
from linreg_ui.views.fit import fit_scene

# The rates share the reading of the rows, so all of them cost as much as this many runs.
SWEEP_RUNS = 10


def final_losses(experiment: Experiment) -> tuple[Array, Array]:
    """The rates tried, and the loss that each ends on: infinite where it overflowed."""
    alphas = rungs(experiment)
    if forecast := experiment.forecast:
        # The curve turns sharply at the limit.
        alphas = np.union1d(alphas, forecast.alpha_limit * np.linspace(0.9, 1.04, 29))
    runs = sweep(experiment.problem, experiment.plan, alphas, 12)
    return alphas, np.array([math.inf if run.overflowed else run.loss[-1] for run in runs])


def sweep_scene(experiment: Experiment, run: Run) -> Scene:
    any_alpha = replace(run.plan, alpha=1.0)
    alphas, losses = memo(run.problem, "sweep", any_alpha, lambda: final_losses(experiment), 8)
    bottom = run.problem.close**2 / 1e4
    first = max(float(run.loss[0]), bottom)
    losses = np.clip(losses, bottom, 1e3 * first)
    low, high = min(float(losses.min()), first) / 1.5, 5 * first
    hover = say("α {alpha}: loss {loss}", alpha="%{x:.3~g}", loss="%{y:.5~g}")
    curve = trace("lines", alphas, losses, hover, line={"color": color("data"), "width": 2.5})
    marks, keys = [], [("●", "model", "your α")]
    if forecast := experiment.forecast:
        best, limit, upright = fastest(experiment), forecast.alpha_limit, np.array([low, high])
        marks.append(Mark("line", [best, upright], color="best", dash=DASHED))
        marks.append(Mark("line", [limit, upright], color="bad"))
        keys.append(("┇", "best", say("fastest {alpha}", alpha=number(best))))
        keys.append(("┃", "bad", say("limit {alpha}", alpha=number(limit))))
    yours = [run.plan.alpha, float(np.clip(run.loss[-1], bottom, high / 1.1))]
    after = say_count("loss after {n:,} epoch", "loss after {n:,} epochs", run.plan.epochs)
    across = log_axis("learning rate α (click to try one)", alphas[0], alphas[-1], dtick=1)
    layout = flat_layout(across, log_axis(after, low, high))
    panel = Panel(
        "sweep",
        "Every α",
        description="The final loss for each learning rate.",
        legend=legend(*keys),
        traces=to_json([curve]),
        views=[View(layout, [*marks, Mark("dots", yours, size=7)])],
        gesture="pick",
    )
    scene = fit_scene(experiment, run)
    return replace(scene, panels=[panel, *scene.panels]).showing(["sweep loss", "sweep map"])
