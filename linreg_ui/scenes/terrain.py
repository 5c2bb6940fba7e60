"""The loss over two parameters, as a contour map and as a 3D surface."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_core import Problem
from linreg_core.bowl import Bowl
from linreg_core.checks import Array
from linreg_core.surface import Window, contours, loss_grid
from linreg_ui.player.scene import Mark, Panel, View, channel
from linreg_ui.scenes.figures import Figure, axis, color, flat_layout, sized, solid_layout, to_json
from linreg_ui.scenes.markup import legend, muted
from linreg_ui.text import number

_GRID = 33
# Distances from the best line, as shares of the window's corner. They crowd towards the bottom,
# so that the valley floor shows, and go on past the window for when it is widened.
_LEVELS = np.array([3, 2, 1.3, 0.9, 0.66, 0.46, 0.31, 0.195, 0.11, 0.055, 0.022, 0.007])
SCALED_X = {"center": "centred x", "standardize": "standardised x", "minmax": "x scaled to 0…1"}


@dataclass(frozen=True)
class Terrain:
    """A bowl over two parameters, the part of it to show, and the names of its axes."""

    bowl: Bowl
    window: Window
    names: tuple[str, str]
    symbols: tuple[str, str]
    note: str = ""

    @classmethod
    def of_line(cls, problem: Problem, starts: Sequence[Array]) -> "Terrain":
        window = Window.around(problem.bowl, problem.optimum, np.zeros(2), problem.spread)
        for start in starts:
            window = window.including(start)
        scaled = SCALED_X.get(problem.scaling, "")
        m, b = (symbol + "′" * bool(scaled) for symbol in "mb")
        return cls(
            problem.bowl,
            window,
            (f"slope {m}", f"intercept {b}"),
            (m, b),
            scaled and f"for {scaled}",
        )

    @property
    def axes(self) -> list[Figure]:
        return [axis(self.names[i], self.window.interval(i), showgrid=False) for i in (0, 1)]

    @property
    def revision(self) -> str:
        return f"{self.names}{self.window.bottom}{self.window.half}"

    def title(self, name: str) -> str:
        return f"{name} {muted(self.note)}" if self.note else name


def path_mark(*channels: str, color: str = "model", track: int = 0, label: str = "") -> Mark:
    """Thin and a little transparent, so that a dense zig-zag hides nothing under it."""
    at = [channel(name) for name in channels]
    return Mark("trail", at, color=color, size=1.9, opacity=0.75, track=track, label=label)


def start_mark(*start: float) -> Mark:
    return Mark("dots", start, color="ink", size=4)


def map_panel(terrain: Terrain, marks: Sequence[Mark], key: str = "") -> Panel:
    bowl, window = terrain.bowl, terrain.window
    corners = window.bottom + window.half * np.array([[1, 1], [1, -1]])
    depth = float(bowl.distance(window.bottom))
    distances = _LEVELS * np.sqrt(max(0.0, float(bowl.distance(corners).max()) ** 2 - depth**2))
    rings = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": ring[:, 0],
            "y": ring[:, 1],
            "fill": "toself",
            "fillcolor": color("level"),
            "line": {"color": color("contour"), "width": 1},
            "hoveron": "points",
            "hovertemplate": f"loss {number(float(bowl.loss(ring[0])))}<extra></extra>",
        }
        for ring in contours(bowl, window, distances)
    ]
    star = {"symbol": "star", "size": sized(19), "color": color("best")}
    bottom = {"x": window.bottom[:1], "y": window.bottom[1:], "marker": star}
    hover = {"hovertemplate": "lowest loss at %{x:,.5~g}, %{y:,.5~g}<extra></extra>"}
    x, y = terrain.axes
    return Panel(
        "map",
        terrain.title("Loss map"),
        description=f"Contour map of the loss over {' and '.join(terrain.names)}, with the path.",
        legend=key or legend(("●", "ink", "start"), ("★", "best", "best")),
        traces=to_json([*rings, {"type": "scatter", "mode": "markers"} | bottom | hover]),
        views=[
            View(flat_layout(x, y), marks, "Fill"),
            View(flat_layout(x, y | {"scaleanchor": "x"}), marks, "Equal axes"),
        ],
        revision=terrain.revision,
    )


def surface_panel(terrain: Terrain, marks: Sequence[Mark]) -> Panel:
    bowl, window = terrain.bowl, terrain.window
    us, vs = (np.linspace(*window.interval(i), _GRID) for i in (0, 1))
    heights = loss_grid(bowl, us, vs)
    lowest = float(bowl.loss(window.bottom))
    surface = {
        "type": "surface",
        "x": us,
        "y": vs,
        "z": heights,
        "colorscale": [[0, color("low")], [0.05, color("middle")], [1, color("high")]],
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.85, "diffuse": 0.25, "specular": 0},
        "contours": {name: {"highlight": False} for name in "xyz"},
    }
    rise = float(heights.max()) - lowest
    axes = [(terrain.symbols[i], window.interval(i)) for i in (0, 1)]
    layout = solid_layout(
        *axes, ("loss", (lowest - 0.01 * rise, lowest + rise)), turn=_side_view(window)
    )
    bottom = Mark("dots", [*window.bottom, lowest], color="best", size=7.5)
    return Panel(
        "surface",
        terrain.title("Loss surface"),
        description="The loss as a bowl in three dimensions, with the path running down it.",
        legend=muted("drag to turn"),
        traces=to_json([surface]),
        views=[View(layout, [bottom, *marks])],
    )


def _side_view(window: Window) -> float:
    """A camera angle from which the way from zero to the bottom runs across the picture."""
    across, deep = window.bottom / window.half
    # Never quite along an axis, where its labels would pile up.
    return float(np.copysign(np.clip(np.arctan2(abs(deep), abs(across)), 0.3, 1.2), across * deep))


def descent_panels(terrain: Terrain, start: Array, height: str = "loss") -> tuple[Panel, Panel]:
    """One run on the map and on the surface. Its track has u, v, and may have du and dv."""
    here = [channel("u"), channel("v")]
    ahead = [channel("u") + channel("du"), channel("v") + channel("dv")]
    step = Mark("arrow", here, ahead, color="gradient", size=2.6)
    key = legend(("●", "ink", "start"), ("★", "best", "best"), ("➜", "gradient", "next step"))
    flat = map_panel(terrain, [start_mark(*start), step, path_mark("u", "v")], key)
    top = start_mark(*start, float(terrain.bowl.loss(start)))
    solid = surface_panel(terrain, [top, path_mark("u", "v", height)])
    return replace(flat, gesture="start"), solid
