"""What people can choose from: stable names for links, and the labels that they see."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from unicodedata import normalize

from linreg_core import losses, optimizers
from linreg_io.datasets import BUILT_IN
from linreg_ui.state.rules import Rule, real


class Option(NamedTuple):
    """A loss or an optimizer. Each of its parameters becomes a setting of the same name."""

    make: Callable[..., Any]
    label: str
    parameters: Mapping[str, Rule] = {}


class Symbols(NamedTuple):
    """What a notation calls the slope, the intercept and the loss."""

    m: str
    b: str
    loss: str

    @property
    def in_code(self) -> tuple[str, str]:
        """m and b as the names of variables: theta1 for θ₁."""
        m, b = (normalize("NFKC", name).replace("θ", "theta") for name in (self.m, self.b))
        return m, b


_BELOW_1 = 0.999999
_MOMENTUM = {"momentum": real(optimizers.Momentum.momentum, "Momentum μ", 0, _BELOW_1)}
_RHO = {"rho": real(optimizers.RMSProp.rho, "Smoothing ρ", 0, _BELOW_1)}
_BETAS = {
    "beta1": real(optimizers.Adam.beta1, "β₁", 0, _BELOW_1),
    "beta2": real(optimizers.Adam.beta2, "β₂", 0, _BELOW_1),
}
_EPS = {"eps": real(optimizers.Adam.eps, "ε", 1e-30)}

OPTIMIZERS = {
    "gd": Option(optimizers.GradientDescent, "Plain descent"),
    "momentum": Option(optimizers.Momentum, "Momentum", _MOMENTUM),
    "nesterov": Option(optimizers.Nesterov, "Nesterov", _MOMENTUM),
    "rmsprop": Option(optimizers.RMSProp, "RMSProp", _RHO | _EPS),
    "adam": Option(optimizers.Adam, "Adam", _BETAS | _EPS),
}
LOSSES = {
    "mse": Option(losses.MSE, "MSE, with 1/n"),
    "half_mse": Option(losses.HalfMSE, "Half MSE, with 1/(2n)"),
}
DATASETS = {
    **BUILT_IN,
    "real-estate": "Real estate valuation (UCI)",
    "generator": "Generate data",
    "points": "Draw points by hand",
    "upload": "Upload a file",
    "paste": "Paste cells",
    "link": "Data from the link",
}
ANSCOMBE = {"anscombe-1": "I", "anscombe-2": "II", "anscombe-3": "III", "anscombe-4": "IV"}
OWN_DATA = ("points", "upload", "paste", "link")
SCALINGS = {"none": "None", "center": "Centre", "standardize": "Standardise", "minmax": "Min-max"}
SYMBOLS = {
    "mb": Symbols("m", "b", "L"),
    "wb": Symbols("w", "b", "L"),
    "theta": Symbols("θ₁", "θ₀", "J"),
}
NOTATIONS = {name: f"{symbols.m}, {symbols.b}" for name, symbols in SYMBOLS.items()}
RACES = {
    "rates": "Learning rates",
    "optimizers": "Optimizers",
    "batches": "Batch sizes",
    "scaling": "Raw against scaled",
    "own": "Your own runs",
}
COMPARISONS = {"race": "Race several runs", "sweep": "Try every α", "shapes": "What scaling does"}
UNITS = {"data": "The data's own units", "scaled": "Scaled units"}
MODELS = {"line": "One feature", "many": "Many"}
MISTAKES = {
    "": "Choose one…",
    "half_mse": "The other convention for the loss",
    "sum_not_mean": "A sum in place of the mean",
    "sequential_update": "Updating one after the other",
    "wrong_sign": "The wrong sign",
    "squared_residual": "Squaring the residual",
    "off_by_one": "One epoch too many or too few",
    "broadcasting": "Shapes (n, 1) against (n,)",
    "swapped_xy": "Swapping x and y",
    "summed_gradient": "One gradient for all weights",
    "wrong_n": "Dividing by the wrong n",
}
