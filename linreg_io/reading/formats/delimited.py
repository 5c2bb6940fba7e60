"""Text to a grid of cells, a block at a time.

Arrow splits a block whose lines are all alike. The csv module takes the others (a title, a short
row, a line break inside quotes), so an odd line slows down only its own block.
"""

import csv
import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow.csv import ConvertOptions, ParseOptions, ReadOptions, read_csv

from linreg_core.descent import report
from linreg_io.messages import say
from linreg_io.reading import limits
from linreg_io.reading.formats.dialect import Dialect
from linreg_io.reading.grid import Cells, Grid, Integers, tidy
from linreg_io.reading.wording import with_lines
from linreg_io.table import TableError

_BLOCK_BYTES, _BLOCK_ROWS = 512 * 1024, 500


class _Block(NamedTuple):
    columns: list[Cells]
    widths: Integers
    heights: Integers
    """The lines that each row takes up."""


def split_delimited(text: bytes, dialect: Dialect) -> Grid:
    limits.check_lines(height := int(np.count_nonzero(np.frombuffer(text, "b") == ord("\n"))) + 1)
    # A real cell takes a byte at least, so a few wide rows are cut.
    cells = min(limits.FREE_CELLS + len(text), limits.MAX_BYTES // 2)
    room = min(cells // height + 1, limits.MAX_COLUMNS + limits.SPARE_COLUMNS)
    blocks = list(
        _blocks(text, dialect, room, max(_BLOCK_BYTES, _BLOCK_ROWS * len(text) // height))
    )
    if not blocks:
        return Grid((), np.zeros(0, dtype=np.int64))

    heights = np.concatenate([block.heights for block in blocks])
    widths = np.concatenate([block.widths for block in blocks])
    lines = np.cumsum(heights, dtype=np.int64) - (heights - 1)
    width = min(max(room, widths.min()), max(len(block.columns) for block in blocks))
    empty = pa.nulls(len(lines), pa.string())
    padded = [b.columns + [empty[: len(b.widths)]] * (width - len(b.columns)) for b in blocks]
    columns = tuple(pa.chunked_array([block[i] for block in padded]) for i in range(width))
    remarks = (
        (say("A cell in quotes runs over several lines."), heights > 1),
        (say("Cells far beyond the end of the other rows are left out."), widths > width),
    )
    notes = tuple(with_lines(sentence, lines[at]) for sentence, at in remarks if at.any())
    return Grid(columns, lines, widths=widths, notes=notes)


def _blocks(text: bytes, dialect: Dialect, room: int, size: int) -> Iterator[_Block]:
    ends = {text.find(b"\n", at) + 1 or len(text) for at in range(size, len(text), size)}
    spans, file, line = list(pairwise(sorted({0, *ends, len(text)}))), io.BytesIO(text), 1
    with ThreadPoolExecutor(2) as pool:
        tries = pool.map(lambda span: _regular_block(text[slice(*span)], dialect), spans)
        for (start, stop), block in zip(spans, tries, strict=True):
            if block and file.tell() == start:
                file.seek(stop)
            elif file.tell() < stop:
                block = _irregular_block(file, stop, line, dialect, room)
            else:
                continue
            report()
            line += int(block.heights.sum())
            yield block


def _regular_block(text: bytes, dialect: Dialect) -> _Block | None:
    separator, quote = dialect.separator.encode(), dialect.quote.encode()
    last_line = text[text.rfind(b"\n", 0, -1) + 1 :]
    if quote in text and (last_line.count(quote) % 2 or separator + b" " + quote in text):
        return None
    most = io.BytesIO(text).readline().count(separator) + 1
    if most > limits.MAX_COLUMNS + limits.SPARE_COLUMNS:
        return None
    types = {f"f{i}": pa.string() for i in range(most)}
    reading = ReadOptions(
        use_threads=False, block_size=len(text) + 1, autogenerate_column_names=True
    )
    parsing = ParseOptions(delimiter=dialect.separator, quote_char=dialect.quote)
    parsing.escape_char, parsing.ignore_empty_lines = dialect.escape or False, False
    cells = ConvertOptions(column_types=types, null_values=[""], strings_can_be_null=True)
    cells.check_utf8 = False
    try:
        table = read_csv(pa.BufferReader(text), reading, parsing, cells)
    except pa.ArrowInvalid:
        return None
    rows, quoted = table.num_rows, quote in text or dialect.escape
    if table.num_columns > most or (quoted and rows != text.count(b"\n", 0, -1) + 1):
        return None
    columns = [column.chunk(0) for column in table.combine_chunks().columns]
    # As signed bytes, all that is not ASCII lies below the space too.
    columns = [tidy(c) if (np.frombuffer(c.buffers()[2], "b") <= 32).any() else c for c in columns]
    return _Block(columns, np.full(rows, len(columns), np.int16), np.ones(rows, np.int8))


def _irregular_block(file: io.BytesIO, stop: int, line: int, dialect: Dialect, room: int) -> _Block:
    """Reads past `stop` where a quoted cell does."""
    spelled: list[str] = []

    def source() -> Iterator[str]:
        for raw in file:
            if len(raw) > _BLOCK_BYTES:
                limits.check_shape(0, raw.count(dialect.separator.encode()) // 10)
            spelled.append(raw.decode(errors="replace"))
            yield spelled[-1]
        raise csv.Error

    sign, quote, escape = dialect
    reader = csv.reader(
        source(), delimiter=sign, quotechar=quote, escapechar=escape, skipinitialspace=True
    )
    rows, heights = list[list[str]](), list[int]()
    try:
        while file.tell() < stop:
            rows.append(next(reader))
            if (len(spelled) > 1 or sign in rows[-1]) and _are_rows(spelled, sign, rows[-2:]):
                raise csv.Error
            heights.append(len(spelled))
            spelled.clear()
    except csv.Error as error:
        message = say(
            "Line {line} opens a quotation mark that swallows other cells or rows, or holds a very "
            "long text. Remove the mark or the text, and try again.",
            line=line + sum(heights),
        )
        raise TableError(message) from error
    widths = np.array([len(row) for row in rows])
    limits.check_shape(0, int(np.median(widths)) - limits.SPARE_COLUMNS)
    columns = [tidy(pa.array(cells, pa.string())) for cells in islice(zip_longest(*rows), room)]
    return _Block(columns, widths, np.array(heights))


def _are_rows(lines: list[str], separator: str, neighbours: list[list[str]]) -> bool:
    """Whether the lines inside a pair of quotes are rows of the table in their own right."""
    widths = {len(row) for row in neighbours} - {1}
    rows = [line for line in lines if line.count(separator) + 1 in widths]
    return 2 * sum(any(map(str.isdigit, row)) for row in rows) > len(lines)
