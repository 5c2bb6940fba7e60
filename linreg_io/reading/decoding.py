"""Bytes in any encoding to UTF-8 with plain line ends."""

import codecs
import io
import re

import pyarrow as pa

from linreg_io.reading.limits import MEGABYTE
from linreg_io.reading.wording import quote
from linreg_io.table import TableError

REPLACEMENT = "\ufffd".encode()
_ENOUGH_ASCII = 20_000


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # The only accent may be in the last row.
        max_bytes=_ENOUGH_ASCII if data.isascii() else len(data),
        compat_names=False,
    )
    if found["encoding"] is None:
        kind = found["mime_type"] or ""
        what = "a picture" if kind.startswith("image/") else "not a text file or a workbook"
        raise TableError(
            f"This file is {'a PDF' if kind == 'application/pdf' else what}, so it cannot be read "
            "as a table. Save your table as CSV or Excel (.xlsx), or paste its cells."
        )
    return found["encoding"]


def to_utf8(data: bytes, encoding: str) -> bytes:
    if encoding in ("ascii", "utf-8", "utf-8-sig") and _is_utf8(data):
        return data
    # In pieces, because one emoji makes Python spend four bytes on every character of a string.
    result = io.BytesIO()
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline="")
        while piece := text.read(MEGABYTE):
            result.write(piece.encode(errors="replace"))
    except (LookupError, ValueError) as error:
        raise TableError(
            f"The file cannot be read in the encoding {quote(encoding)}. Choose another one."
        ) from error
    return result.getvalue()


def _is_utf8(data: bytes) -> bool:
    """Checked in place, to spare a large file a copy."""
    ends = pa.array([0, len(data)], pa.int32()).buffers()[1]
    try:
        pa.StringArray.from_buffers(1, ends, pa.py_buffer(data)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def plain_lines(text: bytes) -> bytes:
    """Drop the byte-order mark and the padding of old exports, and end lines with LF or CRLF."""
    text = text.removeprefix(codecs.BOM_UTF8)
    for padding in (b"\0", b"\x1a"):
        if padding in text:
            text = text.replace(padding, b"")
    if b"\r" not in text or not re.search(rb"\r(?!\n)", text):
        return text
    # The first is what Python's csv module writes on Windows when newline="" is forgotten.
    return text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
