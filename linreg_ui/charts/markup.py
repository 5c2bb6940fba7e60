"""The pieces of HTML that scenes share. Arguments are markup unless they are named `text`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import Any

from linreg_core import Status
from linreg_ui.experiment.verdict import HEADLINES, Verdict

_SIGNS = {
    Status.CONVERGED: "✓",
    Status.SETTLED: "✓",
    Status.DESCENDING: "↘",
    Status.FLAT: "→",
    Status.ZIGZAG: "↯",
    Status.HOVERING: "≈",
    Status.DIVERGED: "✕",
}


def slot(channel: str, form: str = "plain", track: int = 0) -> str:
    """The player writes a channel's current value here: plain, signed, bracketed or epoch."""
    return f'<span data-channel="{channel}" data-form="{form}" data-track="{track}"></span>'


def by_sign(channel: str, negative_text: str, positive_text: str) -> str:
    """One of two sentences, by the sign of a channel's current value."""
    return (
        f'<span data-channel="{channel}" data-if-negative="{escape(negative_text)}" '
        f'data-if-positive="{escape(positive_text)}"></span>'
    )


def colored(content: str, color: str) -> str:
    return f'<span style="color:var(--de-{color})">{content}</span>'


def muted(content: str) -> str:
    return f'<span class="de-muted">{content}</span>'


def noted(title: str, note: str) -> str:
    return f"{title} {muted(note)}" if note else title


def share(factor: float, n: int | None = None) -> str:
    """factor / n as a fraction in brackets, such as (1/2n), or with the n given, (1/12)."""
    top, bottom = Fraction(factor).limit_denominator(1000).as_integer_ratio()
    return f"({top}/{bottom * n:,})" if n else f"({top}/{bottom if bottom > 1 else ''}n)"


def legend(*keys: tuple[str, str, str]) -> str:
    """Each key is a symbol, a colour and a text."""
    return "".join(
        f'<span><b aria-hidden="true">{colored(symbol, color)}</b> {escape(text)}</span>'
        for symbol, color, text in keys
    )


def badge(track: int) -> str:
    """A run's number on its colour, as at the head of its path."""
    return f'<b class="de-badge" style="background:var(--de-run{track})">{track + 1}</b>'


def button(text: str, gesture: Mapping[str, Any], main: bool = False, describe: str = "") -> str:
    kind = "de-button de-main" if main else "de-button"
    label = f' aria-label="{escape(describe)}"' if describe else ""
    send = escape(json.dumps(gesture))
    return f'<button class="{kind}"{label} data-send="{send}">{escape(text)}</button>'


def figure(name: str, channel: str, color: str = "") -> str:
    value = f"<b>{slot(channel)}</b>"
    return f'<span class="de-figure">{name} {colored(value, color) if color else value}</span>'


def readout(*parts: str) -> str:
    # The commas are for the caption of a picture, and for screen readers.
    figures = "<span hidden>, </span>".join(parts)
    return f'<div class="de-readout" data-caption>{figures}</div>'


def equation(terms: str = "") -> str:
    """By default the current line, with its numbers."""
    line = f"{slot('m')}·x {slot('b', 'signed')}"
    return f'<span class="de-equation">ŷ = {terms or line}</span>'


def headline(status: Status, text: str = "") -> str:
    sign = f'<span aria-hidden="true">{_SIGNS[status]}</span>'
    return f'<strong class="de-{status}">{sign} {escape(text or HEADLINES[status])}</strong>'


def remark(content: str, action: str = "") -> str:
    """The line under the read-out. During a drag of α, the player swaps it for the rung's own."""
    preview = '<span class="de-preview"></span>'
    return f'<div class="de-verdict"><span data-caption>{content}</span>{action}{preview}</div>'


def verdict_line(verdict: Verdict) -> str:
    status, title, detail, fix = verdict
    urgent = status is not Status.DESCENDING
    action = button(fix.label, {"choose": fix.changes}, main=urgent) if fix else ""
    return remark(f"{headline(status, title)}. {escape(detail)}", action)


def table(
    head: Sequence[str],
    rows: Iterable[Sequence[str]],
    foot: Sequence[str] = (),
    left: int = 0,
    fixed: bool = False,
) -> str:
    """The first `left` columns hold words. A `fixed` table keeps its widths as numbers change."""

    def row(cells: Sequence[str], tag: str) -> str:
        kinds = [' class="de-left"'] * left + [""] * (len(cells) - left)
        parts = (f"<{tag}{kind}>{cell}</{tag}>" for kind, cell in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(parts)}</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    footer = f"<tfoot>{row(foot, 'td')}</tfoot>" if foot else ""
    kind = "de-table de-fixed" if fixed else "de-table"
    header = f"<thead>{row(head, 'th')}</thead>"
    return f'<table class="{kind}">{header}<tbody>{body}</tbody>{footer}</table>'
