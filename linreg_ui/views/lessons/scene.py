"""A lesson's scene: the player of one of the pages, under a card that asks and then explains."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

from linreg_io.lessons import Lesson, LessonError
from linreg_io.messages import say
from linreg_ui.charts import markup
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Panel, Scene
from linreg_ui.state.labels import Symbols
from linreg_ui.views.check_my_result.answer import check_scene
from linreg_ui.views.check_my_result.finding import examine
from linreg_ui.views.compare.scene import compare_scene
from linreg_ui.views.fit import fit_scene
from linreg_ui.views.lessons.course import SKIPPED, load_course
from linreg_ui.views.lessons.facts import Facts, fill_in, path_facts, run_facts, title_of
from linreg_ui.views.many_features.scene import many_readout, many_scene
from linreg_ui.views.step_by_step.scene import steps_scene


def stage(lesson: Lesson, experiment: Experiment) -> tuple[Scene, list[Facts]]:
    """The scene of the lesson's page, with a shorter read-out, and the numbers of each run."""
    if lesson.page == "check_my_result":
        finding = examine(experiment)
        theirs = [path_facts(experiment, match.theta) for match in finding.matches]
        return check_scene(experiment, finding), [run_facts(experiment, finding.right), *theirs]
    if lesson.page == "compare":
        scene, runs = compare_scene(experiment)
        return replace(scene, header=""), [run_facts(*entrant) for entrant in runs]
    run = experiment.run()
    draw = {"fit": fit_scene, "step_by_step": steps_scene, "many_features": many_scene}[lesson.page]
    readout = markup.readout(markup.equation(), markup.figure("loss", "loss"))
    header = many_readout(experiment) if draw is many_scene else readout
    return replace(draw(experiment, run), header=header), [run_facts(experiment, run)]


def lesson_scene(lesson: Lesson, answer: str, experiment: Experiment) -> Scene:
    scene, facts = stage(lesson, experiment)
    known = [panel.id for panel in scene.panels]
    if not set(" ".join(lesson.panels).split()) <= set(known):
        cause = say("Its page has these panels: {names}.", names=", ".join(known))
        raise LessonError(lesson.name, "panels", cause)
    scene = scene.showing(lesson.panels) if lesson.panels else scene.placed()
    return replace(
        scene,
        panels=[_for_lesson(panel, lesson, bool(answer)) for panel in scene.panels],
        header=scene.header if answer or lesson.page != "check_my_result" else "",
        card=_card(lesson, answer, facts, experiment.settings.symbols),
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
    views = [replace(v, marks=[m for m in v.marks if m.color != "best"]) for v in panel.views]
    return replace(panel, views=views, legend="")


def _card(lesson: Lesson, answer: str, facts: Sequence[Facts], symbols: Symbols) -> str:
    names = list(load_course()[0])
    place = names.index(lesson.name)
    choices = [fill_in(lesson, choice, facts, symbols) for choice in lesson.choices]
    buttons = [markup.button("Open on its page", {"open": lesson.name})]
    if place or answer:
        buttons.append(markup.button("Back", {"page": -1}))
    if not answer or place < len(names) - 1:
        buttons.append(markup.button("Next" if answer else "Show me", {"page": 1}, main=True))
    count = markup.muted(f"{place + 1}/{len(names)}")
    title = f"<strong>{count} {escape(title_of(lesson, symbols))}</strong>"
    top = f'<div class="de-card-top">{title}{"".join(buttons)}</div>'
    if not answer:
        options = (
            markup.button(text, {"choose": {"answer": i}}) for i, text in enumerate(choices, 1)
        )
        question = escape(fill_in(lesson, lesson.question, facts, symbols))
        return f'{top}<p>{question}</p><div class="de-choices">{"".join(options)}</div>'
    right = choices[lesson.answer - 1]
    opening = {
        str(lesson.answer): say("✓ Right: {choice}.", choice=right),
        SKIPPED: say("The answer: {choice}.", choice=right),
    }.get(answer, say("✕ Not quite. The answer: {choice}.", choice=right))
    explanation = escape(fill_in(lesson, lesson.explanation, facts, symbols))
    return f'{top}<p role="status"><b>{escape(opening)}</b> {explanation}</p>'
