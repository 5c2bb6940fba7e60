"""The Export dialog. Each file is made when its button is pressed, and not before."""

import base64
from collections.abc import Callable
from functools import partial
from uuid import uuid4

import pandas as pd
import streamlit as st

from linreg_io import TableError
from linreg_io.export.clip import gif_from
from linreg_io.export.script_templates import NUMPY, OCTAVE
from linreg_io.export.scripts import script
from linreg_io.export.spreadsheet import to_csv
from linreg_io.messages import say
from linreg_ui.budget import MB, NoRoom, require, room_for
from linreg_ui.controls.tab import tab
from linreg_ui.experiment import results
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.split import FEWER
from linreg_ui.player.component import mount
from linreg_ui.player.offline import offline_page
from linreg_ui.text import markdown

_BYTES_PER_CELL = 40


def download(label: str, make: Callable[[], bytes], file_name: str, mime: str, need: int) -> None:
    """`need` is the memory that `make` takes. It is asked for now too, while a page can explain."""
    try:
        require(need, FEWER)
    except NoRoom as refusal:
        st.caption(f"**{label}:** {markdown(str(refusal))}")
    else:
        within = room_for(need, FEWER)(make)
        st.download_button(label, within, file_name, mime, on_click="ignore", width="stretch")


def download_table(label: str, make: Callable[[], pd.DataFrame], name: str, cells: int) -> None:
    download(label, lambda: to_csv(make()), f"{name}.csv", "text/csv", _BYTES_PER_CELL * cells)


@st.dialog("Export", width="medium")
def export_dialog(experiment: Experiment | None) -> None:
    """Where the page shows several runs there is no `experiment`, and so only pictures."""
    page = partial(offline_page, tab().packets)
    st.markdown("**To show without the app**")
    download("The player as one HTML file", page, "descent.html", "text/html", 40 * MB)
    st.caption("It plays in any browser, with no network: a safety net for the lecture.")
    if frames := mount("pictures", {"kind": "pictures"}).get("frames"):
        clip = ""
        try:
            with room_for(100 * MB, "Enlarge one panel, and record that."):
                clip = base64.b64encode(gif_from(frames)).decode()
        except (TableError, NoRoom) as error:
            st.error(str(error))
        mount("clip", {"kind": "clip", "clip": clip, "id": uuid4().hex})
    if experiment:
        _numbers(experiment)


def _numbers(experiment: Experiment) -> None:
    split, width = experiment.split, experiment.features + 5
    cells = len(experiment.dataset.frame) * width

    def history() -> pd.DataFrame:
        return results.history(experiment, experiment.run())

    def predictions() -> pd.DataFrame:
        return results.predictions(experiment, experiment.run().theta[-1], split.sides)

    st.markdown("**The numbers**")
    with st.container(horizontal=True):
        download_table("History (CSV)", history, "history", experiment.settings.epochs * width)
        download_table("Predictions (CSV)", predictions, "predictions", cells)
    st.markdown("**A script that repeats this run**")
    m, b = experiment.settings.symbols.in_code
    with st.container(horizontal=True):
        for language in (NUMPY, OCTAVE):
            label = say("{language} script", language=language.name)
            names = [*split.encoder.labels, split.design.target]
            try:
                file = script(language, experiment.problem, experiment.plan, names, m, b)
            except ValueError as refusal:
                st.caption(f"**{label}:** {markdown(str(refusal))}")
            else:
                download(label, file.write, file.file_name, file.mime, _BYTES_PER_CELL * cells)
