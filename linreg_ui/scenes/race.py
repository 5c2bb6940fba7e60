"""Several runs on one map, one loss chart and one fit, with one playhead."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_core import Forecast, Problem, Run, Status
from linreg_core.checks import Array
from linreg_core.descent import Progress
from linreg_ui.player.scene import Panel, Scene, Track
from linreg_ui.races import Race, unpin
from linreg_ui.scenes import markup
from linreg_ui.scenes.panels import fit_panel, frame_of, line_mark, loss_panel, loss_trail
from linreg_ui.scenes.terrain import Terrain, map_panel, path_mark, start_mark
from linreg_ui.scenes.tracks import frames, place_channels
from linreg_ui.study import Cloud, Study
from linreg_ui.text import markup as escaped
from linreg_ui.text import number


def run_race(race: Race, progress: Progress) -> list[Run]:
    for entrant in race.entrants:
        entrant.setup.check_size()
    runs: list[Run] = []
    for entrant in race.entrants:
        runs.append(
            entrant.setup.run(lambda share: progress((len(runs) + share) / len(race.entrants)))
        )
    return runs


def seen_from(space: Problem, run: Run, theta: Array) -> Array:
    """A run's θ on the map of another scaling: the same lines, in other units."""
    if run.problem.scaling == space.scaling:
        return theta
    return space.scaler.to_theta(*run.problem.scaler.to_line(theta))


def racing_loss(problem: Problem, tracks: Sequence[Track], names: Sequence[str]) -> Panel:
    trails = [
        replace(loss_trail(name, color=f"run{i}", track=i), label=str(i + 1))
        for i, name in enumerate(names)
    ]
    epochs = max(float(track["epoch"][-1]) for track in tracks)
    return loss_panel(problem, epochs, [track["loss"] for track in tracks], trails)


def racing_panels(
    cloud: Cloud, space: Problem, tracks: Sequence[Track], names: Sequence[str]
) -> list[Panel]:
    """Each run has a colour and, for those who cannot tell colours apart, a number."""
    frame, numbered = frame_of(cloud.x, cloud.y), range(len(tracks))
    starts = [np.array([track["u"][0], track["v"][0]]) for track in tracks]
    lines = [line_mark(frame[0], f"run{i}", i, str(i + 1)) for i in numbered]
    paths = [path_mark("u", "v", color=f"run{i}", track=i, label=str(i + 1)) for i in numbered]
    # The map makes room for each path, unless that runs away.
    turns = [
        np.array(
            [
                track[name][np.argmax(np.abs(track[name] - at))]
                for name, at in zip("uv", space.optimum, strict=True)
            ]
        )
        for track in tracks
        if track["loss"].max() <= track["loss"][0]
    ]
    return [
        fit_panel(cloud, frame, lines),
        racing_loss(space, tracks, names),
        map_panel(
            Terrain.of_line(space, starts + turns),
            [*(start_mark(*start) for start in starts), *paths[::-1]],
        ),
    ]


def race_scene(study: Study, race: Race, runs: Sequence[Run]) -> Scene:
    space, tracks = study.setup.problem, []
    for run in runs:
        path = frames(run)
        tracks.append(place_channels(space, path.epoch, seen_from(space, run, path.theta)))
    names = [f"Run {i + 1}" for i in range(len(runs))]
    fit, loss, terrain = racing_panels(study.cloud, space, tracks, names)
    return Scene(
        tracks=tracks,
        panels=[
            fit,
            loss.opening_on("Log") if race.log_loss else loss,
            terrain,
            _results(study, race, runs),
        ],
        areas=["fit loss", "map table"],
        header=markup.remark(race.lesson),
        alpha=runs[0].plan.alpha,
        status=runs[0].status,
    )


def epochs_to_converge(run: Run) -> str:
    if run.status is Status.CONVERGED:
        return f"{run.converged_at:,}"
    if run.status is Status.DIVERGED:
        return "diverged"
    if run.plan.is_plain(len(run.problem.y)):
        needed = Forecast.of(run.problem).epochs_needed(run.plan.alpha, run.plan.m0, run.plan.b0)
        return "never" if needed is None else f"needs {number(needed)}"
    return "not yet"


def _results(study: Study, race: Race, runs: Sequence[Run]) -> Panel:
    rows = []
    for i, (entrant, run) in enumerate(zip(race.entrants, runs, strict=True)):
        name = f"{markup.badge(i)} {escaped(entrant.name)}"
        if entrant.pin is not None:
            remove = {"choose": unpin(study.setup, entrant.pin).changes}
            name += " " + markup.button("✕", remove, describe=f"Remove run {i + 1}")
        figures = [run.plan.alpha, float(run.loss[-1]), float(run.distance[-1])]
        rows.append([name, *map(number, figures), epochs_to_converge(run)])
    head = ["run", "α", "final<br>loss", "gap to<br>best line", "epochs to<br>converge"]
    note = markup.muted("the gap is a root mean square, in units of y")
    return Panel("table", f"Results {note}", html=markup.table(head, rows, left=1))
