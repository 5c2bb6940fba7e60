"""A small table as text that fits in a link.

Version 1: a JSON list of [name, kind, values] for each column, where kind is "number", "date"
(ISO text) or "text" and a gap is null; compressed with zlib; in URL-safe base64 without padding.
"""

import base64
import json
import zlib
from typing import Any

import numpy as np
import pandas as pd

from linreg_io.messages import say
from linreg_io.prepare.columns import is_date, is_number
from linreg_io.table import TableError

MAX_ROWS = 200
# Web servers and mail programs commonly cut addresses near 8,000 characters.
MAX_CHARACTERS = 7000
MAX_UNPACKED = 200_000


def encode(frame: pd.DataFrame) -> str:
    if len(frame) > MAX_ROWS:
        raise TableError(
            say(
                "A link holds up to {most} rows, and this data has {n:,}.",
                most=MAX_ROWS,
                n=len(frame),
            )
        )
    text = json.dumps([_column(name, frame[name]) for name in frame], separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    if len(packed) > MAX_CHARACTERS or len(text) > MAX_UNPACKED:
        raise TableError(say("This data is too long for a link. Send the file along with it."))
    return packed


def decode(packed: str) -> pd.DataFrame:
    try:
        compressed = base64.urlsafe_b64decode(packed + "==")
        columns = json.loads(zlib.decompressobj().decompress(compressed, MAX_UNPACKED))
        frame = pd.DataFrame({str(name): _values(*rest) for name, *rest in columns})
    except (ValueError, TypeError, OverflowError, RecursionError, zlib.error) as error:
        raise TableError(
            say("The data in this link is damaged. Was the link cut short?")
        ) from error
    if len(packed) > MAX_CHARACTERS or len(frame) > MAX_ROWS:
        raise TableError(say("The data in this link is larger than a link may hold."))
    return frame.set_axis(pd.RangeIndex(1, len(frame) + 1))


def _column(name: Any, column: pd.Series) -> list[Any]:
    kind = "number" if is_number(column) else "date" if is_date(column) else "text"
    write = float if kind == "number" else str
    return [name, kind, [None if pd.isna(cell) else write(cell) for cell in column]]


def _values(kind: str, cells: list[Any]) -> Any:
    if kind == "number":
        return np.array([np.nan if cell is None else float(cell) for cell in cells])
    text = pd.array([None if cell is None else str(cell) for cell in cells], dtype="str")
    return pd.to_datetime(pd.Series(text), format="ISO8601") if kind == "date" else text
