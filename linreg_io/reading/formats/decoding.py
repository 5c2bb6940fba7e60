"""Bytes in any encoding to UTF-8 with plain line ends."""

import codecs
import io
import re
from itertools import filterfalse, islice

from linreg_io.messages import quote, say
from linreg_io.reading.limits import MEGABYTE
from linreg_io.table import TableError


def encoding_of(data: bytes) -> str:
    import chardet

    # Rows of numbers say nothing about the encoding, and would drown the few letters that do.
    lines = io.BytesIO(data)
    first = lines.read(64) + lines.readline(MEGABYTE)
    telling = [] if data.isascii() else islice(filterfalse(bytes.isascii, lines), 1_000)
    found = chardet.detect(
        b"".join([first, *telling]),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        compat_names=False,
    )
    if found["encoding"] is None:
        message = say(
            "This file is a picture, a PDF or another document, and holds no table that can be "
            "read. Save your table as CSV or Excel (.xlsx), or paste its cells."
        )
        raise TableError(message)
    return found["encoding"]


def to_utf8(data: bytes, encoding: str) -> bytes:
    if encoding == "ascii" and data.isascii():
        return data
    # In pieces, because one emoji makes Python spend four bytes on every character of a string.
    result = io.BytesIO()
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline="")
        while piece := text.read(MEGABYTE):
            result.write(piece.encode(errors="replace"))
    except (LookupError, ValueError) as error:
        message = say("The encoding {name} does not fit. Choose another.", name=quote(encoding))
        raise TableError(message) from error
    return result.getvalue()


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
