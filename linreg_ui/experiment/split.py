"""The rows of an experiment: encoded, and parted into training and test rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_core import Problem
from linreg_core.checks import Array, Indices
from linreg_io.datasets import Dataset
from linreg_io.prepare.columns import MAX_CATEGORIES, default_features, default_xy
from linreg_io.prepare.encoder import MAX_CELLS, Encoder
from linreg_io.prepare.features import Design, build, split
from linreg_ui.budget import room_for
from linreg_ui.memo import memo
from linreg_ui.state.pages import has_many_features
from linreg_ui.state.settings import Chosen

FEWER = "Use fewer rows, features or epochs."


@dataclass(frozen=True, eq=False)
class Rows:
    """One side of a split, unscaled, with each row's line in the table."""

    problem: Problem
    lines: pd.Index

    def __len__(self) -> int:
        return len(self.lines)

    def shown(self, most: int) -> tuple[Array, Array]:
        """x and y of the rows to draw."""
        x, y = self.problem.x, self.problem.y
        rows = memo(self, "shown", most, lambda: sample([x[:, 0], y], most), 2)
        return x[rows], y[rows]


@dataclass(frozen=True, eq=False)
class Split:
    design: Design
    encoder: Encoder
    train: Rows
    test: Rows | None
    left_out: pd.Series
    notes: tuple[str, ...]

    @property
    def sides(self) -> dict[str, Rows]:
        return {"train": self.train} | ({"test": self.test} if self.test else {})


def design_of(page: str, dataset: Dataset, chosen: Chosen) -> Design:
    """The chosen columns, with the dataset's own for the rest. A line has one feature."""
    if not has_many_features(page, chosen):
        x, y = chosen.get("x") or dataset.x, chosen.get("y") or dataset.y
        if x == y:
            given = chosen.get("x", ""), chosen.get("y", "")
            x, y = memo(dataset, "xy", given, lambda: default_xy(dataset.frame, *given))
        return Design(y, (x,))
    target = chosen.get("target") or dataset.y
    usual = dataset.features or memo(
        dataset, "features", target, lambda: default_features(dataset.frame, target)
    )
    features = tuple(name for name in chosen.get("features", usual) if name != target)
    squared, logged = (
        tuple(n for n in chosen.get(term, ()) if n in features) for term in ("squared", "logged")
    )
    # A student's own code squares the column as it is.
    return Design(target, features, squared, logged, centre_squares=page != "check_my_result")


def split_of(dataset: Dataset, design: Design, test_percent: int, seed: int) -> Split:
    def make() -> Split:
        with room_for(32 * len(dataset.frame) * _width(dataset, design), FEWER, lasting=True):
            return encode()

    def encode() -> Split:
        matrix = build(dataset.frame, design)
        parts = split(len(matrix.y), test_percent / 100, seed) if test_percent else [slice(None)]
        train, *test = (Rows(Problem.of(matrix.x[i], matrix.y[i]), matrix.lines[i]) for i in parts)
        held_out = test[0] if test else None
        return Split(design, matrix.encoder, train, held_out, matrix.left_out, matrix.notes)

    remembered = 6 if dataset.frame.size <= 300_000 else 1
    return memo(dataset, "splits", (design, test_percent, seed), make, remembered)


def _width(dataset: Dataset, design: Design) -> int:
    """At most so many columns, since a text column becomes several."""
    texts = sum(dataset.frame.dtypes.get(name) == "str" for name in design.features)
    most = len([*design.columns, *design.squared, *design.logged]) + texts * (MAX_CATEGORIES - 2)
    return min(most, MAX_CELLS // max(1, len(dataset.frame)) + 1)


def sample(columns: list[Array], most: int) -> Indices:
    """The same random rows each time, after the extremes of each column."""
    rows = len(columns[0])
    if rows <= most:
        return np.arange(rows)
    extremes = np.unique([find(column) for column in columns for find in (np.argmin, np.argmax)])
    others = np.random.default_rng(0).choice(rows, most, replace=False)
    return np.concatenate([extremes, others[~np.isin(others, extremes)]])[:most]
