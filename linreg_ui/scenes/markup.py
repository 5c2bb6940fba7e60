"""The pieces of HTML that scenes share. Arguments are markup unless they are named `text`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from linreg_core import Status
from linreg_ui.text import markup
from linreg_ui.verdict import HEADLINES, Verdict

_SIGNS = {
    Status.CONVERGED: "✓",
    Status.DESCENDING: "↘",
    Status.FLAT: "→",
    Status.ZIGZAG: "↯",
    Status.HOVERING: "≈",
    Status.DIVERGED: "✕",
}
LOSS_FORMULAS = {"mse": "L = (1/n)·Σ(ŷ − y)²", "half_mse": "L = (1/2n)·Σ(ŷ − y)²"}


def slot(channel: str, form: str = "plain", track: int = 0) -> str:
    """The player writes a channel's current value here: plain, signed, bracketed or epoch."""
    return f'<span data-channel="{channel}" data-form="{form}" data-track="{track}"></span>'


def by_sign(channel: str, negative_text: str, positive_text: str) -> str:
    """One of two sentences, by the sign of a channel's current value."""
    return (
        f'<span data-channel="{channel}" data-if-negative="{markup(negative_text)}" '
        f'data-if-positive="{markup(positive_text)}"></span>'
    )


def colored(content: str, color: str) -> str:
    return f'<span style="color:var(--de-{color})">{content}</span>'


def muted(content: str) -> str:
    return f'<span class="de-muted">{content}</span>'


def legend(*keys: tuple[str, str, str]) -> str:
    """Each key is a symbol, a colour and a text."""
    return "".join(
        f'<span><b aria-hidden="true">{colored(symbol, color)}</b> {markup(text)}</span>'
        for symbol, color, text in keys
    )


def badge(track: int) -> str:
    """A run's number on its colour, as at the head of its path."""
    return f'<b class="de-badge" style="background:var(--de-run{track})">{track + 1}</b>'


def button(text: str, gesture: Mapping[str, Any], main: bool = False, describe: str = "") -> str:
    kind = "de-button de-main" if main else "de-button"
    label = f' aria-label="{markup(describe)}"' if describe else ""
    send = markup(json.dumps(gesture))
    return f'<button class="{kind}"{label} data-send="{send}">{markup(text)}</button>'


def figure(name: str, channel: str, color: str = "") -> str:
    value = f"<b>{slot(channel)}</b>"
    return f'<span class="de-figure">{name} {colored(value, color) if color else value}</span>'


def readout(*parts: str) -> str:
    # The commas are for the caption of a picture, and for screen readers.
    figures = "<span hidden>, </span>".join(parts)
    return f'<div class="de-readout" data-caption>{figures}</div>'


def equation(x: str = "x", m: str = "m", b: str = "b") -> str:
    return f'<span class="de-equation">ŷ = {slot(m)}·{x} {slot(b, "signed")}</span>'


def headline(status: Status, text: str = "") -> str:
    sign = f'<span aria-hidden="true">{_SIGNS[status]}</span>'
    return f'<strong class="de-{status}">{sign} {markup(text or HEADLINES[status])}</strong>'


def remark(content: str, action: str = "") -> str:
    """The line under the read-out. During a drag of α, the player swaps it for the rung's own."""
    preview = '<span class="de-preview"></span>'
    return f'<div class="de-verdict"><span data-caption>{content}</span>{action}{preview}</div>'


def verdict_line(verdict: Verdict) -> str:
    mend = verdict.mend
    urgent = verdict.status is not Status.DESCENDING
    action = button(mend.label, {"choose": mend.changes}, main=urgent) if mend else ""
    return remark(
        f"{headline(verdict.status, verdict.headline + ':')} {markup(verdict.detail)}", action
    )


def table(
    head: Sequence[str],
    rows: Iterable[Sequence[str]],
    foot: Sequence[str] = (),
    left: int = 0,
    fixed: bool = False,
) -> str:
    """The first `left` columns hold words. A `fixed` table keeps its widths as numbers change."""

    def row(cells: Sequence[str], tag: str) -> str:
        opening = [
            f'<{tag} class="de-left">' if i < left else f"<{tag}>" for i in range(len(cells))
        ]
        return (
            "<tr>"
            + "".join(f"{o}{c}</{tag}>" for o, c in zip(opening, cells, strict=True))
            + "</tr>"
        )

    body = "".join(row(cells, "td") for cells in rows)
    footer = f"<tfoot>{row(foot, 'td')}</tfoot>" if foot else ""
    kind = "de-table de-fixed" if fixed else "de-table"
    header = f"<thead>{row(head, 'th')}</thead>"
    return f'<table class="{kind}">{header}<tbody>{body}</tbody>{footer}</table>'
