"""What the reader takes and gives: options, a table, questions and errors."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True)
class ReadOptions:
    """The user's overrides. None leaves the choice to the reader."""

    header_row: int | None = None
    """1-based line or row of the file that holds the column names; 0 for no header."""
    decimal: str | None = None
    """The decimal mark: "." or ","."""
    day_first: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    needs_line: bool = True
    """False for rows to predict from, where one column of numbers is enough."""


@dataclass(frozen=True)
class Question:
    """Something that the file does not settle, and that the reader will not guess."""

    text: str
    option: str
    """The ReadOptions field that answers it."""
    choices: tuple[tuple[str, object], ...]
    """Pairs of a label and the option's value."""
    columns: tuple[str, ...]
    """The columns that stay text until it is answered."""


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
    notes: tuple[str, ...] = ()
    """Plain text, never Markdown: all that was understood, changed or left out."""
    left_out: tuple[tuple[int, str], ...] = ()
    """The first lines that are not in the frame, each with the reason. The notes count them all."""
    questions: tuple[Question, ...] = ()
    understood: ReadOptions = field(default_factory=ReadOptions)
    sheets: tuple[str, ...] = ()
    units: Mapping[str, str] = field(default_factory=dict)
    """The currency, percent or unit sign found in a column's cells."""
