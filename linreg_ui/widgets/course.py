"""Moving through the lessons."""

from urllib.parse import parse_qs

import streamlit as st

from linreg_io.lessons import Lesson, lessons
from linreg_ui.links import write_query
from linreg_ui.model import Model
from linreg_ui.player.component import Gesture
from linreg_ui.scenes.lesson import turn_page
from linreg_ui.settings import Chosen
from linreg_ui.shell import page_file
from linreg_ui.study import Study
from linreg_ui.text import shorten
from linreg_ui.visit import visit
from linreg_ui.widgets.fields import radio_field
from linreg_ui.widgets.line import hear_line

_ADJUSTABLE = ("m0", "b0")


def choose_lesson() -> Lesson:
    current, course = visit(), lessons()
    name = current.chosen.get("scene", next(iter(course)))
    if name not in course:
        current.notices.append(
            f"There is no lesson “{shorten(name)}”, so the course starts at the beginning."
        )
        name = current.choices().values["scene"] = next(iter(course))
    titles = {key: f"{i}. {lesson.title}" for i, (key, lesson) in enumerate(course.items(), 1)}
    radio_field("scene", name, titles, _start_afresh, label_visibility="collapsed")
    return course[name]


def _start_afresh() -> None:
    visit().choose(dict.fromkeys(("answer", *_ADJUSTABLE)))


def adjustments(lesson: Lesson) -> Chosen:
    chosen = visit().chosen
    return {name: chosen[name] for name in _ADJUSTABLE if name in chosen and lesson.adjustable}


def hear_lesson(lesson: Lesson, work: Study | Model, gesture: Gesture) -> None:
    if "page" in gesture:
        current = visit()
        name = current.chosen.get("scene", lesson.name)
        turned = turn_page(name, current.chosen.get("answer", ""), int(gesture["page"]))
        if turned["scene"] != name:
            _start_afresh()
        current.choose(turned)
    elif "open" in gesture:
        query = parse_qs(lesson.link) | write_query(adjustments(lesson))
        st.switch_page(page_file(lesson.page), query_params=query)
    elif isinstance(work, Study):
        hear_line(work, gesture)
