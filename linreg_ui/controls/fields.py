"""Widgets that show a value and report a change. The session holds the value."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from linreg_ui.controls.tab import Widget, session, tab
from linreg_ui.state.rules import as_text
from linreg_ui.state.settings import RULES, Settings
from linreg_ui.text import markdown, typed_number


def bind(key: str, value: Any, accept: Callable[[Any], None], /, **first: Any) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and pass a change to `accept`.

    `first` is how this kind of widget takes its first value, unless that is `value=`.
    """
    now = tab()
    key = f"{key} {now.view}"
    widget = now.widgets.setdefault(key, Widget(value, accept))
    # Written only where it differs, because a write discards what is being typed.
    if (shown := st.session_state.get(key, value)) != value:
        st.session_state[key] = value
        widget.outdated.append(shown)
    widget.shown, widget.accept = value, accept
    return {"key": key, "on_change": "rerun", **(first or {"value": value})}


def remembered(key: str, default: Any, first: str = "value") -> dict[str, Any]:
    """The same for a widget that holds no setting, such as an expander."""
    views = session().views
    value = views.get(key, default)
    return bind(key, value, partial(views.__setitem__, key), **{first: value})


def select(
    key: str, value: Any, labels: Mapping[Any, str], accept: Callable[[Any], None]
) -> dict[str, Any]:
    """The same for a list to pick from."""
    bound = bind(key, value, accept, index=list(labels).index(value))
    return {"options": list(labels), "format_func": labels.__getitem__, **bound}


def folded(label: str, show: Callable[[], None], is_open: bool = False) -> None:
    """An expander whose content is neither run nor sent while it is closed."""
    expander = st.expander(label, **remembered(label, is_open, "expanded"))
    if expander.open:
        with expander:
            show()


def _choose(name: str, value: Any) -> None:
    session().choose({name: value}, typed=True)


def _about(name: str) -> dict[str, Any]:
    return {"label": Settings.of(session().chosen).label(name), "help": RULES[name].help}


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
        st.checkbox(**_about(name), **bind(name, value, partial(_choose, name)))
    else:
        accept = partial(_choose if isinstance(value, str) else _type_number, name)
        st.text_input(
            autocomplete="off", **_about(name) | options, **bind(name, as_text(value), accept)
        )


def notation_field(settings: Settings) -> None:
    field(settings, "notation", radio=True, horizontal=True)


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
    # Unlike a list, radio buttons read their labels as Markdown.
    labels = {key: markdown(label) if radio else label for key, label in labels.items()}
    bound = select(name, value, labels, accept or partial(_choose, name))
    widget: Any = st.radio if radio else st.selectbox
    widget(**_about(name), **bound, **options)


def list_field(
    name: str, values: Sequence[str], choices: Sequence[str], accept: Callable[[Any], None]
) -> None:
    bound = bind(name, list(values), accept, default=values)
    st.multiselect(options=choices, placeholder="None", **_about(name), **bound)
