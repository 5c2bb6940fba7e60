"""The panel of the weights: a bar for each, moving towards its best value."""

from collections.abc import Sequence

import numpy as np

from linreg_core.checks import Array
from linreg_io.messages import shorten
from linreg_ui.charts.figures import axis, color, flat_layout, padded, sized, to_json, trace
from linreg_ui.charts.markup import legend, noted
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Mark, Panel, View, channel
from linreg_ui.text import chart_text


def weights_panel(experiment: Experiment, start: Array, runs: Sequence[tuple[str, str]]) -> Panel:
    """`runs` gives a colour and a name for each track's bars."""
    best, k = experiment.problem.optimum[:-1], experiment.features
    places = np.arange(k, dtype=float)
    labels = [chart_text(shorten(label, 26)) for label in experiment.split.encoder.labels]
    marker = {"symbol": "diamond-tall", "size": sized(16 if k <= 20 else 7), "color": color("best")}
    targets = trace("markers", best, places, "%{text}: %{x:,.5~g}", text=labels, marker=marker)
    y = axis("features (hover for names)", (k - 0.4, -0.6), zeroline=False, showticklabels=False)
    if k <= 14:
        ticks = {"tickvals": places.tolist(), "ticktext": labels, "ticklabeloverflow": "allow"}
        y = axis("", y["range"], zeroline=False, **ticks)
    layout = flat_layout(axis("", padded([*best, 0.0, *start[:-1]], 0.15)), y)
    bars, size = [], max(1.0, min(16.0, 110 / k) / len(runs))
    for track, (tint, _) in enumerate(runs):
        for i, row in enumerate(places + 0.4 * (track - (len(runs) - 1) / 2)):
            end = [channel(f"w{i}"), row]
            bars.append(Mark("segments", [0.0, row], end, tint, size, opacity=0.85, track=track))
    return Panel(
        "weights",
        noted("Weights", "" if experiment.settings.scaling == "none" else "for scaled features"),
        description="A bar for each weight, moving towards its best value.",
        legend=legend(*(("▬", *run) for run in runs), ("◆", "best", "best")),
        traces=to_json([targets]),
        views=[View(layout, bars)],
    )
