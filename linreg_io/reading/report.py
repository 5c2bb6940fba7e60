"""The account that goes with a table: notes, rows left out, and questions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from linreg_io.messages import listing, quote, say
from linreg_io.reading.grid import Integers, filled
from linreg_io.reading.structure.roles import Role, Roles
from linreg_io.reading.values.columns import Column
from linreg_io.reading.values.dates import Dates
from linreg_io.reading.wording import cells_at, with_lines
from linreg_io.table import Question, ReadOptions

_MOST_LEFT_OUT = 200
_MOST_COLUMN_NOTES = 40


def questions_about(columns: Sequence[Column], lines: Integers) -> list[Question]:
    """One question for all the numbers with two readings, and one for all such dates."""
    asked = []
    for dates in (False, True):
        waiting = [
            (c, c.undecided)
            for c in columns
            if c.undecided is not None and isinstance(c.reading, Dates) == dates
        ]
        if not waiting:
            continue
        (first, where), names = waiting[0], tuple(c.name for c, _ in waiting)
        cell = quote(first.cells[row := where.argmax()].as_py())
        found = {"column": quote(first.name), "cell": cell, "line": lines[row]}
        if dates:
            text = say(
                "{column} has {cell} on line {line}. Is the day or the month first?", **found
            )
            orders = (say("Day first: 31/12/2024"), True), (say("Month first: 12/31/2024"), False)
            asked.append(Question(text, "day_first", orders, names))
        else:
            text = say(
                "{column} has {cell} on line {line}. Its mark could be a decimal mark or a "
                "thousands mark. Which decimal mark does the file use?",
                **found,
            )
            marks = (say("Decimal point: 1,234.5"), "."), (say("Decimal comma: 1.234,5"), ",")
            asked.append(Question(text, "decimal", marks, names))
    return asked


def question_about_code(code: float, names: Sequence[str], options: ReadOptions) -> Question:
    text = say(
        "{code:.15g} lies far from the other values in {columns}. Files often write such a "
        "number where nothing was measured. Is it a real value here?",
        code=code,
        columns=listing([quote(name) for name in names]),
    )
    earlier = options.missing_codes or ()
    choices = (
        (say("It marks a missing value"), (*earlier, (code, True))),
        (say("It is a real value"), (*earlier, (code, False))),
    )
    return Question(text, "missing_codes", choices, tuple(names))


def column_notes(columns: Sequence[Column], lines: Integers) -> list[str]:
    notes = _shared_notes(columns)
    for column in columns:
        if len(notes) >= _MOST_COLUMN_NOTES:
            return [*notes, say("Notes on further columns are not shown.")]
        notes += _own_notes(column, lines)
    return notes


def _shared_notes(columns: Sequence[Column]) -> list[str]:
    sharing = defaultdict(list)
    for column in columns:
        for trait in sorted(column.traits):
            sharing[trait].append(quote(column.name))
    return [_sentences(listing(names))[trait] for trait, names in sharing.items()]


def _sentences(names: str) -> dict[str, str]:
    return {
        "unnamed": say("Columns without a name are numbered: {names}.", names=names),
        "repeated": say("Repeated names are numbered: {names}.", names=names),
        "decimal .": say("The point is read as a decimal mark in {names}.", names=names),
        "decimal ,": say("The comma is read as a decimal mark in {names}.", names=names),
        "thousands .": say("The point is read as a thousands mark in {names}.", names=names),
        "thousands ,": say("The comma is read as a thousands mark in {names}.", names=names),
        "units": say("Units are set aside, and nothing is converted, in {names}.", names=names),
        "odd signs": say("Numbers like (5) or 5- are read as negative in {names}.", names=names),
        "footnotes": say("Footnote marks such as * are ignored in {names}.", names=names),
        "dates": say("Cells are read as dates in {names}.", names=names),
        "day first": say("Dates are read with the day first in {names}.", names=names),
        "month first": say("Dates are read with the month first in {names}.", names=names),
        "short years": say("Two-digit years are read as 1969 to 2068 in {names}.", names=names),
        "zones": say("Times with a zone are changed to UTC in {names}.", names=names),
    }


def _own_notes(column: Column, lines: Integers) -> Iterator[str]:
    name = quote(column.name)
    if column.stays_text:
        yield column.stays_text
    if column.lost is not None:
        cells = cells_at(column.cells, lines, column.lost)
        yield say("In {column}, these cells are taken as gaps: {cells}.", column=name, cells=cells)
    if column.reading and column.cells.null_count:
        sentence = say("{column} is not filled in everywhere.", column=name)
        yield with_lines(sentence, lines[~filled(column.cells)])


def rows_left_out(roles: Roles, lines: Integers) -> tuple[tuple[tuple[int, str], ...], list[str]]:
    """The first rows left out, empty ones yielding their place, and a note for each reason."""
    reasons = {
        Role.ABOVE: (say("title or comment above the table"), say("Titles are left out.")),
        Role.UNITS: (say("units of the columns"), say("The row of units is left out.")),
        Role.EMPTY: (say("empty row"), say("Empty rows are left out.")),
        Role.TEXT: (say("a comment, a note or a rule"), say("Comments and notes are left out.")),
        Role.REPEATED_HEADER: (say("the header again"), say("Repeated headers are left out.")),
        Role.TOTALS: (say("totals or other summary"), say("Totals and summaries are left out.")),
        Role.TOO_LONG: (
            say("more cells than the table has columns"),
            say("Rows with more cells than the table has columns are left out."),
        ),
        Role.OTHER_TABLE: (say("another table"), say("Another table further down is left out.")),
    }
    rows = np.flatnonzero(roles > Role.HEADER)
    found = {role: lines[rows[roles[rows] == role]] for role in reasons}
    notes = [with_lines(reasons[role][1], at) for role, at in found.items() if len(at)]
    shown = np.sort(rows[np.argsort(roles[rows] == Role.EMPTY, kind="stable")[:_MOST_LEFT_OUT]])
    return tuple((int(lines[row]), reasons[Role(roles[row])][0]) for row in shown), notes
