"""A loss says how bad each row's prediction is. L is the mean over the rows, and r = ŷ − y."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from linreg_core import checks
from linreg_core.checks import Array


class Written(NamedTuple):
    """For the blackboard: L = (term_factor / n)·Σ term, and ∂L/∂ŷ = slope_factor·slope."""

    term: str
    term_factor: float
    slope: str
    slope_factor: float


class Loss(ABC):
    """A new loss needs `value` and `slope`, and has to be convex.

    script     the term and the slope of `written`, as NumPy code in `error`
    quadratic  f, where the value is f·r²: such a loss is a bowl, which has short cuts
    """

    written: ClassVar[Written] = Written("ℓ(r)", 1, "ℓ′(r)", 1)
    script: ClassVar[tuple[str, str] | None] = None
    quadratic: ClassVar[float] = 0.0

    def __init_subclass__(cls) -> None:
        if vars(cls).keys() & {"value", "slope"}:  # What held for its parent may not hold for it.
            for fact in {"written", "script", "quadratic"} - vars(cls).keys():
                setattr(cls, fact, getattr(Loss, fact))

    @abstractmethod
    def value(self, predicted: Array, y: Array, /) -> Array: ...

    @abstractmethod
    def slope(self, predicted: Array, y: Array, /) -> Array:
        """The derivative of the value by the prediction."""


@dataclass(frozen=True)
class MSE(Loss):
    written, script, quadratic = Written("r²", 1, "r", 2), ("error**2", "error"), 1.0

    def value(self, predicted: Array, y: Array) -> Array:
        return (predicted - y) ** 2

    def slope(self, predicted: Array, y: Array) -> Array:
        return 2.0 * (predicted - y)


@dataclass(frozen=True)
class HalfMSE(Loss):
    """The ½ is there to cancel the 2 of the derivative."""

    written, script, quadratic = Written("r²", 0.5, "r", 1), ("error**2", "error"), 0.5

    def value(self, predicted: Array, y: Array) -> Array:
        return (predicted - y) ** 2 / 2

    def slope(self, predicted: Array, y: Array) -> Array:
        return predicted - y


LOSSES: dict[str, type[Loss]] = {"mse": MSE, "half_mse": HalfMSE}


def as_loss(loss: str | Loss) -> Loss:
    if isinstance(loss, Loss):
        return loss
    checks.one_of("loss", str(loss), LOSSES)
    return LOSSES[loss]()
