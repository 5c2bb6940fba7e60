"""The account that goes with a table: notes, rows left out, and questions."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from linreg_io.reading.body import REASONS, Role, Roles
from linreg_io.reading.columns import Column
from linreg_io.reading.dates import Dates
from linreg_io.reading.grid import Integers
from linreg_io.reading.numbers import Numbers
from linreg_io.reading.wording import count, lines_at, listing, quote
from linreg_io.table import Question

MOST_LEFT_OUT = 200
_MOST_COLUMN_NOTES = 40

_QUESTIONS = (
    (
        Numbers,
        "decimal",
        "Its mark could be a decimal mark or a thousands mark. Which decimal mark is meant?",
        (("Decimal point: 1,234.5", "."), ("Decimal comma: 1.234,5", ",")),
    ),
    (
        Dates,
        "day_first",
        "Does the day or the month come first?",
        (("Day first: 31/12/2024", True), ("Month first: 12/31/2024", False)),
    ),
)


def questions_about(columns: Sequence[Column]) -> tuple[Question, ...]:
    questions = []
    for kind, option, ask, choices in _QUESTIONS:
        if waiting := [c for c in columns if c.doubt and isinstance(c.reading, kind)]:
            text = f"Column {quote(waiting[0].name)} has {waiting[0].doubt}. {ask}"
            questions.append(Question(text, option, choices, tuple(c.name for c in waiting)))
    return tuple(questions)


def column_notes(columns: Sequence[Column]) -> list[str]:
    sharing = defaultdict(list)
    for column in columns:
        for trait in column.traits:
            sharing[trait].append(quote(column.name))
    own = [
        f"{quote(c.name)} stays text until you choose how to read {c.doubt}."
        for c in columns
        if c.doubt
    ]
    own += [note for column in columns if not column.doubt for note in column.notes]
    notes = [f"{trait}: {listing(names)}." for trait, names in sharing.items()] + own
    if (more := len(notes) - _MOST_COLUMN_NOTES) > 0:
        notes[_MOST_COLUMN_NOTES:] = [f"Not shown: {count(more, 'more note')} on other columns."]
    return notes


def rows_left_out(roles: Roles, lines: Integers) -> tuple[tuple[tuple[int, str], ...], list[str]]:
    """The first rows left out, empty ones yielding their place, and a note for each reason."""
    rows = np.flatnonzero(roles > Role.HEADER)
    notes = []
    for role, reason in REASONS.items():
        if len(found := rows[roles[rows] == role]):
            notes.append(
                f"Left out {count(len(found), 'row')} ({reason}): {lines_at(lines[found])}."
            )
    shown = np.sort(rows[np.argsort(roles[rows] == Role.EMPTY, kind="stable")[:MOST_LEFT_OUT]])
    return tuple((int(lines[row]), REASONS[Role(roles[row])]) for row in shown), notes
