"""The one table of settings: each one's name in links, its default, and the values it allows."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from linreg_core import Adam, Momentum, Plan, RMSProp
from linreg_core.advice import MAX_EPOCHS
from linreg_core.optimizers import OPTIMIZERS
from linreg_io.datasets import BUILT_IN
from linreg_io.generator import Recipe

T = TypeVar("T")
Chosen = Mapping[str, Any]

# Stable names for links, and the labels that people see.
DATASETS = {
    **BUILT_IN,
    "real-estate": "Real estate valuation (UCI)",
    "generator": "Generate data",
    "points": "Draw points by hand",
    "upload": "Upload a file",
    "paste": "Paste cells",
    "link": "Data from the link",
}
LOSSES = {"mse": "MSE, with 1/n", "half_mse": "Half MSE, with 1/(2n)"}
SCALINGS = {"none": "None", "center": "Centre", "standardize": "Standardise", "minmax": "Min-max"}
OPTIMIZER_NAMES = {
    "gd": "Plain descent",
    "momentum": "Momentum",
    "nesterov": "Nesterov",
    "rmsprop": "RMSProp",
    "adam": "Adam",
}
NOTATIONS = {"mb": "m, b", "wb": "w, b", "theta": "θ₁, θ₀"}
RACES = {
    "rates": "Learning rates",
    "optimizers": "Optimizers",
    "batches": "Batch sizes",
    "scaling": "Raw against scaled",
    "own": "Your own runs",
}
COMPARISONS = {"race": "Race several runs", "sweep": "Try every α", "shapes": "What scaling does"}
UNITS = {"data": "the data's own units", "scaled": "scaled units"}
MODELS = {"line": "One feature", "many": "Many"}
MISTAKES = {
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

MAX_RUNS = 6
_HUGE = 1e30


@dataclass(frozen=True)
class Rule:
    """`read` turns a link's text or a widget's value into the setting, or raises ValueError."""

    label: str
    needs: str
    read: Callable[[Any], Any]
    many: bool = False


def _setting(default: T, rule: Rule) -> T:
    return field(default=default, metadata={"rule": rule})


def _checked(convert: Callable[[Any], T], allowed: Callable[[T], bool]) -> Callable[[Any], T]:
    def read(raw: Any) -> T:
        value = convert(raw)
        if not allowed(value):
            raise ValueError(raw)
        return value

    return read


def _real(default: T, label: str, low: float = -_HUGE, high: float = _HUGE) -> T:
    needs = f"a number from {low:g} to {high:g}"
    return _setting(default, Rule(label, needs, _checked(float, lambda v: low <= v <= high)))


def _whole(default: T, label: str, low: int, high: int) -> T:
    check = _checked(float, lambda value: low <= value <= high and value.is_integer())
    needs = f"a whole number from {low:,} to {high:,}"
    return _setting(default, Rule(label, needs, lambda raw: int(check(raw))))


def _one_of(default: str, label: str, names: Collection[str]) -> str:
    needs = f"one of {', '.join(names)}"
    return _setting(default, Rule(label, needs, _checked(str, names.__contains__)))


def _switch(default: bool, label: str) -> bool:
    check = _checked(lambda raw: str(raw).lower(), ("0", "1", "true", "false").__contains__)
    return _setting(default, Rule(label, "0 or 1", lambda raw: check(raw) in ("1", "true")))


def _text(label: str) -> str:
    return _setting("", Rule(label, "short text", _checked(str, lambda text: len(text) <= 5000)))


def _texts(label: str, most: int = 1000) -> tuple[str, ...]:
    read = _checked(lambda raw: tuple(str(item) for item in raw if item), lambda v: len(v) <= most)
    return _setting((), Rule(label, f"a list of at most {most}", read, many=True))


_ALPHA = Rule("Learning rate α", "a number above 0", _checked(float, lambda v: 0 < v < math.inf))


@dataclass(frozen=True)
class Settings:
    # The data, shared by all pages.
    dataset: str = _one_of("six-points", "Dataset", DATASETS)
    slope: float = _real(Recipe.slope, "Slope", -1e9, 1e9)
    intercept: float = _real(Recipe.intercept, "Intercept", -1e12, 1e12)
    noise: float = _real(Recipe.noise, "Noise", 0, 1e12)
    size: int = _whole(Recipe.size, "Points", 2, 1_000_000)
    offset: float = _real(Recipe.offset, "Offset of x", -1e12, 1e12)
    outliers: int = _whole(Recipe.outliers, "Outliers", 0, 1_000_000)
    curvature: float = _real(Recipe.curvature, "Curvature", -1e9, 1e9)
    data_seed: int = _whole(Recipe.seed, "Seed", 0, 2**32 - 1)

    # The descent.
    alpha: float = _setting(Plan.alpha, _ALPHA)
    epochs: int = _whole(Plan.epochs, "Epochs", 0, MAX_EPOCHS)
    m0: float = _real(0.0, "Initial m")
    b0: float = _real(0.0, "Initial b")
    loss: str = _one_of("mse", "Loss", LOSSES)
    scaling: str = _one_of("none", "Scaling", SCALINGS)
    optimizer: str = _one_of("gd", "Optimizer", OPTIMIZER_NAMES)
    momentum: float = _real(Momentum.momentum, "Momentum μ", 0, 0.999999)
    rho: float = _real(RMSProp.rho, "Smoothing ρ", 0, 0.999999)
    beta1: float = _real(Adam.beta1, "β₁", 0, 0.999999)
    beta2: float = _real(Adam.beta2, "β₂", 0, 0.999999)
    eps: float = _real(Adam.eps, "ε", 1e-30, _HUGE)
    batch: int = _whole(0, "Batch size", 0, 1_000_000)
    shuffle: bool = _switch(True, "Shuffle the rows in each epoch")
    seed: int = _whole(0, "Shuffle seed", 0, 2**32 - 1)
    decay: float = _real(0.0, "Decay of α", 0)
    tolerance: float = _real(0.0, "Stop at gradient", 0)

    # One feature.
    x: str = _text("x")
    y: str = _text("y")
    predict: float | None = _real(None, "Predict y for x =")
    notation: str = _one_of("mb", "Notation", NOTATIONS)
    view: str = _one_of("race", "Show", COMPARISONS)
    race: str = _one_of("rates", "Race", RACES)
    run: tuple[str, ...] = _texts("Runs", MAX_RUNS)

    # Many features.
    target: str = _text("Predict")
    features: tuple[str, ...] = _texts("From")
    squared: tuple[str, ...] = _texts("Add the square of")
    logged: tuple[str, ...] = _texts("Add the logarithm of")
    test: int = _whole(30, "Test rows, %", 0, 90)
    split_seed: int = _whole(0, "Split seed", 0, 2**32 - 1)
    across: str = _text("Across")
    up: str = _text("Up")

    # "Check my result" and "Lessons".
    model: str = _one_of("line", "Your model", MODELS)
    my_m: str = _text("Your final m")
    my_b: str = _text("Your final b")
    units: str = _one_of("data", "Your numbers are in", UNITS)
    mistake: str = _one_of("", "Or see what a mistake does", ("", *MISTAKES))
    scene: str = _text("Scene")
    answer: str = _text("Answer")

    def plan(self) -> Plan:
        rule: Any = OPTIMIZERS[self.optimizer]
        optimizer = rule(**{name: getattr(self, name) for name in parameters(self.optimizer)})
        return Plan(
            alpha=self.alpha,
            epochs=self.epochs,
            m0=self.m0,
            b0=self.b0,
            optimizer=optimizer,
            batch_size=self.batch or None,
            seed=self.seed,
            shuffle=self.shuffle,
            decay=self.decay,
            tolerance=self.tolerance or None,
        )

    def recipe(self) -> Recipe:
        knobs = {name: getattr(self, name) for name in GENERATOR}
        return Recipe(seed=knobs.pop("data_seed"), **knobs)


RULES: dict[str, Rule] = {setting.name: setting.metadata["rule"] for setting in fields(Settings)}
GENERATOR = ("slope", "intercept", "noise", "size", "offset", "outliers", "curvature", "data_seed")
SHARED = ("dataset", *GENERATOR)
# What is chosen to suit the data, and must be chosen anew for other data.
TUNING = ("alpha", "epochs", "m0", "b0", "scaling")
PLAIN: Chosen = {"optimizer": "gd", "batch": 0, "decay": 0.0, "tolerance": 0.0}


def parameters(optimizer: str) -> list[str]:
    """The settings that belong to one optimizer."""
    rule: Any = OPTIMIZERS[optimizer]
    return [parameter.name for parameter in fields(rule)]


def as_text(value: Any) -> str:
    """A value as it stands in a link. Floats keep every digit."""
    if isinstance(value, bool):
        return str(int(value))
    return (
        repr(value).removesuffix(".0").replace("e+", "e")
        if isinstance(value, float)
        else str(value)
    )
