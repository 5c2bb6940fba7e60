"""The one table of settings: each one's name in links, its default, and the values it allows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from linreg_core import Plan
from linreg_core.advice import MAX_EPOCHS
from linreg_io.datasets.generator import Recipe
from linreg_ui.state import labels
from linreg_ui.state.rules import Rule, one_of, real, switch, text, texts, whole

Chosen = Mapping[str, Any]

MAX_RUNS = 6
_SEEDS = 0, 2**32 - 1
_METHODS = {"optimizer": labels.OPTIMIZERS, "loss": labels.LOSSES}

RECIPE = {
    "slope": real(Recipe.slope, "Slope", -1e9, 1e9),
    "intercept": real(Recipe.intercept, "Intercept", -1e12, 1e12),
    "noise": real(Recipe.noise, "Noise", 0, 1e12),
    "size": whole(Recipe.size, "Points", 2, 1_000_000),
    "offset": real(Recipe.offset, "Offset of x", -1e12, 1e12),
    "curvature": real(Recipe.curvature, "Curvature", -1e9, 1e9),
    "outliers": whole(Recipe.outliers, "Outliers", 0, 1_000_000),
    "data_seed": whole(Recipe.seed, "Seed", *_SEEDS),
}
DATA = {"dataset": one_of("Dataset", labels.DATASETS), **RECIPE}
# What is chosen to suit the data, and must be chosen anew for other data.
TUNING = {
    "alpha": Rule(
        Plan.alpha,
        "Learning rate α",
        "It must be a number above 0.",
        float,
        lambda a: 0 < a < math.inf,
    ),
    "epochs": whole(Plan.epochs, "Epochs", 0, MAX_EPOCHS),
    "m0": real(0.0, "Initial {m}"),
    "b0": real(0.0, "Initial {b}"),
    "scaling": one_of(
        "Scaling",
        labels.SCALINGS,
        "Puts x on a small, even scale, which turns a narrow valley into a round bowl.",
    ),
}
DESCENT = {
    **TUNING,
    "loss": one_of("Loss", {name: one.label for name, one in labels.LOSSES.items()}),
    "optimizer": one_of("Optimizer", {name: one.label for name, one in labels.OPTIMIZERS.items()}),
    **{
        name: rule
        for options in _METHODS.values()
        for option in options.values()
        for name, rule in option.parameters.items()
    },
    "batch": whole(
        0, "Batch size", 0, 1_000_000, "Rows per update. 0 takes them all; 1 is stochastic descent."
    ),
    "shuffle": switch(True, "Shuffle the rows in each epoch"),
    "seed": whole(0, "Shuffle seed", *_SEEDS),
    "decay": real(0.0, "Decay of α", 0, help="Epoch k steps with α / (1 + decay·k). 0 keeps α."),
    "tolerance": real(
        0.0, "Stop at gradient", 0, help="Stop once the gradient is shorter. 0 runs every epoch."
    ),
}
LINE = {"x": text("x"), "y": text("y")}
FEATURES = {
    "target": text("Predict"),
    "features": texts("From", help="Text becomes a 0/1 column for each value but the first."),
    "squared": texts("Add the square of"),
    "logged": texts("Add the logarithm of"),
}
SPLIT = {
    "test": whole(30, "Test rows, %", 0, 90),
    "split_seed": whole(0, "Split seed", *_SEEDS, "Each seed picks other rows for the test."),
}
SURFACE = {"across": text("Across"), "up": text("Up")}
COMPARISON = {
    "view": one_of("Show", labels.COMPARISONS),
    "race": one_of("Race", labels.RACES),
    "run": texts("Runs", MAX_RUNS),
}
RESULT = {
    "model": one_of("Your model", labels.MODELS),
    "my_m": text("Your final {m}"),
    "my_b": text("Your final {b}"),
    "units": one_of("Your numbers are in", labels.UNITS),
    "mistake": one_of("Or see what a mistake does", labels.MISTAKES),
}
RULES: dict[str, Rule] = {
    **(DATA | DESCENT | LINE | FEATURES | SPLIT | SURFACE | COMPARISON | RESULT),
    "predict": real(None, "Predict y for x ="),
    "hold_b": switch(False, "Hold {b}: descend in {m} alone"),
    "notation": one_of("Notation", labels.NOTATIONS),
    # No address shows it. The player sets it, to get the frames of a long run around this epoch.
    "near": real(0.0, "Epoch", 0),
    "scene": text("Scene"),
    "answer": text("Answer"),
    "sandbox": switch(False, "Set my own work aside"),
}
DEFAULTS: Chosen = {name: rule.default for name, rule in RULES.items()}
PLAIN: Chosen = {"optimizer": "gd", "batch": 0, "decay": 0.0, "tolerance": 0.0}


@dataclass(frozen=True)
class Settings:
    """A value for every name in RULES, read as an attribute: `settings.alpha`."""

    values: Chosen

    @classmethod
    def of(cls, chosen: Chosen) -> "Settings":
        return cls({**DEFAULTS, **chosen})

    def __getattr__(self, name: str) -> Any:
        if name not in RULES:
            raise AttributeError(name)
        return self.values[name]

    def __hash__(self) -> int:
        return hash(tuple(self.values.values()))

    @property
    def symbols(self) -> labels.Symbols:
        return labels.SYMBOLS[self.notation]

    def label(self, name: str) -> str:
        """A setting's label in this notation."""
        return RULES[name].label.format(**self.symbols._asdict())

    def parameters(self, method: str) -> list[str]:
        """The settings that belong to the chosen "optimizer" or "loss"."""
        return list(_METHODS[method][self.values[method]].parameters)

    @property
    def of_run(self) -> Chosen:
        """What tells one run of a race from another. All are measured by the same loss."""
        names = *TUNING, *PLAIN, *self.parameters("optimizer"), "shuffle", "seed"
        return {name: self.values[name] for name in names}

    def make(self, method: str) -> Any:
        values = {name: self.values[name] for name in self.parameters(method)}
        return _METHODS[method][self.values[method]].make(**values)

    def plan(self) -> Plan:
        same = ("alpha", "epochs", "m0", "b0", "seed", "shuffle", "decay")
        return Plan(
            optimizer=self.make("optimizer"),
            batch_size=self.batch or None,
            tolerance=self.tolerance or None,
            **{name: self.values[name] for name in same},
        )

    def recipe(self) -> Recipe:
        return Recipe(**{name.removeprefix("data_"): self.values[name] for name in RECIPE})
