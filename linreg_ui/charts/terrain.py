"""The loss over two parameters, as a contour map and as a 3D surface."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linreg_core.checks import Array
from linreg_core.objective import Objective
from linreg_core.surface import Window, contours, cut, loss_grid
from linreg_io.messages import say, shorten
from linreg_ui.charts.figures import axis, color, flat_layout, sized, solid_layout, to_json, trace
from linreg_ui.charts.markup import legend, muted, noted
from linreg_ui.charts.tracks import surface_axes
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Mark, Panel, View, channel
from linreg_ui.text import number

_GRID = 33
# Distances from the best line, as shares of the window's corner. They crowd towards the bottom,
# so that the valley floor shows, and go on past the window for when it is widened.
_LEVELS = np.array([3, 2, 1.3, 0.9, 0.66, 0.46, 0.31, 0.195, 0.11, 0.055, 0.022, 0.007])
_SCALED = {
    "center": "for centred x",
    "standardize": "for standardised x",
    "minmax": "for x scaled to 0…1",
}
_HELD = {2: "b held at its best", 3: "other weights held at their best"}


class Terrain(NamedTuple):
    """The loss over two parameters, the part of it to show, and where the runs start on it."""

    objective: Objective
    window: Window
    starts: list[Array]
    symbols: list[str]
    note: str

    @classmethod
    def of(
        cls, experiment: Experiment, starts: Sequence[Array], also: Sequence[Array] = ()
    ) -> "Terrain":
        """The window takes in each θ of `starts` and `also`."""
        problem, axes = experiment.problem, surface_axes(experiment)
        objective = cut(problem.objective, axes, problem.optimum)
        window = Window.around(objective, problem.optimum[axes], np.zeros(2), problem.spread)
        for theta in (*starts, *also):
            window = window.including(theta[axes])
        if experiment.features == 1:
            note = _SCALED.get(problem.scaling, "")
            symbols = [symbol + "′" * bool(note) for symbol in "mb"]
        else:
            note = _HELD[min(experiment.features, 3)]
            symbols = [shorten(experiment.split.encoder.labels[i], 14) for i in axes]
        return cls(objective, window, [theta[axes] for theta in starts], symbols, note)


def path_mark(*channels: str, color: str = "model", track: int = 0, label: str = "") -> Mark:
    """Thin and a little transparent, so that a dense zig-zag hides nothing under it."""
    at = [channel(name) for name in channels]
    return Mark("trail", at, color=color, size=1.9, opacity=0.75, track=track, label=label)


def map_panel(terrain: Terrain, marks: Sequence[Mark], keys: str = "") -> Panel:
    objective, window, starts, (m, b), note = terrain
    corners = window.bottom + window.half * np.array([[1, 1], [1, -1]])
    depth = float(objective.distance(window.bottom))
    reach = np.sqrt(max(0.0, float(objective.distance(corners).max()) ** 2 - depth**2))
    rings = [
        trace(
            "lines",
            ring[:, 0],
            ring[:, 1],
            say("loss {loss}", loss=number(float(objective.loss(ring[0])))),
            fill="toself",
            fillcolor=color("level"),
            line={"color": color("contour"), "width": 1},
            hoveron="points",
        )
        for ring in contours(objective, window, _LEVELS * reach)
    ]
    star = {"symbol": "star", "size": sized(19), "color": color("best")}
    hover = say("lowest loss at {m}, {b}", m="%{x:,.5~g}", b="%{y:,.5~g}")
    bottom = trace("markers", window.bottom[:1], window.bottom[1:], hover, marker=star)
    x = axis(say("slope {m}", m=m), window.interval(0), showgrid=False)
    y = axis(say("intercept {b}", b=b), window.interval(1), showgrid=False)
    marks = [*(Mark("dots", list(start), color="ink", size=4) for start in starts), *marks]
    return Panel(
        "map",
        noted("Loss map", note),
        description="Contour map of the loss over the slope and the intercept, with the path.",
        legend=legend(("●", "ink", "start"), ("★", "best", "best")) + keys,
        traces=to_json([*rings, bottom]),
        views=[
            View(flat_layout(x, y), marks, "Fill"),
            View(flat_layout(x, y | {"scaleanchor": "x"}), marks, "Equal axes"),
        ],
    )


def surface_panel(terrain: Terrain) -> Panel:
    objective, window, (start,), symbols, note = terrain
    us, vs = (np.linspace(*window.interval(i), _GRID) for i in (0, 1))
    heights = loss_grid(objective, us, vs)
    lowest = float(objective.loss(window.bottom))
    surface = {"type": "surface", "x": us, "y": vs, "z": heights} | {
        "colorscale": [[0, color("low")], [0.05, color("middle")], [1, color("high")]],
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.85, "diffuse": 0.25, "specular": 0},
        "contours": {name: {"highlight": False} for name in "xyz"},
    }
    rise = float(heights.max()) - lowest
    axes = [(symbols[i], window.interval(i)) for i in (0, 1)]
    layout = solid_layout(
        *axes, ("loss", (lowest - 0.01 * rise, lowest + rise)), turn=_side_view(window)
    )
    marks = [
        Mark("dots", [*window.bottom, lowest], color="best", size=7.5),
        Mark("dots", [*start, float(objective.loss(start))], color="ink", size=4),
        path_mark("u", "v", "height"),
    ]
    return Panel(
        "surface",
        noted("Loss surface", note),
        description="The loss as a bowl in three dimensions, with the path running down it.",
        legend=muted("drag to turn"),
        traces=to_json([surface]),
        views=[View(layout, marks)],
    )


def _side_view(window: Window) -> float:
    """A camera angle from which the way from zero to the bottom runs across the picture."""
    across, deep = window.bottom / window.half
    # Never quite along an axis, where its labels would pile up.
    return float(np.copysign(np.clip(np.arctan2(abs(deep), abs(across)), 0.3, 1.2), across * deep))
