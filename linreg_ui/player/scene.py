"""What the player can show. web/types.d.ts is the other side of this contract.

A *track* is one run: named channels with one value per frame. A *mark* is drawn from the
channels of the frame on screen, on a canvas over a Plotly figure that stands still.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from linreg_ui.player.backdrop import Backdrop

Series = NDArray[np.floating[Any]]
Track = dict[str, Series]
Shape = float | Series


@dataclass(frozen=True, eq=False)
class Moving:
    """Coordinates that change with the frame: a sum of channel × shape terms.

    `channel("m") * x + channel("b")` is a line over the fixed values x.
    """

    terms: tuple[tuple[str | None, Shape], ...]

    def __mul__(self, shape: Shape) -> "Moving":
        return Moving(tuple((name, old * shape) for name, old in self.terms))

    def __add__(self, other: "Moving | Shape") -> "Moving":
        return Moving(self.terms + _moving(other).terms)


Coordinates = Sequence[Moving | Shape]


def channel(name: str) -> Moving:
    return Moving(((name, 1.0),))


def _moving(value: Moving | Shape) -> Moving:
    return value if isinstance(value, Moving) else Moving(((None, value),))


@dataclass(eq=False)
class Mark:
    """`at` and `to` are (x, y) or (x, y, z). `color` names a colour of web/player.css.

    trail     the path of single channels up to this frame, with a dot at its head
    line      a line through the points `at`
    dots      a dot on each point `at`; the first can carry `label` and the channel `value`
    segments  a stroke from each `at` to its `to`
    arrow     one arrow from `at` to `to`
    start     a ring around the first frame's `at`
    star      a star on `at`
    squares   a square on each upright segment from `at` to `to`

    During play a mark `glides` from one frame to the next, or else jumps.
    """

    kind: Literal["trail", "line", "dots", "segments", "arrow", "start", "star", "squares"]
    at: Coordinates
    to: Coordinates = ()
    color: str = "model"
    size: float = 2.0
    opacity: float = 1.0
    dash: Sequence[float] = ()
    track: int = 0
    label: str = ""
    value: str = ""
    glides: bool = True

    def __post_init__(self) -> None:
        self.at = [_moving(axis) for axis in self.at]
        self.to = [_moving(axis) for axis in self.to]


@dataclass(frozen=True, eq=False)
class View:
    """One way to look at a panel. The browser switches between views without asking Python.

    `layout` is a Plotly layout as JSON text, so that the browser sees at once whether it changed.
    """

    layout: str
    marks: Sequence[Mark]
    label: str = ""


@dataclass(frozen=True, eq=False)
class Editable:
    """Points that the viewer may add, drag and remove. `stroke` is the last edit that they hold."""

    x: Series
    y: Series
    stroke: int
    most: int


@dataclass(frozen=True, eq=False)
class Panel:
    """A chart (`traces` and `views`) or plain `html`. `title`, `legend` and `html` are markup.

    The viewer's zoom is kept while `revision` stays the same, or without one, the layout.
    """

    id: str
    title: str
    description: str = ""
    legend: str = ""
    html: str = ""
    traces: str = "[]"
    backdrop: Backdrop | None = None
    views: Sequence[View] = ()
    revision: str = ""
    gesture: Literal["", "start", "line", "pick", "points", "hover"] = ""
    points: Editable | None = None

    def opening_on(self, label: str) -> "Panel":
        """The same panel with that view first."""
        return replace(self, views=sorted(self.views, key=lambda view: view.label != label))


@dataclass(frozen=True)
class Tick:
    """A mark on a slider, at a `share` of its length."""

    kind: Literal["best", "limit"]
    value: float
    share: float
    label: str
    meaning: str


@dataclass(frozen=True, eq=False)
class Slider:
    """A slider for one setting. It stops at `rungs`, and rests at the one nearest to `value`.

    `ladder` is the id of the runs that go with it, which are sent after the scene.
    With another channel than v as the dot's `up`, only u moves, and only by the dot.
    """

    setting: str
    symbol: str
    label: str
    value: float
    rungs: NDArray[np.float64]
    nearest: int
    marks: Sequence[Tick]
    ladder: str


@dataclass(frozen=True, eq=False)
class Handles:
    """What moves the start: a dot on the panel with the gesture "start", and the `line` itself.

    The start is the place (u, v) of the first frame. It moves by `per_slope` when the line's
    slope grows by 1, and by `per_height` when the line rises by 1. `low` and `high` are corners
    of the map, and `grid` is the id of the runs that start in it, which are sent after the scene.
    With another channel than v as the dot's `up`, only u moves, and only by the dot.
    """

    line: Mark
    per_slope: Sequence[float]
    per_height: Sequence[float]
    low: Sequence[float]
    high: Sequence[float]
    grid: str = ""
    up: str = "v"


@dataclass(frozen=True)
class Cue:
    """Where the playhead starts. The player obeys it when the `page` or the `id` changes."""

    page: str = ""
    id: str = ""
    epoch: float = 0
    play: bool = True
    present: bool = False


@dataclass(eq=False)
class Scene:
    """`areas` and `rows` place the panels by their ids, as in a CSS grid.

    With `paging`, a clicker's keys are reported to Python instead of stepping through epochs.
    An epoch takes `steps` presses of a key. A long run has a frame for each step `near` one
    epoch, and the player asks for another such stretch when it needs one, unless that is None.
    `heard` is the number of the last gesture that it answers, also one that changed nothing.
    """

    tracks: Sequence[Track]
    panels: Sequence[Panel]
    areas: Sequence[str]
    rows: str = "none"
    header: str = ""
    card: str = ""
    alpha: float | None = None
    status: str = ""
    sliders: Sequence[Slider] = ()
    handles: Handles | None = None
    heard: int = 0
    cue: Cue = field(default_factory=Cue)
    paging: bool = False
    steps: int = 1
    near: float | None = None

    def showing(self, areas: Sequence[str]) -> "Scene":
        """The same scene with only the panels that these rows name."""
        by_id = {panel.id: panel for panel in self.panels}
        shown = [by_id[name] for name in dict.fromkeys(" ".join(areas).split())]
        return replace(self, panels=shown, areas=areas, rows="none")

    def placed(self) -> "Scene":
        """The same scene without the panels that its own areas leave out."""
        named = " ".join(self.areas).split()
        return replace(self, panels=[panel for panel in self.panels if panel.id in named])


@dataclass(frozen=True, eq=False)
class Ladder:
    """A thinned run for each rung of a slider, laid end to end: rung i stops at ends[i]."""

    setting: str
    id: str
    channels: Track
    ends: Sequence[int]
    statuses: Sequence[str]
    verdicts: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Grid:
    """Thinned runs from side × side starts between two corners, laid end to end with u first.

    The player lays parabolas through the nearest 3 × 3 of them. Where that is `exact`, it holds
    outside the corners too. The channels in `powers` are never negative, and are interpolated in
    that power. `remark` stands in for the verdict.
    """

    id: str
    epoch: Series
    channels: Track
    side: int
    low: Sequence[float]
    high: Sequence[float]
    exact: bool
    powers: Mapping[str, int]
    remark: str
    setting: str = "start"
