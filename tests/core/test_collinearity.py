import numpy as np

from linreg_core import Problem
from linreg_core.collinearity import constant_features, dependent_features


def test_constant_mixed_and_nearly_mixed_features_are_told_apart():
    u, v, w, free, noise, y = np.random.default_rng(0).normal(size=(6, 50))
    x = np.column_stack([u, v, u - 3 * v, np.full(50, 7.0), w, 1e6 * (w + 0.001 * noise), free])
    problem = Problem.of(x, y)
    assert constant_features(problem) == [3]
    assert dependent_features(problem) == ([0, 1, 2], [4, 5])
