"""Editing points by hand: on a copy, with the pointer or in a grid."""

from contextlib import suppress
from uuid import uuid4

import numpy as np
import streamlit as st

from linreg_io import TableError
from linreg_io.datasets import load
from linreg_ui.drawing import MAX_POINTS, Drawing
from linreg_ui.player.component import Gesture
from linreg_ui.settings import TUNING
from linreg_ui.study import Study, study_of
from linreg_ui.tuning import Refusal
from linreg_ui.visit import visit
from linreg_ui.widgets.layout import folded

_RELOADED = (
    "The address holds no points, so this drawing starts from the six points. "
    "To keep a drawing over a reload, use Share and tick the box."
)
_FULL = f"A drawing holds up to {MAX_POINTS} points, so nothing was added."


def edit_button(study: Study) -> None:
    if study.cloud.rows <= MAX_POINTS and study.dataset.key != "points":
        st.button(
            "Edit points", icon=":material/edit:", type="tertiary", on_click=_copy, args=(study,)
        )


def _copy(study: Study) -> None:
    """Go on with the same picture: the same points and the same settings."""
    current, cloud = visit(), study.cloud
    drawing = current.drawing
    drawing.copy(cloud.x, cloud.y, (cloud.x_title, cloud.y_title))
    current.meet(drawing.dataset, drawing.id)
    current.choices().values |= {name: getattr(study.settings, name) for name in TUNING}
    current.choose({"dataset": "points", "x": None, "y": None})


def _to_copy() -> Study:
    """The points on screen where there are few enough, and else the six points."""
    current = visit()
    if current.dataset and current.choices().data == (current.dataset.key, current.data_id):
        with suppress(TableError, Refusal):
            study = study_of(current.dataset, current.chosen)
            if study.cloud.rows <= MAX_POINTS:
                return study
    return study_of(load("six-points"), {**current.chosen, "x": "x", "y": "y"})


def drawing_tools() -> Drawing:
    drawing = visit().drawing
    if not drawing.history:
        reloaded = visit().dataset is None
        _copy(_to_copy())
        if reloaded:
            visit().notices.append(_RELOADED)
    undo, clear = st.columns(2)
    folded("Edit in a grid", _grid, drawing)
    undo.button(
        "Undo",
        icon=":material/undo:",
        on_click=drawing.undo,
        disabled=len(drawing.history) < 2,
        width="stretch",
    )
    clear.button(
        "Clear", icon=":material/delete:", on_click=_clear, args=(drawing,), width="stretch"
    )
    return drawing


def _grid(drawing: Drawing) -> None:
    """A grid holds edits to the table that it began with. It begins anew, and so loses the
    keyboard, only when the points were changed elsewhere."""
    key, base, shown = st.session_state.get("grid", ("", None, None))
    if shown is not drawing.dataset or key not in st.session_state:
        key, base = f"grid_{uuid4().hex}", drawing.dataset.frame.reset_index(drop=True)
    edited = st.data_editor(base, num_rows="dynamic", hide_index=True, height=250, key=key)
    rows = edited.to_numpy(dtype=float, na_value=np.nan)
    if not np.array_equal(rows, drawing.dataset.frame.to_numpy(), equal_nan=True):
        _edit(drawing, rows.tolist())
    # After too many rows, the grid goes back to the points as they are.
    st.session_state["grid"] = key, base, drawing.dataset if len(rows) <= MAX_POINTS else None


def _clear(drawing: Drawing) -> None:
    drawing.edit([])
    visit().choose({})
    visit().retune()


def _edit(drawing: Drawing, rows: list[list[float]], stroke: int | None = None) -> None:
    visit().choose({})
    if len(rows) > MAX_POINTS:
        visit().notices.append(_FULL)
        return
    drawing.edit(rows, stroke)


def hear_edit(gesture: Gesture) -> None:
    if "points" in gesture:
        _edit(visit().drawing, gesture["points"], int(gesture["stroke"]))
    elif "full" in gesture:
        visit().notices[:] = [_FULL]
