"""Points edited by hand, with undo."""

from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg_core.checks import Array
from linreg_core.surface import Interval
from linreg_io.datasets import Dataset
from linreg_ui.scenes.figures import padded
from linreg_ui.scenes.panels import frame_of

MAX_POINTS = 500
_UNDO_STEPS = 100


def _dataset(x: Array, y: Array, names: tuple[str, str]) -> Dataset:
    frame = pd.DataFrame({names[0]: x, names[1]: y}, index=pd.RangeIndex(1, len(x) + 1))
    return Dataset("points", "Your points", frame, *names)


@dataclass(eq=False)
class Drawing:
    """`history` ends with the points as they are now. Rows may have gaps while they are typed."""

    history: list[Dataset] = field(default_factory=list)
    frame: tuple[Interval, Interval] = ((0, 1), (0, 1))
    id: str = ""
    # The last stroke of the pointer. All reports of one drag make one step of the undo.
    stroke: int = 0
    _in_stroke: bool = False

    @property
    def dataset(self) -> Dataset:
        return self.history[-1]

    @property
    def points(self) -> Array:
        """The complete rows, with shape (n, 2)."""
        return self.dataset.frame.dropna().to_numpy()

    def copy(self, x: Array, y: Array, names: tuple[str, str]) -> None:
        """Start from other data. Undo brings an earlier drawing back."""
        distinct = names[0], names[1] + " (y)" * (names[0] == names[1])
        self._push(_dataset(x, y, distinct))
        self.id = uuid4().hex
        self._reframe()

    def edit(self, rows: ArrayLike, stroke: int | None = None) -> None:
        points = np.array(rows, dtype=float).reshape(-1, 2)
        if stroke is not None and stroke == self.stroke and self._in_stroke:
            self.history.pop()
        self._push(_dataset(points[:, 0], points[:, 1], (self.dataset.x, self.dataset.y)))
        if stroke is not None:
            self.stroke, self._in_stroke = stroke, True
        elif not self._fits():
            self._reframe()

    def undo(self) -> None:
        if len(self.history) > 1:
            undone = self.history.pop()
            self._in_stroke = False
            if not self._fits() or (undone.x, undone.y) != (self.dataset.x, self.dataset.y):
                self._reframe()

    def _push(self, dataset: Dataset) -> None:
        self.history = [*self.history[-_UNDO_STEPS:], dataset]
        self._in_stroke = False

    def _fits(self) -> bool:
        low, high = np.transpose(self.frame)
        return bool(((low <= self.points) & (self.points <= high)).all())

    def _reframe(self) -> None:
        """Axes with room to draw around the points."""
        if len(self.points):
            across, up = frame_of(*self.points.T)
            self.frame = padded(across, 0.12), padded(up, 0.08)
