"""The Export dialog. Each file is made when its button is pressed, and not before."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from linreg_io import TableError, results, scripts
from linreg_io.clip import gif_from
from linreg_io.csv_export import to_csv
from linreg_ui.player.component import Gesture, mount
from linreg_ui.player.offline import offline_page
from linreg_ui.text import markdown
from linreg_ui.tuning import Setup
from linreg_ui.visit import visit

_SCRIPTS = {
    "numpy": ("NumPy script", scripts.numpy_script),
    "octave": ("Octave / MATLAB script", scripts.octave_script),
}


@dataclass(frozen=True)
class Work:
    """The run to export. `predictions` replaces the table of its training rows."""

    setup: Setup
    names: Sequence[str]
    target: str
    predictions: Callable[[results.Outcome], pd.DataFrame] | None = None


def download(label: str, make: Callable[[], bytes], file_name: str, mime: str) -> None:
    st.download_button(label, make, file_name, mime, on_click="ignore", width="stretch")


@st.dialog("Export", width="medium")
def export_dialog(work: Work | None) -> None:
    current = visit()
    st.markdown("**To show without the app**")
    download(
        "The player as one HTML file",
        lambda: offline_page(current.packets),
        "descent.html",
        "text/html",
    )
    st.caption("It plays in any browser, with no network: a safety net for the lecture.")
    _pictures()
    if work:
        _numbers(work)


def _pictures() -> None:
    def heard(gesture: Gesture) -> None:
        st.session_state["clip_frames"] = gesture["frames"]
        visit().clips += 1

    place, clip = st.container(), b""
    if frames := st.session_state.pop("clip_frames", None):
        try:
            clip = gif_from(frames)
        except TableError as error:
            st.error(str(error))
    with place:
        data = {"ask": "pictures", "clip": base64.b64encode(clip).decode(), "answer": visit().clips}
        mount("pictures", data, heard)


def _numbers(work: Work) -> None:
    setup = work.setup
    problem, plan = setup.problem, setup.plan

    def predictions() -> bytes:
        end = results.Outcome.of(setup.run())
        if work.predictions:
            return to_csv(work.predictions(end))
        return to_csv(results.predictions(end, problem, work.names, work.target))

    st.markdown("**The numbers**")
    left, right = st.columns(2)
    with left:
        download(
            "History (CSV)",
            lambda: to_csv(results.history(setup.run(), work.names)),
            "history.csv",
            "text/csv",
        )
    with right:
        download("Predictions (CSV)", predictions, "predictions.csv", "text/csv")

    st.markdown("**A script that repeats this run**")
    for column, (language, (label, write)) in zip(st.columns(2), _SCRIPTS.items(), strict=True):
        with column:
            if refusal := scripts.script_refusal(problem, plan, language):
                st.caption(markdown(f"No {label}. {refusal}"))
                continue
            make = partial(write, problem, plan, work.names, work.target)
            file_name, mime = scripts.script_file(problem, plan, language)
            download(label, partial(_content, make), file_name, mime)


def _content(make: Callable[[], scripts.Download]) -> bytes:
    return make().content
