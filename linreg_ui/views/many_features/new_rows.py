"""Predictions for rows that the model has not seen: typed in, or from a file."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from linreg_io import TableError
from linreg_io.datasets import Dataset
from linreg_io.messages import say, say_count
from linreg_io.prepare.encoder import Source
from linreg_ui.budget import room_for
from linreg_ui.controls.export import download_table
from linreg_ui.controls.fields import remembered, select
from linreg_ui.controls.preview import show_frame
from linreg_ui.controls.tab import session
from linreg_ui.controls.upload import ask, own_table, reading_options
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.refusal import Doubt
from linreg_ui.experiment.results import predict_rows
from linreg_ui.state.imports import SMALLER_FILE
from linreg_ui.state.rules import as_text
from linreg_ui.text import markdown, number, typed_number
from linreg_ui.views.many_features.report import Outcome


def predict_new(experiment: Experiment, end: Outcome) -> None:
    typed, uploaded = st.columns(2, gap="large")
    with typed:
        _typed(experiment, end)
    with uploaded:
        st.markdown("**Or for a table of new rows**")
        st.caption("It needs the same column names as the features.")
        new = own_table("new_rows", st.container())
    if not new:
        return
    try:
        _table(experiment, end, new)
    except Doubt as doubt:
        ask(doubt.key, doubt.question)
    except TableError as error:
        st.error(markdown(str(error)))
    with st.expander("Not read as you meant?"), st.container(horizontal=True):
        reading_options(session().imports["new_rows"], "new_rows")


def _typed(experiment: Experiment, end: Outcome) -> None:
    st.markdown("**For typed values**")
    answer, places, sources = st.container(), st.columns(3), experiment.split.encoder.sources
    texts = []
    for i, source in enumerate(sources):
        with places[i % 3]:
            texts.append(_field(experiment.dataset, source))
    try:
        row = {
            source.name: [text if source.categories or source.origin else typed_number(text)]
            for source, text in zip(sources, texts, strict=True)
        }
    except ValueError as ambiguous:
        answer.warning(markdown(str(ambiguous)))
        return
    result = predict_rows(experiment, end.theta, Dataset("", "", pd.DataFrame(row), "", ""))
    *_, value, problem = result.to_numpy()[0]
    if problem:
        answer.warning(markdown(say("There is no prediction: {reason}.", reason=problem)))
    else:
        answer.metric(markdown(say("Predicted {name}", name=experiment.titles[1])), number(value))
    download_table("Download this prediction", lambda: result, "prediction", result.size)


def _field(dataset: Dataset, source: Source) -> Any:
    """Each field starts from the table's first value, and keeps what is typed."""
    label, column = markdown(dataset.titled(source.name)), dataset.frame[source.name]
    key = f"new {dataset.key} {dataset.version} {source.name}"
    if source.categories:
        views, labels = session().views, {name: name for name in source.categories}
        now = views[key] if views.get(key) in labels else source.categories[0]
        return st.selectbox(label, **select(key, now, labels, partial(views.__setitem__, key)))
    example = as_text(column.loc[column.first_valid_index()]).removesuffix(" 00:00:00")
    return st.text_input(label, autocomplete="off", **remembered(key, example))


def _table(experiment: Experiment, end: Outcome, new: Dataset) -> None:
    with room_for(24 * len(new.frame) * (experiment.features + 5), SMALLER_FILE):
        result = predict_rows(experiment, end.theta, new)
    if failed := int(result.iloc[:, -2].isna().sum()):
        st.warning(
            say_count(
                "No prediction for {n:,} row. The column “note” says why.",
                "No prediction for {n:,} rows. The column “note” says why.",
                failed,
            )
        )
    show_frame(result[[result.columns[-2], *result.columns.delete(-2)]])
    download_table("Download the predictions", lambda: result, "predictions", result.size)
    st.caption("  \n".join(map(markdown, new.table.notes if new.table else ())))
