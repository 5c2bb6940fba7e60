"""Choose x and y among a table's columns, and take the points from them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from linreg_io.table import TableError

Floats = NDArray[np.float64]
# A reason, and a mask of the rows that it applies to.
Fault = tuple[str, NDArray[np.bool_]]

# These patterns match a name as `_words` spells it.
_ID_NAME = re.compile(r"(.+ )?(id|uid)( no| number)?|id .+|(user|customer|order|row|item)id")
_COUNTER_NAME = re.compile(
    r"(.+ )?(no|nr|num|number|#|№)|№ .+|rows?|line|rownames?|index|idx|obs|observation|case|record"
    r"|serial|sn|sno|номер"
)
_NO_NAME = re.compile(r"|(unnamed|column|col|level)( column)?( \d+)?")
_AXIS_NAME = re.compile(
    r"\b(t|time|step|epoch|period|age|(year|quarter|month|week|day|hour|minute|second)s?)\b"
)
# A measured column may count 1, 2, 3, … by chance in a short table, but hardly in a long one.
_LONG_COUNT = 30


@dataclass(frozen=True, eq=False)
class Points:
    """The rows that have both an x and a y.

    Where x is a date, it counts the days since `origin`. `left_out` maps the line of every
    other row to the reason.
    """

    x: Floats
    y: Floats
    origin: pd.Timestamp | None
    left_out: pd.Series


def is_number(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def is_date(column: pd.Series) -> bool:
    return is_datetime64_any_dtype(column)


def number_columns(frame: pd.DataFrame) -> list[str]:
    """The columns that can be y."""
    return [name for name in frame.columns if is_number(frame[name])]


def usable_columns(frame: pd.DataFrame) -> list[str]:
    """The columns that can be x: numbers and dates."""
    return [name for name in frame.columns if is_number(frame[name]) or is_date(frame[name])]


def is_row_number(frame: pd.DataFrame, name: str) -> bool:
    """Whether a column only labels the rows, as a row number or an id does.

    Name and values must agree: "year" is data though it counts up, and so is a price "index".
    """
    if not is_number(frame[name]):
        return False
    values = as_numbers(frame[name].dropna())
    if values.size == 0 or not np.isfinite(values).all() or (values != np.round(values)).any():
        return False
    words = _words(name)
    if _ID_NAME.fullmatch(words):
        return True
    if _AXIS_NAME.search(words):
        return False

    steps = np.diff(values)
    # A spreadsheet numbers the first row under the names 2.
    counts = values[0] in (0, 1, 2) and bool((steps == 1).all())
    # A filtered or shuffled table keeps its old row numbers, each of them once.
    if _COUNTER_NAME.fullmatch(words):
        is_first = name == frame.columns[0]
        return counts or (is_first and frame[name].dropna().is_unique)
    if name != frame.columns[0] or len(usable_columns(frame)) <= 2:
        return False
    if _NO_NAME.fullmatch(words):
        return counts or (words.startswith("unnamed") and frame[name].is_unique)
    # R calls an unnamed index "X", but beside a "y" it is the x of a textbook table.
    if words == "x" and "y" in map(_words, frame.columns):
        return False
    return counts and values.size >= _LONG_COUNT


def mostly_empty(frame: pd.DataFrame) -> set[str]:
    """The columns that would cost more than half of the rows, and so make poor defaults."""
    filled = frame[usable_columns(frame)].count()
    return set(filled.index[2 * filled < filled.max()])


def default_xy(frame: pd.DataFrame) -> tuple[str, str]:
    """y is the last number column, and x the first other number or date column.

    Row numbers, constant columns and mostly empty ones are the last resort.
    """
    filled = [name for name in usable_columns(frame) if frame[name].notna().any()]
    numbers = [name for name in filled if is_number(frame[name])]
    if not numbers:
        raise TableError("This table has no column of numbers, so there is no line to fit.")
    if len(filled) < 2:
        raise TableError(
            f"Only the column “{filled[0]}” holds numbers. "
            "A line needs two columns: numbers or dates for x, and numbers for y."
        )
    constant = {name: frame[name].min() == frame[name].max() for name in filled}
    label = {name: is_row_number(frame, name) for name in filled}
    sparse = mostly_empty(frame)
    # A row number makes a usable x (it is the order of the rows), but never a useful y.
    y = min(reversed(numbers), key=lambda name: (label[name], constant[name], name in sparse))
    others = [name for name in filled if name != y]
    x = min(others, key=lambda name: (constant[name], label[name], name in sparse))
    # A constant x has no slope. A constant y, further right, at least has a flat line.
    if constant[x] and x == numbers[-1]:
        return y, x
    return x, y


def pick_points(frame: pd.DataFrame, x: str, y: str) -> Points:
    """The points (x, y). A gap in any other column costs no row."""
    x_column, y_column = column_named(frame, x), target_named(frame, y)
    if not (is_number(x_column) or is_date(x_column)):
        raise TableError(f"The column “{x}” holds text. Choose numbers or dates for x.")
    origin = first_date(x_column)
    xs, ys = as_numbers(x_column, origin), as_numbers(y_column)
    faults = [*gaps(x, xs), *gaps(y, ys)]
    if x != y:
        faults.insert(0, (f"no value for {x} or {y}", np.isnan(xs) & np.isnan(ys)))
    keep, left_out = sift(frame.index, faults)
    if not keep.any():
        raise TableError(f"No row has a value for both “{x}” and “{y}”. Choose other columns.")
    if len(left_out):
        xs, ys = xs[keep], ys[keep]
    return Points(xs, ys, origin, left_out)


def column_named(frame: pd.DataFrame, name: str) -> pd.Series:
    if name not in frame.columns:
        raise TableError(f"This table has no column “{name}”.")
    return frame[name]


def target_named(frame: pd.DataFrame, name: str) -> pd.Series:
    column = column_named(frame, name)
    if not is_number(column):
        raise TableError(f"To be predicted, a column must hold numbers, and “{name}” does not.")
    return column


def first_date(column: pd.Series) -> pd.Timestamp | None:
    """The earliest date of a date column, and None for any other column."""
    return pd.Timestamp(column.min()) if is_date(column) and column.notna().any() else None


def as_numbers(column: pd.Series, origin: pd.Timestamp | None = None) -> Floats:
    """A column as floats with NaN for gaps. Dates become days since `origin`."""
    if column.dtype == np.float64:
        return column.to_numpy()
    if origin is not None:
        column = (column - origin) / np.timedelta64(1, "D")
    return np.where(column.isna(), np.nan, column.to_numpy(dtype=np.float64))


def gaps(name: str, values: Floats) -> list[Fault]:
    return [(f"no value for {name}", np.isnan(values)), (f"{name} is infinite", np.isinf(values))]


def sift(lines: pd.Index, faults: Iterable[Fault]) -> tuple[NDArray[np.bool_], pd.Series]:
    """A mask of the rows without a fault, and the first reason for each of the other lines."""
    keep = np.ones(len(lines), dtype=np.bool_)
    first = np.zeros(len(lines), dtype=np.intp)
    reasons: list[str] = []
    for reason, rows in faults:
        first[rows & keep] = len(reasons)
        keep &= ~rows
        reasons.append(reason)
    worded = pd.array(reasons, dtype="str").take(first[~keep])
    return keep, pd.Series(worded, index=lines[~keep], name="reason")


def _words(name: str) -> str:
    """A name in lower-case words: "PassengerId" and "passenger_id" give "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|[#№]", spaced.casefold()))
