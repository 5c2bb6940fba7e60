"""Predicting y for one x, as text that can be copied."""

import math

import streamlit as st

from linreg_core import Status
from linreg_io.messages import say, shorten
from linreg_ui.budget import room_for
from linreg_ui.controls.fields import field, folded
from linreg_ui.controls.tab import tab
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.split import FEWER
from linreg_ui.memo import memo
from linreg_ui.text import markdown


def predict_section(experiment: Experiment) -> None:
    def show() -> None:
        field(experiment.settings, "predict", placeholder="Type an x")
        if experiment.settings.predict is not None:
            _answer(experiment, experiment.settings.predict)

    folded("Predict", show, is_open=experiment.settings.predict is not None)


def _answer(experiment: Experiment, x: float) -> None:
    def last_line() -> tuple[Status, int, float, float]:
        with room_for(experiment.memory, FEWER):
            run = experiment.run()
        m, b = experiment.weights(run.theta[-1]).tolist()
        return run.status, int(run.epoch[-1]), m, b

    status, epoch, m, b = memo(tab(), "last line", experiment.changed({"predict": None}), last_line)
    if status is Status.DIVERGED or not math.isfinite(y := m * x + b):
        st.caption("This run diverges, so it gives no prediction.")
        return
    about = say("Predicted {y}, at epoch {n:,}:", y=shorten(experiment.titles[1]), n=epoch)
    st.caption(markdown(about))
    # Plain digits, which a spreadsheet reads.
    st.code(f"{y:.8g}", language=None)
