"""Fixed places on the page. If the player moved among Streamlit's elements, it would restart."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from linreg_core.descent import Progress

_QUIET_SECONDS = 0.25


class Waiting(Exception):
    """There is no data yet. The message, if any, says what to do."""


def reserve_places() -> None:
    places = {key: st.container(key=key, gap="xsmall") for key in ("unseen", "top", "progress")}
    st.session_state["places"] = places


def place(key: str) -> DeltaGenerator:
    """The place "top" is above the player, for notices and questions."""
    found: DeltaGenerator = st.session_state["places"][key]
    return found


def below() -> DeltaGenerator:
    """Under the player, which leaves room for a first glimpse of it."""
    return st.container(key="below", gap="small")


@contextmanager
def progress_bar(text: str) -> Iterator[Progress]:
    """Shows only if the work lasts. Each update also lets a new setting end the work."""
    bar, shown_at = None, time.monotonic()

    def update(share: float) -> None:
        nonlocal bar, shown_at
        # Reading the session state is where Streamlit ends a run that has been overtaken.
        parent = place("progress")
        if time.monotonic() - shown_at > _QUIET_SECONDS:
            bar, shown_at = (parent if bar is None else bar).progress(share, text), time.monotonic()

    yield update
    if bar is not None:
        bar.empty()
