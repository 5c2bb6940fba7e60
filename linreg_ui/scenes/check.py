"""The right descent, with the one that explains a student's result beside it."""

from dataclasses import replace

import numpy as np

from linreg_ui.checking import Finding
from linreg_ui.model import Model
from linreg_ui.player.scene import Scene
from linreg_ui.scenes import markup
from linreg_ui.scenes.many import weight_bars, weight_channels, weights_panel
from linreg_ui.scenes.race import racing_loss, racing_panels
from linreg_ui.scenes.tracks import frames, place_channels
from linreg_ui.study import Study
from linreg_ui.text import markup as escaped


def check_scene(work: Study | Model, finding: Finding) -> Scene:
    right, problem = frames(finding.right), finding.right.problem
    paths = {"The right descent": (right.epoch, right.theta)}
    if finding.matches and finding.matches[0].name != "correct":
        theirs = finding.matches[0]
        paths[theirs.title] = (theirs.epoch.astype(float), theirs.theta)
    channels = place_channels if isinstance(work, Study) else weight_channels
    with np.errstate(all="ignore"):
        tracks = [channels(problem, *path) for path in paths.values()]
    names = [f"Run {i + 1}" for i in range(len(paths))]

    if isinstance(work, Study):
        panels = racing_panels(work.cloud, problem, tracks, names)
        areas = ["fit loss map"]
    else:
        features = len(work.split.names)
        shifts = [-0.2, 0.2] if len(tracks) == 2 else [0.0]
        bars = [weight_bars(features, f"run{i}", i, shift) for i, shift in enumerate(shifts)]
        weights = weights_panel(problem, work.split.names, [right.theta[0]], bars)
        key = markup.legend(("▬", "run0", "right"), ("▬", "run1", "mistaken (lower bar)")) * (
            len(tracks) == 2
        )
        panels = [
            replace(weights, legend=key + markup.legend(("◆", "best", "best"))),
            racing_loss(problem, tracks, names),
        ]
        areas = ["weights loss"]

    lines = []
    for i, title in enumerate(paths):
        line = f"m {markup.slot('m', track=i)}, b {markup.slot('b', track=i)}, " * isinstance(
            work, Study
        )
        figures = f"{line}loss {markup.slot('loss', track=i)}"
        lines.append(
            markup.readout(f"<span>{markup.badge(i)} <b>{escaped(title)}:</b> {figures}</span>")
        )
    return Scene(
        tracks,
        panels,
        areas,
        header="".join(lines),
        alpha=finding.right.plan.alpha,
        status=finding.right.status,
    )
