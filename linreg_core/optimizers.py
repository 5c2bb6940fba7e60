"""Update rules, with the recurrences and defaults that PyTorch documents.

Each is a pure pair: `init(θ)` gives the first state, and `update(θ, g, state, α)` gives the
next θ and the next state, where g is the gradient at θ.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from linreg_core import checks
from linreg_core.checks import Array


@runtime_checkable
class Optimizer(Protocol):
    def init(self, theta: Array) -> Any: ...

    def update(self, theta: Array, g: Array, state: Any, alpha: Array, /) -> tuple[Array, Any]: ...


@dataclass(frozen=True)
class GradientDescent:
    """θ ← θ − α·g"""

    def init(self, theta: Array) -> None:
        return None

    def update(self, theta: Array, g: Array, state: None, alpha: Array) -> tuple[Array, None]:
        return theta - alpha * g, None


@dataclass(frozen=True)
class Momentum:
    """v ← μ·v + g,  θ ← θ − α·v"""

    momentum: float = 0.9

    def __post_init__(self) -> None:
        checks.fraction("momentum", self.momentum)

    def init(self, theta: Array) -> Array:
        return np.zeros_like(theta)

    def update(self, theta: Array, g: Array, v: Array, alpha: Array) -> tuple[Array, Array]:
        v = self.momentum * v + g
        return theta - alpha * v, v


@dataclass(frozen=True)
class Nesterov(Momentum):
    """v ← μ·v + g,  θ ← θ − α·(g + μ·v)"""

    def update(self, theta: Array, g: Array, v: Array, alpha: Array) -> tuple[Array, Array]:
        v = self.momentum * v + g
        return theta - alpha * (g + self.momentum * v), v


@dataclass(frozen=True)
class RMSProp:
    """s ← ρ·s + (1 − ρ)·g²,  θ ← θ − α·g / (√s + ε)"""

    rho: float = 0.99
    eps: float = 1e-8

    def __post_init__(self) -> None:
        checks.fraction("rho", self.rho)
        checks.positive("eps", self.eps)

    def init(self, theta: Array) -> Array:
        return np.zeros_like(theta)

    def update(self, theta: Array, g: Array, s: Array, alpha: Array) -> tuple[Array, Array]:
        s = self.rho * s + (1 - self.rho) * g**2
        return theta - alpha * g / (np.sqrt(s) + self.eps), s


class AdamState(NamedTuple):
    t: int
    v: Array
    s: Array


@dataclass(frozen=True)
class Adam:
    """v ← β₁·v + (1 − β₁)·g,  s ← β₂·s + (1 − β₂)·g²,  θ ← θ − α·v̂ / (√ŝ + ε)

    v̂ = v / (1 − β₁ᵗ) and ŝ = s / (1 − β₂ᵗ) make up for the averages starting at zero.
    """

    beta1: float = 0.9
    beta2: float = 0.999
    eps: float = 1e-8

    def __post_init__(self) -> None:
        checks.fraction("beta1", self.beta1)
        checks.fraction("beta2", self.beta2)
        checks.positive("eps", self.eps)

    def init(self, theta: Array) -> AdamState:
        return AdamState(0, np.zeros_like(theta), np.zeros_like(theta))

    def update(
        self, theta: Array, g: Array, state: AdamState, alpha: Array
    ) -> tuple[Array, AdamState]:
        t = state.t + 1
        v = self.beta1 * state.v + (1 - self.beta1) * g
        s = self.beta2 * state.s + (1 - self.beta2) * g**2
        v_hat, s_hat = v / (1 - self.beta1**t), s / (1 - self.beta2**t)
        return theta - alpha * v_hat / (np.sqrt(s_hat) + self.eps), AdamState(t, v, s)


OPTIMIZERS: dict[str, Callable[..., Optimizer]] = {
    "gd": GradientDescent,
    "momentum": Momentum,
    "nesterov": Nesterov,
    "rmsprop": RMSProp,
    "adam": Adam,
}


def as_optimizer(optimizer: str | Optimizer) -> Optimizer:
    """A name stands for that rule with its default parameters."""
    if isinstance(optimizer, Optimizer) and not isinstance(optimizer, type):
        return optimizer
    checks.one_of("optimizer", str(optimizer), OPTIMIZERS)
    return OPTIMIZERS[str(optimizer)]()
