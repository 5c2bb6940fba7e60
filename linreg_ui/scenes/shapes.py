"""What scaling does to the loss: a ravine turns into a bowl."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_core import Forecast, Run
from linreg_core.advice import round_down
from linreg_core.surface import Window
from linreg_ui.player.scene import Panel, Scene
from linreg_ui.races import Entrant, Race
from linreg_ui.scenes import markup
from linreg_ui.scenes.race import epochs_to_converge
from linreg_ui.scenes.terrain import Terrain, map_panel, path_mark, start_mark
from linreg_ui.scenes.tracks import frames, place_channels
from linreg_ui.settings import PLAIN
from linreg_ui.text import number
from linreg_ui.tuning import Setup

_SHAPES = {"none": "Raw x", "center": "Centred x", "standardize": "Standardised x"}


def shapes_race(setup: Setup) -> Race:
    entrants = []
    for scaling, name in _SHAPES.items():
        one = setup.changed({**PLAIN, "scaling": scaling})
        ahead = Forecast.of(one.problem)
        # In a ravine the fastest α is so near the limit that the zig-zag never seems to fade.
        alpha = round_down(min(ahead.best_alpha, 0.96 * ahead.alpha_limit), digits=3)
        entrants.append(Entrant(name, one.changed({"alpha": alpha})))
    return Race(
        "The same data on equal axes, each run at a fast α. Centring takes the tilt out, "
        "and standardising makes the bowl round.",
        entrants,
    )


def shapes_scene(race: Race, runs: Sequence[Run]) -> Scene:
    tracks, panels, rows = [], [], []
    for i, (entrant, run) in enumerate(zip(race.entrants, runs, strict=True)):
        problem, path = run.problem, frames(run)
        tracks.append(place_channels(problem, path.epoch, path.theta))
        terrain = Terrain.of_line(problem, [run.theta[0]])
        square = Window(terrain.window.bottom, np.full(2, terrain.window.half.max()))
        panel = map_panel(
            replace(terrain, window=square),
            [start_mark(*run.theta[0]), path_mark("u", "v", track=i)],
        )
        panels.append(
            replace(panel, id=f"{problem.scaling}_x", title=entrant.name, views=panel.views[1:])
        )
        condition = Forecast.of(problem).condition_number
        figures = [
            number(condition) if np.isfinite(condition) else "infinite",
            number(run.plan.alpha),
        ]
        rows.append([entrant.name, *figures, epochs_to_converge(run), markup.slot("loss", track=i)])
    head = ["scaling", "condition number", "α", "epochs to converge", "loss now"]
    note = markup.muted("the condition number is the steepest curvature over the gentlest")
    table = Panel(
        "table", f"How round is the bowl? {note}", html=markup.table(head, rows, left=1, fixed=True)
    )
    return Scene(
        tracks=tracks,
        panels=[*panels, table],
        areas=[" ".join(panel.id for panel in panels), "table table table"],
        rows="minmax(0, 1fr) auto",
        header=markup.remark(race.lesson),
        alpha=runs[0].plan.alpha,
        status=runs[0].status,
    )
