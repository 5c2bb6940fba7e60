"""Bytes in any encoding to UTF-8 with plain line ends."""

import codecs
import io
import re
from itertools import filterfalse, islice
from unicodedata import normalize

from linreg_io.messages import quote, say
from linreg_io.reading.limits import MEGABYTE
from linreg_io.table import TableError

_LONE_SYMBOL = re.compile(rb"(?<![A-Za-z\x80-\xff])[\x80\xa1-\xbf](?![A-Za-z\x80-\xff])")


def encoding_of(data: bytes) -> str:
    import chardet

    # Rows of ASCII, or a lone £, say nothing about the language, and drown letters that do.
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(data)), 1_000)
    as_it_is = data.isascii() or b"\0" in data[:100]  # the lines of UTF-16 cannot be picked out
    found = chardet.detect(
        data[:20_000] if as_it_is else _LONE_SYMBOL.sub(b"?", b"".join(lines)),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["cp1257"],  # a few French or Italian letters pass for Baltic ones
        prefer_superset=not data.isascii(),
        compat_names=False,
    )
    if not found["encoding"]:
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
            result.write(composed(piece))
    except (LookupError, ValueError) as error:
        message = say("The encoding {name} does not fit. Choose another.", name=quote(encoding))
        raise TableError(message) from error
    return result.getvalue()


def composed(text: str) -> bytes:
    """UTF-8 in which an é saved on a Mac equals one saved elsewhere."""
    return normalize("NFC", text).encode(errors="replace")


def plain_lines(text: bytes) -> bytes:
    """Drop the byte-order mark and the padding of old exports, and end lines with LF or CRLF."""
    text = text.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"").replace(b"\x1a", b"")
    if b"\r" not in text or not re.search(rb"\r(?!\n)", text):
        return text
    # The first is what Python's csv module writes on Windows when newline="" is forgotten.
    return text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
