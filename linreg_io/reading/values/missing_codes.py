"""Numbers such as -999 that may stand for "not measured"."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from linreg_io.reading.grid import Floats
from linreg_io.reading.spelling import is_a

_CODE = r"-?99+\.(?:0|9+)|-[1-9]00+\.0"


def find_codes(columns: Mapping[str, Floats]) -> dict[float, list[str]]:
    """Each code, with the columns in which it lies apart from the other values.

    A code is repeated, and far from all else in at least one column. -999 need only lie apart.
    """
    apart, far, times = defaultdict(list), set(), Counter[float]()
    for name, values in columns.items():
        if not (_is_code(np.fmin.reduce(values)) or _is_code(np.fmax.reduce(values))):
            continue
        distinct = np.unique(values[~np.isnan(values)]).tolist()
        low = list(takewhile(lambda value: value < 0 and _is_code(value), distinct))
        high = list(takewhile(_is_code, reversed(distinct[len(low) :])))
        others = distinct[len(low) : len(distinct) - len(high)]
        span = others[-1] - others[0] if others else 0
        step = span / (len(others) - 1) if span else np.inf
        for code in low + high:
            gap = min(abs(code - others[0]), abs(code - others[-1])) if others else np.inf
            # A high code could be a price, so it must be further away.
            is_far = gap > (3 * step if code < 0 else max(10 * step, 2 * span))
            if gap > abs(code) / 2 and (is_far or code < 0 or not others):
                apart[code].append(name)
                times[code] += int((values == code).sum())
                far |= {code} if is_far else set()
    sure = [c for c in apart if (c in far and times[c] > 1) or str(c).startswith("-999")]
    return {code: apart[code] for code in sure}


def _is_code(value: float) -> bool:
    return is_a(_CODE, str(float(value)))
