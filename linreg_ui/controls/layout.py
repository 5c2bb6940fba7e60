"""Fixed places on the page. If the player moved among Streamlit's elements, it would restart."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from linreg_core.descent import watching
from linreg_ui.turns import Job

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
def showing_progress() -> Iterator[Job]:
    """Work that lasts gets a bar, takes turns, and ends when its visitor moves on or leaves."""
    bar, shown_at = None, time.monotonic()

    def update(share: float) -> None:
        nonlocal bar, shown_at
        job.pause()
        if time.monotonic() - shown_at > _QUIET_SECONDS:
            bar, shown_at = (bar or place("progress")).progress(share, "Working…"), time.monotonic()

    # Reading the session state is where Streamlit ends a run that has been overtaken.
    with Job(check=lambda: place("progress")) as job, watching(update):
        yield job
    if bar:
        bar.empty()
