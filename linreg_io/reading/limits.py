"""How much the reader accepts, and its refusals."""

from linreg_io.messages import say
from linreg_io.table import TableError

MEGABYTE = 1024 * 1024
MAX_BYTES = 50 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
FREE_CELLS = 500_000
"""So many cells may be empty in any text file. More must be paid for with filled ones."""
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_SHEET_CELLS = 4_000_000
MAX_SHEET_MEMORY = 500 * MEGABYTE
MAX_SHEETS_TRIED = 20

# Titles, empty rows and an empty margin are not part of the table, so the quick checks that
# come before the table is found leave room for them.
SPARE_ROWS = 1_000
SPARE_COLUMNS = 10


def sheet_memory(size: int) -> int:
    """A real cell takes some bytes of the file, so the file's size bounds what is worth loading."""
    return min(64 * MEGABYTE + 100 * size, MAX_SHEET_MEMORY)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(say("The file is larger than the limit of 50 MB. Use a part of it."))


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise TableError(say("The table has more rows than the limit of 1,000,000. Use fewer."))
    if columns > MAX_COLUMNS:
        raise TableError(say("The table has more columns than the limit of 1,000. Use fewer."))


def check_lines(lines: int) -> None:
    # Twice the limit, because some exports put an empty line after every row.
    check_shape(lines // 2 - SPARE_ROWS, 0)
