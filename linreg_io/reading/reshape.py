"""Tables that arrive in another shape: packed into one column, or lying on their side."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from linreg_io.reading.delimited import split_text
from linreg_io.reading.grid import Grid, filled, matches, tidy
from linreg_io.reading.spelling import Kind, kind_of


def unpacked(grid: Grid) -> Grid:
    """A spreadsheet that opens a CSV file with the wrong separator keeps each line in one cell."""
    used = [column for column in grid.columns if column.null_count < len(column)]
    if len(used) != 1 or not matches(used[0][:5], r"(?s).*\pL.*[,;\t].*|.*[;\t].*").any():
        return grid
    lines = (" ".join((cell or "").splitlines()) for cell in used[0].to_pylist())
    inner = split_text(("\n" * int(grid.lines[0] - 1) + "\n".join(lines)).encode())
    if inner.separator == " ":
        return grid
    return replace(inner, notes=("Each row stood in a single cell, and was split.", *inner.notes))


def upright(grid: Grid) -> Grid:
    """Textbooks print x in one row and y in the next."""
    if len(grid.lines) > 10 or len(grid.columns) < 4:
        return grid
    rows = [row for row in grid.rows(0, 10) if any(row) and kind_of(row[0]) is not Kind.GAP]
    if len(rows) != 2 or any(kind_of(row[0]) is not Kind.TEXT for row in rows):
        return grid
    if any(kind_of(cell) is Kind.TEXT for row in rows for cell in row[1:]):
        return grid
    stored = None
    if grid.stored_numbers is not None:
        labelled = filled(grid.columns[0])
        stored = tuple(np.array(grid.stored_numbers)[:, labelled].T)
        if len(stored) != len(rows):
            return grid
    note = (
        "The table lies on its side, so its two rows are read as columns, and its columns as lines."
    )
    return Grid(
        tuple(pa.chunked_array([tidy(pa.array(row, pa.string()))]) for row in rows),
        np.arange(len(grid.columns)) + 1,
        grid.separator,
        stored_numbers=stored,
        notes=(*grid.notes, note),
    )
