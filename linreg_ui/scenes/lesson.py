"""A lesson's scene: the player of one of the pages, under a card that asks and then explains."""

from dataclasses import replace
from urllib.parse import parse_qs

from linreg_core.descent import Progress
from linreg_io.datasets import load
from linreg_io.generator import generate
from linreg_io.lessons import Lesson, lessons
from linreg_ui import checking
from linreg_ui.facts import Facts, fill_in, named, path_facts, run_facts
from linreg_ui.links import read_query
from linreg_ui.model import Model, model_of
from linreg_ui.player.scene import Panel, Scene
from linreg_ui.scenes import markup
from linreg_ui.scenes.check import check_scene
from linreg_ui.scenes.compare import compare_scene
from linreg_ui.scenes.fit import fit_scene
from linreg_ui.scenes.many import many_scene, model_readout
from linreg_ui.scenes.steps import steps_scene
from linreg_ui.settings import Chosen, Settings
from linreg_ui.study import Study, study_of
from linreg_ui.text import markup as escaped

# The answer of a viewer who went on without choosing.
SKIPPED = "skip"


def lesson_work(lesson: Lesson, adjusted: Chosen) -> Study | Model:
    chosen = {**read_query(parse_qs(lesson.link)).chosen, **adjusted}
    if lesson.page == "check_my_result":
        chosen = {**checking.DEFAULTS, **chosen}
    settings = Settings(**chosen)
    dataset = (
        generate(settings.recipe()) if settings.dataset == "generator" else load(settings.dataset)
    )
    many = lesson.page == "many_features" or settings.model == "many"
    return model_of(dataset, chosen) if many else study_of(dataset, chosen)


def stage(lesson: Lesson, work: Study | Model, progress: Progress) -> tuple[Scene, Facts]:
    """The scene that the lesson's page would show, and its numbers."""
    if lesson.page == "check_my_result":
        finding = checking.examine(work.setup, progress)
        theirs = [path_facts(finding.right.problem, match.theta) for match in finding.matches]
        return check_scene(work, finding), named([run_facts(finding.right), *theirs])
    if isinstance(work, Study) and lesson.page == "compare":
        scene, runs = compare_scene(work, progress)
        return scene, named([run_facts(run) for run in runs])
    run = work.setup.run(progress)
    if isinstance(work, Model):
        test = work.split.test
        return many_scene(work, run), named([run_facts(run, test.problem if test else None)])
    draw = steps_scene if lesson.page == "step_by_step" else fit_scene
    return draw(work, run), named([run_facts(run)])


def lesson_scene(lesson: Lesson, work: Study | Model, answer: str, progress: Progress) -> Scene:
    scene, facts = stage(lesson, work, progress)
    if lesson.panels:
        by_id = {panel.id: panel for panel in scene.panels}
        shown = [by_id[name] for name in dict.fromkeys(" ".join(lesson.panels).split())]
        scene = replace(scene, panels=shown, areas=lesson.panels, rows="none")
    return replace(
        scene,
        panels=[_for_lesson(panel, lesson, bool(answer)) for panel in scene.panels],
        header=_readout(lesson, work, scene, bool(answer)),
        card=_card(lesson, answer, facts),
        paging=True,
    )


def _for_lesson(panel: Panel, lesson: Lesson, answered: bool) -> Panel:
    if lesson.log_loss:
        panel = panel.opening_on("Log")
    if not lesson.adjustable and panel.gesture != "hover":
        panel = replace(panel, gesture="")
    if answered or panel.id not in ("fit", "loss"):
        return panel
    # The best line and the lowest loss would give the answer away.
    views = [
        replace(view, marks=[m for m in view.marks if m.color != "best"]) for view in panel.views
    ]
    return replace(panel, views=views, legend="")


def _readout(lesson: Lesson, work: Study | Model, scene: Scene, answered: bool) -> str:
    """Less than the page shows: the card does the explaining."""
    if lesson.page == "compare":
        return ""
    if lesson.page == "check_my_result":
        return scene.header if answered else ""
    if isinstance(work, Model):
        return model_readout(work)
    return markup.readout(markup.equation(), markup.figure("loss", "loss"))


def turn_page(name: str, answer: str, direction: int) -> Chosen:
    """Each scene is two clicks: its question, then its run. The ends of the course hold."""
    names = list(lessons())
    place = 2 * names.index(name) + bool(answer) + direction
    place = max(0, min(2 * len(names) - 1, place))
    return {"scene": names[place // 2], "answer": SKIPPED if place % 2 else None}


def _card(lesson: Lesson, answer: str, facts: Facts) -> str:
    names = list(lessons())
    place = names.index(lesson.name)
    choices = [fill_in(choice, facts) for choice in lesson.choices]
    buttons = [markup.button("Open on its page", {"open": lesson.name})]
    if place or answer:
        buttons.append(markup.button("Back", {"page": -1}))
    if not answer or place < len(names) - 1:
        buttons.append(markup.button("Next" if answer else "Show me", {"page": 1}, main=True))
    title = f"<strong>{markup.muted(f'{place + 1}/{len(names)}')} {escaped(lesson.title)}</strong>"
    top = f'<div class="de-card-top">{title}{"".join(buttons)}</div>'
    if not answer:
        options = [
            markup.button(text, {"choose": {"answer": str(i)}}) for i, text in enumerate(choices, 1)
        ]
        question = escaped(fill_in(lesson.question, facts))
        return f'{top}<p>{question}</p><div class="de-choices">{"".join(options)}</div>'
    opening = {str(lesson.answer): "✓ Right:", SKIPPED: "The answer:"}.get(
        answer, "✕ Not quite. The answer:"
    )
    right = f"<b>{opening} {escaped(choices[lesson.answer - 1])}.</b>"
    return f'{top}<p role="status">{right} {escaped(fill_in(lesson.explanation, facts))}</p>'
