"""What stands still under a chart and is too slow as Plotly traces. web/backdrop.js paints it."""

import pickle
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from linreg_core.checks import Array


@dataclass(frozen=True, eq=False)
class Dots:
    x: Array
    y: Array
    radius: float
    opacity: float


@dataclass(frozen=True, eq=False)
class Contours:
    """Closed curves from the lowest up, each with its label, that fill `centre` ± `half`.

    Farther out, the browser enlarges the last curve about the centre.
    """

    x: Sequence[Array]
    y: Sequence[Array]
    labels: Sequence[str]
    centre: Array
    half: Array


@dataclass(frozen=True, eq=False)
class Arrows:
    """A field: at each (x, y), the vector (dx, dy)."""

    x: Array
    y: Array
    dx: Array
    dy: Array


@dataclass(frozen=True, eq=False)
class Ruler:
    """An axis of a 3D chart. Its `ticks` run from 0 to 1 along it."""

    title: str
    ticks: Sequence[float]
    labels: Sequence[str]


@dataclass(eq=False)
class Backdrop:
    """The viewer switches `arrows` on. The browser paints anew only when `key` changes."""

    dots: Dots | None = None
    contours: Contours | None = None
    arrows: Arrows | None = None
    rulers: Sequence[Ruler] = ()
    key: int = field(init=False)

    def __post_init__(self) -> None:
        self.key = zlib.crc32(pickle.dumps((self.dots, self.contours, self.arrows, self.rulers)))
