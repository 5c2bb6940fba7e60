"""A column of text as dates."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg_io.reading.grid import Cells, Floats, Mask, blank_out, flat, mask, matches, sample
from linreg_io.reading.spelling import DATE, MONTHS, TIME, WEEKDAY, is_a

Moments = NDArray[np.datetime64]

_PART = r"q[1-4]|[0-9]+|[a-zà-ÿа-я]{3,}"
_BETWEEN = r"(?:st|nd|rd|th|m)?[-/., 年月]*"
_PARTS = (
    rf"^{WEEKDAY}(?P<a>{_PART})(?P<mark>{_BETWEEN})(?P<b>{_PART})"
    rf"(?:{_BETWEEN}(?P<c>[0-9]+))??[月日]?{TIME}$"
)
_MONTH_NUMBERS = {name: i for i, names in enumerate(MONTHS, 1) for name in names.split()} | {
    f"q{quarter}": 3 * quarter - 2 for quarter in range(1, 5)
}
_FIRST_SHORT_YEAR = 1969
_SLICE = 100_000
_NO_DATE = np.datetime64("NaT", "us")


@dataclass(frozen=True, eq=False)
class Dates:
    day_first: Moments
    month_first: Moments
    """The two readings. They differ only for cells like 03/04/2024; NaT is unreadable."""
    orders: frozenset[bool] = frozenset()
    """The values of day_first that some cell proves."""
    dotted: bool = False
    short_years: bool = False
    zoned: bool = False

    @property
    def open_cells(self) -> Mask:
        return np.asarray((self.day_first != self.month_first) & ~np.isnat(self.day_first))


def read_dates(cells: Cells) -> Dates:
    if all(is_a(r"\d{4}-\d\d-\d\d(?:[ t][\d:.]+)?", cell) for cell in sample(cells)):
        try:
            moments = cells.cast(pa.timestamp("us")).to_numpy(zero_copy_only=False)
            return Dates(moments, moments)
        except pa.ArrowInvalid:
            pass
    parts = [_read_slice(flat(cells[i : i + _SLICE])) for i in range(0, len(cells), _SLICE)]
    return Dates(
        np.concatenate([part.day_first for part in parts]),
        np.concatenate([part.month_first for part in parts]),
        frozenset(order for part in parts for order in part.orders),
        all(part.dotted for part in parts),
        any(part.short_years for part in parts),
        any(part.zoned for part in parts),
    )


def _read_slice(cells: Cells) -> Dates:
    encoded = pc.utf8_lower(cells).fill_null("").dictionary_encode()
    texts, rows = encoded.dictionary, encoded.indices.to_numpy()
    found = pc.extract_regex(blank_out(texts, pa.array(~matches(texts, DATE))), _PARTS)
    part = dict(zip((f.name for f in found.type), found.flatten(), strict=True))

    a, b, c = (_number(part[name]) for name in "abc")
    month_a, month_b = _month(part["a"]), _month(part["b"])
    year_first, three = a >= 1000, ~np.isnan(c)
    numeric = three & ~year_first & ~np.isnan(a + b)

    year = np.select([year_first, three], [a, c], b)
    short = year < 100
    year = np.where(short, _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100, year)
    month = np.select(
        [~np.isnan(month_a), ~np.isnan(month_b), year_first | three], [month_a, month_b, b], a
    )
    day = np.select([~three, year_first, ~np.isnan(month_a)], [1, c, b], a)

    seconds = _seconds(part)
    usual = _moments(year, month, day, seconds)
    swapped = np.where(numeric, _moments(year, day, month, seconds), usual)
    proven = {
        True: ~np.isnat(usual) & np.isnat(swapped),
        False: np.isnat(usual) & ~np.isnat(swapped),
    }
    return Dates(
        np.where(np.isnat(usual), swapped, usual)[rows],
        np.where(np.isnat(swapped), usual, swapped)[rows],
        frozenset(order for order, where in proven.items() if where.any()),
        dotted=bool(mask(pc.starts_with(part["mark"], "."))[numeric].all()),
        short_years=bool(short.any()),
        zoned=bool((_number(part["zone_hour"]) > 0).any()),
    )


def _number(texts: Cells) -> Floats:
    digits = blank_out(texts, pc.invert(pc.and_(pc.greater_equal(texts, "0"), pc.less(texts, ":"))))
    return np.asarray(digits.cast(pa.float64()).to_numpy(zero_copy_only=False))


def _month(texts: Cells) -> Floats:
    places = pc.index_in(texts, pa.array(list(_MONTH_NUMBERS))).fill_null(-1).to_numpy()
    return np.asarray(np.array([*_MONTH_NUMBERS.values(), np.nan])[places])


def _seconds(part: dict[str, Cells]) -> Floats:
    """Since midnight, in UTC where the cell names a zone."""
    hour, minute, second, zone_hour, zone_minute = (
        np.nan_to_num(_number(part[name]))
        for name in ("hour", "minute", "second", "zone_hour", "zone_minute")
    )
    morning, afternoon = mask(pc.equal(part["half"], "am")), mask(pc.equal(part["half"], "pm"))
    hour = np.where(morning | afternoon, hour % 12 + 12 * afternoon, hour)
    east = np.where(mask(pc.equal(part["zone_sign"], "-")), -1, 1)
    seconds = 3600 * (hour - east * zone_hour) + 60 * (minute - east * zone_minute) + second
    return np.where((hour <= 24) & (minute < 60) & (second < 61), seconds, np.nan)


def _moments(year: Floats, month: Floats, day: Floats, seconds: Floats) -> Moments:
    valid = (year < 3000) & (month >= 1) & (month <= 12) & (day >= 1) & ~np.isnan(seconds)
    months = np.where(valid, 12 * (year - 1970) + month - 1, 0).astype(int).astype("M8[M]")
    days = months.astype("M8[D]") + np.where(valid, day - 1, 0).astype(int)
    valid &= days.astype("M8[M]") == months
    time = np.round(np.nan_to_num(seconds) * 1e6).astype(np.int64).astype("m8[us]")
    return np.where(valid, days + time, _NO_DATE)
