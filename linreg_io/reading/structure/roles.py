"""What each row is: data, or one of the things that stand among data."""

from dataclasses import replace
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg_io.messages import say
from linreg_io.reading.grid import Cells, Grid, Mask, filled, mask, matches
from linreg_io.reading.spelling import GAP, RULE, SUMMARY
from linreg_io.reading.structure.header import Header
from linreg_io.reading.wording import doubt
from linreg_io.table import TableError

Roles = NDArray[np.int8]


class Role(IntEnum):
    DATA, HEADER = 0, 1
    ABOVE, UNITS, EMPTY, TEXT, REPEATED_HEADER, TOTALS, TOO_LONG, OTHER_TABLE = range(2, 10)


def find_roles(grid: Grid, header: Header, needs_line: bool) -> Roles:
    roles = np.zeros(len(grid.lines), dtype=np.int8)
    if (odd := _rows_to_look_at(grid, header)).any():
        roles[odd] = _roles_of(grid, header, odd, needs_line)
    for row, cells in enumerate(grid.rows(0, header.first_data_row)):
        roles[row] = Role.ABOVE if any(cells) else Role.EMPTY
    if header.row is not None:
        roles[header.row : header.first_data_row] = Role.UNITS
        roles[header.row] = Role.HEADER
    return roles


def _rows_to_look_at(grid: Grid, header: Header) -> Mask:
    """Nearly every row of data starts its first number with a digit, and needs no closer look."""
    first = grid.used[0]
    lead = header.value_columns[0] if header.value_columns else first
    unsigned = pc.ascii_ltrim(grid.columns[lead], "-+.$")
    odd = ~mask(pc.and_(pc.greater_equal(unsigned, "0"), pc.less(unsigned, ":")))
    if first != lead:
        labels = grid.columns[first]
        odd |= mask(pc.or_(pc.starts_with(labels, "#"), pc.ends_with(labels, ":")))
    if header.names[lead][:1].isdigit():
        odd |= mask(pc.equal(grid.columns[lead], header.names[lead]))
    odd[: header.first_data_row] = False
    return np.asarray(odd)


def _roles_of(grid: Grid, header: Header, odd: Mask, needs_line: bool) -> Roles:
    rows, wanted, numeric = np.flatnonzero(odd), pa.array(odd), set(header.value_columns)
    used, values, words, repeats, rules = np.zeros((5, len(rows)), dtype=np.int16)
    labelled = np.zeros(len(rows), dtype=bool)
    for i in grid.used:
        cells = grid.columns[i].filter(wanted)
        if not (present := filled(cells)).any():
            continue
        used += present
        repeats += mask(pc.equal(cells, header.names[i]))
        rules += matches(cells, RULE)
        if i in numeric:
            wordy = matches(cells, r"(?s)\PN*|\pL.*\pL{3}.*|\pL{1,2}[ _]?[0-9]")
            values += present & ~wordy
            words += wordy & ~matches(cells, GAP)
            if i == header.value_columns[0]:
                labelled = matches(cells, SUMMARY)

    first = grid.used[0]
    lead = grid.columns[first].filter(wanted)
    unparted = (grid.widths is not None and grid.widths[rows] == 1) & (len(grid.used) > 1)
    # Among labels, "#1" is a label. Among numbers, it starts a comment, as a phrase may.
    comment = matches(lead, r"(?s)(?:#|//) .*|(?:note|source)s?:")
    if first in numeric:
        comment |= matches(lead, r"(?s)(?:#|//|% \D).*|.*\pL:")
        comment |= matches(lead, r"\pL+ \pL.*") & (grid.separator == " ") & needs_line
        comment |= matches(lead, r"[(©].*\pL{3}.*") & (used == 1) & (len(numeric) > 1)
    comment |= matches(lead, r"(?s)(?:#|//|```).*") & (used == 1)
    comment &= ~matches(lead, GAP + r"|#[0-9]+" * (header.names[first] == "#"))
    named = sum(map(bool, header.names))
    prose = (values == 0) & (words > 0) & ((words == used) | (words == len(numeric)))
    prose &= needs_line | unparted  # each row to predict from gets an answer or a reason
    choices = {
        Role.EMPTY: used == 0,
        Role.REPEATED_HEADER: (repeats == named) & (named > 0),
        Role.TOTALS: labelled,
        Role.TEXT: comment | (rules == used) | prose,
    }
    roles = np.select(list(choices.values()), list(choices)).astype(np.int8)

    # A lone label may be a row of gaps. Without its separators, or as a sentence, it is a note.
    if numeric and first not in numeric:
        note = unparted | matches(lead, r"(?s).*:.*|\*.*|(?:\S+ ){3}.*")
        roles[(roles == Role.DATA) & (used == 1) & filled(lead) & note] = Role.TEXT
    return roles


def settle_long_rows(grid: Grid, header: Header, roles: Roles, decimal: str | None) -> Header:
    """A stray separator shifts the cells after it. If most rows are long, names may be missing."""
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
    if decimal != "," and grid.widths[header.row or 0] == width + 1 == len(grid.columns):
        if decimal:
            return header
        text = say("Line {n} has more numbers than names. Is each a column?", n=grid.lines[row])
        raise doubt(text, "decimal", say("Yes"), say("No, some have a decimal comma"), (".", ","))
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
