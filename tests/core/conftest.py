from pathlib import Path

import numpy as np
import pytest

DATA = Path(__file__).resolve().parents[2] / "data"


@pytest.fixture
def six():
    x = np.arange(1.0, 7.0)
    return x, 2 * x + 1


@pytest.fixture
def cloud():
    """Forty noisy rows with three features of different centres and spreads."""
    rng = np.random.default_rng(0)
    x = rng.normal([1.0, -0.5, 2.0], [1.0, 0.6, 1.5], size=(40, 3))
    return x, x @ [1.0, 2.0, -3.0] + 4 + rng.normal(size=40)


@pytest.fixture(scope="session")
def houses():
    """King County's number columns, living area first, and the prices."""
    table = np.genfromtxt(DATA / "king-county.csv", delimiter=",", skip_header=1)
    table = table[:, np.isfinite(table).all(axis=0)]
    return table[:, :-1], table[:, -1]
