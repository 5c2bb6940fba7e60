"""Which features say nothing new? Their weights are not decided by the data."""

import numpy as np

from linreg_core.summary import Summary

# A variance inflation factor: the others explain all but 1/2,000 of the feature's variance.
_NEARLY = 2000


def constant_features(summary: Summary) -> list[int]:
    return [int(i) for i in np.flatnonzero(summary.x_std == 0)]


def dependent_features(summary: Summary) -> tuple[list[int], list[int]]:
    """The features that are exactly a mix of others, and those that very nearly are."""
    varying = summary.x_std > 0
    _, s, vt = np.linalg.svd(
        summary.root / np.where(varying, summary.x_std, 1.0), full_matrices=False
    )
    # vt spans the directions in which the data varies. An independent feature lies within it.
    exact = varying & (np.sum(vt**2, axis=0) < 1 - 1e-8)
    inflation = np.sum((vt / s[:, None]) ** 2, axis=0)
    nearly = ~exact & (inflation > _NEARLY)
    return [int(i) for i in np.flatnonzero(exact)], [int(i) for i in np.flatnonzero(nearly)]
