"""Choosing the columns: x and y for a line, or a target and its features."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from linreg_io.datasets import Dataset
from linreg_io.messages import quote, say
from linreg_io.prepare.columns import number_columns, unfit_columns, usable_columns
from linreg_ui.controls.by_hand import edit_button
from linreg_ui.controls.fields import choice_field, field_row, list_field, remembered
from linreg_ui.controls.layout import Waiting
from linreg_ui.controls.preview import preview_button
from linreg_ui.controls.tab import session
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.split import design_of
from linreg_ui.memo import memo
from linreg_ui.state.pages import has_many_features, page_defaults
from linreg_ui.state.settings import FEATURES, PLAIN, Chosen, Settings
from linreg_ui.text import markdown

# How courses set up the Real estate table.
_TEXTBOOK = {"test": 30, "split_seed": 100, "alpha": 0.001, "epochs": 10_000, "m0": 0.0, "b0": 0.0}


def choose_columns(dataset: Dataset, borrowed: Chosen | None = None) -> Experiment:
    """`borrowed` are columns to start from, where this data has them."""
    current, frame = session(), dataset.frame
    if dataset.key == "points" and frame.dropna().empty:
        raise Waiting("There are no points yet. Draw some on the page “Fit a line”, or press Undo.")
    xs, ys = memo(dataset, "columns", 0, lambda: (usable_columns(frame), number_columns(frame)))
    offered = {"x": xs, "y": ys}
    defaults = {n: v for n, v in (borrowed or {}).items() if v in offered.get(n, ())}
    if many := has_many_features(current.page, current.chosen):
        _feature_fields(dataset, xs, ys)
    else:
        _line_fields(dataset, offered, defaults)
    experiment = Experiment.of(current.page, dataset, {**defaults, **current.chosen})
    with st.container(
        key="tools", horizontal=True, horizontal_alignment="distribute", gap="xsmall"
    ):
        preview_button(experiment)
        if len(xs) == len(ys) == 2 and not many:
            _swap_button(experiment.settings)
        if current.page == "fit":
            edit_button(experiment)
    return experiment


def _drop_unknown(name: str, columns: Sequence[str]) -> None:
    current = session()
    value = current.chosen.get(name, ())
    names = (value,) if isinstance(value, str) else value
    if unknown := [column for column in names if column not in columns]:
        current.put(name, tuple(column for column in names if column in columns) or None)
        notice = say(
            "This data has no usable column {name}, so it is not used.", name=quote(unknown[0])
        )
        current.notices.append(notice)


def _choose(name: str, value: Any, **more: Any) -> None:
    session().choose({name: value, **more}, typed=True)
    session().retune()


def _line_fields(dataset: Dataset, offered: dict[str, list[str]], defaults: Chosen) -> None:
    current = session()
    for name, columns in offered.items():
        _drop_unknown(name, columns)
    design = design_of(current.page, dataset, {**defaults, **current.chosen})
    now = dict(zip("xy", design.columns, strict=True))
    if current.chosen.get("x", now["x"]) != now["x"]:
        current.put("x", None)
        current.notices.append("x and y cannot be the same column, so another one is used for x.")

    if len(offered["x"]) <= 2:
        return

    def accept(name: str, other: str, column: str) -> None:
        """Taking the other axis's column swaps the two."""
        swapped = now[name] if now[name] in offered[other] else None
        _choose(name, column, **({other: swapped} if column == now[other] else {}))

    with st.container(key="axes"):
        for name, other in (("x", "y"), ("y", "x")):
            choice_field(name, now[name], offered[name], partial(accept, name, other))


def _swap_button(settings: Settings) -> None:
    """Two columns need no lists."""
    hint = say("Swap x and y: predict {x} from {y}.", x=quote(settings.x), y=quote(settings.y))
    st.button(
        "Swap",
        icon=":material/swap_horiz:",
        type="tertiary",
        help=markdown(hint),
        on_click=partial(_choose, "x", settings.y, y=settings.x),
    )


def _feature_fields(dataset: Dataset, measured: list[str], numbers: list[str]) -> None:
    from linreg_io.real_estate import recognise  # The first page has no use for an HTTP client.

    current, frame = session(), dataset.frame
    unfit, classic = memo(dataset, "inputs", 0, lambda: (unfit_columns(frame), recognise(frame)))
    if classic:
        columns = {name: getattr(classic, name) for name in FEATURES}
        st.button(
            "Use the textbook set-up",
            icon=":material/menu_book:",
            width="stretch",
            help="Min-max scaling, a 70/30 split with seed 100, α = 0.001 and 10,000 epochs.",
            on_click=current.choose,
            args=({**columns, **_TEXTBOOK, **PLAIN, "loss": "mse", "scaling": "minmax"},),
        )
    inputs = [name for name in frame.columns if name not in unfit]
    for name, allowed in zip(FEATURES, (numbers, inputs, measured, measured), strict=True):
        _drop_unknown(name, allowed)
    design = design_of(current.page, dataset, current.chosen)
    choice_field("target", design.target, numbers, partial(_choose, "target"))
    label = say("Features ({n})", n=len(design.features))
    with st.expander(label, **remembered("features_open", not design.features, "expanded")):
        terms = [name for name in design.features if name in measured]
        others = [name for name in inputs if name != design.target]
        for name, choices in (("features", others), ("squared", terms), ("logged", terms)):
            list_field(name, getattr(design, name), choices, partial(_choose, name))
    shown = Settings.of({**page_defaults(current.page, current.chosen), **current.chosen})
    field_row(shown, "test", "split_seed")
