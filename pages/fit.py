"""Fit a line: five settings and a moving picture."""

from functools import partial

import streamlit as st

from linreg_ui.controls.columns import choose_columns
from linreg_ui.controls.data_source import choose_dataset
from linreg_ui.controls.descent import line_settings
from linreg_ui.controls.pins import pin_button
from linreg_ui.controls.prediction import predict_section
from linreg_ui.controls.stage import share_and_export
from linreg_ui.controls.welcome import welcome
from linreg_ui.shell import enter_page
from linreg_ui.views.fit import play_blank, play_fit

enter_page()
welcome()

with st.sidebar:
    dataset = choose_dataset(introduce=True)

if dataset.key == "points" and dataset.frame.dropna().empty:
    play_blank()
else:
    with st.sidebar:
        experiment = choose_columns(dataset)
        if experiment.settings.hold_b:
            line_settings(experiment, "hold_b", "loss")
        else:
            pin = partial(pin_button, experiment.settings)
            line_settings(experiment, "hold_b", "scaling", "loss", extra=pin)
    play_fit(experiment)
    with st.sidebar:
        predict_section(experiment)
    share_and_export(experiment)
