"""An experiment: data, its features and split, and complete settings. Every page shows one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_core import Forecast, Plan, Problem, Run, follow, suggest
from linreg_core.advice import round_up, suggest_scaling
from linreg_core.checks import Array
from linreg_core.training import AHEAD_UPDATES, INNER_STEPS
from linreg_io.datasets import Dataset
from linreg_io.messages import say
from linreg_ui.budget import room_for
from linreg_ui.experiment.refusal import Fix, Refusal, refusing, require_answers
from linreg_ui.experiment.split import FEWER, Split, design_of, split_of
from linreg_ui.memo import memo
from linreg_ui.state.pages import has_many_features, page_defaults
from linreg_ui.state.settings import FEATURES, Chosen, Settings

# For all the runs of a page together.
MAX_UPDATES = 1_000_000
MAX_VALUES_READ = 400_000_000
ALL_ROWS = Fix("Use all rows in each update", {"batch": 0})


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset
    split: Split
    settings: Settings

    @classmethod
    def of(cls, page: str, dataset: Dataset, chosen: Chosen) -> "Experiment":
        """What was not chosen comes from the page, and then from the data.

        α and the epochs are worked out for a start at zero, so that changing α, the epochs or
        the start never moves one of the others.
        """
        chosen = {**chosen, "dataset": dataset.key}
        if chosen.pop("hold_b", False) and page == "fit":
            # A parabola has no valley to make round, and centring x would change what b means.
            chosen |= {"hold_b": True, "scaling": "none"}
        design = design_of(page, dataset, chosen)
        require_answers(dataset, design.columns)
        columns: Chosen = {"x": design.features[0], "y": design.target} if design.features else {}
        if many := has_many_features(page, chosen):
            columns = {name: getattr(design, name) for name in FEATURES}
        chosen = {**page_defaults(page, chosen), **chosen, **columns}
        now = Settings.of(chosen)
        with refusing():
            split = split_of(dataset, design, now.test if many else 0, now.split_seed)
        base = split.train.problem
        scaling = chosen.get("scaling") or memo(base, "scaling", 0, lambda: suggest_scaling(base))
        experiment = cls(dataset, split, now).changed({"scaling": scaling})
        if "alpha" in chosen and "epochs" in chosen:
            return experiment
        return experiment.changed({"m0": 0.0, "b0": 0.0}).suggested().changed(chosen)

    @cached_property
    def problem(self) -> Problem:
        base = self.split.train.problem
        loss, scaling = key = self.settings.make("loss"), self.settings.scaling
        free = memo(base, "problems", key, lambda: base.using(loss=loss, scaling=scaling), 8)
        if not self.settings.hold_b:
            return free
        with refusing(Fix("Let the intercept move", {"hold_b": None})):
            return memo(free, "held", self.settings.b0, lambda: free.holding(self.settings.b0), 4)

    @cached_property
    def plan(self) -> Plan:
        plan, encoder = self.settings.plan(), self.split.encoder
        if not encoder.squared:
            return plan
        start = np.append(np.full(self.features, plan.m0), plan.b0)
        *m0, b0 = encoder.multiplied_out(start, undo=True).tolist()
        return replace(plan, m0=tuple(m0), b0=b0)

    @cached_property
    def forecast(self) -> Forecast | None:
        return Forecast.for_plan(self.problem, self.plan)

    @property
    def rows(self) -> int:
        return len(self.split.train)

    @property
    def features(self) -> int:
        return len(self.split.encoder.names)

    @property
    def batches(self) -> int:
        return self.plan.batches(self.rows)

    @property
    def updates(self) -> int:
        return self.plan.epochs * self.batches

    @property
    def values_per_epoch(self) -> int:
        """A full batch on a bowl reads no rows."""
        reads_rows = self.batches > 1 or not self.problem.is_quadratic
        return (self.features + 1) * (self.rows if reads_rows else 1)

    @property
    def work(self) -> float:
        """The share of a page's limits that its run takes."""
        values = self.plan.epochs * self.values_per_epoch
        return max(self.updates / MAX_UPDATES, values / MAX_VALUES_READ)

    @property
    def titles(self) -> tuple[str, str]:
        """Of the first feature and of the target, with their units."""
        source, titled = self.split.encoder.sources[0], self.dataset.titled
        x = titled(source.name)
        if source.origin is not None:
            x = say("{name} (days since {day})", name=source.name, day=source.origin.date())
        return x, titled(self.split.design.target)

    def weights(self, theta: Array) -> Array:
        """(m…, b) in the data's own units, for θ with any leading axes."""
        m, b = self.problem.scaler.to_line(theta)
        return self.split.encoder.multiplied_out(np.concatenate([m, np.expand_dims(b, -1)], -1))

    def epochs_needed(self) -> float | None:
        """Until the run converges. Infinite where it never does, and None without a forecast."""
        if not (forecast := self.forecast):
            return None
        plan = self.plan
        needed = forecast.epochs_needed(plan.alpha, plan.m0, plan.b0)
        return np.inf if needed is None else needed

    def changed(self, changes: Chosen) -> "Experiment":
        """The same rows with other settings for the descent."""
        return replace(self, settings=Settings({**self.settings.values, **changes}))

    def suggested(self) -> "Experiment":
        """The same, with the α and the epochs that suit it."""
        problem, plan = self.problem, replace(self.plan, alpha=1.0, epochs=0, tolerance=None)

        def advise() -> Plan:
            with room_for(self.changed({"epochs": AHEAD_UPDATES}).memory, FEWER):
                return suggest(problem, plan)

        advice = memo(problem, "advice", plan, advise, 32)
        epochs = min(advice.epochs, MAX_VALUES_READ // self.values_per_epoch)
        return self.changed({"alpha": advice.alpha, "epochs": epochs})

    @property
    def memory(self) -> int:
        """The bytes that running and drawing it takes at most: copies of its rows and its path."""
        rows = self.rows if self.values_per_epoch > self.features + 1 else 0
        steps = self.plan.epochs + INNER_STEPS * (self.batches > 1)
        return 8 * (self.features + 2) * (3 * rows + 4 * steps + 4 * min(steps, 10_000))

    def run(self) -> Run:
        check_work([self])
        with refusing():
            return follow(self.problem, self.plan)


def check_work(runs: Sequence[Experiment], fix: Fix | None = None) -> None:
    """Refuse runs that are too much work together. Without a `fix`, larger batches are offered."""
    one = runs[0]
    values = sum(run.plan.epochs * run.values_per_epoch for run in runs)
    if values > MAX_VALUES_READ:
        message = say(
            "Each epoch reads every row. That makes {n:,} values here, and the limit is {most:,}. "
            "Use at most {epochs:,} epochs, or no mini-batches.",
            epochs=MAX_VALUES_READ // sum(run.values_per_epoch for run in runs),
            n=values,
            most=MAX_VALUES_READ,
        )
        raise Refusal(message, fix or (ALL_ROWS if one.problem.is_quadratic else None))
    if (updates := sum(run.updates for run in runs)) > MAX_UPDATES:
        message = say(
            "This needs the work of {n:,} updates, and the limit is {most:,}. "
            "Use a larger batch or fewer epochs.",
            n=updates,
            most=MAX_UPDATES,
        )
        batches = MAX_UPDATES // sum(run.plan.epochs for run in runs)
        batch = round_up(-(-one.rows // batches))
        larger = Fix(say("Use batches of {n:,} rows", n=batch), {"batch": batch})
        raise Refusal(message, fix or larger)
