"""Widgets that show a setting and change it. The visit holds the value; a widget only shows it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from linreg_ui.settings import RULES, Settings
from linreg_ui.text import markdown
from linreg_ui.visit import visit


def widget_key(name: str, value: Any) -> str:
    """A key whose widget shows `value`.

    It is written only where it differs, because a write discards what is being typed.
    """
    key = f"setting_{name}"
    if st.session_state.get(key, value) != value:
        st.session_state[key] = value
    return key


def _bind(name: str, value: Any, after: Callable[[], None] | None = None) -> dict[str, Any]:
    key = widget_key(name, value)

    def accept() -> None:
        visit().choose({name: st.session_state[key]}, typed=True)
        if after:
            after()

    return {"label": RULES[name].label, "key": key, "on_change": accept}


def number_field(settings: Settings, name: str, **options: Any) -> None:
    """The table of settings checks the range, so a bad value gets the same words as in a link."""
    value = getattr(settings, name)
    form = {"step": 1} if isinstance(value, int) else {"step": 0.1, "format": "%g"}
    st.number_input(value=value, **(_bind(name, value) | form | options))


def number_row(settings: Settings, *names: str, **helps: str) -> None:
    for column, name in zip(st.columns(len(names)), names, strict=True):
        with column:
            number_field(settings, name, help=helps.get(name))


def choice_field(
    name: str,
    value: str,
    choices: Mapping[str, str] | Sequence[str],
    after: Callable[[], None] | None = None,
    **options: Any,
) -> None:
    labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    index, bound = list(labels).index(value), _bind(name, value, after)
    st.selectbox(
        options=list(labels), index=index, format_func=labels.__getitem__, **(bound | options)
    )


def radio_field(
    name: str,
    value: str,
    labels: Mapping[str, str],
    after: Callable[[], None] | None = None,
    **options: Any,
) -> None:
    st.radio(
        options=list(labels),
        index=list(labels).index(value),
        format_func=lambda choice: markdown(labels[choice]),
        **(_bind(name, value, after) | options),
    )


def list_field(
    name: str,
    values: Sequence[str],
    choices: Sequence[str],
    after: Callable[[], None],
    **options: Any,
) -> None:
    st.multiselect(options=choices, default=values, **(_bind(name, list(values), after) | options))


def text_field(settings: Settings, name: str, **options: Any) -> None:
    value = getattr(settings, name)
    st.text_input(value=value, **(_bind(name, value) | options))


def switch_field(settings: Settings, name: str) -> None:
    value = getattr(settings, name)
    st.checkbox(value=value, **_bind(name, value))
