"""Turn a table into the matrix of a model with many features, and split its rows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linreg_io.columns import (
    Fault,
    Floats,
    as_numbers,
    column_named,
    first_date,
    gaps,
    is_date,
    is_number,
    is_row_number,
    mostly_empty,
    sift,
    target_named,
    usable_columns,
)
from linreg_io.table import TableError

MAX_FEATURES = 100
"""Columns of the matrix: one-hot columns and added terms count."""
MAX_CELLS = 10_000_000
"""Rows × features, which holds the matrix to 80 MB."""
MAX_CATEGORIES = 12

_LARGEST_ROOT = math.sqrt(np.finfo(np.float64).max)


@dataclass(frozen=True)
class Design:
    """What to predict, and from what. `squared` and `logged` each add a term per column."""

    target: str
    features: tuple[str, ...]
    squared: tuple[str, ...] = ()
    logged: tuple[str, ...] = ()


@dataclass(frozen=True)
class Source:
    """A column that the model reads: a date has an origin, and text has categories."""

    name: str
    origin: pd.Timestamp | None = None
    categories: tuple[str, ...] = ()


@dataclass(frozen=True)
class Encoder:
    """Turns rows into the model's columns: the features, then the squares, then the logs."""

    design: Design
    sources: tuple[Source, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """A distinct name for each column of the matrix."""
        categories = {source.name: source.categories for source in self.sources}
        names: list[str] = []
        for name in self.design.features:
            if categories[name]:
                names += [f"{name} = {category}" for category in categories[name][1:]]
            else:
                names.append(name)
        names += [f"{name}²" for name in self.design.squared]
        names += [f"log({name})" for name in self.design.logged]
        return tuple(
            f"{name} (feature {position + 1})" if name in names[:position] else name
            for position, name in enumerate(names)
        )

    def encode(self, frame: pd.DataFrame) -> tuple[Floats, pd.Series]:
        """x of shape (len(frame), k), and the reason for each line whose row of x is NaN.

        Column names and categories match whatever their case and padding.
        """
        _check_size(len(frame), len(self.names))
        values: dict[str, Floats] = {}
        faults: list[Fault] = []
        for source, column in zip(self.sources, _find_columns(frame, self.sources), strict=True):
            values[source.name], unreadable = _read(column, source)
            faults += [unreadable, *gaps(source.name, values[source.name])]
        for name in self.design.squared:
            faults.append((f"{name} is too large to square", abs(values[name]) > _LARGEST_ROOT))
        for name in self.design.logged:
            faults.append((f"{name} is 0 or less, so it has no log", values[name] <= 0))
        keep, problems = sift(frame.index, faults)

        x = np.full((len(frame), len(self.names)), np.nan, order="F")
        for position, term in enumerate(self._terms(values, keep)):
            x[keep, position] = term
        return x, problems

    def _terms(self, values: dict[str, Floats], rows: NDArray[np.bool_]) -> Iterable[Floats]:
        categories = {source.name: source.categories for source in self.sources}
        for name in self.design.features:
            if categories[name]:
                for code in range(1, len(categories[name])):
                    yield (values[name][rows] == code).astype(np.float64)
            else:
                yield values[name][rows]
        for name in self.design.squared:
            yield values[name][rows] ** 2
        for name in self.design.logged:
            yield np.log(values[name][rows])


@dataclass(frozen=True, eq=False)
class Matrix:
    """x (n, k) and y (n,) from the table's `lines`. `left_out` maps other lines to a reason."""

    x: Floats
    y: Floats
    names: tuple[str, ...]
    lines: pd.Index
    left_out: pd.Series
    notes: tuple[str, ...]
    encoder: Encoder


def encodable_columns(frame: pd.DataFrame) -> list[str]:
    """The text columns with few enough values to be one-hot encoded."""
    text = frame.columns.drop(usable_columns(frame))
    return [name for name in text if 2 <= frame[name].nunique() <= MAX_CATEGORIES]


def default_features(frame: pd.DataFrame, target: str) -> tuple[str, ...]:
    """All number and date columns but the target, row numbers, ids and mostly empty ones."""
    usable = [
        name
        for name in usable_columns(frame)
        if name != target and frame[name].notna().any() and not is_row_number(frame, name)
    ]
    sparse = mostly_empty(frame)
    return tuple([name for name in usable if name not in sparse] or usable)


def build(frame: pd.DataFrame, design: Design) -> Matrix:
    """The matrix of the rows that have a value in every column that the design uses."""
    used = list(dict.fromkeys(design.features + design.squared + design.logged))
    _check_design(frame, design, used)
    keep, left_out = sift(frame.index, _gaps_in(frame, [design.target, *used]))
    if not keep.any():
        raise TableError(
            f"No row has a value in every chosen column (most often: {left_out.mode()[0]}). "
            "Leave out the columns with many gaps."
        )
    # Categories come from the rows in use: any other would be a column of zeros.
    encoder = Encoder(design, tuple(_source(frame[name], name, keep) for name in used))
    if not encoder.names:
        raise TableError("The chosen text has the same value in every row. Add another feature.")
    _check_size(int(keep.sum()), len(encoder.names))

    rows = frame.loc[keep, used]
    x, problems = encoder.encode(rows)
    if len(problems):
        raise TableError(
            f"On line {problems.index[0]}, {problems.iloc[0]}. Remove that term from the model."
        )
    y = as_numbers(frame[design.target])[keep]
    return Matrix(x, y, encoder.names, rows.index, left_out, _notes(encoder), encoder)


def split(
    n: int, test_share: float = 0.3, seed: int = 0
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Positions of the training and the test rows, as scikit-learn's `train_test_split` gives."""
    if not 0 < test_share < 1:
        raise TableError("The test share must be more than 0% and less than 100%.")
    if not 0 <= seed < 2**32:
        raise TableError(f"The seed must be a whole number from 0 to {2**32 - 1:,}.")
    if n < 2:
        raise TableError("A split needs at least 2 rows: one to train on and one to test on.")
    tests = math.ceil(test_share * n)
    if tests >= n:
        raise TableError(
            f"A test share of {test_share:.0%} takes all {n} rows and leaves none to train on. "
            "Choose a smaller share."
        )
    # scikit-learn shuffles with the legacy generator, and the rows must be the same.
    order = np.random.RandomState(seed).permutation(n)
    return order[tests:], order[:tests]


def _check_design(frame: pd.DataFrame, design: Design, used: list[str]) -> None:
    target_named(frame, design.target)
    if not used:
        raise TableError("Choose at least one feature to predict from.")
    if design.target in used:
        raise TableError(f"“{design.target}” is what you predict, so it cannot be a feature too.")
    for name in used:
        column = column_named(frame, name)
        if not (is_number(column) or is_date(column)) and name in design.squared + design.logged:
            raise TableError(f"“{name}” holds text, which has no square and no log.")


def _check_size(rows: int, features: int) -> None:
    if features > MAX_FEATURES:
        raise TableError(
            f"That makes {features:,} features, counting one-hot columns and added terms. "
            f"The limit is {MAX_FEATURES}: choose fewer."
        )
    if rows * features > MAX_CELLS:
        raise TableError(
            f"{rows:,} rows × {features} features is over the limit of {MAX_CELLS:,} values. "
            f"Use fewer rows, or at most {MAX_CELLS // rows} features."
        )


def _gaps_in(frame: pd.DataFrame, names: list[str]) -> Iterable[Fault]:
    for name in names:
        if is_number(frame[name]):
            yield from gaps(name, as_numbers(frame[name]))
        else:
            yield f"no value for {name}", frame[name].isna().to_numpy()


def _source(column: pd.Series, name: str, rows: NDArray[np.bool_]) -> Source:
    if is_number(column) or is_date(column):
        return Source(name, origin=first_date(column))
    labels = column[rows].unique()
    if len(labels) > MAX_CATEGORIES:
        raise TableError(
            f"“{name}” holds {len(labels):,} different texts. "
            f"A text feature can have at most {MAX_CATEGORIES}: leave it out."
        )
    return Source(name, categories=tuple(sorted({_label(label) for label in labels})))


def _notes(encoder: Encoder) -> tuple[str, ...]:
    notes = []
    for source in encoder.sources:
        if source.origin is not None:
            start = str(source.origin).removesuffix(" 00:00:00")
            notes.append(f"“{source.name}” is counted in days since {start}.")
        elif len(source.categories) == 1:
            notes.append(
                f"“{source.name}” is “{source.categories[0]}” in every row used, "
                "so it adds no feature."
            )
        elif source.categories:
            notes.append(
                f"“{source.name}” is one-hot encoded: a 0/1 column for each value but the first, "
                f"“{source.categories[0]}”. Each weight is the difference from that one."
            )
    if encoder.design.logged:
        notes.append("log is the natural logarithm (base e).")
    return tuple(notes)


def _find_columns(frame: pd.DataFrame, sources: tuple[Source, ...]) -> list[pd.Series]:
    wanted = [source.name for source in sources]
    # A column with one feature's exact name cannot also stand in for another feature.
    spare = [name for name in frame.columns if name not in wanted]
    matches = {name: _matches(name, [name] if name in frame else spare) for name in wanted}
    if missing := [f"“{name}”" for name, found in matches.items() if not found]:
        raise TableError(
            f"The new rows have no column {' or '.join(missing)}. "
            "They need every column that the model was trained on."
        )
    for name, found in matches.items():
        if len(found) > 1:
            raise TableError(f"Several columns of the new rows could be “{name}”. Keep only one.")
    return [frame[found[0]] for found in matches.values()]


def _matches(wanted: str, names: Iterable[str]) -> list[str]:
    """`wanted` itself if it is among the names, or else all that differ by case and padding."""
    alike = [name for name in names if name.casefold().split() == wanted.casefold().split()]
    return [wanted] if wanted in alike else alike


def _read(column: pd.Series, source: Source) -> tuple[Floats, Fault]:
    """The column as numbers (category codes for text), and the cells that hold something else."""
    if source.categories:
        values = _codes(column, source.categories)
        expected = f"one of the values that the model knows ({', '.join(source.categories)})"
    elif source.origin is not None:
        # Only year-month-day text is safe to read: 03/04/2024 has two meanings.
        cells = column if is_date(column) else column.astype("str")
        dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)
        values = as_numbers(dates.dt.tz_localize(None), source.origin)
        expected = "a date"
    else:
        cells = column if is_number(column) else column.astype("str")
        values = as_numbers(pd.to_numeric(cells, errors="coerce"))
        expected = "a number"
    return values, (
        f"{source.name} is not {expected}",
        np.isnan(values) & column.notna().to_numpy(),
    )


def _codes(column: pd.Series, categories: tuple[str, ...]) -> Floats:
    positions, cells = column.factorize()
    found = (_matches(_label(cell), categories) for cell in cells)
    codes = [categories.index(match[0]) if len(match) == 1 else np.nan for match in found]
    # A gap has position −1, which takes the NaN at the end.
    return np.array([*codes, np.nan], dtype=np.float64).take(positions)


def _label(cell: object) -> str:
    # New rows that hold only "1" and "2" of the categories "1", "2", "3+" arrive as numbers.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
