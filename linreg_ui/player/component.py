"""The one Streamlit component that carries scenes to the browser, and gestures back."""

from collections.abc import Callable, Mapping
from string import Template
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

from linreg_ui.player.assets import PLOTLY, WEB

Gesture = Mapping[str, Any]


@st.cache_resource(scope="session", show_spinner=False)
def _component() -> ComponentRenderer:
    # A declared folder is served at a relative address, from a checkout as from a wheel.
    loader = Template((WEB / "loader.js").read_text(encoding="utf-8")).safe_substitute(
        PLAYER_AT=f"component/{declare_component('player', path=WEB).name}",
        PLOTLY_AT=f"component/{declare_component('plotly', path=PLOTLY).name}",
    )
    return st.components.v2.component("descent_player", js=loader, isolate_styles=False)


def fetch_script() -> None:
    """Let the browser fetch Plotly and the player while the rest of the page is on its way."""
    _component()(key="script")


def mount(
    key: str, data: bytes | Mapping[str, Any], on_gesture: Callable[[Gesture], None] | None = None
) -> None:
    """`on_gesture` runs as a callback, before the script that draws its effect."""

    def heard() -> None:
        gesture = st.session_state[key].get("gesture")
        if on_gesture and isinstance(gesture, dict):
            on_gesture(gesture)

    _component()(key=key, data=data, on_gesture_change=heard)
