import datetime
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from linreg_io import TableError, read_table
from linreg_io.datasets import load
from linreg_io.prepare.columns import default_features, poor_features, unfit_columns
from linreg_io.prepare.features import Design, build, split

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
DESIGN = Design(
    "price", ("area", "town", "sold"), squared=("area",), logged=("area",), centre_squares=False
)


def wide(rows, features):
    names = tuple(f"f{number}" for number in range(features))
    values = np.broadcast_to(np.arange(rows, dtype=float)[:, None], (rows, features + 1))
    return pd.DataFrame(values, columns=[*names, "y"], copy=False), Design("y", names)


def test_default_features_leave_out_ids_text_and_empty_columns():
    assert default_features(HOUSES, "price") == ("area", "sold")


def test_text_with_two_to_twelve_values_is_encodable():
    frame = pd.DataFrame({f"{k}": [f"v{row % k}" for row in range(20)] for k in (1, 2, 12, 13)})
    unfit = unfit_columns(frame.assign(number=[0.0, 1.0] * 10))
    assert list(unfit) == ["1", "13"]
    assert "13 different texts" in unfit["13"]


def test_each_column_that_is_no_default_feature_has_a_reason():
    reasons = poor_features(HOUSES)
    assert set(HOUSES) - set(reasons) == {"price", *default_features(HOUSES, "price")}
    assert "Row numbers" in reasons["id"]
    assert "empty" in reasons["empty"]


def test_a_matrix_worked_by_hand():
    matrix = build(HOUSES, DESIGN)
    assert matrix.encoder.names == (
        "area",
        "town = Hull",
        "town = York",
        "sold",
        "area²",
        "log(area)",
    )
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
    pd.testing.assert_frame_equal(
        pd.DataFrame(matrix.x, matrix.lines, matrix.encoder.names), expected
    )


def test_text_with_one_value_adds_a_note_and_no_feature():
    matrix = build(HOUSES, Design("price", ("area", "country")))
    assert matrix.encoder.names == ("area",)
    assert "adds no feature" in matrix.notes[0]


def test_names_stay_distinct():
    frame = pd.DataFrame({"a": [1.0, 2], "a²": [1.0, 4], "y": [1.0, 2]})
    assert len(set(build(frame, Design("y", ("a", "a²"), squared=("a",))).encoder.names)) == 3


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (Design("price", ()), "at least one feature"),
        (Design("price", ("price",)), "cannot be a feature"),
        (Design("town", ("area",)), "must hold numbers"),
        (Design("price", ("size",)), "no column “size”"),
        (Design("price", ("area", "empty")), "no value for empty"),
        (Design("price", ("country",)), "same in every row"),
        (Design("price", ("town",), squared=("town",)), "holds text"),
        (Design("price", ("zero",), logged=("zero",)), "Line 3 cannot be used: zero is 0 or less"),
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
    with pytest.raises(TableError, match="one column “town”"):
        encoder.encode(HOUSES[["area"]])
    with pytest.raises(TableError, match="exactly one column “area”"):
        encoder.encode(HOUSES.rename(columns={"area": "Area", "id": "AREA"}))


@pytest.mark.parametrize("share", [0.01, 0.1, 0.2, 0.3, 1 / 3, 0.5, 0.7, 0.9])
def test_the_split_is_scikit_learns(share):
    for n in [*range(10, 60), 100, 414, 21_613]:
        for seed in (0, 100, 2**32 - 1):
            expected = train_test_split(np.arange(n), test_size=share, random_state=seed)
            for ours, theirs in zip(split(n, share, seed), expected, strict=True):
                np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize(("rows", "share"), [(1, 0.3), (3, 0.9)])
def test_impossible_splits_are_explained(rows, share):
    with pytest.raises(TableError, match="none to train on"):
        split(rows, share, 0)


def test_only_gaps_in_the_columns_in_use_cost_a_row():
    frame = pd.DataFrame({"a": [1, NAN, 3, np.inf], "b": [2, 4, NAN, 1], "unused": NAN})
    matrix = build(frame, Design("b", ("a",)))
    assert (matrix.x.tolist(), matrix.y.tolist()) == ([[1]], [2])
    assert matrix.left_out.to_dict() == {
        1: "no value for a",
        2: "no value for b",
        3: "a is infinite",
    }


@pytest.mark.parametrize("unit", ["s", "us", "ns"])
def test_a_date_is_days_since_the_earliest(unit):
    days = pd.to_datetime(["2024-03-01 00:00", "2024-02-28 00:00", None, "2024-03-02 12:00"])
    matrix = build(pd.DataFrame({"day": days.as_unit(unit), "y": 1.0}), Design("y", ("day",)))
    assert matrix.x[:, 0].tolist() == [2, 0, 3.5]
    assert matrix.left_out.to_dict() == {2: "no value for day"}


def test_case_and_padding_make_no_category_and_gaps_make_none():
    text = "sex,a,y\nMale,1,1\nmale,2,2\nMale ,3,3\nFemale,4,4\nNA,5,5\n?,6,6\nMale,7,7\n"
    matrix = build(read_table(text).frame, Design("y", ("sex",)))
    assert matrix.encoder.names == ("sex = Male",)
    assert matrix.x[:, 0].tolist() == [1, 1, 1, 0, 1]
    assert list(matrix.left_out.index) == [6, 7]
    assert "one category: “Male”, “male”" in matrix.notes[0]


def test_twelve_categories_fit_in_any_spelling():
    frame = pd.DataFrame({"kind": list("abcdefghijklABC"), "y": 1.0})
    assert len(build(frame, Design("y", ("kind",))).encoder.names) == 11


@pytest.mark.parametrize("seed", range(10))
def test_centred_squares_multiply_out_to_the_same_curve(seed):
    random = np.random.default_rng(seed)
    columns = {name: random.normal(random.uniform(-900, 900), 5, 30) for name in "abc"}
    frame = pd.DataFrame({"kind": random.choice(list("pqr"), 30), **columns, "y": 1.0})
    design = Design("y", ("a", "kind", "b", "c"), squared=("c", "a"))
    centred, plain = build(frame, design), build(frame, replace(design, centre_squares=False))
    weights = random.normal(size=centred.x.shape[1] + 1)
    own = centred.encoder.multiplied_out(weights)
    expected = centred.x @ weights[:-1] + weights[-1]
    np.testing.assert_allclose(plain.x @ own[:-1] + own[-1], expected, atol=1e-6)
    np.testing.assert_allclose(centred.encoder.multiplied_out(own, undo=True), weights, atol=1e-6)
