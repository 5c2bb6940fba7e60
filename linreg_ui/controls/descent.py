"""The settings of a descent: five in plain sight, the rest under "More"."""

import math
from collections.abc import Callable

import numpy as np
import streamlit as st

from linreg_core.checks import Array
from linreg_ui.charts.terrain import Terrain
from linreg_ui.controls.fields import field, field_row, folded, notation_field
from linreg_ui.controls.tab import session
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.state.settings import TUNING

_SCALED = {
    "center": "**x is centred** for the descent. Results are in the data's own units.",
    "standardize": "**x is standardised** for the descent. Results are in the data's own units.",
    "minmax": "**x is scaled to 0…1** for the descent. Results are in the data's own units.",
}


def line_settings(
    experiment: Experiment, *more: str, extra: Callable[[], None] | None = None
) -> None:
    """Under "More" come first what `extra` shows, and then the settings named in `more`."""
    settings = experiment.settings
    field_row(settings, "alpha", "epochs")
    *columns, dice = st.columns([1, 1, 0.42], vertical_alignment="bottom")
    for column, name in zip(columns, ("m0", "b0"), strict=True):
        with column:
            field(settings, name)
    dice.button(
        "Random start",
        icon=":material/casino:",
        on_click=lambda: _random_start(experiment),
        key="dice",
        width="stretch",
        help="Random start",
    )
    if settings.scaling != "none":
        st.caption(_SCALED[settings.scaling])
    more_settings(experiment, *more, extra=extra)


def more_settings(
    experiment: Experiment, *first: str, extra: Callable[[], None] | None = None
) -> None:
    def show() -> None:
        settings, current = experiment.settings, session()
        if extra:
            extra()
        for name in (*first, "optimizer"):
            field(settings, name)
        field_row(settings, *settings.parameters("optimizer"), *settings.parameters("loss"))
        for name in ("batch", *("shuffle", "seed") * bool(settings.batch), "decay", "tolerance"):
            field(settings, name)
        if current.page != "step_by_step":
            notation_field(settings)
        if current.scope.typed & TUNING.keys():
            st.button(
                "Use the suggested settings",
                icon=":material/restart_alt:",
                type="tertiary",
                help="What you typed stays when the data changes. This lets the data decide.",
                on_click=current.choose,
                args=(dict.fromkeys(TUNING),),
            )

    folded("More", show)


def _random_start(experiment: Experiment) -> None:
    window = Terrain.of(experiment, []).window
    start_at(
        experiment, window.bottom + window.half * np.random.default_rng().uniform(-0.9, 0.9, 2)
    )


def start_at(experiment: Experiment, theta: Array) -> None:
    """From a place on the loss map to m and b, with no more digits than they need."""
    problem = experiment.problem
    m = float(f"{experiment.weights(theta)[0]:.4g}")
    b = float(theta[1] - m * problem.scaler.shift[0])
    b = round(b, 2 - math.floor(math.log10(problem.spread)))
    session().choose({"m0": m} if experiment.settings.hold_b else {"m0": m, "b0": b})
