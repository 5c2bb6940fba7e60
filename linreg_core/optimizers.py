"""Update rules, with the recurrences and defaults that PyTorch documents."""

import cmath
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from linreg_core import checks
from linreg_core.checks import Array


class Optimizer(ABC):
    """A new rule needs `init` and `update`, which change none of their arguments.

    script      NumPy lines for `init` and for `update`, one assignment in each line. Exported
                scripts hold them, and the blackboard works them out with numbers.
    letters     how the blackboard writes the names in those lines
    idea        for the blackboard, what the rule does, in a sentence
    adaptive    g is divided by its own size, so α is a length of step
    linear      `multiplier` is exact, and so tells whether a run is stable
    """

    script: ClassVar[tuple[str, str] | None] = None
    letters: ClassVar[Mapping[str, str]] = {}
    idea: ClassVar[str] = ""
    adaptive: ClassVar[bool] = False
    linear: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if vars(cls).keys() & {"init", "update"}:  # What held for its parent may not hold for it.
            for fact in {"script", "idea", "linear"} - vars(cls).keys():
                setattr(cls, fact, getattr(Optimizer, fact))

    def init(self, theta: Array) -> Any:
        """The first state: zero for each parameter, unless the rule says otherwise."""
        return np.zeros_like(theta)

    @abstractmethod
    def update(self, theta: Array, g: Array, state: Any, alpha: Array, /) -> tuple[Array, Any]:
        """The next θ and the next state, where g is the gradient at θ."""

    def multiplier(self, rate: float) -> complex:
        """What an update multiplies the error by, where α times the curvature is `rate`."""
        return 1 - rate


@dataclass(frozen=True)
class GradientDescent(Optimizer):
    script, linear = ("", "theta = theta - alpha * g"), True
    idea = "Step against the gradient."

    def update(self, theta: Array, g: Array, state: Any, alpha: Array) -> tuple[Array, Any]:
        return theta - alpha * g, state


@dataclass(frozen=True)
class Momentum(Optimizer):
    momentum: float = 0.9

    letters, linear = {"momentum": "μ"}, True
    idea = "The velocity v keeps the share μ of itself, and gains g."
    script = "v = 0", "v = momentum * v + g\ntheta = theta - alpha * v"

    def __post_init__(self) -> None:
        checks.fraction("momentum", self.momentum)

    def update(self, theta: Array, g: Array, v: Array, alpha: Array) -> tuple[Array, Array]:
        v = self.momentum * v + g
        return theta - alpha * v, v

    def multiplier(self, rate: float) -> complex:
        return _larger_root(1 + self.momentum - rate, self.momentum)


@dataclass(frozen=True)
class Nesterov(Momentum):
    linear = True
    idea = "The velocity v gains g, and the step looks ahead along it."
    script = "v = 0", "v = momentum * v + g\ntheta = theta - alpha * (g + momentum * v)"

    def update(self, theta: Array, g: Array, v: Array, alpha: Array) -> tuple[Array, Array]:
        v = self.momentum * v + g
        return theta - alpha * (g + self.momentum * v), v

    def multiplier(self, rate: float) -> complex:
        return _larger_root((1 + self.momentum) * (1 - rate), self.momentum * (1 - rate))


def _larger_root(p: float, q: float) -> complex:
    """With momentum the error follows e″ = p·e′ − q·e, so it grows by a root of z² − p·z + q."""
    root = cmath.sqrt(p * p - 4 * q)
    return max((p + root) / 2, (p - root) / 2, key=abs)


@dataclass(frozen=True)
class RMSProp(Optimizer):
    rho: float = 0.99
    eps: float = 1e-8

    letters, adaptive = {"rho": "ρ", "eps": "ε"}, True
    idea = "s averages g², so that √s is the usual size of g."
    script = (
        "s = 0",
        "s = rho * s + (1 - rho) * g**2\ntheta = theta - alpha * g / (np.sqrt(s) + eps)",
    )

    def __post_init__(self) -> None:
        checks.fraction("rho", self.rho)
        checks.positive("eps", self.eps)

    def update(self, theta: Array, g: Array, s: Array, alpha: Array) -> tuple[Array, Array]:
        s = self.rho * s + (1 - self.rho) * g**2
        return theta - alpha * g / (np.sqrt(s) + self.eps), s


@dataclass(frozen=True)
class Adam(Optimizer):
    """v̂ = v / (1 − β₁ᵗ) and ŝ = s / (1 − β₂ᵗ) make up for the averages starting at zero."""

    beta1: float = 0.9
    beta2: float = 0.999
    eps: float = 1e-8

    letters, adaptive = {"beta1": "β₁", "beta2": "β₂", "eps": "ε", "v_hat": "v̂", "s_hat": "ŝ"}, True
    idea = "v averages g, s averages g². v̂ and ŝ undo their start at 0."
    script = (
        "t = 0\nv = 0\ns = 0",
        "t = t + 1\nv = beta1 * v + (1 - beta1) * g\ns = beta2 * s + (1 - beta2) * g**2\n"
        "v_hat = v / (1 - beta1**t)\ns_hat = s / (1 - beta2**t)\n"
        "theta = theta - alpha * v_hat / (np.sqrt(s_hat) + eps)",
    )

    def __post_init__(self) -> None:
        checks.fraction("beta1", self.beta1)
        checks.fraction("beta2", self.beta2)
        checks.positive("eps", self.eps)

    def init(self, theta: Array) -> tuple[int, Array, Array]:
        return 0, np.zeros_like(theta), np.zeros_like(theta)

    def update(self, theta: Array, g: Array, state: Any, alpha: Array) -> tuple[Array, Any]:
        t, v, s = state
        t = t + 1
        v = self.beta1 * v + (1 - self.beta1) * g
        s = self.beta2 * s + (1 - self.beta2) * g**2
        v_hat, s_hat = v / (1 - self.beta1**t), s / (1 - self.beta2**t)
        return theta - alpha * v_hat / (np.sqrt(s_hat) + self.eps), (t, v, s)


@dataclass(frozen=True)
class Custom(Optimizer):
    """Gives the defaults above to any object that has `init` and `update`."""

    rule: Any

    def init(self, theta: Array) -> Any:
        return self.rule.init(theta)

    def update(self, theta: Array, g: Array, state: Any, alpha: Array) -> Any:
        return self.rule.update(theta, g, state, alpha)


OPTIMIZERS: dict[str, type[Optimizer]] = {"gd": GradientDescent} | {
    rule.__name__.lower(): rule for rule in (Momentum, Nesterov, RMSProp, Adam)
}


def as_optimizer(rule: object) -> Optimizer:
    """A name stands for that rule with its default parameters."""
    if hasattr(rule, "init") and hasattr(rule, "update") and not isinstance(rule, type):
        return rule if isinstance(rule, Optimizer) else Custom(rule)
    checks.one_of("optimizer", str(rule), OPTIMIZERS)
    return OPTIMIZERS[str(rule)]()
