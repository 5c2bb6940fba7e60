"""A run's results as tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from linreg_core import Run
from linreg_core.checks import Array
from linreg_io.features import Encoder


def history(run: Run, names: Sequence[str]) -> pd.DataFrame:
    """One row for each epoch, in the data's own units."""
    weights = ["m"] if run.problem.x_was_1d else [f"weight of {name}" for name in names]
    table = pd.DataFrame(run.m, columns=weights).assign(b=run.b, loss=run.loss)
    table.insert(0, "epoch", run.epoch)
    return table


def predict_rows(run: Run, x: Array) -> Array:
    """The last epoch's predictions for x of shape (n, features).

    Through the scaled units, where large terms do not cancel.
    """
    return np.asarray(run.problem.scaler.transform(x) @ run.theta[-1, :-1] + run.theta[-1, -1])


def predictions(run: Run, x: Array, y: Array, names: Sequence[str], target: str) -> pd.DataFrame:
    predicted = predict_rows(run, x)
    columns = [*names, target, f"predicted {target}", "residual (predicted − actual)"]
    return pd.DataFrame(np.column_stack([x, y, predicted, predicted - y]), columns=columns)


def with_predictions(run: Run, encoder: Encoder, frame: pd.DataFrame) -> pd.DataFrame:
    """New rows with two more columns: the prediction, and why there is none."""
    x, problems = encoder.encode(frame)
    added: dict[str, Array | pd.Series] = {
        f"predicted {encoder.design.target}": predict_rows(run, x),
        "note": problems.reindex(frame.index, fill_value=""),
    }
    result = frame.copy(deep=False)
    for name, column in added.items():
        while name in result:
            name += " (new)"
        result[name] = column
    return result
