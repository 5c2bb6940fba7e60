"""Text to a grid of cells, a block at a time.

Arrow splits a block whose lines are all alike. The csv module takes the others (a title, a short
row, a line break inside quotes), so an odd line slows down only its own block.
"""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv
from numpy.typing import NDArray

from linreg_io.messages import say
from linreg_io.reading import limits
from linreg_io.reading.formats.dialect import Dialect
from linreg_io.reading.grid import Cells, Grid, Integers, stack, tidy
from linreg_io.reading.wording import with_lines
from linreg_io.table import TableError

_BLOCK_BYTES = 512 * 1024
_BLOCK_BYTES_PER_COLUMN = 16 * 1024


@dataclass(frozen=True, eq=False)
class _Block:
    columns: list[Cells]
    widths: NDArray[np.int32]
    heights: Integers
    """The lines that each row takes up."""
    stop: int


def split_delimited(text: bytes, dialect: Dialect) -> Grid:
    blocks: list[_Block] = []
    start, line, rows, width, room = 0, 1, 0, 1, 0
    while start < len(text):
        stop = text.find(b"\n", start + max(_BLOCK_BYTES, _BLOCK_BYTES_PER_COLUMN * width)) + 1
        stop = stop or len(text)
        block = _regular_block(text[start:stop], stop, dialect)
        if block is None:
            room = room or _room(text)
            block = _irregular_block(text, range(start, stop), line, dialect, room)
        blocks.append(block)
        rows, width = rows + len(block.widths), int(block.widths[-1])
        limits.check_lines(rows)
        start, line = block.stop, line + int(block.heights.sum())
    if not blocks:
        return Grid((), np.zeros(0, dtype=np.int64))

    heights = np.concatenate([block.heights for block in blocks])
    widths = np.concatenate([block.widths for block in blocks])
    lines = np.cumsum(heights) - heights + 1
    columns = stack([block.columns for block in blocks])
    if widths.min() < len(columns):
        columns = columns[: room or _room(text)]
    remarks = (
        (say("A cell in quotes runs over several lines."), heights > 1),
        (say("Cells far beyond the end of the other rows are left out."), widths > len(columns)),
    )
    notes = tuple(with_lines(sentence, lines[at]) for sentence, at in remarks if at.any())
    return Grid(columns, lines, widths=widths, notes=notes)


def _room(text: bytes) -> int:
    """How wide the grid may be. A real cell takes a byte at least, so a few wide rows are cut."""
    limits.check_lines(lines := text.count(b"\n") + 1)
    cells = min(limits.FREE_CELLS + len(text), limits.MAX_CELLS)
    return min(cells // lines + 1, limits.MAX_COLUMNS + limits.SPARE_COLUMNS)


def _regular_block(text: bytes, stop: int, dialect: Dialect) -> _Block | None:
    separator, quote = dialect.separator.encode(), dialect.quote.encode()
    last_line = text[text.rfind(b"\n", 0, -1) + 1 :]
    if quote in text and (last_line.count(quote) % 2 or separator + b" " + quote in text):
        return None
    most = io.BytesIO(text).readline().count(separator) + 1
    if most > limits.MAX_COLUMNS + limits.SPARE_COLUMNS:
        return None
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(text),
            arrow_csv.ReadOptions(
                use_threads=False, block_size=len(text) + 1, autogenerate_column_names=True
            ),
            arrow_csv.ParseOptions(
                delimiter=dialect.separator,
                quote_char=dialect.quote,
                escape_char=dialect.escape or False,
                ignore_empty_lines=False,
            ),
            arrow_csv.ConvertOptions(
                column_types={f"f{i}": pa.string() for i in range(most)},
                check_utf8=False,
                null_values=[""],
                strings_can_be_null=True,
            ),
        )
    except pa.ArrowInvalid:
        return None
    rows = table.num_rows
    if table.num_columns > most:
        return None
    if (quote in text or dialect.escape) and rows != text.count(b"\n", 0, -1) + 1:
        return None
    columns = [column.chunk(0) for column in table.combine_chunks().columns]
    if b" " in text or not text.isascii() or (separator != b"\t" and b"\t" in text):
        columns = [tidy(column) for column in columns]
    return _Block(columns, np.full(rows, len(columns), np.int32), np.ones(rows, np.int64), stop)


def _irregular_block(text: bytes, span: range, line: int, dialect: Dialect, room: int) -> _Block:
    """Reads past the end of the span where a quoted cell does."""
    stream = io.BytesIO(text)
    stream.seek(span.start)
    spelled: list[str] = []

    def source() -> Iterator[str]:
        for raw in stream:
            if len(raw) > _BLOCK_BYTES:
                limits.check_shape(0, raw.count(dialect.separator.encode()) // 10)
            spelled.append(raw.decode(errors="replace"))
            yield spelled[-1]
        raise csv.Error

    reader = csv.reader(
        source(),
        delimiter=dialect.separator,
        quotechar=dialect.quote,
        escapechar=dialect.escape,
        skipinitialspace=True,
    )
    rows: list[list[str]] = []
    heights: list[int] = []
    try:
        while stream.tell() < span.stop:
            rows.append(next(reader))
            if len(spelled) > 1 and _are_rows(spelled, dialect.separator, rows[-2:]):
                raise csv.Error
            heights.append(len(spelled))
            spelled.clear()
    except csv.Error as error:
        message = say(
            "Line {line} opens a quotation mark that swallows the rows below it, or holds a very "
            "long text. Remove the mark or the text, and try again.",
            line=line + sum(heights),
        )
        raise TableError(message) from error
    widths = np.array([len(row) for row in rows], np.int32)
    limits.check_shape(0, int(np.median(widths)) - limits.SPARE_COLUMNS)
    columns = [tidy(pa.array(cells, pa.string())) for cells in islice(zip_longest(*rows), room)]
    empty = [pa.nulls(len(rows), pa.string())]
    return _Block(columns or empty, widths, np.array(heights), stream.tell())


def _are_rows(lines: list[str], separator: str, neighbours: list[list[str]]) -> bool:
    """Whether the lines inside a pair of quotes are rows of the table in their own right."""
    widths = {len(row) for row in neighbours} - {1}
    rows = [line for line in lines if line.count(separator) + 1 in widths]
    return 2 * sum(any(map(str.isdigit, row)) for row in rows) > len(lines)
