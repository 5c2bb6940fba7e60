"""Totals rows that look like data. "Total" can be a company, so only the arithmetic counts."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow.compute as pc

from linreg_io.reading.grid import Cells, Floats, Mask, mask, matches
from linreg_io.reading.spelling import SUMMARY, TOTAL, is_a

_MOST_SUMMARY_ROWS = 8
_ROUNDING = 5e-3
_Statistic = Callable[[Floats], Any]
_SPREADS: list[_Statistic] = [np.min, np.max, np.std, lambda values: values.std(ddof=1)]
_STATISTICS: list[_Statistic] = [np.sum, np.mean, np.median, len, *_SPREADS]


@np.errstate(all="ignore")
def find_totals(numbers: Sequence[Floats], texts: Sequence[Cells], rows: int) -> tuple[Mask, Mask]:
    """The rows that are totals, and the rows that may be."""
    named, sure = np.zeros((2, rows), dtype=bool)
    if not numbers or rows < 3:
        return sure, named
    for cells in texts[:2]:
        labels = pc.unique(cells)
        if len(labels := labels.filter(matches(labels, TOTAL))):
            named |= mask(pc.is_in(cells, labels))

    stop = rows
    while stop > max(2, rows - _MOST_SUMMARY_ROWS) and any(
        is_a(SUMMARY, cells[stop - 1].as_py() or "") for cells in texts
    ):
        stop -= 1
    place = np.arange(rows, dtype=np.int32)
    if named.any():
        sure[named] = _add_up(numbers, named, ~named & (place < stop))
    for row in range(stop, rows):
        others = ~sure & (place < (stop if sure[stop:row].any() else row))
        sure[row] |= any(_agrees(s, numbers, row, others, _ROUNDING) for s in _STATISTICS)

    if stop == rows > 3 and _agrees(np.sum, numbers, -1, ~sure & (place < rows - 1), 1e-9):
        # 1, 2, 3, 6 may well be data. A hole where the other rows have a label is the tell.
        hole = any(np.isnan(c[-1]) and not np.isnan(c[:-1]).any() for c in numbers)
        hole |= any(c.null_count == 1 and not c[-1].is_valid for c in texts)
        (sure if hole else named)[-1] = True
    return sure, named & ~sure


def _add_up(numbers: Sequence[Floats], named: Mask, terms: Mask) -> Mask:
    """Which of the named rows hold the sum of the rows above them, below them, or of all."""
    rows, votes = np.flatnonzero(named), np.zeros(named.sum())
    for column in numbers:
        values, own = np.where(terms, np.nan_to_num(column), 0), column[rows]
        groups = np.diff(np.cumsum(values)[[*rows, -1]], prepend=0)
        sums = (groups[:-1], groups[1:], values.sum())
        agrees = np.any([np.isclose(s, own, _ROUNDING, 0) for s in sums], axis=0)
        # Rates and years do not add up, so a third will do, or one sum larger than any row.
        weight = np.where(np.abs(own) > np.abs(values).max(), 2 * len(numbers), 2)
        votes += np.where(agrees, weight, -1) * (np.abs(own) > 0)
    return np.asarray((votes > 0) & (2 * np.count_nonzero(votes > 0) >= len(rows)))


def _agrees(of: _Statistic, numbers: Sequence[Floats], row: int, others: Mask, by: float) -> bool:
    """Whether every number in the row is that statistic of the other rows."""
    columns = [column for column in numbers if not np.isnan(column[row])]
    pairs = ((column[others & ~np.isnan(column)], column[row]) for column in columns)
    same = (len(rest) > 1 and rest.any() and np.isclose(of(rest), own, by) for rest, own in pairs)
    return bool(columns) and all(same)
