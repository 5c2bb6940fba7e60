"""The loss after N epochs for every α, beside the run at the α that is chosen."""

import math
from dataclasses import replace

import numpy as np

from linreg_core import Forecast, Run
from linreg_core.checks import Array
from linreg_core.descent import Progress
from linreg_core.training import sweep
from linreg_ui.player.scene import Mark, Panel, Scene, View
from linreg_ui.scenes import markup
from linreg_ui.scenes.figures import axis, color, flat_layout, to_json
from linreg_ui.scenes.fit import fit_scene
from linreg_ui.scenes.ladder import rungs
from linreg_ui.scenes.panels import DASHED
from linreg_ui.study import Study
from linreg_ui.text import count, number
from linreg_ui.tuning import Setup


def final_losses(setup: Setup, progress: Progress) -> tuple[Array, Array]:
    """The rates tried, and the loss that each ends on: infinite where it overflowed."""
    alphas = rungs(setup)
    if setup.is_plain:
        # The curve turns sharply at the limit.
        alphas = np.union1d(
            alphas, Forecast.of(setup.problem).alpha_limit * np.linspace(0.9, 1.04, 29)
        )
    runs = sweep(setup.problem, setup.plan, alphas, 12, progress)
    return alphas, np.array([math.inf if run.overflowed else run.loss[-1] for run in runs])


def sweep_scene(study: Study, run: Run, alphas: Array, losses: Array) -> Scene:
    scene = fit_scene(study, run)
    panels = [_sweep_panel(study.setup, run, alphas, losses), *scene.panels[1:3]]
    return replace(scene, panels=panels, areas=["sweep loss", "sweep map"])


def _sweep_panel(setup: Setup, run: Run, alphas: Array, losses: Array) -> Panel:
    bottom = setup.problem.close**2 / 1e4
    first = max(float(run.loss[0]), bottom)
    losses = np.clip(losses, bottom, 1e3 * first)
    low, high = min(float(losses.min()), first) / 1.5, 5 * first
    curve = {
        "type": "scatter",
        "mode": "lines",
        "x": alphas,
        "y": losses,
        "line": {"color": color("data"), "width": 2.5},
        "hovertemplate": "α %{x:.3~g}: loss %{y:.5~g}<extra></extra>",
    }
    marks, keys = [], [("●", "model", "your α")]
    if setup.is_plain:
        ahead = Forecast.of(setup.problem)
        upright = np.array([low, high])
        marks = [
            Mark("line", [ahead.best_alpha, upright], color="best", dash=DASHED),
            Mark("line", [ahead.alpha_limit, upright], color="bad"),
        ]
        keys += [
            ("┇", "best", f"fastest {number(ahead.best_alpha)}"),
            ("┃", "bad", f"limit {number(ahead.alpha_limit)}"),
        ]
    yours = [run.plan.alpha, float(np.clip(run.loss[-1], bottom, high / 1.1))]
    logarithmic = {"type": "log", "exponentformat": "power", "minorloglabels": "complete"}
    layout = flat_layout(
        axis(
            "learning rate α (click to try one)",
            (math.log10(alphas[0]), math.log10(alphas[-1])),
            dtick=1,
            **logarithmic,
        ),
        axis(
            f"loss after {count(run.plan.epochs, 'epoch')}",
            (math.log10(low), math.log10(high)),
            **logarithmic,
        ),
    )
    return Panel(
        "sweep",
        "Every α",
        description="The final loss for each learning rate.",
        legend=markup.legend(*keys),
        traces=to_json([curve]),
        views=[View(layout, [*marks, Mark("dots", yours, size=7)])],
        revision=layout,
        gesture="pick",
    )
