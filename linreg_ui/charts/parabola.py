"""With b held, the loss is a curve over m alone, and the descent a ball on it."""

import numpy as np

from linreg_core import Run
from linreg_core.surface import loss_slice
from linreg_io.messages import say
from linreg_ui.charts.figures import axis, flat_layout
from linreg_ui.charts.markup import legend, noted
from linreg_ui.charts.terrain import path_mark
from linreg_ui.player.scene import Mark, Panel, View, channel
from linreg_ui.state.labels import Symbols
from linreg_ui.text import number


def parabola_panel(run: Run, symbols: Symbols) -> Panel:
    """The axes follow the start and not α, and leave room for a jump to the other side."""
    problem, objective = run.problem, run.problem.objective
    best, b = problem.optimum
    # So far from the best slope, the line misses by the spread of y.
    usual = problem.spread / float(np.linalg.norm(objective.a))
    half = 1.3 * max(abs(run.theta[0, 0] - best), usual)
    slopes = best + half * np.sinh(np.linspace(-4, 4, 241))
    curve = loss_slice(objective, problem.optimum, 0, slopes)
    top = float(loss_slice(objective, problem.optimum, 0, best + half * np.array([-1, 1])).max())
    m, loss, near = channel("u"), channel("loss"), np.array([-0.4, 0.4]) * half
    marks = [
        Mark("line", [slopes, curve], color="data", size=3),
        Mark("line", [m + near, loss + channel("gu") * near], color="gradient", dash=(4, 2)),
        path_mark("u", "loss"),
        Mark("star", [best, objective.floor], color="best"),
        Mark("arrow", [m, loss], [m + channel("du"), loss], color="gradient", size=2.6),
    ]
    across = axis(say("slope {m}", m=symbols.m), (best - half, best + half))
    return Panel(
        "parabola",
        noted(
            say("Loss by {m}", m=symbols.m),
            say("{b} held at {value}", b=symbols.b, value=number(b)),
        ),
        description="The loss as a curve over the slope, with a ball and its tangent.",
        legend=legend(
            ("╍", "gradient", "tangent"), ("➜", "gradient", "next step"), ("★", "best", "best")
        ),
        views=[View(flat_layout(across, axis("loss", (-0.06 * top, top))), marks)],
    )
