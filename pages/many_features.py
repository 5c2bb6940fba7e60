"""Many features: from a table to a checked model."""

from functools import partial

import streamlit as st

from linreg_ui.model import cautions
from linreg_ui.report import row_table
from linreg_ui.shell import enter_page
from linreg_ui.text import markdown
from linreg_ui.widgets.data_source import choose_dataset
from linreg_ui.widgets.export import Work
from linreg_ui.widgets.layout import below, top
from linreg_ui.widgets.model import choose_model, model_settings, outcome_of, play_model
from linreg_ui.widgets.outputs import share_and_export
from linreg_ui.widgets.results import show_results

enter_page()

with st.sidebar:
    model = choose_model(choose_dataset("king-county", introduce=False))
    model_settings(model)
settings, parts = model.settings, model.split

if notes := cautions(parts):
    top().warning(" ".join(map(markdown, notes)))


play_model(model)
with below():
    show_results(model, outcome_of(model))

all_rows = partial(row_table, model, sides=list(parts.sides))
share_and_export(
    settings,
    [*settings.features, settings.target],
    Work(model.setup, parts.names, settings.target, all_rows),
)
