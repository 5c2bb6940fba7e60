"""What the reader takes and gives: options, a table, questions and errors."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class ReadOptions:
    """The user's overrides. None leaves the choice to the reader. All values survive JSON."""

    header_row: int | None = None
    """1-based line or row of the file that holds the column names; 0 for no header."""
    decimal: str | None = None
    """The decimal mark: "." or ","."""
    day_first: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    needs_line: bool = True
    """False for rows to predict from, where any one column is enough."""
    missing_codes: tuple[tuple[float, bool], ...] | None = None
    """Pairs of a number such as -999, and whether it stands for a gap where it is far from the
    rest of its column."""
    one_column: bool | None = None
    """Whether 80,5 below a single name is one number, or two cells."""
    wrapped: bool | None = None
    """Whether long and short lines that take turns are the parts of one row."""
    same_table: bool | None = None
    """Whether rows that start afresh after a break belong to the table above."""


@dataclass(frozen=True)
class Question:
    """Something that the file does not settle, and that the reader will not guess."""

    text: str
    option: str
    """The ReadOptions field that answers it."""
    choices: tuple[tuple[str, object], ...]
    """Pairs of a label and the option's value."""
    columns: tuple[str, ...]
    """The columns that stay text until it is answered. None of them if it is about the whole
    table, and then it comes with a TableError."""


class TableError(ValueError):
    """The data cannot be read as a table. The message gives the cause and a remedy."""

    def __init__(
        self, message: str, questions: tuple[Question, ...] = (), sheets: tuple[str, ...] = ()
    ) -> None:
        super().__init__(message)
        self.questions = questions
        self.sheets = sheets


@dataclass(frozen=True, eq=False)
class Table:
    """A table, with an account of how it was read."""

    frame: pd.DataFrame
    """Number columns are float64 with NaN for gaps, dates are datetime64, the rest is text.
    Names are unique strings. The index is the 1-based line or row in the file."""
    tentative: pd.DataFrame
    """The frame with its open questions guessed: to choose columns from, never to fit."""
    notes: tuple[str, ...]
    """Plain text, never Markdown: all that was understood, changed or left out."""
    left_out: tuple[tuple[int, str], ...]
    """The first lines that are not in the frame, each with the reason. The notes count them all."""
    left_out_count: int
    """How many lines are not in the frame, listed or not."""
    questions: tuple[Question, ...]
    understood: ReadOptions
    units: Mapping[str, str]
    """The currency, percent or unit sign found in a column's cells."""
    unreadable: Mapping[str, "pd.Series[str]"]
    """By column, the cells that were not empty but became gaps: as typed, indexed by line."""
    stays_text: Mapping[str, str]
    """Why a column that looks like numbers or dates is text."""
    sheets: tuple[str, ...] = ()
