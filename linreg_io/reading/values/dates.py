"""A column of text as dates."""

import re
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from linreg_io.reading.grid import Floats
from linreg_io.reading.spelling import MONTHS, TIME, WEEKDAY, Kind, kind_of
from linreg_io.reading.values.shapes import Shape

Moments = NDArray[np.datetime64]

_PART = r"q2|2+|[a-zà-ÿа-я]{3,}"
_BETWEEN = r"(?:st|nd|rd|th|m)?[-/., 年月]*"
_PARTS = re.compile(
    rf"{WEEKDAY}(?P<a>{_PART})(?P<mark>{_BETWEEN})(?P<b>{_PART})"
    rf"(?:{_BETWEEN}(?P<c>2+))??[月日]?{TIME}",
    re.IGNORECASE,
)
_MONTH_NUMBERS = {name: i for i, names in enumerate(MONTHS, 1) for name in names.split()}
_MONTH_STARTS = np.arange("1000-01", "3000-02", dtype="M8[M]").astype("M8[us]")
_FIRST_SHORT_YEAR = 1969
_NO_DATE = np.datetime64("NaT", "us")


@dataclass(eq=False)
class Dates:
    values: Moments
    """With the day first, where a cell like 03/04/2024 leaves the choice. NaT is unreadable."""
    month_first: Moments
    orders: set[bool] = field(default_factory=set)
    """The values of day_first that some cell proves."""
    dotted: bool = True
    traits: set[str] = field(default_factory=set)


def read_dates(shapes: list[Shape], size: int) -> Dates:
    dates = Dates(np.full(size, _NO_DATE), np.full(size, _NO_DATE))
    for shape in shapes:
        if kind_of(shape.text) is Kind.DATE and (parts := _PARTS.fullmatch(shape.text)):
            dates.values[shape.rows], dates.month_first[shape.rows] = _read(shape, parts, dates)
    return dates


def _read(shape: Shape, parts: re.Match[str], dates: Dates) -> tuple[Moments, Moments]:
    """Both readings of the cells of one shape. What they prove is added to `dates`."""

    def number(part: str) -> Floats:
        places = [i for i in range(*parts.span(part)) if not shape.text[i].isalpha()]
        return shape.number(places) if places else np.zeros(1)

    numeric = [part for part in "abc" if parts[part] and parts[part].isdigit()]
    word = next((part for part in "ab" if part not in numeric), None)
    year_first = len(parts[numeric[0]]) == 4
    year = number(year_part := numeric.pop(0 if year_first else -1))
    if len(parts[year_part]) == 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
        dates.traits.add("short years")
    rest = [number(part) for part in numeric]
    if word:
        named = _MONTH_NUMBERS.get(parts[word].lower())
        rest.insert(0, np.array([named], float) if named else 3 * number(word) - 2)
    first, second = (*rest, np.ones(1))[:2]

    hour, minute, second_of_minute = number("hour"), number("minute"), number("second")
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
    zone = (60 * number("zone_hour") + number("zone_minute")) * (-1 if parts["west"] else 1)
    if zone.any():
        dates.traits.add("zones")
    time = 3600 * hour + 60 * (minute - zone) + second_of_minute
    time = np.where((hour <= 24) & (minute < 60) & (second_of_minute < 61), time, np.nan)

    month_first = _moments(year, first, second, time)
    if word or year_first or len(rest) == 1:
        return month_first, month_first
    day_first = _moments(year, second, first, time)
    no_day, no_month = np.isnat(day_first), np.isnat(month_first)
    dates.orders |= set(np.unique(no_month[no_day != no_month]).tolist())
    dates.dotted &= parts["mark"].startswith(".")
    return np.where(no_day, month_first, day_first), np.where(no_month, day_first, month_first)


def _moments(year: Floats, month: Floats, day: Floats, seconds: Floats) -> Moments:
    valid = (year >= 1000) & (year < 3000) & (month >= 1) & (month <= 12) & (day >= 1)
    months = np.where(valid, 12 * (year - 1000) + month - 1, 0).astype(int)
    days = _MONTH_STARTS[months] + (day - 1).astype(int) * np.timedelta64(1, "D")
    valid = valid & (days < _MONTH_STARTS[months + 1]) & ~np.isnan(seconds)
    time = np.round(np.nan_to_num(seconds) * 1e6).astype(np.int64).astype("m8[us]")
    return np.where(valid, days + time, _NO_DATE)
