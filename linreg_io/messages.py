"""Sentences for people. Each is whole and has named placeholders, so that it can be translated."""

from collections.abc import Sequence

_EXAMPLES = 5


def say(sentence: str, /, **values: object) -> str:
    return sentence.format(**values)


def say_count(one: str, many: str, n: int, /, **values: object) -> str:
    """The form that suits the number, which the sentence may show as {n:,}."""
    return (one if n == 1 else many).format(n=n, **values)


def shorten(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def quote(text: str) -> str:
    """A user's own text, on one line and of a bounded length."""
    return say("“{text}”", text=shorten(" ".join(text.split()), 60))


def listing(first: Sequence[str], total: int | None = None) -> str:
    """The first few of `total` items, and the count of the others."""
    shown = ", ".join(first[:_EXAMPLES])
    rest = (len(first) if total is None else total) - len(first[:_EXAMPLES])
    return say("{items} and {n:,} more", items=shown, n=rest) if rest else shown
