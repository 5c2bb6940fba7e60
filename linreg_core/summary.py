"""One pass over the rows keeps all that full-batch descent needs, however many there are."""

from dataclasses import dataclass

import numpy as np

from linreg_core.checks import LARGEST, Array

# A mix of standardised features that varies less than this counts as not varying at all.
COLLINEAR = 1e-10
_BLOCK_ROWS = 8192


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
    """Reduce x (n, features) and y (n,) by a QR factorisation of [1, x, y]."""
    triangle = _triangle(x, y) / np.sqrt(len(y))
    # The first row belongs to the column of ones, so it holds the means. The rest is centred.
    means = np.append(x[0], y[0]) + triangle[0, 1:] / triangle[0, 0]
    centred = triangle[1:, 1:]
    stds = np.hypot.reduce(centred, axis=0, initial=0.0)
    if np.any((stds > 0) & (stds < 1 / LARGEST)):
        raise ValueError("The values differ by too little to be squared. Use a smaller unit.")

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


def _triangle(x: Array, y: Array) -> Array:
    """R of the QR factorisation, a block of rows at a time so that memory stays small."""
    width = x.shape[1] + 2
    triangle = np.zeros((width, width))
    for start in range(0, len(y), _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        block = np.ones((width + len(y[rows]), width), order="F")
        block[:width] = triangle
        # Measuring from the first row keeps every digit of x near 1.7e9.
        np.subtract(x[rows], x[0], out=block[width:, 1:-1])
        np.subtract(y[rows], y[0], out=block[width:, -1])
        triangle = np.asarray(np.linalg.qr(block, mode="r"))
    return triangle
