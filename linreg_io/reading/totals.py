"""Totals rows that look like data: labelled in a text column, or not labelled at all."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow.compute as pc

from linreg_io.reading.grid import Cells, Floats, Mask, mask, matches
from linreg_io.reading.spelling import is_a

_SUBTOTAL = r"sub-?totals?\b.*|zwischensumme|sous-total"
_TOTAL = (
    r"(?:grand |overall )?totals?(?: \(.*\)| général| general| sum)?|totale|totaal|sum|summe|suma"
    r"|somme|gesamt(?:summe|ergebnis)?|insgesamt|razem|toplam|итого?|всего|сумма|合计|合計|总计|[Σ∑]"
)
_STATISTIC = (
    r"mean|average|avg\.?|median|min(?:imum)?|max(?:imum)?|count|std\.?|st\.? ?dev\.?|sd|all"
    r"|overall|mittelwert|durchschnitt|moyenne|media|promedio|среднее|平均|totals? .*|.* totals?"
)
LABEL = rf"(?:{_SUBTOTAL}|{_TOTAL}|{_STATISTIC}) ?:?"

_MOST_SUMMARY_ROWS = 8

_Statistic = Callable[[Floats], Any]
_STATISTICS: tuple[_Statistic, ...] = (
    np.sum,
    np.mean,
    np.median,
    np.min,
    np.max,
    len,
    np.std,
    lambda values: values.std(ddof=1),
)


def find_totals(numbers: Sequence[Floats], texts: Sequence[Cells], rows: int) -> tuple[Mask, Mask]:
    """The rows that are totals, and the rows that may be.

    "Average" can be a grade and "Max" a person, so such a label counts only where the
    arithmetic agrees.
    """
    sure, maybe = np.zeros((2, rows), dtype=bool)
    for cells in texts[:2]:
        if len(found := pc.unique(cells.filter(matches(cells, LABEL)))):
            sure |= matches(cells, _SUBTOTAL)
            maybe |= mask(pc.is_in(cells, found.filter(matches(found, rf"(?:{_TOTAL}) ?:?"))))

    def labels(row: int) -> list[str]:
        return [label for cells in texts if (label := cells[row].as_py())]

    stop = rows
    while stop > max(2, rows - _MOST_SUMMARY_ROWS) and any(
        is_a(LABEL, label) for label in labels(stop - 1)
    ):
        stop -= 1
    once = maybe.sum() == 1
    for row in range(stop, rows):
        others = ~sure & (np.arange(rows) < (stop if sure[stop:row].any() else row))
        named_total = once and any(is_a(rf"(?:{_TOTAL}) ?:?", label) for label in labels(row))
        sure[row] |= named_total or _summarises(numbers, row, others, sums_only=False)
    if maybe[0] and rows > 2:
        sure[0] |= _summarises(numbers, 0, ~sure & (np.arange(rows) > 0), sums_only=True)

    last = rows - 1
    if stop == rows and rows > 3 and (sure.any() or not _is_ordinary(numbers, last)):
        others = ~sure
        others[last] = False
        if _summarises(numbers, last, others, sums_only=True):
            # 1, 2, 3, 6 may well be data. A hole where the other rows have a label is the tell.
            hole = any(np.isnan(c[last]) and not np.isnan(c[:last]).any() for c in numbers)
            hole |= any(c.null_count == 1 and not c[last].is_valid for c in texts)
            (sure if hole else maybe)[last] = True
    return sure, maybe & ~sure


def _is_ordinary(numbers: Sequence[Floats], row: int) -> bool:
    """A quick way out for long tables: a sum counted with its terms doubles their total."""
    with np.errstate(all="ignore"):
        totals = ((column.sum(), column[row]) for column in numbers)
        return any(np.isfinite(total) and not np.isclose(total, 2 * last) for total, last in totals)


def _summarises(numbers: Sequence[Floats], row: int, others: Mask, sums_only: bool) -> bool:
    """Whether every number in the row is the same statistic of the other rows."""
    statistics = _STATISTICS[:1] if sums_only else _STATISTICS
    columns = [column for column in numbers if not np.isnan(column[row])]

    def agrees(statistic: _Statistic, column: Floats) -> bool:
        values = column[others & ~np.isnan(column)]
        if len(values) < 2 or not values.any():
            return False
        with np.errstate(all="ignore"):
            return bool(
                np.isclose(statistic(values), column[row], rtol=1e-9 if sums_only else 5e-3)
            )

    return bool(columns) and any(all(agrees(s, c) for c in columns) for s in statistics)
