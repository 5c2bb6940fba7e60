"""Pinning runs, and the gestures of "Compare"."""

import streamlit as st

from linreg_ui.player.component import Gesture
from linreg_ui.races import pin_text, race_of
from linreg_ui.settings import MAX_RUNS
from linreg_ui.shell import page_file
from linreg_ui.study import Study
from linreg_ui.visit import visit
from linreg_ui.widgets.line import hear_line


def pin_button(study: Study) -> None:
    """From another page, pinning leads to the race."""
    pinned, text = study.settings.run, pin_text(study.settings)
    full, at_home = len(pinned) >= MAX_RUNS and text not in pinned, visit().page == "compare"
    if (
        st.button(
            "Pin this run" if at_home else "Pin this run to Compare",
            icon=":material/keep:",
            width="stretch",
            disabled=full or (at_home and text in pinned),
            help=f"{MAX_RUNS} runs are pinned. Remove one on “Compare” first." if full else None,
            on_click=_keep,
            args=([*pinned, text],),
        )
        and not at_home
    ):
        st.switch_page(page_file("compare"))


def adopt_button(study: Study) -> None:
    def adopt() -> None:
        runs = [pin_text(one.setup.settings, one.name) for one in race_of(study.setup).entrants]
        _keep(list(dict.fromkeys([*study.settings.run, *runs]))[:MAX_RUNS])
        visit().choose({"epochs": study.settings.epochs})

    help_text = "Pins these runs, so that you can add your own or remove some."
    st.button(
        "Add my own runs", icon=":material/add:", width="stretch", help=help_text, on_click=adopt
    )


def _keep(runs: list[str]) -> None:
    visit().choose({"run": list(dict.fromkeys(runs)), "race": "own", "view": "race"}, typed=True)


def hear_compare(study: Study, gesture: Gesture) -> None:
    if "pick" in gesture:
        visit().choose({"alpha": f"{float(gesture['pick'][0]):.3g}"})
    hear_line(study, gesture)
