"""Under the player of "Many features": the checked model."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from linreg_core import Status
from linreg_io.csv_export import to_csv
from linreg_io.results import Outcome
from linreg_ui.model import Model
from linreg_ui.report import equation, error_source, row_table, score_table
from linreg_ui.study import sample
from linreg_ui.text import count, markdown
from linreg_ui.widgets.export import download
from linreg_ui.widgets.new_rows import predict_new
from linreg_ui.widgets.preview import show_frame

_PLOTTED = 2000


def show_results(model: Model, end: Outcome) -> None:
    sections = {
        "Result": _result,
        "Residuals and test rows": _residuals,
        "Before and after scaling": _scaling,
        "Predict": predict_new,
    }
    for tab, show in zip(
        st.tabs(list(sections), key="results", on_change="rerun"), sections.values(), strict=True
    ):
        if tab.open:
            with tab:
                if end.status is Status.DIVERGED and show in (_residuals, predict_new):
                    st.markdown(error_source(end))
                else:
                    show(model, end)


def _result(model: Model, end: Outcome) -> None:
    names, target = model.split.names, model.settings.target
    st.markdown(error_source(end))
    scores = st.container()
    if end.status is not Status.DIVERGED:
        original, scaled = st.columns(2)
        m, b = end.problem.scaler.to_line(end.theta)
        original.markdown("**In the data's own units**")
        original.text(equation(target, names, m, float(b)))
        if end.problem.scaling != "none":
            scaled.markdown("**For the scaled features**")
            scaled.text(equation(target, names, end.theta[:-1], end.theta[-1]))
    for note in model.split.notes:
        st.caption(markdown(note))
    scores.markdown(score_table(model, end))
    scores.caption(
        "MSE is the mean squared error, RMSE its root and MAE the mean absolute error. R² is 1 for "
        "a perfect model and 0 for the mean. The test rows took no part in training or scaling."
    )


def _residuals(model: Model, end: Outcome) -> None:
    side, rows = list(model.split.sides.items())[-1]
    y, predicted = rows.problem.y, end.predict(rows.problem.x)
    plot, table = st.columns(2)
    shown = sample([predicted - y], _PLOTTED)
    encoding = {
        "x": {"field": "predicted", "type": "quantitative", "scale": {"zero": False}},
        "y": {
            "field": "residual",
            "type": "quantitative",
            "title": "residual (predicted − actual)",
        },
    }
    dots = {"mark": {"type": "circle", "opacity": 0.55, "tooltip": True}, "encoding": encoding}
    zero = {"mark": {"type": "rule", "color": "gray"}, "encoding": {"y": {"datum": 0}}}
    points = pd.DataFrame({"predicted": predicted[shown], "residual": (predicted - y)[shown]})
    plot.vega_lite_chart(points, {"layer": [dots, zero]}, height=330)
    plot.caption(
        f"{len(shown):,} of {count(len(y), f'{side} row')}. A shapeless band around 0 is good. "
        "A curve or a funnel shows something that the model misses."
    )
    with table:
        compared = {"actual": y, "predicted": predicted, "residual": predicted - y}
        show_frame(pd.DataFrame(compared, index=rows.lines.rename("line")), height=330)
        make = partial(row_table, model, end, [side])
        download(
            f"Download all {side} rows", lambda: to_csv(make()), f"{side}-rows.csv", "text/csv"
        )


def _scaling(model: Model, end: Outcome) -> None:
    problem, rows, names = end.problem, model.split.train, list(model.split.names)
    scaler, first = problem.scaler, problem.x[:8]
    if problem.scaling == "none":
        st.markdown("Scaling is off, so the descent sees the features as they are.")
    else:
        st.markdown(
            "Each feature becomes (x − shift) / scale. Shift and scale come from the training rows "
            "alone, so the test rows stay unseen."
        )
        show_frame(pd.DataFrame(np.array([scaler.shift, scaler.scale]), ["shift", "scale"], names))
    for title, values in (("Before", first), ("After", scaler.transform(first))):
        st.markdown(f"**{title}**")
        show_frame(pd.DataFrame(values, rows.lines[:8].rename("line"), names), height=330)
