"""A visitor's file or pasted cells, and what came of reading it."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

from linreg_io import ReadOptions, Table, TableError, read_table
from linreg_io.columns import default_xy
from linreg_io.datasets import Dataset

# The import of rows to predict for. They need no line, so one column is enough.
NEW_ROWS = "new_rows"


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes | str
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass(frozen=True, eq=False)
class Reading:
    source: Source
    table: Table
    dataset: Dataset
    id: str = field(default_factory=lambda: uuid4().hex)


@dataclass(eq=False)
class Import:
    """A source that cannot be read never replaces the last good one."""

    key: str
    good: Reading | None = None
    unread: Source | None = None
    failed: Source | None = None
    error: TableError | None = None

    @property
    def latest(self) -> Source | None:
        return self.failed or (self.good.source if self.good else None)

    def override(self, **options: Any) -> None:
        if source := self.latest:
            self.unread = replace(source, options=replace(source.options, **options))

    def read(self) -> None:
        if (source := self.unread) is None:
            return
        table = None
        try:
            needs_line = self.key != NEW_ROWS
            table = read_table(source.content, replace(source.options, needs_line=needs_line))
            x, y = _settled_xy(table) if needs_line else ("", "")
        except TableError as error:
            # A fresh error, because a traceback would keep the half-read table in memory.
            known = table or error
            self.failed, self.error = source, TableError(str(error), known.questions, known.sheets)
        else:
            dataset = Dataset(self.key, source.name, table.frame, x, y, units=table.units)
            self.good, self.failed, self.error = Reading(source, table, dataset), None, None
        if self.unread is source:
            self.unread = None


def _settled_xy(table: Table) -> tuple[str, str]:
    """The default columns, unless the answer to an open question could make them other ones."""
    x, y = default_xy(table.frame)
    place = list(table.frame.columns).index
    for question in table.questions:
        could_be_y = question.option == "decimal" and max(map(place, question.columns)) > place(y)
        if could_be_y or min(map(place, question.columns)) < place(x):
            raise TableError(question.text)
    return x, y
