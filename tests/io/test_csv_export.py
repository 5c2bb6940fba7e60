import csv
import io

import numpy as np
import pandas as pd
import pytest

from linreg_io.export.spreadsheet import to_csv


def cells(frame):
    return list(csv.reader(io.StringIO(to_csv(frame).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("dtype", ["str", object, "category"])
@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_formulas_stay_text_in_cells_and_headers(text, dtype):
    assert cells(pd.DataFrame({text: [text]}, dtype=dtype)) == [[f"'{text}"], [f"'{text}"]]


@pytest.mark.parametrize("text", ["a=b", "a,=1", 'say "hi"', "a\r=1", "a\n=1", "цена"])
def test_other_text_is_unchanged_and_stays_in_its_cell(text):
    assert cells(pd.DataFrame({text: [text]})) == [[text], [text]]


def test_numbers_come_back_exactly():
    numbers = [-0.1 - 0.2, 1 / 3, -1e-300, 1.7e9 + 0.123456, 5e-324]
    assert [float(cell) for (cell,) in cells(pd.DataFrame({"v": numbers}))[1:]] == numbers


def test_each_kind_of_cell_keeps_its_form():
    frame = pd.DataFrame(
        {
            "count": [-1, 2],
            "mixed": [-1.5, "-a"],
            "gap": [np.nan, 0.5],
            "day": pd.to_datetime(["2024-03-04", None]),
            "text": [None, "b"],
        },
        index=[7, 9],
    )
    assert cells(frame)[1:] == [["-1", "-1.5", "", "2024-03-04", ""], ["2", "'-a", "0.5", "", "b"]]


def test_a_table_without_rows_is_a_bom_and_a_header():
    assert to_csv(pd.DataFrame({"α": [], "=b": []})) == b"\xef\xbb\xbf\xce\xb1,'=b\r\n"
