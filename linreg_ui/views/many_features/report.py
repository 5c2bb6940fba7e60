"""The result of a model with many features, in figures and in words."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from linreg_core import Run, Status, mae, mse, r_squared, rmse
from linreg_core.checks import Array
from linreg_core.collinearity import constant_features, dependent_features
from linreg_io.messages import listing, quote, say, say_count
from linreg_ui.budget import MB, room_for
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.split import Split
from linreg_ui.memo import memo
from linreg_ui.text import number

_METRICS = {"MSE": mse, "RMSE": rmse, "MAE": mae, "R²": r_squared}
_FEW_TEST_ROWS = 20


class Outcome(NamedTuple):
    """Where a run ended. It is small enough to keep, which a history of many weights is not."""

    theta: Array
    status: Status

    @classmethod
    def of(cls, run: Run) -> "Outcome":
        return cls(run.theta[-1].copy(), run.status)


def equation(target: str, names: Sequence[str], weights: Array, room: float = 1.0) -> str:
    """Terms that are `room` times as large as their sum cancel, and so need more digits."""
    digits = min(15, 4 + math.ceil(math.log10(max(room, 1.0))))
    sizes = [f"{abs(w):,.{digits}g}" if digits > 6 else number(abs(w)) for w in weights]
    signs = ["−" if w < 0 else "+" for w in weights]
    # A one-hot column, such as "sex = male", would break the equation without brackets.
    terms = [f"[{name}]" if " = " in name else name for name in names]
    lines = [
        f"{sign} {size} × {term}" for sign, size, term in zip(signs, sizes, terms, strict=False)
    ]
    return "\n    ".join([f"{target} = {signs[-1].strip('+')}{sizes[-1]}", *lines])


def _scores(split: Split, predict: Callable[[Array], Array]) -> dict[str, float]:
    scores: dict[str, float] = {}
    for side, rows in split.sides.items():
        predicted = predict(rows.problem.x)
        scores |= {f"{side} {name}": f(rows.problem.y, predicted) for name, f in _METRICS.items()}
    return scores


def _yardsticks(split: Split) -> dict[str, dict[str, float]]:
    # Standardised, because its solver drops features whose units make them look small.
    train = split.train.problem.using(scaling="standardize")
    scale, library = train.scaler.transform, 0 if "sklearn" in sys.modules else 95 * MB
    with room_for(library + 3 * train.x.nbytes, "They are checked against scikit-learn."):
        from sklearn.linear_model import LinearRegression  # Large, and needed only here.

        exact = LinearRegression(copy_X=False, tol=1e-10).fit(scale(train.x), train.y)
    return {
        "scikit-learn's LinearRegression": _scores(split, lambda x: exact.predict(scale(x))),
        "Always the mean": _scores(split, lambda x: np.full(len(x), train.summary.y_mean)),
    }


def score_table(experiment: Experiment, end: Outcome) -> str:
    """Markdown, with a row for each way to predict. A diverged run has no figures to show."""
    split = experiment.split
    rows = memo(split, "yardsticks", None, lambda: _yardsticks(split))
    if end.status is not Status.DIVERGED:
        ours = _scores(split, lambda x: experiment.problem.predict(end.theta, x))
        rows = {"Gradient descent": ours, **rows}
    columns = list(next(iter(rows.values())))
    lines = [["model", *columns], [":--", *["--:"] * len(columns)]]
    lines += [[name, *map(_score, scores.values())] for name, scores in rows.items()]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _score(value: float) -> str:
    """Three decimals, as textbooks print them, wherever that says enough."""
    return f"{value:,.3f}".replace("-", "−") if 0.01 <= abs(value) < 1e3 else number(value)


def error_source(experiment: Experiment, end: Outcome) -> str:
    """Is the error that is left the fault of the descent, or of the model?"""
    if end.status is Status.DIVERGED:
        return "**The run diverged,** so its weights mean nothing. Use a smaller α."
    problem = experiment.problem
    floor, loss = problem.objective.floor, float(problem.objective.loss(end.theta))
    if end.status is Status.SETTLED:
        return say(
            "**The run has settled.** Of its training loss of {loss}, {noise} comes from the "
            "noise of its steps. The rest comes from the linear model.",
            loss=_score(loss),
            noise=_score(loss - floor),
        )
    if end.status is not Status.CONVERGED:
        return say(
            "**The run has not finished.** Of its training loss of {loss}, {early} comes from "
            "stopping early. The other {floor} comes from the linear model: no weights do better "
            "on these features.",
            loss=_score(loss),
            early=_score(loss - floor),
            floor=_score(floor),
        )
    if problem.summary.least_mse <= problem.close**2:
        return "**The run has finished,** and the linear model fits the training rows exactly."
    return say(
        "**The run has finished.** Its training loss of {loss} comes from the linear model, so "
        "more epochs will not help. More features or a squared term might.",
        loss=_score(loss),
    )


def cautions(split: Split) -> Iterator[str]:
    """What would mislead a reader of the weights or of the test error, in plain words."""
    problem, names, rows = split.train.problem, split.encoder.names, len(split.train)

    def named(places: list[int]) -> str:
        return listing([quote(names[place]) for place in places])

    if constant := constant_features(problem):
        yield say(
            "Constant in the training rows, so they teach nothing: {names}.", names=named(constant)
        )
    exact, nearly = dependent_features(problem)
    if rows <= len(names):
        yield say(
            "There are more parameters ({n}) than training rows ({rows}). Many sets of weights "
            "fit those rows equally well, so the training error means little.",
            n=len(names) + 1,
            rows=rows,
        )
    elif exact:
        yield say(
            "{names} are collinear: one repeats another or follows from the others. The "
            "predictions are sound, but many sets of weights give them. Remove one.",
            names=named(exact),
        )
    elif nearly:
        yield say(
            "Nearly collinear with other features: {names}. Such weights cannot be read one by "
            "one, and the descent needs many epochs.",
            names=named(nearly),
        )
    if not split.test:
        yield "With no test rows, nothing shows how the model does on new data."
    elif len(split.test) < _FEW_TEST_ROWS:
        yield say_count(
            "The test set has only {n} row, so its error is largely luck. Try another split seed.",
            "The test set has only {n} rows, so its error is largely luck. Try another split seed.",
            len(split.test),
        )
