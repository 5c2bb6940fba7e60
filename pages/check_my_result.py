"""Check my result: which descent, right or mistaken, gives a student's numbers?"""

import streamlit as st

from linreg_core.advice import MAX_EPOCHS
from linreg_ui.checking import DEFAULTS, examine
from linreg_ui.memo import memo
from linreg_ui.model import Model
from linreg_ui.player.scene import Cue
from linreg_ui.scenes.check import check_scene
from linreg_ui.settings import MODELS, UNITS
from linreg_ui.shell import enter_page
from linreg_ui.study import Study
from linreg_ui.visit import visit
from linreg_ui.widgets import descent
from linreg_ui.widgets.check import result_form, show_finding, show_other_matches
from linreg_ui.widgets.data_source import choose_dataset
from linreg_ui.widgets.fields import choice_field, radio_field
from linreg_ui.widgets.layout import ProgressBar
from linreg_ui.widgets.line import choose_columns
from linreg_ui.widgets.model import choose_model
from linreg_ui.widgets.outputs import share_and_export
from linreg_ui.widgets.stage import play

enter_page()

with st.sidebar:
    dataset = choose_dataset(introduce=False)
    kind = visit().chosen.get("model", "line")
    radio_field("model", kind, MODELS, horizontal=True, label_visibility="collapsed")
    columns = {
        name: value for name, value in visit().choices("fit").values.items() if name in ("x", "y")
    }
    work: Study | Model = (
        choose_model(dataset, DEFAULTS)
        if kind == "many"
        else choose_columns(dataset, {**DEFAULTS, **columns})
    )
    settings = work.settings
    descent.main_settings(settings)
    descent.loss_field(settings)
    descent.scaling_field(settings)
    if settings.scaling != "none":
        choice_field("units", settings.units, UNITS)

with st.container(key="finding", gap="xsmall"):
    result_form(settings, work.setup.base.x.shape[1])
    with ProgressBar("Replaying the usual mistakes…") as progress:
        finding = memo(visit(), "result", work.setup, lambda: examine(work.setup, progress))
    show_finding(finding)

play(work, lambda _: check_scene(work, finding), Cue("check", MAX_EPOCHS, play=False))
show_other_matches(finding)
share_and_export(
    settings, [*settings.features, settings.target] if kind == "many" else [settings.x, settings.y]
)
