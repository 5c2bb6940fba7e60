"""Workbooks (.xlsx, .xls, .ods) to grids of cells."""

import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from linreg_io.messages import say
from linreg_io.reading import limits
from linreg_io.reading.formats.decoding import to_utf8
from linreg_io.reading.formats.delimited import split_delimited
from linreg_io.reading.formats.dialect import Dialect
from linreg_io.reading.grid import Grid
from linreg_io.table import TableError

_PROGRAM = Path(__file__).with_name("sheet_process.py")


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets_of(data: bytes, memory: int) -> dict[str, bool]:
    """The name of each sheet, and whether it is hidden."""
    parts = []
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
        parts = zipfile.ZipFile(io.BytesIO(data)).filelist
    if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
        raise TableError(say("The workbook unpacks to more than 200 MB. Save one sheet as CSV."))
    if any(part.filename == "xl/workbook.bin" for part in parts):
        raise TableError(say("An .xlsb workbook cannot be read. Save it as .xlsx or CSV."))
    return dict(json.loads(_load(data, -1, memory)))


def read_sheet(data: bytes, place: int, memory: int) -> Grid:
    text = to_utf8(_load(data, place, memory), "utf-8")
    return replace(split_delimited(text, Dialect("\t")), widths=None)


def _load(data: bytes, place: int, memory: int) -> bytes:
    memory = min(memory, limits.sheet_memory(len(data)))
    bounds = map(str, (memory, limits.MAX_SHEET_CELLS, limits.MAX_BYTES, place))
    command = [sys.executable, "-X", "utf8", str(_PROGRAM), *bounds]
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(command, input=data, capture_output=True, timeout=120)
        if done.returncode == 0:
            return done.stdout
        if not re.search(rb"(?i)memory|limit", done.stderr):
            message = say(
                "This file cannot be opened as a workbook: it is damaged, has a password, or is an "
                "archive or another kind of document. Save your table as .xlsx or CSV."
            )
            raise TableError(message)
    message = say(
        "The sheet is past the limit of 4,000,000 cells, or needs too much memory. Delete "
        "stray cells far from the table, or save the table as CSV."
    )
    raise TableError(message)
