from dataclasses import replace

import numpy as np
import pytest

from linreg_io import TableError
from linreg_io.datasets.generator import Recipe, generate

BASE = Recipe(outliers=3, curvature=0.2)


def xy(recipe, **changes):
    return generate(replace(recipe, **changes)).frame.to_numpy().T


def test_without_noise_the_points_lie_on_the_line():
    x, y = xy(Recipe(slope=-3, intercept=7, noise=0, offset=1000))
    assert x.min() >= 1000 and x.max() <= 1010
    assert y == pytest.approx(-3 * x + 7)


def test_a_large_sample_gives_back_its_recipe():
    x, y = xy(Recipe(size=1_000_000, noise=2, curvature=0.5))
    parabola = np.polyfit(x, y, 2)
    assert np.polyfit(x, y, 1) == pytest.approx([2, 1], abs=0.05)
    assert parabola[0] == pytest.approx(0.5, abs=0.005)
    assert np.std(y - np.polyval(parabola, x)) == pytest.approx(2, abs=0.01)


def test_the_seed_decides_the_draws():
    np.testing.assert_array_equal(xy(BASE), xy(BASE))
    assert (xy(BASE) != xy(BASE, seed=1)).all()


def test_a_larger_size_only_adds_points():
    np.testing.assert_array_equal(xy(BASE, size=500)[:, :50], xy(BASE))


def test_one_more_outlier_moves_one_point_far():
    moved = xy(BASE, outliers=4) - xy(BASE)
    assert np.count_nonzero(moved) == 1
    assert abs(moved[1]).max() >= 8 * BASE.noise


def test_other_knobs_keep_the_draws():
    x, y = xy(Recipe())
    new_x, new_y = xy(Recipe(slope=5, intercept=-2, noise=3, offset=100))
    assert new_x - 100 == pytest.approx(x)
    assert new_y - (5 * new_x - 2) == pytest.approx(3 * (y - (2 * x + 1)))


def test_more_outliers_than_points_are_explained():
    with pytest.raises(TableError, match="outliers"):
        generate(Recipe(outliers=51))
