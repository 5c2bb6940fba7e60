"""Runs to compare: ready-made races for the data in hand, and the runs that a visitor pinned."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode

import numpy as np

from linreg_core import Adam, Forecast, RMSProp
from linreg_core.advice import round_down, tune_alpha
from linreg_ui.links import read_query, write_query
from linreg_ui.settings import (
    MAX_RUNS,
    OPTIMIZER_NAMES,
    PLAIN,
    SCALINGS,
    Chosen,
    Settings,
    parameters,
)
from linreg_ui.text import number, shorten
from linreg_ui.tuning import Mend, Refusal, Setup

# The loss is not among them: all runs of a race are measured by the same one.
_PINNED = ("alpha", "epochs", "m0", "b0", "scaling", "shuffle", "seed", *PLAIN)
# Updates that the stochastic run of the ready-made race may take.
_QUICK_UPDATES = 90_000
# Unless the visitor chose the epochs, each ready-made race is as long as its point needs.
_EPOCHS = {"rates": 25, "optimizers": 300, "batches": 30, "scaling": 100}


@dataclass(frozen=True)
class Entrant:
    name: str
    setup: Setup
    # Its place among the pinned runs, if it is one.
    pin: int | None = None


@dataclass(frozen=True)
class Race:
    lesson: str
    entrants: list[Entrant]
    log_loss: bool = False


def pin_text(settings: Settings, name: str = "") -> str:
    """A run as one value of a link: the query of its settings that are not the default."""
    names = (*_PINNED, *parameters(settings.optimizer))
    changed = {
        n: getattr(settings, n) for n in names if getattr(settings, n) != getattr(Settings, n)
    }
    query = write_query({"alpha": settings.alpha} | changed)
    return urlencode(query | {"name": [name] * bool(name)}, doseq=True)


def race_defaults(chosen: Chosen) -> Chosen:
    settings = Settings(**chosen)
    ready_made = settings.view == "race" and settings.race in _EPOCHS
    return {"epochs": _EPOCHS[settings.race]} if ready_made else {}


def race_of(setup: Setup) -> Race:
    return _RACES[setup.settings.race](setup)


def _rates(setup: Setup) -> Race:
    plain = setup.changed(PLAIN)
    ahead = Forecast.of(plain.problem)
    shares = {
        "Too small": (0.01, 1),
        "Right": (0.45, 2),
        "Zig-zag": (0.96, 2),
        "Diverging": (1.1, 2),
    }
    return Race(
        "Below half of the limit on α, the steps head straight down. Above half they overshoot, "
        f"and past the limit of {number(ahead.alpha_limit)} they grow.",
        [
            Entrant(name, plain.changed({"alpha": round_down(share * ahead.alpha_limit, digits)}))
            for name, (share, digits) in shares.items()
        ],
    )


def _optimizers(setup: Setup) -> Race:
    entrants, calm = [], setup.changed(PLAIN).suggested().settings.alpha
    for optimizer, name in OPTIMIZER_NAMES.items():
        one = setup.changed({**PLAIN, "optimizer": optimizer})
        adaptive = isinstance(one.plan.optimizer, Adam | RMSProp)
        alpha = tune_alpha(one.problem, one.plan) if adaptive else calm
        entrants.append(Entrant(name, one.changed({"alpha": alpha})))
    return Race(
        "Momentum gains speed along a valley, but overshoots in a round bowl. "
        "For RMSProp and Adam, α is a length of step, so they get their own.",
        entrants,
        log_loss=True,
    )


def _batches(setup: Setup) -> Race:
    rows = len(setup.base.y)
    epochs = min(setup.settings.epochs, max(1, _QUICK_UPDATES // rows))
    plain = setup.changed(PLAIN).suggested().changed({"epochs": epochs})
    problem = plain.problem
    # The curvature of a single row's loss: the farthest row decides how large a step is safe.
    steepest = (
        2 * problem.bowl.factor * (1 + float(np.max(problem.scaler.transform(problem.x) ** 2)))
    )
    mini = max(2, min(32, rows // 3))
    sizes = {"Full batch": 0, f"Mini-batches of {mini}": mini, "Stochastic": 1}
    entrants = []
    for name, size in sizes.items():
        safe = round_down(0.5 * size / steepest) if size else plain.settings.alpha
        alpha = min(plain.settings.alpha, safe)
        entrants.append(Entrant(name, plain.changed({"batch": size, "alpha": alpha})))
    lesson = "Smaller batches take more steps in each epoch, but noisier ones."
    if epochs < setup.settings.epochs:
        lesson += f" With {rows:,} rows, the race ends at epoch {epochs}."
    elif problem.bowl.floor < problem.close**2:
        lesson += " Points on an exact line give little noise: try the Diabetes data."
    return Race(lesson, entrants, log_loss=True)


def _scalings(setup: Setup) -> Race:
    entrants = []
    for scaling, name in (SCALINGS | {"none": "Raw x"}).items():
        one = setup.changed({**PLAIN, "scaling": scaling})
        alpha = round_down(0.4 * Forecast.of(one.problem).alpha_limit, digits=2)
        entrants.append(Entrant(name, one.changed({"alpha": alpha})))
    return Race(
        "The same data and the same best line, each run at 40% of its own limit on α. "
        "The rounder its bowl, the sooner a run arrives.",
        entrants,
        log_loss=True,
    )


def _own(setup: Setup) -> Race:
    setups: list[tuple[Setup, int | None]] = []
    for place, text in enumerate(setup.settings.run):
        link = read_query(parse_qs(text))
        if link.notices:
            raise Refusal(link.notices[0].replace(" The default is used.", ""), unpin(setup, place))
        settings = Settings(**{**link.chosen, "loss": setup.settings.loss})
        setups.append((Setup(setup.base, settings), place))
    if len(setups) < MAX_RUNS and pin_text(setup.settings) not in setup.settings.run:
        setups.append((setup, None))
    names = _names([one.settings for one, _ in setups])
    for place, text in enumerate(setup.settings.run):
        names[place] = shorten(parse_qs(text).get("name", [names[place]])[0], 60)
    return Race(
        f"Change the settings to try a run, and pin it to keep it. Up to {MAX_RUNS} can race.",
        [Entrant(name, one, pin) for name, (one, pin) in zip(names, setups, strict=True)],
    )


def _names(runs: list[Settings]) -> list[str]:
    """Name each run by its optimizer, and by what tells it from the others."""
    words: list[Callable[[Settings], str]] = [
        lambda s: f"batch {s.batch:,}" if s.batch else "full batch",
        lambda s: "raw x" if s.scaling == "none" else SCALINGS[s.scaling].lower(),
        lambda s: f"from {number(s.m0)}, {number(s.b0)}",
        lambda s: f"decay {number(s.decay)}",
        lambda s: f"{s.epochs:,} epochs",
    ]
    telling = [word for word in words if len({word(run) for run in runs}) > 1]
    return [
        ", ".join([OPTIMIZER_NAMES[run.optimizer], *(word(run) for word in telling)])
        for run in runs
    ]


def unpin(setup: Setup, place: int) -> Mend:
    others = [text for i, text in enumerate(setup.settings.run) if i != place]
    return Mend("Remove this run", {"run": others})


_RACES = {
    "rates": _rates,
    "optimizers": _optimizers,
    "batches": _batches,
    "scaling": _scalings,
    "own": _own,
}
