"""The scene of "Compare", in each of its three views."""

import math
from collections.abc import Sequence
from dataclasses import replace
from html import escape

from linreg_core import Forecast, Run, Status
from linreg_io.messages import say
from linreg_ui.charts import markup
from linreg_ui.charts.runs import racing_panels
from linreg_ui.charts.terrain import Terrain, map_panel, path_mark
from linreg_ui.charts.tracks import frames, place_channels
from linreg_ui.experiment.experiment import Experiment, check_work
from linreg_ui.player.scene import Panel, Scene
from linreg_ui.text import number
from linreg_ui.views.compare.races import Race, race_of, unpinned
from linreg_ui.views.compare.sweep import SWEEP_RUNS, sweep_scene

_SHORT_OF_IT = {
    Status.DIVERGED: "diverged",
    Status.SETTLED: "settled",
    Status.HOVERING: "not settling",
}


def compare_scene(experiment: Experiment) -> tuple[Scene, list[tuple[Experiment, Run]]]:
    if experiment.settings.view == "sweep":
        check_work([experiment] * SWEEP_RUNS)
        run = experiment.run()
        return sweep_scene(experiment, run), [(experiment, run)]
    race = race_of(experiment)
    runs = race.run()
    if race.scaling:
        experiment = experiment.changed({"scaling": race.scaling})
    shapes = experiment.settings.view == "shapes"
    scene = _shapes(race, runs) if shapes else _race(experiment, race, runs)
    scene.header, scene.alpha = markup.remark(race.lesson) + scene.header, runs[0].plan.alpha
    scene.status = runs[0].status
    return scene, [(one, run) for (_, one), run in zip(race.entrants, runs, strict=True)]


def _race(experiment: Experiment, race: Race, runs: Sequence[Run]) -> Scene:
    """Several runs on one map, one loss chart and one fit."""
    settings, scaler, tracks, rows = experiment.settings, experiment.problem.scaler, [], []
    pins = settings.run if settings.race == "own" else ()
    for i, ((name, one), run) in enumerate(zip(race.entrants, runs, strict=True)):
        epoch, _, theta, _ = frames(run, near=settings.near)
        if one.settings.scaling != settings.scaling:
            theta = scaler.to_theta(*run.problem.scaler.to_line(theta))
        tracks.append(place_channels(experiment, epoch, theta))
        title = [markup.badge(i), escape(name)]
        if i < len(pins):
            remove = {"choose": unpinned(settings, pins[i])}
            title.append(markup.button("✕", remove, describe=say("Remove run {n}", n=i + 1)))
        figures = run.plan.alpha, run.loss[-1], run.distance[-1]
        rows.append([" ".join(title), *map(number, figures), _epochs_to_converge(one, run)])
    head = ["run", "α", "final<br>loss", "gap to<br>best line", "epochs to<br>converge"]
    caption = markup.noted("Results", "the gap is a root mean square, in units of y")
    table = Panel("table", caption, html=markup.table("de-named", head, rows))
    fit, loss, terrain = racing_panels(experiment, tracks)
    panels = [fit, loss.opening_on("Log") if race.log_loss else loss, terrain, table]
    names = markup.run_names(name for name, _ in race.entrants)
    return Scene(tracks, panels, ["fit loss", "map table"], header=names)


def _shapes(race: Race, runs: Sequence[Run]) -> Scene:
    """A map for each scaling, on which a ravine turns into a bowl."""
    tracks, maps, rows = [], [], []
    for i, ((name, one), run) in enumerate(zip(race.entrants, runs, strict=True)):
        epoch, _, theta, _ = frames(run, near=one.settings.near)
        tracks.append(place_channels(one, epoch, theta))
        panel = map_panel(Terrain.of(one, [theta[0]]).squared(), [path_mark("u", "v", track=i)])
        maps.append(
            replace(panel, id=f"{one.settings.scaling}_x", title=name, views=panel.views[1:])
        )
        condition = Forecast.of(run.problem).condition_number
        figures = [
            number(condition) if condition < math.inf else "infinite",
            number(run.plan.alpha),
        ]
        rows.append([name, *figures, _epochs_to_converge(one, run), markup.slot("loss", track=i)])
    head = ["scaling", "condition number", "α", "epochs to converge", "loss now"]
    note = "condition number = steepest curvature ÷ gentlest"
    html = markup.table("de-named de-fixed", head, rows)
    table = Panel("table", markup.noted("How round is the bowl?", note), html=html)
    areas = [" ".join(panel.id for panel in maps), "table table table"]
    return Scene(tracks, [*maps, table], areas, rows="minmax(0, 1fr) auto")


def _epochs_to_converge(experiment: Experiment, run: Run) -> str:
    if run.status is Status.CONVERGED:
        return f"{run.converged_at:,}"
    if run.status in _SHORT_OF_IT:
        return _SHORT_OF_IT[run.status]
    if (needed := experiment.epochs_needed()) is None:
        return "not yet"
    return "never" if needed == math.inf else say("needs {n}", n=number(needed))
