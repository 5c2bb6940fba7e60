"""The kinds of setting: what each allows, and how it is read from a link or a field."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from linreg_io.messages import say
from linreg_ui.text import number

HUGE = 1e30


@dataclass(frozen=True)
class Rule:
    """The type of `default` tells the kind. `needs` is a sentence about the values allowed."""

    default: Any
    label: str
    needs: str
    convert: Callable[[Any], Any]
    allowed: Callable[[Any], bool]
    help: str | None = None
    choices: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.default, tuple)

    def read(self, raw: Any) -> Any:
        with suppress(ValueError, TypeError, OverflowError):
            if self.allowed(value := self.convert(raw)):
                return int(value) if type(self.default) is int else value
        raise ValueError(self.needs)


def real(
    default: float | None,
    label: str,
    low: float = -HUGE,
    high: float = HUGE,
    help: str | None = None,
) -> Rule:
    top = as_text(high) if high < 1 else number(high)
    needs = say("It must be a number from {low} to {high}.", low=number(low), high=top)
    return Rule(default, label, needs, float, lambda value: low <= value <= high, help)


def whole(default: int, label: str, low: int, high: int, help: str | None = None) -> Rule:
    needs = say("It must be a whole number from {low:,} to {high:,}.", low=low, high=high)
    return Rule(default, label, needs, float, lambda n: low <= n <= high and n.is_integer(), help)


def one_of(label: str, choices: Mapping[str, str], help: str | None = None) -> Rule:
    """`choices` maps names in links to labels. The first is the default."""
    needs = say("It must be one of: {names}.", names=", ".join(filter(None, choices)))
    return Rule(next(iter(choices)), label, needs, str, choices.__contains__, help, choices)


def switch(default: bool, label: str) -> Rule:
    def convert(raw: Any) -> bool | None:
        return {"0": False, "false": False, "1": True, "true": True}.get(str(raw).lower())

    return Rule(default, label, "It must be 0 or 1.", convert, lambda value: value is not None)


def text(label: str) -> Rule:
    return Rule("", label, "It must be shorter.", str, lambda value: len(value) <= 5000)


def texts(label: str, most: int = 1000, help: str | None = None) -> Rule:
    def convert(raw: Any) -> tuple[str, ...]:
        return tuple(dict.fromkeys(str(item) for item in raw if item))

    needs = say("It can hold at most {most} entries.", most=most)
    return Rule((), label, needs, convert, lambda items: len(items) <= most, help)


def as_text(value: Any) -> str:
    """A value as it stands in a link or a field. Floats keep every digit."""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace("e+", "e")
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)
