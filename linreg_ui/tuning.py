"""From what a visitor chose to a run: defaults that suit the data, and the limits on work."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from linreg_core import Plan, Problem, Run, follow, suggest
from linreg_core.advice import round_up, suggest_scaling
from linreg_core.descent import Progress
from linreg_ui.memo import memo
from linreg_ui.settings import Chosen, Settings
from linreg_ui.text import count

MAX_UPDATES = 1_000_000
# Mini-batches read every row in every epoch: rows × (features + 1) × epochs.
MAX_VALUES_READ = 400_000_000


@dataclass(frozen=True)
class Mend:
    """One click, and the settings that it changes."""

    label: str
    changes: Chosen = field(default_factory=dict)


class Refusal(Exception):
    """The work cannot be done as asked. The message is plain text for the visitor."""

    def __init__(self, message: str, mend: Mend | None = None) -> None:
        super().__init__(message)
        self.mend = mend


@contextmanager
def refusing() -> Iterator[None]:
    """Pass on the core's own explanation of input that it cannot use."""
    try:
        yield
    except ValueError as error:
        raise Refusal(str(error)) from error


@dataclass(frozen=True)
class Setup:
    """Complete settings, and the problem that they describe. `base` is it unscaled."""

    base: Problem
    settings: Settings

    @property
    def problem(self) -> Problem:
        key = self.settings.loss, self.settings.scaling
        return memo(
            self.base, "problems", key, lambda: self.base.using(loss=key[0], scaling=key[1]), 8
        )

    @property
    def plan(self) -> Plan:
        return self.settings.plan()

    @property
    def is_plain(self) -> bool:
        return self.plan.is_plain(len(self.base.y))

    def changed(self, changes: Chosen) -> "Setup":
        return Setup(self.base, replace(self.settings, **changes))

    def suggested(self) -> "Setup":
        """The same, with the α and the epochs that suit it."""
        plan = replace(self.plan, alpha=1.0, epochs=0, tolerance=None)
        advice = memo(self.problem, "advice", plan, lambda: suggest(self.problem, plan), 32)
        return self.changed({"alpha": advice.alpha, "epochs": advice.epochs})

    def check_size(self) -> None:
        plan, (rows, features) = self.plan, self.base.x.shape
        if plan.batches(rows) == 1:
            return
        most_epochs = MAX_VALUES_READ // (rows * (features + 1))
        if plan.epochs > most_epochs:
            raise Refusal(
                f"Mini-batches read all {rows:,} rows in every epoch, so on this data the limit is "
                f"{count(most_epochs, 'epoch')}. A full batch has no such limit.",
                Mend("Use all rows in each update", {"batch": 0}),
            )
        if (updates := plan.epochs * plan.batches(rows)) > MAX_UPDATES:
            batch = round_up(-(-rows // (MAX_UPDATES // plan.epochs)))
            raise Refusal(
                f"This run needs {updates:,} updates, and the limit is {MAX_UPDATES:,}. "
                "Use a larger batch or fewer epochs.",
                Mend(f"Use batches of {batch:,} rows", {"batch": batch}),
            )

    def run(self, progress: Progress | None = None) -> Run:
        self.check_size()
        with refusing():
            return follow(self.problem, self.plan, progress)


def set_up(base: Problem, chosen: Chosen) -> Setup:
    """Fill in the scaling, α and epochs that were not chosen.

    They are worked out for a start at zero, so that changing α, the epochs or the start never
    moves one of the others.
    """
    scaling = chosen.get("scaling") or memo(base, "scaling", None, lambda: suggest_scaling(base))
    setup = Setup(base, Settings(**{**chosen, "scaling": scaling}))
    if "alpha" in chosen and "epochs" in chosen:
        return setup
    return (
        setup.changed({"m0": 0.0, "b0": 0.0}).suggested().changed({"m0": 0.0, "b0": 0.0, **chosen})
    )
