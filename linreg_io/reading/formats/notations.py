"""Other notations for a table, rewritten as plain rows: typed points, ARFF, wrapped records."""

import re

import numpy as np

from linreg_io.messages import say
from linreg_io.reading.formats.dialect import cells_of, is_value
from linreg_io.reading.grid import Integers
from linreg_io.reading.spelling import is_a
from linreg_io.reading.wording import doubt
from linreg_io.table import TableError

_PAIR = re.compile(r"\s*[\[(]+[-+\d.e ]+[,;][-+\d.e,; ]+[\])]+,?\s*")
_LIST = re.compile(
    r"\s*([^\W\d][\w ]{0,40}?) ?[=:] *(?:[a-z.]+\()?[\[({]?([-+\d.e,; ]+)[\])};]*\s*",
)
_ARFF_CELL = re.compile(rb"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(%.*)|([^,\s{]+)""")
_BEYOND_CHANCE = 10
"""So many records with the same long and short lines are not rows with gaps."""


def from_points(text: bytes, head: list[str]) -> bytes | None:
    """For one (1, 3) to a line, or x = [1, 2] above y = [3, 5]. None for all else."""
    if any(map(_PAIR.fullmatch, head)) and all(map(_PAIR.fullmatch, head[1:])):
        return text.translate(None, b"()[]")
    lists = [found for line in head if (found := _LIST.fullmatch(line))]
    if not len(lists) == len(head) >= 2 or len(text.split()) != len(" ".join(head).split()):
        return None
    rows = []
    for found in lists:
        values = found[2].strip(" ;,")
        separator = next((s for s in (";", ", ", " ") if s in values), ",")
        rows.append([found[1], *filter(None, values.split(separator))])
    if len({len(row) for row in rows}) > 1:
        return None
    separator = ";" if any("," in cell for row in rows for cell in row) else ","
    return "\n".join(map(separator.join, zip(*rows, strict=True))).encode()


def from_arff(text: bytes, head: list[str]) -> bytes | None:
    """The names take the place of @data, so that every row keeps its line. None for all else."""
    first = next((line for line in head if not line.lstrip().startswith("%")), "@relation")
    if not is_a(r"\s*@(?:relation|attribute)\b.*", first) or b"@data" not in text.lower():
        return None
    names, lines = [], []
    for line in map(bytes.strip, text.split(b"\n")):
        if line.startswith(b"{"):
            raise TableError(say("This ARFF file is in the sparse form. Save it as CSV."))
        found = [a or b or bare for a, b, comment, bare in _ARFF_CELL.findall(line) if not comment]
        cells = [b'"%s"' % re.sub(rb"\\(.)", rb"\1", cell).replace(b'"', b'""') for cell in found]
        if line.lower().startswith(b"@attribute"):
            names += cells[1:2]
        if line.lower().startswith(b"@data"):
            lines.append(b",".join(names))
        else:
            lines.append(b"#" if line.startswith((b"%", b"@")) else b",".join(cells))
    return b"\n".join(lines)


def record_widths(head: list[str], sign: str, wrapped: bool | None) -> list[int]:
    """The widths of the lines that make one record, or nothing where each line is a record."""
    rows = [i for i, line in enumerate(head) if _is_numbers(line, sign)]
    widths = [len(cells_of(head[i], sign)) for i in rows]
    names = len(cells_of(head[rows[0] - 1], sign)) if rows and rows[0] else 0
    for size in range(2, min(6, len(widths) // 2) + 1):
        record = widths[:size]
        uneven, named = record[0] > record[-1], names == sum(record) > size
        hits = sum(widths[i : i + size] == record for i in range(len(widths)))
        if (uneven or (named and sign != " ")) and hits * size > 0.8 * len(widths):
            break
    else:
        return []
    if wrapped is None and names != record[0]:
        wrapped = uneven and (named or len(widths) >= _BEYOND_CHANCE * size)
        if not wrapped:
            text = say("Some lines are too short for a row. Does each row run over several lines?")
            raise doubt(text, "wrapped", say("Join the lines"), say("Each line is a row"))
    return record if wrapped else []


def unwrapped(text: bytes, sign: str, record: list[int]) -> tuple[bytes, Integers]:
    """The text with a line for each record, and the lines on which those started."""
    lines = [(n, line) for n, line in enumerate(text.decode().split("\n"), 1) if line.strip()]
    joined, starts, at = [], [], 0
    while at < len(lines):
        number, line = lines[at]
        parts = [part.rstrip("\r") for _, part in lines[at : at + len(record)]]
        whole = [len(cells_of(part, sign)) for part in parts] == record
        if not whole and _is_numbers(line, sign):
            cause = say(
                "Rows run over several lines, but line {n} does not fit. Mend it.", n=number
            )
            raise TableError(cause)
        joined.append(
            sign.join(part.strip(" ").removesuffix(sign) for part in parts) if whole else line
        )
        starts.append(number)
        at += len(record) if whole else 1
    return "\n".join(joined).encode(), np.array(starts)


def _is_numbers(line: str, sign: str) -> bool:
    cells = [cell for cell in cells_of(line[:100], sign)[:5] if cell]
    return 2 * sum(map(is_value, cells)) > len(cells)
