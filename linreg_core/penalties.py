"""A penalty is a price on each scaled weight, added to the loss. b goes free."""

from dataclasses import dataclass
from typing import Protocol

from linreg_core import checks
from linreg_core.checks import Array


class Penalty(Protocol):
    def value(self, m: Array, /) -> Array: ...

    def slope(self, m: Array, /) -> Array: ...


@dataclass(frozen=True)
class Ridge:
    l2: float

    def __post_init__(self) -> None:
        checks.positive("l2", self.l2, or_zero=True)

    def value(self, m: Array) -> Array:
        return self.l2 * m**2

    def slope(self, m: Array) -> Array:
        return 2 * self.l2 * m
