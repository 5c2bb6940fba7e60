import datetime
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from linreg_io import TableError
from linreg_io.datasets import load
from linreg_io.features import Design, build, default_features, encodable_columns, split

NAN = np.nan
HOUSES = pd.DataFrame(
    {
        "id": [11.0, 12, 13, 14, 15],
        "area": [50.0, 70, NAN, 90, 60],
        "town": ["York", "Bath", "Ayr", "Hull", "Bath"],
        "sold": pd.to_datetime([f"2024-01-{day:02}" for day in (3, 1, 2, 11, 5)]),
        "empty": NAN,
        "country": "UK",
        "price": [1.0, 2, 3, 4, NAN],
    },
    index=range(2, 7),
)
DESIGN = Design("price", ("area", "town", "sold"), squared=("area",), logged=("area",))


def wide(rows, features):
    names = tuple(f"f{number}" for number in range(features))
    values = np.broadcast_to(np.arange(rows, dtype=float)[:, None], (rows, features + 1))
    return pd.DataFrame(values, columns=[*names, "y"], copy=False), Design("y", names)


def test_default_features_leave_out_ids_text_and_empty_columns():
    assert default_features(HOUSES, "price") == ("area", "sold")


def test_text_with_two_to_twelve_values_is_encodable():
    frame = pd.DataFrame({f"{k}": [f"v{row % k}" for row in range(20)] for k in (1, 2, 12, 13)})
    assert encodable_columns(frame.assign(number=[0.0, 1.0] * 10)) == ["2", "12"]


def test_a_matrix_worked_by_hand():
    matrix = build(HOUSES, DESIGN)
    assert matrix.names == ("area", "town = Hull", "town = York", "sold", "area²", "log(area)")
    expected = [
        [50, 0, 1, 2, 2500, 3.912023],
        [70, 0, 0, 0, 4900, 4.248495],
        [90, 1, 0, 10, 8100, 4.499810],
    ]
    np.testing.assert_allclose(matrix.x, expected, atol=1e-6)
    assert (matrix.y.tolist(), matrix.lines.tolist()) == ([1, 2, 4], [2, 3, 5])
    assert matrix.left_out.to_dict() == {4: "no value for area", 6: "no value for price"}
    assert "the first, “Bath”" in matrix.notes[0]
    assert "days since 2024-01-01." in matrix.notes[1]


@pytest.mark.parametrize("key", ["penguins", "king-county"])
def test_one_hot_agrees_with_pandas(key):
    dataset = load(key)
    matrix = build(dataset.frame, Design(dataset.y, dataset.features))
    rows = dataset.frame[list(dataset.features)].dropna()
    expected = pd.get_dummies(rows, prefix_sep=" = ", drop_first=True, dtype=float)
    pd.testing.assert_frame_equal(pd.DataFrame(matrix.x, matrix.lines, matrix.names), expected)


def test_text_with_one_value_adds_a_note_and_no_feature():
    matrix = build(HOUSES, Design("price", ("area", "country")))
    assert matrix.names == ("area",)
    assert "adds no feature" in matrix.notes[0]


def test_names_stay_distinct():
    frame = pd.DataFrame({"a": [1.0, 2], "a²": [1.0, 4], "y": [1.0, 2]})
    assert len(set(build(frame, Design("y", ("a", "a²"), squared=("a",))).names)) == 3


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (Design("price", ()), "at least one feature"),
        (Design("price", ("price",)), "cannot be a feature"),
        (Design("town", ("area",)), "must hold numbers"),
        (Design("price", ("size",)), "no column “size”"),
        (Design("price", ("area", "empty")), "no value for empty"),
        (Design("price", ("country",)), "same value in every row"),
        (Design("price", ("town",), squared=("town",)), "holds text"),
        (Design("price", ("zero",), logged=("zero",)), "line 3, zero is 0 or less"),
        (Design("price", ("huge",), squared=("huge",)), "too large to square"),
    ],
)
def test_impossible_designs_are_explained(design, message):
    with pytest.raises(TableError, match=message):
        build(HOUSES.assign(zero=[1.0, 0, 1, 1, 1], huge=1e200), design)


def test_text_with_many_values_is_refused():
    frame = pd.DataFrame({"name": list("abcdefghijklm"), "y": 1.0})
    with pytest.raises(TableError, match="13 different texts"):
        build(frame, Design("y", ("name",)))


@pytest.mark.parametrize("shape", [(100_000, 50), (5, 100)])
def test_sizes_within_the_limits_are_built(shape):
    assert build(*wide(*shape)).x.shape == shape


def test_added_terms_count_towards_the_limit():
    frame, design = wide(5, 100)
    with pytest.raises(TableError, match="101 features"):
        build(frame, Design("y", design.features, squared=("f0",)))


def test_too_many_values_are_refused_before_the_matrix_is_made():
    frame, design = wide(500_000, 50)
    tracemalloc.start()
    try:
        with pytest.raises(TableError, match="at most 20 features"):
            build(frame, design)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 500_000 * 50 * 8 / 4


def test_new_rows_get_the_training_columns_whatever_their_case_and_order():
    new = pd.DataFrame({"SOLD": [datetime.date(2024, 2, 1)], " Town ": ["york "], "Area": [1]})
    x, problems = build(HOUSES, DESIGN).encoder.encode(new)
    assert x.tolist() == [[1, 0, 1, 31, 1, 0]]
    assert problems.empty


def test_each_bad_new_row_gets_nan_and_a_reason():
    new = pd.DataFrame(
        {
            "area": ["1", None, "big", "-5", "1", "1", "1"],
            "town": ["Bath"] * 4 + ["Ayr", None, "Bath"],
            "sold": ["2024-01-01T01:00+01:00"] + ["2024-01-01"] * 5 + ["03/04/2024"],
        }
    )
    x, problems = build(HOUSES, DESIGN).encoder.encode(new)
    assert x[0].tolist() == [1, 0, 0, 0, 1, 0]
    assert np.isnan(x[1:]).all()
    assert problems.to_dict() == {
        1: "no value for area",
        2: "area is not a number",
        3: "area is 0 or less, so it has no log",
        4: "town is not one of the values that the model knows (Bath, Hull, York)",
        5: "no value for town",
        6: "sold is not a date",
    }


def test_a_date_is_not_taken_for_a_number():
    encoder = build(HOUSES, DESIGN).encoder
    _, problems = encoder.encode(HOUSES.assign(area=HOUSES["sold"]))
    assert problems.tolist() == ["area is not a number"] * 5


def test_categories_that_arrive_as_numbers_still_match():
    frame = pd.DataFrame({"rooms": ["1", "2", "3+"], "y": [1.0, 2, 3]})
    encoder = build(frame, Design("y", ("rooms",))).encoder
    assert encoder.encode(pd.DataFrame({"rooms": [2.0, 1.0]}))[0].tolist() == [[1, 0], [0, 0]]


def test_missing_and_ambiguous_columns_are_named():
    encoder = build(HOUSES, DESIGN).encoder
    with pytest.raises(TableError, match="“town” or “sold”"):
        encoder.encode(HOUSES[["area"]])
    with pytest.raises(TableError, match="could be “area”"):
        encoder.encode(HOUSES.rename(columns={"area": "Area", "id": "AREA"}))


@pytest.mark.parametrize("share", [0.01, 0.1, 0.2, 0.3, 1 / 3, 0.5, 0.7, 0.9])
def test_the_split_is_scikit_learns(share):
    for n in [*range(10, 60), 100, 414, 21_613]:
        for seed in (0, 100, 2**32 - 1):
            expected = train_test_split(np.arange(n), test_size=share, random_state=seed)
            for ours, theirs in zip(split(n, share, seed), expected, strict=True):
                np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1,), "at least 2 rows"),
        ((3, 0.9), "none to train on"),
        ((9, 0), "more than 0%"),
        ((9, NAN), "more than 0%"),
        ((9, 0.3, -1), "seed"),
    ],
)
def test_impossible_splits_are_explained(arguments, message):
    with pytest.raises(TableError, match=message):
        split(*arguments)
