"""Choosing the dataset. If the choice cannot be had, the earlier data stays on screen."""

from weakref import WeakValueDictionary

import streamlit as st

from linreg_io import TableError, link_data
from linreg_io.datasets import BUILT_IN, Dataset, load
from linreg_io.datasets.generator import Recipe, generate
from linreg_io.messages import say
from linreg_io.prepare.columns import default_xy
from linreg_ui.budget import NoRoom, room_for
from linreg_ui.controls.by_hand import drawing_tools
from linreg_ui.controls.fields import choice_field, field_row, select
from linreg_ui.controls.layout import Waiting, place
from linreg_ui.controls.tab import session, tab
from linreg_ui.controls.upload import own_table, take_upload, upload_button
from linreg_ui.memo import memo
from linreg_ui.state.labels import ANSCOMBE, DATASETS
from linreg_ui.state.session import OPENING
from linreg_ui.state.settings import RECIPE, Settings
from linreg_ui.text import markdown

_HOW_TO_START = {
    "upload": "**Upload a table in the sidebar**, or drop its file here. CSV, text, Excel and .ods "
    "files all work, with up to 1,000,000 rows. No other visitor can see it.",
    "paste": "**Copy cells in your spreadsheet and paste them in the sidebar**. "
    "You need two columns of numbers, with or without their names.",
}
# A hall that follows one link shares one table.
_generated_tables: WeakValueDictionary[Recipe, Dataset] = WeakValueDictionary()


def choose_dataset(default: str = "six-points", introduce: bool = False) -> Dataset:
    current = session()
    take_upload()
    key = current.chosen.get("dataset", default)
    _dataset_fields(key)
    try:
        found = _fetch(key)
    except (TableError, NoRoom) as error:
        place("top").error(markdown(str(error)))
        found = None
    if not (dataset := found or current.dataset):
        raise Waiting(_HOW_TO_START.get(key, ""))
    if not found:
        st.caption(say("Still showing: {title}", title=markdown(dataset.title)))
    elif introduce and dataset.teaches:
        st.caption(dataset.teaches)
    current.meet(dataset)
    return dataset


def _dataset_fields(key: str) -> None:
    current, (first, *others) = session(), ANSCOMBE

    def choose(dataset: str) -> None:
        current.choose({"dataset": dataset})

    hidden = [*others, *["link"] * (key != "link" and not current.link_data)]
    offered = {k: title for k, title in DATASETS.items() if k not in hidden}
    offered[first] = "Anscombe's quartet"
    choice_field("dataset", first if key in ANSCOMBE else key, offered)
    if key in ANSCOMBE:
        bound = select("anscombe", key, ANSCOMBE, choose)
        st.radio("Anscombe set", horizontal=True, label_visibility="collapsed", **bound)
    with st.container(horizontal=True, gap="xsmall"):
        upload_button()
        if key == OPENING:
            st.button("Six points", width="stretch", on_click=choose, args=("six-points",))


def _fetch(key: str) -> Dataset | None:
    current = session()
    if key in BUILT_IN:
        return load(key)
    if key == "generator":
        settings = Settings.of(current.chosen)
        with st.expander("Recipe", expanded=True):
            field_row(settings, *RECIPE)
        return memo(tab(), key, settings.recipe(), lambda: _generated(settings.recipe()))
    if key == "real-estate":
        return _downloaded()
    if key == "points":
        return drawing_tools()
    if key == "link":
        return memo(tab(), key, current.link_data, lambda: _from_link(current.link_data))
    dataset = own_table(key, place("top"))
    file = current.imports[key].latest
    # No line is drawn under a question, and a message about a file needs no second one.
    if file and ((file.error and file.error.questions) or not (dataset or current.dataset)):
        raise Waiting
    return dataset


def _generated(recipe: Recipe) -> Dataset:
    if dataset := _generated_tables.get(recipe):
        return dataset
    with room_for(64 * recipe.size, "Generate fewer points.", lasting=True):
        return _generated_tables.setdefault(recipe, generate(recipe))


def _downloaded() -> Dataset | None:
    from linreg_io import real_estate  # The first page has no use for an HTTP client.

    if "download_error" not in st.session_state:
        try:
            with st.spinner("Downloading from UCI…"):
                return real_estate.download()
        except TableError as error:
            st.session_state["download_error"] = str(error)
    place("top").error(markdown(st.session_state["download_error"]))
    with place("top").container(horizontal=True):
        upload = {"dataset": "upload"}
        st.button("Upload the file", type="primary", on_click=session().choose, args=(upload,))
        st.button("Try again", on_click=st.session_state.pop, args=("download_error",))
    return None


def _from_link(packed: str) -> Dataset:
    if not packed:
        raise TableError("The data is missing from this link. Was the link cut short?")
    frame = link_data.decode(packed)
    return Dataset("link", DATASETS["link"], frame, *default_xy(frame), version=packed[-16:])
