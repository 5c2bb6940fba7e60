"""How much the reader accepts, and its refusals."""

from linreg_io.table import TableError

MEGABYTE = 1024 * 1024
MAX_BYTES = 50 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = MAX_BYTES // 2
"""What the largest file can fill: a digit and a separator for each cell."""
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_SHEET_CELLS = 4_000_000

# Titles, empty rows and an empty margin are not part of the table, so the quick checks that
# come before the table is found leave room for them.
SPARE_ROWS = 1_000
SPARE_COLUMNS = 10


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(
            f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. "
            "Keep only the rows and columns that you need."
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise TableError(
            f"The table has more rows than the limit of {MAX_ROWS:,}. Use a part of it."
        )
    if columns > MAX_COLUMNS:
        raise TableError(
            f"The table has more columns than the limit of {MAX_COLUMNS:,}. "
            "Keep only the columns that you need."
        )


def check_area(rows: int, columns: int, limit: int) -> None:
    """Empty cells take memory too, so one stray cell far away can make a small file huge."""
    if rows * columns > limit:
        raise TableError(
            f"The cells spread over {rows:,} rows and {columns:,} columns, past the limit of "
            f"{limit:,} cells. Delete stray cells far from the table, or use a part of it."
        )


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise TableError(
            f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
            "Save the sheet that you need as CSV."
        )
