"""The player, and under it the checked model."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from linreg_core import Status
from linreg_io.messages import say
from linreg_ui.budget import NoRoom
from linreg_ui.charts.ladder import SLIDERS
from linreg_ui.charts.tracks import step_channels, surface_axes
from linreg_ui.controls.export import download_table
from linreg_ui.controls.fields import choice_field, remembered
from linreg_ui.controls.layout import below
from linreg_ui.controls.preview import show_frame, unused_columns
from linreg_ui.controls.stage import play
from linreg_ui.controls.tab import tab
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.results import predictions
from linreg_ui.experiment.split import sample
from linreg_ui.memo import memo
from linreg_ui.player.scene import Scene
from linreg_ui.text import markdown
from linreg_ui.views.many_features.new_rows import predict_new
from linreg_ui.views.many_features.report import Outcome, equation, error_source, score_table
from linreg_ui.views.many_features.scene import many_scene

_PLOTTED = 2000


def surface_fields(experiment: Experiment) -> None:
    if len(names := experiment.split.encoder.names) > 2:
        st.caption("The two weights of the loss surface")
        for name, place in zip(("across", "up"), surface_axes(experiment), strict=True):
            choice_field(name, names[place], names)


def play_with_results(experiment: Experiment) -> None:
    def build() -> Scene:
        run = experiment.run()
        memo(tab(), "outcome", experiment, lambda: Outcome.of(run))
        return many_scene(experiment, run)

    play(experiment, build, step_channels, settings=list(SLIDERS))
    end = memo(tab(), "outcome", experiment, lambda: Outcome.of(experiment.run()))
    sections = {
        "Result": _result,
        "Residuals and test rows": _residuals,
        "Before and after scaling": _scaling,
        "Predict": predict_new,
    }
    tabs = below().tabs(list(sections), **remembered("results", "Result", "default"))
    for section, show in zip(tabs, sections.values(), strict=True):
        if section.open and end.status is Status.DIVERGED and show in (_residuals, predict_new):
            section.markdown(error_source(experiment, end))
        elif section.open:
            with section:
                show(experiment, end)


def _result(experiment: Experiment, end: Outcome) -> None:
    split, target = experiment.split, experiment.split.design.target
    st.markdown(error_source(experiment, end))
    scores = st.container()
    if end.status is not Status.DIVERGED:
        original, scaled = st.columns(2)
        weights = experiment.weights(end.theta)
        original.markdown("**In the data's own units**")
        room = abs(weights[-1]) / experiment.problem.spread
        original.text(equation(target, split.encoder.names, weights, room))
        if experiment.settings.scaling != "none":
            scaled.markdown("**For the scaled features**")
            scaled.text(equation(target, split.encoder.labels, end.theta))
    st.caption("  \n".join([*map(markdown, split.notes), *unused_columns(experiment, many=True)]))
    try:
        scores.markdown(score_table(experiment, end))
    except NoRoom as refusal:
        scores.warning(markdown(say("The scores cannot be shown. {cause}", cause=refusal)))
        return
    scores.caption(
        "MSE is the mean squared error, RMSE its root and MAE the mean absolute error. R² is 1 for "
        "a perfect model and 0 for the mean. The test rows took no part in training or scaling."
    )


def _residuals(experiment: Experiment, end: Outcome) -> None:
    side, rows = list(experiment.split.sides.items())[-1]
    y, predicted = rows.problem.y, experiment.problem.predict(end.theta, rows.problem.x)
    compared = pd.DataFrame(
        {"actual": y, "predicted": predicted, "residual": predicted - y}, rows.lines.rename("line")
    )
    shown = compared.iloc[sample([predicted - y], _PLOTTED)]
    encoding = {
        "x": {"field": "predicted", "type": "quantitative", "scale": {"zero": False}},
        "y": {"field": "residual", "type": "quantitative", "title": "predicted − actual"},
    }
    dots = {"mark": {"type": "circle", "opacity": 0.55, "tooltip": True}, "encoding": encoding}
    zero = {"mark": {"type": "rule", "color": "gray"}, "encoding": {"y": {"datum": 0}}}
    plot, table = st.columns(2)
    plot.vega_lite_chart(shown, {"layer": [dots, zero]}, height=330)
    plot.caption(
        say(
            "Residuals shown: {n:,} of {rows:,}. A shapeless band around 0 is good. "
            "A curve or a funnel shows something that the model misses.",
            n=len(shown),
            rows=len(rows),
        )
    )
    with table:
        show_frame(compared, height=330)
        label = "Download all test rows" if side == "test" else "Download all training rows"
        make = partial(predictions, experiment, end.theta, [side])
        download_table(label, make, f"{side}-rows", len(rows) * (experiment.features + 5))


def _scaling(experiment: Experiment, _: Outcome) -> None:
    scaler, first = experiment.problem.scaler, experiment.problem.x[:8]
    names, lines = list(experiment.split.encoder.labels), experiment.split.train.lines[:8]
    if experiment.settings.scaling == "none":
        st.markdown("Scaling is off, so the descent sees the features as they are.")
    else:
        st.markdown(
            "Each feature becomes (x − shift) / scale. Shift and scale come from the training rows "
            "alone, so the test rows stay unseen."
        )
        show_frame(pd.DataFrame(np.array([scaler.shift, scaler.scale]), ["shift", "scale"], names))
    for title, values in (("**Before**", first), ("**After**", scaler.transform(first))):
        st.markdown(title)
        show_frame(pd.DataFrame(values, lines.rename("line"), names), height=330)
