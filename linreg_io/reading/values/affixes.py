"""What stands around a number's digits: its sign, and a currency or unit."""

import re
from collections import Counter

from linreg_io.reading.spelling import CURRENCY, SCALE, is_a

_MINUS = "-−–—"
_PREFIX = f"|{CURRENCY}|%"
_SUFFIX = rf"|{CURRENCY}|(?!(?:st|nd|rd|th|[ap]m)$)(?:[%‰°℃℉㎡]|[^\W\d_])[\w /.°·^$€]*"
_SIGNED = re.compile(rf"([{_MINUS}+(]?)\s*(.*?)\s*([{_MINUS}+(]?)", re.DOTALL)
_CLOSED = re.compile(rf"([{_MINUS})]?)\s*(.*?)\s*([{_MINUS})]?)", re.DOTALL)


def read_affix(before: str, after: str) -> tuple[int, str] | None:
    """The sign and the unit. None where the text changes the meaning: "<5", "about 5", "5+"."""
    # Spreadsheets guard text with a leading apostrophe, or as ="12".
    if before in ("'", '="') or before.startswith(("'-", '="-')):
        before, after = before.lstrip("'=\""), after.removesuffix('"')
    opening, closing = _SIGNED.fullmatch(before.strip()), _CLOSED.fullmatch(after.strip())
    if opening is None or closing is None:
        return None
    prefix, suffix = opening[2], closing[2]
    signs = re.sub(f"[{_MINUS}]", "-", opening[1] + opening[3] + closing[1] + closing[3])
    if signs not in ("", "+", "-", "()") or not (is_a(_PREFIX, prefix) and is_a(_SUFFIX, suffix)):
        return None
    return -1 if signs in ("-", "()") else 1, f"{prefix} {suffix}".strip()


def column_unit(units: Counter[str]) -> tuple[str, set[str]]:
    """The column's unit, and the spellings (the empty one too) that are comparable with it."""
    named = Counter({unit: times for unit, times in units.items() if unit})
    if not named:
        return "", {""}
    unit = named.most_common(1)[0][0]
    same = {other for other in named if _stem(other) == _stem(unit)}
    scales = is_a(rf"(?:.* )?(?:{SCALE})", unit) and unit != "m"
    if 2 * sum(named[other] for other in same) >= units.total():
        return unit, same if scales else same | {""}
    # People write a unit on the one cell that differs, but a currency sign wherever they like.
    if len(same) == len(named) and is_a(CURRENCY, unit):
        return unit, same | {""}
    return "", {""}


def _stem(unit: str) -> str:
    """Kg is kg and days are day, but M is not m and ms is not m."""
    if len(unit) > 2 or unit.lower() in ("kg", "km", "cm"):
        return unit.lower().rstrip(".").removesuffix("s")
    return unit
