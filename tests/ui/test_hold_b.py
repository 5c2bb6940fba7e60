"""Hold b belongs to Fit a line, and works with every kind of run."""

import numpy as np
import pytest
from pytest import approx

from linreg_io.datasets import load


@pytest.mark.parametrize(
    "link", ["", "scaling=standardize", "optimizer=adam", "optimizer=momentum", "batch=64"]
)
def test_suggested_runs_end_on_the_best_slope_for_the_held_b(app, link):
    data = load("diabetes")
    x, y = data.frame[data.x].to_numpy(), data.frame[data.y].to_numpy()
    page = app(f"dataset=diabetes&hold_b=1&b0=40&{link}")
    assert page.scene["status"] in ("converged", "settled")
    assert page.line[0] == approx(x @ (y - 40) / (x @ x), rel=0.02)
    assert page.track["b"] == approx(np.full(len(page.track["b"]), 40))


def test_other_pages_move_b_and_a_random_start_does_not(app):
    page = app("dataset=six-points&hold_b=1&b0=3").click("Random start")
    assert (page.value("Initial m") != 0, page.value("Initial b")) == (True, 3)
    assert page.go("step_by_step").line[1] != approx(3)
    assert page.go("fit").line[1] == approx(3)


def test_where_b_cannot_be_held_one_click_lets_it_move(app):
    page = app("dataset=upload&hold_b=1").upload("x,y\n0,1\n0,2\n0,6\n").unfold("More")
    page.session.choose({"x": "x", "y": "y"})
    assert "not always 0" in page.run().text
    assert page.click("Let the intercept move").line[1] == approx(3, rel=1e-3)
