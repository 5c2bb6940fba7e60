"""A student's result, or a mistake that they picked, set beside the right descent."""

import re
from dataclasses import dataclass, replace

from linreg_core import Match, Run, follow
from linreg_core.descent import Progress
from linreg_core.explain import diagnose, replay
from linreg_core.mistakes import NO_BUG
from linreg_ui.settings import PLAIN, UNITS, Chosen
from linreg_ui.tuning import Refusal, Setup, refusing

# A student's own code has no scaling and no split unless they say so.
DEFAULTS: Chosen = {"alpha": 0.01, "epochs": 100, "scaling": "none", "test": 0}


@dataclass(frozen=True)
class Finding:
    """`summary` is empty until there is something to check."""

    right: Run
    matches: tuple[Match, ...] = ()
    summary: str = ""


def typed_numbers(text: str, expected: int) -> list[str]:
    """Numbers as people type or paste them: 2,08 or [1.5, 2.5] or np.float64(2.08)."""
    bare = re.sub(
        r"dtype=[\w.]+|\w+\s*[=:]|(np\.|numpy\.)?(array|float\d*|tensor)|[\[\]()]",
        " ",
        text.strip(),
    )
    numbers = re.split(r"[\s;]+", bare.strip(" ,"))
    # Where spaces already give enough numbers, a comma inside one does not part two of them.
    if len(numbers) == expected:
        return [_without_commas(number.rstrip(",")) for number in numbers]
    return re.split(r"[\s;,]+", bare.strip(" ,;"))


def _without_commas(number: str) -> str:
    if re.fullmatch(r"[-−+]?[1-9]\d{0,2},\d{3}", number):
        raise Refusal(
            f"“{number}” can be read in two ways. "
            f"Type {number.replace(',', '')} or {number.replace(',', '.')}."
        )
    is_decimal_mark = "." not in number and number.count(",") == 1
    return number.replace(",", "." if is_decimal_mark else "")


def examine(setup: Setup, progress: Progress) -> Finding:
    setup = setup.changed(PLAIN)
    settings, problem, plan = setup.settings, setup.problem, setup.plan
    if settings.units == "scaled":
        m0, b0 = problem.scaler.to_line(problem.using(scaling="none").start(plan.m0, plan.b0))
        right_plan = replace(plan, m0=m0, b0=float(b0))
    else:
        right_plan = plan
    with refusing():
        run = follow(problem, right_plan, progress)
        if settings.my_m.strip() and settings.my_b.strip():
            m, b = typed_numbers(settings.my_m, problem.x.shape[1]), typed_numbers(settings.my_b, 1)
            found = diagnose(problem, plan, m, " ".join(b), units=settings.units, progress=progress)
            hint = "" if found.matches else _hint(setup, m, b)
            return Finding(run, found.matches, hint or found.summary)
        if settings.mistake:
            match = replay(problem, plan, settings.mistake, units=settings.units)
            return Finding(run, (match,), "This is what the mistake does with your settings.")
    return Finding(run)


def _hint(setup: Setup, m: list[str], b: list[str]) -> str:
    """Where nothing matches, the code may be right and the form filled in another way."""
    settings = setup.settings

    def is_right(m: list[str], b: list[str], units: str) -> bool:
        matches = diagnose(setup.problem, setup.plan, m, b[0], units=units).matches
        return any(match.name in NO_BUG for match in matches)

    (other,) = UNITS.keys() - {settings.units}
    if settings.scaling != "none" and is_right(m, b, other):
        return f"Your result is right, in {UNITS[other]}. Choose that under “Your numbers are in”."
    if len(m) == 1 and is_right(b, m, settings.units):
        return "Your result is right, but m and b have changed places."
    if settings.scaling == "standardize":
        return (
            "Nothing known gives these numbers. Check the settings, and how you standardised: the "
            "app uses NumPy's std, with 1/n. In pandas, that is .std(ddof=0)."
        )
    return ""
