"""Excel workbooks."""

import datetime
import io
import struct
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from linreg_io import ReadOptions, TableError, read_table

ROWS = [["x", "y"], [1.234, 3], [2.5, 5]]


def xlsx(stray=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if stray:
        book.worksheets[0][stray] = 1
    book.save(file := io.BytesIO())
    return file.getvalue()


def xls(cells):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for (row, column), value in cells.items():
        sheet.write(row, column, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_first_sheet_of_numbers_is_the_default_and_another_can_be_chosen():
    data = xlsx(Blank=[], Notes=[["Read me"]], A=ROWS, B=[["p", "q"], [7, 8]])
    table = read_table(data)
    assert (table.understood.sheet, table.sheets) == ("A", ("Blank", "Notes", "A", "B"))
    assert list(read_table(data, ReadOptions(sheet="B")).frame) == ["p", "q"]


@pytest.mark.parametrize("sheet", ["Notes", "Gone"])
def test_refusal_offers_the_sheets(sheet):
    with pytest.raises(TableError, match=sheet) as caught:
        read_table(xlsx(Notes=[["Read me"]], A=ROWS), ReadOptions(sheet=sheet))
    assert caught.value.sheets == ("Notes", "A")


@pytest.mark.parametrize("decimal", [None, ","])
def test_stored_numbers_are_exact_and_never_in_doubt(decimal):
    rows = [["x", "y"], [1.234, "27,3"], [5.678, 1 / 3]]
    frame = read_table(xlsx(A=rows), ReadOptions(decimal=decimal)).frame
    assert frame.to_numpy().tolist() == [[1.234, 27.3], [5.678, 1 / 3]]


def test_offset_table_with_dates_and_errors_keeps_its_row_numbers():
    days = [datetime.datetime(2024, 4, 3), datetime.datetime(2024, 4, 5, 12)]
    rows = [[], [], [None, "day", 2020], [None, days[0], 1], [None, days[1], "#N/A"]]
    table = read_table(xlsx(A=rows))
    assert list(table.frame) == ["day", "2020"]
    assert table.frame["day"].to_dict() == {4: pd.Timestamp(days[0]), 5: pd.Timestamp(days[1])}
    assert any("“#N/A” on line 5" in note for note in table.notes)


def test_csv_lines_in_one_column_are_split():
    frame = read_table(xlsx(A=[["x;y"], ["1,5;2"], ["3;4"]])).frame
    assert frame.to_numpy().tolist() == [[1.5, 2], [3, 4]]


def test_old_format():
    cells = {(r, c): value for r, row in enumerate(ROWS) for c, value in enumerate(row)}
    assert read_table(xls(cells)).frame.to_numpy().tolist() == ROWS[1:]


@pytest.mark.parametrize("stray", ["XFD1048576", "ZZ900000"])
def test_stray_cell_far_away_is_refused_and_spares_the_other_sheets(stray):
    data = xlsx(stray, A=ROWS, B=ROWS)
    with pytest.raises(TableError, match="limit"):
        read_table(data, ReadOptions(sheet="A"))
    assert read_table(data).understood.sheet == "B"


def test_stray_cell_in_the_old_format_is_refused():
    with pytest.raises(TableError, match="4,000,000 cells"):
        read_table(xls({(0, 0): 1, (65_535, 255): 1}))


def test_workbook_that_unpacks_too_far_is_refused():
    file = io.BytesIO(xlsx(A=ROWS))
    with (
        zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/media/large.bin", "w") as part,
    ):
        for _ in range(201):
            part.write(bytes(2**20))
    with pytest.raises(TableError, match="200 MB"):
        read_table(file.getvalue())


def test_cut_off_workbook_is_refused():
    with pytest.raises(TableError, match="damaged"):
        read_table(xlsx(A=ROWS)[:-200])


def ods(*rows):
    """Rows of (value, times) cells, each with the times that the row is repeated."""

    def cell(value, times):
        kind = "string" if isinstance(value, str) else "float"
        held = "" if value is None else f'office:value-type="{kind}"'
        held += f' office:value="{value}"' * (value is not None and kind == "float")
        start = f'<table:table-cell table:number-columns-repeated="{times}" {held}>'
        return f"{start}<text:p>{value or ''}</text:p></table:table-cell>"

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">'
        f"{''.join(cell(*each) for each in cells)}</table:table-row>"
        for cells, times in rows
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="A">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def test_open_document_with_its_empty_margin():
    data = ods(
        ([(None, 16_384)], 2),
        ([("größe", 1), ("y", 1), (None, 16_382)], 1),
        ([(1.234, 2)], 2),
        ([(2.5, 1), (5, 1)], 1),
        ([(None, 16_384)], 1_048_570),
    )
    frame = read_table(data).frame
    assert frame["größe"].to_dict() == {4: 1.234, 5: 1.234, 6: 2.5}


capped = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")


@capped
@pytest.mark.parametrize(("value", "rows"), [(1, 90_000), (1, 3_900), ("a" * 30_000, 100)])
def test_repeats_in_open_document_are_bounded(value, rows):
    with pytest.raises(TableError, match="limit"):
        read_table(ods(([(value, 1_000)], rows)))


def test_old_format_is_measured_whatever_size_it_declares():
    data = xls({(0, 0): 1, (65_535, 255): 1})
    declared = struct.pack("<IIHH", 0, 65_536, 0, 256)
    assert declared in data
    with pytest.raises(TableError, match="limit"):
        read_table(data.replace(declared, struct.pack("<IIHH", 0, 2, 0, 2)))


def test_binary_workbook_is_refused():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.bin", "")
    with pytest.raises(TableError, match="xlsb"):
        read_table(file.getvalue())
