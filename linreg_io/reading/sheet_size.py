"""Measure a workbook before it is loaded.

Calamine fills the whole rectangle between a sheet's first and last cell, and copies a shared text
into every cell that uses it. A file of a few kilobytes can ask for gigabytes either way.
"""

import re
import struct
import zipfile
from collections.abc import Callable
from functools import lru_cache
from xml.parsers import expat

from linreg_io.reading import limits
from linreg_io.table import TableError

_Attributes = dict[str, str]
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)
_XLS_ROWS, _XLS_COLUMNS = 65_536, 256


def check_xls(data: bytes) -> None:
    """An .xls file loads all its sheets at once, so their declared sizes count together."""
    cells = 0
    for record in _XLS_DIMENSIONS.finditer(data):
        top, bottom, left, right = struct.unpack("<IIHH", record[1])
        if top <= bottom <= _XLS_ROWS and left <= right <= _XLS_COLUMNS:
            limits.check_area(bottom - top, right - left, limits.MAX_SHEET_CELLS - cells)
            cells += (bottom - top) * (right - left)


def check_archive(archive: zipfile.ZipFile) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise TableError(
            "This is an archive or a document, not an Excel workbook (.xlsx or .xls). "
            "Unpack it, or save the table as .xlsx or CSV."
        )
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    # Reading each part to its checksum proves that the declared sizes are true.
    if archive.testzip() is not None:
        raise zipfile.BadZipFile


def check_sheet(archive: zipfile.ZipFile, name: str) -> None:
    """Walk the cells themselves: the size that a sheet declares is often wrong."""
    lengths = _shared_lengths(archive)
    row = column = bottom = right = text_size = 0
    shared = False

    def start(tag: str, attributes: _Attributes) -> None:
        nonlocal row, column, bottom, right, shared
        if tag == "c":
            shared = attributes.get("t") == "s"
            if place := attributes.get("r"):
                letters = place.rstrip("0123456789")
                row, column = int(place[len(letters) :]), _column_number(letters)
            else:
                column += 1
        elif tag == "row":
            row, column = int(attributes.get("r", row + 1)), 0
        elif tag in ("v", "is") and (row > bottom or column > right):
            bottom, right = max(row, bottom), max(column, right)
            limits.check_shape(bottom - limits.SPARE_ROWS, right - limits.SPARE_COLUMNS)
            limits.check_area(bottom, right, limits.MAX_SHEET_CELLS)

    def text(value: str) -> None:
        nonlocal text_size
        if shared and value.isdecimal():
            text_size += lengths[int(value)]
            limits.check_unpacked(text_size)

    _walk(archive, _part_of(archive, name), start, text)


@lru_cache(maxsize=2048)
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper()[:8]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _part_of(archive: zipfile.ZipFile, sheet: str) -> str:
    links: dict[str, str] = {}
    targets: dict[str, str] = {}

    def start(tag: str, attributes: _Attributes) -> None:
        if tag == "sheet":
            link = next(value for key, value in attributes.items() if key.endswith(":id"))
            links.setdefault(attributes["name"], link)
        elif tag == "Relationship":
            targets[attributes["Id"]] = attributes["Target"]

    _walk(archive, "xl/workbook.xml", start)
    _walk(archive, "xl/_rels/workbook.xml.rels", start)
    return "xl/" + targets[links[sheet]].removeprefix("/").removeprefix("xl/")


def _shared_lengths(archive: zipfile.ZipFile) -> list[int]:
    lengths: list[int] = []

    def start(tag: str, _: _Attributes) -> None:
        if tag == "si":
            lengths.append(0)

    def text(value: str) -> None:
        if lengths:
            lengths[-1] += len(value)

    for part in archive.namelist():
        if part.lower() == "xl/sharedstrings.xml":
            _walk(archive, part, start, text)
    return lengths


def _walk(
    archive: zipfile.ZipFile,
    part: str,
    start: Callable[[str, _Attributes], None],
    text: Callable[[str], None] | None = None,
) -> None:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, found: start(tag.rpartition(":")[2], found)
    parser.CharacterDataHandler = text
    with archive.open(part) as stream:
        while piece := stream.read(limits.MEGABYTE):
            parser.Parse(piece)
