"""A result as a student reports it, and how closely a replay has to agree with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from enum import IntEnum

import numpy as np

from linreg_core.checks import Array

Typed = float | str
Weights = Typed | Sequence[Typed] | Array

# Rounding errors, as shares of a parameter's size. A 32-bit run drifts further once its steps
# become too small to add.
_FLOAT64_NOISE = 1e-11
_FLOAT32_NOISE = 2e-6
_FLOAT32_DRIFT = 1e-4
# From here on, the order of the arithmetic decides in which epoch a run overflows.
_BRINK = 1e295
_FLOAT32_BRINK = 1e36


class Agreement(IntEnum):
    """How a replay agrees with a result, best first."""

    ROUNDED = 0
    CUT_OFF = 1  # or within the noise of 32-bit floats
    DRIFTED = 2  # within the drift of 32-bit floats
    NONE = 3


@dataclass(frozen=True, eq=False)
class Reported:
    """The values (m…, b), and for each the worth of its last digit: 0.001 for "2.080"."""

    values: Array
    last_digit: Array

    @classmethod
    def of(cls, m: Weights, b: Typed, features: int) -> "Reported":
        """One m serves every feature. A string may list the weights as NumPy prints them."""
        if isinstance(m, str) and features > 1:
            m = re.findall(r"[^\s,;\[\]()]+", m)
        weights = [_read("m", value) for value in _items(m)]
        intercepts = [_read("b", value) for value in _items(b)]
        if len(weights) not in (1, features):
            message = "m needs one value for each feature: {features}, not {n}."
            raise ValueError(message.format(features=features, n=len(weights)))
        if len(intercepts) != 1:
            raise ValueError("b needs a single number: a line has one intercept.")
        values, last_digit = np.array(weights * (features // len(weights)) + intercepts).T
        return cls(values, last_digit)

    @property
    def overflowed(self) -> bool:
        return not np.isfinite(self.values).all()

    def agreement(self, end: Array, usual_size: Array) -> Agreement:
        """`usual_size` keeps some room for noise around a parameter that ends on zero."""
        if self.overflowed:
            if not (np.abs(end) < _BRINK).all():
                return Agreement.ROUNDED
            return Agreement.NONE if (np.abs(end) < _FLOAT32_BRINK).all() else Agreement.CUT_OFF
        size = np.abs(self.values) + 0.05 * usual_size
        half = self.last_digit / 2
        gap = np.abs(end - self.values) - half
        if (gap <= _FLOAT64_NOISE * size).all():
            return Agreement.ROUNDED
        # Cutting digits off moves a number towards zero. The sign of "-0.00" counts too.
        gap_if_cut = np.abs(end - self.values - np.copysign(half, self.values)) - half
        if (gap_if_cut <= _FLOAT64_NOISE * size).all():
            return Agreement.CUT_OFF
        if (np.abs(self.values.astype(np.float32) - self.values) <= half).all():
            if (gap <= _FLOAT32_NOISE * size).all():
                return Agreement.CUT_OFF
            if (gap <= _FLOAT32_DRIFT * size).all():
                return Agreement.DRIFTED
        # 32-bit data leaves its noise in a 64-bit result too.
        return Agreement.DRIFTED if (gap <= _FLOAT32_NOISE * size).all() else Agreement.NONE


def _items(values: Weights) -> list[object]:
    # An array's own scalars print with the digits of their type, which matters for float32.
    array = values if isinstance(values, np.ndarray) else np.array(values, dtype=object)
    return list(array.ravel())


def _read(name: str, value: object) -> tuple[float, float]:
    text = str(value).strip().strip("[]").replace("−", "-").replace("–", "-").replace("∞", "inf")
    try:
        number = Decimal(text)
        exponent = number.as_tuple().exponent
        return float(number), float(f"1e{exponent}") if isinstance(exponent, int) else 0.0
    except (InvalidOperation, ValueError):
        message = "{name} must be a number such as 2.08, -1.2e+30 or nan, not {value!r}."
        raise ValueError(message.format(name=name, value=value)) from None
