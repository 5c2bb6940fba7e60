"""Fit a line: the points, the loss curve, the contour map and the surface."""

from dataclasses import replace

import numpy as np

from linreg_core import Run
from linreg_core.descent import Progress
from linreg_ui.charts import markup
from linreg_ui.charts.figures import axis, flat_layout, padded
from linreg_ui.charts.loss import loss_panel, loss_trail
from linreg_ui.charts.points import (
    frame_of,
    line_at,
    line_mark,
    points,
    points_panel,
    residual_marks,
)
from linreg_ui.charts.runs import run_scene
from linreg_ui.charts.terrain import Terrain, map_panel, path_mark, surface_panel
from linreg_ui.charts.tracks import frames, step_channels
from linreg_ui.controls.stage import play, show
from linreg_ui.controls.tab import session
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.packing import pack
from linreg_ui.player.scene import Editable, Mark, Panel, Scene, View, channel
from linreg_ui.state.drawing import MAX_POINTS, Drawing

_AREAS = ("fit loss", "map surface")


def fit_scene(experiment: Experiment, run: Run) -> Scene:
    track, asked = step_channels(experiment, frames(run)), experiment.settings.predict
    x, y = points(experiment)
    prediction = []
    if asked is not None:
        x, y = np.append(x, asked), np.append(y, run.problem.best.predict([[asked]]))
    frame = frame_of(x, y)
    if asked is not None:
        track["prediction"], point = track["m"] * asked + track["b"], (asked, line_at(asked))
        prediction = [
            Mark("segments", [asked, frame[1][0]], point, color="ink", size=1.2, dash=(3, 3)),
            Mark("dots", point, color="ink", size=5.5, label="ŷ = ", value="prediction"),
        ]
    marks = [residual_marks(experiment), line_mark(frame[0]), *prediction]
    terrain = Terrain.of(experiment, [run.theta[0]])
    u, v = channel("u"), channel("v")
    step = Mark("arrow", [u, v], [u + channel("du"), v + channel("dv")], "gradient", 2.6)
    flat = map_panel(
        terrain, [step, path_mark("u", "v")], markup.legend(("➜", "gradient", "next step"))
    )
    panels = [
        points_panel(experiment, frame, marks, markup.legend(("━", "model", "current line"))),
        loss_panel(experiment, run.plan.epochs, [track["loss"]], [loss_trail("loss")]),
        replace(flat, gesture="start"),
        surface_panel(terrain),
    ]
    m, b = terrain.symbols
    readout = markup.readout(
        markup.equation(),
        markup.figure("loss", "loss"),
        markup.figure(f"gradient ∂L/∂{m}", "gu", "gradient"),
        markup.figure(f"∂L/∂{b}", "gv", "gradient"),
    )
    return run_scene(experiment, run, track, panels, _AREAS, readout)


def play_fit(experiment: Experiment) -> None:
    def build(progress: Progress) -> Scene:
        scene = fit_scene(experiment, experiment.run(progress))
        return _editable(scene, session().drawing) if experiment.dataset.key == "points" else scene

    play(experiment, build, step_channels)


def play_blank() -> None:
    """Before the first point is drawn."""
    hint = markup.remark("Click on the plot to add your first point.")
    panel = Panel("fit", "", "An empty plot to draw points on.", views=[View("", [])])
    header = markup.readout(markup.equation("m·x + b")) + hint
    scene = Scene([{"epoch": np.zeros(1)}], [panel], _AREAS, header=header)
    show(pack(_editable(scene, session().drawing)))


def _editable(scene: Scene, drawing: Drawing) -> Scene:
    """The scene with its points handed to the pointer, on axes with room to draw."""
    fit, *others = scene.panels
    across, up = frame_of(*drawing.framed.T)
    names = drawing.dataset
    layout = flat_layout(axis(names.x, padded(across, 0.12)), axis(names.y, padded(up, 0.08)))
    fit = replace(
        fit,
        title=markup.noted("Your points", "click to add or remove, drag to move"),
        traces="[]",
        views=[replace(fit.views[0], layout=layout)],
        revision=layout,
        gesture="points",
        points=Editable(drawing.points[:, 0], drawing.points[:, 1], drawing.stroke, MAX_POINTS),
    )
    return replace(scene, panels=[fit, *others])
