"""The notation is one choice: with θ₁, θ₀ and J, no m, b or L is left as a symbol."""

import html
import re
import shutil
import subprocess
import sys

import pytest
from pytest import approx

from linreg_io.datasets import load
from linreg_io.export.script_templates import NUMPY, OCTAVE
from linreg_io.export.scripts import script
from linreg_io.lessons import parse_lesson
from linreg_ui.experiment import results
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.state.labels import MISTAKES, RACES, SYMBOLS
from linreg_ui.views.lessons.course import load_course
from linreg_ui.views.lessons.facts import fill_in, title_of

STRAY = re.compile(r".{0,30}(?<![\w'’.%-])(?:d?[mb]|L)(?![\w'’]).{0,30}")
_SAID = ("title", "description", "legend", "html", "label", "header", "card")
_WIDGETS = ("text_input", "selectbox", "multiselect", "radio", "checkbox", "button", "expander")
_TEXTS = ("error", "warning", "info", "success", "markdown", "caption", "latex", "code", "text")


def scene_texts(part):
    """All that a scene can put on screen: its markup, and the words in its figures."""
    for key, value in part.items() if isinstance(part, dict) else enumerate(part):
        if isinstance(value, dict | list):
            yield from scene_texts(value)
        elif key in _SAID:
            yield from re.findall(r'(?:data-if-\w+|aria-label|title)="([^"]*)"', value)
            yield re.sub("<[^>]*>", " ", value)
        elif key in ("layout", "traces"):
            yield from re.findall(r'"(?:text|title|name|hovertemplate)": ?"([^"]*)"', value)


def strays(page):
    texts = [html.unescape(text) for text in scene_texts(page.scene)]
    texts += [element.value for kind in _TEXTS for element in getattr(page.at, kind)]
    for widget in (one for kind in _WIDGETS for one in getattr(page.at, kind)):
        if not widget.label.startswith("Notation"):
            texts += [widget.label, getattr(widget.proto, "help", "")]
            texts += getattr(widget.proto, "options", ())
    texts += [
        " ".join(map(str, [*t.value.columns, *t.value.to_numpy().flat])) for t in page.at.dataframe
    ]
    return [stray for text in texts for stray in STRAY.findall(text)]


def unfolded(page):
    return page.unfold("More", *(folded.label for folded in page.at.expander))


CASES = [
    ("fit", "dataset=diamonds"),
    ("fit", "dataset=penguins&predict=200"),
    ("fit", "dataset=six-points&alpha=1"),
    ("fit", "dataset=six-points&hold_b=1&optimizer=momentum"),
    ("step_by_step", "dataset=six-points"),
    ("step_by_step", "dataset=penguins&optimizer=adam&batch=8&decay=0.1&alpha=9&epochs=3"),
    *(("compare", f"dataset=six-points&race={race}&m0=2&b0=1") for race in RACES),
    ("compare", "dataset=six-points&race=own&run=alpha%3D0.01%26m0%3D1%26b0%3D3"),
    *(("compare", f"dataset=six-points&view={view}") for view in ("sweep", "shapes")),
    ("many_features", "dataset=penguins"),
    ("many_features", "dataset=six-points&test=0"),
    *(("check_my_result", f"dataset=six-points&mistake={name}") for name in MISTAKES),
    ("check_my_result", "dataset=six-points&my_m=0.6944&my_b=2.0714"),
    ("check_my_result", "dataset=diabetes&model=many&mistake=broadcasting"),
    *(("lessons", f"scene={name}{end}") for name in load_course()[0] for end in ("", "&answer=1")),
]


@pytest.mark.parametrize(("page", "link"), CASES)
def test_no_page_has_a_symbol_of_another_notation(app, page, link):
    assert strays(unfolded(app(f"{link}&notation=theta", page))) == []


def test_nor_has_what_is_a_click_away(app):
    page = app("dataset=penguins&notation=theta", "many_features")
    for title in ("Residuals and test rows", "Before and after scaling", "Predict"):
        assert strays(page.section(title)) == []
    assert strays(page.click("Export")) == []
    blank = app("dataset=points&notation=theta").click("Clear")
    assert "first point" in blank.scene["header"]
    assert strays(blank) == []


def test_the_search_finds_the_usual_symbols(app):
    found = " ".join(strays(unfolded(app("dataset=six-points", "step_by_step"))))
    assert all(text in found for text in ("Initial m", "∂L/∂b", "L vs m", "dm = ", "so m rises"))


def test_a_lessons_own_letters_stay_and_its_placeholders_follow_the_notation():
    lesson = parse_lesson(
        "own",
        b"""
        title = "{symbol_m} and {m}"
        page = "fit"
        link = ""
        panels = []
        question = "Is m {symbol_m}, b {symbol_b} and L {symbol_loss}?"
        choices = ["{symbol_b}"]
        answer = 1
        explanation = ""
        """,
    )
    assert title_of(lesson, SYMBOLS["wb"]) == "w and {m}"
    assert fill_in(lesson, lesson.question, [{}], SYMBOLS["theta"]) == "Is m θ₁, b θ₀ and L J?"


@pytest.mark.parametrize("scaling", ["none", "standardize"])
@pytest.mark.parametrize("language", [NUMPY, OCTAVE], ids=lambda one: one.name)
def test_the_exports_name_the_line_in_the_notation(tmp_path, language, scaling):
    chosen = {"notation": "theta", "scaling": scaling, "optimizer": "adam", "m0": 1.0, "b0": 3.0}
    experiment = Experiment.of("fit", load("six-points"), chosen)
    history = results.history(experiment, experiment.run())
    assert list(history) == ["epoch", "theta1", "theta0", "loss"]
    names = experiment.settings.symbols.in_code
    file = script(language, experiment.problem, experiment.plan, ["x", "y"], *names)
    assert not STRAY.search(file.write().decode().replace(r"\n", " "))
    command = [sys.executable] if language is NUMPY else [shutil.which("octave-cli"), "-q"]
    if not command[0]:
        pytest.skip("Octave is missing, so its script was read but not run")
    (tmp_path / file.file_name).write_bytes(file.write())
    printed = subprocess.check_output([*command, file.file_name], cwd=tmp_path, text=True)
    ends = {name: float(value) for name, value in re.findall(r"(\w+) = (\S+)", printed)}
    assert ends == approx(history.iloc[-1, 1:].to_dict())
