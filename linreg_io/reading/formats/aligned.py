"""Text whose columns are parted by spaces, rewritten with tabs."""

import re
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

from linreg_io.reading.formats.dialect import is_value, table_lines
from linreg_io.reading.limits import MEGABYTE, SPARE_COLUMNS, check_lines, check_shape
from linreg_io.reading.spelling import LINKING_WORD, is_a

_WORD = re.compile(r'"[^"\t]*"|[^ \t]+')
_PHRASE = re.compile(r"[^ \t]+(?: [^ \t]+)*")
_LABEL_OR_WORD = re.compile(r"[^\W\d]\S*(?: [^\W\d]\S*)*|\S+")
_SENTENCE = rf".*\S (?:{LINKING_WORD}) \S.*|\S+(?: \S+)+ [^\W\d]{{5,}}[.!]|.*[:=]|\S+: .*"

Span = tuple[int, int]


def with_tabs(text: bytes, head: list[str]) -> bytes:
    rows = table_lines(head)
    # One space parts cells, unless wider gaps give a more regular table ("New York  8.3").
    cell = max((_WORD, _PHRASE), key=lambda cell: _fit(cell, rows, head)[0])
    _, width = _fit(cell, rows, head)
    check_shape(0, width - SPARE_COLUMNS)
    check_lines(text.count(b"\n"))
    spans = _column_spans([row for row in rows if len(cell.findall(row)) == width], cell)

    pieces, start = [], 0
    while start < len(text):
        stop = text.find(b"\n", start + MEGABYTE) + 1 or len(text)
        block = pa.array([text[start:stop].removesuffix(b"\n").decode()])
        lines = pc.split_pattern(block, "\n").flatten()
        trimmed = pc.ascii_trim_whitespace(lines)
        cells = pc.ascii_split_whitespace(trimmed)
        if cell is _PHRASE:
            cells = pc.split_pattern_regex(trimmed, r"[ \t]{2,}|\t")
        joined, odd = pc.binary_join(cells, "\t"), pc.not_equal(pc.list_value_length(cells), width)
        if start == 0 or b'"' in text[start:stop] or b"#" in text[start:stop]:
            odd = pc.or_(odd, pc.match_substring_regex(trimmed, r'"|^[#%]|^\D*$|\pL[.:!]$'))
        split = (_split_odd_line(line, width, spans) for line in lines.filter(odd).to_pylist())
        joined = pc.replace_with_mask(joined, odd, pa.array(map("\t".join, split), pa.string()))
        whole = pa.ListArray.from_arrays([0, len(joined)], joined)
        pieces.append(pc.binary_join(whole, "\n")[0].as_buffer())
        start = stop
    return b"\n".join(pieces)


def _fit(cell: re.Pattern[str], rows: list[str], head: list[str]) -> tuple[int, int]:
    """How many lines have the table's width when `cell` finds their cells, and that width."""
    counts = Counter(len(cell.findall(row)) for row in rows)
    # Gaps shorten rows, so the longest count that is common wins over the most common.
    common = [n for n, times in counts.items() if times >= 2 and 4 * times >= len(rows)]
    width = max(common or counts)
    return sum(len(cell.findall(line)) == width > 1 for line in head), width


def _column_spans(rows: list[str], cell: re.Pattern[str]) -> list[Span]:
    """Where each column stands, or nothing where the columns do not line up."""
    places = zip(*([found.span() for found in cell.finditer(row)] for row in rows), strict=True)
    spans = [(min(a for a, _ in column), max(b for _, b in column)) for column in places]
    apart = all(spans[i][1] < spans[i + 1][0] for i in range(len(spans) - 1))
    return spans if apart and any("  " in row for row in rows) else []


def _split_odd_line(line: str, width: int, spans: list[Span]) -> list[str]:
    """A header with spaces in its names, a row with an empty cell, or prose."""
    line = line.rstrip()
    words, phrases = _WORD.findall(line), _PHRASE.findall(line)
    prose, numbers = [" ".join(words).replace('"', "″")], sum(map(is_value, words[:200]))
    if line.lstrip().startswith(("#", "% ")) and not (is_a(r"#\d+", words[0]) and numbers):
        names = _split_odd_line(re.sub(r"^[#%\s]+", "", line), width, []) if not numbers else []
        return [f"# {names[0]}", *names[1:]] if len(names) == width else prose
    if len(phrases) == width and (len(words) == width or '"' not in line):
        return phrases
    if len(words) == width + 1 and words[0].endswith(":") and not numbers:
        return words[1:]
    if words == phrases and list(map(is_value, words[width - 1 :])) == [True, False]:
        return words  # a remark stands apart, after the last number
    wordy = 2 * numbers < len(words) and not is_value(words[-1]) and '"' not in line
    if wordy and is_a(_SENTENCE, line.strip()[:500]):
        return prose
    for cells in (words, _LABEL_OR_WORD.findall(line) if numbers else []):
        if len(cells) == width:
            return cells
    if not spans or (numbers > width):
        return words if 2 * numbers >= len(words) or len(words) == width - 1 else prose
    placed, column = [""] * width, 0
    for word in _WORD.finditer(line):
        middle = sum(word.span())
        while column + 1 < width and middle > spans[column][1] + spans[column + 1][0]:
            column += 1
        placed[column] = f"{placed[column]} {word[0]}".lstrip()
    return placed
