"""Points edited by hand, with undo."""

from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg_core.checks import Array
from linreg_io.datasets import Dataset

MAX_POINTS = 500
_UNDO_STEPS = 100


@dataclass(eq=False)
class Drawing:
    """`history` ends with the points as they are now. Rows may have gaps while they are typed.

    `framed` are the points that the axes were fitted to, so that they hold still during edits.
    `stroke` numbers the pointer's strokes. All reports of one drag make one step of the undo.
    """

    history: list[Dataset] = field(default_factory=list)
    framed: Array = field(default_factory=lambda: np.eye(2))
    stroke: int = 0
    _in_stroke: bool = False

    @property
    def dataset(self) -> Dataset:
        return self.history[-1]

    @property
    def points(self) -> Array:
        """The complete rows, with shape (n, 2)."""
        return self.dataset.frame.dropna().to_numpy()

    def start(self, rows: ArrayLike, x: str, y: str, version: str = "") -> None:
        """Begin with other points. Undo brings an earlier drawing back."""
        self._push(rows, x, y + "′" * (x == y), version or uuid4().hex)
        self._reframe()

    def edit(self, rows: ArrayLike, stroke: int | None = None) -> None:
        now, same_stroke = self.dataset, self._in_stroke and stroke == self.stroke
        self._push(rows, now.x, now.y, now.version)
        if same_stroke:
            del self.history[-2]
        if stroke is not None:
            self.stroke, self._in_stroke = stroke, True
        elif not self._fits():
            self._reframe()

    def undo(self) -> None:
        self._in_stroke = False
        if len(self.history) > 1:
            undone = self.history.pop()
            if undone.version != self.dataset.version or not self._fits():
                self._reframe()

    def _push(self, rows: ArrayLike, x: str, y: str, version: str) -> None:
        points = np.array(rows, dtype=float).reshape(-1, 2)
        frame = pd.DataFrame(points, pd.RangeIndex(1, len(points) + 1), [x, y])
        dataset = Dataset("points", "Your points", frame, x, y, version=version)
        self.history, self._in_stroke = [*self.history[-_UNDO_STEPS:], dataset], False

    def _fits(self) -> bool:
        low, high = self.framed.min(axis=0), self.framed.max(axis=0)
        room = 0.15 * (high - low)
        return bool(((low - room <= self.points) & (self.points <= high + room)).all())

    def _reframe(self) -> None:
        if len(self.points):
            self.framed = self.points
