import re
from urllib.parse import parse_qs

import pytest

from linreg_core.explain.mistakes import NAMES
from linreg_io.lessons import NUMBERS, SERIES, LessonError, parse_lesson
from linreg_ui.state.labels import MISTAKES
from linreg_ui.state.session import Session
from linreg_ui.state.settings import RULES
from linreg_ui.views.check_my_result.finding import typed_numbers
from linreg_ui.views.lessons.course import lesson_experiment, load_course, open_lesson, turn_page
from linreg_ui.views.lessons.facts import fill_in
from linreg_ui.views.lessons.scene import lesson_scene, stage

COURSE, FAULTS = load_course()
# The lesson file as release 0.1.0 documents it. People have such files: never edit it.
SAVED = b"""
title = "One far point"
page = "fit"                  # or step_by_step, compare, many_features, check_my_result
link = "dataset=anscombe-4"   # as in the address bar
panels = ["fit loss"]         # rows of panels; [] takes the page's own
question = "Ten points share one x. What decides the slope?"
choices = ["All points equally", "The far point"]
answer = 2
explanation = "The ten fix only a height. The line goes through the far point, with m = {final_m}."
claims = ["status == 'converged'", "abs(final_m * 19 + final_b - 12.5) < 0.001"]
"""


def facts_of(lesson):
    return stage(lesson, lesson_experiment(lesson, {}))[1]


@pytest.mark.parametrize(
    "lesson", [*COURSE.values(), parse_lesson("far", SAVED)], ids=lambda one: one.name
)
def test_each_lessons_claims_hold(lesson):
    assert not FAULTS
    assert set(parse_qs(lesson.link)) <= set(RULES)
    runs = facts_of(lesson)
    names = runs[0] | {f"run{i}": facts for i, facts in enumerate(runs, 1)}
    assert lesson.claims
    for claim in lesson.claims:
        assert eval(claim, {"__builtins__": {"abs": abs, "min": min}}, names), claim
    assert 2 <= len(re.findall(r"[.?!](?:\s|$)", fill_in(lesson, lesson.explanation, runs))) <= 3


def test_the_listed_placeholders_are_the_computed_ones():
    assert set(facts_of(COURSE["many-features"])[0]) == {*NUMBERS, *SERIES}


def test_placeholders_take_a_run_an_epoch_and_a_format():
    text = "{{m}} {run1[loss][0]:.1f} {final_m} {rows:d} {status}"
    lesson = parse_lesson("x", SAVED.replace(b"Ten points", text.encode()))
    assert fill_in(lesson, lesson.question, facts_of(lesson)).startswith(
        "{m} 60.0 0.4999 11 converged"
    )


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        *(
            ("{final_m}", bad, "explanation")
            for bad in (
                *("{m.__class__}", "{final_m.real}", "{run1[m].T}", "{m}", "{final_m[0]}", "{}"),
                *("{final_m!r}", "{final_m:999999999}", "{final_m:{rows}}", "{run7[gap]}", "{"),
            )
        ),
        ("The far point", "{secret}", "choices"),
        ("answer = 2", "answer = 3", "answer"),
        ("answer = 2", "answer = true", "answer"),
        ("answer = 2", "", "answer"),
        ("answer = 2", "answer = 2\ncolour = 1", "colour"),
        ('["fit loss"]', '["fit loss", "map"]', "panels"),
        ('["fit loss"]', "[1]", "panels"),
        ('"fit"  ', '"moon"', "page"),
        ("anscombe-4", "upload", "link"),
        ("anscombe-4", "anscombe-4&alpha=-1", "link"),
        ("title =", "title", "TOML"),
    ],
)
def test_a_faulty_lesson_is_named_with_its_field_and_spares_the_others(tmp_path, old, new, field):
    (tmp_path / "1-good.toml").write_bytes(SAVED)
    (tmp_path / "2-bad.toml").write_bytes(SAVED.replace(old.encode(), new.encode()))
    course, (fault,) = load_course(tmp_path)
    assert list(course) == ["good"]
    assert f"“bad” has a fault in “{field}”" in fault


@pytest.mark.parametrize(
    ("old", "new"),
    [("{final_m}", "{m[99999]}"), ("{final_m}", "{run2[gap]}"), ("fit loss", "moon")],
)
def test_a_fault_that_only_the_run_shows_is_a_message_too(old, new):
    lesson = parse_lesson("outliers", SAVED.replace(old.encode(), new.encode()))
    with pytest.raises(LessonError, match="outliers"):
        lesson_scene(lesson, "1", lesson_experiment(lesson, {}))


def test_a_lesson_opened_on_its_page_leaves_that_pages_work_alone(app):
    page = app("dataset=diabetes&alpha=0.03").go("lessons")
    open_lesson(page.session, "flat-is-not-finished")
    page.run()
    assert (page.session.page, page.scene["alpha"]) == ("fit", 0.000005)
    assert page.type("Epochs", 7).click("Back to my work").scene["alpha"] == 0.03
    assert page.session.chosen == {"dataset": "diabetes", "alpha": 0.03}
    open_lesson(page.go("lessons").session, "flat-is-not-finished")
    assert page.run().click("Keep this instead").go("step_by_step").scene["alpha"] == 0.000005


@pytest.mark.parametrize("name", COURSE)
def test_each_lesson_asks_then_explains_and_opens_on_its_page(app, name):
    lesson = COURSE[name]
    asking = app(f"scene={name}", "lessons").scene
    assert "de-choices" in asking["card"]
    assert not asking["cue"]["play"]
    answered = app(f"scene={name}&answer={lesson.answer}", "lessons").scene
    assert "✓ Right" in answered["card"]
    assert answered["cue"]["play"]
    on_its_page = app(lesson.link, lesson.page)
    assert [t["loss"][-1] for t in on_its_page.scene["tracks"]] == [
        t["loss"][-1] for t in answered["tracks"]
    ]


def test_a_clicker_walks_the_course_and_stops_at_its_ends():
    def turned(direction, **chosen):
        session = Session(page="lessons")
        session.choose(chosen)
        turn_page(session, direction)
        return session.chosen

    first, second, *_, last = COURSE
    assert turned(-1, scene=first) == {"scene": first}
    assert turned(1, scene=first) == {"scene": first, "answer": "skip"}
    assert turned(1, scene=first, answer=2, m0=3) == {"scene": second}
    assert turned(1, scene=last, answer=1)["scene"] == last


def test_an_unknown_lesson_falls_back(app):
    assert "no lesson" in app("scene=moon", "lessons").text


def test_a_right_result_is_confirmed(app):
    page = app("my_m=2.08&my_b=0,65", "check_my_result")
    assert len(page.at.success) == 1
    assert len(page.scene["tracks"]) == 1


def test_a_mistake_is_named_and_drawn_beside_the_right_path(app):
    m = b = 0.0
    for _ in range(100):
        m -= 0.01 / 3 * sum((m * x + b - 2 * x - 1) * x for x in range(1, 7))
        b -= 0.01 / 3 * sum(m * x + b - 2 * x - 1 for x in range(1, 7))
    page = app(f"my_m={m:.4f}&my_b={b:.4f}", "check_my_result")
    assert "sequential_update" in page.text
    assert page.scene["tracks"][1]["b"][-1] == pytest.approx(b)
    assert "Change this" in page.at.code[0].value


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("alpha=0.1&epochs=5000&my_m=nan&my_b=nan", "limit"),
        ("my_m=two&my_b=1", "two"),
        ("my_m=280&my_b=-43,581", "two ways"),
        ("my_m=0.6495&my_b=2.0819", "changed places"),
        ("scaling=standardize&my_m=2.9627&my_b=6.9390", "right, in scaled units"),
    ],
)
def test_odd_results_get_words_and_no_traceback(app, link, words):
    assert words in app(link, "check_my_result").text


@pytest.mark.parametrize("name", list(MISTAKES)[1:])
@pytest.mark.parametrize("model", ["line", "many&dataset=diabetes"])
def test_each_mistake_can_be_watched(app, name, model):
    page = app(f"mistake={name}&model={model}", "check_my_result")
    impossible = name == "swapped_xy" and model != "line"
    assert page.at.error if impossible else len(page.scene["tracks"]) == 2


def test_the_page_offers_every_mistake_of_the_core():
    assert {"correct", *MISTAKES} == {"", *NAMES}


def test_the_tutorials_result_is_recognised(app, reference):
    page = app("dataset=upload&model=many", "check_my_result").upload(
        (reference / "Real estate.csv").read_bytes()
    )
    page.click("Use the textbook set-up").select("Your numbers are in", "scaled")
    page.widget("text_input", "Your 6 final weights").set_value("[" + "7.44713681 " * 6 + "]")
    page.widget("text_input", "Your final b").set_value("18.43388548")
    assert "summed_gradient" in page.run().text


@pytest.mark.parametrize(
    ("text", "count", "numbers"),
    [
        ("2,08", 1, ["2.08"]),
        ("m = 2.080", 1, ["2.080"]),
        ("np.float64(-1.5e-3)", 1, ["-1.5e-3"]),
        ("array([[1.5], [2.5]])", 2, ["1.5", "2.5"]),
        ("array([6.9660], dtype=float32)", 1, ["6.9660"]),
        ("m = 6.966, b = 14.250", 1, ["6.966", "14.250"]),
        ("1.5, 2.5", 2, ["1.5", "2.5"]),
        ("1.5,2.5", 2, ["1.5", "2.5"]),
        ("1,5; 2,5", 2, ["1.5", "2.5"]),
        ("-43,580.74", 1, ["-43580.74"]),
    ],
)
def test_results_are_read_as_people_type_them(text, count, numbers):
    assert typed_numbers(text, count) == numbers
