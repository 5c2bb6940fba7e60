"""A study is one line to fit: a dataset, two of its columns, and the settings."""

from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np
import pandas as pd

from linreg_core import Problem
from linreg_core.checks import Array, Indices
from linreg_io.columns import pick_points
from linreg_io.datasets import Dataset
from linreg_ui.memo import memo
from linreg_ui.settings import Chosen, Settings
from linreg_ui.tuning import Setup, refusing, set_up

SHOWN_POINTS = 1500
# The first screen shows the textbook run. Every other dataset gets settings from the forecast.
_TEXTBOOK = {name: getattr(Settings, name) for name in ("alpha", "epochs", "scaling")}


@dataclass(frozen=True, eq=False)
class Cloud:
    """The points of two columns. `x` and `y` are those on screen; the problem holds them all."""

    problem: Problem
    x: Array
    y: Array
    x_title: str
    y_title: str
    left_out: pd.Series
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def rows(self) -> int:
        return len(self.problem.y)

    def some(self, most: int) -> tuple[Array, Array]:
        """An even spread of the points on screen. It starts after a sample's extremes."""
        stride = -(-len(self.x) // most)
        return self.x[stride - 1 :: stride], self.y[stride - 1 :: stride]


@dataclass(frozen=True)
class Study:
    dataset: Dataset
    cloud: Cloud
    setup: Setup

    @property
    def settings(self) -> Settings:
        return self.setup.settings


def study_of(dataset: Dataset, chosen: Chosen) -> Study:
    defaults = _TEXTBOOK if dataset.key == "six-points" else {}
    chosen = {"x": dataset.x, "y": dataset.y, **defaults, **chosen, "dataset": dataset.key}
    x, y = chosen["x"], chosen["y"]
    cloud = memo(dataset, "clouds", (x, y), lambda: _cloud(dataset, x, y), shelf_size(dataset))
    return Study(dataset, cloud, set_up(cloud.problem, chosen))


def shelf_size(dataset: Dataset) -> int:
    """How many choices of columns to remember: several of a small table, one of a large one."""
    return 6 if dataset.frame.size <= 300_000 else 1


def sample(columns: list[Array], most: int) -> Indices:
    """Rows to draw: the same random ones each time, and the extremes of each column."""
    rows = len(columns[0])
    if rows <= most:
        return np.arange(rows)
    extremes = np.unique([find(column) for column in columns for find in (np.argmin, np.argmax)])
    others = np.random.default_rng(0).choice(rows, most, replace=False)
    return np.concatenate([extremes, others[~np.isin(others, extremes)]])[:most]


def titled(dataset: Dataset, column: str) -> str:
    unit = dataset.units.get(column)
    return f"{column} ({unit})" if unit else column


def _cloud(dataset: Dataset, x: str, y: str) -> Cloud:
    points = pick_points(dataset.frame, x, y)
    with refusing():
        problem = Problem.of(points.x, points.y)
    shown = sample([points.x, points.y], SHOWN_POINTS)
    x_title = titled(dataset, x)
    if points.origin is not None:
        x_title = f"{x} (days since {points.origin.date()})"
    return Cloud(
        problem, points.x[shown], points.y[shown], x_title, titled(dataset, y), points.left_out
    )
