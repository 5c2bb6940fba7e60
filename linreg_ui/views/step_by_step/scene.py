"""The blackboard, the squared errors, and two slices of the loss."""

from dataclasses import replace

import numpy as np

from linreg_core import Run
from linreg_core.surface import Window
from linreg_io.messages import say
from linreg_ui.charts.figures import axis, flat_layout, padded
from linreg_ui.charts.markup import legend
from linreg_ui.charts.points import bulk, fit_marks, frame_of, line_at, points, points_panel
from linreg_ui.charts.runs import run_scene
from linreg_ui.charts.terrain import Terrain, path_mark
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Mark, Panel, Scene, View, channel
from linreg_ui.views.step_by_step import blackboard
from linreg_ui.views.step_by_step.channels import board_track
from linreg_ui.views.step_by_step.updates import LIT_ROWS, batch_size, updates_of

# A board of more lines takes the whole height, and leaves no room for the slices.
_SHORT_BOARD = 17


def steps_scene(experiment: Experiment, run: Run) -> Scene:
    """With all its panels, also those that its areas leave out: a lesson may ask for them."""
    track = board_track(experiment, updates_of(experiment, run))
    stages = blackboard.stages(experiment)
    # The axes make room for the first steps, so that an overshoot can be stepped through.
    early = slice(max(1, int(np.sum(run.loss[:5] <= 8 * run.loss[0]))))
    x, y = bulk(experiment)
    across, up = frame_of(x, y)
    heights = np.outer(run.m[early], [x.min(), x.max()]) + run.b[early, None]
    up = padded([*up, *np.clip(heights, *padded(up, 1.5)).ravel()], 0.01)
    marks, keys = fit_marks(experiment, across), ""
    if experiment.batches > 1:
        lit, keys = _lit_rows(experiment)
        marks += lit
    elif run.problem.is_quadratic:
        # The squares stand to the left of their points.
        across, (x, y) = (padded(across, 0.15)[0], across[1]), points(experiment, 30)
        # The square of a point that is out of sight would only tint the whole plot.
        x, y = (part[(up[0] <= y) & (y <= up[1])] for part in (x, y))
        marks.insert(0, Mark("squares", [x, y], [x, line_at(x)], size=1, opacity=0.7))
        some = say("squared errors of {n} points", n=len(x))
        keys = legend(("■", "model", some if len(x) < experiment.rows else "squared errors"))
    window = Terrain.of(experiment, list(run.theta[early])).window
    top = max(1.7 * run.loss[0], 1.25 * run.loss[early].max(), run.problem.objective.floor) or 1.0
    panels = [
        blackboard.board_panel(experiment, stages),
        points_panel(experiment, (across, up), marks, keys),
        blackboard.table_panel(experiment),
        *(_slice_panel(experiment, index, window, top) for index in (0, 1)),
    ]
    areas = ["board board fit fit", "board board u v", "table table u v"]
    rows = "minmax(0, 3.6fr) minmax(0, 1fr) auto"
    # The slices are of the loss of all rows, whose slope is not a batch's gradient.
    if blackboard.height(stages) > _SHORT_BOARD or experiment.batches > 1:
        areas, rows = ["board fit", "board table"], "minmax(0, 1fr) auto"
    scene = run_scene(experiment, run, track, panels, areas)
    return replace(scene, rows=rows, steps=experiment.batches)


def _lit_rows(experiment: Experiment) -> tuple[list[Mark], str]:
    """A dot on each row of the batch, larger than the other points, and their key."""
    size = batch_size(experiment)
    dot = Mark("dots", [], color="gradient", size=9 if experiment.rows <= 30 else 6, glides=False)
    dots = [
        replace(dot, at=[channel(f"x{i}"), channel(f"y{i}")]) for i in range(min(size, LIT_ROWS))
    ]
    text = "this batch" if size <= LIT_ROWS else say("the batch's first {n}", n=LIT_ROWS)
    return dots, legend(("●", "gradient", text))


def _slice_panel(experiment: Experiment, index: int, window: Window, top: float) -> Panel:
    """The loss against one parameter, with the other held where it is in this epoch."""
    name, symbol = "uv"[index], blackboard.symbols(experiment)[index]
    slope = channel(f"g{name}" if experiment.batches == 1 else f"{name}_slope")
    here, loss = channel(name), channel("loss")
    near = np.array([-0.55, 0.55]) * window.half[index]
    step = [channel(f"{name}_next"), channel(f"{name}_loss")]
    marks = [
        Mark("line", [here + near, loss + slope * near], color="gradient", size=1.6, dash=(4, 2)),
        Mark("arrow", [here, loss], step, color="gradient", size=2.6),
        Mark("dots", [here, loss], size=6),
    ]
    if experiment.problem.is_quadratic:
        # The Taylor series around the current point is then the whole curve.
        away = np.linspace(-2, 2, 161) * window.half[index]
        bend = experiment.problem.bowl.hessian[index, index] / 2 * away**2
        marks.insert(0, Mark("line", [here + away, loss + slope * away + bend], color="muted"))
    layout = flat_layout(
        axis(symbol, window.interval(index), nticks=4),
        axis("", (-0.04 * top, top), exponentformat="B"),
    )
    return Panel(
        name,
        say("{loss} vs {m}", loss=experiment.settings.symbols.loss, m=symbol),
        description=say("The loss against {m}, with its tangent, or the path taken.", m=symbol),
        views=[View(layout, marks, "Tangent"), View(layout, [path_mark(name, "loss")], "Path")],
    )
