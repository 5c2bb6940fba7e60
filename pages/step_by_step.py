"""Step by step: a blackboard for any update of the run."""

import streamlit as st

from linreg_ui.controls.columns import choose_columns
from linreg_ui.controls.data_source import choose_dataset
from linreg_ui.controls.descent import line_settings
from linreg_ui.controls.fields import field, folded, notation_field
from linreg_ui.controls.layout import below
from linreg_ui.controls.stage import play, share_and_export
from linreg_ui.player.scene import Cue
from linreg_ui.shell import enter_page
from linreg_ui.views.step_by_step import theory
from linreg_ui.views.step_by_step.channels import board_channels
from linreg_ui.views.step_by_step.scene import steps_scene

enter_page()

with st.sidebar:
    experiment = choose_columns(choose_dataset(introduce=True))
    settings = experiment.settings
    line_settings(experiment, "scaling")
    notation_field(settings)
    field(settings, "loss")

play(
    experiment,
    lambda: steps_scene(experiment, experiment.run()).placed(),
    board_channels,
    start=Cue(play=False),
)
share_and_export(experiment)

if experiment.problem.is_quadratic:
    with below():
        folded("Where the gradients come from: the chain rule", lambda: theory.derivation(settings))
        folded("The same step as code", lambda: theory.code(settings))
