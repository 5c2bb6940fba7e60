"""The scene of "Compare", in each of its three views."""

from linreg_core import Run
from linreg_core.descent import Progress
from linreg_ui.memo import memo
from linreg_ui.player.scene import Scene
from linreg_ui.races import race_of
from linreg_ui.scenes.race import race_scene, run_race
from linreg_ui.scenes.shapes import shapes_race, shapes_scene
from linreg_ui.scenes.sweep import final_losses, sweep_scene
from linreg_ui.study import Study


def compare_scene(study: Study, progress: Progress) -> tuple[Scene, list[Run]]:
    setup, view = study.setup, study.settings.view
    if view == "sweep":
        run, any_alpha = setup.run(progress), setup.changed({"alpha": 1.0})
        curve = memo(
            setup.problem, "sweep", any_alpha.plan, lambda: final_losses(setup, progress), 8
        )
        return sweep_scene(study, run, *curve), [run]
    race = shapes_race(setup) if view == "shapes" else race_of(setup)
    runs = run_race(race, progress)
    return shapes_scene(race, runs) if view == "shapes" else race_scene(study, race, runs), runs
