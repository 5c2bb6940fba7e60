"""The numbers that a lesson may quote, computed from its runs. `linreg_io.lessons` lists them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_core import Forecast, Run
from linreg_core.checks import Array
from linreg_io.lessons import SYMBOLS, Lesson, LessonError
from linreg_io.messages import quote, say
from linreg_ui.charts.ladder import fastest
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.state import labels
from linreg_ui.text import number

Facts = dict[str, Any]


def path_facts(experiment: Experiment, theta: Array) -> Facts:
    """With many features, m is the first weight."""
    objective, weights = experiment.problem.objective, experiment.weights(theta)
    loss, gradient = objective.loss(theta), objective.gradient(theta)
    best = experiment.weights(experiment.problem.optimum)
    series = {"m": weights[:, 0], "b": weights[:, -1], "loss": loss}
    return {
        **series,
        **{f"final_{name}": values[-1] for name, values in series.items()},
        "gradient_m": gradient[:, 0],
        "gradient_b": gradient[:, -1],
        "gap": objective.distance(theta[-1]),
        "rises": int(np.sum(np.diff(loss) > 1e-9 * loss[1:])),
        "late_change": abs(loss[len(loss) // 2] - loss[-1]) / (loss[-1] or 1.0),
        "weight_spread": np.ptp(theta[-1, :-1]),
        "best_m": best[0],
        "best_b": best[-1],
        "best_loss": objective.floor,
        "rows": experiment.rows,
        "features": experiment.features,
    }


def run_facts(experiment: Experiment, run: Run) -> Facts:
    problem, end = run.problem, run.theta[-1]
    facts: Facts = path_facts(experiment, run.theta) | {
        "alpha": run.plan.alpha,
        "epochs": run.plan.epochs,
        "updates": experiment.batches,
        "status": run.status,
        "converged_at": run.converged_at,
        "needed": experiment.epochs_needed(),
    }
    if problem.is_quadratic:
        facts["condition"] = Forecast.of(problem).condition_number
    if forecast := experiment.forecast:
        facts |= {"limit": forecast.alpha_limit, "fastest": fastest(experiment)}
    for prefix, rows in (("", experiment.split.train), ("test_", experiment.split.test)):
        if rows:
            errors = problem.predict(end, rows.problem.x) - rows.problem.y
            facts[f"{prefix}r2"] = 1 - np.mean((errors / rows.problem.spread) ** 2)
    if test := experiment.split.test:
        facts["test_loss"] = problem.objective_for(test.problem).loss(end)
    return facts


def title_of(lesson: Lesson, symbols: labels.Symbols) -> str:
    """All other braces in a title are its own text."""
    title = lesson.title
    for name, symbol in zip(SYMBOLS, symbols, strict=True):
        title = title.replace(f"{{{name}}}", symbol)
    return title


def fill_in(
    lesson: Lesson, text: str, runs: Sequence[Facts], symbols: labels.Symbols = labels.SYMBOLS["mb"]
) -> str:
    """One of the lesson's texts, with its numbers and its symbols."""
    filled, letters = [], dict(zip(SYMBOLS, symbols, strict=True))
    for part in lesson.templates[text]:
        if isinstance(part, str):
            filled.append(part)
            continue
        try:
            value: Any = (runs[part.run] | letters)[part.name]
            value = value if part.epoch is None else value[part.epoch]
            as_is = part.format or isinstance(value, str)
            filled.append(format(value, part.format) if as_is else number(value))
        except (LookupError, TypeError, ValueError) as error:
            cause = say("Its runs have no number for this part of {text}.", text=quote(text))
            raise LessonError(lesson.name, part.name, cause) from error
    return "".join(filled)
