"""Text to a grid of cells, a block at a time.

Arrow splits a block whose lines are all alike. The csv module takes the others (a title, a short
row, a line break inside quotes), so an odd line slows down only its own block.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv
from numpy.typing import NDArray

from linreg_io.reading import limits
from linreg_io.reading.aligned import with_tabs
from linreg_io.reading.dialect import SEPARATORS, Dialect, find_dialect
from linreg_io.reading.grid import Cells, Grid, Integers, stack, tidy
from linreg_io.reading.typed import as_rows
from linreg_io.reading.wording import lines_at
from linreg_io.table import TableError

_BLOCK_BYTES = 512 * 1024
_BLOCK_BYTES_PER_COLUMN = 4 * 1024
_HEAD_LINES = 200


@dataclass(frozen=True, eq=False)
class _Block:
    columns: list[Cells]
    widths: NDArray[np.int16]
    heights: Integers
    """The lines that each row takes up."""
    stop: int


def split_text(text: bytes, first_line: int = 1) -> Grid:
    """Split UTF-8 text. Lines before `first_line` have no say in the dialect."""
    head = _head(text, first_line)
    _refuse_markup("".join(head[:5]).lstrip())
    if rewritten := as_rows(text, head):
        text, head = rewritten, _head(rewritten, first_line)
    dialect = find_dialect(head)
    separator = dialect.separator
    if separator == " ":
        _check_lines(text.count(b"\n"))
        text, dialect = with_tabs(text, head), Dialect("\t")

    blocks = list(_blocks(text, dialect))
    if not blocks:
        return Grid((), np.zeros(0, dtype=np.int64))
    heights = np.concatenate([block.heights for block in blocks])
    lines = np.cumsum(heights) - heights + 1
    notes = [f"Cells are separated by {SEPARATORS.get(separator, repr(separator))}."]
    if (heights > 1).any():
        notes.append(f"A cell in quotes runs over several lines: {lines_at(lines[heights > 1])}.")
    return Grid(
        stack([block.columns for block in blocks]),
        lines,
        separator,
        widths=np.concatenate([block.widths for block in blocks]),
        notes=tuple(notes),
    )


def _head(text: bytes, first_line: int) -> list[str]:
    lines = text[: limits.MEGABYTE].replace(b"\r", b"").decode(errors="replace").split("\n")
    if len(text) > limits.MEGABYTE and len(lines) > 1:
        lines.pop()
    return [line for line in lines[first_line - 1 :] if line.strip()][:_HEAD_LINES] or [""]


def _refuse_markup(start: str) -> None:
    if re.match(r'<(?:!doctype|html|\?xml|table)\b|\{\\rtf|\[?\s*\{\s*"', start, re.IGNORECASE):
        raise TableError(
            "This is a web page, or an XML, JSON or RTF file, not a table. "
            "Save the table itself as CSV or Excel (.xlsx), or paste its cells."
        )


def _blocks(text: bytes, dialect: Dialect) -> Iterator[_Block]:
    start, line, rows, width = 0, 1, 0, 1
    counted = False  # Counting all lines first pays only once the slow way is needed.
    while start < len(text):
        size = max(_BLOCK_BYTES, _BLOCK_BYTES_PER_COLUMN * width)
        stop = text.find(b"\n", start + size) + 1 or len(text)
        block = _regular_block(text[start:stop], stop, dialect)
        if block is None:
            if not counted:
                _check_lines(text.count(b"\n"))
            block, counted = _irregular_block(text, start, stop, line, dialect), True
        rows, width = rows + len(block.widths), max(width, len(block.columns))
        _check_lines(rows)
        limits.check_area(rows, width, limits.MAX_CELLS)
        yield block
        start, line = block.stop, line + int(block.heights.sum())


def _check_lines(lines: int) -> None:
    # Twice the limit, because some exports put an empty line after every row.
    limits.check_shape(lines // 2 - limits.SPARE_ROWS, 0)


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
    return _Block(columns, np.full(rows, len(columns), np.int16), np.ones(rows, np.int64), stop)


def _irregular_block(text: bytes, start: int, stop: int, line: int, dialect: Dialect) -> _Block:
    """Reads past `stop` where a quoted cell does."""
    stream = io.BytesIO(text)
    stream.seek(start)
    ran_out = False

    def source() -> Iterator[str]:
        nonlocal ran_out
        for raw in stream:
            if len(raw) > _BLOCK_BYTES:
                limits.check_shape(0, raw.count(dialect.separator.encode()) // 10)
            yield raw.decode(errors="replace")
        ran_out = True

    reader = csv.reader(
        source(),
        delimiter=dialect.separator,
        quotechar=dialect.quote,
        escapechar=dialect.escape,
        skipinitialspace=True,
    )
    rows: list[list[str]] = []
    ends = [0]
    try:
        while stream.tell() < stop:
            rows.append(next(reader))
            if ran_out:
                raise csv.Error
            ends.append(reader.line_num)
    except csv.Error as error:
        raise TableError(
            f"Line {line + ends[-1]} opens a quotation mark that is never closed, or holds a "
            "very long text. Remove the mark or the text, and try again."
        ) from error
    widths = [len(row) for row in rows]
    limits.check_shape(0, max(widths) - limits.SPARE_COLUMNS)
    limits.check_area(len(rows), max(widths), limits.MAX_CELLS)
    columns = [tidy(pa.array(cells, pa.string())) for cells in zip_longest(*rows)]
    return _Block(
        columns or [pa.nulls(len(rows), pa.string())],
        np.array(widths, np.int16),
        np.diff(ends),
        stream.tell(),
    )
