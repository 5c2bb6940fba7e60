"""Each column as numbers, dates or text, with notes on how it was read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from linreg_io.reading import decimal_mark
from linreg_io.reading.dates import Dates, Moments, read_dates
from linreg_io.reading.grid import Cells, Floats, Integers, Mask, blank_out, filled, matches, sample
from linreg_io.reading.numbers import Numbers, read_formatted, read_plain
from linreg_io.reading.spelling import GAP, Kind, kind_of
from linreg_io.reading.wording import cell_at, cells_at, count, lines_at, quote
from linreg_io.table import ReadOptions

_MOST_UNREADABLE = 0.2
_MARK_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Cells
    reading: Numbers | Dates | None = None
    values: Floats | Moments | None = None
    """None for text."""
    notes: tuple[str, ...] = ()
    """About this column alone."""
    traits: tuple[str, ...] = ()
    """What other columns may share, so that one note can name them all."""
    doubt: str = ""
    """The cell with two readings that keeps the column text, and its line."""
    choice: str | bool | None = None
    """The decimal mark or the day order that was used."""


def read_column(name: str, cells: Cells, lines: Integers, stored: Mask | None) -> Column:
    """All that a column shows by itself. `settle` then adds what the others show."""
    if cells.null_count == len(cells):
        return Column(name, cells, Numbers(np.full(len(cells), np.nan)), traits=("No values",))
    reading: Numbers | Dates | None = read_plain(cells, stored)
    present = cells
    if reading is None:
        kinds = Counter(map(kind_of, sample(cells)))
        if kinds[Kind.TEXT] > 2 * (kinds[Kind.NUMBER] + kinds[Kind.DATE]) + kinds[Kind.GAP]:
            return Column(name, cells)
        present = blank_out(cells, pa.array(matches(cells, GAP)))
        kinds = Counter(map(kind_of, sample(present)))
        if kinds[Kind.DATE] > kinds[Kind.NUMBER]:
            reading = read_dates(present)
        elif kinds[Kind.TEXT] > 2 * kinds[Kind.NUMBER]:
            return Column(name, cells)
        else:
            reading = read_plain(present, stored) or read_formatted(present, stored)

    noun = "number" if isinstance(reading, Numbers) else "date"
    gaps = np.isnan(reading.values) if isinstance(reading, Numbers) else np.isnat(reading.day_first)
    if not gaps.any():
        return Column(name, cells, reading)
    unreadable = gaps & filled(present)
    bad, good = int(unreadable.sum()), int((~gaps).sum())
    notes = []
    if bad:
        found = cells_at(cells, lines, unreadable)
        if bad >= good or bad > max(2, _MOST_UNREADABLE * (bad + good)):
            note = (
                f"{quote(name)} stays text: too many cells are not {noun}s of one kind ({found})."
            )
            return Column(name, cells, notes=(note,) if good else ())
        notes.append(f"{quote(name)}: not readable as a {noun}, so taken as a gap: {found}.")
    if (marked := filled(cells) & ~filled(present)).any():
        notes.append(f"{quote(name)}: taken as a gap: {cells_at(cells, lines, marked)}.")
    if cells.null_count:
        where = lines_at(lines[~filled(cells)])
        notes.append(f"{quote(name)} has {count(cells.null_count, 'empty cell')}: {where}.")
    return Column(name, cells, reading, notes=tuple(notes))


def settle(
    columns: Sequence[Column], lines: Integers, separator: str, options: ReadOptions
) -> list[Column]:
    readings = [column.reading for column in columns]
    evidence = decimal_mark.gather((r for r in readings if isinstance(r, Numbers)), separator)
    orders = frozenset(order for r in readings if isinstance(r, Dates) for order in r.orders)
    return [
        _settle_numbers(column, column.reading, lines, evidence, options.decimal)
        if isinstance(column.reading, Numbers)
        else _settle_dates(column, column.reading, lines, orders, options.day_first)
        if isinstance(column.reading, Dates)
        else column
        for column in columns
    ]


def _settle_numbers(
    column: Column,
    numbers: Numbers,
    lines: Integers,
    evidence: decimal_mark.Evidence,
    chosen: str | None,
) -> Column:
    marks, groups, values = set(numbers.marks), set(numbers.groups), numbers.values
    if numbers.open_cells:
        mark = chosen or decimal_mark.settle(numbers, evidence)
        if mark is None:
            row = min(int(cells.argmax()) for cells in numbers.open_cells.values())
            return replace(column, doubt=cell_at(column.cells, lines, row))
        values = decimal_mark.apply(numbers, mark)
        marks.add(mark)
        groups |= set(numbers.open_cells) - {mark}

    traits = list(column.traits)
    if len(marks) == 2:
        traits.append("Both points and commas are read as decimal marks")
    elif "," in marks or (marks and chosen == ","):
        traits.append(f"The {_MARK_NAMES[min(marks)]} is read as the decimal mark")
    traits += [f"The {_MARK_NAMES[mark]} is read as a thousands mark" for mark in sorted(groups)]
    if numbers.unit:
        traits.append(f"The numbers are read as written, without the sign {quote(numbers.unit)}")
    if numbers.odd_signs:
        traits.append("Brackets, or a minus after the number, are read as negative")
    choice = min(marks) if len(marks) == 1 else None
    return replace(column, values=values, traits=tuple(traits), choice=choice)


def _settle_dates(
    column: Column, dates: Dates, lines: Integers, orders: frozenset[bool], chosen: bool | None
) -> Column:
    proven = dates.orders or orders or frozenset([True] if dates.dotted else [])
    day_first = chosen if chosen is not None or len(proven) != 1 else min(proven)
    undecided = dates.open_cells
    if day_first is None and undecided.any():
        return replace(column, doubt=cell_at(column.cells, lines, int(undecided.argmax())))

    used = dates.orders | ({bool(day_first)} if undecided.any() else set())
    order = " or ".join("day first" if first else "month first" for first in sorted(used))
    traits = [f"Read as dates, {order}" if order else "Read as dates"]
    if dates.short_years:
        traits.append("Two-digit years are read as 1969 to 2068")
    if dates.zoned:
        traits.append("Times with a zone are changed to UTC")
    values = dates.day_first if day_first else dates.month_first
    choice = min(used) if len(used) == 1 else None
    return replace(column, values=values, traits=tuple(traits), choice=choice)
