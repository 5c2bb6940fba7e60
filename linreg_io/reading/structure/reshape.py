"""Tables that arrive in another shape: packed into one column, or lying on their side."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from linreg_io.messages import say
from linreg_io.reading.formats.text import split_text
from linreg_io.reading.grid import Grid, matches, tidy
from linreg_io.reading.spelling import Kind, kind_of
from linreg_io.table import ReadOptions


def unpacked(grid: Grid, options: ReadOptions) -> Grid:
    """A spreadsheet that opens a CSV file with the wrong separator keeps each line in one cell."""
    used = [grid.columns[i] for i in grid.used]
    if len(used) != 1 or not matches(used[0][:5], r"(?s).*\pL.*[,;\t].*|.*[;\t].*").any():
        return grid
    lines = (" ".join((cell or "").splitlines()) for cell in used[0].to_pylist())
    inner = split_text(("\n" * int(grid.lines[0] - 1) + "\n".join(lines)).encode(), options)
    if inner.separator == " ":
        return grid
    note = say("Each row stood in a single cell, and was split.")
    return replace(inner, notes=(note, *inner.notes))


def upright(grid: Grid, options: ReadOptions) -> Grid:
    """Textbooks print x in one row and y in the next."""
    if len(grid.lines) > 10 or len(grid.columns) < 4 or options.header_row is not None:
        return grid
    rows = [row for row in grid.rows(0, 10) if any(row) and kind_of(row[0]) is not Kind.GAP]
    if len(rows) != 2 or any(kind_of(row[0]) is not Kind.TEXT for row in rows):
        return grid
    if any(kind_of(cell) is Kind.TEXT for row in rows for cell in row[1:]):
        return grid
    columns = tuple(pa.chunked_array([tidy(pa.array(row, pa.string()))]) for row in rows)
    note = say("The table lies on its side, so its two rows are read as columns.")
    return Grid(columns, np.arange(len(rows[0])) + 1, grid.separator, notes=(*grid.notes, note))
