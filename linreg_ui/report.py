"""The result of a model with many features, in figures and in words."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from linreg_core import Status, mae, mse, r_squared, rmse
from linreg_core.checks import Array
from linreg_io.results import Outcome, predictions
from linreg_ui.memo import memo
from linreg_ui.model import Model, Split
from linreg_ui.text import number, signed

_METRICS = {"MSE": mse, "RMSE": rmse, "MAE": mae, "R²": r_squared}
_Scores = dict[str, float]


def equation(target: str, names: Sequence[str], weights: Array, b: float) -> str:
    terms = [
        f"{signed(weight)} × {_term(name)}" for name, weight in zip(names, weights, strict=True)
    ]
    return "\n    ".join([f"{target} = {number(b)}", *terms])


def _term(name: str) -> str:
    """A one-hot column, such as "sex = male", would break the equation without brackets."""
    return f"[{name}]" if " = " in name else name


def _scores(parts: Split, predicted: dict[str, Array]) -> _Scores:
    return {
        f"{side} {name}": metric(rows.problem.y, predicted[side])
        for side, rows in parts.sides.items()
        for name, metric in _METRICS.items()
    }


def _yardsticks(parts: Split) -> dict[str, _Scores]:
    from sklearn.linear_model import LinearRegression  # Slow to import, and needed only here.

    # Standardised, because its solver drops features whose units make them look small.
    train = parts.train.problem.using(scaling="standardize")
    exact = LinearRegression(copy_X=False, tol=1e-10).fit(train.scaler.transform(train.x), train.y)
    sides = parts.sides.items()
    fitted = {side: exact.predict(train.scaler.transform(rows.problem.x)) for side, rows in sides}
    mean = {side: np.full(len(rows.lines), train.summary.y_mean) for side, rows in sides}
    return {
        "scikit-learn's LinearRegression": _scores(parts, fitted),
        "Always the mean": _scores(parts, mean),
    }


def score_table(model: Model, end: Outcome) -> str:
    """Markdown, with a row for each way to predict. A diverged run has no figures to show."""
    parts = model.split
    rows = memo(parts, "yardsticks", None, lambda: _yardsticks(parts))
    if end.status is not Status.DIVERGED:
        ours = {side: end.predict(side_rows.problem.x) for side, side_rows in parts.sides.items()}
        rows = {"Gradient descent": _scores(parts, ours), **rows}
    columns = list(next(iter(rows.values())))
    lines = [["model", *columns], [":--", *["--:"] * len(columns)]]
    lines += [[name, *map(score_text, scores.values())] for name, scores in rows.items()]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def score_text(value: float) -> str:
    """Three decimals, as textbooks print them, wherever that says enough."""
    return f"{value:,.3f}".replace("-", "−") if 0.01 <= abs(value) < 1e3 else number(value)


def error_source(end: Outcome) -> str:
    """Is the error that is left the fault of the descent, or of the model?"""
    floor, early = end.problem.summary.least_mse, end.distance**2
    if end.status is Status.DIVERGED:
        return "**The run diverged,** so its weights mean nothing. Mend it with the button above."
    if end.status is not Status.CONVERGED:
        return (
            f"**The run has not finished.** Of its training MSE of {score_text(floor + early)}, "
            f"{score_text(early)} comes from stopping early. The other {score_text(floor)} comes "
            "from the linear model: no weights do better on these features."
        )
    if floor <= end.problem.close**2:
        return "**The run has finished,** and the linear model fits the training rows exactly."
    return (
        f"**The run has finished.** Its training MSE of {score_text(floor + early)} comes from the "
        "linear model, so more epochs will not help. More features or a squared term might."
    )


def row_table(model: Model, end: Outcome, sides: Sequence[str]) -> pd.DataFrame:
    """Actual and predicted values, with each row's line in the table."""
    tables = []
    for side in sides:
        rows = model.split.sides[side]
        table = predictions(end, rows.problem, model.split.names, model.settings.target)
        table.insert(0, "set", side, allow_duplicates=True)
        table.insert(0, "line", rows.lines, allow_duplicates=True)
        tables.append(table)
    return pd.concat(tables, ignore_index=True)
