"""Whatever comes in, the outcome is a table or a TableError."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_io import ReadOptions, TableError, read_table

quick = settings(derandomize=True, deadline=None, database=None, max_examples=200)

REFUSALS = {
    "empty": (b"", "empty"),
    "blank": (b" \n\n,,\n", "empty"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture"),
    "pdf": (b"%PDF-1.4\n1 0 obj", "PDF"),
    "web page": (b"<!DOCTYPE html>\n<p>1,2</p>", "web page"),
    "words": (b"a,b\nc,d\ne,f", "No numbers"),
    "header only": (b"x,y\n", "no rows"),
    "one column": (b"name,y\na,1\nb,2\nc,4", "only “y”"),
    "open quote": (b'n,x,y\na,1,2\n"b,3,4\nc,5,6\n', "Line 3 opens a quotation mark"),
    "commas twice over": (b"x,y\n1,5,2,5\n3,5,4,5", "semicolons"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_refusal_names_the_cause(data, cause):
    with pytest.raises(TableError, match=cause):
        read_table(data)


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ({"encoding": "klingon"}, "encoding"),
        ({"encoding": "hex"}, "encoding"),
        ({"header_row": 9}, "Line 9"),
        ({"header_row": -1}, "header row"),
        ({"decimal": ";"}, "decimal mark"),
    ],
)
def test_bad_option_is_named(option, cause):
    with pytest.raises(TableError, match=cause):
        read_table(b"x,y\n1,2\n", ReadOptions(**option))


@pytest.mark.parametrize(("rows", "columns"), [(1_000_000, 2), (2, 1_000)])
def test_limit_is_exact(rows, columns):
    def file(rows, columns):
        return b",".join([b"a"] * columns) + (b"\n" + b",".join([b"1"] * columns)) * rows

    assert read_table(file(rows, columns)).frame.shape == (rows, columns)
    with pytest.raises(TableError, match=f"limit of {max(rows, columns):,}"):
        read_table(file(rows + 1, columns + 1))


def test_size_limit():
    with pytest.raises(TableError, match="50 MB"):
        read_table(bytes(50 * 2**20 + 1))


def test_importing_the_reader_loads_no_heavy_library():
    code = "import sys, linreg_io; print(*sys.modules)"
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=root).split()
    assert not {"python_calamine", "chardet", "sklearn"} & set(loaded)


CELLS = st.one_of(
    st.integers(-5, 2030).map(str),
    st.integers(-5, 9).map(str),
    st.sampled_from(
        [
            *("", " ", "x", "y", "?", "NA", "Total", "mean", "# a", '"', '"a\nb"', "(kg)", "---"),
            *("1.234", "1,234", "27,3", "$5", "(7)", "5 kg", "1e999", "1 000", "１２", "2020", "٣"),
            *("03/04/2024", "31.02.24", "2024-01-05", "Jan 2024", "0000-00-00", "sep=;", "\\"),
            *("-999", "5*", "% a", "@data", "@attribute a", "#", "Note:", "'a'", "1e999 kg"),
        ]
    ),
    st.text("0123456789.,-e/: ", max_size=10),
    st.text(max_size=4),
)
GRIDS = st.builds(
    lambda rows, separator: "\n".join(separator.join(row) for row in rows),
    st.integers(1, 5).flatmap(
        lambda n: st.lists(st.lists(CELLS, min_size=n - 1, max_size=n), max_size=8)
    ),
    st.sampled_from([",", ";", "\t", " ", "   ", "|"]),
)
OPTIONS = st.just(ReadOptions()) | st.builds(
    ReadOptions,
    header_row=st.none() | st.integers(0, 4),
    decimal=st.sampled_from([None, ".", ","]),
    day_first=st.none() | st.booleans(),
    encoding=st.sampled_from([None, None, "utf-16", "cp1251"]),
    needs_line=st.booleans(),
    missing_codes=st.sampled_from([None, ((-999, True),)]),
    one_column=st.sampled_from([None, None, False, True]),
    wrapped=st.none() | st.booleans(),
    same_table=st.none() | st.booleans(),
)


@quick
@given(st.one_of(GRIDS, GRIDS.map(str.encode), st.binary(), st.text()), OPTIONS)
def test_anything_gives_a_sound_table_or_a_table_error(data, options):
    try:
        table = read_table(data, options)
    except TableError as error:
        assert str(error)
        return
    frame = table.frame
    assert frame.columns.is_unique
    assert frame.index.is_unique
    assert frame.index.is_monotonic_increasing
    assert not set(frame.index) & {line for line, _ in table.left_out}
    assert frame.select_dtypes(["float64", "datetime"]).shape[1] >= 2 * options.needs_line
    assert table.tentative.shape == frame.shape
    assert not np.isinf(frame.select_dtypes("float64").to_numpy()).any()


@quick
@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1),
    st.sampled_from([(",", "."), (";", ","), (" ", ".")]),
)
def test_written_numbers_come_back_exactly(rows, dialect):
    frame = pd.DataFrame(rows, columns=["x", "y"])
    text = frame.to_csv(index=False, sep=dialect[0], decimal=dialect[1])
    assert np.array_equal(read_table(text).frame, frame)
