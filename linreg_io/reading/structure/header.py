"""Where the table starts, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from linreg_io.messages import quote, say
from linreg_io.reading.grid import Grid, Integers, Row
from linreg_io.reading.spelling import LINKING_WORD, SCALE, UNIT, VALUES, Kind, is_a, kind_of
from linreg_io.reading.wording import doubt
from linreg_io.table import ReadOptions, TableError

_Kinds = list[list[Kind]]
_HEAD_ROWS, _HEAD_CELLS = 300, 12_000
_MOST_DETAIL_ROWS = 20
_YEAR = r"(?:19|20)[0-9]{2}"
_UNIT_CELL = rf"(?:in )?(?:[(\[].*[)\]]|<\w+>|{UNIT}|{SCALE})|[-–]|units?|[ymd]+(?:[-/.][ymd]+)+"
_SENTENCE = rf"(?:.*,|# .*) (?:{LINKING_WORD}) .*|.* (?:{LINKING_WORD}) .*[^\W\d]{{3}}[.:!]"
_TITLE = r"(?=.{21})[^\W\d_]+(?: [^\W\d_]+)+"
# "1st year" and "2019 sales" are names, although they start like "12 kg".
_NAME_WITH_DIGITS = re.compile(rf"(?i)\d+(?:st|nd|rd|th)\b|{_YEAR}[ _](?!(?:{UNIT})$)[a-z]{{4}}")


@dataclass(frozen=True, eq=False)
class Header:
    row: int | None
    """The grid's row of names, if it has one."""
    first_data_row: int
    names: Row
    """As the file gives them: some may be empty or repeated."""
    value_columns: tuple[int, ...]
    """The columns that seem to hold numbers or dates."""
    units: dict[int, str] = field(default_factory=dict)
    """From a row of units below the names."""


def find_header(grid: Grid, options: ReadOptions) -> Header:
    """Find the first row of numbers, then look upwards for names."""
    line = options.header_row
    tops = (grid.columns[i].is_valid().index(True).as_py() for i in grid.used)
    start = _row_at(grid, line) if line else min(tops)
    rows = grid.rows(start, start + min(_HEAD_ROWS, _HEAD_CELLS // len(grid.columns)))
    kinds = [[kind_of(cell) for cell in row] for row in rows]
    profile = _profile(kinds[1:] if line else kinds)
    with_values = sum(any(kind in VALUES for kind in row) for row in kinds)
    if not options.needs_line and 3 * with_values < sum(map(any, rows)):
        profile = {}

    named, first = (None, 0) if line == 0 else (0, 1)
    # With one column of numbers, a bad cell at its top looks just like a name.
    topmost = not options.needs_line and len(profile) == 1 and set(kinds[0]) == {Kind.TEXT}
    if line is None and profile and not (topmost and any(rows[1]) and rows[0][0][0] != "#"):
        named, first = _locate(rows, kinds, profile)
        if named is not None:
            _ask_if_rival(rows, kinds, named, grid.lines[start:], grid.separator)
    if named is None:
        return Header(None, start + first, ("",) * len(grid.columns), tuple(profile))
    units = {}
    if profile and named + 1 < len(rows) and _is_units_row(rows[named + 1]):
        units = {i: u.strip("()[]") for i, u in enumerate(rows[named + 1]) if u.strip("-–")}
    row = start + named
    return Header(row, row + 1 + bool(units), _names(rows, named), tuple(profile), units)


def unique_names(names: list[str]) -> list[str]:
    """Repeats are numbered from 2, and never take a name that another column has."""
    taken, result = set(names), list[str]()
    for name in names:
        numbered = (f"{name} ({n})" for n in range(2, len(names) + 2))
        result.append(next(n for n in numbered if n not in taken) if name in result else name)
        taken.add(result[-1])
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


def _profile(kinds: _Kinds) -> dict[int, Kind]:
    """The columns of numbers or dates, judged on the rows that resemble the commonest one."""
    shapes = [frozenset(i for i, kind in enumerate(row) if kind in VALUES) for row in kinds]
    votes = Counter(shape for shape in shapes if shape)
    if not votes:
        return {}
    # Wide rows weigh more than the details above a table, but a single wide row is a stray.
    common = [shape for shape in votes if votes[shape] > 1 and len(shape) > 1] or votes
    usual = max(common, key=lambda shape: (votes[shape] * len(shape) ** 2, len(shape)))
    alike = [row for row, s in zip(kinds, shapes, strict=True) if 2 * len(s & usual) >= len(usual)]
    top = alike.index(kinds[shapes.index(usual)])
    profile, labels = dict[int, Kind](), dict[int, Kind]()
    for column, cells in enumerate(zip(*alike, strict=True)):
        kind = max(VALUES, key=cells.count)
        # Among labels, "5 Main St" only looks like a number.
        mixed = Kind.TEXT in cells[top:] and cells.count(Kind.TEXT) > max(1, len(cells) // 4)
        if column in usual or 2 * cells.count(kind) > len(cells):
            (labels if mixed else profile)[column] = kind
    return profile or labels


def _locate(rows: list[Row], kinds: _Kinds, profile: dict[int, Kind]) -> tuple[int | None, int]:
    """The row of names, and the first row of data where there is none."""
    width = len(profile)
    values = [sum(row[c] is kind for c, kind in profile.items()) for row in kinds]
    words = [
        sum(
            row[c] not in (kind, Kind.EMPTY, Kind.GAP) or bool(_NAME_WITH_DIGITS.match(cells[c]))
            for c, kind in profile.items()
        )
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

    above = [i for i in range(anchor, -1, -1) if words[i] and not _is_title(rows, i, profile)]
    comments = {i for i in range(anchor + 1) if re.match(r"(?:#|//|%) ", rows[i][0])}
    plain = [i for i in above if i not in comments]
    # A comment holds the names, as NumPy writes them, unless it follows a row of names.
    if not plain or not comments.issuperset(range(plain[0] + 1, above[0] + 1)):
        plain = above
    # Names are mostly words or years. Failing that, "dose,10,20" on top is names and no bad row.
    years = {i: sum(is_a(_YEAR, rows[i][c]) for c in profile) for i in plain}
    wordy = [i for i in plain if words[i] > values[i] or years[i] == values[i]]
    if not wordy:
        few = (i for i in range(anchor) if values[i] + (Kind.GAP in kinds[i]) < (words[i] or 1))
        first = max([-1, *few, *(i for i in range(anchor) if words[i] and i not in above)]) + 1
        named = [i for i in plain if not re.search(r"[a-z] [\d.]+[.,]\d", "|".join(rows[i]))]
        return min((i for i in named if i >= first), default=None), first

    nearest = wordy[0]
    block = [i for i in wordy if i >= nearest - 2 * (words[nearest] > values[nearest])]
    if nearest - 1 in block and _is_units_row(rows[nearest]):
        return nearest - 1, anchor
    used = [c for c, cells in enumerate(zip(*rows[anchor:], strict=True)) if any(cells)]
    best = max(block, key=lambda i: sum(kinds[i][c] is Kind.TEXT for c in used))
    # In the middle of a list of settings, "Unit,nm" is one more setting.
    keys = {row[0] for row in rows[best + 1 : anchor] if 0 in profile and row[0][:1].isalpha()}
    return None if len(keys) > 2 and any(any(row[1:]) for row in rows[:best]) else best, anchor


def _ask_if_rival(rows: list[Row], kinds: _Kinds, named: int, lines: Integers, sign: str) -> None:
    """A smaller table may stand above the names, and words parted by spaces may be a title."""
    line, words = int(lines[named]), " ".join(rows[named])
    runs = (i for i in range(named - 2) if kinds[i] == kinds[i + 1] == kinds[i + 2] != kinds[i - 1])
    # Labelled numbers with no names right above them are a part of the description.
    tops = (i for i in runs if Kind.TEXT not in kinds[i] or any(rows[i - 1]))
    if any(sum(map(kinds[i].count, VALUES)) > 1 for i in tops):
        text = say("A second table starts on line {n}. Which table do you want to use?", n=line)
        part, this, other = slice(named), say("Use the second table"), say("Use the first table")
    elif sign == " " and words == words.capitalize() and is_a(_TITLE, words):
        text = say("Is {words} on line {n} a title, or column names?", words=quote(words), n=line)
        part, this, other = slice(named + 1, None), say("Column names"), say("A title")
    else:
        return
    rival, _ = _locate(rows[part], kinds[part], _profile(kinds[part]))
    instead = 0 if rival is None else int(lines[part][rival])
    raise doubt(text, "header_row", other, this, (instead, line))


def _is_title(rows: list[Row], at: int, profile: dict[int, Kind]) -> bool:
    """It leaves columns without a name, or is a sentence that was cut at its commas."""
    row, apart = rows[at], not any(map(any, rows[at + 1 : at + 2]))
    named = sum(bool(row[c]) for c in profile)
    if 2 * named < len(profile) or (row[0] and 0 in profile and named == 1 < len(profile)):
        return True
    goes_on = " " in row[0] and all(cell[0].islower() and " " in cell for cell in row[1:] if cell)
    apart &= row[0][:1].isupper() and any(row[1:])
    sentence = is_a(_SENTENCE, ", ".join(filter(None, row))[:500])
    return (goes_on and (apart or sentence)) or (apart and any(c.endswith(",") for c in row))


def _numbers_are_names(row: Row, below: list[Row], profile: dict[int, Kind]) -> bool:
    """Years as names, or the 0, 1, 2 that pandas writes for columns without names."""
    columns = [c for c in profile if row[c]]
    below = [other for other in below[:20] if any(other)]
    if not below or len(columns) < 2:
        return False
    if [row[c] for c in columns] == [str(i) for i in range(len(columns))]:
        fractions = all("." in other[c] for other in below for c in columns)
        return (not row[0] and below[0][0] == "0") or (len(columns) > 2 and fractions)
    if not all(is_a(_YEAR, row[c]) for c in columns):
        return False
    steps = [int(row[b]) - int(row[a]) for a, b in pairwise(columns)]
    in_order = all(0 < step <= 10 for step in steps) or all(-10 <= step < 0 for step in steps)
    alike = any(2 * sum(is_a(_YEAR, other[c]) for other in below) > len(below) for c in columns)
    return in_order and not alike


def _is_units_row(row: Row) -> bool:
    cells = [cell for cell in row if cell and kind_of(cell) is not Kind.GAP]
    if any(kind_of(cell) in VALUES and not is_a(r"\(\D.*|1/.*", cell) for cell in cells):
        return False
    units = sum(is_a(_UNIT_CELL, cell) for cell in cells)
    return 2 * units >= len(cells) > 0


def _names(rows: list[Row], row: int) -> Row:
    names = list(rows[row])
    if row > 0 and sum(map(bool, rows[row - 1])) > 1:
        # A name merged over two header rows stands in the upper one.
        names = [name or upper for name, upper in zip(names, rows[row - 1], strict=True)]
    names[0] = re.sub(r"^(?:#|//) +(?!of )", "", names[0])
    return tuple(" ".join(name.split()) for name in names)
