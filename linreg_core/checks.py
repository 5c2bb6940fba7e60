"""Input is checked here, once. Each error names the cause and the remedy."""

from collections.abc import Collection
from math import inf
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.int64]

# The loss squares its input, and a float ends near 1e308.
LARGEST = 1e100


def numbers(name: str, values: ArrayLike, largest: float = LARGEST) -> Array:
    """The values as floats, all finite and small enough to square."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError
        array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must hold real numbers only, in rows of one length.") from None
    if array.size and not -largest <= array.min() <= array.max() <= largest:
        place = tuple(np.argwhere(~(np.abs(np.atleast_1d(array)) <= largest))[0])
        value = np.atleast_1d(array)[place]
        where = f" in row {place[0] + 1}" if array.ndim else ""
        if np.isnan(value):
            raise ValueError(f"{name} has a missing value (NaN){where}. Fill it in or drop it.")
        if np.isinf(value):
            raise ValueError(f"{name} has an infinite value{where}. Correct it or drop it.")
        raise ValueError(f"{name} has {value:g}{where}, too large to square. Use a larger unit.")
    return array


def rows(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """x with shape (n,) or (n, features), and y with shape (n,)."""
    xs, ys = numbers("x", x), numbers("y", y)
    if ys.ndim == 2 and ys.shape[1] == 1:
        ys = ys[:, 0]
    if xs.ndim not in (1, 2):
        raise ValueError(f"x needs the shape (rows,) or (rows, features), not {xs.shape}.")
    if ys.ndim != 1:
        raise ValueError(f"y needs one value per row, but has the shape {ys.shape}.")
    if len(xs) != len(ys):
        raise ValueError(f"x and y need the same length: x has {len(xs)} rows, y has {len(ys)}.")
    if len(ys) == 0:
        raise ValueError("x and y are empty: there are no rows. A line needs at least one.")
    if xs.size == 0:
        raise ValueError("x has no columns. Give at least one feature.")
    return xs, ys


def positive(name: str, value: float, *, or_zero: bool = False) -> None:
    if or_zero and not (isinstance(value, Real) and 0 <= value < inf):
        raise ValueError(f"{name} must be a finite number that is 0 or more, not {value!r}.")
    if not or_zero and not (isinstance(value, Real) and 0 < value < inf):
        raise ValueError(f"{name} must be a finite number that is positive, not {value!r}.")


def whole(name: str, value: int, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def fraction(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 0 <= value < 1):
        raise ValueError(f"{name} must be at least 0 and below 1, not {value!r}.")


def one_of(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
