"""Real files of learners give the rows and the line that are known for them."""

import json

import numpy as np
import pandas as pd
import pytest

from linreg_io import ReadOptions, read_table

FILES = [
    "Advertising.csv",
    "Auto.csv",
    "Longley.dat",
    "Norris.txt",
    "Real estate valuation data set.xlsx",
    "Real estate.csv",
    "area_price_ru.csv",
    "diamonds_currency.csv",
    "ex1data1.txt",
    "monthly-car-sales.csv",
    "random_linear_train.csv",
    "stock_portfolio.xlsx",
    "winequality-red.csv",
]


@pytest.mark.parametrize("name", FILES)
def test_file_gives_the_known_line_without_a_question(reference, name):
    expected = json.loads((reference / "expected.json").read_text())[name]
    table = read_table((reference / name).read_bytes())
    pair = table.frame.iloc[:, [expected["x_index"], expected["y_index"]]].dropna()
    x, y = pair.iloc[:, 0], pair.iloc[:, 1]
    if x.dtype.kind == "M":
        x = (x - pd.Timestamp("1970-01-01")).dt.days

    assert table.questions == ()
    assert len(pair) == expected["rows_used"]
    assert np.polyfit(x, y, 1) == pytest.approx([expected["slope"], expected["intercept"]])
    if isinstance(expected["x"], str):
        assert list(pair.columns) == [expected["x"], expected["y"]]


def test_header_override_reaches_a_table_below_prose(reference):
    table = read_table((reference / "Longley.dat").read_bytes(), ReadOptions(header_row=60))
    assert table.frame.shape == (16, 7)
    assert table.frame.index[0] == 61
