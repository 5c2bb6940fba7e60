"""Other notations for a table, rewritten as plain rows: typed points, and ARFF."""

import re

from linreg_io.messages import say
from linreg_io.reading.spelling import is_a
from linreg_io.table import TableError

_PAIR = re.compile(r"\s*[\[(]+[-+\d.e ]+[,;][-+\d.e,; ]+[\])]+,?\s*")
_LIST = re.compile(
    r"\s*([^\W\d][\w ]{0,40}?) ?[=:] *(?:[a-z.]+\()?[\[({]?([-+\d.e,; ]+)[\])};]*\s*",
)
_ARFF_CELL = re.compile(rb"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(%.*)|([^,\s{]+)""")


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
