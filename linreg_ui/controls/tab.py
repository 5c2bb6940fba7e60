"""The session and its browser tab: the address, the tab's storage, and the gestures from it.

web/tab.js is the other side. It numbers the gestures and repeats them until they are heard, so
that none is lost when Streamlit drops a run for a newer one.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Any
from urllib.parse import parse_qs
from uuid import uuid4
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg_ui.budget import MB, require
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.component import mount
from linreg_ui.state import storage
from linreg_ui.state.links import Query
from linreg_ui.state.pages import PAGES
from linreg_ui.state.session import Session

Gesture = dict[str, Any]


@dataclass(eq=False)
class Widget:
    """`outdated` are values that the app has replaced, and that the browser may still send."""

    shown: Any
    accept: Callable[[Any], None]
    outdated: list[Any] = field(default_factory=list)


@dataclass(eq=False)
class Tab:
    """What the server knows of the browser. None of it needs to outlast a reload.

    heard       the number of the last gesture that was carried out
    address     the last one that was written
    view        ends each widget's key, so that no value of an earlier page or address comes back
    experiment  the one on screen, and `packets`, its scene and its ladder
    last_job    work that nobody is waiting to see, put off until the page has been sent
    file_read   tells the server that another visitor's large upload may come in
    """

    session: Session = field(default_factory=Session)
    first_page: str = ""
    heard: int = 0
    address: Query = field(default_factory=dict)
    view: str = ""
    widgets: dict[str, Widget] = field(default_factory=dict)
    experiment: Experiment | None = None
    packets: list[bytes] = field(default_factory=list)
    last_job: Callable[[], None] | None = None
    file_read: Event = field(default_factory=Event)


# By the id of Streamlit's session.
TABS: WeakValueDictionary[str, Tab] = WeakValueDictionary()


def tab() -> Tab:
    current: Tab | None = st.session_state.get("tab")
    if current is None:
        require(MB, "Too many visitors are here at once.", lasting=True)
        current = st.session_state["tab"] = Tab()
        if context := get_script_run_ctx():
            TABS[context.session_id] = current
    return current


def session() -> Session:
    return tab().session


def listen(page: str, hear: Callable[[Gesture], None]) -> None:
    """Bring the session up to date with all that happened in the browser."""
    now, post, query = tab(), mount("post", {"kind": "post"}), _query()
    context, before = get_script_run_ctx(), (now.session, now.session.page)
    now.first_page, now.last_job = now.first_page or page, None
    if post.get("saved") and post["id"] != now.session.id:
        # A reload, or a server that has restarted.
        now.session = storage.restore(post["saved"])
        now.session.page = now.first_page
        if page == now.first_page and post["opening"] != "again":
            now.session.follow(page, query, is_link=post["opening"] == "link")
    elif not now.session.page:
        now.session.follow(page, query)
    current = now.session

    # The address comes with each message, and so tells whether the browser has caught up.
    take_edits(caught_up=query == current.address)
    # The tab's own messages say so too, since they can overtake Streamlit's.
    travelled = bool(context and context.is_history_navigation)
    for number, gesture in post.get("gestures", []) if post.get("id") in (None, current.id) else ():
        if number > now.heard:
            hear(gesture)
            now.heard = number
            if isinstance(arrival := gesture.get("travelled"), str):
                travelled, query = True, parse_qs(arrival.removeprefix("?"), keep_blank_values=True)

    if travelled:
        current.follow(page, query, is_link=False)
        current.orders, current.untouched = {}, False
    elif page != current.page:
        current.go(page)
    if travelled or before != (current, page):
        now.view, now.widgets = uuid4().hex[:6], {}


def take_edits(caught_up: bool = True) -> bool:
    """Pass on each changed widget's value. A callback would be lost with a run that is dropped."""
    edited = False
    for key, widget in list(tab().widgets.items()):
        if caught_up:
            widget.outdated.clear()
        value = st.session_state.get(key, widget.shown)
        if value != widget.shown and value not in widget.outdated:
            widget.accept(value)
            widget.shown, edited = value, True
    return edited


def _query() -> Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def write_address() -> None:
    now = tab()
    address = now.session.address
    # What was written last may still be on its way, so that the browser's word is not enough.
    if not now.session.untouched and not address == _query() == now.address:
        st.query_params.from_dict(address)
        now.address = address


def remember() -> None:
    """Hand the session to the tab."""
    now = tab()
    settings, parts = storage.save(now.session)
    for name, text in parts.items():
        mount(f"part_{name}", {"kind": "part", "id": now.session.id, "name": name, "text": text})
    about = {"id": now.session.id, "heard": now.heard, "parts": list(parts), "pages": list(PAGES)}
    mount("settings", {"kind": "settings", "text": settings, **about})
