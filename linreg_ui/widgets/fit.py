"""The player of the first page."""

from functools import partial

from linreg_core.advice import MAX_EPOCHS
from linreg_core.descent import Progress
from linreg_ui.drawing import MAX_POINTS, Drawing
from linreg_ui.player.scene import Cue, Editable, Scene
from linreg_ui.scenes.fit import blank_scene, editing, fit_scene
from linreg_ui.scenes.tracks import line_channels
from linreg_ui.study import Study
from linreg_ui.visit import visit
from linreg_ui.widgets.by_hand import hear_edit
from linreg_ui.widgets.line import hear_line
from linreg_ui.widgets.stage import Rungs, play


def line_cue(study: Study, *more: str, play: bool = True, at_end: bool = False) -> Cue:
    """Other data, other columns or a change in `more` start the run again."""
    name = " ".join([visit().data_id[:40], study.settings.x, study.settings.y, *more])
    return Cue(name, MAX_EPOCHS if at_end else 0, play)


def play_fit(study: Study) -> None:
    drawing = visit().drawing if study.dataset.key == "points" else None

    def build(progress: Progress) -> Scene:
        scene = fit_scene(study, study.setup.run(progress))
        return _editable(scene, drawing) if drawing else scene

    rungs = Rungs(study.setup, partial(line_channels, study.setup.problem))
    play(study, build, line_cue(study), partial(hear_line, study), rungs)


def play_blank(drawing: Drawing) -> None:
    play(drawing.dataset, lambda _: _editable(blank_scene(), drawing), Cue("blank"), hear_edit)


def _editable(scene: Scene, drawing: Drawing) -> Scene:
    x, y = drawing.points.T
    points = Editable(x, y, drawing.stroke, MAX_POINTS)
    return editing(scene, points, (drawing.dataset.x, drawing.dataset.y), drawing.frame)
