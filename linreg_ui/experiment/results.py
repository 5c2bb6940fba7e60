"""What a run gives, as tables: its history, and predictions for known rows and for new ones."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from linreg_core import Run
from linreg_core.checks import Array
from linreg_io import TableError
from linreg_io.datasets import Dataset
from linreg_io.messages import quote, say
from linreg_io.prepare.columns import folded
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.refusal import require_answers


def history(experiment: Experiment, run: Run) -> pd.DataFrame:
    """One row for each epoch, in the data's own units."""
    names, (m, b) = experiment.split.encoder.names, experiment.settings.symbols.in_code
    weights = [m] if len(names) == 1 else [say("weight of {name}", name=name) for name in names]
    table = pd.DataFrame(experiment.weights(run.theta), columns=[*weights, b])
    table.insert(0, "epoch", run.epoch)
    return table.assign(loss=run.loss)


def predictions(experiment: Experiment, theta: Array, sides: Iterable[str]) -> pd.DataFrame:
    """The columns in use and the prediction, for the rows of "train" or "test"."""
    split, tables = experiment.split, []
    for side in sides:
        rows = split.sides[side]
        predicted = experiment.problem.predict(theta, rows.problem.x)
        table = experiment.dataset.frame.loc[rows.lines, split.design.columns]
        added = {
            say("predicted {name}", name=split.design.target): predicted,
            "residual (predicted − actual)": predicted - rows.problem.y,
        }
        tables.append(_joined(table, added | {"line": rows.lines, "set": side}))
    return pd.concat(tables)


def predict_rows(experiment: Experiment, theta: Array, new: Dataset) -> pd.DataFrame:
    """New rows as they were typed, then two columns: the prediction, and why there is none."""
    encoder, frame = experiment.split.encoder, new.frame
    used = {source.name: encoder.column_for(source, frame.columns) for source in encoder.sources}
    require_answers(new, used.values())
    for name, column in used.items():
        ours, theirs = experiment.dataset.units.get(name), new.units.get(column)
        # Nothing converts units, so 500 g must not pass for 500 kg.
        if ours and theirs and folded(ours).replace(" ", "") != folded(theirs).replace(" ", ""):
            raise TableError(
                say(
                    "{name} is in {theirs} here, but the model learned it in {ours}. "
                    "Convert the column, or remove the unit from its cells if they are the same.",
                    name=quote(name),
                    theirs=theirs,
                    ours=ours,
                )
            )
    x, problems = encoder.encode(frame)
    notes = problems.reindex(frame.index, fill_value="")
    if new.table:
        frame = new.table.frame.convert_dtypes()
        for column, cells in new.table.unreadable.items():
            frame[column] = frame[column].astype(object).mask(frame.index.isin(cells.index), cells)
        for name in [name for name in used if used[name] in new.table.unreadable]:
            notes[new.table.unreadable[used[name]].index] = say(
                "{name} could not be read", name=name
            )
    title = say("predicted {name}", name=experiment.split.design.target)
    return _joined(frame, {title: experiment.problem.predict(theta, x), "note": notes})


def _joined(frame: pd.DataFrame, added: Mapping[str, Any]) -> pd.DataFrame:
    result = frame.copy(deep=False)
    for name, column in added.items():
        while name in result:
            name += "′"
        result[name] = column
    return result
