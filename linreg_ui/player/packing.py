"""A scene as bytes: a length, a JSON header, then the raw arrays. web/unpack.js reads it."""

import json
import struct
from typing import Any

import numpy as np

from linreg_ui.player.scene import Grid, Ladder, Scene


def pack(message: Scene | Ladder | Grid) -> bytes:
    body = bytearray()
    places: dict[int, dict[str, list[int]]] = {}

    def encode(value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value.item() if isinstance(value, np.generic) else vars(value)
        if id(value) not in places:
            width = 4 if value.dtype == np.float32 else 8
            places[id(value)] = {"$array": [width, len(body), value.size]}
            body.extend(value.astype(f"<f{width}", copy=False).tobytes())
            body.extend(bytes(-len(body) % 8))
        return places[id(value)]

    header = json.dumps(message, default=encode, separators=(",", ":"), allow_nan=False).encode()
    header += b" " * (-len(header) % 8)
    return struct.pack("<Q", len(header)) + header + body
