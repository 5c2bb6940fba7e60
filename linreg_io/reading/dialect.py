"""Which sign separates the cells of a text file."""

import re
from dataclasses import dataclass

from linreg_io.reading.spelling import Kind, kind_of

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}

_QUOTED = re.compile(r'"[^"]*"')
_SAMPLE_LINES = 30
_SAMPLE_CHARACTERS = 4_000


@dataclass(frozen=True)
class Dialect:
    separator: str
    """A space stands for any run of white space."""
    quote: str = '"'
    escape: str | None = None


def find_dialect(head: list[str]) -> Dialect:
    """Ask CleverCSV, showing it only the lines of the table and the signs that could part them."""
    import clevercsv

    if declared := re.fullmatch(r'"?sep=([ -~\t])"?[,;\t ]*', head[0], re.IGNORECASE):
        return Dialect(declared[1] if declared[1] != '"' else ",")
    lines = [line for line in head if line.strip()]
    rows = table_lines(lines)
    bare = [_QUOTED.sub("0", row) for row in rows]
    candidates = [s for s in "\t;|," if 2 * sum(s in row for row in bare) >= max(len(bare), 1)]
    if "," in candidates and _commas_are_in_numbers(bare, candidates, lines):
        candidates.remove(",")
    if not candidates or (candidates == ["\t"] and _tabs_are_padding([*lines[:1], *bare])):
        return Dialect(" ")

    shown = max(2, _SAMPLE_CHARACTERS // max(map(len, rows)))
    sample = "\n".join(row[:_SAMPLE_CHARACTERS] for row in rows[:shown])
    found = clevercsv.Detector().detect(sample, delimiters=candidates)
    if found is None or found.delimiter not in candidates:
        return Dialect(candidates[0])
    return Dialect(
        found.delimiter,
        quote="'" if found.quotechar == "'" else '"',
        escape="\\" if found.escapechar == "\\" else None,
    )


def table_lines(head: list[str]) -> list[str]:
    """The last lines with digits: those furthest from any title."""
    lines = [line for line in head if line.strip()]
    rows = [line for line in lines if re.search(r"\d", line)]
    rows = [row for row in rows if not row.startswith("#")] or rows or lines
    # Prose has digits too, but is not made of them.
    dense = [row for row in rows if len(re.findall(r"\d+", row[:1_000])) >= 2]
    return (dense if len(dense) >= 2 else rows)[-_SAMPLE_LINES:]


def _commas_are_in_numbers(rows: list[str], candidates: list[str], lines: list[str]) -> bool:
    """In 1,5;2,5 the comma is as regular as the semicolon, but it belongs to the numbers."""
    if candidates == [","]:
        spaced = sum(" " in row.strip() for row in rows)
        if 2 * spaced <= len(rows) or any(re.search(r',(?:[^\W\d]|")', line) for line in lines):
            return False
    parted = re.compile(re.escape(candidates[0]) if len(candidates) > 1 else " +")
    cells = [cell.strip() for row in rows for cell in parted.split(row)[:50] if "," in cell]
    numbers = sum(
        kind_of(cell) is Kind.NUMBER and not re.search(r"^0\d|,(?!\d)|\.\d+,\d+\.", cell)
        for cell in cells
    )
    return numbers >= 0.7 * len(cells)


def _tabs_are_padding(rows: list[str]) -> bool:
    """Someone pressed Tab until the columns lined up, or mixed tabs with spaces."""
    raw = {row.rstrip().count("\t") for row in rows}
    return len(raw) > 1 and len({len(row.split()) for row in rows}) == 1
