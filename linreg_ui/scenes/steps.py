"""The scene of "Step by step": the blackboard, the squared errors, and two slices of the loss."""

import numpy as np

from linreg_core import Run
from linreg_ui.player.scene import Mark, Panel, Scene, View, channel
from linreg_ui.scenes import markup
from linreg_ui.scenes.blackboard import (
    Symbols,
    board_channels,
    board_panel,
    row_channels,
    table_panel,
)
from linreg_ui.scenes.figures import axis, flat_layout, padded
from linreg_ui.scenes.panels import fit_panel, frame_of, line_at, line_mark, residual_marks
from linreg_ui.scenes.terrain import Terrain, path_mark
from linreg_ui.scenes.tracks import frames
from linreg_ui.study import Study
from linreg_ui.verdict import verdict

_SQUARES = 30


def steps_scene(study: Study, run: Run) -> Scene:
    cloud, problem, symbols = study.cloud, run.problem, Symbols.of(study.settings)
    epochs = frames(run, whole_epochs=True)
    across, up = frame_of(cloud.x, cloud.y)
    early = _early_steps(run)
    heights = np.outer(run.m[early], [cloud.x.min(), cloud.x.max()]) + run.b[early, None]
    up = padded([*up, *np.clip(heights, *padded(up, 1.5)).ravel()], 0.01)
    # The squares stand to the left of their points.
    across = padded(across, 0.15)[0], across[1]
    x, y = cloud.some(_SQUARES)
    squares = Mark("squares", [x, y], [x, line_at(x)], size=1, opacity=0.7)
    marks = [squares, residual_marks(cloud), line_mark(across)]
    some = f" of {len(x)} points" if len(x) < cloud.rows else ""
    fit = fit_panel(
        cloud, (across, up), marks, markup.legend(("■", "model", f"squared errors{some}"))
    )
    return Scene(
        tracks=[board_channels(problem, epochs) | row_channels(problem, epochs)],
        panels=[
            board_panel(study.setup, symbols),
            fit,
            table_panel(problem, symbols),
            _slice_panel(run, 0, symbols.m),
            _slice_panel(run, 1, symbols.b),
        ],
        areas=["board board fit fit", "board board u v", "table table u v"],
        rows="minmax(0, 3.6fr) minmax(0, 1fr) auto",
        header=markup.verdict_line(verdict(study.setup, run)),
        alpha=run.plan.alpha,
        status=run.status,
    )


def _early_steps(run: Run) -> slice:
    """The axes make room for these, so that an overshoot can be stepped through."""
    return slice(max(1, int(np.sum(run.loss[:5] <= 8 * run.loss[0]))))


def _slice_panel(run: Run, index: int, symbol: str) -> Panel:
    """The loss against one parameter, with the other held where it is in this epoch."""
    name, bowl = "uv"[index], run.problem.bowl
    window = Terrain.of_line(run.problem, list(run.theta[_early_steps(run)])).window
    here, loss, slope = channel(name), channel("loss"), channel(f"g{name}")
    # The loss is quadratic, so its Taylor series around the current point is the whole curve.
    away = np.linspace(-2, 2, 161) * window.half[index]
    curve = loss + slope * away + bowl.hessian[index, index] / 2 * away**2
    near = np.array([-0.55, 0.55]) * window.half[index]
    step = [channel(f"{name}_next"), channel(f"{name}_loss")]
    parabola = [
        Mark("line", [here + away, curve], color="muted"),
        Mark("line", [here + near, loss + slope * near], color="gradient", size=1.6, dash=(4, 2)),
        Mark("arrow", [here, loss], step, color="gradient", size=2.6),
        Mark("dots", [here, loss], size=6),
    ]
    highest = float(run.loss[_early_steps(run)].max())
    top = max(1.7 * float(run.loss[0]), 1.25 * highest, run.problem.spread**2)
    layout = flat_layout(
        axis(symbol, window.interval(index), nticks=4),
        axis("", (-0.04 * top, top), exponentformat="B"),
    )
    return Panel(
        name,
        f"L vs {symbol}",
        description=f"The loss against {symbol}: a parabola with its tangent, or the path taken.",
        views=[View(layout, parabola, "Tangent"), View(layout, [path_mark(name, "loss")], "Path")],
        revision=layout,
    )
