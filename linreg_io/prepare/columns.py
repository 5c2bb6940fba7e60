"""What each column of a table is good for, and which to start from."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from linreg_core.checks import Array
from linreg_io.messages import quote, say
from linreg_io.table import TableError

MAX_CATEGORIES = 12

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


def default_xy(frame: pd.DataFrame, x: str = "", y: str = "") -> tuple[str, str]:
    """y is the last number column, and x the first other number or date column.

    Row numbers, constant columns and mostly empty ones are the last resort. A given x or y stays,
    if that leaves a column for the other. The two are never the same.
    """
    filled = [name for name in usable_columns(frame) if frame[name].notna().any()]
    numbers = [name for name in filled if is_number(frame[name])]
    if not numbers:
        raise TableError(say("This table has no column of numbers, so there is no line to fit."))
    if len(filled) < 2:
        raise TableError(
            say(
                "Only the column {name} holds numbers. "
                "A line needs two columns: numbers or dates for x, and numbers for y.",
                name=quote(filled[0]),
            )
        )
    constant = {name: frame[name].min() == frame[name].max() for name in filled}
    label = {name: is_row_number(frame, name) for name in filled}
    sparse = mostly_empty(frame)
    # A row number makes a usable x (it is the order of the rows), but never a useful y.
    from_right = numbers[::-1]
    ys = sorted(from_right, key=lambda name: (label[name], constant[name], name in sparse))
    xs = sorted(filled, key=lambda name: (constant[name], label[name], name in sparse))
    up = y or next((name for name in ys if name != x), ys[0])
    across = next(name for name in (x, *xs) if name not in ("", up))
    # A constant x has no slope. A constant y, further right, at least has a flat line.
    if not (x or y) and constant[across] and across == numbers[-1]:
        return up, across
    return across, up


def as_numbers(column: pd.Series, origin: pd.Timestamp | None = None) -> Array:
    """A column as floats with NaN for gaps. Dates become days since `origin`."""
    if column.dtype == np.float64:
        return column.to_numpy()
    if origin is not None:
        column = (column - origin) / np.timedelta64(1, "D")
    return np.where(column.isna(), np.nan, column.to_numpy(dtype=np.float64))


def folded(text: str) -> str:
    """Names and categories are the same whatever their case and padding."""
    return " ".join(text.casefold().split())


def count_categories(column: pd.Series) -> int:
    texts = column.dropna().unique()
    # Folding a million names would take a second, and leave far too many all the same.
    return len(texts) if len(texts) > 1000 else len({folded(str(text)) for text in texts})


def unfit_columns(frame: pd.DataFrame) -> dict[str, str]:
    """The columns that cannot be a feature, each with the reason."""
    reasons = {}
    for name in frame.columns.drop(usable_columns(frame)):
        if (n := count_categories(frame[name])) > MAX_CATEGORIES:
            reasons[name] = say(
                "There are {n:,} different texts, and a text feature can have at most {most}.",
                n=n,
                most=MAX_CATEGORIES,
            )
        elif n < 2:
            reasons[name] = say("The text is the same in every row.")
    return reasons


def poor_features(frame: pd.DataFrame) -> dict[str, str]:
    """The columns that are a feature only when asked for, each with the reason."""
    usable, sparse, reasons = usable_columns(frame), mostly_empty(frame), {}
    for name in frame.columns:
        if name not in usable:
            reasons[name] = say("Text is used only if you choose it.")
        elif name in sparse or frame[name].isna().all():
            reasons[name] = say("Most cells are empty.")
        elif is_row_number(frame, name):
            reasons[name] = say("Row numbers and ids are no measurements.")
    return reasons


def default_features(frame: pd.DataFrame, target: str) -> tuple[str, ...]:
    """All columns but the target and the poor ones. Failing that, any that has values."""
    poor, unfit = poor_features(frame), unfit_columns(frame)
    others = [n for n in frame.columns if n != target and n not in unfit and frame[n].notna().any()]
    good = [name for name in others if name not in poor]
    return tuple(good or [name for name in others if not is_row_number(frame, name)] or others)


def _words(name: str) -> str:
    """A name in lower-case words: "PassengerId" and "passenger_id" give "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|[#№]", spaced.casefold()))
