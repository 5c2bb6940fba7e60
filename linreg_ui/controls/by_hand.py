"""Editing points by hand: on a copy, with the pointer or in a grid."""

from uuid import uuid4

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from linreg_io.datasets import Dataset, load
from linreg_io.messages import quote, say
from linreg_ui.controls.fields import folded
from linreg_ui.controls.tab import session, tab
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.state.drawing import MAX_POINTS
from linreg_ui.state.rules import as_text
from linreg_ui.state.settings import RULES, TUNING
from linreg_ui.text import markdown, typed_number


def _can_edit(experiment: Experiment) -> bool:
    return experiment.rows <= MAX_POINTS and experiment.features == 1 and not experiment.split.test


def edit_button(experiment: Experiment) -> None:
    if _can_edit(experiment) and experiment.dataset.key != "points":
        icon = ":material/edit:"
        st.button("Edit points", icon=icon, type="tertiary", on_click=_edit, args=(experiment,))


def _edit(experiment: Experiment) -> None:
    _copy(experiment)
    session().choose({"dataset": "points", "x": None, "y": None})


def _copy(experiment: Experiment) -> None:
    """Go on with the same picture: the same points and the same settings."""
    current, problem = session(), experiment.problem
    current.drawing.start(np.column_stack([problem.x, problem.y]), *experiment.titles)
    current.meet(current.drawing.dataset)
    for name in TUNING:
        current.put(name, experiment.settings.values[name])


def drawing_tools() -> Dataset:
    current, shown = session(), tab().experiment
    drawing = current.drawing
    if not drawing.history:
        if current.dataset is None:
            current.notices.append(
                "The address holds no points, so this drawing starts from the six points."
            )
        if not (shown and _can_edit(shown) and shown.dataset is current.dataset):
            shown = Experiment.of("fit", load("six-points"), {**current.chosen, "x": "x", "y": "y"})
        _copy(shown)
    undo, clear = st.columns(2)
    folded("Edit in a grid", _grid)
    spent = len(drawing.history) < 2
    undo.button(
        "Undo", icon=":material/undo:", on_click=drawing.undo, disabled=spent, width="stretch"
    )
    clear.button("Clear", icon=":material/delete:", on_click=_clear, width="stretch")
    return drawing.dataset


def _grid() -> None:
    """A grid holds edits to the table that it began with. It begins anew, and so loses the
    keyboard, only when the points were changed elsewhere."""
    drawing = session().drawing
    key, base, shown = st.session_state.get("grid", ("", None, None))
    if shown is not drawing.dataset or key not in st.session_state:
        # As text, since a grid's own number cells drop a typed comma.
        cells = drawing.dataset.frame.map(as_text, na_action="ignore").astype("str")
        key, base = f"grid_{uuid4().hex}", cells.reset_index(drop=True)
    edited = st.data_editor(base, num_rows="dynamic", hide_index=True, height=250, key=key)
    rows = edited.map(_cell, na_action="ignore").to_numpy(dtype=float, na_value=np.nan)
    if not np.array_equal(rows, drawing.dataset.frame.to_numpy(), equal_nan=True):
        set_points(rows)
    # After too many rows, the grid goes back to the points as they are.
    st.session_state["grid"] = key, base, drawing.dataset if len(rows) <= MAX_POINTS else None


def _cell(text: str) -> float:
    """A cell that is no number counts as empty, and says why."""
    try:
        return float(RULES["b0"].read(typed_number(text))) if text.strip() else np.nan
    except ValueError as error:
        st.warning(
            markdown(say("The cell {text} is not used. {cause}", text=quote(text), cause=error))
        )
        return np.nan


def _clear() -> None:
    set_points([])
    session().retune()


def set_points(rows: ArrayLike | None, stroke: int | None = None) -> None:
    """None stands for more than a drawing holds."""
    current = session()
    current.choose({})
    if rows is None or np.size(rows) > 2 * MAX_POINTS:
        current.notices.append(
            say("A drawing holds up to {n} points, so nothing was added.", n=MAX_POINTS)
        )
    elif current.drawing.history:
        current.drawing.edit(rows, stroke)
