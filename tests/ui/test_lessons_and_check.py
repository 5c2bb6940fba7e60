import re
from urllib.parse import parse_qs

import pytest

from linreg_core.mistakes import NAMES
from linreg_io.lessons import lessons
from linreg_ui.checking import typed_numbers
from linreg_ui.facts import fill_in
from linreg_ui.links import read_query
from linreg_ui.scenes.lesson import lesson_work, stage, turn_page
from linreg_ui.settings import MISTAKES, RULES


@pytest.mark.parametrize("lesson", lessons().values(), ids=list(lessons()))
def test_each_lessons_claims_hold(lesson):
    query = parse_qs(lesson.link)
    assert set(query) <= set(RULES)
    assert not read_query(query).notices
    scene, facts = stage(lesson, lesson_work(lesson, {}), lambda share: None)
    assert set(" ".join(lesson.panels).split()) <= {panel.id for panel in scene.panels}
    assert lesson.claims
    for claim in lesson.claims:
        assert eval(claim, {"__builtins__": {"abs": abs, "min": min}}, facts), claim
    assert 1 <= lesson.answer <= len(lesson.choices)
    assert 2 <= len(re.findall(r"[.?!](?:\s|$)", fill_in(lesson.explanation, facts))) <= 3


@pytest.mark.parametrize("name", lessons())
def test_each_lesson_asks_then_explains_and_opens_on_its_page(app, name):
    lesson = lessons()[name]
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
    first, second, *_, last = lessons()
    assert turn_page(first, "", -1) == {"scene": first, "answer": None}
    assert turn_page(first, "", 1) == {"scene": first, "answer": "skip"}
    assert turn_page(first, "2", 1) == {"scene": second, "answer": None}
    assert turn_page(last, "1", 1)["scene"] == last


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


@pytest.mark.parametrize("name", MISTAKES)
@pytest.mark.parametrize("model", ["line", "many&dataset=diabetes"])
def test_each_mistake_can_be_watched(app, name, model):
    page = app(f"mistake={name}&model={model}", "check_my_result")
    impossible = name == "swapped_xy" and model != "line"
    assert page.at.error if impossible else len(page.scene["tracks"]) == 2


def test_the_page_offers_every_mistake_of_the_core():
    assert {"correct", *MISTAKES} == set(NAMES)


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
