"""A column of text as numbers.

Most spellings have one reading: 27,3 and 1,234.5 and 0.125. Only one to three digits, a mark and
exactly three digits have two (25.461). Those are read as decimals here, and flagged, so that
`decimal_mark` can settle them on the evidence of the whole file.
"""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_io.reading.affixes import column_unit, read_affix
from linreg_io.reading.grid import Cells, Floats, Mask, blank_out, flat, mask, matches, sample
from linreg_io.reading.spelling import DIGITS, EXPONENT, GROUP_SPACES, SUFFIX, is_a

_TWO_READINGS = r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_PLAIN = r"-?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?"
_PARTS = (
    rf"(?i)^(?P<before>[^0-9]{{0,8}}?)(?P<digits>{DIGITS})(?P<exponent>{EXPONENT})?"
    rf"(?P<after>{SUFFIX})$"
)
_OTHER = {".": ",", ",": "."}
_SLICE = 50_000


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats
    """NaN where a cell is empty or unreadable."""
    marks: frozenset[str] = frozenset()
    """The decimal marks that cells with a single reading prove."""
    groups: frozenset[str] = frozenset()
    """The thousands marks that they prove."""
    open_cells: dict[str, Mask] = field(default_factory=dict)
    """By mark, the cells with two readings."""
    unit: str = ""
    odd_signs: bool = False
    """Whether a negative number is written as (5) or 5-."""


def looks_plain(some: list[str]) -> bool:
    return all(is_a(_PLAIN, cell) for cell in some)


def read_plain(cells: Cells, stored: Mask | None) -> Numbers | None:
    """The quick way, for a column of nothing but bare numbers with one kind of mark."""
    some = sample(cells)
    if not looks_plain(some):
        return None
    mark = "," if any("," in cell for cell in some) else "."
    if mark == "," and _holds(cells, ".").any():
        return None
    try:
        values = _floats(cells, mark)
    except pa.ArrowInvalid:
        return None
    if stored is None and any(mark in c and not is_a(_TWO_READINGS, c) for c in some):
        return Numbers(values, frozenset(mark))
    marked = _holds(cells, mark) if stored is None else _holds(cells, mark) & ~stored
    if not marked.any():
        return Numbers(values)
    undecided = marked & matches(cells, _TWO_READINGS)
    if (marked & ~undecided).any():
        return Numbers(values, frozenset(mark))
    return Numbers(values, open_cells={mark: undecided})


def read_formatted(cells: Cells, stored: Mask | None) -> Numbers:
    """Numbers with thousands marks, signs and units. What does not fit the column is NaN."""
    values = np.empty(len(cells))
    codes = np.empty(len(cells), dtype=np.int32)
    flags = np.empty((len(cells), 6), dtype=bool)
    seen: dict[str, int] = {}
    for start in range(0, len(cells), _SLICE):
        rows = slice(start, start + _SLICE)
        digits, exponents, around = _take_apart(flat(cells[rows]))
        values[rows], flags[rows] = _read_digits(digits, exponents)
        known = [seen.setdefault(text, len(seen)) for text in around.dictionary.to_pylist()]
        codes[rows] = np.array(known)[around.indices.to_numpy()]

    affixes = [read_affix(*text.split("0", 1)) for text in seen]
    counts = np.bincount(codes[~np.isnan(values)], minlength=len(affixes))
    units = Counter[str]()
    for affix, times in zip(affixes, counts, strict=True):
        if affix and times:
            units[affix.unit] += int(times)
    unit, accepted = column_unit(units)
    signs = np.array([a.sign if a and a.unit in accepted else np.nan for a in affixes])
    bare_zero = (values == 0) & (codes == seen.get("0", -1))
    values = np.where(bare_zero, 0.0, values * signs[codes])

    flags[np.isnan(values) if stored is None else np.isnan(values) | stored] = False
    proven = [flag.any() for flag in flags.T]
    odd = [
        sign < 0 and text.split("0")[0].strip(" $€£") in ("", "(")
        for sign, text in zip(signs, seen, strict=True)
    ]
    return Numbers(
        values,
        marks=frozenset(mark for i, mark in enumerate(".,") if proven[i]),
        groups=frozenset(mark for i, mark in enumerate(".,", 2) if proven[i]),
        open_cells={mark: flags[:, i].copy() for i, mark in enumerate(".,", 4) if proven[i]},
        unit=unit,
        odd_signs=bool(counts[odd].any()),
    )


def _take_apart(cells: Cells) -> tuple[Cells, Cells, Cells]:
    """Digits, exponents, and what stands around them with a 0 in their place ("$0", "0 kg")."""
    wide = pc.match_substring_regex(cells, "[０-９]")
    if pc.any(wide).as_py():
        cells = pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)
    # Matching is many times quicker than extracting, so bare numbers are spared the latter.
    bare = pa.array(matches(cells, r"[0-9]+(?:[.,][0-9]+)*"))
    before, digits, exponent, after = pc.extract_regex(blank_out(cells, bare), _PARTS).flatten()
    around = pc.binary_join_element_wise(before, after, "0").fill_null("0")
    return pc.if_else(bare, cells, digits), exponent.fill_null(""), around.dictionary_encode()


def _read_digits(digits: Cells, exponents: Cells) -> tuple[Floats, Mask]:
    """Values, and flags for point and comma in turn: is the decimal mark, groups, is undecided."""
    fits = {mark: matches(digits, _spelled_with(mark)) for mark in ".,"}
    holds = {mark: _holds(digits, mark) for mark in ".,"}
    scientific = mask(pc.not_equal(exponents, ""))
    both = fits["."] & fits[","]
    decimal = {m: fits[m] & holds[m] & (~both | scientific) for m in ".,"}
    groups = {m: fits[_OTHER[m]] & holds[m] & ~both for m in ".,"}
    undecided = {m: both & holds[m] & ~scientific for m in ".,"}

    plain = blank_out(digits, pa.array(~(fits["."] | fits[","])))
    for mark in ".,":
        if groups[mark].any():
            plain = pc.if_else(pa.array(groups[mark]), pc.replace_substring(plain, mark, ""), plain)
    plain = pc.replace_substring(plain, ",", ".")
    if pc.any(pc.match_substring_regex(plain, f"[{GROUP_SPACES}]")).as_py():
        plain = pc.replace_substring_regex(plain, f"[{GROUP_SPACES}]", "")
    if scientific.any():
        exponents = pc.replace_substring(pc.utf8_lower(exponents), "−", "-")
        plain = pc.binary_join_element_wise(plain, pc.replace_substring(exponents, "d", "e"), "")
    flags = [decimal[m] | groups[_OTHER[m]] for m in ".,"]
    return _floats(plain), np.column_stack([*flags, *groups.values(), *undecided.values()])


def _spelled_with(mark: str) -> str:
    other = _OTHER[mark]
    grouped = [rf"[1-9][0-9]{{0,2}}(?:[{g}][0-9]{{3}})+" for g in (other, GROUP_SPACES)]
    if mark == ".":
        grouped.append(r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")  # lakhs and crores
    return rf"(?:[0-9]+|{'|'.join(grouped)})(?:[{mark}][0-9]*)?|[{mark}][0-9]+"


def _holds(cells: Cells, mark: str) -> Mask:
    return mask(pc.match_substring(cells, mark))


def _floats(cells: Cells, mark: str = ".") -> Floats:
    """Piece by piece, so that the result is the only large thing in memory."""
    values, start = np.empty(len(cells)), 0
    for piece in cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]:
        pointed = pc.replace_substring(piece, ",", ".") if mark == "," else piece
        values[start : start + len(piece)] = pointed.cast(pa.float64()).to_numpy(False)
        start += len(piece)
    values[np.isinf(values)] = np.nan
    return values
