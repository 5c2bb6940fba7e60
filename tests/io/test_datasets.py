import numpy as np
import pytest
from sklearn.datasets import load_diabetes

from linreg_io import TableError
from linreg_io.datasets import BUILT_IN, ROOT, load
from linreg_io.prepare.columns import default_xy
from linreg_io.prepare.features import Design, build


def points_of(key):
    dataset = load(key)
    return build(dataset.frame, Design(dataset.y, (dataset.x,)))


@pytest.mark.parametrize("key", BUILT_IN)
def test_every_dataset_is_described_and_names_its_own_columns(key):
    dataset = load(key)
    assert (dataset.key, dataset.title) == (key, BUILT_IN[key])
    assert dataset.teaches and dataset.credit
    assert {*dataset.units, *dataset.features} <= set(dataset.frame.columns)
    assert dataset.y not in dataset.features
    assert {str(dtype) for dtype in dataset.frame.dtypes} <= {"float64", "str"}
    assert default_xy(dataset.frame) == (dataset.x, dataset.y)
    assert load(key) is dataset


def test_six_points():
    points = points_of("six-points")
    assert points.x[:, 0].tolist() == [1, 2, 3, 4, 5, 6]
    assert points.y.tolist() == [3, 5, 7, 9, 11, 13]


def test_king_county_gives_the_published_line():
    points = points_of("king-county")
    m, b = np.polyfit(points.x[:, 0], points.y, 1)
    assert len(points.x) == 21_613
    assert (round(m, 4), round(b, 2)) == (280.6236, -43580.74)


def test_penguins_that_were_not_measured_are_reported_by_their_line_in_the_file():
    points = points_of("penguins")
    lines = (ROOT / "data" / "penguins.csv").read_text().splitlines()
    assert len(points.x) == 342
    assert [lines[line - 1][:3] for line in points.left_out.index] == [",,,", ",,,"]


def test_diabetes_is_scikit_learns_unscaled_table():
    original = load_diabetes(scaled=False, as_frame=True).frame
    original.insert(0, "bmi", original.pop("bmi"))
    np.testing.assert_array_equal(load("diabetes").frame, original)


@pytest.mark.parametrize(("number", "sum_y"), [(1, 82.51), (2, 82.51), (3, 82.5), (4, 82.51)])
def test_anscombes_sets_share_their_statistics(number, sum_y):
    points = points_of(f"anscombe-{number}")
    assert (len(points.x), points.x.mean(), points.x.var(ddof=1)) == (11, 9, 11)
    assert points.y.sum() == pytest.approx(sum_y)
    assert np.polyfit(points.x[:, 0], points.y, 1) == pytest.approx([0.5, 3], abs=0.003)


def test_an_unknown_key_lists_the_choices():
    with pytest.raises(TableError, match="six-points"):
        load("nothing")
