"""A session as named texts for the tab's sessionStorage, and back.

The parts are separate, so that a new α does not send an uploaded file to the browser again.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from linreg_io import ReadOptions
from linreg_ui.memo import memo
from linreg_ui.state.drawing import MAX_POINTS
from linreg_ui.state.imports import MAX_KEPT_BYTES, Import, Upload
from linreg_ui.state.links import read_query, write_query
from linreg_ui.state.session import OPENING, Scope, Session


def save(session: Session) -> tuple[str, dict[str, str]]:
    """The settings, and the parts that hold data."""
    parts, files = {}, []
    for key, entry in session.imports.items():
        for place, file in enumerate(entry.files):
            part = f"{key}{place}"
            files.append([key, part, file.name, isinstance(file.content, str), vars(file.options)])
            if file.content is not None and file.fits_in_tab:
                parts[part] = memo(file, "packed", None, partial(_pack, file))
    if (drawing := session.drawing).history:
        now = drawing.dataset
        rows = now.frame.to_numpy().tolist()
        parts["points"] = json.dumps([drawing.stroke, rows, now.x, now.y, now.version])
    scopes = {
        name: [
            write_query(scope.values),
            sorted(scope.typed),
            scope.data,
            {key: write_query(columns) for key, columns in scope.columns.items()},
        ]
        for name, scope in session.scopes.items()
    }
    shared = write_query(session.shared, session.link_data) | {"default": [session.default]}
    return json.dumps([shared, scopes, session.views, files]), parts


def restore(parts: Mapping[str, str]) -> Session:
    """The parts come from a browser, so each value passes the checks of a link or an upload."""
    session = Session(parts["id"], untouched=False)
    with suppress(ValueError, TypeError, LookupError, AttributeError, zlib.error):
        shared, scopes, views, files = json.loads(parts["settings"])
        session.shared, _, session.link_data, _ = read_query(shared)
        session.default = OPENING if shared.get("default") == [OPENING] else session.default
        session.views = dict(views)
        for name, (values, typed, data, columns) in scopes.items():
            remembered = {key: read_query(query).chosen for key, query in columns.items()}
            met = (data[0], data[1]) if data else None
            session.scopes[name] = Scope(read_query(values).chosen, set(typed), met, remembered)
        for key, part, name, is_text, options in files:
            content = _unpack(text, is_text) if (text := parts.get(f"part {part}")) else None
            upload = Upload(str(name), content, ReadOptions(**_frozen(options)))
            session.imports.setdefault(key, Import(key)).files.append(upload)
        if "part points" in parts:
            session.drawing.stroke, rows, x, y, version = json.loads(parts["part points"])
            session.drawing.start(rows[:MAX_POINTS], x, y, version)
    return session


def keeps_all(session: Session) -> bool:
    """Could the tab rebuild this session without asking for a file again?"""
    return all(file.fits_in_tab for entry in list(session.imports.values()) for file in entry.files)


def _pack(file: Upload) -> str:
    return base64.b64encode(zlib.compress(file.raw, 1)).decode()


def _unpack(packed: str, is_text: bool) -> bytes | str:
    # A character of pasted text can take four bytes.
    raw = zlib.decompressobj().decompress(base64.b64decode(packed), 4 * MAX_KEPT_BYTES)
    return raw.decode() if is_text else raw


def _frozen(value: Any) -> Any:
    """JSON has no tuples."""
    if isinstance(value, dict):
        return {name: _frozen(item) for name, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
