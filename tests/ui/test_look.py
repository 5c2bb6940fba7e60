"""The colour scale, and what the charts make room for."""

import re
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg_io.datasets import Dataset, load
from linreg_ui.charts.figures import rulers
from linreg_ui.charts.points import bulk, frame_of, points, without_tails
from linreg_ui.charts.terrain import Terrain, map_panel
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player import WEB

PAIRS = re.findall(
    r"--de-(\w+): light-dark\((#\w{6}), (#\w{6})\)", (WEB / "player.css").read_text("utf-8")
)
THEMES = {
    "light": {name: light for name, light, _ in PAIRS} | {"paper": "#ffffff", "ink": "#1c2430"},
    "dark": {name: dark for name, _, dark in PAIRS} | {"paper": "#0f141b", "ink": "#e9edf2"},
}
LEVELS = [name for name, *_ in PAIRS if name.startswith("level")]
MARKS = ["model", "best", "gradient", "ink", "run1", "run2", "run3", "run4", "run5"]
# In linear RGB, after Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def seen(theme, name, eye):
    """A colour in linear RGB."""
    srgb = np.array(list(bytes.fromhex(THEMES[theme][name][1:]))) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return np.clip(EYES[eye] @ linear, 0, 1)


def oklab(linear):
    return TO_OKLAB @ np.cbrt(TO_CONES @ linear)


def contrast(one, other):
    low, high = sorted(colour @ [0.2126, 0.7152, 0.0722] + 0.05 for colour in (one, other))
    return high / low


@pytest.mark.parametrize("theme", THEMES)
def test_the_scale_is_strong_and_its_steps_look_equal(theme):
    scale = np.array([oklab(seen(theme, name, "usual")) for name in LEVELS])
    steps = np.linalg.norm(np.diff(scale, axis=0), axis=1)
    assert steps.max() < 1.1 * steps.min()
    assert scale[0, 0] - scale[-1, 0] > 0.6


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("theme", THEMES)
def test_every_eye_sees_the_scale_darken_and_each_mark_on_it(theme, eye):
    scale, paper = [seen(theme, name, eye) for name in LEVELS], seen(theme, "paper", eye)
    assert all(oklab(low)[0] - oklab(high)[0] > 0.035 for low, high in pairwise(scale))
    for mark in (seen(theme, name, eye) for name in MARKS):
        # A mark has an edge in the paper's colour. One of the two stands out from each band.
        assert contrast(mark, paper) > 3
        assert all(max(contrast(band, mark), contrast(band, paper)) > 2 for band in scale)


def experiment_on(x, y, **chosen):
    dataset = Dataset("upload", "Test", pd.DataFrame({"x": x, "y": y}), "x", "y")
    return Experiment.of("fit", dataset, {"scaling": "none"} | chosen)


def clouds():
    yield np.arange(1.0, 7), np.array([9, 8.5, 3.25, 4.5, 6.75, 13])
    dice = np.random.default_rng(0)
    for _ in range(25):
        x = dice.normal(dice.normal(0, 3), dice.uniform(0.2, 3), 12)
        yield x, dice.normal(0, 3) * x + dice.normal(dice.normal(0, 9), 1, 12)


@pytest.mark.parametrize(("x", "y"), list(clouds()))
def test_one_map_holds_the_whole_path_at_every_stable_alpha(x, y):
    limit = 1 / np.linalg.eigvalsh([[np.mean(x**2), x.mean()], [x.mean(), 1]]).max()
    low, high = np.transpose(Terrain.of(experiment_on(x, y), [np.zeros(2)]).frame)
    for share in (0.02, 0.3, 0.6, 0.99):
        path = experiment_on(x, y, alpha=share * limit, epochs=300).run().theta
        assert ((low <= path) & (path <= high)).all()


def test_the_map_has_a_contour_for_each_colour_and_arrows_that_point_downhill():
    x, y = next(clouds())
    backdrop = map_panel(Terrain.of(experiment_on(x, y), []), []).backdrop
    assert len(backdrop.contours.labels) == len(LEVELS)
    arrows = backdrop.arrows
    residuals = arrows.x[:, None] * x + arrows.y[:, None] - y
    downhill = -np.array([residuals @ x, residuals.sum(axis=1)])
    drawn = np.array([arrows.dx, arrows.dy])
    assert_allclose(drawn / np.abs(drawn).max(), downhill / np.abs(downhill).max(), atol=1e-9)


def test_king_countys_tails_do_not_squeeze_its_houses_into_a_corner():
    houses = Experiment.of("fit", load("king-county"), {})
    for values, (low, high) in zip(points(houses), frame_of(*bulk(houses)), strict=True):
        assert np.mean((low <= values) & (values <= high)) > 0.98
        assert np.quantile(values, 0.9) > low + (high - low) / 3


def test_light_tails_and_the_outlier_of_a_small_table_stay_in_view():
    for values in (np.random.default_rng(0).uniform(size=1500), np.append(np.arange(99.0), 1e6)):
        assert_array_equal(without_tails(values), values)


def test_a_ruler_has_round_numbers_in_their_places():
    (ruler,) = rulers(("loss", (-10_000, 70_000))).rulers
    assert ruler.labels == ["0", "20k", "40k", "60k"]
    assert_allclose(ruler.ticks, [1 / 8, 3 / 8, 5 / 8, 7 / 8])
