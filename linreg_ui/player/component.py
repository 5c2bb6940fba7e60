"""The one Streamlit component. It carries scenes and state to the browser, and messages back."""

from collections.abc import Mapping
from string import Template
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

from linreg_ui.player import PLOTLY, WEB


@st.cache_resource(scope="session", show_spinner=False)
def _component() -> ComponentRenderer:
    # A declared folder is served at a relative address, from a checkout as from a wheel.
    loader = Template((WEB / "loader.js").read_text(encoding="utf-8")).safe_substitute(
        PLAYER_AT=f"component/{declare_component('player', path=WEB).name}",
        PLOTLY_AT=f"component/{declare_component('plotly', path=PLOTLY).name}",
    )
    return st.components.v2.component("descent_player", js=loader, isolate_styles=False)


def mount(key: str, data: bytes | Mapping[str, Any]) -> dict[str, Any]:
    """Returns what this instance of the script has just sent, if anything."""
    message = _component()(key=key, data=data, on_message_change=lambda: None).get("message")
    return message if isinstance(message, dict) else {}
