"""Many features: from a table to a checked model."""

import streamlit as st

from linreg_ui.controls.columns import choose_columns
from linreg_ui.controls.data_source import choose_dataset
from linreg_ui.controls.descent import more_settings
from linreg_ui.controls.fields import field, field_row
from linreg_ui.controls.layout import place
from linreg_ui.controls.stage import share_and_export
from linreg_ui.shell import enter_page
from linreg_ui.text import markdown
from linreg_ui.views.many_features.report import cautions
from linreg_ui.views.many_features.results import play_with_results, surface_fields

enter_page()

with st.sidebar:
    experiment = choose_columns(choose_dataset("king-county"))
    field_row(experiment.settings, "alpha", "epochs", "m0", "b0")
    field(experiment.settings, "scaling")
    more_settings(experiment, "loss", extra=lambda: surface_fields(experiment))

if notes := " ".join(cautions(experiment.split)):
    place("top").warning(markdown(notes))
play_with_results(experiment)
share_and_export(experiment)
