"""Cells as text, before anything is known about them. Text files and sheets both end up here."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

Cells: TypeAlias = Any
"""An Arrow array of trimmed strings, null where a cell is empty. Arrow ships no type stubs."""
Row: TypeAlias = tuple[str, ...]
Mask: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.float64]

_PADDING = " \t\r\n\v\f\u00a0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\u2060\ufeff"


@dataclass(frozen=True, eq=False)
class Grid:
    columns: tuple[Cells, ...]
    lines: Integers
    """For each row, the 1-based line or row of the file on which it starts."""
    separator: str = ""
    """Empty for a sheet, a space for aligned text."""
    widths: Integers | None = None
    """For each row of a text file, how many cells it spells out, empty ones included.
    A few rows may be wider than the grid, which then holds only their start."""
    notes: tuple[str, ...] = ()

    @property
    def used(self) -> list[int]:
        """The columns that are not empty."""
        return [i for i, column in enumerate(self.columns) if column.null_count < len(column)]

    def rows(self, start: int, stop: int) -> list[Row]:
        columns = (column[start:stop].to_pylist() for column in self.columns)
        return [tuple(cell or "" for cell in row) for row in zip(*columns, strict=True)]


def tidy(cells: Cells) -> Cells:
    trimmed = pc.utf8_trim(cells, _PADDING)
    empty = pc.equal(trimmed, "")
    return pc.if_else(empty, None, trimmed) if empty.true_count else trimmed


def mask(flags: Any) -> Mask:
    """Arrow's booleans as NumPy's, with False for null."""
    return np.array(flags.fill_null(False).to_numpy(zero_copy_only=False), dtype=bool)


def filled(cells: Cells) -> Mask:
    return mask(pc.is_valid(cells))


def matches(cells: Cells, pattern: str) -> Mask:
    """Which cells match the whole pattern, in any letter case."""
    return mask(pc.match_substring_regex(cells, f"^(?:{pattern})$", ignore_case=True))


def sample(cells: Cells) -> list[str]:
    """Some filled cells from the start, the middle and the end."""
    if 2 * cells.null_count > len(cells):
        cells = cells.drop_null()
    starts = (0, len(cells) // 2, len(cells) - 20) if len(cells) > 60 else (0, 20, 40)
    return [cell for start in starts for cell in cells[start : start + 20].to_pylist() if cell]
