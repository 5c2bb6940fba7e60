"""Bringing a table: the uploader, the box for pasted cells, and the reader's questions."""

from collections.abc import Iterable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from linreg_io import Question, ReadOptions
from linreg_ui.imports import Import, Reading, Source
from linreg_ui.text import markdown
from linreg_ui.visit import visit
from linreg_ui.widgets.fields import widget_key

_DECIMALS = {".": "Point: 1.5", ",": "Comma: 1,5"}
_DAY_FIRST = {True: "Day first: 31/12", False: "Month first: 12/31"}
_ENCODINGS = (
    "utf-8", "utf-16", "windows-1250", "windows-1251", "windows-1252", "windows-1253",
    "windows-1254", "windows-1255", "windows-1256", "koi8-r", "mac-roman", "gb18030", "big5",
    "shift-jis", "euc-kr",
)  # fmt: skip


def own_table(key: str, messages: DeltaGenerator) -> Reading | None:
    """The last table that could be read. Each file is read once."""
    entry = visit().imports.setdefault(key, Import(key))
    (_paste_box if key == "paste" else _uploader)(entry)
    status = st.empty()
    if entry.unread:
        with status, st.spinner("Reading the table…", show_time=True):
            entry.read()

    outcome = entry.error or (entry.good and entry.good.table)
    understood = entry.good.table.understood if entry.good and not entry.error else ReadOptions()
    if entry.failed:
        asks = entry.error and entry.error.questions
        cause = "one answer from you is needed." if asks else markdown(str(entry.error))
        (messages.info if asks else messages.error)(f"**{markdown(entry.failed.name)}:** {cause}")
        with st.expander("Help the reader"):
            reading_options(entry, understood, key)
    if outcome:
        _ask(messages, entry, outcome.questions)
        if len(outcome.sheets) > 1:
            sheets = {name: name for name in outcome.sheets}
            _option(entry, "sheet", "Sheet", sheets, understood, key)
    if entry.good and key != "paste" and not st.session_state[key]:
        status.caption(f"In use: {markdown(entry.good.source.name)}")
    return entry.good


def _uploader(entry: Import) -> None:
    def accept() -> None:
        if file := st.session_state[entry.key]:
            entry.unread = Source(file.name, file.getvalue())
            visit().choose({})

    st.file_uploader("CSV, text or Excel file", key=entry.key, on_change=accept)


def _paste_box(entry: Import) -> None:
    def accept() -> None:
        entry.unread = Source("Pasted cells", st.session_state["cells"])
        visit().choose({})

    earlier = entry.latest.content if entry.latest else ""
    with st.form("paste", border=False):
        st.text_area(
            "Cells from a spreadsheet",
            str(earlier),
            key="cells",
            placeholder="area\tprice\n50\t210",
        )
        st.form_submit_button("Use these cells", on_click=accept, width="stretch")


def _ask(messages: DeltaGenerator, entry: Import, questions: Iterable[Question]) -> None:
    for number, question in enumerate(questions):
        messages.warning(markdown(question.text))
        with messages.container(horizontal=True):
            for label, value in question.choices:
                answer = {question.option: value}
                st.button(
                    markdown(label),
                    key=f"{entry.key}_answer_{number}_{value}",
                    on_click=entry.override,
                    kwargs=answer,
                )


def reading_options(entry: Import, understood: ReadOptions, place: str) -> None:
    """Overrides for what the reader works out itself. `place` tells two sets of them apart."""
    now, bound = _bind(entry, "header_row", place)
    st.number_input(
        "Line with the column names",
        min_value=0,
        value=now,
        placeholder=_automatic(understood.header_row),
        help="0 means that the table has no names.",
        **bound,
    )
    _option(entry, "decimal", "Decimal mark", _DECIMALS, understood, place)
    _option(entry, "day_first", "Dates", _DAY_FIRST, understood, place)
    _option(entry, "encoding", "Encoding", {name: name for name in _ENCODINGS}, understood, place)


def _option(
    entry: Import,
    name: str,
    label: str,
    labels: dict[Any, str],
    understood: ReadOptions,
    place: str,
) -> None:
    found = getattr(understood, name)
    labels = {"": _automatic(labels.get(found, found)), **labels}
    now, bound = _bind(entry, name, place, empty="")
    index = list(labels).index(now) if now in labels else 0
    st.selectbox(label, list(labels), index, format_func=labels.__getitem__, **bound)


def _automatic(found: object) -> str:
    return "Automatic" if found is None else f"{found} (automatic)"


def _bind(entry: Import, name: str, place: str, empty: Any = None) -> tuple[Any, dict[str, Any]]:
    """An option's value, and the arguments that tie a widget to it."""
    option = getattr(entry.latest.options, name) if entry.latest else None
    now = empty if option is None else option
    key = widget_key(f"{place}_{name}", now)

    def accept() -> None:
        value = st.session_state[key]
        # Another sheet is another table, with its names on a line of its own.
        fresh = {"header_row": None} if name == "sheet" else {}
        entry.override(**fresh, **{name: None if value == empty else value})

    return now, {"key": key, "on_change": accept}
