"""Text as people save, type and paste it."""

import numpy as np
import pandas as pd
import pytest

from linreg_io import ReadOptions, TableError, read_table

CLEAN = "x,y\n1.5,30\n2,45.5\n4,70\n"
VALUES = [[1.5, 30], [2, 45.5], [4, 70]]

SAME_AS_CLEAN = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "comma and space": CLEAN.replace(",", ", "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in rows only": "x,y\n1.5,30,\n2,45.5,\n4,70,\n",
    "decimal comma": "x;y\n1,5;30\n2;45,5\n4;70\n",
    "decimal comma, spaces": "x y\n1,5 30,0\n2,0 45,5\n4,0 70,0\n",
    "decimal comma, quoted": 'x,y\n"1,5",30\n2,"45,5"\n4,70\n',
    "both decimal marks": "x;y\n1,5;30\n2.0;45.5\n4;70\n",
    "quotes after a space": '"x", "y"\n"1.5", "30"\n"2", "45.5"\n"4", "70"\n',
    "single quotes": "'x','y'\n'1.5','30'\n'2','45.5'\n'4','70'\n",
    "whole lines quoted": '"x,y"\n"1.5,30"\n"2,45.5"\n"4,70"\n',
    "aligned": "    x      y\n  ---   ----\n  1.5     30\n    2   45.5\n    4     70\n",
    "padded with tabs": "x\t\ty\n1.5\t30\n2\t\t45.5\n4\t\t70\n",
    "markdown": "| x | y |\n|:--|--:|\n| 1.5 | 30 |\n| 2 | 45.5 |\n| 4 | 70 |\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "pairs": "x, y\n(1.5, 30)\n(2, 45.5)\n(4, 70)\n",
    "on its side": "x,1.5,2,4\ny,30,45.5,70\n",
    "lists": "x = [1.5, 2, 4]\ny = np.array([30, 45.5, 70])\n",
    "lists with decimal commas": "x: 1,5 2 4\ny: 30 45,5 70\n",
    "details made of numbers": f"1,2024\n\n{CLEAN}",
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": f"Lab 3, group 2; spring 2024\n\n{CLEAN}",
    "export details": f"Exported,2024-01-05\nRows,3\n\n{CLEAN}",
    "comments": "# by Ann\nx,y\n1.5,30\n# 9,9\n2,45.5\n4,70\n",
    "commented header": f"# made by numpy\n# {CLEAN}",
    "commented header, spaces": "# " + CLEAN.replace(",", " "),
    "group names": f"Inputs,Outputs\n{CLEAN}",
    "units row": CLEAN.replace("y\n", "y\n(s),kg\n"),
    "repeated header": CLEAN.replace("4,70", "x,y\n4,70"),
    "totals": f"{CLEAN}Total,145.5\n",
    "footnote": f"{CLEAN}\nSource: census of 2020\n",
    "second table": f"{CLEAN}\nage,height\n8,120\n9,130\n",
    "padded names": CLEAN.replace("x,y", " x ,y\u00a0"),
}


@pytest.mark.parametrize("text", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_form_gives_the_clean_table(text):
    table = read_table(text.encode())
    assert list(table.frame.columns) == ["x", "y"]
    assert table.frame.to_numpy().tolist() == VALUES
    assert table.questions == ()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["größe", "价格"]),
        ("utf-8-sig", ["größe", "y"]),
        ("utf-16", ["größe", "цена"]),
        ("utf-16-le", ["größe", "y"]),
        ("cp1251", ["площадь квартиры", "цена"]),
        ("cp1252", ["Wohnfläche", "Größe des Gebäudes"]),
    ],
)
def test_encoding_is_found(encoding, names):
    frame = read_table(CLEAN.replace("x,y", ",".join(names)).encode(encoding)).frame
    assert list(frame.columns) == names


def test_encoding_can_be_chosen():
    table = read_table(CLEAN.replace("x", "é").encode("cp850"), ReadOptions(encoding="cp850"))
    assert (table.frame.columns[0], table.understood.encoding) == ("é", "cp850")


@pytest.mark.parametrize(
    "text",
    [
        "1.5,30\n2,45.5\n4,70",
        "1,5;30,0\n2,0;45,5\n4,0;70,0",
        "1,5\t30,0\n2,0\t45,5\n4,0\t70,0",
        "My own data\n1.5 30\n2 45.5\n4 70",
        "My data\n1.5,30\n2,45.5\n4,70",
    ],
)
def test_first_row_of_numbers_is_not_a_header(text):
    table = read_table(text)
    assert table.frame.to_numpy().tolist() == VALUES
    assert table.understood.header_row == 0


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("country,2019,2020\nPeru,1,2\nChad,3,5", ["country", "2019", "2020"]),
        ("2019,2020\n1,2\n3,5", ["2019", "2020"]),
        ("size,2020\n1,2\n3,5", ["size", "2020"]),
        ("1st try,2nd try\n1,2\n3,5", ["1st try", "2nd try"]),
        ("2019,2020\n2020,2500\n2021,2700\n", ["Column 1", "Column 2"]),
        (",a,b\n0,1,2\n1,3,5", ["Column 1", "a", "b"]),
        (",0,1\n0,1,2\n1,3,5", ["Column 1", "0", "1"]),
        ("a,a,a (2)\n1,2,3\n4,5,7", ["a", "a (3)", "a (2)"]),
        ("#,a\n1,2\n2,5", ["#", "a"]),
        ("# of rooms,a\n1,2\n2,5", ["# of rooms", "a"]),
        ("<b>x</b>,=1+1,$x$\n1,2,3\n4,5,7", ["<b>x</b>", "=1+1", "$x$"]),
        ('"a" "b"\n"1" 5 6\n"2" 7 9\n', ["Column 1", "a", "b"]),
        ("     a    b\n0  1.5  2.5\n1  3.5  4.5\n", ["Column 1", "a", "b"]),
        ("Floor area   Sale price\n28   3.1\n42   3.8\n", ["Floor area", "Sale price"]),
        ("a,b,c\nfoo,bar,3\n1,2,3\n3,5,4\n5,6,7", ["a", "b", "c"]),
        ("m,s\n1,2\n3,5", ["m", "s"]),
        ("Results,\nm,s\n1,2\n3,5", ["m", "s"]),
    ],
)
def test_names(text, names):
    assert list(read_table(text).frame.columns) == names


def test_header_row_can_be_chosen():
    assert list(read_table("5,6\n1,2\n3,4", ReadOptions(header_row=1)).frame) == ["5", "6"]
    assert len(read_table("2019,2020\n1,2\n3,4", ReadOptions(header_row=0)).frame) == 3


def test_every_line_is_accounted_for():
    table = read_table('Title\n\nname,x,y\n"two\nlines",1,2\n\nb,3,?\nc,5\nTotal,9,2\n')
    assert list(table.frame.index) == [4, 7, 8]
    assert [line for line, _ in table.left_out] == [1, 2, 6, 9]
    assert table.understood.header_row == 3
    assert any("“?” on line 7" in note for note in table.notes)


def test_line_numbers_hold_across_blocks():
    rows = [f'"a\nb",{i},1' if i % 7 == 0 else f"c,{i},1" for i in range(60_000)]
    frame = read_table("name,x,y\n" + "\n".join(rows)).frame
    x = np.arange(60_000)
    assert np.array_equal(frame["x"], x)
    assert np.array_equal(frame.index, 2 + x + (x + 6) // 7)


def test_list_of_rows_left_out_is_bounded():
    table = read_table("x,y\n" + "1,2\n\n" * 1_000 + "Total,2000")
    assert len(table.left_out) == 200
    assert table.left_out[-1] == (2002, "totals or other summary")
    assert any("1,000 rows" in note for note in table.notes)


def test_empty_cell_in_aligned_text_shifts_nothing():
    text = "city        x     y\nNew York    1    10\nOslo             20\nRome        3    30\n"
    frame = read_table(text).frame
    assert list(frame["city"]) == ["New York", "Oslo", "Rome"]
    np.testing.assert_array_equal(frame[["x", "y"]], [[1, 10], [np.nan, 20], [3, 30]])


@pytest.mark.parametrize(
    ("last", "rows"),
    [
        ("Total,7,70", 3),
        (",7,70", 3),
        ("Sum,7,70\nAverage,2.33,23.33", 3),
        ("Average,2.5,11", 4),
        ("Max,3,35", 4),
        ("d,7,70", 4),
        ("d,NA,NA", 4),
        ("#4,5,6", 4),
    ],
)
def test_summary_rows_go_and_look_alikes_stay(last, rows):
    assert len(read_table(f"name,x,y\na,1,10\nb,2,20\nc,4,40\n{last}").frame) == rows


def test_row_with_a_stray_separator_is_left_out_but_a_remark_is_not():
    table = read_table("x,y\n1,900\n2,1,200\n3,950,check this\n4,990")
    assert list(table.frame["y"]) == [900, 950, 990]
    assert table.left_out == ((3, "more cells than the table has columns"),)


def column(cells, separator=";", **options):
    rows = [f'{i}{separator}{i * i}{separator}"{cell}"' for i, cell in enumerate(cells)]
    return read_table("\n".join([separator.join("abv"), *rows]), ReadOptions(**options))


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1,234.5", "2,000", "7"], [1234.5, 2000, 7], None),
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7], None),
        (["1 234,5", "2\u00a0000", "1'000"], [1234.5, 2000, 1000], None),
        (["12,34,567", "1,000", "5"], [1234567, 1000, 5], None),
        (["0.125", "1.250", "3"], [0.125, 1.25, 3], None),
        (["1,250", "2,500", "3"], [1.25, 2.5, 3], None),
        (["$3,000", "-$5", "($7)"], [3000, -5, -7], "$"),
        (["3,5 €", "4 €", "5"], [3.5, 4, 5], "€"),
        (["12%", "7.5 %", "0"], [12, 7.5, 0], "%"),
        (["5 kg", "6kg", "7 KG"], [5, 6, 7], "kg"),
        (["50 m²", "60 m²", "70"], [50, 60, 70], "m²"),
        (["−5", "6-", "+7"], [-5, -6, 7], None),
        (["1,5E-3", "2e2", "１２"], [0.0015, 200, 12], None),
        (["1", "?", "NA", "-", "#DIV/0!", "inf", "1e999", "2"], [1, *[np.nan] * 6, 2], None),
        (["5 kg", "6 kg", "7 kg", "800 g"], [5, 6, 7, np.nan], "kg"),
        (["900", "950", "980", "1k"], [900, 950, 980, np.nan], None),
        (["1", "2", "3", "<5"], [1, 2, 3, np.nan], None),
    ],
)
def test_number_spellings(cells, values, unit):
    table = column(cells)
    np.testing.assert_array_equal(table.frame["v"], values)
    assert table.units.get("v") == unit


def test_unreadable_cell_is_named():
    assert any("“about 4” on line 5" in note for note in column([1, 2, 3, "about 4"]).notes)


@pytest.mark.parametrize("cells", [["A1", "B2", "C3"], ["1-2", "3-4", "5-6"], ["5k", "2M", "900"]])
def test_codes_and_mixed_scales_stay_text(cells):
    assert list(column(cells).frame["v"]) == cells


def test_number_with_two_readings_waits_for_the_answer():
    table = column(["27,3", "25.461"])
    (question,) = table.questions
    assert (question.option, question.columns) == ("decimal", ("v",))
    assert "“25.461” on line 3" in question.text
    assert list(table.frame["v"]) == ["27,3", "25.461"]
    assert list(column(["27,3", "25.461"], decimal=".").frame["v"]) == [27.3, 25.461]
    assert list(column(["27,3", "25.461"], decimal=",").frame["v"]) == [27.3, 25461]


def test_question_comes_with_the_error_when_too_little_is_left():
    with pytest.raises(TableError, match="line 2") as caught:
        read_table("x;y\n25.461;27,3\n26.120;28,1")
    assert caught.value.questions[0].columns == ("x",)


def test_comma_separated_file_has_decimal_points():
    assert list(column(["1.234", "2.500"], ",").frame["v"]) == [1.234, 2.5]
    assert list(column(["1,234", "2,500"], ",").frame["v"]) == [1234, 2500]


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *(
            (cell, "2024-01-31")
            for cell in (
                *("2024-01-31", "2024/1/31", "31/01/2024", "1/31/24", "31.01.2024", "31-Jan-24"),
                *("January 31st, 2024", "Wed, 31 Jan 2024", "31. Januar 2024", "2024年1月31日"),
            )
        ),
        *(
            (cell, "2024-04-01")
            for cell in ("2024-04", "04/2024", "Apr 2024", "2024-Q2", "2024M04")
        ),
        ("03.04.2024", "2024-04-03"),
        ("2024-01-31 13:30:15", "2024-01-31 13:30:15"),
        ("1/31/2024 1:30 PM", "2024-01-31 13:30"),
        ("2024-01-31T13:30:00+02:00", "2024-01-31 11:30"),
    ],
)
def test_date_spellings(cell, moment):
    assert list(column([cell, cell]).frame["v"]) == [pd.Timestamp(moment)] * 2


def test_day_order_is_proven_or_asked():
    assert column(["03/04/2024", "13/04/2024"]).frame["v"].iloc[0].month == 4
    assert column(["03/04/2024", "05/04/2024"]).questions[0].option == "day_first"
    assert column(["03/04/2024", "05/04/2024"], day_first=False).frame["v"].iloc[0].month == 3


def test_impossible_date_is_a_gap():
    dates = column(["2023-02-27", "2023-02-28", "2023-02-29"]).frame["v"]
    assert list(dates.isna()) == [False, False, True]
