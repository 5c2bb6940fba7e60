"""The pieces of HTML that scenes share. Arguments are markup unless they are named `text`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import Any

from linreg_core import Status
from linreg_ui.experiment.verdict import HEADLINES, Verdict

# A sign and a colour for each status.
_SIGNS = {
    Status.CONVERGED: ("✓", "best"),
    Status.SETTLED: ("✓", "best"),
    Status.DESCENDING: ("↘", "ink"),
    Status.FLAT: ("→", "ink"),
    Status.ZIGZAG: ("↯", "ink"),
    Status.HOVERING: ("≈", "ink"),
    Status.DIVERGED: ("✕", "bad"),
}


def slot(channel: str, form: str = "plain", track: int = 0, digits: int = 0) -> str:
    """The player writes a channel's current value here, in one of the forms of web/text.js."""
    more = f' data-digits="{digits}"' if digits else ""
    return f'<span data-channel="{channel}" data-form="{form}" data-track="{track}"{more}></span>'


def by_sign(channel: str, negative_text: str, positive_text: str) -> str:
    """One of two sentences, by the sign of a channel's current value."""
    return (
        f'<span data-channel="{channel}" data-if-negative="{escape(negative_text)}" '
        f'data-if-positive="{escape(positive_text)}"></span>'
    )


def colored(content: str, color: str) -> str:
    return f'<span style="color:var(--de-{color})">{content}</span>'


def muted(content: str) -> str:
    return colored(content, "muted")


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


def run_names(texts: Iterable[str]) -> str:
    """For a phone, where the table that names the runs is far below their picture."""
    names = (f"<span>{badge(i)} {escape(text)}</span>" for i, text in enumerate(texts))
    return f'<div class="de-runs">{"".join(names)}</div>'


def button(text: str, gesture: Mapping[str, Any], main: bool = False, describe: str = "") -> str:
    kind = "de-button de-main" if main else "de-button"
    label = f' aria-label="{escape(describe)}"' if describe else ""
    send = escape(json.dumps(gesture))
    return f'<button class="{kind}"{label} data-send="{send}">{escape(text)}</button>'


def value(channel: str, color: str = "ink") -> str:
    """A channel's current value, in bold."""
    return f"<b>{colored(slot(channel), color)}</b>"


def figure(name: str, channel: str, color: str = "ink") -> str:
    return f'<span class="de-figure">{name} {value(channel, color)}</span>'


def readout(*parts: str) -> str:
    # The commas are for the caption of a picture, and for screen readers.
    figures = "<span hidden>, </span>".join(parts)
    return f'<div class="de-readout" data-caption>{figures}</div>'


def equation(terms: str = "") -> str:
    """By default the current line, with its numbers."""
    line = f"{slot('m')}·x {slot('b', 'signed')}"
    return f'<span class="de-equation">ŷ = {terms or line}</span>'


def headline(status: Status, text: str = "") -> str:
    sign, color = _SIGNS[status]
    words = f'<span aria-hidden="true">{sign}</span> {escape(text or HEADLINES[status])}'
    return colored(f"<strong>{words}</strong>", color)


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
    kind: str, head: Sequence[str], rows: Iterable[Sequence[str]], foot: Sequence[str] = ()
) -> str:
    """In a `de-named` table, rows begin with words. A `de-fixed` one keeps its columns' widths."""

    def row(cells: Sequence[str], tag: str = "td") -> str:
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

    header, body = f"<thead>{row(head, 'th')}</thead>", "".join(map(row, rows))
    footer = f"<tfoot>{row(foot)}</tfoot>" if foot else ""
    return f'<table class="de-table {kind}">{header}<tbody>{body}</tbody>{footer}</table>'
