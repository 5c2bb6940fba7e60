"""The session and its browser tab: the address, the tab's storage, and the gestures from it.

web/tab.js is the other side. It numbers the gestures and repeats them until they are heard, so
that none is lost when Streamlit drops a run for a newer one.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg_ui.experiment.experiment import Experiment
from linreg_ui.housekeeping import collect_soon
from linreg_ui.player.component import mount
from linreg_ui.state import storage
from linreg_ui.state.links import Query
from linreg_ui.state.pages import PAGES
from linreg_ui.state.session import Session

Gesture = dict[str, Any]


@dataclass(eq=False)
class Tab:
    """What the server knows of the browser. None of it needs to outlast a reload.

    heard       the number of the last gesture that was carried out
    address     the last one that was read or written
    outdated    by widget, values that the app has replaced and the browser may still send
    experiment  the one on screen, and `packets`, its scene and its ladder
    """

    session: Session = field(default_factory=Session)
    first_page: str = ""
    heard: int = 0
    address: Query = field(default_factory=dict)
    outdated: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    edits: list[tuple[str, Any, Callable[[Any], None]]] = field(default_factory=list)
    experiment: Experiment | None = None
    packets: list[bytes] = field(default_factory=list)


def tab() -> Tab:
    if "tab" not in st.session_state:
        st.session_state["tab"] = Tab()
        collect_soon()
    current: Tab = st.session_state["tab"]
    return current


def session() -> Session:
    return tab().session


def listen(page: str, hear: Callable[[Gesture], None]) -> None:
    """Bring the session up to date with all that happened in the browser."""
    now, post, query = tab(), mount("post", {"kind": "post"}), _query()
    context = get_script_run_ctx()
    now.first_page = now.first_page or page
    if post.get("saved") and post["id"] != now.session.id:
        # A reload, or a server that has restarted.
        now.session = storage.restore(post["saved"])
        now.session.page = now.first_page
        if page == now.first_page:
            now.session.follow(page, query, is_link=bool(post["link"]))
    elif not now.session.page:
        now.session.follow(page, query)
    current = now.session

    # The address comes with each message, and so tells whether the browser has caught up.
    if query == current.address:
        now.outdated.clear()
    edits, now.edits = now.edits, []
    for key, value, accept in edits:
        if value not in now.outdated[key]:
            accept(value)
    # The tab's own messages say so too, since they can overtake Streamlit's.
    travelled = bool(context and context.is_history_navigation)
    if post.get("id") in (None, current.id):
        for number, gesture in post.get("gestures", []):
            if number > now.heard:
                now.heard, travelled = number, travelled or gesture.get("travelled", False)
                hear(gesture)

    if travelled:
        current.follow(page, query, is_link=False)
        current.orders, current.untouched = {}, False
    elif page != current.page:
        current.go(page)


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
