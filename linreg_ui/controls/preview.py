"""The table as it was understood, and the rows and columns that are left out."""

import pandas as pd
import streamlit as st

from linreg_io.messages import quote, say, say_count
from linreg_io.prepare.columns import (
    is_date,
    is_number,
    poor_features,
    unfit_columns,
    usable_columns,
)
from linreg_ui.controls.tab import session, take_edits
from linreg_ui.controls.upload import reading_options
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.memo import memo
from linreg_ui.state.pages import has_many_features
from linreg_ui.text import markdown

_ROWS = 200
_COLUMNS = 60


def show_frame(frame: pd.DataFrame, height: int = 250) -> None:
    """The first rows and columns. A grid shows text as text, which `st.table` does not."""
    shown = frame.iloc[:_ROWS, :_COLUMNS]
    # A column of numbers with one cell as it was typed has no type that a grid knows.
    shown = shown.astype(dict.fromkeys(shown.columns[shown.dtypes == "object"], "str"))
    st.dataframe(shown, height="auto" if len(shown) <= 8 else height)
    if shown.shape != frame.shape:
        st.caption(
            say("Shown: rows 1 to {rows}, columns 1 to {n}.", rows=len(shown), n=shown.shape[1])
        )


def unused_columns(experiment: Experiment, many: bool) -> list[str]:
    """Markdown: for each reason, the columns that the model leaves out for it."""
    dataset, frame = experiment.dataset, experiment.dataset.frame
    unused = frame.columns.drop(experiment.split.design.columns)
    text = unused.difference(usable_columns(frame[unused]))
    reasons = dict.fromkeys(text, "A line needs numbers or dates, not text.")
    if many and len(unused):
        reasons = memo(dataset, "reasons", 0, lambda: poor_features(frame) | unfit_columns(frame))
    reasons = {**reasons, **(dataset.table.stays_text if dataset.table else {})}
    groups: dict[str, list[str]] = {}
    for name in unused:
        groups.setdefault(
            reasons.get(name, "Only the columns that you choose are used."), []
        ).append(quote(name))
    return [
        markdown(say("Left out: {names}. {reason}", names=", ".join(names), reason=reason))
        for reason, names in groups.items()
    ]


def preview_button(experiment: Experiment) -> None:
    """The button says how many rows count, so none is dropped in silence."""
    table, split = experiment.dataset.table, experiment.split
    used = sum(map(len, split.sides.values()))
    label = say_count("{n:,} row", "{n:,} rows", used)
    if out := len(split.left_out) + (table.left_out_count if table else 0):
        label = say_count(
            "{n:,} row, {out:,} left out", "{n:,} rows, {out:,} left out", used, out=out
        )
    pressed = st.button(
        label, icon=":material/table:", type="tertiary", help="See the table", key="preview"
    )
    if st.session_state.pop("preview_again", pressed):
        _preview(experiment)


@st.dialog("The data", width="large")
def _preview(experiment: Experiment) -> None:
    current, dataset = session(), experiment.dataset
    frame, table = dataset.table.frame if dataset.table else dataset.frame, dataset.table
    entry = current.imports.get(dataset.key)
    if take_edits() or (entry and entry.latest and entry.latest.is_unread):
        st.session_state["preview_again"] = True
        st.rerun()
    numbers = sum(is_number(frame[name]) for name in frame.columns)
    dates = sum(is_date(frame[name]) for name in frame.columns)
    st.markdown(
        say(
            "**{title}**. Rows: {rows:,}. Columns: {numbers} with numbers, {dates} with dates, "
            "{texts} with text.",
            title=markdown(dataset.title),
            rows=len(frame),
            numbers=numbers,
            dates=dates,
            texts=frame.shape[1] - numbers - dates,
        )
    )
    if dataset.credit:
        st.caption(markdown(dataset.credit))
    show_frame(frame.rename_axis("line"))
    notes = [*map(markdown, table.notes if table else ())]
    notes += unused_columns(experiment, has_many_features(current.page, current.chosen))
    st.markdown("\n".join(f"- {note}" for note in notes))
    reasons = [*(table.left_out if table else ()), *experiment.split.left_out.head(_ROWS).items()]
    if reasons:
        st.markdown("**Rows left out**")
        lines = pd.DataFrame(reasons, columns=["line", "reason"]).set_index("line")
        show_frame(lines.sort_index(), height=180)
    if entry and entry.dataset is dataset and entry.files[-1].dataset:
        st.markdown("**Not read as you meant?**")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            reading_options(entry, "preview")
