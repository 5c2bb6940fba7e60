"""Rows of a table as rows of numbers, the same way for training and for new rows."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linreg_core.checks import Array
from linreg_io.messages import listing, quote, say
from linreg_io.prepare.columns import as_numbers, folded, is_date, is_number
from linreg_io.table import TableError

MAX_FEATURES = 100
"""Columns of the matrix: one-hot columns and added terms count."""
MAX_CELLS = 10_000_000
"""Rows × features, which holds the matrix to 80 MB."""
_LARGEST_ROOT = math.sqrt(np.finfo(np.float64).max)

Mask = NDArray[np.bool_]
# A reason, and the rows that it applies to.
Fault = tuple[str, Mask]


@dataclass(frozen=True)
class Source:
    """A column that the model reads. A date has an origin, and text has categories.

    A square is taken around `centre`. Far from zero, x² is so nearly a multiple of x that
    descent cannot tell their weights apart. (x − centre)² gives the same curves, and it can.
    """

    name: str
    origin: pd.Timestamp | None = None
    categories: tuple[str, ...] = ()
    centre: float = 0.0


@dataclass(frozen=True)
class Encoder:
    """The model's columns are the sources (text one-hot), then the squares, then the logs."""

    sources: tuple[Source, ...]
    squared: tuple[Source, ...] = ()
    logged: tuple[Source, ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A distinct name for each column of the matrix."""
        names: list[str] = []
        for source in self.sources:
            one_hot = [f"{source.name} = {category}" for category in source.categories[1:]]
            names += one_hot if source.categories else [source.name]
        names += [f"{source.name}²" for source in self.squared]
        names += [f"log({source.name})" for source in self.logged]
        return tuple(
            f"{name} ({place + 1})" if name in names[:place] else name
            for place, name in enumerate(names)
        )

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The names, with each square as the descent sees it."""
        labels = list(self.names)
        for place, _, source in self._centred():
            sign = "−" if source.centre > 0 else "+"
            labels[place] = f"({source.name} {sign} {abs(source.centre):.15g})²"
        return tuple(labels)

    def _centred(self) -> Iterator[tuple[int, int, Source]]:
        """For each centred square: its column, the column of its source, and the source."""
        first = len(self.names) - len(self.logged) - len(self.squared)
        for place, source in enumerate(self.squared, first):
            before = self.sources[: self.sources.index(source)]
            if source.centre:
                yield place, len(Encoder(before).names), source

    def multiplied_out(self, weights: Array, undo: bool = False) -> Array:
        """(m…, b) for plain squares, since w·(x − c)² = w·x² − 2cw·x + c²w."""
        result = weights.copy()
        for square, linear, source in self._centred():
            w = -weights[..., square] if undo else weights[..., square]
            result[..., linear] -= 2 * source.centre * w
            result[..., -1] += source.centre**2 * w
        return result

    def encode(self, frame: pd.DataFrame) -> tuple[Array, pd.Series]:
        """x of shape (len(frame), k), and the reason for each line whose row of x is NaN."""
        self._check_size(len(frame))
        values, faults = {}, []
        for source in self.sources:
            column = frame[self.column_for(source, frame.columns)]
            values[source], reason = _read(column, source)
            faults += [*gaps(source.name, column), (reason, np.isnan(values[source]))]
        for source in self.squared:
            reason = say("{name} is too large to square", name=source.name)
            faults.append((reason, abs(values[source] - source.centre) > _LARGEST_ROOT))
        for source in self.logged:
            reason = say("{name} is 0 or less, so it has no log", name=source.name)
            faults.append((reason, values[source] <= 0))
        keep, problems = sift(frame.index, faults)

        x = np.empty((len(frame), len(self.names)), order="F")
        with np.errstate(all="ignore"):
            for place, term in enumerate(self._terms(values)):
                x[:, place] = term
        x[~keep] = np.nan
        return x, problems

    def _terms(self, values: Mapping[Source, Array]) -> Iterator[Array]:
        for source in self.sources:
            if source.categories:
                yield from (values[source] == code for code in range(1, len(source.categories)))
            else:
                yield values[source]
        yield from ((values[source] - source.centre) ** 2 for source in self.squared)
        yield from (np.log(values[source]) for source in self.logged)

    def column_for(self, source: Source, names: pd.Index) -> str:
        if source.name in names:
            return source.name
        # A column with one feature's exact name cannot also stand in for another feature.
        spare = names.difference([other.name for other in self.sources])
        found: list[str] = [name for name in spare if folded(name) == folded(source.name)]
        if len(found) != 1:
            raise TableError(
                say(
                    "The new rows need exactly one column {name}. Their columns are: {names}.",
                    name=quote(source.name),
                    names=listing([quote(name) for name in names]),
                )
            )
        return found[0]

    def _check_size(self, rows: int) -> None:
        if (features := len(self.names)) > MAX_FEATURES:
            raise TableError(
                say(
                    "That makes {n:,} features, counting one-hot columns and added terms. "
                    "The limit is {most}: choose fewer.",
                    n=features,
                    most=MAX_FEATURES,
                )
            )
        if rows * features > MAX_CELLS:
            raise TableError(
                say(
                    "{rows:,} rows × {n} features is over the limit of {most:,} values. "
                    "Use fewer rows, or at most {fewer} features.",
                    rows=rows,
                    n=features,
                    most=MAX_CELLS,
                    fewer=MAX_CELLS // rows,
                )
            )


def gaps(name: str, column: pd.Series) -> Iterator[Fault]:
    yield say("no value for {name}", name=name), column.isna().to_numpy()
    if is_number(column):
        yield say("{name} is infinite", name=name), np.isinf(as_numbers(column))


def sift(lines: pd.Index, faults: Iterable[Fault]) -> tuple[Mask, pd.Series]:
    """A mask of the rows without a fault, and the first reason for each of the other lines."""
    keep = np.ones(len(lines), dtype=np.bool_)
    first = np.zeros(len(lines), dtype=np.int16)
    reasons: list[str] = []
    for reason, rows in faults:
        first[rows & keep] = len(reasons)
        keep &= ~rows
        reasons.append(reason)
    worded = pd.array(reasons, dtype="str").take(first[~keep])
    return keep, pd.Series(worded, index=lines[~keep], name="reason")


def _read(column: pd.Series, source: Source) -> tuple[Array, str]:
    """The column as numbers (codes for categories), and what to say where it holds none."""
    if source.categories:
        known = {folded(category): code for code, category in enumerate(source.categories)}
        places, cells = column.factorize()
        # New rows that hold only "1" and "2" of the categories "1", "2", "3+" arrive as numbers.
        texts = (f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in cells)
        # A gap has the place −1, which takes the NaN at the end.
        codes = np.array([*(known.get(folded(text), np.nan) for text in texts), np.nan])
        return codes.take(places), say(
            "{name} is not one of the values that the model knows ({values})",
            name=source.name,
            values=", ".join(source.categories),
        )
    if source.origin is not None:
        if not is_date(column):
            # Only year-month-day text is safe to read: 03/04/2024 has two meanings.
            dates = pd.to_datetime(
                column.astype("str"), format="ISO8601", errors="coerce", utc=True
            )
            column = dates.dt.tz_localize(None)
        return as_numbers(column, source.origin), say("{name} is not a date", name=source.name)
    if not is_number(column):
        column = pd.to_numeric(column.astype("str"), errors="coerce")
    return as_numbers(column), say("{name} is not a number", name=source.name)
