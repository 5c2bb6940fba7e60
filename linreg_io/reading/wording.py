"""Small pieces of the reader's notes and messages."""

from collections.abc import Sequence

import numpy as np

from linreg_io.reading.grid import Cells, Integers, Mask

_EXAMPLES = 5
_LONGEST_QUOTE = 60


def quote(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(first: Sequence[str], total: int | None = None) -> str:
    shown = first[:_EXAMPLES]
    rest = (len(first) if total is None else total) - len(shown)
    return ", ".join(shown) + (f" and {rest:,} more" if rest else "")


def cell_at(cells: Cells, lines: Integers, row: int) -> str:
    return f"{quote(cells[row].as_py() or '')} on line {lines[row]}"


def cells_at(cells: Cells, lines: Integers, where: Mask) -> str:
    rows = np.flatnonzero(where)
    return listing([cell_at(cells, lines, int(row)) for row in rows[:_EXAMPLES]], len(rows))


def lines_at(lines: Integers) -> str:
    numbers = listing([str(line) for line in lines[:_EXAMPLES]], len(lines))
    return f"line {numbers}" if len(lines) == 1 else f"lines {numbers}"
