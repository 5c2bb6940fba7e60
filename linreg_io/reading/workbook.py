"""Excel workbooks to grids of cells."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_io.reading import limits, sheet_size
from linreg_io.reading.grid import Cells, Grid, Mask, filled, stack, tidy
from linreg_io.table import TableError

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_XLSX, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BLOCK_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Workbook:
    book: "CalamineWorkbook"
    archive: zipfile.ZipFile | None
    sheets: tuple[str, ...]
    hidden: frozenset[str]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_XLSX, _XLS))


def open_workbook(data: bytes) -> Workbook:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _plain_errors():
        archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(_XLSX) else None
        if archive is None:
            sheet_size.check_xls(data)
        else:
            sheet_size.check_archive(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    hidden = frozenset(s.name for s in sheets if s.visible != SheetVisibleEnum.Visible)
    return Workbook(book, archive, tuple(s.name for s in sheets), hidden)


def read_sheet(workbook: Workbook, name: str) -> Grid:
    blocks = []
    with _plain_errors():
        if workbook.archive is not None:
            sheet_size.check_sheet(workbook.archive, name)
        sheet = workbook.book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            return Grid((), np.zeros(0, dtype=np.int64))
        # A damaged .xls file can hold more than it declares.
        limits.check_shape(0, sheet.width - limits.SPARE_COLUMNS)
        limits.check_area(sheet.height, sheet.width, limits.MAX_SHEET_CELLS)
        rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
        while block := list(islice(rows, _BLOCK_CELLS // sheet.width + 1)):
            blocks.append([_as_text(values) for values in zip(*block, strict=True)])
    columns = stack([[cells for cells, _ in block] for block in blocks])
    stored = tuple(np.concatenate([b[i][1] for b in blocks]) for i in range(len(columns)))
    last = sheet.end[0] + 1
    return Grid(columns, np.arange(last - len(columns[0]), last) + 1, stored_numbers=stored)


def _as_text(values: Sequence[object]) -> tuple[Cells, Mask]:
    """The cells as text that reads back exactly, and which of them are stored as numbers."""
    from python_calamine import CellError

    numbers = pa.array([v if type(v) in (float, int) else None for v in values], pa.float64())
    others = [
        None
        if v is None or type(v) in (float, int)
        else v.value
        if type(v) is CellError
        else str(v)
        for v in values
    ]
    cells = pc.coalesce(numbers.cast(pa.string()), tidy(pa.array(others, pa.string())))
    return cells, filled(numbers)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    # A damaged file fails in many ways, and a Rust panic in calamine is not even an Exception.
    except BaseException as error:
        raise TableError(
            "This file cannot be opened as a workbook: it is damaged, has a password, or is "
            "another kind of document. Open it in your spreadsheet and save it as .xlsx or CSV."
        ) from error
