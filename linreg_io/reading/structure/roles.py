"""What each row is when seen by itself: data, or one of the things that stand among data."""

from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg_io.reading.grid import Grid, Mask, filled, mask, matches
from linreg_io.reading.spelling import GAP, RULE, SUMMARY
from linreg_io.reading.structure.header import Header

Roles = NDArray[np.int8]


class Role(IntEnum):
    DATA, HEADER = 0, 1
    ABOVE, UNITS, EMPTY, TEXT, REPEATED_HEADER, TOTALS, TOO_LONG, OTHER_TABLE = range(2, 10)


def find_roles(grid: Grid, header: Header) -> Roles:
    roles = np.zeros(len(grid.lines), dtype=np.int8)
    if (odd := _rows_to_look_at(grid, header)).any():
        roles[odd] = _roles_of(grid, header, odd)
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


def _roles_of(grid: Grid, header: Header, odd: Mask) -> Roles:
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
    # Among labels, "#1" is a label. Among numbers, it starts a comment, as a phrase may.
    comment = matches(lead, r"(?s)(?:#|//) .*|(?:note|source)s?:")
    if first in numeric:
        comment |= matches(lead, r"(?s)(?:#|//|% \D).*|.*\pL:")
        comment |= matches(lead, r"\pL+ \pL.*") & (grid.separator == " ")
    comment |= matches(lead, r"(?s)(?:#|//|```).*") & (used == 1)
    comment &= ~matches(lead, GAP + r"|#[0-9]+" * (header.names[first] == "#"))
    named = sum(map(bool, header.names))
    prose = (values == 0) & (words > 0) & ((words == used) | (words == len(numeric)))
    choices = {
        Role.EMPTY: used == 0,
        Role.REPEATED_HEADER: (repeats == named) & (named > 0),
        Role.TOTALS: labelled,
        Role.TEXT: comment | (rules == used) | prose,
    }
    roles = np.select(list(choices.values()), list(choices)).astype(np.int8)

    # A lone label may be a row of gaps. Without its separators, or as a sentence, it is a note.
    lone = (
        (roles == Role.DATA) & (used == 1) & filled(lead) & bool(numeric) & (first not in numeric)
    )
    sentence = matches(lead, r"(?s).*:.*|\*.*|(?:\S+ ){3}.*")
    roles[lone & (sentence | (grid.widths is not None and grid.widths[rows] == 1))] = Role.TEXT
    return roles
