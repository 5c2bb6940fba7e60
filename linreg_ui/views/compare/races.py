"""Runs to compare: ready-made races for the data in hand, and the runs that a visitor pinned."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import parse_qs

import numpy as np

from linreg_core import Forecast, Run
from linreg_core.advice import round_down, tune_alpha
from linreg_core.status import NEAR
from linreg_io.messages import say, shorten
from linreg_ui.budget import room_for
from linreg_ui.experiment.experiment import ALL_ROWS, Experiment, check_work
from linreg_ui.experiment.refusal import Fix, Refusal
from linreg_ui.experiment.split import FEWER
from linreg_ui.state.labels import OPTIMIZERS
from linreg_ui.state.links import pin_text, read_query
from linreg_ui.state.rules import as_text
from linreg_ui.state.settings import DEFAULTS, DESCENT, MAX_RUNS, PLAIN, RULES, Chosen, Settings
from linreg_ui.text import number

_SHORT = {
    "alpha": "α",
    "epochs": "epochs",
    "batch": "batch",
    "scaling": "scaling",
    "shuffle": "shuffle",
}
# Updates that the stochastic run of the ready-made race may take.
_QUICK_UPDATES = 90_000
_RATES = {"Too small": (0.01, 1), "Right": (0.45, 2), "Zig-zag": (0.96, 2), "Diverging": (1.1, 2)}
_SCALINGS = {
    "none": "Raw x",
    "center": "Centred x",
    "standardize": "Standardised x",
    "minmax": "Min-max x",
}


class Race(NamedTuple):
    """Each entrant has a name. The pinned ones come first. A race may set its own `scaling`.

    `lighter` is offered where the race is too much work.
    """

    lesson: str
    entrants: list[tuple[str, Experiment]]
    log_loss: bool = False
    scaling: str = ""
    lighter: Fix | None = None

    @property
    def pins(self) -> dict[str, str]:
        return {pin_text(one.settings, name): name for name, one in self.entrants}

    def run(self) -> list[Run]:
        runs = [one for _, one in self.entrants]
        check_work(runs, self.lighter)
        with room_for(max(one.memory for one in runs), FEWER):
            return [one.run() for one in runs]


def race_of(experiment: Experiment) -> Race:
    settings = experiment.settings
    name = "shapes" if settings.view == "shapes" else settings.race
    if name == "own":
        return _own(experiment)
    if not experiment.problem.is_quadratic:
        fix = Fix("Race your own runs", {"view": "race", "race": "own"})
        raise Refusal("The ready-made races need a squared loss.", fix)
    plain, problem = experiment.changed(PLAIN), experiment.problem
    if problem.objective.distance(problem.start(settings.m0, settings.b0)) > NEAR * problem.spread:
        return _RACES[name](plain)
    # So near the best line there would be nothing to see.
    lifted = settings.b0 + round_down(2 * problem.spread)
    race = _RACES[name](plain.changed({"b0": lifted}))
    moved = say("The start is moved to {b} = {value}.", b=settings.symbols.b, value=number(lifted))
    return race._replace(lesson=f"{race.lesson} {moved}")


def _rates(plain: Experiment) -> Race:
    # In a narrow valley the largest stable α arrives first, zig-zag or not. A round bowl never
    # has that fault, but on an oval one the paths are easier to tell apart.
    for scaling in _SCALINGS:
        scaled = plain.changed({"scaling": scaling})
        limit = Forecast.of(scaled.problem).alpha_limit
        runs = {
            name: scaled.changed({"alpha": round_down(share * limit, digits)})
            for name, (share, digits) in _RATES.items()
        }
        right, zigzag = (runs[name].epochs_needed() or 0 for name in ("Right", "Zig-zag"))
        if scaling == "standardize" or right < min(zigzag / 2, 40):
            break
    lesson = say(
        "{scaling}: below half of the limit on α, the steps head straight down. Above half they "
        "overshoot, and past the limit of {limit} they grow.",
        scaling=_SCALINGS[scaling],
        limit=number(limit),
    )
    return Race(lesson, list(runs.items()), scaling=scaling)


def _optimizers(plain: Experiment) -> Race:
    # Nesterov's limit on α is well below that of plain descent.
    safe = round_down(0.4 * Forecast.of(plain.problem).alpha_limit)
    entrants, calm = [], min(plain.suggested().settings.alpha, safe)
    for key, option in list(OPTIMIZERS.items())[:MAX_RUNS]:
        one = plain.changed({"optimizer": key})
        alpha = tune_alpha(one.problem, one.plan) if one.plan.optimizer.adaptive else calm
        entrants.append((option.label, one.changed({"alpha": alpha})))
    lesson = (
        "Momentum gains speed along a valley, but overshoots in a round bowl. "
        "For RMSProp and Adam, α is a length of step, so they get their own."
    )
    return Race(lesson, entrants, log_loss=True)


def _batches(plain: Experiment) -> Race:
    rows, problem, asked = plain.rows, plain.problem, plain.settings.epochs
    epochs = min(asked, max(1, _QUICK_UPDATES // rows))
    full = plain.suggested().changed({"epochs": epochs})
    # The curvature of a single row's loss: the farthest row decides how large a step is safe.
    farthest = float(np.max(problem.scaler.transform(problem.x) ** 2))
    steepest = problem.loss.written.slope_factor * (1 + farthest)
    mini, entrants = max(2, min(32, rows // 3)), [("Full batch", full)]
    for name, size in ((say("Mini-batches of {n}", n=mini), mini), ("Stochastic", 1)):
        alpha = min(full.settings.alpha, round_down(0.5 * size / steepest))
        if size < rows:
            entrants.append((name, full.changed({"batch": size, "alpha": alpha})))
    lesson = ["Smaller batches take more steps in each epoch, but noisier ones."]
    if epochs < asked:
        lesson.append(say("With {rows:,} rows, the race ends at epoch {n}.", rows=rows, n=epochs))
    elif problem.objective.floor < problem.close**2:
        lesson.append("Points on an exact line give little noise: try the Diabetes data.")
    return Race(" ".join(lesson), entrants, log_loss=True)


def _by_scaling(
    plain: Experiment, alpha: Callable[[Forecast], float]
) -> list[tuple[str, Experiment]]:
    scaled = {name: plain.changed({"scaling": key}) for key, name in _SCALINGS.items()}
    return [
        (n, one.changed({"alpha": alpha(Forecast.of(one.problem))})) for n, one in scaled.items()
    ]


def _scalings(plain: Experiment) -> Race:
    lesson = (
        "The same data and the same best line, each run at 40% of its own limit on α. "
        "A narrow valley is slow, and none beats the round bowl of standardised x."
    )
    entrants = _by_scaling(plain, lambda forecast: round_down(0.4 * forecast.alpha_limit, 2))
    return Race(lesson, entrants, log_loss=True)


def _shapes(plain: Experiment) -> Race:
    def fast(forecast: Forecast) -> float:
        # In a ravine the fastest α is so near the limit that the zig-zag never seems to fade.
        return round_down(min(forecast.best_alpha, 0.96 * forecast.alpha_limit), 3)

    lesson = (
        "The same data on equal axes, each run at a fast α. Centring takes the tilt out, "
        "and standardising makes the bowl round."
    )
    return Race(lesson, _by_scaling(plain, fast)[:3])


def _own(experiment: Experiment) -> Race:
    now, runs, given = experiment.settings, [], []
    for text in now.run:
        link = read_query(text)
        if link.notices:
            raise Refusal(link.notices[0], Fix("Remove this run", unpinned(now, text)))
        pinned = DESCENT.keys() - {"loss", *now.parameters("loss")}
        runs.append(experiment.changed({n: link.chosen.get(n, DEFAULTS[n]) for n in pinned}))
        given.append(shorten(parse_qs(text).get("name", [""])[0], 60))
    if len(runs) < MAX_RUNS and pin_text(now) not in now.run:
        runs.append(experiment)
        given.append("")
    names = [
        own or made for own, made in zip(given, _names([one.settings for one in runs]), strict=True)
    ]
    lesson = say(
        "Change the settings to try a run, and pin it to keep it. Up to {n} can race.", n=MAX_RUNS
    )
    longest = max(range(len(runs)), key=lambda i: runs[i].work)
    lighter = ALL_ROWS
    if longest < len(now.run):
        lighter = Fix("Remove the longest run", unpinned(now, now.run[longest]))
    return Race(lesson, list(zip(names, runs, strict=True)), lighter=lighter)


def _names(runs: list[Settings]) -> list[str]:
    """Name each run by its optimizer, and by each setting in which it stands out."""
    names = []
    for run in runs:
        words = [OPTIMIZERS[run.optimizer].label]
        for name, value in run.of_run.items():
            rule = RULES[name]
            differs = any(other.of_run.get(name, value) != value for other in runs)
            if differs and name != "optimizer" and (value != rule.default or name == "alpha"):
                words.append(
                    f"{_SHORT.get(name, run.label(name))} {rule.choices.get(value, as_text(value))}"
                )
        names.append(", ".join(words))
    return names


def unpinned(settings: Settings, text: str) -> Chosen:
    return {"run": [other for other in settings.run if other != text]}


_RACES = {
    "rates": _rates,
    "optimizers": _optimizers,
    "batches": _batches,
    "scaling": _scalings,
    "shapes": _shapes,
}
