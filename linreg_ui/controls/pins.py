"""Pinning runs, to race them on "Compare"."""

from collections.abc import Mapping

import streamlit as st

from linreg_io.messages import listing, quote, say
from linreg_ui.controls.tab import session
from linreg_ui.state.links import pin_text
from linreg_ui.state.settings import MAX_RUNS, Settings


def pin_button(settings: Settings) -> None:
    """From another page, pinning leads to the race."""
    text, at_home = pin_text(settings), session().page == "compare"
    full = len(settings.run) >= MAX_RUNS and text not in settings.run
    st.button(
        "Pin this run" if at_home else "Pin this run to Compare",
        icon=":material/keep:",
        width="stretch",
        disabled=full or (at_home and text in settings.run),
        help="No more runs fit. Remove one on “Compare” first." if full else None,
        on_click=pin,
        args=({text: ""},),
    )


def pin(runs: Mapping[str, str]) -> None:
    """`runs` maps each one's query to its name. Those that do not fit are named in a notice."""
    current = session()
    pins = list(dict.fromkeys([*current.chosen.get("run", ()), *runs]))
    current.choose({"run": pins[:MAX_RUNS], "race": "own", "view": "race"})
    current.heading_for = "compare"
    if names := [quote(runs[text]) for text in pins[MAX_RUNS:]]:
        current.notices.append(
            say(
                "A race holds {most} runs, so these were not pinned: {names}.",
                most=MAX_RUNS,
                names=listing(names),
            )
        )
