"""Where the table ends. After a break, rows belong to it only if they continue it."""

import numpy as np
import pandas as pd

from linreg_io.messages import say
from linreg_io.reading.grid import Grid, Integers
from linreg_io.reading.spelling import Kind, is_a, kind_of
from linreg_io.reading.structure.header import Header, Row
from linreg_io.reading.structure.roles import Role, Roles
from linreg_io.reading.wording import doubt

_BREAKS = (Role.EMPTY, Role.TEXT, Role.REPEATED_HEADER)
_NOTE = r".*:|\*.*|(?:note|source)s?\b.*"
_SHOWN = 20
"""How many rows, columns and breaks are looked at."""


def mark_what_follows(grid: Grid, header: Header, roles: Roles, same_table: bool | None) -> None:
    """Take footnotes and further tables out of the rows of data."""
    if not header.value_columns or not roles[header.first_data_row :].any():
        return
    data = np.flatnonzero(roles == Role.DATA)
    steps = np.diff(data)
    starts = np.flatnonzero(steps > 1) + 1
    if 2 * np.count_nonzero(steps == 2) > max(len(steps), 2):
        # In a double-spaced file, one empty row is no break.
        starts = starts[(steps[starts - 1] > 2) | (roles[data[starts] - 1] != Role.EMPTY)]
    runs = list(zip(starts.tolist(), [*starts[1:].tolist(), len(data)], strict=False))
    for start, stop in runs[:_SHOWN] + runs[_SHOWN:][-_SHOWN:]:
        top, run = data[start - 1] + 1, data[start:stop]
        above = data[:start][roles[data[:start]] == Role.DATA][-_SHOWN:]
        role = _role_of_run(grid, header, roles[top : run[0]].tolist(), above, run)
        if role is None and same_table is None:
            text = say(
                "After a break, the rows from line {line} on do not continue the rows above. "
                "Do they belong to the same table?",
                line=grid.lines[run[0]],
            )
            raise doubt(text, "same_table", say("Use all rows"), say("Use only the first table"))
        if role is Role.TEXT:
            roles[run] = Role.TEXT
        elif role is Role.OTHER_TABLE or (role is None and not same_table):
            roles[top:][roles[top:] != Role.EMPTY] = Role.OTHER_TABLE
            return


def _role_of_run(
    grid: Grid, header: Header, between: list[int], above: Integers, run: Integers
) -> Role | None:
    """None where only the user knows."""
    columns = header.value_columns[:_SHOWN]

    def cells(rows: Integers, places: tuple[int, ...] = columns) -> list[Row]:
        found = ([grid.columns[i][row].as_py() or "" for i in places] for row in rows)
        return [tuple(row) for row in found]

    if not any(role in _BREAKS for role in between):
        return Role.DATA
    some = run[:: -(-len(run) // _SHOWN)]
    before, after = cells(above), cells(some)
    titled, again = Role.TEXT in between, Role.REPEATED_HEADER in between
    texts = np.flatnonzero(np.equal(between, Role.TEXT))[-2:] + run[0] - len(between)
    renamed = any(len(set(_words(row))) >= 2 for row in cells(texts))
    if renamed and len(between) > 1 and not again:
        return Role.OTHER_TABLE

    reach = min(map(_reach, before))
    labels = [label for (label,) in cells(np.append(above[-1], some), (grid.used[0],))]
    if not is_a(_NOTE, labels[0]) and all(is_a(_NOTE, label) for label in labels[1:]):
        return Role.TEXT
    if all(_words(row) or _reach(row) < reach for row in after) and not all(map(_words, before)):
        return Role.TEXT if len(run) <= _SHOWN // 2 else None

    jumps, restarts = _compare(before, after)
    if titled and again and (jumps or restarts):
        return Role.OTHER_TABLE
    afresh = jumps or (restarts and (titled or again)) or (again and len(between) > 1)
    return None if afresh or renamed else Role.DATA


def _words(row: Row) -> list[str]:
    return [cell for cell in row if kind_of(cell) is Kind.TEXT]


def _reach(row: Row) -> int:
    return max((i for i, cell in enumerate(row) if cell), default=-1)


def _compare(before: list[Row], after: list[Row]) -> tuple[bool, bool]:
    """Whether a column jumps to another scale, and whether the first one rose but starts again."""
    cells = pd.DataFrame([*before, *after]).replace(",", ".", regex=True)
    values = cells.apply(pd.to_numeric, errors="coerce").astype(float)
    old, new = values[: len(before)], values[len(before) :]
    if len(old) < 3:
        return False, False
    span = old.max() - old.min()
    jumps = ((new.iloc[0] - old.median()).abs() > 10 * span) & (span > 0)
    rose = (old[0].diff()[1:] > 0).all()
    return bool(jumps.any()), bool(rose and new.iloc[0][0] <= old.iloc[0][0])
