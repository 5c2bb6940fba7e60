"""Numbers as text and back, and users' text made harmless for each place that shows it."""

import html
import math
import re
import unicodedata
from decimal import ROUND_HALF_UP, Context, Decimal

from linreg_io.messages import quote, say, shorten

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns addresses into links, :name: into icons and -> into arrows even when they are
# escaped. An invisible word joiner in the right place stops that.
_STILL_SPECIAL = re.compile(r"(?i)(:(?=\S)|www(?=\.)|@|[-<>~](?=[->=]))")
_LEAD = r"[-+]?[1-9]\d{0,2}"


def number(value: float) -> str:
    """Five digits, or four below 1, with halves rounded up. web/text.js follows the same rule."""
    if not math.isfinite(value):
        return "–"
    size, sign = abs(float(value)), "−" if value < 0 else ""
    as_power = bool(size) and not 1e-4 <= size < 1e7
    digits = 4 if as_power or size < 1 else max(5, len(str(int(size))))
    rounded = Decimal(size).normalize(Context(digits, ROUND_HALF_UP))
    if as_power:
        mantissa, exponent = f"{rounded:e}".split("e")
        return f"{sign}{mantissa}×10{str(int(exponent)).translate(_RAISED)}"
    return f"{sign}{rounded:,f}"


def signed(value: float) -> str:
    """A term of a sum: "+ 3" or "− 3"."""
    return f"{'−' if value < 0 else '+'} {number(abs(value))}"


def typed_number(text: str, whole: bool = False) -> str:
    """A number as people type it, rewritten for `float` with its digits kept.

    A comma is a decimal mark, or groups thousands. Where it could be either (2,500), only a
    field for whole numbers can tell, so any other raises ValueError.
    """
    plain = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("×10", "e")
    plain = re.sub(r"(?<=\d)[ '’](?=\d{3}(?!\d))", "", plain)
    if whole and re.fullmatch(rf"{_LEAD}([.,]\d{{3}})+", plain):
        return re.sub("[.,]", "", plain)
    if re.fullmatch(rf"{_LEAD},\d{{3}}", plain):
        raise ValueError(
            say(
                "{text} can be read in two ways. If the comma marks thousands, type {thousands}. "
                "If it is a decimal mark, type a point in its place: {decimal}.",
                text=quote(text),
                thousands=plain.replace(",", ""),
                decimal=plain.replace(",", "."),
            )
        )
    if re.fullmatch(rf"{_LEAD}(,\d{{3}})+(\.\d*)?", plain):
        return plain.replace(",", "")
    if re.fullmatch(rf"{_LEAD}(\.\d{{3}})+,\d*", plain):
        plain = plain.replace(".", "")
    return plain.replace(",", ".")


def markdown(text: str) -> str:
    """Text that Streamlit's labels, captions and alerts show letter for letter."""
    joined = _STILL_SPECIAL.sub("\\1\u2060", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", joined)


def chart_text(text: str) -> str:
    """Text for Plotly's titles and labels, which understand some HTML."""
    return html.escape(shorten(text), quote=False)
