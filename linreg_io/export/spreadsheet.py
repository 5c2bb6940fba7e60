"""CSV that is safe to open in a spreadsheet."""

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(frame: pd.DataFrame) -> bytes:
    """The frame without its index, with numbers at full precision.

    The BOM tells Excel that the file is UTF-8.
    """
    safe = frame.apply(_safe_column).rename(columns=_safe_cell)
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _safe_column(column: pd.Series) -> pd.Series:
    if is_numeric_dtype(column) or is_datetime64_any_dtype(column):
        return column
    return column.astype(object).map(_safe_cell)


def _safe_cell(cell: object) -> object:
    """An apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and cell.lstrip(" \n").startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
