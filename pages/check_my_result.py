"""Check my result: which descent, right or mistaken, gives a student's numbers?"""

import streamlit as st

from linreg_core.advice import MAX_EPOCHS
from linreg_ui.controls.columns import choose_columns
from linreg_ui.controls.data_source import choose_dataset
from linreg_ui.controls.fields import field, field_row, folded, notation_field
from linreg_ui.controls.stage import play, share_and_export
from linreg_ui.controls.tab import session, tab
from linreg_ui.memo import memo
from linreg_ui.player.scene import Cue
from linreg_ui.shell import enter_page
from linreg_ui.state.settings import Settings
from linreg_ui.views.check_my_result import answer
from linreg_ui.views.check_my_result.finding import examine

enter_page()

with st.sidebar:
    dataset = choose_dataset()
    chosen = Settings.of(session().chosen)
    field(chosen, "model", radio=True, horizontal=True, label_visibility="collapsed")
    experiment = choose_columns(dataset, borrowed=session().own_scope("fit").values)
    settings = experiment.settings
    field_row(settings, "alpha", "epochs", "m0", "b0")
    for name in ("loss", "scaling", *["units"] * (settings.scaling != "none")):
        field(settings, name)
    folded("More", lambda: notation_field(settings))

with st.container(key="finding", gap="xsmall"):
    answer.result_form(experiment)
    finding = memo(tab(), "finding", experiment, lambda: examine(experiment))
    answer.show_finding(finding)

play(
    experiment,
    lambda: answer.check_scene(experiment, finding),
    start=Cue(epoch=MAX_EPOCHS, play=False),
)
answer.show_other_matches(finding)
share_and_export(experiment, one_run=False)
