"""Fit a line: five settings and a moving picture."""

import streamlit as st

from linreg_ui.shell import enter_page
from linreg_ui.visit import visit
from linreg_ui.widgets.compare import pin_button
from linreg_ui.widgets.data_source import choose_dataset
from linreg_ui.widgets.fields import number_field
from linreg_ui.widgets.fit import play_blank, play_fit
from linreg_ui.widgets.line import choose_columns, line_settings
from linreg_ui.widgets.outputs import line_outputs

enter_page()

with st.sidebar:
    dataset = choose_dataset()

drawing = visit().drawing
if dataset.key == "points" and not len(drawing.points):
    play_blank(drawing)
else:
    with st.sidebar:
        study = choose_columns(dataset)
        line_settings(study)
        number_field(study.settings, "predict", step=1.0, placeholder="Type an x")
        pin_button(study)
    play_fit(study)
    line_outputs(study)
