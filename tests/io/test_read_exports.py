"""What instruments, offices and programs put around a table, and rows to predict from."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_io import ReadOptions, TableError, read_table

VALUES = [[1.5, 30], [2.25, 45.5], [4, 70], [5, 81], [6, 99], [7.5, 120]]
NEW_ROWS = ReadOptions(needs_line=False)
UNNAMED = ["Column 1", "Column 2"]


def rows(form):
    return "".join(form.format(*row) + "\n" for row in VALUES)


def answers(text):
    """The options that each choice of the table's question leads to."""
    with pytest.raises(TableError) as caught:
        read_table(text)
    (question,) = caught.value.questions
    return [replace(ReadOptions(), **{question.option: value}) for _, value in question.choices]


EXPORTS = {
    "a count of rows": (" x | y\n---+---\n" + rows(" {} | {}") + "(6 rows)\n", ["x", "y"]),
    "a copyright": ("x;y\n" + rows("{};{}") + "______\n© Office, 2024\n", ["x", "y"]),
    "settings": (
        "TITLE\tuv\nXUNITS\tNANOMETERS\nDELTAX\t-1\nFIRSTX\t700\nXYDATA\n" + rows("{}\t{}"),
        UNNAMED,
    ),
    "a title that ends in a tab": (
        "Lab Measurement\t\nSeparator\tTab\nSamples\t6\t\nx\ty\n" + rows("{}\t{}"),
        ["x", "y"],
    ),
    "settings in comments": ("# name: A\n# type: matrix\n" + rows(" {} {}"), UNNAMED),
    "a printed matrix": ("A =\n\n" + rows("   {}   {}"), UNNAMED),
    "types below the names": ("x y\n<dbl> <dbl>\n" + rows("{} {}"), ["x", "y"]),
    "uncertainties": ("x,y\n" + rows("{} ± 0.1,{} ± 2"), ["x", "y"]),
}


@pytest.mark.parametrize(("text", "names"), EXPORTS.values(), ids=EXPORTS)
def test_export_gives_its_numbers_and_nothing_else(text, names):
    frame = read_table(text).frame
    assert list(frame) == names
    assert frame.to_numpy().tolist() == VALUES


def test_remark_after_aligned_numbers_costs_no_value():
    text = "   x      y\n" + rows("{:4} {:6}").rstrip() + "  Provisional\n"
    assert read_table(text).frame[["x", "y"]].to_numpy().tolist() == VALUES


def test_short_line_of_counts_and_labels_is_no_row():
    text = "6,12,sick,well\n" + rows(",".join(["{0},{1}"] * 6))
    assert read_table(text).frame.to_numpy().tolist() == [row * 6 for row in VALUES]


@pytest.mark.parametrize("names", ["x,y\n", ""])
def test_larger_second_table_is_asked_about(names):
    second = [[i, 2 * i, 3 * i, i * i] for i in range(20)]
    text = names + rows("{},{}") + "\na,b,c,d\n" + "\n".join(str(row)[1:-1] for row in second)
    tables = [read_table(text, options).frame.to_numpy().tolist() for options in answers(text)]
    assert tables == [VALUES, second]


@pytest.mark.parametrize(
    ("below", "names"),
    [("", [*UNNAMED, "Column 3"]), ("day min max\n", ["day", "min", "max"])],
)
def test_phrase_with_a_word_for_each_column_is_asked_about(below, names):
    text = f"Monthly mean temperature\n{below}" + rows("{0} {1} {1}")
    title, header = (read_table(text, options).frame for options in answers(text))
    assert list(title) == names
    assert title.to_numpy()[:, :2].tolist() == VALUES
    assert list(header) == ["Monthly", "mean", "temperature"]


@pytest.mark.parametrize("top", ["Monthly mean temperature\ndate min max", "Day min max"])
def test_plain_names_between_spaces_get_no_question(top):
    assert list(read_table(f"{top}\n" + rows("{0} {1} {1}")).frame)[1:] == ["min", "max"]


def test_third_whole_number_under_two_names_is_asked_about():
    text = "x,y,\n1,20,5\n2,40,7\n3,61,2\n"
    columns, decimals = answers(text)
    assert read_table(text, columns).frame.to_numpy()[0].tolist() == [1, 20, 5]
    with pytest.raises(TableError, match="semicolons"):
        read_table(text, decimals)


@pytest.mark.parametrize("names", ["Âge,Salaire", "Densità,Massa"])
def test_one_western_accent_is_not_taken_for_baltic(names):
    frame = read_table(f"{names}\n{rows('{},{}')}".encode("cp1252")).frame
    assert list(frame) == names.split(",")


@pytest.mark.parametrize(
    ("other", "asked"),
    [("-2.500", True), ("7", True), ("0.500", False), ("1000.500", False), ("1.5e1", False)],
)
def test_one_plain_decimal_settles_a_long_column(other, asked):
    table = read_table("a;b;v\n" + "1;2;1.234\n" * 60_000 + f"1;2;{other}\n")
    assert bool(table.questions) == asked
    assert table.tentative["v"].iloc[-1] == float(other)


@pytest.mark.parametrize(
    ("text", "values", "typed"),
    [
        ("x\n10\nten\n20\n30\n", [10, np.nan, 20, 30], "ten"),
        ("x\nten\n10\n20\n", [np.nan, 10, 20], "ten"),
        ("Bill depth\n18\nnot known\n19\n", [18, np.nan, 19], "not known"),
        ("Bill depth\n1.8 cm\nabout 9\n1.9 cm\n", [1.8, np.nan, 1.9], "about 9"),
        ("x,sex\n200,male\nabout 9,male\n190,female\n", [200, np.nan, 190], "about 9"),
        ("x,sex\nabout 9,male\n200,male\n190,female\n", [np.nan, 200, 190], "about 9"),
        ("x,z\n1,2\n3,4\nfive,six\n", [1, 3, np.nan], "five"),
    ],
)
def test_unreadable_row_to_predict_from_stays(text, values, typed):
    table = read_table(text, NEW_ROWS)
    name = text.split("\n")[0].split(",")[0]
    np.testing.assert_array_equal(table.frame[name], values)
    assert list(table.unreadable[name]) == [typed]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Bill depth\n1.8 cm\n1.9 cm\n", ["Bill depth"]),
        ("time\n2024-01-31 13:30\n2024-02-01 09:00\n", ["time"]),
        ("age sex\n30 m\n35 m\n41 f\n", ["age", "sex"]),
    ],
)
def test_space_inside_a_value_parts_no_columns(text, names):
    assert list(read_table(text, NEW_ROWS).frame) == names
