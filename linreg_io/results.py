"""A run's results as tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_core import Problem, Run, Status
from linreg_core.checks import Array
from linreg_core.formulas import predict
from linreg_io.features import Encoder
from linreg_io.table import TableError


@dataclass(frozen=True, eq=False)
class Outcome:
    """Where a run ended. It is small enough to keep, which a history of many weights is not."""

    problem: Problem
    theta: Array
    distance: float
    status: Status

    @classmethod
    def of(cls, run: Run) -> "Outcome":
        return cls(run.problem, run.theta[-1].copy(), float(run.distance[-1]), run.status)

    def predict(self, x: Array) -> Array:
        """For x of shape (n, features). Through the scaled units, where no large terms cancel."""
        return predict(self.problem.scaler.transform(x), self.theta[:-1], self.theta[-1])


def history(run: Run, names: Sequence[str]) -> pd.DataFrame:
    """One row for each epoch, in the data's own units."""
    weights = ["m"] if run.problem.x_was_1d else [f"weight of {name}" for name in names]
    table = pd.DataFrame(run.m, columns=weights).assign(b=run.b, loss=run.loss)
    table.insert(0, "epoch", run.epoch)
    return table


def predictions(end: Outcome, rows: Problem, names: Sequence[str], target: str) -> pd.DataFrame:
    predicted = end.predict(rows.x)
    columns = [*names, target, f"predicted {target}", "residual (predicted − actual)"]
    values = np.column_stack([rows.x, rows.y, predicted, predicted - rows.y])
    return pd.DataFrame(values, columns=columns)


def check_units(encoder: Encoder, trained: Mapping[str, str], new: Mapping[str, str]) -> None:
    """Nothing converts units, so 500 g must not pass for 500 kg."""

    def bare(text: str) -> str:
        return text.casefold().replace(" ", "")

    given = {bare(name): unit for name, unit in new.items()}
    for source in encoder.sources:
        ours, theirs = trained.get(source.name), given.get(bare(source.name))
        if ours and theirs and bare(ours) != bare(theirs):
            raise TableError(
                f"“{source.name}” is in {theirs} here, but the model learned it in {ours}. "
                "Convert the column, or remove the unit from its cells if they are the same."
            )


def with_predictions(end: Outcome, encoder: Encoder, frame: pd.DataFrame) -> pd.DataFrame:
    """New rows with two more columns: the prediction, and why there is none."""
    x, problems = encoder.encode(frame)
    added: dict[str, Array | pd.Series] = {
        f"predicted {encoder.design.target}": end.predict(x),
        "note": problems.reindex(frame.index, fill_value=""),
    }
    result = frame.copy(deep=False)
    for name, column in added.items():
        while name in result:
            name += " (new)"
        result[name] = column
    return result
