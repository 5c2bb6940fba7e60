"""With b held, the loss is a curve over m alone, and the descent a ball on it."""

from dataclasses import replace

import numpy as np

from linreg_core import Run
from linreg_core.surface import Window, loss_slice
from linreg_io.messages import say
from linreg_ui.charts.figures import axis, flat_layout
from linreg_ui.charts.markup import legend, noted
from linreg_ui.charts.terrain import path_mark
from linreg_ui.player.scene import Mark, Panel, View, channel
from linreg_ui.state.labels import Symbols
from linreg_ui.text import number


def parabola_window(run: Run) -> Window:
    """Over m and the loss. It follows the start and not α, with room for a jump across."""
    problem, objective = run.problem, run.problem.objective
    best = problem.optimum[0]
    # So far from the best slope, the line misses by the spread of y.
    usual = problem.spread / float(np.linalg.norm(objective.a))
    half = 1.3 * max(abs(best), usual)
    half = max(half, 1.1 * abs(run.theta[0, 0] - best))
    top = loss_slice(objective, problem.optimum, 0, best + np.array([-half, half])).max()
    return Window(np.array([best, 0.47 * top]), np.array([half, 0.53 * top]))


def parabola_panel(run: Run, window: Window, symbols: Symbols) -> Panel:
    objective, (best, b), half = run.problem.objective, run.problem.optimum, window.half[0]
    slopes = best + half * np.sinh(np.linspace(-4, 4, 241))
    curve = loss_slice(objective, run.problem.optimum, 0, slopes)
    m, loss, near = channel("u"), channel("loss"), np.array([-0.4, 0.4]) * half
    marks = [
        Mark("line", [slopes, curve], color="data", size=3),
        Mark("line", [m + near, loss + channel("gu") * near], color="gradient", dash=(4, 2)),
        path_mark("u", "loss"),
        replace(path_mark("u", "loss"), kind="start", color="ink", size=2),
        Mark("star", [best, objective.floor], color="best"),
        Mark("arrow", [m, loss], [m + channel("du"), loss], color="gradient", size=2.6),
    ]
    across = axis(say("slope {m}", m=symbols.m), window.interval(0))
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
        views=[View(flat_layout(across, axis("loss", window.interval(1))), marks)],
        gesture="start",
    )
