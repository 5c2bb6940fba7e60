"""Lessons: a short course. Each scene asks, runs and explains."""

from functools import partial

import streamlit as st

from linreg_ui.player.scene import Cue
from linreg_ui.scenes.lesson import lesson_scene, lesson_work
from linreg_ui.settings import Settings
from linreg_ui.shell import enter_page
from linreg_ui.visit import visit
from linreg_ui.widgets.course import adjustments, choose_lesson, hear_lesson
from linreg_ui.widgets.fields import number_row
from linreg_ui.widgets.outputs import share_and_export
from linreg_ui.widgets.stage import play

enter_page()

with st.sidebar:
    own_line = st.container()
    lesson = choose_lesson()
    adjusted, answer = adjustments(lesson), visit().chosen.get("answer", "")
    work = lesson_work(lesson, adjusted)
    if lesson.adjustable:
        with own_line:
            number_row(work.settings, "m0", "b0")

play(
    (lesson, work.settings, answer),
    partial(lesson_scene, lesson, work, answer),
    Cue(f"{lesson.name} {bool(answer)}", play=bool(answer)),
    partial(hear_lesson, lesson, work),
)
share_and_export(Settings(scene=lesson.name))
