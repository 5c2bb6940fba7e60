"""Where the table ends. After a break, rows belong to it only if they continue it."""

import numpy as np

from linreg_io.messages import say
from linreg_io.reading.grid import Cells, Grid, Integers, Row
from linreg_io.reading.spelling import Kind, is_a, kind_of
from linreg_io.reading.structure.header import Header
from linreg_io.reading.structure.roles import Role, Roles
from linreg_io.reading.wording import doubt

_SHOWN = 20
"""How many rows, columns and breaks are looked at."""


def mark_what_follows(grid: Grid, header: Header, roles: Roles, same_table: bool | None) -> None:
    """Take footnotes and further tables out of the rows of data."""
    if not header.value_columns or not roles[header.first_data_row :].any():
        return
    data = np.flatnonzero(roles == Role.DATA)
    steps = np.diff(data)
    starts = np.flatnonzero(steps > 1) + 1
    # A subtotal is no break, nor is one empty row in a double-spaced file.
    spaced = 2 * np.count_nonzero(steps == 2) > max(len(steps), 2)
    usual = np.isin(roles[data[starts] - 1], [Role.TOTALS, Role.EMPTY][: 1 + spaced])
    starts = starts[(steps[starts - 1] > 2) | ~usual]
    columns = [grid.columns[i] for i in header.value_columns[:_SHOWN]]
    runs = list(zip(starts.tolist(), [*starts[1:].tolist(), len(data)], strict=False))
    for start, stop in runs[:_SHOWN] + runs[_SHOWN:][-_SHOWN:]:
        top, run = data[start - 1] + 1, data[start:stop]
        above = data[:start][roles[data[:start]] == Role.DATA][-_SHOWN:]
        role = _role_of(run, above, roles[top : run[0]], columns)
        if role is None and same_table is None:
            line = grid.lines[run[0]]
            text = say("The rows start afresh on line {n}. Are they still the same table?", n=line)
            raise doubt(text, "same_table", say("Use all rows"), say("Use only the first table"))
        if role is Role.TEXT:
            roles[run] = Role.TEXT
        elif role is Role.OTHER_TABLE or (role is None and not same_table):
            roles[top:][roles[top:] != Role.EMPTY] = Role.OTHER_TABLE
            return


def _role_of(run: Integers, above: Integers, between: Roles, columns: list[Cells]) -> Role | None:
    """None where only the user knows."""

    def cells(rows: Integers) -> list[Row]:
        return [tuple(column[row].as_py() or "" for column in columns) for row in rows]

    before, after = cells(above), cells(run[:: len(run) // _SHOWN + 1])
    titled, again = Role.TEXT in between, Role.REPEATED_HEADER in between
    texts = np.flatnonzero(np.equal(between, Role.TEXT))[-2:] + run[0] - len(between)
    renamed = any(len(set(_words(row))) >= 2 for row in cells(texts))
    if renamed and len(between) > 1 and not again:
        return Role.OTHER_TABLE

    reach = min(map(_reach, before))
    if all(_words(row) or _reach(row) < reach for row in after) and not all(map(_words, before)):
        return Role.TEXT if len(run) <= _SHOWN // 2 else None

    jumps, restarts = _compare(before, after[0]) if len(before) > 2 else (False, False)
    if titled and again and (jumps or restarts):
        return Role.OTHER_TABLE
    afresh = jumps or ((titled or again) and (restarts or Role.EMPTY in between))
    return None if afresh or renamed else Role.DATA


def _words(row: Row) -> list[str]:
    return [cell for cell in row if kind_of(cell) is Kind.TEXT]


def _reach(row: Row) -> int:
    return max((i for i, cell in enumerate(row) if cell), default=-1)


def _compare(before: list[Row], after: Row) -> tuple[bool, bool]:
    """Whether a column jumps to another scale, and whether the first one rose but starts again."""
    rough = [[cell.replace(",", ".") for cell in row] for row in (*before, after)]
    values = np.array(
        [[float(c) if is_a(r"-?\d+(\.\d*)?", c) else np.nan for c in r] for r in rough]
    )
    old, new, span = values[:-1], values[-1], np.ptp(values[:-1], axis=0)
    jumps = (np.abs(new - old[-1]) > 10 * span) & (span > 0)
    return bool(jumps.any()), bool((np.diff(old[:, 0]) > 0).all() and new[0] <= old[0, 0])
