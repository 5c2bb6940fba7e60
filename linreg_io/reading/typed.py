"""Points typed as in a maths book or in code, rewritten as plain rows."""

import re

_PAIR = re.compile(r"\s*[\[(]+[-+\d.e ]+[,;][-+\d.e,; ]+[\])]+,?\s*")
_LIST = re.compile(
    r"\s*([^\W\d][\w ]{0,40}?) ?[=:] *(?:[a-z.]+\()?[\[({]?([-+\d.e,; ]+)[\])};]*\s*",
)


def as_rows(text: bytes, head: list[str]) -> bytes | None:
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
