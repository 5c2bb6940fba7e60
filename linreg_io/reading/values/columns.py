"""Each column as numbers, dates or text, with notes on how it was read."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_io.messages import quote, say
from linreg_io.reading.grid import Cells, Integers, Mask, filled, mask, sample
from linreg_io.reading.spelling import Kind, kind_of
from linreg_io.reading.values import decimal_mark
from linreg_io.reading.values.dates import Dates, read_dates
from linreg_io.reading.values.numbers import Numbers, read_formatted
from linreg_io.reading.values.shapes import shapes_of
from linreg_io.reading.wording import cells_at
from linreg_io.table import ReadOptions

_Reading = Numbers | Dates | None  # None for text
_MOST_UNREADABLE = 0.2
# Fewer than among numbers: None and unknown can be categories, and Na is sodium.
_GAPS_IN_TEXT = "NA na N/A n/a N.A. n.a. #N/A <NA> NaN nan NULL Null null \\N ? ?? - -- – — ."


@dataclass(eq=False)
class Column:
    name: str
    cells: Cells
    reading: _Reading = None
    lost: Mask | None = None
    """The cells that are not empty but became gaps."""
    stays_text: str = ""
    doubt: int | None = None
    """The first row with two readings that only the user can settle."""
    traits: set[str] = field(default_factory=set)
    """What other columns may share, so that one note can name them all."""


def read_column(name: str, cells: Cells, reading: _Reading, lines: Integers) -> Column:
    """All that a column shows by itself, given its reading as plain numbers if it has one."""
    marked = np.full(len(cells), reading is not None)
    if reading is None:
        kinds = Counter(map(kind_of, sample(cells)))
        if kinds[Kind.TEXT] > 2 * (kinds[Kind.NUMBER] + kinds[Kind.DATE]) + kinds[Kind.GAP]:
            return _text_column(name, cells)
        shapes, kinds = shapes_of(cells), Counter()
        for shape in shapes:
            kinds[kind := kind_of(shape.text)] += len(shape.rows)
            marked[shape.rows] = kind is Kind.GAP
        if kinds[Kind.TEXT] > 2 * (kinds[Kind.NUMBER] + kinds[Kind.DATE]):
            return _text_column(name, cells)
        read = read_dates if kinds[Kind.DATE] > kinds[Kind.NUMBER] else read_formatted
        reading = read(shapes, len(cells))

    gaps = np.isnan(reading.values)
    if (count := np.count_nonzero(gaps)) == cells.null_count:
        return Column(name, cells, reading, traits=reading.traits)
    lost = gaps & filled(cells)
    bad, good = np.count_nonzero(lost & ~marked), len(cells) - count
    if bad and (bad >= good or bad > max(2, _MOST_UNREADABLE * (bad + good))):
        reason = say(
            "{column} stays text, because too many of its cells do not fit the others: {cells}.",
            column=quote(name),
            cells=cells_at(cells, lines, lost & ~marked),
        )
        return _text_column(name, cells, reason if good else "")
    return Column(name, cells, reading, lost, traits=reading.traits)


def _text_column(name: str, cells: Cells, reason: str = "") -> Column:
    signs = pc.any(pc.equal(cells, "+")).as_py()
    gaps = [gap for gap in _GAPS_IN_TEXT.split() if not (signs and "-" in gap)]
    lost = mask(pc.is_in(cells, pa.array(gaps)))
    return Column(name, cells, lost=lost if lost.any() else None, stays_text=reason)


def settle(columns: Sequence[Column], separator: str, options: ReadOptions) -> ReadOptions:
    """Choose a reading for the cells that have two. The result adds what all columns agree on."""
    numbers = [c.reading for c in columns if isinstance(c.reading, Numbers)]
    proven = {order for c in columns if isinstance(c.reading, Dates) for order in c.reading.orders}
    marks, orders = set[str | None](), set[bool | None]()
    for column in columns:
        if isinstance(column.reading, Numbers):
            marks |= _settle_numbers(column, column.reading, numbers, separator, options.decimal)
        elif isinstance(column.reading, Dates):
            orders |= _settle_dates(column, column.reading, proven, options.day_first)
    if options.day_first is None and len(orders) == 1:
        options = replace(options, day_first=orders.pop())
    return replace(options, decimal=options.decimal or (marks.pop() if len(marks) == 1 else None))


def _settle_numbers(
    column: Column, numbers: Numbers, file: list[Numbers], separator: str, chosen: str | None
) -> Set[str | None]:
    """The decimal marks that were used, or None among them while a question is open."""
    marks, groups, written = set(numbers.marks), set(numbers.groups), set(numbers.open_cells)
    if written and not (written == marks and len(marks) == 1):
        if not (mark := decimal_mark.settle(numbers, file, separator, chosen)):
            column.doubt = min(int(cells.argmax()) for cells in numbers.open_cells.values())
            return {None}
        marks, groups = marks | {mark}, groups | written - {mark}
    column.traits |= {f"decimal {mark}" for mark in marks if "," in {*marks, chosen}}
    column.traits |= {f"thousands {mark}" for mark in groups}
    return marks


def _settle_dates(
    column: Column, dates: Dates, orders: set[bool], chosen: bool | None
) -> Set[bool | None]:
    proven = dates.orders or orders or ({True} if dates.dotted else set())
    day_first = chosen if chosen is not None or len(proven) != 1 else min(proven)
    undecided = (dates.values != dates.month_first) & ~np.isnat(dates.values)
    if day_first is False:
        dates.values = dates.month_first
    dates.month_first = dates.values  # frees the other reading
    if day_first is None and undecided.any():
        column.doubt = int(undecided.argmax())
        return {None}
    used = dates.orders | ({bool(day_first)} if undecided.any() else set())
    column.traits |= {"day first" if first else "month first" for first in used} or {"dates"}
    return used
