"""Whether 25.461 is about twenty-five or about twenty-five thousand."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from linreg_io.reading.grid import Floats
from linreg_io.reading.numbers import Numbers

_POINT_CURRENCIES = ("$", "US$", "£", "¥", "₹", "USD", "GBP")


@dataclass(frozen=True)
class Evidence:
    """What the whole file shows."""

    marks: frozenset[str]
    groups: frozenset[str]
    separator: str


def gather(columns: Iterable[Numbers], separator: str) -> Evidence:
    marks: frozenset[str] = frozenset()
    groups: frozenset[str] = frozenset()
    for column in columns:
        marks, groups = marks | column.marks, groups | column.groups
    return Evidence(marks, groups, separator)


def settle(column: Numbers, file: Evidence) -> str | None:
    """The decimal mark for a column's cells with two readings, or None if only the user knows."""
    written = set(column.open_cells)
    marks = column.marks or file.marks
    if len(marks) == 2:
        return None
    if marks:
        (mark,) = marks
        if written == {mark} or written - {mark} <= file.groups:
            return mark
        # People with a decimal comma often type or import a point, so 25.461 beside 27,3 stays
        # open. The reverse hardly happens, except in their own semicolon files.
        return "." if mark == "." and file.separator != ";" else None
    if len(written) == 2:
        return None
    if file.separator == "," or column.unit in _POINT_CURRENCIES:
        return "."
    if (file.separator, written) == (";", {","}):
        return ","
    return "." if (file.separator, written) == (" ", {"."}) else None


def apply(column: Numbers, decimal: str) -> Floats:
    for mark, cells in column.open_cells.items():
        if mark != decimal:
            return np.where(cells, np.round(column.values * cells * 1000), column.values)
    return column.values
