"""The usual panels, for one run or for several side by side."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_core import Run
from linreg_io.messages import say
from linreg_ui.charts import markup
from linreg_ui.charts.loss import loss_panel, loss_trail
from linreg_ui.charts.points import bulk, frame_of, line_mark, points_panel
from linreg_ui.charts.terrain import Terrain, map_panel, path_mark
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.verdict import verdict
from linreg_ui.player.scene import Panel, Scene, Track


def run_scene(
    experiment: Experiment,
    run: Run,
    track: Track,
    panels: Sequence[Panel],
    areas: Sequence[str],
    readout: str = "",
) -> Scene:
    """One run, under its verdict."""
    header = readout + markup.verdict_line(verdict(experiment, run))
    return Scene([track], panels, areas, header=header, alpha=run.plan.alpha, status=run.status)


def racing_loss(experiment: Experiment, tracks: Sequence[Track]) -> Panel:
    """Each run has a colour and, for those who cannot tell colours apart, a number."""
    trails = [
        replace(loss_trail(say("Run {n}", n=i + 1), color=f"run{i}", track=i), label=str(i + 1))
        for i in range(len(tracks))
    ]
    epochs = max(float(track["epoch"][-1]) for track in tracks)
    return loss_panel(experiment, epochs, [track["loss"] for track in tracks], trails)


def racing_panels(experiment: Experiment, tracks: Sequence[Track]) -> list[Panel]:
    frame, lines, paths, starts, turns = frame_of(*bulk(experiment)), [], [], [], []
    for i, track in enumerate(tracks):
        lines.append(line_mark(frame[0], f"run{i}", i, str(i + 1)))
        paths.append(path_mark("u", "v", color=f"run{i}", track=i, label=str(i + 1)))
        theta = np.stack([track["u"], track["v"]], axis=1, dtype=float)
        starts.append(theta[0])
        # The map makes room for each path, unless that runs away.
        if track["loss"].max() <= track["loss"][0]:
            turns.append(theta[np.abs(theta - experiment.problem.optimum).argmax(axis=0), [0, 1]])
    return [
        points_panel(experiment, frame, lines),
        racing_loss(experiment, tracks),
        map_panel(Terrain.of(experiment, starts, turns), paths[::-1]),
    ]
