"""Which rows below the header are data, and why the others are not."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg_io.reading.grid import Cells, Grid, Integers, Mask, filled, mask, matches
from linreg_io.reading.header import Header
from linreg_io.reading.spelling import GAP, RULE
from linreg_io.reading.totals import LABEL
from linreg_io.table import TableError


class Role(IntEnum):
    DATA = 0
    HEADER = 1
    ABOVE = 2
    UNITS = 3
    EMPTY = 4
    COMMENT = 5
    TEXT = 6
    REPEATED_HEADER = 7
    TOTALS = 8
    TOO_LONG = 9
    OTHER_TABLE = 10


REASONS = {
    Role.ABOVE: "title or comment above the table",
    Role.UNITS: "units of the columns",
    Role.EMPTY: "empty row",
    Role.COMMENT: "comment",
    Role.TEXT: "text or a rule, with no numbers",
    Role.REPEATED_HEADER: "the header again",
    Role.TOTALS: "totals or other summary",
    Role.TOO_LONG: "more cells than the table has columns",
    Role.OTHER_TABLE: "another table below the first",
}

Roles = NDArray[np.int8]


@dataclass(frozen=True, eq=False)
class Body:
    header: Header
    roles: Roles
    """A Role for each row of the grid."""
    notes: tuple[str, ...] = ()


def find_body(grid: Grid, header: Header) -> Body:
    roles = np.zeros(len(grid.lines), dtype=np.int8)
    rows = _rows_to_look_at(grid, header)
    if len(rows):
        roles[rows] = _roles_of(grid, header, rows)
        _mark_second_table(grid, header, roles)
    roles[: header.first_data_row] = Role.ABOVE
    above = slice(0, header.first_data_row)
    used = np.any([filled(column[above]) for column in grid.columns], axis=0)
    roles[above][~used] = Role.EMPTY
    for row, role in ((header.row, Role.HEADER), (header.units_row, Role.UNITS)):
        if row is not None:
            roles[row] = role
    return _with_long_rows_settled(grid, header, roles)


def _first_column(grid: Grid) -> int:
    return next(i for i, column in enumerate(grid.columns) if column.null_count < len(column))


def _rows_to_look_at(grid: Grid, header: Header) -> Integers:
    """Nearly every row of data starts its first number with a digit, and needs no closer look."""
    unsigned = pc.utf8_ltrim(grid.columns[header.value_columns[0]], "-+.$€£")
    odd = ~mask(pc.and_(pc.greater_equal(unsigned, "0"), pc.less(unsigned, ":")))
    first = _first_column(grid)
    if first != header.value_columns[0]:
        odd |= mask(pc.starts_with(grid.columns[first], "#"))
    if header.row is not None:
        name = header.names[header.value_columns[0]]
        if name[:1].isdigit():
            odd |= mask(pc.equal(grid.columns[header.value_columns[0]], name))
    odd[: header.first_data_row] = False
    return np.flatnonzero(odd)


def _roles_of(grid: Grid, header: Header, rows: Integers) -> Roles:
    used, values, words, repeats, rules = np.zeros((5, len(rows)), dtype=np.int16)
    labelled = np.zeros(len(rows), dtype=bool)
    value_columns = set(header.value_columns)
    for i, column in enumerate(grid.columns):
        cells = _take(column, rows)
        if cells.null_count == len(cells):
            continue
        present = filled(cells)
        used += present
        repeats += mask(pc.equal(cells, header.names[i]))
        rules += matches(cells, RULE)
        if i in value_columns:
            digits = mask(pc.match_substring_regex(cells, r"\p{Nd}"))
            wordy = (
                matches(cells, r"(?s)\pL.*\pL{3}.*|\pL{1,2}[ _]?[0-9]") if digits.any() else digits
            )
            values += digits & ~wordy
            if (rest := present & (wordy | ~digits)).any():
                words += rest & ~matches(cells, GAP)
                if i == header.value_columns[0]:
                    labelled = matches(cells, LABEL)

    first = _first_column(grid)
    lead = _take(grid.columns[first], rows)
    # In a column of labels, "#1" is a label.
    comment = matches(lead, r"(?s)(?:#|//).*" if first in value_columns else r"(?s)(?:#|//) .*")
    comment &= ~matches(lead, GAP + r"|#[0-9]+" * (header.names[first] == "#"))
    comment |= matches(lead, r"(?s)(?:#|//|```).*") & (used == 1) & ~matches(lead, GAP)
    named = sum(map(bool, header.names))
    prose = (values == 0) & (words > 0) & ((words == used) | (words == len(value_columns)))

    choices = {
        Role.EMPTY: used == 0,
        Role.REPEATED_HEADER: (repeats == named) & (named > 0),
        Role.COMMENT: comment,
        Role.TOTALS: labelled,
        Role.TEXT: (rules == used) | prose,
    }
    roles = np.select(list(choices.values()), list(choices)).astype(np.int8)

    # A lone label may be a row of gaps. At the very end, or without its separators, it is a note.
    lone = (roles == Role.DATA) & (used == 1) & filled(lead) & (first not in value_columns)
    at_end = np.arange(len(grid.lines) - len(rows), len(grid.lines)) == rows
    at_end &= np.logical_and.accumulate((lone | (roles != Role.DATA))[::-1])[::-1]
    sentence = matches(lead, r"(?s).*:.*|\*.*|(?:\S+ ){3}.*")
    if grid.widths is not None:
        sentence |= grid.widths[rows] == 1
    after_break = np.logical_or.accumulate(at_end & (used == 0))
    roles[lone & at_end & (sentence | after_break)] = Role.TEXT
    return roles


def _take(column: Cells, rows: Integers) -> Cells:
    wanted = np.zeros(len(column), dtype=bool)
    wanted[rows] = True
    return column.filter(pa.array(wanted)).combine_chunks()


def _mark_second_table(grid: Grid, header: Header, roles: Roles) -> None:
    """New names after an empty row start a table whose columns mean something else."""
    start = header.first_data_row
    data = np.flatnonzero(roles[start:] == Role.DATA) + start
    for at in np.flatnonzero(np.diff(data) > 2)[:20]:
        top, bottom = data[at] + 1, data[at + 1]
        between = roles[top:bottom]
        if Role.EMPTY in between and between[-1] == Role.TEXT:
            names = grid.rows(bottom - 1, bottom)[0]
            if sum(any(map(str.isalpha, name)) for name in names) >= 2:
                rest = roles[bottom - 1 :]
                rest[rest != Role.EMPTY] = Role.OTHER_TABLE
                return


def _with_long_rows_settled(grid: Grid, header: Header, roles: Roles) -> Body:
    """A separator inside a value shifts the cells after it into the wrong columns."""
    data = roles == Role.DATA
    if grid.widths is None or not data.any():
        return Body(header, roles)
    if header.row is None:
        counts = np.bincount(grid.widths[data])
        width = len(counts) - 1 - int(counts[::-1].argmax())
    else:
        width = int(grid.widths[header.row])
    extra = grid.columns[width:]
    long = np.zeros(len(roles), dtype=bool)
    for column in extra:
        long |= data & filled(column)
    if not long.any():
        return Body(header, roles)

    remarks = _are_numbers(grid.columns[width - 1]) & (width - 1 in header.value_columns)
    for column in extra:
        remarks &= ~_are_numbers(column)
    shifted = long & ~remarks
    if 2 * shifted.sum() <= data.sum():
        roles[shifted] = Role.TOO_LONG
        return Body(header, roles)
    if len(extra) == 1 and (long == data).all() and _has_row_names(grid, data):
        note = "The header is one name short, so the first column is taken for row names."
        return Body(replace(header, names=("", *header.names[:-1])), roles, (note,))
    row = int(shifted.argmax())
    raise TableError(
        f"Line {grid.lines[row]} has {grid.widths[row]} cells, but the header names {width}. "
        + (
            "If the numbers have commas in them, separate the columns with semicolons. Otherwise "
            if grid.separator == ","
            else "To mend it, "
        )
        + "give every column a name, or choose another header row."
    )


def _are_numbers(cells: Cells) -> Mask:
    return matches(cells, r"[-+]?[.,]?[0-9][0-9.,e+-]*")


def _has_row_names(grid: Grid, data: Mask) -> bool:
    """R writes no name above its row names: distinct labels, or the numbers 1, 2, 3."""
    first = grid.columns[0].filter(pa.array(data))[:1_000]
    if not _are_numbers(first).any():
        return bool(len(first.unique()) == len(first)) and grid.separator != ","
    counted = first.to_pylist() == [str(i + 1) for i in range(len(first))]
    return counted and grid.separator != ","
