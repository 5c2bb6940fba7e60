"""A model with many features: a dataset, a design, a split, and the settings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_core import Problem
from linreg_core.checks import Array, Indices
from linreg_core.collinearity import constant_features, dependent_features
from linreg_io.datasets import Dataset
from linreg_io.features import Design, Encoder, build, default_features, split
from linreg_ui.memo import memo
from linreg_ui.settings import PLAIN, Chosen, Settings
from linreg_ui.study import sample, shelf_size
from linreg_ui.text import as_list, count
from linreg_ui.tuning import Setup, refusing, set_up

_SHOWN_ROWS = 300
_FEW_TEST_ROWS = 20


@dataclass(frozen=True, eq=False)
class Rows:
    """One side of a split, with each row's line in the table. `shown` are the rows to draw."""

    problem: Problem
    lines: pd.Index
    shown: Indices

    @classmethod
    def of(cls, x: Array, y: Array, lines: pd.Index) -> "Rows":
        with refusing():
            return cls(Problem.of(x, y), lines, sample([y], _SHOWN_ROWS))


@dataclass(frozen=True, eq=False)
class Split:
    train: Rows
    test: Rows | None
    encoder: Encoder
    left_out: pd.Series
    notes: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return self.encoder.names

    @property
    def sides(self) -> dict[str, Rows]:
        return {"train": self.train} | ({"test": self.test} if self.test else {})


@dataclass(frozen=True)
class Model:
    dataset: Dataset
    split: Split
    setup: Setup

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def pair(self) -> list[int]:
        """The two parameters that the surface is drawn over. The last one of θ is b."""
        names, settings = self.split.names, self.settings
        summary = self.split.train.problem.summary
        strongest = np.argsort(-np.abs(summary.best_m * summary.x_std), kind="stable").tolist()
        wanted = [names.index(name) for name in (settings.across, settings.up) if name in names]
        return list(dict.fromkeys([*wanted, *strongest, len(names)]))[:2]


def design_of(dataset: Dataset, chosen: Chosen) -> Design:
    target = chosen.get("target", dataset.y)
    usual = dataset.features or memo(
        dataset, "features", target, lambda: default_features(dataset.frame, target)
    )
    features = tuple(name for name in chosen.get("features", usual) if name != target)
    squared, logged = (
        tuple(n for n in chosen.get(term, ()) if n in features) for term in ("squared", "logged")
    )
    return Design(target, features, squared, logged)


def model_of(dataset: Dataset, chosen: Chosen) -> Model:
    design = design_of(dataset, chosen)
    chosen = {**chosen, **vars(design), "dataset": dataset.key}
    key = design, chosen.get("test", Settings.test), chosen.get("split_seed", Settings.split_seed)
    parts = memo(dataset, "splits", key, lambda: _split(dataset, *key), shelf_size(dataset))
    return Model(dataset, parts, set_up(parts.train.problem, chosen))


def _split(dataset: Dataset, design: Design, test_percent: int, seed: int) -> Split:
    matrix = build(dataset.frame, design)
    if test_percent:
        sides = split(len(matrix.y), test_percent / 100, seed)
        train, test = (
            Rows.of(matrix.x[rows], matrix.y[rows], matrix.lines[rows]) for rows in sides
        )
        return Split(train, test, matrix.encoder, matrix.left_out, matrix.notes)
    everything = Rows.of(matrix.x, matrix.y, matrix.lines)
    return Split(everything, None, matrix.encoder, matrix.left_out, matrix.notes)


def textbook(design: Design) -> Chosen:
    """The set-up that courses use for the Real estate table."""
    split_rows = {"test": 30, "split_seed": 100}
    descent = {"alpha": 0.001, "epochs": 10_000, "m0": 0.0, "b0": 0.0, "loss": "mse"}
    return {**vars(design), **split_rows, **descent, **PLAIN, "scaling": "minmax"}


def cautions(parts: Split) -> list[str]:
    """What would mislead a reader of the weights or of the test error, in plain words."""
    problem, names = parts.train.problem, parts.names
    rows, notes = len(problem.y), []

    def named(places: list[int]) -> str:
        more = [f"{len(places) - 5} more"] * (len(places) > 5)
        return as_list([*(f"“{names[place]}”" for place in places[:5]), *more])

    if constant := constant_features(problem.summary):
        notes.append(
            f"Constant in the training rows, so nothing can be learned from it: {named(constant)}."
        )
    exact, nearly = dependent_features(problem.summary)
    if rows <= len(names):
        notes.append(
            f"There are more parameters ({len(names) + 1}) than training rows ({rows}). "
            "Many sets of weights fit those rows equally well, so the training error means little."
        )
    elif exact:
        notes.append(
            f"{named(exact)} are collinear: one repeats another or follows from the others. The "
            "predictions are sound, but many sets of weights give them. Remove one."
        )
    elif nearly:
        notes.append(
            f"Nearly collinear with other features: {named(nearly)}. Such weights cannot be read "
            "one by one, and the descent needs many epochs."
        )
    if parts.test is None:
        notes.append("With no test rows, nothing shows how the model does on new data.")
    elif (tests := len(parts.test.lines)) < _FEW_TEST_ROWS:
        notes.append(
            f"The test set has only {count(tests, 'row')}, so its error is largely luck. "
            "Try another split seed and watch it change."
        )
    return notes
