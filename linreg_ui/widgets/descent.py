"""The settings of a descent: five in plain sight, the rest under "More"."""

from collections.abc import Callable

import streamlit as st

from linreg_ui.settings import (
    LOSSES,
    OPTIMIZER_NAMES,
    RULES,
    SCALINGS,
    TUNING,
    Settings,
    parameters,
)
from linreg_ui.text import as_list
from linreg_ui.visit import visit
from linreg_ui.widgets.fields import choice_field, number_field, number_row, switch_field

_SCALED = {"center": "centred", "standardize": "standardised", "minmax": "scaled to 0…1"}


def main_settings(settings: Settings, random_start: Callable[[], None] | None = None) -> None:
    alpha, epochs = st.columns(2)
    with alpha:
        number_field(settings, "alpha", step=settings.alpha / 10)
    with epochs:
        number_field(settings, "epochs")
    m, b, *dice = st.columns([1, 1, 0.42] if random_start else 2, vertical_alignment="bottom")
    with m:
        number_field(settings, "m0")
    with b:
        number_field(settings, "b0")
    if random_start:
        dice[0].button(
            "Random start",
            icon=":material/casino:",
            on_click=random_start,
            key="dice",
            width="stretch",
            help="Random start",
        )


def scaling_note(settings: Settings, subject: str = "x is") -> None:
    if settings.scaling != "none":
        st.caption(
            f"**{subject} {_SCALED[settings.scaling]}** for the descent. "
            "Results are in the data's own units."
        )


def typed_note() -> None:
    """Typed values outlast a change of data, so say which they are and offer a way back."""
    current = visit()
    if typed := [name for name in TUNING if name in current.choices().typed]:
        names = as_list([RULES[name].label for name in typed])
        st.button(
            "Use the suggested settings",
            icon=":material/restart_alt:",
            type="tertiary",
            help=f"Your {names} stay when the data changes. This lets the data decide.",
            on_click=current.choose,
            args=(dict.fromkeys(TUNING),),
        )


def scaling_field(settings: Settings) -> None:
    help_text = "Puts x on a small, even scale, which turns a narrow valley into a round bowl."
    choice_field("scaling", settings.scaling, SCALINGS, help=help_text)


def loss_field(settings: Settings) -> None:
    choice_field("loss", settings.loss, LOSSES)


def method_settings(settings: Settings) -> None:
    choice_field("optimizer", settings.optimizer, OPTIMIZER_NAMES)
    names = parameters(settings.optimizer)
    for first in range(0, len(names), 2):
        number_row(settings, *names[first : first + 2])
    batch_help = "Rows for each update. 0 takes them all; 1 is stochastic descent."
    number_field(settings, "batch", help=batch_help)
    if settings.batch:
        switch_field(settings, "shuffle")
        number_field(settings, "seed")
    number_field(
        settings, "decay", step=0.01, help="Epoch k steps with α / (1 + decay·k). 0 keeps α."
    )
    stop_help = "Stop as soon as the gradient is shorter than this. 0 runs every epoch."
    number_field(settings, "tolerance", step=0.001, help=stop_help)
