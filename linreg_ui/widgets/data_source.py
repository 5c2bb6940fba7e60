"""Choosing the dataset. If the choice cannot be had, the earlier data stays on screen."""

import streamlit as st

from linreg_io import TableError, link_data
from linreg_io.columns import default_xy
from linreg_io.datasets import BUILT_IN, Dataset, load
from linreg_io.generator import generate
from linreg_ui.memo import memo
from linreg_ui.settings import DATASETS, SHARED, Settings
from linreg_ui.text import markdown
from linreg_ui.visit import visit
from linreg_ui.widgets.by_hand import drawing_tools
from linreg_ui.widgets.fields import choice_field, number_row
from linreg_ui.widgets.layout import Waiting, top
from linreg_ui.widgets.upload import own_table

_HOW_TO_START = {
    "upload": "**Upload a table in the sidebar**. CSV, TSV, "
    "text and Excel files all work, with up to 1,000,000 rows. The file stays in your session.",
    "paste": "**Copy cells in your spreadsheet and paste them in the sidebar**. "
    "You need two columns of numbers, with or without their names.",
}


def choose_dataset(default: str = "six-points", introduce: bool = True) -> Dataset:
    current = visit()
    key = current.shared.get("dataset", default)
    offered = {
        k: title for k, title in DATASETS.items() if k != "link" or current.link_data or k == key
    }
    choice_field("dataset", key, offered)
    try:
        found = _fetch(key)
    except TableError as error:
        top().error(markdown(str(error)))
        found = None
    if found:
        current.dataset, current.data_id = found
    elif current.dataset is None:
        raise Waiting(_HOW_TO_START.get(key, "Choose a dataset in the sidebar."))
    else:
        st.caption(f"Still showing: {markdown(current.dataset.title)}")
    current.meet(current.dataset, current.data_id)
    if found and introduce and current.dataset.teaches:
        st.caption(current.dataset.teaches)
    return current.dataset


def _fetch(key: str) -> tuple[Dataset, str] | None:
    """The dataset, and a name that stays the same while its settings should."""
    if key in BUILT_IN:
        return load(key), key
    if key == "generator":
        return _generated(), key
    if key == "real-estate":
        return _downloaded()
    if key == "points":
        drawing = drawing_tools()
        return drawing.dataset, drawing.id
    if key == "link":
        packed = visit().link_data
        return memo(visit(), "link", packed, lambda: _from_link(packed)), packed
    reading = own_table(key, top())
    return (reading.dataset, reading.id) if reading else None


def _generated() -> Dataset:
    settings = Settings(**{name: v for name, v in visit().chosen.items() if name in SHARED})
    with st.expander("Recipe", expanded=True):
        number_row(settings, "slope", "intercept")
        number_row(settings, "noise", "size")
        number_row(settings, "offset", "curvature")
        number_row(settings, "outliers", "data_seed")
    recipe = settings.recipe()
    return memo(visit(), "generator", recipe, lambda: generate(recipe))


def _downloaded() -> tuple[Dataset, str] | None:
    from linreg_io import real_estate  # The first page has no use for an HTTP client.

    current = visit()
    if not current.download_error:
        try:
            with st.spinner("Downloading from UCI…"):
                return real_estate.download(), real_estate.KEY
        except TableError as error:
            current.download_error = str(error)
    top().error(markdown(current.download_error))
    with top().container(horizontal=True):
        st.button(
            "Upload the file",
            type="primary",
            on_click=current.choose,
            args=({"dataset": "upload"},),
        )
        st.button("Try again", on_click=setattr, args=(current, "download_error", ""))
    return None


def _from_link(packed: str) -> Dataset:
    if not packed:
        raise TableError("The data is missing from this link. Was the link cut short?")
    frame = link_data.decode(packed)
    return Dataset("link", DATASETS["link"], frame, *default_xy(frame))
