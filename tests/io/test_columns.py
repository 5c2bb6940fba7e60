import numpy as np
import pandas as pd
import pytest

from linreg_io import TableError
from linreg_io.prepare.columns import default_xy, is_row_number, usable_columns

NAN = np.nan
COUNT = [1.0, 2.0, 3.0, 4.0]
AREA = [50.0, 72.5, 61.0, 90.0]
PRICE = [100.0, 150.0, 120.0, 210.0]
TEXT = ["a", "b", "a", "c"]
DATES = pd.to_datetime(["2024-03-01 00:00", "2024-02-28 00:00", None, "2024-03-02 12:00"])


def table(columns):
    frame = pd.DataFrame(columns)
    frame.index += 2
    return frame


def test_numbers_and_dates_are_usable():
    assert usable_columns(table({"t": TEXT, "d": DATES, "p": PRICE})) == ["d", "p"]


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        *[(name, COUNT, True) for name in ["No", "#", "№", "Serial No.", "rownames", "Column 1"]],
        *[(name, [71, 3, 71, 9], True) for name in ["id", "PassengerId", "customer_ID"]],
        ("Unnamed: 0", [7, 0, 12, 3], True),
        ("No", [7, 2, 12, 3], True),
        *[(name, COUNT, False) for name in ["x", "hours", "dose", "paid", "Week No"]],
        ("year", [2001, 2002, 2003, 2004], False),
        ("index", [100.0, 101.5, 103.2, 104.0], False),
        ("number of rooms", [1, 2, 3, 5], False),
        ("room number", [2, 3, 2, 4], False),
        ("Column 1", [2104, 1600, 2400, 1416], False),
        ("id", TEXT, False),
        ("id", [NAN] * 4, False),
    ],
)
def test_row_numbers_are_told_by_name_and_values(name, values, expected):
    assert is_row_number(table({name: values, "area": AREA, "price": PRICE}), name) is expected


@pytest.mark.parametrize(
    ("name", "last", "expected"),
    [("student", "price", True), ("X", "price", True), ("x", "y", False), ("day", "price", False)],
)
def test_a_long_count_is_a_row_number_unless_it_is_an_axis(name, last, expected):
    count = np.arange(1.0, 101)
    frame = table({name: count, "area": count**0.5, last: count**2})
    assert is_row_number(frame, name) is expected
    assert not is_row_number(frame[[name, last]], name)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"No": COUNT, "area": AREA, "price": PRICE, "town": TEXT}, ("area", "price")),
        ({"area": AREA, "price": PRICE, "id": COUNT}, ("area", "price")),
        ({"No": COUNT, "price": PRICE}, ("No", "price")),
        ({"price": PRICE, "day": DATES}, ("day", "price")),
        ({"one": 1.0, "area": AREA, "price": PRICE, "two": 2.0, "gap": NAN}, ("area", "price")),
        ({"x": COUNT, "y": 5.0}, ("x", "y")),
        ({"x": 5.0, "y": PRICE}, ("x", "y")),
        ({"x": [1.0], "y": [2.0]}, ("x", "y")),
    ],
)
def test_default_columns(columns, expected):
    assert default_xy(table(columns)) == expected


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"town": TEXT, "day": DATES}, "no column of numbers"),
        ({"town": TEXT, "price": PRICE, "gap": NAN}, "Only the column “price”"),
    ],
)
def test_too_few_columns_are_explained(columns, message):
    with pytest.raises(TableError, match=message):
        default_xy(table(columns))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"x": "c"}, ("c", "b")),
        ({"y": "a"}, ("b", "a")),
        ({"x": "b", "y": "b"}, ("a", "b")),
        ({"x": "c", "y": "a"}, ("c", "a")),
    ],
)
def test_a_given_column_stays_and_the_other_makes_way(given, expected):
    assert default_xy(table(dict.fromkeys("abc", PRICE)), **given) == expected


def test_the_only_number_column_stays_y():
    assert default_xy(table({"day": DATES, "price": PRICE}), x="price") == ("day", "price")


@pytest.mark.parametrize("name", ["line", "Zeile"])
def test_a_count_that_starts_under_the_header_is_a_row_number(name):
    frame = pd.DataFrame({name: np.arange(2.0, 52), "a": np.sin(np.arange(50)), "b": np.ones(50)})
    assert is_row_number(frame, name)
