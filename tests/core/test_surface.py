import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg_core import Problem
from linreg_core.scaling import SCALINGS
from linreg_core.surface import Window, contours, cut, loss_grid, loss_slice

pytestmark = pytest.mark.filterwarnings("error")


def window_of(problem):
    return Window.around(problem.bowl, problem.optimum, np.zeros(2), problem.spread)


def per_row_loss(problem, theta):
    theta, z = np.asarray(theta), problem.scaler.transform(problem.x)
    return np.mean((theta[..., :-1] @ z.T + theta[..., -1:] - problem.y) ** 2, axis=-1)


def test_a_grid_over_two_parameters_holds_the_others_still(cloud):
    problem, held = Problem.of(*cloud, scaling="minmax"), np.array([1.0, 2.0, 3.0, 4.0])
    us, vs = np.linspace(-2, 2, 3), np.linspace(0, 9, 4)
    expected = [[per_row_loss(problem, [v, 2, u, 4]) for u in us] for v in vs]
    assert_allclose(loss_grid(cut(problem.bowl, [2, 0], held), us, vs), expected, rtol=1e-12)


def test_a_slice_varies_one_parameter(cloud):
    problem, values = Problem.of(*cloud), np.linspace(-5, 5, 7)
    expected = [per_row_loss(problem, [1, value, 3, 4]) for value in values]
    theta = np.array([1.0, 2.0, 3.0, 4.0])
    assert_allclose(loss_slice(problem.bowl, theta, 1, values), expected, rtol=1e-12)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_contours_are_closed_and_lie_on_their_level(cloud, scaling, unit):
    problem = Problem.of(unit * cloud[0][:, 2], cloud[1], scaling=scaling)
    distances = np.array([0.1, 1.0, 5.0])
    rings = contours(problem.bowl, window_of(problem), distances)
    assert_allclose(rings[:, 0], rings[:, -1], rtol=1e-9)
    for ring, distance in zip(rings, distances, strict=True):
        assert_allclose(per_row_loss(problem, ring) - problem.best.loss, distance**2, rtol=1e-8)


@pytest.mark.parametrize("x", [[2, 2, 2], [0, 0, 0], [1.7e9, 1.7e9 + 1, 1.7e9 + 3]])
def test_the_visible_part_of_a_troughs_contour_lies_on_its_level(x):
    problem = Problem.of(x, [1, 6, 2])
    window = window_of(problem)
    level = 0.5 * problem.bowl.distance(window.bottom + window.half * [0, 1])
    (ring,) = contours(problem.bowl, window, np.array([level]))
    visible = ring[(np.abs(ring - window.bottom) <= window.half).all(axis=1)]
    assert np.isfinite(ring).all() and len(visible) >= 2
    assert_allclose(problem.bowl.distance(visible), level, rtol=1e-3)


def test_a_window_holds_the_start_and_grows_only_when_it_must(six):
    window = window_of(Problem.of(*six))
    assert all(low < 0 < high for low, high in map(window.interval, (0, 1)))
    assert_array_equal(window.including(np.array([1.0, 1.0])).half, window.half)
    wider = window.including(np.array([50.0, 1.0]))
    assert wider.interval(0)[1] > 50 and wider.interval(1) == window.interval(1)
