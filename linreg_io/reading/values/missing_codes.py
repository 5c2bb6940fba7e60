"""Numbers such as -999 that may stand for "not measured"."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from linreg_io.reading.grid import Floats
from linreg_io.reading.spelling import is_a

_CODE = r"-?99+\.(?:0|9+)|-[1-9]00+\.0"


def find_codes(columns: Mapping[str, Floats]) -> dict[float, list[str]]:
    """Each code, with the columns in which it lies apart from the other values.

    A code is repeated, and far from all else in at least one column. -999 need not be repeated.
    """
    apart, far, times = defaultdict(list), set(), Counter[float]()
    for name, values in columns.items():
        if not (_is_code(np.fmin.reduce(values)) or _is_code(np.fmax.reduce(values))):
            continue
        distinct, codes = np.unique(values[~np.isnan(values)]), []
        while len(distinct) and distinct[0] < 0 and _is_code(distinct[0]):
            codes.append(float(distinct[0]))
            distinct = distinct[1:]
        while len(distinct) and _is_code(distinct[-1]):
            codes.append(float(distinct[-1]))
            distinct = distinct[:-1]
        for code in codes:
            gap = np.abs(distinct - code).min(initial=np.inf)
            if gap > abs(code) / 2 and (code < 0 or not len(distinct) or _is_far(code, distinct)):
                apart[code].append(name)
                times[code] += int((values == code).sum())
                if _is_far(code, distinct):
                    far.add(code)
    codes = [code for code in far if times[code] > 1 or str(code).startswith("-999")]
    return {code: apart[code] for code in sorted(codes)}


def _is_code(value: float) -> bool:
    return is_a(_CODE, str(float(value)))


def _is_far(code: float, others: Floats) -> bool:
    """Ten of their usual steps away. A high code could be a price, so it must be further."""
    if len(others) < 2:
        return False
    gap, span = np.abs(others - code).min(), float(others[-1]) - float(others[0])
    return bool(gap > 10 * (span / (len(others) - 1)) and (code < 0 or gap > 2 * span))
