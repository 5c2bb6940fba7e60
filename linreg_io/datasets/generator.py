"""Made-up points around a known line."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_io.datasets import Dataset
from linreg_io.messages import say
from linreg_io.table import TableError

SPAN = 10.0


@dataclass(frozen=True)
class Recipe:
    """y = slope·x + intercept + bend + noise, with x uniform from offset to offset + 10.

    `noise` is a standard deviation. The bend is curvature·(x − middle)² less its mean, so the
    best line of a large sample stays the recipe's. `outliers` counts points thrown far off.
    """

    slope: float = 2.0
    intercept: float = 1.0
    noise: float = 1.0
    size: int = 50
    offset: float = 0.0
    outliers: int = 0
    curvature: float = 0.0
    seed: int = 0


def generate(recipe: Recipe) -> Dataset:
    """The recipe's points. Only the seed changes the random draws."""
    if not 0 <= recipe.outliers <= recipe.size:
        raise TableError(
            say("Choose between 0 and {n:,} outliers: each is one point.", n=recipe.size)
        )
    # With a stream each, a larger size or one more outlier leaves the earlier draws as they were.
    for_x, for_noise, for_outliers = np.random.default_rng(recipe.seed).spawn(3)

    along = for_x.uniform(0, SPAN, recipe.size)
    x = along + recipe.offset
    bend = recipe.curvature * ((along - SPAN / 2) ** 2 - SPAN**2 / 12)
    noise = recipe.noise * for_noise.standard_normal(recipe.size)
    y = recipe.slope * x + recipe.intercept + bend + noise

    # x is in random order, so the first rows are a random choice of points.
    throw = for_outliers.uniform(-1, 1, recipe.outliers)
    far = max(abs(recipe.slope) * SPAN, abs(recipe.curvature) * SPAN**2 / 4, 8 * recipe.noise, 1)
    y[: recipe.outliers] += far * (np.sign(throw) + throw)

    return Dataset(
        "generator",
        say("Generated points"),
        pd.DataFrame({"x": x, "y": y}, index=pd.RangeIndex(1, recipe.size + 1, name="line")),
        x="x",
        y="y",
        teaches=say(
            "You know the true line, so you can see what noise, outliers and a bend do to it."
        ),
        credit=say("Random numbers from seed {seed}.", seed=recipe.seed),
    )
