"""A column of text as numbers.

Most spellings have one reading: 27,3 and 1,234.5 and 0.125. Only one to three digits, a mark and
exactly three digits have two (25.461). Those are read as decimals here, and flagged, so that
`decimal_mark` can settle them on the evidence of the whole file.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from linreg_io.reading import spelling
from linreg_io.reading.grid import Cells, Floats, Mask, sample
from linreg_io.reading.spelling import SPELLED_WITH, is_a
from linreg_io.reading.values.affixes import column_unit, read_affix
from linreg_io.reading.values.shapes import Shape, translated

_PARTS = re.compile(
    rf"(?P<before>[^0-9]{{0,8}}?)(?P<digits>{spelling.DIGITS})(?P<exponent>{spelling.EXPONENT})?"
    rf"(?P<after>{spelling.SUFFIX}?)(?P<footnote>{spelling.FOOTNOTE_MARK})?",
    re.IGNORECASE,
)
_SWAP_MARKS = bytes.maketrans(b".,", b",.")


@dataclass(eq=False)
class Numbers:
    values: Floats
    """NaN where a cell is empty or unreadable."""
    marks: set[str] = field(default_factory=set)
    """The decimal marks that cells with a single reading prove."""
    groups: set[str] = field(default_factory=set)
    """The thousands marks that they prove."""
    open_cells: dict[str, Mask] = field(default_factory=dict)
    """By mark, the cells with two readings."""
    unit: str = ""
    traits: set[str] = field(default_factory=set)


def read_plain(cells: Cells) -> Numbers | None:
    """The quick way, for a column of nothing but bare numbers with one kind of mark."""
    mark, proven = "," if "," in "".join(sample(cells)) else ".", False
    values, undecided, stop = np.empty(len(cells)), np.zeros(len(cells), bool), 0
    # Piece by piece, so that the result is the only large thing in memory.
    for piece in filter(len, cells.chunks) if len(cells) > 50_000 else [cells.combine_chunks()]:
        rows = slice(stop, stop := stop + len(piece))
        try:
            pointed = translated(piece, _SWAP_MARKS) if mark == "," else piece
            values[rows] = pointed.cast(pa.float64()).to_numpy(False)
        except pa.ArrowInvalid:
            return None
        if not proven:
            undecided[rows], proven = _two_readings(pointed, values[rows])
    values[np.isinf(values)] = np.nan
    open_cells = {mark: undecided} if undecided.any() and not proven else {}
    return Numbers(values, {mark} if proven else set(), open_cells=open_cells)


def _two_readings(cells: Cells, values: Floats) -> tuple[Mask | bool, bool]:
    """Which bare numbers are like 25.461, and whether another has a point. A pattern is slower."""
    edges = np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)
    text, ends = np.frombuffer(cells.buffers()[2], np.uint8), edges[1:]
    if not (points := np.count_nonzero(text[edges[0] : edges[-1]] == ord("."))):
        return False, False
    found = (np.diff(edges) > 4) & (text.take(ends - 4, mode="clip") == ord("."))
    found &= (abs(values) >= 1) & (abs(values) < 1000) & (text.take(ends - 2) <= ord("9"))
    return found, bool(points > np.count_nonzero(found))


def read_formatted(shapes: list[Shape], size: int) -> Numbers:
    """Numbers with thousands marks, signs and units. What does not fit the column is NaN."""
    readable, units = [], Counter[str]()
    for shape in shapes:
        parts = _PARTS.fullmatch(shape.text)
        if parts and (fits := [m for m in ".," if is_a(SPELLED_WITH[m], parts["digits"])]):
            after = shape.example[slice(*parts.span("after"))]
            if affix := read_affix(parts["before"], after):
                readable.append((shape, parts, fits, *affix))
                units[affix[1]] += len(shape.rows)
    unit, accepted = column_unit(units)

    numbers, bare = Numbers(np.full(size, np.nan), unit=unit), np.zeros(size, dtype=bool)
    for shape, parts, fits, sign, own_unit in readable:
        if own_unit in accepted:
            numbers.values[shape.rows] = sign * _read_digits(shape, parts, fits, numbers)
            bare[shape.rows] = not own_unit
            odd = sign < 0 and "-" not in parts["before"]
            found = {"odd signs": odd, "footnotes": parts["footnote"], "units": own_unit}
            numbers.traits |= {trait for trait in found if found[trait]}
        elif not own_unit:
            zero = _read_digits(shape, parts, fits, numbers) == 0
            numbers.values[shape.rows[zero]] = 0
    sizes = np.abs(numbers.values)
    if bare.any() and unit and not is_a(spelling.CURRENCY, unit) and not numbers.open_cells:
        # A bare 1.2 among 800 g and 950 g is in another unit.
        low, high = np.nanmin(sizes[~bare]), np.nanmax(sizes[~bare])
        sizes[bare & (sizes > 0) & ((sizes < low / 30) | (sizes > 30 * high))] = np.inf
    numbers.values[np.isinf(sizes)] = np.nan
    return numbers


def _read_digits(shape: Shape, parts: re.Match[str], fits: list[str], numbers: Numbers) -> Floats:
    """The sizes of the numbers of one shape. What they prove is added to `numbers`."""
    digits, start = parts["digits"], parts.start("digits")
    written = {mark for mark in ".," if mark in digits}
    decimal = min(written) if written and len(fits) == 2 else fits[0]
    if written and len(fits) == 2 and not parts["exponent"]:
        undecided = shape.number([start]) != 0
        if not undecided.all():
            numbers.marks.add(decimal)
        if undecided.any():
            cells = numbers.open_cells.setdefault(decimal, np.zeros(len(numbers.values), bool))
            cells[shape.rows] = undecided
    elif written:
        numbers.marks.add(decimal)
        numbers.groups |= written - {decimal}
    places = [i for i, sign in enumerate(digits, start) if sign in ("2", decimal)]
    return shape.number([*places, *range(*parts.span("exponent"))])
