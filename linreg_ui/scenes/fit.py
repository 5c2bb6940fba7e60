"""The first screen: the line, the loss curve, the contour map and the surface."""

from dataclasses import replace

import numpy as np

from linreg_core import Run
from linreg_core.surface import Interval
from linreg_ui.player.scene import Editable, Mark, Panel, Scene, View
from linreg_ui.scenes import markup
from linreg_ui.scenes.figures import axis, flat_layout
from linreg_ui.scenes.panels import (
    fit_panel,
    frame_of,
    line_at,
    line_mark,
    loss_panel,
    loss_trail,
    residual_marks,
)
from linreg_ui.scenes.terrain import Terrain, descent_panels
from linreg_ui.scenes.tracks import frames, line_channels
from linreg_ui.study import Study
from linreg_ui.verdict import verdict

_AREAS = ("fit loss", "map surface")
_HOW_TO_EDIT = "click to add or remove, drag to move"
Frame = tuple[Interval, Interval]


def fit_scene(study: Study, run: Run) -> Scene:
    cloud, problem, asked = study.cloud, run.problem, study.settings.predict
    track = line_channels(problem, frames(run))
    frame = frame_of(cloud.x, cloud.y)
    prediction = []
    if asked is not None:
        track["prediction"] = track["m"] * asked + track["b"]
        frame = frame_of(np.append(cloud.x, asked), np.append(cloud.y, problem.best.predict(asked)))
        point = asked, line_at(asked)
        prediction = [
            Mark("segments", [asked, frame[1][0]], point, color="ink", size=1.2, dash=(3, 3)),
            Mark("dots", point, color="ink", size=5.5, label="ŷ = ", value="prediction"),
        ]
    marks = [residual_marks(cloud), line_mark(frame[0]), *prediction]
    keys = markup.legend(("━", "model", "current line"))
    return Scene(
        tracks=[track],
        panels=[
            fit_panel(cloud, frame, marks, keys),
            loss_panel(problem, run.plan.epochs, [track["loss"]], [loss_trail("loss")]),
            *descent_panels(Terrain.of_line(problem, [run.theta[0]]), run.theta[0]),
        ],
        areas=_AREAS,
        header=line_readout(run) + markup.verdict_line(verdict(study.setup, run)),
        alpha=run.plan.alpha,
        status=run.status,
    )


def line_readout(run: Run) -> str:
    prime = "" if run.problem.scaling == "none" else "′"
    return markup.readout(
        markup.equation(),
        markup.figure("loss", "loss"),
        markup.figure(f"gradient ∂L/∂m{prime}", "gu", "gradient"),
        markup.figure(f"∂L/∂b{prime}", "gv", "gradient"),
    )


def editing(scene: Scene, points: Editable, titles: tuple[str, str], frame: Frame) -> Scene:
    """The scene with its points handed to the pointer, on axes that stay where they are."""
    fit, *others = scene.panels
    layout = flat_layout(axis(titles[0], frame[0]), axis(titles[1], frame[1]))
    fit = replace(
        fit,
        title=f"Your points {markup.muted(_HOW_TO_EDIT)}",
        traces="[]",
        views=[replace(fit.views[0], layout=layout)],
        revision=str(frame),
        gesture="points",
        points=points,
    )
    return replace(scene, panels=[fit, *others])


def blank_scene() -> Scene:
    """Before the first point is drawn."""
    return Scene(
        tracks=[{"epoch": np.zeros(1)}],
        panels=[Panel("fit", "", "An empty plot to draw points on.", views=[View("", [])])],
        areas=_AREAS,
        header=markup.readout('<span class="de-equation">ŷ = m·x + b</span>')
        + markup.remark("Click on the plot to add your first point."),
    )
