"""The rows are reduced once, to all that full-batch descent needs, however many there are."""

from dataclasses import dataclass

import numpy as np

from linreg_core.checks import LARGEST, Array

# A mix of standardised features that varies less than this counts as not varying at all.
COLLINEAR = 1e-10
_BLOCK_ROWS = 32_768


@dataclass(frozen=True, eq=False)
class Summary:
    """The data, reduced. For any line (m, b):

        MSE = least_mse + |root·m − target|² + (x_mean·m + b − y_mean)²

    The second term is the price of a wrong tilt, the third that of a wrong height.
    `root` is (rank, features), and rootᵀ·root is the covariance matrix of x.
    """

    x_mean: Array
    x_std: Array
    y_mean: float
    y_std: float
    root: Array
    target: Array
    least_mse: float
    best_m: Array


def summarise(x: Array, y: Array) -> Summary:
    """Reduce x (n, features) and y (n,)."""
    means, columns = _centre(x, y)
    products = columns @ columns.T / len(y)
    stds = np.sqrt(products.diagonal())
    if columns[stds < 1 / LARGEST].any():
        raise ValueError("The values differ by too little to be squared. Use a smaller unit.")
    # A few rows with the same covariance as all of [x, y]. They stand in for the data.
    centred = _square_root(columns, products)

    # Standardised columns make "collinear" independent of each feature's unit.
    unit = np.where(stds[:-1] > 0, stds[:-1], 1.0)
    u, s, vt = np.linalg.svd(centred[:, :-1] / unit, full_matrices=False)
    u, s, vt = u[:, s > COLLINEAR], s[s > COLLINEAR], vt[s > COLLINEAR] * (stds[:-1] > 0)
    target = u.T @ centred[:, -1]
    return Summary(
        x_mean=means[:-1],
        x_std=stds[:-1],
        y_mean=float(means[-1]),
        y_std=float(stds[-1]),
        root=s[:, None] * vt * unit,
        target=target,
        least_mse=float(np.sum((centred[:, -1] - u @ target) ** 2)),
        best_m=vt.T @ (target / s) / unit,
    )


def _centre(x: Array, y: Array) -> tuple[Array, Array]:
    """The means of [x, y], and its columns less their means, with shape (features + 1, n)."""
    first, columns = np.append(x[0], y[0]), np.empty((x.shape[1] + 1, len(y)))
    # Measuring from the first row keeps every digit of x near 1.7e9.
    np.subtract(x, x[0], out=columns[:-1].T)
    np.subtract(y, y[0], out=columns[-1])
    rest = columns.mean(axis=1)
    columns -= rest[:, None]
    return first + rest, columns


def _square_root(columns: Array, covariance: Array) -> Array:
    """A square R whose Rᵀ·R is the covariance of the columns.

    Rounding has cost `covariance` its thinnest directions, where features are nearly collinear
    or the fit is nearly perfect. So it only serves to turn the data until those directions lie
    along the axes, where they are measured afresh. That is as accurate as a QR factorisation,
    which crawls when its threads have to share the cores.
    """
    stds, _, axes = _correlation_axes(covariance)
    turn, rows = axes / np.where(stds > 0, stds, np.inf), columns.shape[1]
    turned_covariance = np.zeros_like(covariance)
    for start in range(0, rows, _BLOCK_ROWS):
        turned = turn @ columns[:, start : start + _BLOCK_ROWS]
        turned_covariance += turned @ turned.T / rows
    turned_stds, lengths, turned_axes = _correlation_axes(turned_covariance)
    root: Array = (lengths[:, None] * turned_axes * turned_stds) @ axes * stds
    return root


def _correlation_axes(covariance: Array) -> tuple[Array, Array, Array]:
    """Standard deviations, then the lengths and directions (rows) of the correlation's axes."""
    stds = np.sqrt(covariance.diagonal())
    unit = np.where(stds > 0, stds, 1.0)
    variances, axes = np.linalg.eigh(covariance / unit / unit[:, None])
    return stds, np.sqrt(np.maximum(variances, 0.0)), axes.T
