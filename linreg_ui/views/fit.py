"""Fit a line: the points, the loss curve, the contour map and the surface."""

from dataclasses import replace
from html import escape

import numpy as np

from linreg_core import Run
from linreg_io.messages import say, shorten
from linreg_ui.charts import markup
from linreg_ui.charts.figures import axis, flat_layout, padded
from linreg_ui.charts.ladder import SLIDERS
from linreg_ui.charts.loss import loss_panel, loss_trail
from linreg_ui.charts.parabola import parabola_panel, parabola_window
from linreg_ui.charts.points import (
    bulk,
    fit_marks,
    frame_of,
    line_at,
    line_mark,
    points,
    points_panel,
)
from linreg_ui.charts.runs import run_scene
from linreg_ui.charts.starts import handles
from linreg_ui.charts.terrain import Terrain, map_panel, path_mark, surface_panel
from linreg_ui.charts.tracks import frames, step_channels
from linreg_ui.controls.stage import play, show
from linreg_ui.controls.tab import session
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.packing import pack
from linreg_ui.player.scene import Editable, Mark, Panel, Scene, View, channel
from linreg_ui.state.drawing import MAX_POINTS, Drawing
from linreg_ui.state.settings import Settings

_AREAS = ("fit loss", "map surface")
_HELD_AREAS = ("fit parabola", "loss parabola")
_MISS = '<span class="de-miss" title="The root of the mean squared residual">{name}</span>'


def fit_scene(experiment: Experiment, run: Run) -> Scene:
    track = step_channels(experiment, frames(run, near=experiment.settings.near))
    loss = loss_panel(experiment, run.plan.epochs, [track["loss"]], [loss_trail("loss")])
    fit, line = _line_panel(experiment), line_mark(padded(points(experiment)[0]))
    if experiment.settings.hold_b:
        window, areas = parabola_window(run), _HELD_AREAS
        panels = [
            replace(fit, gesture=""),
            loss,
            parabola_panel(run, window, experiment.settings.symbols),
        ]
        movers = replace(handles(experiment, window, line), up="loss")
    else:
        terrain, areas = Terrain.of(experiment, [run.theta[0]]), _AREAS
        panels = [fit, loss, _step_panel(terrain), surface_panel(terrain)]
        movers = handles(experiment, terrain.window, line)
    scene = run_scene(experiment, run, track, panels, areas, _readout(experiment))
    return replace(scene, handles=movers)


def _readout(experiment: Experiment) -> str:
    m, b, loss = experiment.settings.symbols
    names = {"m": m, "b": b, "loss": loss, "prime": "′" * (experiment.problem.scaling != "none")}
    unit = experiment.dataset.units.get(experiment.split.design.target)
    miss = say("typical miss ({unit})", unit=shorten(unit, 8)) if unit else "typical miss"
    moves_b = not experiment.settings.hold_b
    return markup.readout(
        markup.equation(),
        markup.figure("loss", "loss"),
        markup.figure(_MISS.format(name=escape(miss)), "miss"),
        markup.figure(say("gradient ∂{loss}/∂{m}{prime}", **names), "gu", "gradient"),
        *[markup.figure(say("∂{loss}/∂{b}{prime}", **names), "gv", "gradient")] * moves_b,
    )


def _line_panel(experiment: Experiment) -> Panel:
    (x, y), prediction = bulk(experiment), []
    frame = frame_of(x, y)
    if (asked := experiment.settings.predict) is not None:
        best, point = experiment.problem.best.predict([[asked]]), (asked, line_at(asked))
        frame = frame_of(np.append(x, asked), np.append(y, best))
        prediction = [
            Mark("segments", [asked, frame[1][0]], point, color="ink", size=1.2, dash=(3, 3)),
            Mark("dots", point, color="ink", size=5.5, label="ŷ = ", value="prediction"),
        ]
    marks = fit_marks(experiment, frame[0]) + prediction
    key = markup.legend(("━", "model", "current line"))
    return replace(points_panel(experiment, frame, marks, key), gesture="line")


def _step_panel(terrain: Terrain) -> Panel:
    u, v = channel("u"), channel("v")
    step = Mark("arrow", [u, v], [u + channel("du"), v + channel("dv")], "gradient", 2.6)
    key = markup.legend(("➜", "gradient", "next step"))
    return replace(map_panel(terrain, [step, path_mark("u", "v")], key), gesture="start")


def play_fit(experiment: Experiment) -> None:
    def build() -> Scene:
        scene = fit_scene(experiment, experiment.run())
        return _editable(scene, session().drawing) if experiment.dataset.key == "points" else scene

    play(experiment, build, step_channels, settings=list(SLIDERS))


def play_blank() -> None:
    """Before the first point is drawn."""
    hint = markup.remark("Click on the plot to add your first point.")
    panel = Panel("fit", "", "An empty plot to draw points on.", views=[View("", [])])
    m, b, _ = Settings.of(session().chosen).symbols
    header = markup.readout(markup.equation(f"{m}·x + {b}")) + hint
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
        backdrop=None,
        views=[replace(fit.views[0], layout=layout)],
        gesture="points",
        points=Editable(drawing.points[:, 0], drawing.points[:, 1], drawing.stroke, MAX_POINTS),
    )
    return replace(scene, panels=[fit, *others])
