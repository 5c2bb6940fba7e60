"""Bringing a table: the uploader, the box for pasted cells, and the reader's questions."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from linreg_io import Question, ReadOptions
from linreg_io.datasets import Dataset
from linreg_io.messages import quote, say
from linreg_ui.controls.fields import select
from linreg_ui.controls.tab import session, tab
from linreg_ui.state.imports import Import, Upload
from linreg_ui.text import markdown

_FILE = "CSV, text or spreadsheet file"
_ENCODINGS = (
    "utf-8", "utf-16", "windows-1250", "windows-1251", "windows-1252", "windows-1253",
    "windows-1254", "windows-1255", "windows-1256", "windows-1257", "koi8-r", "mac-roman",
    "gb18030", "big5", "shift-jis", "euc-kr",
)  # fmt: skip
_OVERRIDES: dict[str, tuple[str, Mapping[Any, str]]] = {
    "decimal": ("Decimal mark", {".": "Point: 1.5", ",": "Comma: 1,5"}),
    "day_first": ("Dates", {True: "Day first: 31/12", False: "Month first: 12/31"}),
    "encoding": ("Encoding", {name: name for name in _ENCODINGS}),
}


def own_table(key: str, messages: DeltaGenerator) -> Dataset | None:
    """The last table that could be read. Each file is read once."""
    entry = session().imports.setdefault(key, Import(key))
    # A dataset's file comes in through `upload_button`, which is there whatever data is shown.
    shows_source = key != "upload" and (_paste_box if key == "paste" else _uploader)(entry)
    status, cleared = st.empty(), entry.cleared
    if any(file.is_unread for file in entry.files):
        with status, st.spinner("Reading the table…", show_time=True):
            entry.read()
        if entry.cleared != cleared:
            st.rerun()  # so that the uploader lets go of a file that found no room
    tab().file_read.set()
    if not (file := entry.latest):
        return None
    if not file.dataset:
        _explain(entry, file, messages)
    if (outcome := file.error or file.table) and len(outcome.sheets) > 1:
        _override(entry, "sheet", "Sheet", {name: name for name in outcome.sheets}, key)
    if entry.dataset and not (shows_source and file.dataset):
        status.caption(say("In use: {name}", name=markdown(entry.dataset.title)))
    return entry.dataset


def _explain(entry: Import, file: Upload, messages: DeltaGenerator) -> None:
    name = f"**{markdown(quote(file.name))}**"
    row = messages.container(horizontal=True, vertical_alignment="center")
    text = row.container(gap="xsmall")
    row.button("Dismiss", key=f"{entry.key}_dismiss", on_click=entry.dismiss)
    if not file.error:
        text.info(
            say(
                "Please upload {name} again. It was too large to keep in this tab, "
                "but your settings for it are ready.",
                name=name,
            )
        )
        return
    if file.error.questions:
        with text:
            ask(entry.key, file.error.questions[0])
    else:
        text.error(
            say("{name} cannot be used. {cause}", name=name, cause=markdown(str(file.error)))
        )
    with st.expander("Help the reader"):
        reading_options(entry, entry.key)


def _add(entry: Import, name: str, content: bytes | str) -> None:
    entry.add(Upload(name, content))
    session().choose({})


def _widget_key(entry: Import) -> str:
    return f"{entry.key}{entry.cleared}"


def _take_file(entry: Import) -> bool:
    """Returns whether the uploader had a new one."""
    file, context = st.session_state.get(_widget_key(entry)), get_script_run_ctx()
    if not (isinstance(file, UploadedFile) and file.file_id != entry.file_id and context):
        return False
    _add(entry, file.name, file.getvalue())
    entry.file_id = file.file_id
    # Streamlit would keep each file for as long as the session lasts.
    files: Any = context.uploaded_file_mgr
    files.remove_file(context.session_id, file.file_id)
    return True


def _uploader(entry: Import) -> bool:
    """Returns whether it shows a file."""
    file = st.file_uploader(_FILE, key=_widget_key(entry))
    _take_file(entry)
    return file is not None


def take_upload() -> None:
    """A new file becomes the dataset, and leaves the uploader empty for the next one."""
    entry = session().imports.setdefault("upload", Import("upload"))
    if _take_file(entry):
        session().choose({"dataset": "upload"})
        entry.cleared += 1


def upload_button() -> None:
    """app.css trims the uploader to its button, and web/drop.js hands it a dropped file."""
    key = _widget_key(session().imports["upload"])
    st.container(key="upload").file_uploader(_FILE, key=key, label_visibility="collapsed")


def _paste_box(entry: Import) -> bool:
    key, earlier = f"cells{entry.cleared}", entry.latest and entry.latest.content
    if earlier and not st.session_state.get(key):
        st.session_state[key] = earlier
    with st.form("paste", border=False):
        st.text_area("Cells from a spreadsheet", key=key, placeholder="area\tprice\n50\t210")
        st.form_submit_button(
            "Use these cells",
            on_click=lambda: _add(entry, "Pasted cells", st.session_state[key]),
            width="stretch",
        )
    return True


def ask(key: str, question: Question) -> None:
    entry = session().imports[key]
    st.warning(markdown(question.text), icon=":material/help:")
    with st.container(horizontal=True):
        for label, value in question.choices:
            answer = partial(entry.override, **{question.option: value})
            st.button(markdown(label), key=f"{key}_{question.text}_{value}", on_click=answer)


def reading_options(entry: Import, place: str) -> None:
    """Overrides for what the reader works out itself. `place` tells two sets of them apart."""
    lines = {0: "No names"} | {n: str(n) for n in range(1, 1001)}
    _override(entry, "header_row", "Line with the column names", lines, place)
    for name, (label, labels) in _OVERRIDES.items():
        _override(entry, name, label, labels, place)
    if entry.files[-1].options != ReadOptions():
        automatic = partial(entry.override, **vars(ReadOptions()))
        st.button("Undo my answers", key=f"{place}_automatic", on_click=automatic)


def _override(entry: Import, name: str, label: str, labels: Mapping[Any, str], place: str) -> None:
    file = entry.files[-1]
    now, found = getattr(file.options, name), file.table and getattr(file.table.understood, name)
    automatic = "Automatic"
    if now is None and found is not None:
        automatic = say("{found} (automatic)", found=labels.get(found, found))
    choices = {"": automatic, **labels}

    def accept(value: Any) -> None:
        # Another sheet is another table, with its names on a line of its own.
        fresh = {"header_row": None} if name == "sheet" else {}
        entry.override(**fresh, **{name: None if value == "" else value})

    st.selectbox(label, **select(f"{place}_{name}", now if now in labels else "", choices, accept))
