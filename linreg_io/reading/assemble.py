"""A grid of cells to a table."""

import unicodedata
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg_io.reading import limits, report
from linreg_io.reading.body import Role, Roles, find_body
from linreg_io.reading.columns import Column, read_column, settle
from linreg_io.reading.grid import Cells, Grid, Integers, Mask, sample
from linreg_io.reading.header import NO_NUMBERS, Header, find_header, unique_names
from linreg_io.reading.numbers import Numbers, looks_plain
from linreg_io.reading.reshape import unpacked, upright
from linreg_io.reading.totals import find_totals
from linreg_io.reading.wording import count, lines_at, listing, quote
from linreg_io.table import Question, ReadOptions, Table, TableError

_MANY_ROWS = 100_000

EMPTY = "There is nothing to read: it is empty. Use a table with two columns of numbers."


def table_from(grid: Grid, options: ReadOptions) -> Table:
    grid = unpacked(grid)
    if options.header_row is None:
        grid = upright(grid)
    if all(column.null_count == len(column) for column in grid.columns):
        raise TableError(EMPTY)
    body = find_body(grid, find_header(grid, options.header_row))
    header, roles = body.header, body.roles
    header_line = 0 if header.row is None else int(grid.lines[header.row])

    columns, places, lines = _read_columns(grid, header, roles, options)
    totals, perhaps = find_totals(
        [np.asarray(c.values, float) for c in columns if _holds_numbers(c)],
        [c.cells for c in columns if not isinstance(c.reading, Numbers)],
        len(lines),
    )
    notes = [*grid.notes, *body.notes, *_name_notes(header, header_line, columns, places)]
    if perhaps.any():
        notes.append(f"Kept, but may be totals: {lines_at(lines[perhaps])}. If so, delete them.")
    if totals.any():
        roles[np.flatnonzero(roles == Role.DATA)[totals]] = Role.TOTALS
        del columns
        columns, places, lines = _read_columns(grid, header, roles, options)
    limits.check_shape(len(lines), len(columns))

    questions = report.questions_about(columns)
    if options.needs_line:
        _check_usable(columns, questions)
    left_out, row_notes = report.rows_left_out(roles, grid.lines)
    understood = replace(
        options,
        header_row=header_line,
        decimal=options.decimal or _common_choice(columns, str),
        day_first=_common_choice(columns, bool) if options.day_first is None else options.day_first,
    )
    units = {
        c.name: (c.reading.unit if isinstance(c.reading, Numbers) else "")
        or header.units.get(i, "")
        for c, i in zip(columns, places, strict=True)
        if _holds_numbers(c)
    }
    frame = _frame(columns, lines)
    guess = replace(options, decimal=options.decimal or ".", day_first=True)
    guessed = settle([replace(c, doubt="") for c in columns if c.doubt], lines, "", guess)
    return Table(
        frame,
        (*notes, *row_notes, *report.column_notes(columns)),
        left_out,
        questions,
        understood,
        units={name: unit for name, unit in units.items() if unit},
        left_out_count=int((roles > Role.HEADER).sum()),
        unreadable={
            c.name: pd.Series(_text(c.cells), frame.index)[pd.isna(c.values)].dropna()
            for c in columns
            if c.values is not None and pd.isna(c.values).sum() > c.cells.null_count
        },
        stays_text={c.name: c.notes[0] for c in columns if c.reading is None and c.notes},
        likeliest={c.name: pd.Series(c.values, frame.index) for c in guessed},
    )


def _read_columns(
    grid: Grid, header: Header, roles: Roles, options: ReadOptions
) -> tuple[list[Column], list[int], Integers]:
    """The columns that have a name or a value, their places in the grid, and the rows' lines."""
    keep = roles == Role.DATA
    lines = grid.lines[keep]
    if not len(lines):
        raise TableError(NO_NUMBERS)
    limits.check_shape(len(lines) - limits.SPARE_ROWS, 0)
    cells = _select(grid.columns, keep)
    places = [i for i, c in enumerate(cells) if header.names[i] or c.null_count < len(c)]
    limits.check_shape(0, len(places))
    names = unique_names([header.names[i] or f"Column {n}" for n, i in enumerate(places, 1)])
    stored = grid.stored_numbers

    def read(name: str, i: int) -> Column:
        return read_column(name, cells[i], lines, None if stored is None else stored[i][keep])

    # Arrow works outside the interpreter's lock. Only bare numbers are read two columns at a
    # time, because taking other cells apart needs much more memory.
    if len(lines) > _MANY_ROWS and all(looks_plain(sample(cells[i])) for i in places):
        with ThreadPoolExecutor(2) as pool:
            columns = list(pool.map(read, names, places))
    else:
        columns = list(map(read, names, places))
    return settle(columns, lines, grid.separator, options), places, lines


def _select(columns: Sequence[Cells], keep: Mask) -> list[Cells]:
    """Slices share memory with the grid, so a few runs of rows are not copied."""
    edges = np.flatnonzero(np.diff(keep, prepend=False, append=False)).reshape(-1, 2)
    if len(edges) > 20:
        wanted = pa.array(keep)
        return [column.filter(wanted) for column in columns]
    return [
        pa.chunked_array([c for a, b in edges for c in column[a:b].chunks], pa.string())
        for column in columns
    ]


def _holds_numbers(column: Column) -> bool:
    return isinstance(column.reading, Numbers) and column.values is not None


def _name_notes(
    header: Header, line: int, columns: Sequence[Column], places: Sequence[int]
) -> list[str]:
    if header.row is None:
        return ["There is no header row, so the columns are numbered."]
    notes = [f"Line {line} holds the column names."]
    given = [(header.names[i], c.name) for c, i in zip(columns, places, strict=True)]
    if unnamed := [quote(name) for old, name in given if not old]:
        notes.append(f"Columns without a name are numbered: {listing(unnamed)}.")
    if repeated := [quote(name) for old, name in given if old and old != name]:
        notes.append(f"Repeated names are numbered: {listing(repeated)}.")
    if empty := max(places) + 1 - len(places):
        notes.append(f"Left out {count(empty, 'column')} with no name and no values.")
    return notes


def _check_usable(columns: Sequence[Column], questions: tuple[Question, ...]) -> None:
    usable = [c for c in columns if c.values is not None and not pd.isna(c.values).all()]
    if len(usable) >= 2 and any(map(_holds_numbers, usable)):
        return
    waiting = [c for c in columns if c.doubt]
    if waiting and len(usable) + len(waiting) >= 2:
        raise TableError(" ".join(question.text for question in questions), questions)
    found = [quote(c.name) for c in (*usable, *waiting)]
    message = (
        f"A line needs two columns of numbers (x may be dates), but only {listing(found)} can be "
        "used. Check that commas, semicolons or tabs separate the columns, and that the cells "
        "hold plain numbers."
        if found
        else NO_NUMBERS
    )
    reasons = [note for c in columns if c.reading is None for note in c.notes]
    raise TableError(" ".join([message, *reasons[:2]]))


def _common_choice(columns: Sequence[Column], kind: type) -> Any:
    """What all columns agree on. Nothing while a question is open: it would look like an answer."""
    alike = [c for c in columns if isinstance(c.reading, Numbers) == (kind is str)]
    choices = {c.choice for c in alike if c.choice is not None}
    return choices.pop() if len(choices) == 1 and not any(c.doubt for c in alike) else None


def _frame(columns: Sequence[Column], lines: Integers) -> pd.DataFrame:
    unbroken = lines[-1] - lines[0] + 1 == len(lines)
    index = pd.RangeIndex(lines[0], lines[-1] + 1) if unbroken else pd.Index(lines)
    data = {c.name: _text(c.cells) if c.values is None else c.values for c in columns}
    return pd.DataFrame(data, index=index, copy=False)


def _text(cells: Cells) -> Any:
    # Composed, so that an é saved on a Mac equals one saved elsewhere.
    if pc.any(pc.match_substring_regex(cells, r"\pM")).as_py():
        composed = [c and unicodedata.normalize("NFC", c) for c in cells.to_pylist()]
        return pd.array(composed, dtype="str")
    return pd.array(cells, dtype="str")
