"""Whether 25.461 is about twenty-five or about twenty-five thousand."""

from collections.abc import Sequence

import numpy as np

from linreg_io.reading.values.numbers import Numbers

_POINT_CURRENCIES = ("$", "US$", "£", "¥", "₹", "USD", "GBP")


def settle(column: Numbers, file: Sequence[Numbers], sign: str, chosen: str | None) -> str | None:
    """Read the cells with two readings in the likeliest way. The decimal mark, if it is sure."""
    mark = sure = chosen or _by_custom(column, file, sign)
    written = max(column.open_cells)
    if not chosen and not column.marks and _look_like_thousands(column):
        mark = "," if written == "." else "."
    for other in column.open_cells.keys() - {mark or written}:
        cells = column.open_cells[other]
        column.values[cells] = np.round(column.values[cells] * 1000)
    return sure if sure == mark else None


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
