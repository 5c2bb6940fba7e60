"""The panel of the loss by epoch."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_ui.charts.figures import DASHED, axis, flat_layout, log_axis
from linreg_ui.charts.markup import legend, noted, share
from linreg_ui.charts.terrain import path_mark
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Mark, Panel, Series, View


def loss_trail(name: str, series: str = "loss", color: str = "model", track: int = 0) -> Mark:
    """`name` introduces this curve's value on hover."""
    trail = path_mark("epoch", series, color=color, track=track)
    return replace(trail, size=2.4, opacity=1, value=name)


def loss_panel(
    experiment: Experiment, epochs: float, losses: Sequence[Series], marks: Sequence[Mark]
) -> Panel:
    """Axes follow the first loss and not α, so that a blow-up leaves through the top."""
    problem = experiment.problem
    floor, written = problem.objective.floor, problem.loss.written
    first = max(max(float(loss[0]) for loss in losses), floor) or problem.spread**2
    highest = max(float(loss.max()) for loss in losses)
    top = first * (2.5 if highest > 1.5 * first else 1.1 if highest < 1.05 * first else 1.6)
    lowest = max(min(float(loss.min()) for loss in losses), problem.close**2 / 1e4)
    if floor > lowest / 100:
        lowest = min(lowest, floor)
    low, high = min(lowest, first) / 1.8, 1.8 * min(max(highest, first), first * 1e4)
    across = (-0.02 * max(epochs, 1), 1.03 * max(epochs, 1))
    x = axis("epoch", across, **({"dtick": 1} if epochs < 6 else {}))
    best = Mark("line", [np.array(across), floor], color="best", size=1.6, dash=DASHED)
    linear = flat_layout(x, axis("loss", (-0.04 * top, top)))
    log = flat_layout(x, log_axis("loss", low, high))
    log_marks = [best, *marks] if floor >= low else marks
    term = written.term.replace("r²", "(ŷ − y)²")
    return Panel(
        "loss",
        noted("Loss", f"{experiment.settings.symbols.loss} = {share(written.term_factor)}·Σ{term}"),
        description="The loss after each epoch.",
        legend=legend(("╍", "best", "lowest possible")),
        views=[View(linear, [best, *marks], "Linear"), View(log, log_marks, "Log")],
        revision=f"{epochs} {first}",
        gesture="hover",
    )
