"""Pieces that the reader's notes and questions share."""

import numpy as np

from linreg_io.messages import listing, quote, say, say_count
from linreg_io.reading.grid import Cells, Integers, Mask
from linreg_io.table import Question, TableError

_Pair = tuple[object, object]


def cells_at(cells: Cells, lines: Integers, where: Mask) -> str:
    rows = np.flatnonzero(where)
    first = [(quote(cells[row].as_py()), lines[row]) for row in rows[:5]]
    return listing([say("{cell} on line {line}", cell=c, line=n) for c, n in first], len(rows))


def with_lines(sentence: str, lines: Integers) -> str:
    """The sentence, and a second one that says which lines it is about."""
    shown = listing([str(line) for line in lines[:5]], len(lines))
    where = say_count(
        "That is line {lines}.", "Those are {n:,} rows, on lines {lines}.", len(lines), lines=shown
    )
    return " ".join([sentence, where])


def doubt(text: str, option: str, yes: str, no: str, values: _Pair = (True, False)) -> TableError:
    """A question about the whole table, which cannot be read until it is answered."""
    return TableError(text, (Question(text, option, ((yes, values[0]), (no, values[1])), ()),))
