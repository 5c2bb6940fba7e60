"""Numbers as text, and users' text made harmless for each place that shows it."""

import html
import math
import re
from collections.abc import Sequence

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns addresses into links, :name: into icons and -> into arrows even when they are
# escaped. An invisible word joiner in the right place stops that.
_STILL_SPECIAL = re.compile(r"(?i)(:(?=\S)|www(?=\.)|@|[-<>~](?=[->=]))")


def number(value: float) -> str:
    """Five digits, or four below 1. The player's text.js follows the same rule."""
    if not math.isfinite(value):
        return "–"
    size, sign = abs(value), "−" if value < 0 else ""
    if size and not 1e-4 <= size < 1e7:
        mantissa, exponent = f"{size:.3e}".split("e")
        return f"{sign}{float(mantissa):g}×10{str(int(exponent)).translate(_RAISED)}"
    if size >= 1e4:
        return f"{sign}{size:,.0f}"
    return f"{sign}{size:,.{4 if size < 1 else 5}g}"


def signed(value: float) -> str:
    """A term of a sum: "+ 3" or "− 3"."""
    return f"{'−' if value < 0 else '+'} {number(abs(value))}"


def count(amount: int, noun: str) -> str:
    """ "1 row", "21,613 rows" """
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def shorten(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def markdown(text: str) -> str:
    """Text that Streamlit's labels, captions and alerts show letter for letter."""
    joined = _STILL_SPECIAL.sub("\\1\u2060", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", joined)


def markup(text: str) -> str:
    """Text for the player's HTML."""
    return html.escape(text)


def chart_text(text: str) -> str:
    """Text for Plotly's titles and labels, which understand some HTML."""
    return html.escape(shorten(text), quote=False)


def as_list(words: Sequence[str]) -> str:
    """ "a, b and c" """
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
