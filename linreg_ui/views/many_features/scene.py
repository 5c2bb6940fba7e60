"""The weights, the train and test loss, the predictions, and a surface."""

from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np

from linreg_core import Problem, Run
from linreg_core.checks import Array
from linreg_io.messages import say
from linreg_ui.charts import markup
from linreg_ui.charts.figures import (
    DASHED,
    axis,
    flat_layout,
    padded,
    rulers,
    scatter3d,
    solid_layout,
)
from linreg_ui.charts.loss import loss_panel, loss_trail
from linreg_ui.charts.points import without_tails
from linreg_ui.charts.runs import run_scene
from linreg_ui.charts.terrain import Terrain, surface_panel
from linreg_ui.charts.tracks import frames, light, step_channels
from linreg_ui.charts.weights import weights_panel
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Mark, Moving, Panel, Scene, View, channel

_SHOWN_ROWS = 300
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def many_scene(experiment: Experiment, run: Run) -> Scene:
    track = step_channels(experiment, frames(run, near=experiment.settings.near))
    start = run.theta[0]
    curves, keys = [loss_trail("train loss")], [("━", "model", "train")]
    if experiment.split.test:
        curves.insert(0, replace(loss_trail("test loss", "test", "data"), dash=(2.5, 2)))
        keys.append(("╍", "data", "test"))
    losses = [track[name] for name in ("loss", "test") if name in track]
    loss = loss_panel(experiment, run.plan.epochs, losses, curves)
    panels = [
        weights_panel(experiment, start, [("model", "now")]),
        replace(loss, legend=markup.legend(*keys)),
        _predictions_panel(experiment, start),
        surface_panel(Terrain.of(experiment, [start])),
    ]
    areas = ["weights loss", "predictions surface"]
    if experiment.features == 2:
        panels.append(_plane_panel(experiment))
        areas = [
            "weights " * 3 + "loss " * 3,
            "predictions predictions plane plane surface surface",
        ]
    return run_scene(experiment, run, track, panels, areas, many_readout(experiment))


def many_readout(experiment: Experiment) -> str:
    k, symbols = experiment.features, experiment.settings.symbols
    # Many weights are never called m.
    w = "θ" if symbols.m.startswith("θ") else "w"
    first, last = (f"{w}{i}·x{i}".translate(_LOWERED) for i in (1, k))
    terms = {1: first, 2: f"{first} + {last}"}.get(k, f"{first} + … + {last}")
    test = [markup.figure("test loss", "test", "data")] if experiment.split.test else []
    train = markup.figure("train loss", "loss", "model")
    return markup.readout(markup.equation(f"{terms} + {symbols.b}"), train, *test)


def _predicted(problem: Problem, x: Array) -> Moving:
    """The current model's predictions for fixed rows: each weight times its column."""
    shrink = np.asarray if problem.scaling == "none" else light
    return reduce(add, (channel(f"w{i}") * shrink(z) for i, z in enumerate(problem.design(x).T)))


def _predictions_panel(experiment: Experiment, start: Array) -> Panel:
    problem, split = experiment.problem, experiment.split
    rows = split.test or split.train
    x, y = rows.shown(_SHOWN_ROWS)
    across = np.array(padded(without_tails(y)))
    # Room for the first predictions, unless that would flatten the last ones.
    first = np.clip(problem.predict(start, x), *padded(across, 4))
    last = problem.predict(problem.optimum, x)
    up = padded(np.concatenate([without_tails(values) for values in (y, last, first)]))
    marks = [
        Mark("line", [across, across], color="best", dash=DASHED),
        Mark("dots", [y, _predicted(problem, x)], (), "data", 2.6 if len(y) > 40 else 4.5, 0.6),
    ]
    actual = say("actual {name}", name=experiment.titles[1])
    layout = flat_layout(axis(actual, (across[0], across[1])), axis("predicted", up))
    note = say("training rows: {n} of {rows:,}", n=len(y), rows=len(rows))
    if split.test:
        note = say("test rows: {n} of {rows:,}", n=len(y), rows=len(rows))
    return Panel(
        "predictions",
        markup.noted("Predictions", note),
        description="Predicted against actual values. A perfect model lies on the diagonal.",
        legend=markup.legend(("╍", "best", "perfect")),
        views=[View(layout, marks)],
    )


def _plane_panel(experiment: Experiment) -> Panel:
    problem, split = experiment.problem, experiment.split
    x, y = split.train.shown(_SHOWN_ROWS)
    box = [padded(x[:, 0]), padded(x[:, 1])]
    # A wire grid: lines in both directions, from edge to edge.
    steps, corner, size = np.linspace(0.01, 0.99, 8), np.array(box)[:, 0], np.ptp(box, axis=1)
    starts, ends = (
        corner + size * np.column_stack([np.r_[steps, edge], np.r_[edge, steps]])
        for edge in (np.full(8, 0.01), np.full(8, 0.99))
    )
    at, to = ([*side.T, _predicted(problem, side)] for side in (starts, ends))
    heights = padded(np.append(y, problem.predict(problem.optimum, np.vstack([starts, ends]))))
    titles, intervals = [*split.encoder.labels, split.design.target], [*box, heights]
    note = say("rows: {n} of {rows:,}", n=len(y), rows=experiment.rows) * (len(y) < experiment.rows)
    return Panel(
        "plane",
        markup.noted("The plane", note),
        description="The training points in three dimensions, with the current plane.",
        traces=scatter3d(x[:, 0], x[:, 1], y),
        backdrop=rulers(*zip(titles, intervals, strict=True)),
        views=[View(solid_layout(*intervals), [Mark("segments", at, to, size=1.4)])],
    )
