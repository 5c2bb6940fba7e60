"""Feature scaling: the descent sees z = (x − shift) / scale in place of x."""

from dataclasses import dataclass

import numpy as np

from linreg_core.checks import Array
from linreg_core.quadratic.summary import Summary

SCALINGS = ("none", "center", "standardize", "minmax")


@dataclass(frozen=True, eq=False)
class Scaler:
    """One shift and one scale per feature.

    A line is the same line in both units: m·x + b = m′·z + b′, where m′ = m·scale and
    b′ = b + m·shift. θ = (m′, b′) is what the descent moves.
    """

    shift: Array
    scale: Array

    def transform(self, x: Array, out: Array | None = None) -> Array:
        """z, for x with shape (n, features)."""
        return np.divide(np.subtract(x, self.shift, out=out), self.scale, out=out)

    def to_theta(self, m: Array, b: float | Array) -> Array:
        """θ for m (…, features) and b (…) in the data's own units."""
        return np.concatenate([m * self.scale, np.expand_dims(b + m @ self.shift, -1)], axis=-1)

    def to_line(self, theta: Array) -> tuple[Array, Array]:
        """m (…, features) and b (…) in the data's own units."""
        m = theta[..., :-1] / self.scale
        return m, theta[..., -1] - m @ self.shift


def fit_scaler(scaling: str, x: Array, summary: Summary) -> Scaler:
    """Standardising divides by the population deviation (1/n), as scikit-learn does."""
    shift, scale = np.zeros(x.shape[1]), np.ones(x.shape[1])
    if scaling == "center":
        shift = summary.x_mean
    elif scaling == "standardize":
        shift, scale = summary.x_mean, summary.x_std
    elif scaling == "minmax":
        shift, scale = x.min(axis=0), np.ptp(x, axis=0)
    # A constant feature has no spread to divide by.
    return Scaler(shift, np.where(scale > 0, scale, 1.0))
