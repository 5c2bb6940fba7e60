"""The form of "Check my result", and its answer."""

import streamlit as st

from linreg_core import Match
from linreg_core.mistakes import NO_BUG
from linreg_ui.checking import Finding
from linreg_ui.settings import MISTAKES, Settings
from linreg_ui.text import markdown
from linreg_ui.visit import visit
from linreg_ui.widgets.fields import choice_field, text_field
from linreg_ui.widgets.layout import below


def result_form(settings: Settings, weights: int) -> None:
    m, b, mistake = st.columns([2 if weights > 1 else 1, 1, 1.4])
    with m:
        label = f"Your {weights} final weights, in order" if weights > 1 else "Your final m"
        text_field(settings, "my_m", label=label, placeholder="Round it as you like")
    with b:
        text_field(settings, "my_b", placeholder="nan and inf count too")
    with mistake:
        fitting = {
            name: text for name, text in MISTAKES.items() if weights == 1 or name != "swapped_xy"
        }
        shown = settings.mistake if settings.mistake in fitting and not settings.my_m else ""
        choice_field("mistake", shown, {"": "Choose one…", **fitting}, _clear_result)


def _clear_result() -> None:
    visit().choose({"my_m": None, "my_b": None})


def show_finding(finding: Finding) -> None:
    if not finding.summary:
        st.info(
            "Wrote your own gradient descent? Set the data and the settings that you used in the "
            "sidebar, then enter your result above. The app replays the right algorithm and the "
            "usual mistakes, and tells you which gives your numbers. It never needs your code."
        )
        return
    first = finding.matches[0] if finding.matches else None
    tell = st.success if first and first.name in NO_BUG else st.warning
    tell(markdown(finding.summary))
    if first and first.name != "correct":
        _explain(first)


def show_other_matches(finding: Finding) -> None:
    if others := finding.matches[1:]:
        with below(), st.expander("What else gives these numbers"):
            for match in others:
                _explain(match)


def _explain(match: Match) -> None:
    words, code = st.columns([1, 1.15])
    words.markdown(f"**{markdown(match.title)}** (`{match.name}`). {markdown(match.explanation)}")
    if match.wrong_line:
        change = f"# Change this\n{match.wrong_line}\n# to this\n{match.right_line}"
        code.code(change, language=None, wrap_lines=True)
