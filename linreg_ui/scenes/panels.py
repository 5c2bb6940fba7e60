"""The two panels that most pages show: the points with a line, and the loss by epoch."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_core import Problem
from linreg_core.checks import Array
from linreg_core.surface import Interval
from linreg_ui.player.scene import Mark, Moving, Panel, Series, View, channel
from linreg_ui.scenes.figures import axis, flat_layout, padded, scatter, to_json
from linreg_ui.scenes.markup import LOSS_FORMULAS, legend, muted
from linreg_ui.scenes.terrain import path_mark
from linreg_ui.study import Cloud
from linreg_ui.text import count

_RESIDUALS = 120
DASHED = (3.0, 2.5)


def line_at(x: Array | float) -> Moving:
    """The height of the current line over fixed values of x."""
    return channel("m") * x + channel("b")


def frame_of(x: Array, y: Array) -> tuple[Interval, Interval]:
    """Axes for some points. They take in y = 0 where it is near, since the line starts there."""
    reach = 1.5 * float(np.ptp(y)) or math.inf
    near_zero = y.min() - reach <= 0 <= y.max() + reach
    return padded(x), padded(np.append(y, 0.0) if near_zero else y)


def line_mark(across: Interval, color: str = "model", track: int = 0, label: str = "") -> Mark:
    ends = np.array(padded(across, 20))
    return Mark("line", [ends, line_at(ends)], color=color, size=3, track=track, label=label)


def residual_marks(cloud: Cloud) -> Mark:
    x, y = cloud.some(_RESIDUALS)
    few = len(x) <= 30
    return Mark(
        "segments", [x, y], [x, line_at(x)], size=1.6 if few else 1, opacity=0.6 if few else 0.3
    )


def fit_panel(
    cloud: Cloud, frame: tuple[Interval, Interval], marks: Sequence[Mark], keys: str = ""
) -> Panel:
    """The points, the least-squares line, and `marks` on top."""
    best, ends = cloud.problem.best, np.array(padded(frame[0], 20))
    best_line = Mark("line", [ends, best.predict(ends)], color="best", size=2.2, dash=DASHED)
    shown = count(cloud.rows, "point")
    if len(cloud.x) < cloud.rows:
        shown = f"sample: {len(cloud.x):,} of {cloud.rows:,}"
    layout = flat_layout(axis(cloud.x_title, frame[0]), axis(cloud.y_title, frame[1]))
    return Panel(
        "fit",
        f"Data {muted(shown)}",
        description=f"{cloud.y_title} against {cloud.x_title}, with the current and the best line.",
        legend=keys + legend(("╍", "best", "best line")),
        traces=to_json([scatter(cloud.x, cloud.y)]),
        views=[View(layout, [best_line, *marks])],
        revision=cloud.x_title + cloud.y_title + str(frame),
    )


def loss_trail(name: str, series: str = "loss", color: str = "model", track: int = 0) -> Mark:
    """`name` introduces this curve's value on hover."""
    return replace(
        path_mark("epoch", series, color=color, track=track), size=2.4, opacity=1, value=name
    )


def loss_panel(
    problem: Problem, epochs: float, losses: Sequence[Series], marks: Sequence[Mark], keys: str = ""
) -> Panel:
    """Axes follow the first loss and not α, so that a blow-up leaves through the top."""
    floor = problem.bowl.floor
    first = max(max(float(loss[0]) for loss in losses), floor) or problem.spread**2
    highest = max(float(loss.max()) for loss in losses)
    top = first * (2.5 if highest > 1.5 * first else 1.1 if highest < 1.05 * first else 1.6)
    lowest = max(min(float(loss.min()) for loss in losses), problem.close**2 / 1e4)
    if floor > lowest / 100:
        lowest = min(lowest, floor)
    log_range = (
        math.log10(min(lowest, first)) - 0.25,
        math.log10(min(max(highest, first), first * 1e4)) + 0.25,
    )
    across = (-0.02 * max(epochs, 1), 1.03 * max(epochs, 1))
    x = axis("epoch", across, **({"dtick": 1} if epochs < 6 else {}))
    linear = axis("loss", (-0.04 * top, top))
    log = axis("loss", log_range, type="log", exponentformat="power", minorloglabels="complete")
    best = Mark("line", [np.array(across), floor], color="best", size=1.6, dash=DASHED)
    return Panel(
        "loss",
        f"Loss {muted(LOSS_FORMULAS[problem.loss])}",
        description="The loss after each epoch.",
        legend=keys + legend(("╍", "best", "lowest possible")),
        views=[
            View(flat_layout(x, linear), [best, *marks], "Linear"),
            View(
                flat_layout(x, log), [best, *marks] if floor >= 10 ** log_range[0] else marks, "Log"
            ),
        ],
        revision=f"{epochs} {first}",
        gesture="hover",
    )
