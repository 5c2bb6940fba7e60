"""Turn a file, or pasted cells, into a table.

bytes → a grid of text cells (`formats`) → its header and its rows of data (`structure`) → columns
of numbers, dates or text (`values`) → a Table (`assemble`) with its notes and questions (`report`).
"""

from dataclasses import replace

import pyarrow as pa

from linreg_io.messages import listing, quote, say
from linreg_io.reading import limits
from linreg_io.reading.assemble import table_from
from linreg_io.reading.formats import decoding
from linreg_io.reading.formats.text import split_text
from linreg_io.reading.formats.workbook import is_workbook, read_sheet, sheets_of
from linreg_io.table import ReadOptions, Table, TableError

_AUTOMATIC = ReadOptions()


def memory_needed(data: bytes | str) -> int:
    """Roughly the most that reading takes, in bytes. Only loading a workbook can tell its size."""
    if isinstance(data, bytes) and is_workbook(data):
        return limits.sheet_memory(len(data))
    head = data[: limits.MEGABYTE]
    head = head.encode(errors="replace") if isinstance(head, str) else head
    # A run of spaces parts two cells only once.
    cells = sum(map(head.count, b",;|\t ")) - 2 * head.count(b"  ")
    for_each_byte = 3 + (14 * cells + 70 * head.count(b"\n")) / (len(head) + 1)
    return 5 * limits.MEGABYTE + round(for_each_byte * len(data))


def read_table(
    data: bytes | str, options: ReadOptions = _AUTOMATIC, memory: int = limits.MAX_SHEET_MEMORY
) -> Table:
    """Read a text file or a workbook (bytes), or pasted cells (str), going by content alone.

    By default the table has at least two columns of numbers or dates. All else raises TableError.
    Loading a workbook takes at most `memory` bytes.
    """
    if options.decimal not in (None, ".", ","):
        raise TableError(say("The decimal mark must be a point or a comma."))
    if options.header_row is not None and options.header_row < 0:
        raise TableError(say("The header row must be a line number, or 0 for no header."))
    limits.check_bytes(len(data))
    try:
        if isinstance(data, bytes) and is_workbook(data):
            return _read_workbook(data, replace(options, encoding=None), memory)
        return _read_text(data, replace(options, sheet=None))
    finally:
        # Arrow would keep the memory of the text cells for its next use.
        pa.default_memory_pool().release_unused()


def _read_text(data: bytes | str, options: ReadOptions) -> Table:
    notes = []
    if isinstance(data, str):
        encoding, text = None, decoding.composed(data)
        limits.check_bytes(len(text))
    else:
        encoding = options.encoding or decoding.encoding_of(data)
        text = decoding.to_utf8(data, encoding)
        if text is not data:
            notes.append(say("The text is read in the encoding {name}.", name=encoding))
            if "\ufffd".encode() in text:
                notes.append(say("Some characters show as �. Try another encoding."))
    grid = split_text(decoding.plain_lines(text), options)
    del text
    table = table_from(grid, replace(options, encoding=encoding))
    return replace(table, notes=(*notes, *table.notes))


def _read_workbook(data: bytes, options: ReadOptions, memory: int) -> Table:
    """The chosen sheet, or else the first that holds a table of numbers."""
    hidden = sheets_of(data, memory)
    sheets = tuple(hidden)
    if options.sheet is not None and options.sheet not in sheets:
        names = {"sheet": quote(options.sheet), "sheets": listing([quote(s) for s in sheets])}
        raise TableError(
            say("There is no sheet {sheet}. Choose from {sheets}.", **names), (), sheets
        )
    visible_first = sorted(sheets, key=hidden.__getitem__)[: limits.MAX_SHEETS_TRIED]
    failures: list[str] = []
    for name in visible_first if options.sheet is None else [options.sheet]:
        try:
            if (grid := read_sheet(data, sheets.index(name), memory)).used:
                table = table_from(grid, replace(options, sheet=name))
                found = say("The table is on the sheet {sheet}.", sheet=quote(name))
                return replace(table, notes=(*failures[:5], found, *table.notes), sheets=sheets)
        except TableError as error:
            if error.questions:
                raise TableError(str(error), error.questions, sheets) from error
            unused = say("The sheet {sheet} cannot be used.", sheet=quote(name))
            failures.append(" ".join([unused, str(error)]))
    empty = say("There is nothing to read: it is empty. Use a table of numbers.")
    raise TableError(" ".join(failures[:3]) or empty, (), sheets)
