"""The account that goes with a table: notes, rows left out, and questions."""

from collections.abc import Iterator, Sequence

import numpy as np

from linreg_io.messages import listing, quote, say
from linreg_io.reading.grid import Integers, filled
from linreg_io.reading.structure.roles import Role, Roles
from linreg_io.reading.values.columns import Column
from linreg_io.reading.values.dates import Dates
from linreg_io.reading.values.numbers import Numbers
from linreg_io.reading.wording import cells_at, with_lines
from linreg_io.table import Question, ReadOptions

_MOST_LEFT_OUT, _MOST_COLUMN_NOTES = 200, 40


def questions_about(columns: Sequence[Column], lines: Integers) -> Iterator[Question]:
    """One question for all the numbers with two readings, and one for all such dates."""
    for kind in (Numbers, Dates):
        waiting = [c for c in columns if c.doubt is not None and isinstance(c.reading, kind)]
        if not waiting:
            continue
        first, row, names = waiting[0], waiting[0].doubt or 0, tuple(c.name for c in waiting)
        at = {"name": quote(first.name), "cell": quote(first.cells[row].as_py()), "n": lines[row]}
        if kind is Dates:
            text = say("{name} has {cell} on line {n}. Does the day or the month come first?", **at)
            orders = (say("Day first: 31/12/2024"), True), (say("Month first: 12/31/2024"), False)
            yield Question(text, "day_first", orders, names)
        else:
            text = say("{name} has {cell} on line {n}. Which decimal mark is meant?", **at)
            point = say("Decimal point: 1,500 is 1500, and 1.500 is 1½")
            comma = say("Decimal comma: 1,500 is 1½, and 1.500 is 1500")
            yield Question(text, "decimal", ((point, "."), (comma, ",")), names)


def question_about_code(code: float, names: Sequence[str], options: ReadOptions) -> Question:
    text = say(
        "{code:.15g} lies far from the other values in {columns}. Files often write such a "
        "number where nothing was measured. Is it a real value here?",
        code=code,
        columns=listing([quote(name) for name in names]),
    )
    gap, real = ((*(options.missing_codes or ()), (code, answer)) for answer in (True, False))
    choices = (say("It marks a missing value"), gap), (say("It is a real value"), real)
    return Question(text, "missing_codes", choices, tuple(names))


def column_notes(columns: Sequence[Column], lines: Integers) -> list[str]:
    traits = sorted({trait for column in columns for trait in column.traits})
    sharing = {t: listing([quote(c.name) for c in columns if t in c.traits]) for t in traits}
    notes = [_sentences(names)[trait] for trait, names in sharing.items()]
    for c in columns:
        if len(notes) >= _MOST_COLUMN_NOTES:
            return [*notes, say("Notes on further columns are not shown.")]
        name = quote(c.name)
        notes += [c.stays_text] if c.stays_text else []
        if c.lost is not None:
            cells = cells_at(c.cells, lines, c.lost)
            notes.append(
                say("In {name}, these are taken as gaps: {cells}.", name=name, cells=cells)
            )
        if c.reading and c.cells.null_count:
            sentence = say("{name} is not filled in everywhere.", name=name)
            notes.append(with_lines(sentence, lines[~filled(c.cells)]))
    return notes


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
        "footnotes": say("Additions such as * or ± 0.1 are ignored in {names}.", names=names),
        "dates": say("Cells are read as dates in {names}.", names=names),
        "day first": say("Dates are read with the day first in {names}.", names=names),
        "month first": say("Dates are read with the month first in {names}.", names=names),
        "short years": say("Two-digit years are read as 1969 to 2068 in {names}.", names=names),
        "zones": say("Times with a zone are changed to UTC in {names}.", names=names),
    }


def rows_left_out(roles: Roles, lines: Integers) -> tuple[tuple[tuple[int, str], ...], list[str]]:
    """The first rows left out, empty ones yielding their place, and a note for each reason."""
    too_long = say("more cells than the table has columns")
    reasons = {
        Role.ABOVE: (say("title or comment above the table"), say("Titles are left out.")),
        Role.UNITS: (say("units of the columns"), say("The row of units is left out.")),
        Role.EMPTY: (say("empty row"), say("Empty rows are left out.")),
        Role.TEXT: (say("a comment, a note or a rule"), say("Comments and notes are left out.")),
        Role.REPEATED_HEADER: (say("the header again"), say("Repeated headers are left out.")),
        Role.TOTALS: (say("totals or other summary"), say("Totals and summaries are left out.")),
        Role.TOO_LONG: (too_long, say("Rows with too many cells are left out.")),
        Role.OTHER_TABLE: (say("another table"), say("Another table further down is left out.")),
    }
    rows = np.flatnonzero(roles > Role.HEADER)
    found = {role: lines[rows[roles[rows] == role]] for role in reasons}
    notes = [with_lines(reasons[role][1], at) for role, at in found.items() if len(at)]
    shown = np.sort(rows[np.argsort(roles[rows] == Role.EMPTY, kind="stable")[:_MOST_LEFT_OUT]])
    return tuple((int(lines[row]), reasons[Role(roles[row])][0]) for row in shown), notes
