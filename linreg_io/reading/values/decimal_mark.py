"""Whether 25.461 is about twenty-five or about twenty-five thousand."""

from collections.abc import Sequence

import numpy as np

from linreg_io.reading.grid import Floats
from linreg_io.reading.values.numbers import Numbers

_POINT_CURRENCIES = ("$", "US$", "£", "¥", "₹", "USD", "GBP")


def settle(column: Numbers, file: Sequence[Numbers], separator: str) -> tuple[str, bool]:
    """The likeliest decimal mark for a column's cells with two readings, and whether it is sure."""
    mark, written = _by_custom(column, file, separator), max(column.open_cells)
    if not column.marks and _look_like_thousands(column):
        other = "," if written == "." else "."
        return other, mark == other
    return mark or written, mark is not None


def apply(column: Numbers, decimal: str) -> Floats:
    for mark, cells in column.open_cells.items():
        if mark != decimal:
            return np.where(cells, np.round(column.values * cells * 1000), column.values)
    return column.values


def _look_like_thousands(column: Numbers) -> bool:
    """Beside 800 and 950, 1,200 is out of scale as a decimal, and has needless zeros."""
    undecided = np.logical_or.reduce(list(column.open_cells.values()))
    marked, whole = np.abs(column.values[undecided]), np.abs(column.values[~undecided])
    whole = whole[whole > 0]
    if not len(whole) or whole.max() >= 1000:
        return False
    padded = (np.round(marked * 1000) % 10 == 0).any()
    return bool(np.median(whole) > 30 * marked.min() or (padded and whole.max() >= 100))


def _by_custom(column: Numbers, file: Sequence[Numbers], separator: str) -> str | None:
    written = set(column.open_cells)
    # A sheet stores its numbers with a point, whatever its owner types.
    elsewhere = {mark for other in file for mark in other.marks if separator or mark == ","}
    marks = column.marks or elsewhere
    if len(marks) == 2:
        return None
    if marks:
        (mark,) = marks
        if written == {mark} or written - {mark} <= {g for other in file for g in other.groups}:
            return mark
        # People with a decimal comma often type or import a point, so 25.461 beside 27,3 stays
        # open. The reverse hardly happens, except in their own semicolon files and sheets.
        return "." if mark == "." and separator not in (";", "") else None
    if len(written) == 2:
        return None
    if separator == "," or column.unit in _POINT_CURRENCIES:
        return "."
    return {(";", ","): ",", (" ", "."): "."}.get((separator, min(written)))
