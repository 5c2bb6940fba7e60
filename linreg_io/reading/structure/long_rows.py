"""Rows with more cells than the header has names. A stray separator shifts what follows it."""

from dataclasses import replace

import numpy as np

from linreg_io.messages import say
from linreg_io.reading.grid import Cells, Grid, Mask, filled, matches
from linreg_io.reading.structure.header import Header
from linreg_io.reading.structure.roles import Role, Roles
from linreg_io.table import TableError


def settle_long_rows(grid: Grid, header: Header, roles: Roles) -> Header:
    """Leave a few such rows out. If most are long, names are missing or the file is refused."""
    data = roles == Role.DATA
    if grid.widths is None or not data.any():
        return header
    if header.row is None:
        counts = np.bincount(grid.widths[data])
        width = int(np.flatnonzero(counts == counts.max())[-1])
    else:
        width = _named_width(grid, header, data) or int(grid.widths[header.row])
    extra = grid.columns[width:]
    shifted = data & (grid.widths > len(grid.columns))
    long = data & np.any([filled(column) for column in extra], axis=0)
    if long.any():
        remarks = _are_numbers(grid.columns[width - 1]) & (width - 1 in header.value_columns)
        shifted |= long & (~remarks | np.any([_are_numbers(column) for column in extra], axis=0))
    if 2 * np.count_nonzero(shifted) <= np.count_nonzero(data):
        roles[shifted] = Role.TOO_LONG
        return header
    if len(extra) == 1 and (long == data).all() and _has_row_names(grid, data):
        return replace(header, names=("", *header.names[:-1]))
    row = int(shifted.argmax())
    message = say(
        "Line {line} has {cells} cells, but the table has room for {width}. If the numbers have "
        "commas in them, separate the columns with semicolons. Otherwise give every column a "
        "name, or choose another header row.",
        line=grid.lines[row],
        cells=grid.widths[row],
        width=min(width, len(grid.columns)),
    )
    raise TableError(message)


def _named_width(grid: Grid, header: Header, data: Mask) -> int | None:
    """Under x,y,, the row 1,5,2,5 fits, but its nameless cells are the halves of numbers."""
    named = max((i + 1 for i, name in enumerate(header.names) if name), default=0)
    if grid.separator != "," or named in (0, len(grid.columns)):
        return None
    spilled = data & filled(grid.columns[named])
    if not spilled.any() or any(matches(c, r"-?\d*\.\d+")[data].any() for c in grid.columns):
        return None
    return named if matches(grid.columns[named], r"\d+")[spilled].all() else None


def _are_numbers(cells: Cells) -> Mask:
    return matches(cells, r"[-+]?[.,]?[0-9][0-9.,e+-]*")


def _has_row_names(grid: Grid, data: Mask) -> bool:
    """R writes no name above its row names: distinct labels, or the numbers 1, 2, 3."""
    first = grid.columns[0].filter(data)[:1_000]
    counted = first.to_pylist() == [str(i + 1) for i in range(len(first))]
    labels = not _are_numbers(first).any() and len(first.unique()) == len(first)
    return bool(counted or labels) and grid.separator != ","
