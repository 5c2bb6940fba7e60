"""Which sign separates the cells of a text file: the one that yields a table of numbers."""

import re
from collections import Counter
from typing import NamedTuple

from linreg_io.messages import quote, say
from linreg_io.reading import spelling
from linreg_io.reading.spelling import SCALE, UNIT, VALUES, Kind, is_a, is_plain, kind_of
from linreg_io.reading.wording import doubt
from linreg_io.table import ReadOptions

ONE_COLUMN = "\x1f"
"""A separator that no text holds."""
_SIGNS = "\t;|, "
_QUOTED = re.compile(r'"[^"]*"')
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 30, 400


class Dialect(NamedTuple):
    separator: str
    """A space stands for any run of white space."""
    quote: str = '"'
    escape: str | None = None


def find_dialect(head: list[str], options: ReadOptions) -> Dialect:
    if declared := re.fullmatch(r'"?sep=([!#-~\t])"?[,;\t ]*', head[0], re.IGNORECASE):
        return Dialect(declared[1])
    if _is_one_column(head, options):
        return Dialect(ONE_COLUMN)
    rows = [_QUOTED.sub("0", row)[:_SAMPLE_CHARACTERS] for row in table_lines(head)]
    signs = [s for s in _SIGNS if s == " " or 2 * sum(s in row for row in rows) >= len(rows)]
    # Tabs are padding where someone pressed Tab until the columns lined up.
    tabbed = [line.rstrip() for line in (head[0], *rows) if "\t" in line.rstrip()]
    if len({row.count("\t") for row in tabbed}) > 1 == len({len(row.split()) for row in tabbed}):
        signs = [sign for sign in signs if sign != "\t"]
    merits = {sign: _merit(sign, rows, head) for sign in signs}
    sign = max(signs, key=merits.__getitem__)
    if not merits[sign][0]:
        sign = next((s for s in _SIGNS[:-1] if s in _QUOTED.sub("", head[0])), ONE_COLUMN)

    text, edge = "\n".join(head)[:20_000], f"[{sign}\n]"
    single = '"' not in text and re.search(rf"(?:^|{edge}) *'[^'\n]*' *(?:$|{edge})", text)
    escaped = re.search(rf'\\"(?!$|{edge}|")|\\""(?:$|{edge})', text)
    return Dialect(sign, "'" if single else '"', "\\" if escaped else None)


def table_lines(head: list[str]) -> list[str]:
    """The last lines with numbers: those furthest from any title."""
    lines = [line for line in head if not line.startswith(("#", "% "))] or head
    rows = [line for line in lines if re.search(r"\d", line)] or lines
    # Prose has digits too, but is not made of them.
    dense = [row for row in rows if len(re.findall(r"\d+", row[:_SAMPLE_CHARACTERS])) >= 2]
    return (dense if len(dense) >= 2 else rows)[-_SAMPLE_LINES:]


def cells_of(line: str, sign: str) -> list[str]:
    """A rough split, good enough to count and to look at."""
    bare = _QUOTED.sub("a", line)
    return bare.split() if sign == " " else [cell.strip() for cell in bare.split(sign)]


def is_value(cell: str) -> bool:
    """A date, or one number: 1 234,5 is, but 5 30 and 1,5,2 are not."""
    if (kind := kind_of(cell)) is not Kind.NUMBER or is_plain(cell):
        return kind in VALUES
    digits = re.search(spelling.DIGITS, cell)
    if digits is None or re.search(r"[;|\t]", cell):
        return digits is None
    return any(is_a(pattern, digits[0]) for pattern in spelling.SPELLED_WITH.values())


def _merit(sign: str, rows: list[str], head: list[str]) -> tuple[bool, bool, int, bool]:
    """It yields numbers; it parts the names; it leaves few cells that are clumps of numbers."""
    table = [cells_of(row, sign) for row in rows]
    width = Counter(map(len, table)).most_common(1)[0][0]
    others = [cell for row in table for cell in row if not is_value(cell)]
    pieces = (re.split(f"[{_SIGNS}]+", cell.strip(_SIGNS)) for cell in others)
    flags = (list(map(is_value, parts)) for parts in pieces)
    clumps = sum(2 * sum(each) > len(each) or (each[0] and each[-1]) for each in flags)
    clumps = round(clumps / len(rows))  # a footnote has no say
    lines = (cells_of(line[:_SAMPLE_CHARACTERS], sign) for line in head)
    named = any(len(row) == width > 1 and not any(c[:1].isdigit() for c in row) for row in lines)
    # Any title has commas and spaces, so for those the names only break a tie.
    return len(others) < sum(map(len, table)), named and sign not in ", ", -clumps, named


def _is_one_column(head: list[str], options: ReadOptions) -> bool:
    """Whether each line is one number, although 80,5 could be two cells."""
    if options.one_column is not None:
        return options.one_column
    first = next((i for i, line in enumerate(head) if is_value(line.strip())), len(head))
    rows = [row.strip() for row in head[first:] if re.search(r"\d", row)]
    commas = [row for row in rows if "," in row]
    if first and not commas:
        # Under "age sex", 30 m is two cells, as 41 f shows.
        spaced = [r for r in rows if " " in r and is_value(r) and re.search(r"[^\d\s.+-]", r)]
        units = all(is_a(rf"\S+ (?:{UNIT}|%)|(?:{UNIT}) \S+", row) for row in spaced)
        return 2 * len(spaced) > len(rows) and (units or len(head[first - 1].split()) == 1)
    if not commas or not all(is_value(row) and ", " not in row for row in commas):
        return False
    name = head[first - 1].strip() if first and not head[first - 1].startswith("#") else ""
    if re.search(r"[;|\t]|,(?! )", name) or name.count('"') > 2:
        return False
    one_name = bool(name) and is_a(rf'"[^"]*"|[^,]*(?:, (?:{UNIT}|{SCALE})\.?)?', name)
    if not options.needs_line and (one_name or len(commas) < len(rows)):
        return True
    if options.needs_line and not one_name:
        return False
    text = say("Is the line {line} one number with a comma in it, or two?", line=quote(commas[0]))
    raise doubt(text, "one_column", say("One number: there is one column"), say("Two numbers"))
