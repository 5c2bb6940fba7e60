"""Lessons: a short course. Each scene asks, runs and explains."""

from functools import partial

import streamlit as st

from linreg_ui.controls.fields import choice_field, field_row, notation_field
from linreg_ui.controls.stage import play, share_and_export
from linreg_ui.controls.tab import session
from linreg_ui.player.scene import Cue
from linreg_ui.shell import enter_page
from linreg_ui.state.settings import Settings
from linreg_ui.views.lessons.course import current_lesson, go_to, lesson_experiment, load_course
from linreg_ui.views.lessons.facts import title_of
from linreg_ui.views.lessons.scene import lesson_scene

enter_page()

lesson, answer = current_lesson(session()), session().chosen.get("answer", "")
course, symbols = load_course()[0], Settings.of(session().chosen).symbols
titles = {name: f"{i}. {title_of(course[name], symbols)}" for i, name in enumerate(course, 1)}
own_line = st.sidebar.container()
with st.sidebar:
    turn = partial(go_to, session())
    choice_field("scene", lesson.name, titles, turn, radio=True, label_visibility="collapsed")

experiment = lesson_experiment(lesson, session().chosen)
if lesson.adjustable:
    with own_line:
        field_row(experiment.settings, "m0", "b0")
with st.sidebar:
    notation_field(experiment.settings)

play(
    experiment,
    partial(lesson_scene, lesson, answer, experiment),
    subject=(lesson.name, answer),
    start=Cue(play=bool(answer)),
)
share_and_export(experiment, one_run=False)
