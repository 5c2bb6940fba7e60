"""What the app remembers about one visitor. It lives in their session and nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from linreg_io.datasets import Dataset
from linreg_ui.drawing import Drawing
from linreg_ui.housekeeping import collect_soon
from linreg_ui.imports import Import
from linreg_ui.player.scene import Cue
from linreg_ui.settings import RULES, SHARED, TUNING, Chosen
from linreg_ui.text import shorten

# The three pages about one line share their settings. Each other page has its own.
_SCOPES = dict.fromkeys(("fit", "step_by_step", "compare"), "line")
_COLUMNS = ("x", "y", "target", "features", "squared", "logged", "across", "up")


@dataclass(eq=False)
class Choices:
    """Settings that were chosen for some `data`. The `typed` ones came from a field."""

    values: dict[str, Any] = field(default_factory=dict)
    typed: set[str] = field(default_factory=set)
    data: tuple[str, str] | None = None
    # The columns that were last chosen for each dataset's key.
    columns: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(eq=False)
class Visit:
    page: str = ""
    shared: dict[str, Any] = field(default_factory=dict)
    scopes: dict[str, Choices] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    # Gestures wait here until the widgets' callbacks are done, so that they have the last word.
    pending: list[Callable[[], None]] = field(default_factory=list)

    # The address as we last wrote it, whether a setting has changed since, and the link's cue.
    address: dict[str, list[str]] | None = None
    changed: bool = False
    cue: Cue | None = None

    # The dataset on screen, a name that changes when its data is replaced, and their sources.
    dataset: Dataset | None = None
    data_id: str = ""
    imports: dict[str, Import] = field(default_factory=dict)
    drawing: Drawing = field(default_factory=Drawing)
    link_data: str = ""
    download_error: str = ""

    # The scene and the ladder on screen, for the export.
    packets: list[bytes] = field(default_factory=list)
    shared_epoch: float | None = None
    clips: int = 0

    def choices(self, page: str = "") -> Choices:
        page = page or self.page
        return self.scopes.setdefault(_SCOPES.get(page, page), Choices())

    @property
    def chosen(self) -> Chosen:
        return self.shared | self.choices().values

    def choose(self, changes: Chosen, typed: bool = False) -> None:
        """Change settings. None goes back to the default. A bad value leaves a notice."""
        self.notices.clear()
        self.changed = True
        choices = self.choices()
        for name, raw in changes.items():
            values = self.shared if name in SHARED else choices.values
            if raw is None:
                values.pop(name, None)
                choices.typed.discard(name)
                continue
            try:
                values[name] = RULES[name].read(raw)
            except (ValueError, TypeError):
                self.notices.append(
                    f"{RULES[name].label} must be {RULES[name].needs}, "
                    f"so “{shorten(str(raw))}” was not used."
                )
                continue
            (choices.typed.add if typed else choices.typed.discard)(name)

    def retune(self) -> None:
        """Let the data decide again on all that the visitor did not type."""
        choices = self.choices()
        for name in set(TUNING) - choices.typed:
            choices.values.pop(name, None)

    def meet(self, dataset: Dataset, data_id: str) -> None:
        """Forget the choices that were made for other data, except those that were typed.

        Columns come back with their dataset, and outlast a corrected file that still has them.
        """
        choices, before = self.choices(), self.choices().data
        choices.data = dataset.key, data_id
        if before == choices.data:
            return
        chosen = {name: choices.values[name] for name in _COLUMNS if name in choices.values}
        choices.columns.setdefault(before[0] if before else dataset.key, {}).update(chosen)
        if before is None:
            return
        choices.typed -= {*_COLUMNS, "predict"}
        choices.values = {name: v for name, v in choices.values.items() if name in choices.typed}
        for name, value in choices.columns.get(dataset.key, {}).items():
            if all(
                column in dataset.frame for column in ([value] if isinstance(value, str) else value)
            ):
                choices.values[name] = value
        self.cue, self.changed = None, True


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
        collect_soon()
    current: Visit = st.session_state["visit"]
    return current
