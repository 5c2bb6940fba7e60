"""Where the table starts, and what its columns are called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linreg_io.messages import say
from linreg_io.reading.grid import Grid
from linreg_io.reading.spelling import (
    LINKING_WORD,
    SCALE,
    UNIT,
    VALUES,
    Kind,
    is_a,
    is_plain,
    kind_of,
)
from linreg_io.table import ReadOptions, TableError

Row = tuple[str, ...]

_HEAD_ROWS = 300
_HEAD_CELLS = 30_000
_MOST_DETAIL_ROWS = 20
_UNIT_CELL = rf"\(.*\)|\[.*\]|(?:in )?(?:{UNIT}|{SCALE})|[-–]|units?|[ymd]+(?:[-/.][ymd]+)+"
_SENTENCE = rf".*, (?:{LINKING_WORD}) .*|.* (?:{LINKING_WORD}) .*[^\W\d]{{3}}[.:!]"


@dataclass(frozen=True, eq=False)
class Header:
    row: int | None
    """The grid's row of names, if it has one."""
    first_data_row: int
    names: Row
    """As the file gives them: some may be empty or repeated."""
    value_columns: tuple[int, ...]
    """The columns that seem to hold numbers or dates."""
    units: Mapping[int, str]
    units_row: int | None = None


def find_header(grid: Grid, options: ReadOptions) -> Header:
    """Find the first row of numbers, then look upwards for names."""
    line = options.header_row
    tops = (grid.columns[i].is_valid().index(True).as_py() for i in grid.used)
    start = _row_at(grid, line) if line else min(tops)
    size = max(12, min(_HEAD_ROWS, _HEAD_CELLS // len(grid.columns)))
    rows = grid.rows(start, start + size)
    kinds = [[kind_of(cell) for cell in row] for row in rows]
    profile = _profile(kinds[1:] if line else kinds)
    with_values = sum(any(kind in VALUES for kind in row) for row in kinds)
    if not options.needs_line and 3 * with_values < sum(map(any, rows)):
        profile = {}

    if line is None and profile:
        named, first = _locate(rows, kinds, profile)
    else:
        named, first = (None, 0) if line == 0 else (0, 1)
    if named is None:
        return Header(None, start + first, ("",) * len(grid.columns), tuple(profile), {})

    names = _names(rows, named, automatic=line is None)
    below = named + 1
    if profile and below < len(rows) and _is_units_row(rows[below]):
        units = {i: u.strip("()[]") for i, u in enumerate(rows[below]) if u.strip("-–")}
        return Header(start + named, start + below + 1, names, tuple(profile), units, start + below)
    return Header(start + named, start + below, names, tuple(profile), {})


def unique_names(names: Sequence[str]) -> list[str]:
    """Repeats are numbered from 2, and never take a name that another column has."""
    taken, seen, result = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        if seen[name] == 1:
            result.append(name)
            continue
        while f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        result.append(f"{name} ({seen[name]})")
    return result


def _row_at(grid: Grid, line: int) -> int:
    row = int(np.searchsorted(grid.lines, line))
    if row + 1 >= len(grid.lines) or grid.lines[row] != line or not any(grid.rows(row, row + 1)[0]):
        message = say(
            "Line {line} cannot be the header: it is empty or has no rows below it. "
            "Choose the line with the column names, or 0 if there is none.",
            line=line,
        )
        raise TableError(message)
    return row


def _profile(kinds: list[list[Kind]]) -> dict[int, Kind]:
    """The columns of numbers or dates, judged on the rows that resemble the commonest one."""
    shapes = [frozenset(i for i, kind in enumerate(row) if kind in VALUES) for row in kinds]
    votes = Counter(shape for shape in shapes if shape)
    if not votes:
        return {}
    # Wide rows weigh more than the details above a table, but a single wide row is a stray.
    common = [shape for shape in votes if votes[shape] > 1 and len(shape) > 1] or votes
    usual = max(common, key=lambda shape: (votes[shape] * len(shape) ** 2, len(shape)))
    alike = [row for row, s in zip(kinds, shapes, strict=True) if 2 * len(s & usual) >= len(usual)]
    profile = {}
    for column, cells in enumerate(zip(*alike, strict=True)):
        kind = max(VALUES, key=cells.count)
        if column in usual or cells.count(kind) > max(cells.count(Kind.TEXT), len(cells) // 2):
            profile[column] = kind
    return profile


def _locate(
    rows: list[Row], kinds: list[list[Kind]], profile: Mapping[int, Kind]
) -> tuple[int | None, int]:
    """The row of names, and the first row of data where there is none."""
    width = len(profile)
    values = [sum(row[c] is kind for c, kind in profile.items()) for row in kinds]
    words = [
        sum(_is_word(cells[c], row[c], kind) for c, kind in profile.items())
        for cells, row in zip(rows, kinds, strict=True)
    ]
    sound = [i for i in range(len(rows)) if 2 * values[i] > width and not words[i]]
    anchor = sound[0] if sound else values.index(max(values))
    for seen, (last, following) in enumerate(pairwise(sound[:_MOST_DETAIL_ROWS]), 1):
        # A few rows of numbers with no names above them, then a gap and a named table, are details.
        gap = not all(any(row) for row in rows[last:following])
        if gap and words[following - 1] == width and width not in words[:last]:
            anchor = following if 2 * seen < len(sound) else anchor
            break
    if _numbers_are_names(rows[anchor], rows[anchor + 1 :], profile):
        return anchor, anchor + 1

    def could_name(i: int) -> bool:
        named = sum(bool(rows[i][c]) for c in profile)
        lone_title = named == 1 and bool(rows[i][0]) and 0 in profile
        if (lone_title and width > 1) or _is_sentence(rows[i]):
            return False
        return words[i] > 0 and 2 * named >= width

    above = [i for i in reversed(range(anchor + 1)) if could_name(i)]
    comments = {i for i in range(anchor + 1) if re.match(r"(?:#|//|%) ", rows[i][0])}
    plain = [i for i in above if i not in comments]
    # A comment holds the names, as NumPy writes them, unless it follows a row of names.
    if not plain or not comments.issuperset(range(plain[0] + 1, above[0] + 1)):
        plain = above
    # Names are mostly words. Failing that, "size,2020" on top is names and not a bad row.
    wordy = [i for i in plain if words[i] > values[i]]
    if not wordy:
        first = anchor
        while first > 0 and values[first - 1] + kinds[first - 1].count(Kind.GAP) >= max(
            words[first - 1], 1
        ):
            first -= 1
        return next((i for i in reversed(plain) if i >= first), None), first

    nearest = wordy[0]
    for i in range(nearest + 1, anchor):
        if (
            i in plain
            and values[i]
            and all(_is_year(rows[i][c]) for c in profile if kinds[i][c] is profile[c])
        ):
            return i, anchor
    used = [c for c, cells in enumerate(zip(*rows[anchor:], strict=True)) if any(cells)]
    block = [i for i in wordy if i >= nearest - 2 and words[i] > 0]
    if nearest - 1 in block and _is_units_row(rows[nearest]):
        return nearest - 1, anchor
    return max(block, key=lambda i: sum(kinds[i][c] is Kind.TEXT for c in used)), anchor


def _is_word(cell: str, kind: Kind, expected: Kind) -> bool:
    if kind is expected is Kind.NUMBER and not is_plain(cell):
        # "1st year" and "2019 sales" are names, although they start like "12 kg".
        return is_a(r"\d+(?:st|nd|rd|th)\b.*|(?:19|20)\d\d[ _][a-z]{4,}.*", cell) and not is_a(
            rf"\d+ (?:{UNIT})", cell
        )
    return kind not in (expected, Kind.EMPTY, Kind.GAP)


def _is_sentence(row: Row) -> bool:
    """Cut at its commas, the pieces of a sentence go on in lower case, as names seldom do."""
    goes_on = all(cell[0].islower() and " " in cell for cell in row[1:] if cell)
    return goes_on and " " in row[0] and is_a(_SENTENCE, ", ".join(filter(None, row))[:500])


def _is_year(cell: str) -> bool:
    return is_a(r"(?:19|20)[0-9]{2}", cell)


def _numbers_are_names(row: Row, below: list[Row], profile: Mapping[int, Kind]) -> bool:
    """Years as names, or the 0, 1, 2 that pandas writes for columns without names."""
    columns = [c for c in profile if row[c]]
    below = [other for other in below[:20] if any(other)]
    if not below or len(columns) < 2:
        return False
    if [row[c] for c in columns] == [str(i) for i in range(len(columns))]:
        fractions = all("." in other[c] for other in below for c in columns)
        return (not row[0] and below[0][0] == "0") or (len(columns) > 2 and fractions)
    if not all(_is_year(row[c]) for c in columns):
        return False
    steps = [int(row[b]) - int(row[a]) for a, b in pairwise(columns)]
    in_order = all(0 < step <= 10 for step in steps) or all(-10 <= step < 0 for step in steps)
    alike = any(2 * sum(_is_year(other[c]) for other in below) > len(below) for c in columns)
    return in_order and not alike


def _is_units_row(row: Row) -> bool:
    cells = [cell for cell in row if cell and kind_of(cell) is not Kind.GAP]
    if any(kind_of(cell) in VALUES and not is_a(r"\(\D.*|1/.*", cell) for cell in cells):
        return False
    units = sum(is_a(_UNIT_CELL, cell) for cell in cells)
    return 2 * units > len(cells) or (units > 0 and 2 * units == len(cells))


def _names(rows: list[Row], row: int, automatic: bool) -> Row:
    names = list(rows[row])
    if automatic and row > 0 and sum(map(bool, rows[row - 1])) > 1:
        # A name merged over two header rows stands in the upper one.
        names = [name or upper for name, upper in zip(names, rows[row - 1], strict=True)]
    names[0] = re.sub(r"^(?:#|//) +(?!of )", "", names[0])
    return tuple(unicodedata.normalize("NFC", " ".join(name.split())) for name in names)
