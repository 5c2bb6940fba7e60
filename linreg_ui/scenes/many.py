"""The scene of "Many features": weights, train and test loss, predictions, and a surface."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np

from linreg_core import Problem, Run
from linreg_core.checks import Array
from linreg_core.formulas import design_matrix
from linreg_core.surface import Window, cut
from linreg_ui.model import Model
from linreg_ui.player.scene import Mark, Moving, Panel, Scene, Track, View, channel
from linreg_ui.scenes import markup
from linreg_ui.scenes.figures import (
    axis,
    color,
    flat_layout,
    padded,
    scatter,
    sized,
    solid_layout,
    to_json,
)
from linreg_ui.scenes.panels import DASHED, loss_panel, loss_trail
from linreg_ui.scenes.terrain import Terrain, path_mark, start_mark, surface_panel
from linreg_ui.scenes.tracks import Frames, frames, light
from linreg_ui.study import titled
from linreg_ui.text import chart_text, shorten
from linreg_ui.verdict import verdict

_LABELLED_WEIGHTS = 14
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def weight_channels(problem: Problem, epoch: Array, theta: Array) -> Track:
    """w0, w1, … are θ. The last of them is the intercept."""
    # Unscaled features can be far from zero, where seven digits do not place a prediction.
    shrink = np.asarray if problem.scaling == "none" else light
    weights = {f"w{i}": shrink(column) for i, column in enumerate(theta.T)}
    return {
        "epoch": epoch,
        "loss": problem.bowl.loss(theta),
        "b": problem.scaler.to_line(theta)[1],
        **weights,
    }


def model_channels(model: Model, run: Frames) -> Track:
    problem, test = model.setup.problem, model.split.test
    track = weight_channels(problem, run.epoch, run.theta)
    track["height"] = light(
        cut(problem.bowl, model.pair, problem.optimum).loss(run.theta[:, model.pair])
    )
    if test:
        with np.errstate(over="ignore"):
            track["test"] = problem.bowl_for(test.problem).loss(run.theta)
    return track


def many_scene(model: Model, run: Run) -> Scene:
    problem, names = run.problem, model.split.names
    track = model_channels(model, frames(run))
    curves, keys = [loss_trail("train loss")], [("━", "model", "train")]
    if model.split.test:
        curves.insert(0, replace(loss_trail("test loss", "test", "data"), dash=(2.5, 2)))
        keys.append(("╍", "data", "test"))
    losses = [track[name] for name in ("loss", "test") if name in track]
    loss = loss_panel(problem, run.plan.epochs, losses, curves)
    panels = [
        weights_panel(problem, names, [run.theta[0]], [weight_bars(len(names))]),
        replace(loss, legend=markup.legend(*keys)),
        _predictions_panel(model, run),
        _surface_panel(model, run.theta[0]),
    ]
    areas = ["weights loss", "predictions surface"]
    if len(names) == 2:
        panels.append(_plane_panel(model))
        areas = [
            "weights weights weights loss loss loss",
            "predictions predictions plane plane surface surface",
        ]
    return Scene(
        tracks=[track],
        panels=panels,
        areas=areas,
        header=model_readout(model) + markup.verdict_line(verdict(model.setup, run)),
        alpha=run.plan.alpha,
        status=run.status,
    )


def model_readout(model: Model) -> str:
    k = len(model.split.names)
    terms = {1: "w·x", 2: "w₁·x₁ + w₂·x₂"}.get(k, f"w₁·x₁ + … + w{k}·x{k}".translate(_LOWERED))
    test = [markup.figure("test loss", "test", "data")] if model.split.test else []
    equation = f'<span class="de-equation">ŷ = {terms} + b</span>'
    return markup.readout(equation, markup.figure("train loss", "loss", "model"), *test)


def weight_bars(features: int, color: str = "model", track: int = 0, shift: float = 0.0) -> Mark:
    """With a `shift`, the bars are thinner and make room for another set."""
    places = np.arange(features) + shift
    ends = Moving(each=tuple(f"w{i}" for i in range(features)))
    size = max(1.0, min(16.0, 110 / features) / (2 if shift else 1))
    return Mark(
        "segments", [0.0, places], [ends, places], color=color, size=size, track=track, opacity=0.85
    )


def weights_panel(
    problem: Problem, names: Sequence[str], also: Sequence[Array], bars: Sequence[Mark]
) -> Panel:
    """The axis takes in the least-squares weights, and those of each θ in `also`."""
    best, places = problem.optimum[:-1], np.arange(len(names), dtype=float)
    labels = [chart_text(shorten(name, 26)) for name in names]
    targets = {
        "type": "scatter",
        "mode": "markers",
        "x": best,
        "y": places,
        "text": labels,
        "marker": {
            "symbol": "diamond-tall",
            "size": sized(16 if len(names) <= 20 else 7),
            "color": color("best"),
        },
        "hovertemplate": "%{text}: %{x:,.5~g}<extra></extra>",
    }
    few = len(names) <= _LABELLED_WEIGHTS
    ticks = {"tickvals": places.tolist(), "ticktext": labels, "ticklabeloverflow": "allow"}
    y = axis("" if few else "features (hover for names)", (len(names) - 0.4, -0.6), zeroline=False)
    reach = padded(np.concatenate([best, [0.0], *(theta[:-1] for theta in also)]), 0.15)
    layout = flat_layout(axis("", reach), y | (ticks if few else {"showticklabels": False}))
    units = "" if problem.scaling == "none" else markup.muted("for scaled features")
    return Panel(
        "weights",
        f"Weights {units}",
        description="A bar for each weight, moving towards its least-squares value.",
        legend=markup.legend(("▬", "model", "now"), ("◆", "best", "least squares")),
        traces=to_json([targets]),
        views=[View(layout, bars)],
        revision=layout,
    )


def _predicted(problem: Problem, x: Array) -> Moving:
    """The current model's predictions for fixed rows: each weight times its column."""
    columns = design_matrix(problem.scaler.transform(x)).T
    shrink = np.asarray if problem.scaling == "none" else light
    return reduce(add, (channel(f"w{i}") * shrink(column) for i, column in enumerate(columns)))


def _predictions_panel(model: Model, run: Run) -> Panel:
    side, rows = list(model.split.sides.items())[-1]
    x, y = rows.problem.x[rows.shown], rows.problem.y[rows.shown]
    problem, target = model.setup.problem, model.settings.target
    across = padded(y)
    # Room for the first predictions, unless that would flatten the last ones.
    first = np.clip(run.predict(x, entry=0), *padded(across, 4))
    up = padded(np.concatenate([y, problem.best.predict(x), first]))
    diagonal = Mark("line", [np.array(across), np.array(across)], color="best", dash=DASHED)
    dots = Mark(
        "dots",
        [y, _predicted(problem, x)],
        color="data",
        size=2.6 if len(y) > 40 else 4.5,
        opacity=0.6,
    )
    some = f"{len(y)} of " * (len(y) < len(rows.lines))
    layout = flat_layout(
        axis(f"actual {titled(model.dataset, target)}", across), axis("predicted", up)
    )
    return Panel(
        "predictions",
        f"Predictions {markup.muted(f'{some}{len(rows.lines):,} {side} rows')}",
        description="Predicted against actual values. A perfect model lies on the diagonal.",
        legend=markup.legend(("╍", "best", "perfect")),
        views=[View(layout, [diagonal, dots])],
        revision=layout,
    )


def _surface_panel(model: Model, start: Array) -> Panel:
    problem, pair, names = model.setup.problem, model.pair, [*model.split.names, "b"]
    bowl = cut(problem.bowl, pair, problem.optimum)
    window = Window.around(bowl, problem.optimum[pair], np.zeros(2), problem.spread).including(
        start[pair]
    )
    across, up = (shorten(names[i], 14) for i in pair)
    note = {2: "", 3: "b held at its best"}.get(len(names), "other weights held at their best")
    marks = [
        start_mark(*start[pair], float(bowl.loss(start[pair]))),
        path_mark(*(f"w{i}" for i in pair), "height"),
    ]
    return surface_panel(Terrain(bowl, window, (across, up), (across, up), note), marks)


def _plane_panel(model: Model) -> Panel:
    rows, problem = model.split.train, model.setup.problem
    x, y = rows.problem.x[rows.shown], rows.problem.y[rows.shown]
    box = [padded(x[:, 0]), padded(x[:, 1])]
    # A wire grid: lines in both directions, from edge to edge.
    steps, low, high = np.linspace(0.01, 0.99, 8), np.full(8, 0.01), np.full(8, 0.99)
    corner, size = np.array([side[0] for side in box]), np.ptp(box, axis=1)
    starts = corner + size * np.column_stack([np.r_[steps, low], np.r_[low, steps]])
    ends = corner + size * np.column_stack([np.r_[steps, high], np.r_[high, steps]])
    plane = Mark(
        "segments",
        [*starts.T, _predicted(problem, starts)],
        [*ends.T, _predicted(problem, ends)],
        size=1.4,
    )
    heights = padded(np.concatenate([y, problem.best.predict(np.vstack([starts, ends]))]))
    titles = [shorten(name, 16) for name in (*model.split.names, model.settings.target)]
    some = markup.muted(f"{len(y)} of {len(rows.lines):,} rows") * (len(y) < len(rows.lines))
    return Panel(
        "plane",
        f"The plane {some}",
        description="The training points in three dimensions, with the current plane.",
        traces=to_json([scatter(x[:, 0], x[:, 1], y)]),
        views=[View(solid_layout(*zip(titles, [*box, heights], strict=True)), [plane])],
    )
