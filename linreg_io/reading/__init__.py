"""Turn a file, or pasted cells, into a table.

bytes → a grid of text cells (`delimited`, `workbook`) → its header and its rows of data
(`header`, `body`) → columns of numbers, dates or text (`columns`) → a Table (`assemble`).
"""

from dataclasses import replace

import pyarrow as pa

from linreg_io.reading import decoding, limits
from linreg_io.reading.assemble import EMPTY, table_from
from linreg_io.reading.delimited import split_text
from linreg_io.reading.wording import listing, quote
from linreg_io.reading.workbook import Workbook, is_workbook, open_workbook, read_sheet
from linreg_io.table import ReadOptions, Table, TableError

_AUTOMATIC = ReadOptions()


def read_table(data: bytes | str, options: ReadOptions = _AUTOMATIC) -> Table:
    """Read a text file or a workbook (bytes), or pasted cells (str), going by content alone.

    By default the table has at least two columns of numbers or dates. All else raises TableError.
    """
    _check_options(options)
    limits.check_bytes(len(data))
    if not data:
        raise TableError(EMPTY)
    try:
        if isinstance(data, bytes) and is_workbook(data):
            return _read_workbook(open_workbook(data), replace(options, encoding=None))
        return _read_text(data, replace(options, sheet=None))
    finally:
        # Arrow would keep the memory of the text cells for its next use.
        pa.default_memory_pool().release_unused()


def _check_options(options: ReadOptions) -> None:
    if options.decimal not in (None, ".", ","):
        raise TableError("The decimal mark must be a point or a comma.")
    if options.header_row is not None and options.header_row < 0:
        raise TableError("The header row must be a line number, or 0 for no header.")


def _read_text(data: bytes | str, options: ReadOptions) -> Table:
    notes = []
    if isinstance(data, str):
        encoding, text = None, data.encode(errors="replace")
        limits.check_bytes(len(text))
    else:
        encoding = options.encoding or decoding.encoding_of(data)
        text = decoding.to_utf8(data, encoding)
        if not text.isascii() or options.encoding:
            notes.append(f"The text is read in the encoding {encoding}.")
        if not text.isascii() and decoding.REPLACEMENT in text:
            notes.append("Some characters are unreadable and show as �. Try another encoding.")
    text = decoding.plain_lines(text)
    grid = split_text(text, options.header_row or 1)
    del text
    table = table_from(grid, replace(options, encoding=encoding))
    return replace(table, notes=(*notes, *table.notes))


def _read_workbook(workbook: Workbook, options: ReadOptions) -> Table:
    """The chosen sheet, or else the first that holds a table of numbers."""
    sheets = workbook.sheets
    if options.sheet is not None and options.sheet not in sheets:
        names = listing([quote(name) for name in sheets])
        raise TableError(
            f"There is no sheet {quote(options.sheet)}. Choose from {names}.", (), sheets
        )
    visible_first = sorted(sheets, key=workbook.hidden.__contains__)
    failures: list[tuple[str, str]] = []
    for name in visible_first if options.sheet is None else [options.sheet]:
        try:
            table = table_from(read_sheet(workbook, name), replace(options, sheet=name))
        except TableError as error:
            message = f"Sheet {quote(name)}: {error}"
            if error.questions:
                raise TableError(message, error.questions, sheets) from error
            failures.append((str(error), message))
            continue
        notes = [f"Passed over. {message}" for _, message in failures[:5]]
        notes.append(f"The table is on the sheet {quote(name)}.")
        return replace(table, notes=(*notes, *table.notes), sheets=sheets)
    telling = [message for cause, message in failures if cause != EMPTY]
    raise TableError(" ".join(telling[:3]) or EMPTY, (), sheets)
