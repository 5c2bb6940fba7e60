"""Keeps the browser's address and the visitor's settings in step."""

import streamlit as st

from linreg_ui.links import Query, read_query, write_query
from linreg_ui.settings import SHARED
from linreg_ui.visit import Visit


def _query() -> Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def read_address(visit: Visit) -> None:
    """Follow an address that we did not write: a link, or the browser's Back button."""
    query = _query()
    # A quick second change arrives with the address from before the first.
    # A click in the navigation arrives with none at all.
    if visit.changed or query == visit.address or not query:
        return
    link = read_query(query)
    if visit.page != "lessons":
        visit.shared = {name: value for name, value in link.chosen.items() if name in SHARED}
    own = {name: value for name, value in link.chosen.items() if name not in SHARED}
    choices = visit.choices()
    if own != choices.values:
        choices.values, choices.typed, choices.data = own, set(), None
    visit.link_data = link.data or visit.link_data
    visit.cue, visit.notices, visit.address = link.cue, link.notices, query
    if "v" in query and link.chosen.get("dataset") == "upload" and "upload" not in visit.imports:
        # They must outlast an upload of the wrong file.
        choices.typed = set(own)
        visit.notices.append(
            "The data is missing: this link was made with the sender's own data, which is not "
            "in it. Ask them for the file and upload it here. Their settings are ready."
        )


def write_address(visit: Visit) -> None:
    query = write_query(visit.choices().values if visit.page == "lessons" else visit.chosen)
    if query.get("dataset") == ["link"] and visit.link_data:
        query["data"] = [visit.link_data]
    # An untouched link stays as it came, so that a reload opens the same epoch.
    if _query() != visit.address or (visit.changed and query != visit.address):
        st.query_params.from_dict(query)
        visit.address = query
    visit.changed = False
