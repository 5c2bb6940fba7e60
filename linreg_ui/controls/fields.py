"""Widgets that show a value and report a change. The session holds the value."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from linreg_ui.controls.tab import session, tab
from linreg_ui.state.rules import as_text
from linreg_ui.state.settings import RULES, Settings
from linreg_ui.text import markdown, typed_number


def bind(key: str, value: Any, accept: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and pass a change to `accept`."""
    now = tab()
    # Written only where it differs, because a write discards what is being typed.
    if key not in st.session_state or (shown := st.session_state[key]) != value:
        if key in st.session_state:
            now.outdated[key].append(shown)
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: now.edits.append((key, st.session_state[key], accept))}


def remembered(key: str, default: Any) -> dict[str, Any]:
    """The same for a widget that holds no setting, such as an expander."""
    views = session().views
    return bind(key, views.get(key, default), partial(views.__setitem__, key))


def folded(label: str, show: Callable[[], None]) -> None:
    """An expander whose content is neither run nor sent while it is closed."""
    expander = st.expander(label, **remembered(label, False))
    if expander.open:
        with expander:
            show()


def _setting(name: str, value: Any, accept: Callable[[Any], None] | None) -> dict[str, Any]:
    def choose(raw: Any) -> None:
        session().choose({name: raw}, typed=True)

    about = {"label": RULES[name].label, "help": RULES[name].help}
    return about | bind(f"setting_{name}", value, accept or choose)


def _type_number(name: str, text: str) -> None:
    """An emptied field goes back to its default."""
    try:
        plain = typed_number(text, whole=type(RULES[name].default) is int)
    except ValueError as ambiguous:
        session().notices = [str(ambiguous)]
    else:
        session().choose({name: plain or None}, typed=True)


def field(settings: Settings, name: str, **options: Any) -> None:
    """The widget that suits a setting. A browser's number field would drop a typed comma."""
    rule, value = RULES[name], settings.values[name]
    if rule.choices:
        choice_field(name, value, rule.choices, **options)
    elif isinstance(value, bool):
        st.checkbox(**_setting(name, value, None))
    else:
        accept = None if isinstance(value, str) else partial(_type_number, name)
        st.text_input(autocomplete="off", **_setting(name, as_text(value), accept) | options)


def field_row(settings: Settings, *names: str) -> None:
    """Two fields to a row."""
    for first in range(0, len(names), 2):
        pair = names[first : first + 2]
        for column, name in zip(st.columns(len(pair)), pair, strict=True):
            with column:
                field(settings, name)


def choice_field(
    name: str,
    value: str,
    choices: Mapping[str, str] | Sequence[str],
    accept: Callable[[Any], None] | None = None,
    radio: bool = False,
    **options: Any,
) -> None:
    labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    options = {"options": list(labels), **_setting(name, value, accept), **options}
    if radio:
        st.radio(format_func=lambda choice: markdown(labels[choice]), **options)
    else:
        st.selectbox(format_func=labels.__getitem__, **options)


def list_field(
    name: str, values: Sequence[str], choices: Sequence[str], accept: Callable[[Any], None]
) -> None:
    st.multiselect(options=choices, placeholder="None", **_setting(name, list(values), accept))
