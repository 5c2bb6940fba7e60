"""The loss over two parameters, as a contour map and as a 3D surface."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from linreg_core.checks import Array
from linreg_core.objective import Objective
from linreg_core.surface import Window, contours, cut, loss_grid
from linreg_io.messages import say
from linreg_ui.charts.figures import (
    Figure,
    Frame,
    axis,
    color,
    flat_layout,
    rulers,
    solid_layout,
    to_json,
)
from linreg_ui.charts.markup import legend, muted, noted
from linreg_ui.charts.tracks import surface_axes
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.backdrop import Arrows, Backdrop, Contours
from linreg_ui.player.scene import Mark, Panel, View, channel
from linreg_ui.text import number

# A contour for each colour of the scale in player.css. These are their distances from the best
# line, as shares of the window's corner. They crowd towards the bottom, so that the floor shows.
_LEVELS = (np.arange(1, 13) / 12) ** 1.6
_FIELD = (15, 8)
_SCALED = {
    "center": "for centred x",
    "standardize": "for standardised x",
    "minmax": "for x scaled to 0…1",
}


class Terrain(NamedTuple):
    """The loss over two parameters, and where the runs start on it.

    `frame` is the part to show. `window` holds it, with the bottom in its middle.
    """

    objective: Objective
    window: Window
    frame: Frame
    starts: list[Array]
    symbols: list[str]
    note: str

    @classmethod
    def of(
        cls, experiment: Experiment, starts: Sequence[Array], also: Sequence[Array] = ()
    ) -> "Terrain":
        """The frame takes in each θ of `starts` and `also`. It does not depend on α."""
        problem, axes = experiment.problem, surface_axes(experiment)
        objective = cut(problem.objective, axes, problem.optimum)
        bottom, names = problem.optimum[axes], experiment.settings.symbols
        usual = Window.around(objective, bottom, np.zeros(2), problem.spread)
        wanted = [theta[axes] for theta in (*starts, *also)]
        if experiment.features == 1:
            # Long steps swing across the valley to the start's mirror image, then to and fro.
            turn = _turn(objective, bottom, np.zeros(2))
            wanted += [2 * turn, bottom + turn, bottom - turn]
            wanted += [_turn(objective, bottom, start) for start in starts]
            note = _SCALED.get(problem.scaling, "")
            symbols = [symbol + "′" * bool(note) for symbol in (names.m, names.b)]
        else:
            note = say("{b} held at its best", b=names.b)
            if experiment.features > 2:
                note = "other weights held at their best"
            symbols = [experiment.split.encoder.labels[i] for i in axes]
        # A side moves only for a point beyond it, so that axes do not move without need.
        gaps = np.reshape(wanted, (-1, 2)) - bottom
        reach = np.array([(side * gaps).max(axis=0, initial=0) for side in (-1, 1)])
        below, above = np.where(reach > usual.half, 1.15 * reach, usual.half)
        across, up = zip((bottom - below).tolist(), (bottom + above).tolist(), strict=True)
        window = Window(bottom, np.maximum(below, above))
        return cls(
            objective, window, (across, up), [theta[axes] for theta in starts], symbols, note
        )

    def squared(self) -> "Terrain":
        """The same terrain with as much of one parameter as of the other."""
        square = Window(self.window.bottom, np.full(2, self.window.half.max()))
        return self._replace(window=square, frame=(square.interval(0), square.interval(1)))


def _turn(objective: Objective, bottom: Array, start: Array) -> Array:
    """Where a path comes down the steep side and turns along the valley, whatever its α."""
    steepest = np.linalg.svd(objective.a, full_matrices=False).Vh[0]
    return np.asarray(start - (start - bottom) @ steepest * steepest)


def path_mark(*channels: str, color: str = "model", track: int = 0, label: str = "") -> Mark:
    at = [channel(name) for name in channels]
    return Mark("trail", at, color=color, size=2.4, track=track, label=label)


def _rings(terrain: Terrain) -> tuple[Array, Array]:
    """The contours from the lowest up, and the loss on each."""
    objective, window = terrain.objective, terrain.window
    corners = np.array(list(product(*terrain.frame)))
    depth = float(objective.distance(window.bottom))
    reach = np.sqrt(max(0.0, float(objective.distance(corners).max()) ** 2 - depth**2))
    rings = contours(objective, window, _LEVELS * reach)
    return rings, objective.loss(rings[:, 0])


def _downhill(terrain: Terrain) -> Arrows:
    """−∇L on a grid, scaled so that the longest arrow spans the window."""
    cells = zip(terrain.frame, _FIELD, strict=True)
    middles = (np.linspace(*interval, 2 * count + 1)[1::2] for interval, count in cells)
    at = np.stack(np.meshgrid(*middles), axis=-1).reshape(-1, 2)
    step = -terrain.objective.gradient(at)
    step /= np.abs(step / terrain.window.half).max() or 1.0
    return Arrows(*at.T, *step.T)


def _with_landmarks(bottom: Sequence[float], marks: Sequence[Mark]) -> list[Mark]:
    """The star and each path's start lie over the paths. An arrow comes last, to avoid them."""
    paths = [mark for mark in marks if mark.kind == "trail"]
    starts = [replace(path, kind="start", color="ink", size=2.6) for path in paths]
    others = [mark for mark in marks if mark.kind != "trail"]
    return [*paths, Mark("star", bottom, color="best"), *starts, *others]


def map_panel(terrain: Terrain, marks: Sequence[Mark], keys: str = "") -> Panel:
    window, (m, b) = terrain.window, terrain.symbols
    rings, losses = _rings(terrain)
    labels = [say("loss {loss}", loss=number(loss)) for loss in losses]
    bands = Contours(list(rings[..., 0]), list(rings[..., 1]), labels, window.bottom, window.half)
    bare = {"showgrid": False, "zeroline": False}
    x = axis(say("slope {m}", m=m), terrain.frame[0], **bare)
    y = axis(say("intercept {b}", b=b), terrain.frame[1], **bare)
    marks = _with_landmarks(list(window.bottom), marks)
    return Panel(
        "map",
        noted("Loss map", terrain.note),
        description="Contour map of the loss over the slope and the intercept, with the path.",
        legend=legend(("○", "ink", "start"), ("★", "best", "best")) + keys,
        backdrop=Backdrop(contours=bands, arrows=_downhill(terrain)),
        views=[
            View(flat_layout(x, y), marks),
            View(flat_layout(x, y | {"scaleanchor": "x"}), marks),
        ],
    )


def surface_panel(terrain: Terrain) -> Panel:
    objective, window, frame, (start,), symbols, note = terrain
    rings, losses = _rings(terrain)
    lowest = float(objective.loss(window.bottom))
    # The walls are cut off a little above the start, so that the floor is not flattened.
    rise = max(losses[-5] - lowest, 1.15 * (float(objective.loss(start)) - lowest)) or 1.0
    intervals = *frame, (lowest - 0.01 * rise, lowest + rise)
    turn = _along_valley(terrain)
    # The wall between the bottom and the camera, in a box that is about half as deep as wide.
    steps = np.linspace(0.1, 1, 10)
    way = [0.55 * np.tan(turn) * window.half[0], frame[1][0] - window.bottom[1]]
    front = window.bottom + np.outer(steps, way)
    wall = float(np.max(np.minimum((objective.loss(front) - lowest) / rise, 1) / steps))
    heights = loss_grid(objective, *(np.linspace(*interval, 25) for interval in frame))
    skyline = _skyline((heights - lowest) / rise)
    layout = solid_layout(*intervals, turn=turn, wall=wall, skyline=skyline)
    marks = _with_landmarks([*window.bottom, lowest], [path_mark("u", "v", "height")])
    return Panel(
        "surface",
        noted("Loss surface", note),
        description="The loss as a bowl in three dimensions, with the path running down it.",
        legend=muted("drag to turn"),
        traces=to_json([_mesh(window.bottom, lowest, rings, losses)]),
        backdrop=rulers(*zip([*symbols, "loss"], intervals, strict=True)),
        views=[View(layout, marks)],
    )


def _mesh(bottom: Array, lowest: float, rings: Array, losses: Array) -> Figure:
    """Triangles from each contour to the next, in the map's colours. No grid breaks up a ravine."""
    bands, points, _ = rings.shape
    x, y = np.vstack([np.tile(bottom, (points, 1)), *rings]).T
    corner = (points * np.arange(bands)[:, None] + np.arange(points - 1)).ravel()
    scale = []
    for band in range(bands):
        fill, line = color(f"level{band}"), color(f"level{max(0, band - 2)}")
        stops = (0, fill), (0.94, fill), (0.94, line), (1, line)
        scale += [[(band + share) / bands, tint] for share, tint in stops]
    return {
        "type": "mesh3d",
        "x": x,
        "y": y,
        "z": np.repeat([lowest, *losses], points),
        "i": np.r_[corner, corner + 1],
        "j": np.r_[corner + points, corner + points],
        "k": np.r_[corner + 1, corner + points + 1],
        "intensity": np.repeat(np.arange(bands + 1), points),
        "colorscale": scale,
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
    }


def _skyline(heights: Array) -> Array:
    """For each column of a grid, the front and the back end of what is not cut off at 1."""
    shares, points = np.linspace(0, 1, len(heights)), []
    for u, column in zip(shares, heights.T, strict=True):
        if (kept := np.flatnonzero(column <= 1)).size:
            for row in (max(kept[0] - 1, 0), min(kept[-1] + 1, len(column) - 1)):
                points.append((u, shares[row], min(column[row], 1)))
    return np.array(points)


def _along_valley(terrain: Terrain) -> float:
    """A camera angle from which one looks into the valley, and not at the back of a wall."""
    scaled = terrain.objective.a * terrain.window.half
    return float(np.copysign(0.34, scaled[:, 0] @ scaled[:, 1] + 1e-9 * np.sum(scaled**2)))
