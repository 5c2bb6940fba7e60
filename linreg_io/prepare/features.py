"""From a table and a choice of columns to the matrix of a model, and its split."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_core.checks import Array, Indices
from linreg_io.messages import listing, quote, say
from linreg_io.prepare.columns import (
    MAX_CATEGORIES,
    as_numbers,
    count_categories,
    folded,
    is_date,
    is_number,
    unfit_columns,
)
from linreg_io.prepare.encoder import Encoder, Source, gaps, sift
from linreg_io.table import TableError


@dataclass(frozen=True)
class Design:
    """What to predict, and from what. `squared` and `logged` each add a term for a feature."""

    target: str
    features: tuple[str, ...]
    squared: tuple[str, ...] = ()
    logged: tuple[str, ...] = ()
    centre_squares: bool = True

    @property
    def columns(self) -> list[str]:
        return [*self.features, self.target]


@dataclass(frozen=True, eq=False)
class Matrix:
    """x (n, k) and y (n,) from the table's `lines`. `left_out` maps other lines to a reason."""

    x: Array
    y: Array
    lines: pd.Index
    left_out: pd.Series
    notes: tuple[str, ...]
    encoder: Encoder


def build(frame: pd.DataFrame, design: Design) -> Matrix:
    """The rows that have a value in every column in use. A gap elsewhere costs no row."""
    _check(frame, design)
    faults = (fault for name in design.columns for fault in gaps(name, frame[name]))
    keep, left_out = sift(frame.index, faults)
    if not keep.any():
        raise TableError(
            say(
                "No row has a value in every chosen column (most often: {reason}). "
                "Choose columns with fewer gaps.",
                reason=left_out.mode()[0],
            )
        )
    rows = frame.loc[keep, design.columns] if len(left_out) else frame
    sources = {name: _source(frame[name], rows[name], design) for name in design.features}
    squared, logged = (tuple(sources[n] for n in term) for term in (design.squared, design.logged))
    encoder = Encoder(tuple(sources.values()), squared, logged)
    if not encoder.names:
        raise TableError(say("The chosen text is the same in every row. Add another feature."))
    x, problems = encoder.encode(rows)
    if len(problems):
        raise TableError(
            say(
                "Line {line} cannot be used: {reason}. Remove that term from the model.",
                line=problems.index[0],
                reason=problems.iloc[0],
            )
        )
    y = as_numbers(rows[design.target])
    return Matrix(x, y, rows.index, left_out, tuple(_notes(rows, encoder)), encoder)


def split(n: int, test_share: float, seed: int) -> tuple[Indices, Indices]:
    """Positions of the training and the test rows, as scikit-learn's `train_test_split` gives."""
    if (tests := math.ceil(test_share * n)) >= n:
        raise TableError(
            say(
                "A test share of {share:.0%} leaves none to train on. Choose a smaller share.",
                share=test_share,
            )
        )
    # scikit-learn shuffles with the legacy generator, and the rows must be the same.
    order = np.random.RandomState(seed).permutation(n)
    return order[tests:], order[:tests]


def _check(frame: pd.DataFrame, design: Design) -> None:
    if not design.features:
        raise TableError(say("Choose at least one feature to predict from."))
    for name in design.columns:
        if name not in frame.columns:
            raise TableError(say("This table has no column {name}.", name=quote(name)))
    target = quote(design.target)
    if not is_number(frame[design.target]):
        raise TableError(say("To be predicted, the column {name} must hold numbers.", name=target))
    if design.target in design.features:
        raise TableError(say("{name} is what you predict, so it cannot be a feature.", name=target))
    for name in design.squared + design.logged:
        if not (is_number(frame[name]) or is_date(frame[name])):
            raise TableError(
                say("{name} holds text, which has no square or log.", name=quote(name))
            )


def _source(whole: pd.Series, column: pd.Series, design: Design) -> Source:
    """Categories come from the rows in use, `column`: any other would be a feature of zeros."""
    name = str(column.name)
    if is_number(column) or is_date(column):
        origin = pd.Timestamp(whole.min()) if is_date(column) else None
        centred = design.centre_squares and name in design.squared
        return Source(name, origin, centre=_middle(as_numbers(column, origin)) if centred else 0.0)
    if count_categories(column) > MAX_CATEGORIES:
        reason = unfit_columns(column.to_frame())[name]
        raise TableError(say("{name} cannot be used. {reason}", name=quote(name), reason=reason))
    labels = (" ".join(texts[0].split()) for texts in _spellings(column))
    return Source(name, categories=tuple(sorted(labels, key=folded)))


def _middle(values: Array) -> float:
    """The mean, with no more digits than the spread calls for."""
    with np.errstate(all="ignore"):
        mean, spread = float(values.mean()), float(values.std())
    return round(mean, 1 - math.floor(math.log10(spread))) if 0 < spread < math.inf else 0.0


def _spellings(column: pd.Series) -> list[list[str]]:
    """For each category, the ways that it is written, the commonest first."""
    found: dict[str, list[str]] = {}
    for text in map(str, column.value_counts().index):
        found.setdefault(folded(text), []).append(text)
    return list(found.values())


def _notes(rows: pd.DataFrame, encoder: Encoder) -> Iterator[str]:
    for source in encoder.sources:
        name = quote(source.name)
        if source.origin is not None:
            start = str(source.origin).removesuffix(" 00:00:00")
            yield say("{name} is counted in days since {start}.", name=name, start=start)
        if source.centre:
            yield say(
                "{name} is centred before it is squared. That gives the same curve, and lets the "
                "descent arrive. In the data's own units the square is multiplied out.",
                name=name,
            )
        if not source.categories:
            continue
        for texts in _spellings(rows[source.name]):
            if len(texts) > 1:
                same = listing([quote(text) for text in texts])
                yield say("In {name}, these count as one category: {same}.", name=name, same=same)
        first = quote(source.categories[0])
        if len(source.categories) == 1:
            yield say("{name} is always {first}, so it adds no feature.", name=name, first=first)
        else:
            yield say(
                "{name} is one-hot encoded: a 0/1 column for each value but the first, {first}. "
                "Each weight is the difference from that one.",
                name=name,
                first=first,
            )
    if encoder.logged:
        yield say("log is the natural logarithm (base e).")
