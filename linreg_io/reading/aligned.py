"""Text whose columns are parted by spaces, rewritten with tabs."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_io.reading.dialect import table_lines
from linreg_io.reading.grid import mask
from linreg_io.reading.limits import MEGABYTE, SPARE_COLUMNS, check_shape

_WORD = re.compile(r'"[^"\t]*"|[^ \t]+')
_PHRASE = re.compile(r"[^ \t]+(?: [^ \t]+)*")

Span = tuple[int, int]


def with_tabs(text: bytes, head: list[str]) -> bytes:
    rows = table_lines(head)
    cell = _cell_pattern(rows, head)
    width = _usual_count(cell, rows)
    check_shape(0, width - SPARE_COLUMNS)
    spans = _column_spans([row for row in rows if len(cell.findall(row)) == width], cell)

    pieces, start = [], 0
    while start < len(text):
        stop = text.find(b"\n", start + MEGABYTE) + 1 or len(text)
        lines = text[start:stop].replace(b"\r", b"").decode().removesuffix("\n").split("\n")
        trimmed = pc.ascii_trim_whitespace(pa.array(lines, pa.string()))
        if cell is _WORD:
            cells = pc.ascii_split_whitespace(trimmed)
        else:
            cells = pc.split_pattern_regex(trimmed, r"[ \t]{2,}|\t")
        odd = pc.or_(
            pc.not_equal(pc.list_value_length(cells), width), pc.match_substring(trimmed, '"')
        )
        joined = pc.binary_join(cells, "\t").to_pylist()
        for row in np.flatnonzero(mask(odd)):
            joined[row] = "\t".join(_split_odd_line(lines[row], width, spans))
        pieces.append("\n".join(joined).encode())
        start = stop
    return b"\n".join(pieces)


def _usual_count(cell: re.Pattern[str], rows: list[str]) -> int:
    counts = Counter(len(cell.findall(row)) for row in rows)
    # Gaps shorten rows, so the longest count that is common wins over the most common.
    common = [n for n, times in counts.items() if times >= 2 and 4 * times >= len(rows)]
    return max(common or counts, default=0)


def _cell_pattern(rows: list[str], head: list[str]) -> re.Pattern[str]:
    """One space parts cells, unless wider gaps give a more regular table ("New York  8.3")."""

    def regular_lines(cell: re.Pattern[str]) -> int:
        width = _usual_count(cell, rows)
        return sum(len(cell.findall(line)) == width for line in head) if width > 1 else 0

    return max((_WORD, _PHRASE), key=regular_lines)


def _column_spans(rows: list[str], cell: re.Pattern[str]) -> list[Span]:
    """Where each column stands, or nothing where the columns do not line up."""
    places = zip(*([found.span() for found in cell.finditer(row)] for row in rows), strict=True)
    spans = [(min(a for a, _ in column), max(b for _, b in column)) for column in places]
    apart = all(spans[i][1] < spans[i + 1][0] for i in range(len(spans) - 1))
    return spans if apart and any("  " in row for row in rows) else []


def _split_odd_line(line: str, width: int, spans: list[Span]) -> list[str]:
    """A header with spaces in its names, a row with an empty cell, or prose."""
    words = _WORD.findall(line)
    if len(words) == width + 1 and words[0] == "#":
        return [f"# {words[1]}", *words[2:]]
    if len(words) == width + 1 and words[0].endswith(":") and not words[1][0].isdigit():
        return words[1:]
    if line.lstrip().startswith("#"):
        return [" ".join(words)]
    for cells in (words, _PHRASE.findall(line)):
        if len(cells) == width:
            return cells
    if not spans:
        return words if re.search(r"\d", line) or len(words) < width else [" ".join(words)]
    placed = [""] * width
    column = 0
    for word in _WORD.finditer(line):
        middle = sum(word.span())
        while column + 1 < width and middle > spans[column][1] + spans[column + 1][0]:
            column += 1
        placed[column] = f"{placed[column]} {word[0]}".lstrip()
    return placed
