"""Predictions for rows that the model has not seen: typed in, or from a file."""

from typing import Any

import pandas as pd
import streamlit as st

from linreg_io import Table, TableError
from linreg_io.csv_export import to_csv
from linreg_io.features import Source
from linreg_io.results import Outcome, check_units, with_predictions
from linreg_ui.imports import NEW_ROWS
from linreg_ui.model import Model
from linreg_ui.study import titled
from linreg_ui.text import count, markdown, number
from linreg_ui.visit import visit
from linreg_ui.widgets.export import download
from linreg_ui.widgets.preview import show_frame
from linreg_ui.widgets.upload import own_table


def predict_new(model: Model, end: Outcome) -> None:
    typed, uploaded = st.columns(2, gap="large")
    with typed:
        _typed(model, end)
    with uploaded:
        st.markdown("**Or for a table of new rows**")
        st.caption("It needs the same column names as the features.")
        if reading := own_table(NEW_ROWS, st.container()):
            try:
                _table(model, end, reading.table)
            except TableError as error:
                st.error(markdown(str(error)))


def _typed(model: Model, end: Outcome) -> None:
    st.markdown("**For typed values**")
    answer, places = st.container(), st.columns(3)
    row = {}
    for i, source in enumerate(model.split.encoder.sources):
        with places[i % 3]:
            row[source.name] = [_field(model, source)]
    result = with_predictions(end, model.split.encoder, pd.DataFrame(row))
    with answer:
        if problem := str(result.iloc[0, -1]):
            st.warning(markdown(f"There is no prediction: {problem}."))
        else:
            target = titled(model.dataset, model.settings.target)
            st.metric(markdown(f"Predicted {target}"), number(float(result.to_numpy()[0, -2])))
    download("Download this prediction", lambda: to_csv(result), "prediction.csv", "text/csv")


def _field(model: Model, source: Source) -> Any:
    """Each field starts from the table's first value, and keeps what is typed."""
    label = markdown(titled(model.dataset, source.name))
    column = model.dataset.frame[source.name]
    example = column.loc[column.first_valid_index()]
    kept: dict[str, Any] = {
        "key": f"new_{visit().data_id}_{source.name}",
        "persist_state": "session",
    }
    if source.categories:
        return st.selectbox(label, source.categories, **kept)
    if source.origin is not None:
        bounds = pd.Timestamp("1700-01-01"), pd.Timestamp("2250-01-01")
        return pd.Timestamp(
            st.date_input(label, min(max(example, bounds[0]), bounds[1]), *bounds, **kept)
        )
    return st.number_input(label, value=float(example), step=1.0, format="%g", **kept)


def _table(model: Model, end: Outcome, table: Table) -> None:
    check_units(model.split.encoder, model.dataset.units, table.units)
    result = with_predictions(end, model.split.encoder, table.frame)
    if failed := int(result.iloc[:, -2].isna().sum()):
        st.warning(f"No prediction for {count(failed, 'row')}. The column “note” says why.")
    show_frame(result[[*result.columns[-2:], *result.columns[:-2]]])
    download("Download the predictions", lambda: to_csv(result), "predictions.csv", "text/csv")
    for note in table.notes:
        st.caption(markdown(note))
