"""Which descent gives a student's numbers, or what a mistake that they picked does."""

import re
from dataclasses import replace
from typing import NamedTuple

from linreg_core import Match, Run, follow
from linreg_core.explain import NO_BUG, diagnose, replay
from linreg_ui.experiment.experiment import Experiment, check_work
from linreg_ui.experiment.refusal import refusing
from linreg_ui.state.settings import PLAIN
from linreg_ui.text import typed_number

_WRAPPING = r"dtype=[\w.]+|\w+\s*[=:]|(np\.|numpy\.)?(array|float\d*|tensor)|[\[\]()]"
_RIGHT_IN = {
    "scaled": "Your result is right, in scaled units. Choose those in the sidebar.",
    "data": "Your result is right, in the data's own units. Choose those in the sidebar.",
}


class Finding(NamedTuple):
    """`summary` is empty until there is something to check."""

    right: Run
    matches: tuple[Match, ...] = ()
    summary: str = ""


def typed_numbers(text: str, expected: int) -> list[str]:
    """Numbers as people type or paste them: 2,08 or [1.5, 2.5] or np.float64(2.08)."""
    bare = re.sub(_WRAPPING, " ", text).strip(" ,;")
    numbers = re.split(r"[\s;]+", bare)
    # Where spaces already give enough numbers, a comma inside one does not part two of them.
    if len(numbers) == expected:
        return [typed_number(number.rstrip(",")) for number in numbers]
    return re.split(r"[\s;,]+", bare)


def examine(experiment: Experiment) -> Finding:
    """The core writes of m and b, which become the chosen notation's symbols and variables."""
    (right, matches, summary), symbols = _find(experiment), experiment.settings.symbols
    variables = dict(zip("mb", symbols.in_code, strict=True))

    def code(text: str) -> str:
        return re.sub(r"\b(d?)([mb])\b", lambda name: name[1] + variables[name[2]], text)

    def words(text: str) -> str:
        return code(re.sub(r"\b[mb]\b", lambda name: getattr(symbols, name[0]), text))

    def rewritten(match: Match) -> Match:
        said = replace(match, title=words(match.title), explanation=words(match.explanation))
        return replace(said, wrong_line=code(match.wrong_line), right_line=code(match.right_line))

    return Finding(right, tuple(map(rewritten, matches)), words(summary))


@refusing()
def _find(experiment: Experiment) -> Finding:
    experiment = experiment.changed(PLAIN)
    settings, problem, plan = experiment.settings, experiment.problem, experiment.plan
    right_plan, units = plan, settings.units
    if units == "scaled":
        m0, b0 = problem.scaler.to_line(problem.using(scaling="none").start(plan.m0, plan.b0))
        right_plan = replace(plan, m0=m0, b0=float(b0))
    check_work([experiment])
    run = follow(problem, right_plan)
    if settings.my_m.strip() and settings.my_b.strip():
        try:
            m, b = typed_numbers(settings.my_m, len(problem.x.T)), typed_numbers(settings.my_b, 1)
        except ValueError as ambiguous:
            return Finding(run, (), str(ambiguous))
        found = diagnose(problem, plan, m, " ".join(b), units=units)
        hint = "" if found.matches else _hint(experiment, m, b)
        return Finding(run, found.matches, hint or found.summary)
    if settings.mistake:
        match = replay(problem, plan, settings.mistake, units=units)
        return Finding(run, (match,), "This is what the mistake does with your settings.")
    return Finding(run)


def _hint(experiment: Experiment, m: list[str], b: list[str]) -> str:
    """Where nothing matches, the code may be right and the form filled in another way."""
    settings = experiment.settings

    def is_right(m: list[str], b: list[str], units: str) -> bool:
        matches = diagnose(experiment.problem, experiment.plan, m, b[0], units=units).matches
        return any(match.name in NO_BUG for match in matches)

    other = "scaled" if settings.units == "data" else "data"
    if settings.scaling != "none" and is_right(m, b, other):
        return _RIGHT_IN[other]
    if len(m) == 1 and is_right(b, m, settings.units):
        return "Your result is right, but m and b have changed places."
    if settings.scaling == "standardize":
        return (
            "Nothing known gives these numbers. Check the settings, and how you standardised: the "
            "app uses NumPy's std, with 1/n. In pandas, that is .std(ddof=0)."
        )
    return ""
