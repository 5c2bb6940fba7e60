"""Fixed places on the page. If the player moved among Streamlit's elements, it would restart."""

import time
from collections.abc import Callable
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from linreg_core.descent import Progress

T = TypeVar("T")
_QUIET_SECONDS = 0.25


class Waiting(Exception):
    """There is no data yet. The message says what to do."""


def reserve_places() -> None:
    st.session_state["places"] = st.container(key="top", gap="xsmall"), st.container(key="progress")
    st.session_state["last_jobs"] = []


def at_the_end(job: Callable[[], None]) -> None:
    """Put off work that nobody is waiting to see until the rest of the page has been sent."""
    st.session_state["last_jobs"].append(job)


def finish_page() -> None:
    for job in st.session_state.pop("last_jobs"):
        job()


def top() -> DeltaGenerator:
    """Above the player: notices and questions."""
    place: DeltaGenerator = st.session_state["places"][0]
    return place


def below() -> DeltaGenerator:
    """Under the player, which leaves room for a first glimpse of it."""
    return st.container(key="below", gap="small")


def folded(label: str, show: Callable[[T], None], subject: T) -> None:
    """An expander whose content is neither run nor sent while it is closed."""
    expander = st.expander(label, key=label, on_change="rerun")
    if expander.open:
        with expander:
            show(subject)


class ProgressBar:
    """Shows only if the work lasts. Each update also lets a new setting end the work."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._bar: DeltaGenerator | None = None
        self._shown_at = time.monotonic()

    def __enter__(self) -> Progress:
        return self._update

    def __exit__(self, error: object, *_: object) -> None:
        if self._bar is not None and error is None:
            self._bar.empty()

    def _update(self, share: float) -> None:
        # Reading the session state is where Streamlit ends a run that has been overtaken.
        place = st.session_state["places"][1]
        if time.monotonic() - self._shown_at > _QUIET_SECONDS:
            self._bar = (place if self._bar is None else self._bar).progress(share, self._text)
            self._shown_at = time.monotonic()
