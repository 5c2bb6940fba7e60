"""Settings as the query of a link, and back. docs/teaching.md describes the format."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from linreg_ui.player.scene import Cue
from linreg_ui.settings import RULES, TUNING, Chosen, Settings, as_text
from linreg_ui.text import shorten

VERSION = 1
Query = dict[str, list[str]]


@dataclass(frozen=True)
class Link:
    chosen: dict[str, Any]
    cue: Cue | None = None
    data: str = ""
    notices: list[str] = field(default_factory=list)


def write_query(chosen: Chosen) -> Query:
    """In the order of the table of settings. An empty list stands as one empty value."""
    return {
        name: list(chosen[name]) or [""] if rule.many else [as_text(chosen[name])]
        for name, rule in RULES.items()
        if chosen.get(name) is not None
    }


def read_query(query: Mapping[str, list[str]]) -> Link:
    """A bad value falls back to its default, with a notice. Unknown names are ignored."""
    last = {name: values[-1] for name, values in query.items() if values}
    chosen, notices = {}, []
    if last.get("v", str(VERSION)) != str(VERSION):
        notices.append("This link comes from a newer version of the app, so parts may be missing.")
    for name in [name for name in last if name in RULES]:
        rule = RULES[name]
        try:
            chosen[name] = rule.read(query[name] if rule.many else last[name])
        except ValueError:
            notices.append(_fallback(name, last[name], rule.needs))
    epoch = None
    if "epoch" in last:
        try:
            epoch = float(last["epoch"])
            if not 0 <= epoch < math.inf:
                raise ValueError(epoch)
        except ValueError:
            epoch = None
            notices.append(_fallback("epoch", last["epoch"], "a number, 0 or more"))
    present = last.get("present") == "1"
    cue = (
        Cue(str(query), epoch or 0, epoch is None, present)
        if epoch is not None or present
        else None
    )
    return Link(chosen, cue, last.get("data", ""), notices)


def _fallback(name: str, value: str, needs: str) -> str:
    return (
        f"The link has “{shorten(value)}” for {name}, which must be {needs}. The default is used."
    )


def complete(settings: Settings, chosen: Chosen) -> Chosen:
    """What was chosen, and what the app chose itself, which a later version might not repeat."""
    default = vars(Settings())
    return {
        name: value
        for name, value in vars(settings).items()
        if name in ("dataset", *TUNING) or name in chosen or value != default[name]
    }


def share_link(page_url: str, chosen: Chosen, epoch: float | None = None, data: str = "") -> str:
    query = {"v": [str(VERSION)], **write_query(chosen)}
    if epoch is not None:
        query["epoch"] = [as_text(float(epoch))]
    if data:
        query["data"] = [data]
    return f"{page_url}?{urlencode(query, doseq=True)}"
