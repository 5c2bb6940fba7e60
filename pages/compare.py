"""Compare: learning rates, optimizers, batches and scalings side by side."""

import streamlit as st

from linreg_core.advice import MAX_EPOCHS
from linreg_ui.charts.tracks import step_channels
from linreg_ui.controls.columns import choose_columns
from linreg_ui.controls.data_source import choose_dataset
from linreg_ui.controls.descent import line_settings
from linreg_ui.controls.fields import field, field_row, folded, notation_field
from linreg_ui.controls.pins import pin, pin_button
from linreg_ui.controls.stage import play, share_and_export
from linreg_ui.player.scene import Cue
from linreg_ui.shell import enter_page
from linreg_ui.views.compare.races import race_of
from linreg_ui.views.compare.scene import compare_scene

enter_page()

with st.sidebar:
    experiment = choose_columns(choose_dataset())
    settings = experiment.settings
    field(settings, "view", radio=True, label_visibility="collapsed")
    is_race, is_sweep = settings.view == "race", settings.view == "sweep"
    if is_race:
        field(settings, "race", label_visibility="collapsed")

    if is_sweep or (is_race and settings.race == "own"):
        line_settings(experiment, "scaling", "loss")
        pin_button(settings)
    else:
        field(settings, "epochs")
        field_row(settings, "m0", "b0")
        if is_race:
            if settings.race != "rates":
                field(settings, "scaling")
            st.button(
                "Add my own runs",
                icon=":material/add:",
                width="stretch",
                help="Pins these runs, so that you can add your own or remove some.",
                on_click=lambda: pin(race_of(experiment).pins),
            )
        folded("More", lambda: notation_field(settings))

play(
    experiment,
    lambda: compare_scene(experiment)[0],
    step_channels if is_sweep else None,
    subject=(settings.view, settings.race),
    start=Cue(epoch=MAX_EPOCHS, play=False) if is_sweep else None,
)
share_and_export(experiment, one_run=is_sweep)
