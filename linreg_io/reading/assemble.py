"""A grid of cells to a table."""

from collections.abc import Container, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg_core import descent
from linreg_io.messages import listing, quote, say
from linreg_io.reading import limits, report
from linreg_io.reading.grid import Cells, Grid, Integers, Mask
from linreg_io.reading.structure.endings import mark_what_follows
from linreg_io.reading.structure.header import Header, find_header, unique_names
from linreg_io.reading.structure.reshape import unpacked, upright
from linreg_io.reading.structure.roles import Role, Roles, find_roles, settle_long_rows
from linreg_io.reading.values.columns import Column, read_column, settle
from linreg_io.reading.values.missing_codes import find_codes
from linreg_io.reading.values.numbers import Numbers, read_plain
from linreg_io.reading.values.totals import find_totals
from linreg_io.reading.wording import with_lines
from linreg_io.table import Question, ReadOptions, Table, TableError

T = TypeVar("T")


def table_from(grid: Grid, options: ReadOptions) -> Table:
    grid = upright(unpacked(grid, options), options)
    if not grid.used:
        raise TableError(say("There is nothing to read: it is empty. Use a table of numbers."))
    header = find_header(grid, options)
    roles = find_roles(grid, header, options.needs_line)
    mark_what_follows(grid, header, roles, options.same_table)
    header = settle_long_rows(grid, header, roles, options.decimal)

    columns, lines = _read_columns(grid, header, roles)
    understood = settle(columns, grid.separator, options)
    texts = [c.cells for c in columns if not isinstance(c.reading, Numbers)]
    totals, perhaps = find_totals([n.values for n in _numbers(columns).values()], texts, len(lines))
    line = 0 if header.row is None else int(grid.lines[header.row])
    named = say("Line {line} holds the column names.", line=line)
    notes = [*grid.notes, named if line else say("There is no row of column names.")]
    if perhaps.any():
        sentence = say("Rows that only look like totals are kept. Delete them if they are totals.")
        notes.append(with_lines(sentence, lines[perhaps]))
    if totals.any():
        roles[np.flatnonzero(roles == Role.DATA)[totals]] = Role.TOTALS
        columns.clear()  # or both readings would be in memory at once
        columns, lines = _read_columns(grid, header, roles)
        understood = settle(columns, grid.separator, options)
    limits.check_shape(len(lines), len(columns))

    questions = (*report.questions_about(columns, lines), *_settle_codes(columns, options))
    waiting = {name for question in questions for name in question.columns}
    if options.needs_line:
        _check_usable(columns, waiting, questions)
    left_out, row_notes = report.rows_left_out(roles, grid.lines)
    frame = _frame(columns, lines, waiting)
    lossy = [column for column in columns if column.lost is not None]
    return Table(
        frame,
        tentative=_frame(columns, lines) if waiting else frame,
        notes=(*notes, *row_notes, *report.column_notes(columns, lines)),
        left_out=left_out,
        left_out_count=int(np.count_nonzero(roles > Role.HEADER)),
        questions=questions,
        understood=replace(understood, header_row=line),
        units={name: reading.unit for name, reading in _numbers(columns).items() if reading.unit},
        unreadable={c.name: pd.Series(c.cells.filter(c.lost), lines[c.lost], "str") for c in lossy},
        stays_text={c.name: c.stays_text for c in columns if c.stays_text},
    )


def _read_columns(grid: Grid, header: Header, roles: Roles) -> tuple[list[Column], Integers]:
    """The columns that have a name or a value, and the lines of their rows."""
    keep = roles == Role.DATA
    lines = grid.lines[keep]
    if not len(lines):
        raise TableError(say("No numbers were found: there are no rows below the column names."))
    cells, names = _select(grid.columns, keep), header.names
    whole = grid.widths is None or grid.widths[header.row or 0] <= len(cells)
    places = [i for i, c in enumerate(cells) if len(c) > c.null_count or (whole and names[i])]
    given = unique_names([names[i] or f"Column {n}" for n, i in enumerate(places, 1)])
    cells = [cells[i] for i in places]
    # Arrow works outside the interpreter's lock. Other cells take too much memory to overlap.
    with ThreadPoolExecutor(4) as pool:
        plain = list(_watched(pool.map(read_plain, cells)))
    each_column = _watched(zip(given, cells, plain, strict=True))
    columns = [read_column(*each, lines) for each in each_column]
    for column, i in zip(columns, places, strict=True):
        if header.row is not None and column.name != names[i]:
            column.traits.add("repeated" if names[i] else "unnamed")
        if isinstance(column.reading, Numbers):
            column.reading.unit = column.reading.unit or header.units.get(i, "")
    return columns, lines


def _watched(steps: Iterable[T]) -> Iterator[T]:
    """Between steps, whoever watches the work can end it."""
    for step in steps:
        descent.report()
        yield step


def _select(columns: Sequence[Cells], keep: Mask) -> list[Cells]:
    """Slices share memory with the grid, so a few runs of rows are not copied."""
    edges = np.flatnonzero(np.diff(keep, prepend=False, append=False)).reshape(-1, 2).tolist()
    if len(edges) > 20:
        return [column.filter(keep) for column in columns]
    return [pa.chunked_array([c for a, b in edges for c in col[a:b].chunks]) for col in columns]


def _numbers(columns: Sequence[Column]) -> dict[str, Numbers]:
    return {c.name: c.reading for c in columns if isinstance(c.reading, Numbers)}


def _settle_codes(columns: Sequence[Column], options: ReadOptions) -> list[Question]:
    """Make gaps of the codes that the user calls so, and ask about the others."""
    numbers = {name: reading.values for name, reading in _numbers(columns).items()}
    answers, questions = dict(options.missing_codes or ()), []
    for code, names in find_codes(numbers).items():
        if code not in answers:
            questions.append(report.question_about_code(code, names, options))
        for column in (c for c in columns if c.name in names and answers.get(code, True)):
            found = numbers[column.name] == code
            numbers[column.name][found] = np.nan
            if code in answers:
                column.lost = found if column.lost is None else column.lost | found
    return questions


def _check_usable(columns: list[Column], waiting: set[str], asked: tuple[Question, ...]) -> None:
    found = [c for c in columns if c.reading and not np.isnan(c.reading.values).all()]
    usable = [c for c in found if c.name not in waiting]
    if len(usable) >= 2 and _numbers(usable):
        return
    if len(found) >= 2 and _numbers(found):
        raise TableError(" ".join(question.text for question in asked), asked)
    message = say("No numbers were found. A line needs two columns of numbers, x and y.")
    if found:
        message = say(
            "A line needs two columns of numbers (x may be dates), but only {columns} can be used. "
            "Check that commas, semicolons or tabs separate the columns, and that the cells hold "
            "plain numbers.",
            columns=listing([quote(c.name) for c in found]),
        )
    raise TableError(" ".join([message, *[c.stays_text for c in columns if c.stays_text][:2]]))


def _frame(columns: list[Column], lines: Integers, waiting: Container[str] = ()) -> pd.DataFrame:
    values = {column.name: _values(column, waiting) for column in columns}
    return pd.DataFrame(values, pd.Index(lines, copy=False), copy=False)


def _values(column: Column, waiting: Container[str]) -> Any:
    if column.reading and column.name not in waiting:
        return column.reading.values
    whole = column.lost is None or column.reading
    return pd.array(column.cells if whole else pc.if_else(column.lost, None, column.cells), "str")
