"""Step by step: a blackboard for any epoch of the run."""

from functools import partial

import streamlit as st

from linreg_ui.scenes.blackboard import board_channels
from linreg_ui.scenes.steps import steps_scene
from linreg_ui.settings import NOTATIONS
from linreg_ui.shell import enter_page
from linreg_ui.widgets import theory
from linreg_ui.widgets.data_source import choose_dataset
from linreg_ui.widgets.descent import loss_field
from linreg_ui.widgets.fields import radio_field
from linreg_ui.widgets.fit import line_cue
from linreg_ui.widgets.layout import below, folded
from linreg_ui.widgets.line import choose_columns, line_settings
from linreg_ui.widgets.outputs import line_outputs
from linreg_ui.widgets.stage import Rungs, play

enter_page()

with st.sidebar:
    study = choose_columns(choose_dataset())
    line_settings(study, with_loss=False)
    radio_field("notation", study.settings.notation, NOTATIONS, horizontal=True)
    loss_field(study.settings)

play(
    study,
    lambda progress: steps_scene(study, study.setup.run(progress)),
    line_cue(study, play=False),
    rungs=Rungs(study.setup, partial(board_channels, study.setup.problem)),
)
line_outputs(study)

with below():
    folded("Where the gradients come from: the chain rule", theory.derivation, study.settings)
    folded("The same step as code", theory.code, study.settings)
