"""A program that takes a workbook on stdin, and prints its list of sheets or the cells of one.

Calamine fills the whole rectangle around a sheet's cells, repeats what .ods says is repeated, and
copies a shared text into every cell. So a few kilobytes can ask for gigabytes, whatever sizes they
declare. In a process of its own, with a cap on its memory, such a file ends only that process.
"""

import contextlib
import csv
import io
import json
import re
import sys

import python_calamine as calamine


def spell(value: object) -> str:
    """Text that reads back exactly. A stored 1.234 becomes 1.2340, which has only one reading."""
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
    return " ".join(str(getattr(value, "value", value)).splitlines())  # an error has a value


def main(memory: int, most_cells: int, most_text: int, place: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    if place < 0:
        print(json.dumps({s.name: s.visible != calamine.SheetVisibleEnum.Visible for s in sheets}))
        return
    sheet = book.get_sheet_by_name(sheets[place].name, load_merged_cells=False)
    if sheet.end is not None:
        if (sheet.end[0] + 1) * sheet.width > most_cells:
            raise MemoryError
        writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
        for row in sheet.iter_rows(preserve_errors=True):
            if (most_text := most_text - writer.writerow(map(spell, row))) < 0:
                raise MemoryError


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
