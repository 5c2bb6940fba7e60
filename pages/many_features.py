"""Many features: from a table to a checked model."""

from functools import partial

import streamlit as st

from linreg_core import Run
from linreg_core.descent import Progress
from linreg_ui.memo import memo
from linreg_ui.model import cautions
from linreg_ui.player.scene import Cue, Scene
from linreg_ui.report import row_table
from linreg_ui.scenes.many import many_scene, model_channels
from linreg_ui.shell import enter_page
from linreg_ui.text import markdown
from linreg_ui.visit import visit
from linreg_ui.widgets.data_source import choose_dataset
from linreg_ui.widgets.export import Work
from linreg_ui.widgets.layout import below, top
from linreg_ui.widgets.model import choose_model, model_settings
from linreg_ui.widgets.outputs import share_and_export
from linreg_ui.widgets.results import show_results
from linreg_ui.widgets.stage import Rungs, play

enter_page()

with st.sidebar:
    model = choose_model(choose_dataset("king-county", introduce=False))
    model_settings(model)
settings, parts = model.settings, model.split

if notes := cautions(parts):
    top().warning(" ".join(map(markdown, notes)))


def trained(progress: Progress | None = None) -> Run:
    return memo(visit(), "result", model.setup, lambda: model.setup.run(progress))


def scene(progress: Progress) -> Scene:
    return many_scene(model, trained(progress))


play(
    model,
    scene,
    Cue(f"{visit().data_id[:40]} {parts.encoder.design}"),
    rungs=Rungs(model.setup, partial(model_channels, model)),
)
with below():
    show_results(model, trained())

all_rows = partial(row_table, model, sides=list(parts.sides))
share_and_export(
    settings,
    [*settings.features, settings.target],
    Work(model.setup, parts.names, settings.target, all_rows),
)
