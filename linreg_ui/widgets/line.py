"""The sidebar of the pages about one line, and the gestures that change it."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from linreg_core.checks import Array
from linreg_io.columns import number_columns, usable_columns
from linreg_io.datasets import Dataset
from linreg_ui.memo import memo
from linreg_ui.player.component import Gesture
from linreg_ui.scenes.terrain import Terrain
from linreg_ui.settings import Chosen, Settings
from linreg_ui.study import Study, study_of
from linreg_ui.text import shorten
from linreg_ui.visit import visit
from linreg_ui.widgets import descent
from linreg_ui.widgets.by_hand import edit_button, hear_edit
from linreg_ui.widgets.fields import choice_field
from linreg_ui.widgets.layout import Waiting, folded
from linreg_ui.widgets.preview import preview_button


def known_column(name: str, columns: Sequence[str], default: str) -> str:
    """The chosen column, or the default with a notice where the data has no such column."""
    current = visit()
    column: str = current.chosen.get(name, default)
    if column in columns:
        return column
    del current.choices().values[name]
    current.notices.append(
        f"This data has no usable column “{shorten(column)}”, so “{default}” is used."
    )
    return default


def choose_columns(dataset: Dataset, defaults: Chosen | None = None) -> Study:
    frame, current, defaults = dataset.frame, visit(), defaults or {}
    if dataset.key == "points" and frame.dropna().empty:
        raise Waiting("There are no points yet. Draw some on the page “Fit a line”, or press Undo.")
    kinds = memo(dataset, "columns", None, lambda: (usable_columns(frame), number_columns(frame)))
    for place, name, columns in zip(st.columns(2), "xy", kinds, strict=True):
        default = defaults[name] if defaults.get(name) in columns else getattr(dataset, name)
        defaults = {**defaults, name: default}
        with place:
            choice_field(name, known_column(name, columns, default), columns, current.retune)
    study = study_of(dataset, {**defaults, **current.chosen})
    with st.container(horizontal=True, horizontal_alignment="distribute", key="data_links"):
        preview_button(dataset, study.cloud.rows, study.cloud.left_out)
        if current.page == "fit":
            edit_button(study)
    return study


def line_settings(study: Study, with_loss: bool = True) -> None:
    settings = study.settings
    descent.main_settings(settings, partial(_random_start, study))
    descent.scaling_note(settings)

    def more(settings: Settings) -> None:
        descent.scaling_field(settings)
        if with_loss:
            descent.loss_field(settings)
        descent.method_settings(settings)
        descent.typed_note()

    folded("More", more, settings)


def hear_line(study: Study, gesture: Gesture) -> None:
    if "start" in gesture:
        _start_at(study, np.array(gesture["start"], dtype=float))
    hear_edit(gesture)


def _random_start(study: Study) -> None:
    window = Terrain.of_line(study.setup.problem, []).window
    _start_at(study, window.bottom + window.half * np.random.default_rng().uniform(-0.9, 0.9, 2))


def _start_at(study: Study, theta: Array) -> None:
    """From a place on the loss map to m and b, with no more digits than they need."""
    problem = study.setup.problem
    m = float(f"{problem.scaler.to_line(theta)[0][0]:.4g}")
    b = float(theta[1] - m * problem.scaler.shift[0])
    visit().choose({"m0": m, "b0": round(b, 2 - math.floor(math.log10(problem.spread)))})
