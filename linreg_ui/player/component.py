"""The one Streamlit component. It carries scenes and state to the browser, and messages back."""

import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Template
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

from linreg_ui.player import PLOTLY, SHEETS, WEB


def _version(files: Iterable[Path]) -> str:
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sorted(files)))):x}"


# A folder's name follows its content, so a browser may keep the files for good.
_NAMES = {WEB: _version(WEB.iterdir()), PLOTLY: _version([PLOTLY / "plotly.min.js"])}
ADDRESSES = {folder: f"component/{__name__}.{name}" for folder, name in _NAMES.items()}
_LOADER = Template((WEB / "loader.js").read_text(encoding="utf-8")).safe_substitute(
    PLAYER_AT=ADDRESSES[WEB],
    PLOTLY_AT=ADDRESSES[PLOTLY],
    SHEETS=" ".join(css.name for css in SHEETS),
)


@st.cache_resource(scope="session", show_spinner=False)
def _component() -> ComponentRenderer:
    # A declared folder is served at a relative address, from a checkout as from a wheel.
    for folder, name in _NAMES.items():
        declare_component(name, path=folder)
    return st.components.v2.component("descent_player", js=_LOADER, isolate_styles=False)


def mount(key: str, data: bytes | Mapping[str, Any]) -> dict[str, Any]:
    """Returns what this instance of the script has just sent, if anything."""
    message = _component()(key=key, data=data, on_message_change=lambda: None).get("message")
    return message if isinstance(message, dict) else {}
