"""The panel of the data: the points of one feature, and lines through them."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_core.checks import Array
from linreg_core.surface import Interval
from linreg_io.messages import say, say_count
from linreg_ui.charts.figures import DASHED, Frame, axis, dots, flat_layout, padded
from linreg_ui.charts.markup import legend, noted
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.backdrop import Backdrop
from linreg_ui.player.scene import Mark, Moving, Panel, View, channel

SHOWN_POINTS = 1500


def points(experiment: Experiment, most: int = SHOWN_POINTS) -> tuple[Array, Array]:
    """Those on screen, or an even spread of them that starts after a sample's extremes."""
    x, y = experiment.split.train.shown(SHOWN_POINTS)
    stride = -(-len(y) // most)
    return x[stride - 1 :: stride, 0], y[stride - 1 :: stride]


def without_tails(values: Array) -> Array:
    """Where the outer 1% at each end take up a third of the range, they are moved in to the rest.

    Of 100 values or fewer, each one counts.
    """
    outer = (len(values) - 1) // 100
    low, high = np.sort(values)[[outer, -1 - outer]]
    return np.clip(values, low, high) if 0 < high - low < np.ptp(values) * 2 / 3 else values


def bulk(experiment: Experiment) -> tuple[Array, Array]:
    """The points that the axes make room for. The player tells how many others lie outside."""
    x, y = points(experiment)
    return without_tails(x), without_tails(y)


def frame_of(x: Array, y: Array) -> Frame:
    """Axes for some points. They take in y = 0 where it is near, since the line starts there."""
    reach = 1.5 * float(np.ptp(y)) or math.inf
    near_zero = y.min() - reach <= 0 <= y.max() + reach
    return padded(x), padded(np.append(y, 0.0) if near_zero else y)


def line_at(x: Array | float) -> Moving:
    """The height of the current line over fixed values of x."""
    return channel("m") * x + channel("b")


def line_mark(across: Interval, color: str = "model", track: int = 0, label: str = "") -> Mark:
    ends = np.array(padded(across, 20))
    return Mark("line", [ends, line_at(ends)], color=color, size=3, track=track, label=label)


def fit_marks(experiment: Experiment, across: Interval) -> list[Mark]:
    """The current line, over its residuals."""
    x, y = points(experiment, 120)
    size, opacity = (1.6, 0.6) if len(x) <= 30 else (1, 0.3)
    residuals = Mark("segments", [x, y], [x, line_at(x)], size=size, opacity=opacity)
    return [residuals, line_mark(across)]


def points_panel(
    experiment: Experiment, frame: Frame, marks: Sequence[Mark], keys: str = ""
) -> Panel:
    """The points, the best line, and `marks` on top."""
    (x, y), (x_title, y_title) = points(experiment), experiment.titles
    ends = np.array(padded(frame[0], 20))
    heights = experiment.problem.predict(experiment.problem.optimum, ends[:, None])
    best = Mark("line", [ends, heights], color="best", size=2.2, dash=DASHED)
    shown = say_count("{n:,} point", "{n:,} points", len(x))
    if len(x) < experiment.rows:
        shown = say("sample: {n:,} of {rows:,}", n=len(x), rows=experiment.rows)
    layout = flat_layout(axis(x_title, frame[0]), axis(y_title, frame[1]))
    return Panel(
        "fit",
        noted("Data", shown),
        description=say(
            "{y} against {x}, with the current and the best line.", x=x_title, y=y_title
        ),
        legend=keys + legend(("╍", "best", "best line")),
        backdrop=Backdrop(dots(x, y)),
        views=[View(layout, [best, *marks])],
    )
