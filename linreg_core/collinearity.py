"""Which features say nothing new? Their weights are not decided by the data."""

import numpy as np

from linreg_core.problem import Problem

# A variance inflation factor: the others explain all but 1/2,000 of the feature's variance.
_NEARLY = 2000


def constant_features(problem: Problem) -> list[int]:
    return [int(i) for i in np.flatnonzero(problem.summary.x_std == 0)]


def dependent_features(problem: Problem) -> tuple[list[int], list[int]]:
    """The features that are exactly a mix of others, and those that very nearly are."""
    root, std = problem.summary.root, problem.summary.x_std
    _, s, vt = np.linalg.svd(root / np.where(std > 0, std, 1.0), full_matrices=False)
    # vt spans the directions in which the data varies. An independent feature lies within it.
    exact = (std > 0) & (np.sum(vt**2, axis=0) < 1 - 1e-8)
    inflation = np.sum((vt / s[:, None]) ** 2, axis=0)
    nearly = ~exact & (inflation > _NEARLY)
    return [int(i) for i in np.flatnonzero(exact)], [int(i) for i in np.flatnonzero(nearly)]
