"""The table as it was understood, and the rows that are left out."""

import pandas as pd
import streamlit as st

from linreg_io.columns import is_date, is_number
from linreg_io.datasets import Dataset
from linreg_ui.imports import Import
from linreg_ui.text import count, markdown
from linreg_ui.visit import visit
from linreg_ui.widgets.upload import reading_options

_ROWS = 200
_COLUMNS = 60


def show_frame(frame: pd.DataFrame, height: int = 250) -> None:
    """The first rows and columns. A grid shows text as text, which `st.table` does not."""
    shown = frame.iloc[:_ROWS, :_COLUMNS]
    st.dataframe(shown, height="auto" if len(shown) <= 8 else height)
    if shown.shape != frame.shape:
        st.caption(f"The first {count(len(shown), 'row')} and {count(shown.shape[1], 'column')}.")


def preview_button(dataset: Dataset, used: int, left_out: pd.Series) -> None:
    """The button says how many rows count, so none is dropped in silence."""
    entry = visit().imports.get(dataset.key)
    skipped = len(left_out) + (len(entry.good.table.left_out) if entry and entry.good else 0)
    label = count(used, "row") + (f", {skipped:,} left out" if skipped else "")
    if st.button(
        label, icon=":material/table:", type="tertiary", key="preview", help="See the table"
    ):
        _preview(dataset, left_out, entry)


@st.dialog("The data", width="large")
def _preview(dataset: Dataset, left_out: pd.Series, entry: Import | None) -> None:
    if entry and entry.unread:
        st.rerun()
    frame = dataset.frame
    numbers = sum(is_number(frame[name]) for name in frame)
    dates = sum(is_date(frame[name]) for name in frame)
    st.markdown(
        f"**{markdown(dataset.title)}** has {count(len(frame), 'row')}. Columns: {numbers} with "
        f"numbers, {dates} with dates, {frame.shape[1] - numbers - dates} with text."
    )
    if dataset.credit:
        st.caption(markdown(dataset.credit))
    show_frame(frame.rename_axis("line"))

    reasons = list(left_out.head(_ROWS).items())
    table = entry.good.table if entry and entry.good else None
    if table:
        st.markdown("\n".join(f"- {markdown(note)}" for note in table.notes))
        reasons = [*table.left_out, *reasons]
    if reasons:
        st.markdown("**Left out**")
        lines = pd.DataFrame(reasons, columns=["line", "reason"]).set_index("line")
        show_frame(lines.sort_index(), height=180)
    if entry and table:
        st.markdown("**Not read as you meant?**")
        with st.container(horizontal=True):
            reading_options(entry, table.understood, "preview")
