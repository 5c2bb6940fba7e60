"""The pages: which settings each one shows, and with which other pages it shares them."""

from typing import NamedTuple

from linreg_ui.state import settings
from linreg_ui.state.settings import Chosen, Settings


class Page(NamedTuple):
    """A page's address holds the settings that it `shows`. Pages of one `scope` share them."""

    title: str
    scope: str
    shows: tuple[str, ...]


_RUN = (*settings.DATA, *settings.DESCENT, "notation", "sandbox")
_LINE = (*_RUN, *settings.LINE)
_MANY = (*_RUN, *settings.FEATURES, *settings.SPLIT)

PAGES = {
    "fit": Page("Fit a line", "line", (*_LINE, "predict", "hold_b")),
    "step_by_step": Page("Step by step", "line", _LINE),
    "compare": Page("Compare", "line", (*_LINE, *settings.COMPARISON)),
    "many_features": Page("Many features", "many", (*_MANY, *settings.SURFACE)),
    "lessons": Page("Lessons", "lessons", ("scene", "answer", "m0", "b0", "notation")),
    "check_my_result": Page("Check my result", "check", (*_MANY, *settings.LINE, *settings.RESULT)),
}

_TEXTBOOK: Chosen = {"alpha": 0.01, "epochs": 100, "scaling": "none"}
# Each ready-made race is as long as its point needs.
_RACE_EPOCHS = {"rates": 25, "optimizers": 300, "batches": 30, "scaling": 100}


def has_many_features(page: str, chosen: Chosen) -> bool:
    return page == "many_features" or (page == "check_my_result" and chosen.get("model") == "many")


def page_defaults(page: str, chosen: Chosen) -> Chosen:
    """What a page takes where nothing was chosen, in place of asking the data."""
    now = Settings.of(chosen)
    if page == "check_my_result":
        # A student's own code has no scaling and no split unless they say so.
        return {**_TEXTBOOK, "test": 0}
    defaults = _TEXTBOOK if now.dataset == "six-points" and page != "many_features" else {}
    if page == "compare" and now.view == "race" and now.race in _RACE_EPOCHS:
        return {**defaults, "epochs": _RACE_EPOCHS[now.race]}
    return defaults
