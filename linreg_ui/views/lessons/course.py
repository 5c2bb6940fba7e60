"""The course, one file for each scene in data/lessons, and the ways to move through it."""

from functools import cache
from pathlib import Path

from linreg_io.datasets import BUILT_IN, ROOT, load
from linreg_io.datasets.generator import generate
from linreg_io.lessons import Lesson, LessonError, parse_lesson
from linreg_io.messages import quote, say
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.memo import memo
from linreg_ui.state.links import read_query
from linreg_ui.state.pages import PAGES
from linreg_ui.state.session import Session
from linreg_ui.state.settings import Chosen, Settings

# The answer of a viewer who went on without choosing.
SKIPPED = "skip"
_ADJUSTABLE = ("m0", "b0")


@cache
def load_course(folder: Path = ROOT / "data" / "lessons") -> tuple[dict[str, Lesson], list[str]]:
    """The sound lessons by name ("the-loss" for 030-the-loss.toml), and the others' faults."""
    course, faults = {}, []
    for path in sorted(folder.glob("*.toml")):
        name = path.stem.partition("-")[2]
        try:
            course[name] = _checked(parse_lesson(name, path.read_bytes()))
        except LessonError as fault:
            faults.append(str(fault))
    return course, faults


def _checked(lesson: Lesson) -> Lesson:
    link = read_query(lesson.link)
    if lesson.page not in PAGES.keys() - {"lessons"}:
        raise LessonError(lesson.name, "page", "There is no such page.")
    if link.notices:
        raise LessonError(lesson.name, "link", link.notices[0])
    if Settings.of(link.chosen).dataset not in (*BUILT_IN, "generator"):
        raise LessonError(lesson.name, "link", "A lesson needs built-in or generated data.")
    return lesson


def current_lesson(session: Session) -> Lesson:
    course, faults = load_course()
    session.notices += [fault for fault in faults if fault not in session.notices]
    first = next(iter(course))
    if (name := session.chosen.get("scene", first)) not in course:
        notice = say(
            "There is no lesson {name}, so the course starts at the beginning.", name=quote(name)
        )
        session.notices.append(notice)
        session.put("scene", name := first)
    return course[name]


def lesson_settings(lesson: Lesson, chosen: Chosen) -> Chosen:
    moved = {name: chosen[name] for name in _ADJUSTABLE if name in chosen and lesson.adjustable}
    notation = {"notation": chosen["notation"]} if "notation" in chosen else {}
    return {"dataset": "six-points", **read_query(lesson.link).chosen, **moved, **notation}


def lesson_experiment(lesson: Lesson, chosen: Chosen) -> Experiment:
    own = {**lesson_settings(lesson, chosen), "scene": lesson.name, "near": chosen.get("near", 0.0)}
    if own["dataset"] != "generator":
        return Experiment.of(lesson.page, load(own["dataset"]), own)
    dataset = memo(lesson, "data", None, lambda: generate(Settings.of(own).recipe()))
    return Experiment.of(lesson.page, dataset, own)


def go_to(session: Session, name: str, answer: str | None = None) -> None:
    stays = name == current_lesson(session).name
    session.choose(
        {"scene": name, "answer": answer} | ({} if stays else dict.fromkeys(_ADJUSTABLE))
    )


def turn_page(session: Session, direction: int) -> None:
    """Each scene is two clicks: its question, then its run. The ends of the course hold."""
    names = list(load_course()[0])
    place = 2 * names.index(current_lesson(session).name) + ("answer" in session.chosen) + direction
    if 0 <= place < 2 * len(names):
        go_to(session, names[place // 2], SKIPPED if place % 2 else None)


def open_lesson(session: Session, name: str) -> None:
    if lesson := load_course()[0].get(name):
        session.open_sandbox(lesson.page, lesson_settings(lesson, session.chosen))
