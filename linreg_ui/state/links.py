"""Settings as the query of a link, and back. docs/teaching.md describes the format."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode

from linreg_io.messages import quote, say
from linreg_ui.state.pages import PAGES
from linreg_ui.state.rules import as_text, real, switch
from linreg_ui.state.settings import DEFAULTS, RULES, TUNING, Chosen, Settings

VERSION = 1
Query = dict[str, list[str]]

# What a link tells the player to do, once. These are no settings.
_ORDERS = {"epoch": real(None, "Epoch", 0), "present": switch(False, "Presenter mode")}


class Link(NamedTuple):
    chosen: dict[str, Any]
    orders: dict[str, Any]
    data: str
    notices: list[str]


def write_query(chosen: Chosen, data: str = "") -> Query:
    """In the order of the table of settings. An empty list stands as one empty value."""
    query = {
        name: list(chosen[name]) or [""] if rule.is_list else [as_text(chosen[name])]
        for name, rule in RULES.items()
        if chosen.get(name) is not None
    }
    return query | {"data": [data]} if data and chosen.get("dataset") == "link" else query


def read_query(query: Mapping[str, list[str]] | str) -> Link:
    """A bad value falls back to its default, with a notice. Unknown names are ignored."""
    lists = parse_qs(query, keep_blank_values=True) if isinstance(query, str) else query
    last = {name: values[-1] for name, values in lists.items() if values}
    link = Link({}, {}, last.get("data", ""), [])
    if last.get("v", str(VERSION)) != str(VERSION):
        link.notices.append(
            "This link is from a newer version of the app, so parts may be missing."
        )
    for rules, found in ((RULES, link.chosen), (_ORDERS, link.orders)):
        for name in [name for name in last if name in rules]:
            try:
                found[name] = rules[name].read(lists[name] if rules[name].is_list else last[name])
            except ValueError as error:
                link.notices.append(not_used(name, last[name], error))
    return link


def is_bare(query: Query) -> bool:
    """Does it hold nothing of ours? Other sites add names of their own to a link."""
    return not query.keys() & {*RULES, *_ORDERS, "v", "data"}


def not_used(name: str, value: object, cause: ValueError) -> str:
    return say(
        "{value} was not used for {name}. {cause}", value=quote(str(value)), name=name, cause=cause
    )


def complete(page: str, settings: Settings, chosen: Chosen) -> dict[str, Any]:
    """What was chosen, and what the app chose itself, which a later version might not repeat."""
    return {
        name: settings.values[name]
        for name in PAGES[page].shows
        if name in ("dataset", *TUNING, *chosen) or settings.values[name] != DEFAULTS[name]
    }


def share_link(page_url: str, chosen: Chosen, epoch: float | None = None, data: str = "") -> str:
    orders = {} if epoch is None else {"epoch": [as_text(float(epoch))]}
    query = {"v": [str(VERSION)], **orders, **write_query({**chosen, "sandbox": None}, data)}
    return f"{page_url}?{urlencode(query, doseq=True)}"


def pin_text(settings: Settings, name: str = "") -> str:
    """A run as one value of a link: the query of its settings that are not the default."""
    own = {n: v for n, v in settings.of_run.items() if v != DEFAULTS[n] or n == "alpha"}
    return urlencode(write_query(own) | {"name": [name] * bool(name)}, doseq=True)
