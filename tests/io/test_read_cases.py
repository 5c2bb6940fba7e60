"""Files in the shapes of well-known public data give the right numbers, or a question."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from linreg_io import ReadOptions, TableError, read_table

CASES = json.loads((Path(__file__).parent / "fixtures" / "tables.json").read_text("utf-8"))
CAUSES = {
    "each record on two lines": "several lines",
    "thousands in a semicolon file": "“1,200” on line 4",
    "ditto marks": "Line 3 opens a quotation mark",
    "decimal commas between commas": "numbers have commas",
    "one column of decimal commas, as data": "one number with a comma",
    "a code for missing values": "-200 lies far",
}


def numbers(table):
    return table.frame.select_dtypes("float64").to_numpy()


def question_of(text, **options):
    try:
        (question,) = read_table(text, ReadOptions(**options)).questions
    except TableError as error:
        (question,) = error.questions
    return question


def answered(text, choice, **options):
    question = question_of(text, **options)
    value = question.choices[choice][1]
    return read_table(text, replace(ReadOptions(**options), **{question.option: value}))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_small_case(case):
    data = case["text"].encode(case["encoding"])
    options = ReadOptions(needs_line=case.get("needs_line", True))
    if case["name"] in CAUSES:
        assert case.get("may_ask") or case.get("must_ask")
        with pytest.raises(TableError, match=CAUSES[case["name"]]) as caught:
            read_table(data, options)
        assert caught.value.questions or not case.get("must_ask")
        return
    table = read_table(data, options)
    np.testing.assert_array_equal(numbers(table), np.array(case["rows"], float))
    assert table.questions == ()
    assert list(table.frame) == case.get("names", list(table.frame))
    assert not set(table.frame) & set(case.get("not_names", ()))


@pytest.mark.parametrize("name", ["each record on two lines", "thousands in a semicolon file"])
def test_answer_gives_the_wanted_rows(name):
    case = next(case for case in CASES if case["name"] == name)
    assert numbers(answered(case["text"], 0)).tolist() == case["rows"]


def random_rows(rows, columns):
    return np.random.default_rng(0).uniform(1, 30, (rows, columns)).round(2)


def lines_of(rows, separator=",", width=0):
    return "".join(separator.join(f"{v:{width}g}" for v in row) + "\n" for row in rows)


@pytest.mark.parametrize("months", [12, 600])
@pytest.mark.parametrize("separator", [",", " "])
def test_monthly_factors_end_before_the_yearly_ones(months, separator):
    rows = random_rows(months, 5) - 15
    rows[:, 0] = [100 * (1926 + i // 12) + i % 12 + 1 for i in range(months)]
    yearly = np.column_stack([np.arange(1927, 1990), random_rows(63, 4)])
    names = separator.join(f"{name:>8}" for name in ["", "Mkt-RF", "SMB", "HML", "RF"])
    text = (
        "This file was created by CMPT_ME_BEME_RETS using the 202312 CRSP database.\n"
        "The 1-month TBill return is from Ibbotson and Associates, Inc.\n\n"
        f"{names}\n{lines_of(rows, separator, 8)}\n Annual Factors: January-December \n"
        f"{names}\n{lines_of(yearly, separator, 8)}\nCopyright 2023 Kenneth R. French\n"
    )
    table = read_table(text)
    assert list(table.frame) == ["Column 1", "Mkt-RF", "SMB", "HML", "RF"]
    np.testing.assert_allclose(table.frame, rows)


def test_wrapped_records_below_prose():
    rows = random_rows(300, 14)
    text = (
        " The house-price data of a city, 'Hedonic\n prices and the demand for clean air', J. "
        "Environ. Economics & Management,\n vol.5, 81-102, 1978.   Used in 'Regression "
        "diagnostics\n ...', Wiley, 1980.   N.B. Various transformations are used in the table on\n"
        " pages 244-261 of the latter.\n\n Variables in order:\n"
        " CRIM     per capita crime rate by town\n"
        " ZN       proportion of residential land zoned for lots over 25,000 sq.ft.\n"
        " CHAS     river dummy variable (= 1 if tract bounds river; 0 otherwise)\n"
        " B        1000(Bk - 0.63)^2 where Bk is a proportion by town\n"
        " MEDV     Median value of owner-occupied homes in $1000's\n\n"
    ) + "".join(lines_of([row[:11], row[11:]], " ", 7) for row in rows)
    table = read_table(text)
    np.testing.assert_array_equal(table.frame, rows)
    assert (list(table.frame.index[:2]), table.understood.header_row) == ([14, 16], 0)
    with pytest.raises(TableError, match="line 614"):
        read_table(text + "1 2 3\n")


def test_rows_that_lack_their_last_cell_in_turn_are_not_joined():
    assert read_table("x,y,z\n" + "1,2,3\n4,5\n" * 20).frame.shape == (40, 3)
    assert read_table("1,2,3\n4,5,\n" * 20).frame.shape == (40, 3)
    assert len(read_table("x,y\n1\n2\n3\n4\n", ReadOptions(needs_line=False)).frame) == 4


def test_spaces_between_numbers_with_gaps_and_a_quoted_name():
    text = (
        '18.0   8   307.0      130.0      3504.      12.0   70  1\t"chevrolet chevelle malibu"\n'
        '25.0   4   98.00      ?          2046.      19.0   71  1\t"ford pinto"\n'
        '14.0   8   340.0      160.0      3609.       8.0   70  1\t"plymouth \'cuda 340"\n'
        '26.0   4   97.00      46.00      1835.      20.5   70  2\t"volkswagen 1131 deluxe"\n'
    )
    frame = read_table(text).frame
    np.testing.assert_array_equal(frame["Column 4"], [130, np.nan, 160, 46])
    assert list(frame["Column 5"]) == [3504, 2046, 3609, 1835]
    assert frame["Column 9"].iloc[2] == "plymouth 'cuda 340"


def test_arff_header_gives_the_names():
    text = (
        "% 1. Title: CPU, 1987\n% 209, 10\n@RELATION 'cpu'\n\n@attribute vendor {a, 'b c'}\n"
        "@ATTRIBUTE 'cycle time' numeric\n@attribute\tclass\treal % 1, 2\n@data\n%\n"
        "a,125,198\n'b c, d',?,269\n% 1,2,3\na, 29, 220\n%\n"
    )
    frame = read_table(text).frame
    assert list(frame) == ["vendor", "cycle time", "class"]
    assert frame["vendor"].to_dict() == {10: "a", 11: "b c, d", 13: "a"}
    np.testing.assert_array_equal(frame.iloc[:, 1:], [[125, 198], [np.nan, 269], [29, 220]])


def test_one_code_in_many_columns_is_one_question():
    rows = (random_rows(40, 13) * np.geomspace(0.1, 80, 13)).round(1)
    rows[[3, 17], :] = rows[5, 2] = -200
    body = lines_of(rows, ";").replace(".", ",").splitlines()
    names = [f"S{i}(GT)" for i in range(13)]
    text = f"Date;Time;{';'.join(names)};;\n"
    text += "".join(f"{10 + i // 4}/03/2004;{i % 24}.00.00;{row};;\n" for i, row in enumerate(body))
    text += ";" * 16 + "\n"
    assert question_of(text).columns == tuple(names)
    table = answered(text, 0)
    np.testing.assert_array_equal(table.frame[names], np.where(rows == -200, np.nan, rows))
    assert table.unreadable["S2(GT)"].to_dict() == {5: "-200", 7: "-200", 19: "-200"}
    np.testing.assert_array_equal(answered(text, 1).frame[names], rows)


def test_answers_about_codes_add_up_and_survive_json():
    text = "t,u,a,b\n" + "".join(f"{i},{i},{i % 7},{i % 5}\n" for i in range(20))
    text += "20,1,-999,9999\n21,2,3,9999\n"
    table = read_table(text)
    assert table.frame["a"].iloc[20] == "-999"
    assert np.isnan(table.tentative["a"].iloc[20])
    first = ReadOptions(missing_codes=table.questions[0].choices[0][1])
    codes = json.loads(json.dumps(read_table(text, first).questions[0].choices[1][1]))
    table = read_table(text, ReadOptions(missing_codes=tuple(map(tuple, codes))))
    np.testing.assert_array_equal(table.frame.iloc[20], [20, 1, np.nan, 9999])


@pytest.mark.parametrize(
    "values",
    [
        [199, 299, 499, 999, 999],
        [99, 199, 299, 999, 999],
        [4999, 7500, 9999, 9999, 8200],
        [-1, -1, 3, 4, 5],
        [-1, -1, 1, 1, -1],
        [-100, -100, 0, 100, 200],
        [99, 99, 80, 81, 82],
        [1, 2, 3, 4, 999],
        [*range(1000), 999],
    ],
)
def test_number_that_only_resembles_a_code_is_not_questioned(values):
    assert list(read_table("x,y\n" + lines_of(enumerate(values))).frame["y"]) == values


@pytest.mark.parametrize(
    ("above", "names"),
    [
        ("# USE OF DATA\n# Contact: see 2020, 2021\n#\n# year mean unc\n", "year mean unc"),
        ("#YY MM DD\n", "YY MM DD"),
        ("# made by numpy\n", None),
        ("# low high\n", None),
        ("Data from Oslo\n", None),
        (
            "Global temperature index\n-----\nYear No_Smoothing Lowess(5)\n-----\n",
            "Year No_Smoothing Lowess(5)",
        ),
        ("year mean unc\n# checked twice today\n", "year mean unc"),
    ],
)
def test_comment_or_sentence_is_no_header(above, names):
    rows = random_rows(5, 3)
    table = read_table(above + lines_of(rows, " "))
    np.testing.assert_array_equal(table.frame, rows)
    assert " ".join(table.frame) == (names or "Column 1 Column 2 Column 3")


def test_sentence_with_a_comma_is_no_header():
    assert read_table("Measured last week, by Ann\n1.5,2\n3,4").understood.header_row == 0


FIRST = "x,y,z\n1,10,5\n2,12,6\n3,15,4\n4,17,7\n"


@pytest.mark.parametrize(
    ("below", "rows"),
    [
        ("\n5,19,6\n6,22,5\n", 6),
        ("After lunch\n5,19,6\n", 5),
        ("\nx,y,z\n5,19,6\n", None),
        ("\n2001,40,3\n2002,55,1\n", None),
        ("Second run\n1,11,5\n2,13,6\n", None),
        ("a,b,c\n7,13,6\n", None),
        ("\na,b,c\n5,19,6\n", 4),
        ("\nslope,2.4\nintercept,7.5\n", 4),
        ("\n4,12\n", 4),
        ("Note:,100,50\n", 4),
        ("\nchecked,2,3\n\n5,19,6\n", 5),
        (",".join(["7"] * 2_000) + "\n5,19,6\n", 5),
    ],
)
def test_rows_after_a_break_stay_only_if_they_continue_the_table(below, rows):
    if rows is None:
        assert len(answered(FIRST + below, 1).frame) == 4
        assert len(answered(FIRST + below, 0).frame) > 4
    else:
        assert read_table(FIRST + below).frame.shape == (rows, 3)


def test_one_wide_row_does_not_set_the_width():
    table = read_table("1 2\n3 4 5 6 7 8 9\n5 7\n8 9\n")
    assert numbers(table).tolist() == [[1, 2], [5, 7], [8, 9]]


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("a,1,10\nb,2,20\nSubtotal,3,30\nc,4,40\nd,5,50\nSubtotal,9,90\nTotal,12,120", "abcd"),
        ("Total,7,70\na,1,10\nb,2,20\nc,4,40", "abc"),
        ("a,1,0.1\nb,2,0.2\nc,4,0.4\nTotal,7,0.25", "abc"),
        ("a,1,10\nSubtotal,3,20\nc,4,40", "aSubtotalc"),
    ],
)
def test_row_is_a_total_only_if_the_arithmetic_agrees(rows, kept):
    assert "".join(read_table(f"name,x,y\n{rows}").frame["name"]) == kept


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("Area, m2\n80,5\n120,25\n", {"Area, m2": [80.5, 120.25]}),
        ("floor area\n80\n90\n", {"floor area": [80, 90]}),
        ("floor area\n80,5\n90,5\n", {"floor area": [80.5, 90.5]}),
        ("weight\n5 kg\n6 kg\n", {"weight": [5, 6]}),
        ("x,y\n80,5\n90,5\n", {"x": [80, 90], "y": [5, 5]}),
        ("house type\nsemi detached\nflat\n", {"house type": ["semi detached", "flat"]}),
        ("kind\nflat\n3\nhouse\n", {"kind": ["flat", "3", "house"]}),
        ("sex,home town\nmale,New York\n", {"sex": ["male"], "home town": ["New York"]}),
        ("sex\thome town\nmale\tOslo\n", {"sex": ["male"], "home town": ["Oslo"]}),
    ],
)
def test_rows_to_predict_from(text, frame):
    assert read_table(text, ReadOptions(needs_line=False)).frame.to_dict("list") == frame


def test_one_name_above_pairs_can_be_a_title():
    assert numbers(answered("Lab work\n1,30\n2,45\n", 1)).tolist() == [[1, 30], [2, 45]]
    with pytest.raises(TableError, match="only “Area, m2”"):
        answered("Area, m2\n80,5\n120,25\n", 0)


def test_table_accounts_for_what_it_lost():
    table = read_table(
        "x,y,kind,size\n1,2,NA,5\n\n2,about 4,None,big\n3,?,?,6\n4,5,unknown,few\n5,6,a,x\n6,7,a,7"
    )
    assert list(table.frame["kind"].dropna()) == ["None", "unknown", "a", "a"]
    assert {name: cells.to_dict() for name, cells in table.unreadable.items()} == {
        "y": {4: "about 4", 5: "?"},
        "kind": {2: "NA", 5: "?"},
    }
    assert list(table.stays_text) == ["size"]
    assert read_table("x,y\n" + "1,2\n\n" * 300).left_out_count == 300


def test_tentative_frame_holds_the_likeliest_reading_and_shares_the_rest():
    table = read_table("a;b;rent\n1;2;800\n2;3;950\n3;5;1,200\n")
    assert list(table.tentative["rent"]) == [800, 950, 1200]
    assert np.shares_memory(table.tentative["a"].to_numpy(), table.frame["a"].to_numpy())


def test_many_names_above_short_rows_cost_only_the_real_cells():
    text = ",".join(f"c{i}" for i in range(1_000)) + "\n" + "1.5,2\n" * 26_000
    assert read_table(text).frame.shape == (26_000, 2)


@pytest.mark.parametrize(
    "rows",
    [
        'Oslo,N,1,2\n",",3,4\nRome,S,5,6',
        'Oslo,"N,1,2\nBern,E,3,4\nRome,S",5,6',
    ],
)
def test_stray_quotes_are_named(rows):
    with pytest.raises(TableError, match="quotation mark"):
        read_table(f"town,side,x,y\n{rows}")


@pytest.mark.parametrize("name", ["Größe", "Año", "Price (£)", "Température", "Fläche m²"])
def test_windows_name_above_a_long_table(name):
    data = f"{name},y\n{lines_of(random_rows(500, 2))}".encode("cp1252")
    assert list(read_table(data).frame) == [name, "y"]


def test_accents_are_composed():
    frame = read_table("anne\u0301e,x,y\ne\u0301,1,2\n\u00e9,3,4".encode()).frame
    assert list(frame["ann\u00e9e"]) == ["\u00e9"] * 2
