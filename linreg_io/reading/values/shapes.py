"""The cells of a column, grouped by how they are written.

$1,250 and $3,975 have one shape, $2,222. A million cells have a few dozen shapes, so each shape is
understood once, in Python, and the digits of all its cells are cut out together.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg_io.reading.grid import Cells, Floats, Integers

# 2 is the digit that is also at home in a year, a quarter and a unit (2222, Q2, m2).
_TO_SHAPE = bytes.maketrans(b"0123456789", b"2" * 10)
_MOST_SHAPES = 3_000


@dataclass(frozen=True, eq=False)
class Shape:
    text: str
    example: str
    rows: Integers
    spelled: NDArray[np.uint8]
    """The cells in UTF-8, one to a row."""

    def number(self, places: list[int] | range) -> Floats:
        """What the characters at these places of every cell spell."""
        cut = self.spelled[:, [len(self.text[:place].encode()) for place in places]]
        digits = cut.tobytes().translate(bytes.maketrans(b",dD", b".ee"))
        ends = np.arange(len(self.rows) + 1, dtype=np.int32) * len(places)
        text = pa.StringArray.from_buffers(len(self.rows), pa.py_buffer(ends), pa.py_buffer(digits))
        return np.asarray(text.cast(pa.float64()))


def shapes_of(column: Cells) -> list[Shape]:
    """The commonest shapes first. The rarest of thousands are not worth reading."""
    cells = column.combine_chunks()
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        wide = pc.match_substring_regex(cells, "[０-９]")
        cells = pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)
        cells = pc.replace_substring(cells, "−", "-")
    encoded = translated(cells, _TO_SHAPE).dictionary_encode(null_encoding="encode")
    codes = encoded.indices.to_numpy()
    counts = np.bincount(codes)
    order = np.argsort(codes.astype(np.min_scalar_type(len(counts))), kind="stable")
    ends, shapes = np.cumsum(counts), []
    for code in np.argsort(-counts, kind="stable")[:_MOST_SHAPES]:
        if text := encoded.dictionary[code].as_py():
            rows = order[ends[code] - counts[code] : ends[code]]
            alike = cells.take(rows)
            spelled = np.frombuffer(alike.buffers()[2], np.uint8, len(rows) * len(text.encode()))
            shapes.append(Shape(text, alike[0].as_py(), rows, spelled.reshape(len(rows), -1)))
    return shapes


def translated(cells: Cells, table: bytes) -> Cells:
    """bytes.translate for all cells at once, many times quicker than Arrow's replacing."""
    valid, ends, data = cells.buffers()
    data = pa.py_buffer(data.to_pybytes().translate(table))
    return pa.StringArray.from_buffers(len(cells), ends, data, valid, offset=cells.offset)
