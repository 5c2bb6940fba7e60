"""Compare: learning rates, optimizers, batches and scalings side by side."""

from functools import partial

import streamlit as st

from linreg_ui.races import race_defaults
from linreg_ui.scenes.compare import compare_scene
from linreg_ui.scenes.tracks import line_channels
from linreg_ui.settings import COMPARISONS, RACES
from linreg_ui.shell import enter_page
from linreg_ui.visit import visit
from linreg_ui.widgets.compare import adopt_button, hear_compare, pin_button
from linreg_ui.widgets.data_source import choose_dataset
from linreg_ui.widgets.descent import scaling_field
from linreg_ui.widgets.fields import choice_field, number_field, number_row, radio_field
from linreg_ui.widgets.fit import line_cue
from linreg_ui.widgets.line import choose_columns, line_settings
from linreg_ui.widgets.outputs import line_outputs
from linreg_ui.widgets.stage import Rungs, play

enter_page()

with st.sidebar:
    dataset = choose_dataset(introduce=False)
    study = choose_columns(dataset, race_defaults(visit().chosen))
    settings = study.settings
    radio_field("view", settings.view, COMPARISONS, label_visibility="collapsed")
    is_race, is_sweep = settings.view == "race", settings.view == "sweep"
    if is_race:
        choice_field("race", settings.race, RACES, label_visibility="collapsed")

    if is_sweep or (is_race and settings.race == "own"):
        line_settings(study)
        pin_button(study)
    else:
        number_field(settings, "epochs")
        number_row(settings, "m0", "b0")
        if is_race:
            scaling_field(settings)
            adopt_button(study)

play(
    study,
    lambda progress: compare_scene(study, progress)[0],
    line_cue(study, settings.view, settings.race, play=not is_sweep, at_end=is_sweep),
    partial(hear_compare, study),
    Rungs(study.setup, partial(line_channels, study.setup.problem)) if is_sweep else None,
)
line_outputs(study, one_run=is_sweep)
