"""The bare address opens on the diamonds, and every other address means what it always did."""

import random

import numpy as np
import pytest
from pytest import approx

from linreg_ui.state import storage
from linreg_ui.state.pages import PAGES
from linreg_ui.state.session import Session
from linreg_ui.state.settings import Settings


def test_the_opening_needs_no_scaling_bends_and_arrives(app):
    page = app("")
    settings, path = page.tab.experiment.settings, np.c_[page.track["m"], page.track["b"]]
    assert (settings.dataset, settings.scaling) == ("diamonds", "none")
    assert page.tab.experiment.run().converged_at <= 150
    first, later = np.diff(path[:21], axis=0)[[0, -1]]
    assert first @ later / np.linalg.norm(first) / np.linalg.norm(later) < np.cos(np.radians(80))


@pytest.mark.parametrize(
    ("page", "link", "dataset"),
    [
        ("fit", "utm_source=course", "diamonds"),
        *[("fit", link, "six-points") for link in ("alpha=0.02", "epoch=3", "present=1", "v=1")],
        *[("fit", link, "six-points") for link in ("alpha=-1", "dataset=no", "notation=wb")],
        *[(page, "", "six-points") for page in ("step_by_step", "compare", "check_my_result")],
        ("many_features", "", "king-county"),
    ],
)
def test_what_an_address_without_a_dataset_means(app, page, link, dataset):
    assert app(link, page).session.dataset.key == dataset


def test_the_diamonds_follow_to_other_pages_and_into_a_shared_link(app):
    page = app("").type("Epochs", 7)
    assert page.go("step_by_step").session.dataset.key == "diamonds"
    assert page.go("many_features").session.dataset.key == "king-county"
    link = page.go("fit").click("Share").at.code[0].value
    assert app(link.partition("?")[2]).line == page.line


@pytest.mark.parametrize(("link", "dataset"), [("", "diamonds"), ("epoch=0", "six-points")])
def test_forgetting_goes_back_to_the_data_that_the_tab_opened_on(app, link, dataset):
    page = app(link).click("Edit points").click("Forget my data")
    assert page.session.dataset.key == dataset


def on_screen(session):
    return {name: Settings.of(session.chosen).values[name] for name in PAGES[session.page].shows}


def every_page(session):
    here = session.page
    shown = [session.go(page) or dict(session.chosen) for page in PAGES]
    session.go(here)
    return shown


@pytest.mark.parametrize("seed", range(40))
def test_each_address_means_the_same_on_reload_on_going_back_and_in_another_tab(seed):
    pick, session, history = random.Random(seed).choice, Session(), []
    session.follow("fit", pick([{}, {"epoch": ["1"]}]))
    changes = {
        "dataset": ["diamonds", "six-points", "upload"],
        "m0": [None, 2],
        "notation": [None, "theta"],
    }
    for _ in range(25):
        history.append((session.page, session.address, on_screen(session)))
        stranger = Session()
        stranger.follow(session.page, session.address)
        assert on_screen(stranger) == on_screen(session)

        reloaded = storage.restore({"id": "", "settings": storage.save(session)[0]})
        reloaded.follow(session.page, session.address, is_link=False)
        assert every_page(reloaded) == every_page(session)

        action = pick([*changes, "go", "back", "forget"])
        if action == "go":
            session.go(pick(list(PAGES)))
        elif action == "back":
            page, address, shown = pick(history)
            session.follow(page, address, is_link=False)
            assert on_screen(session) == shown
        elif action == "forget":
            session.forget_data()
        else:
            session.choose({action: pick(changes[action])})


def test_the_first_line_says_what_this_is_and_leads_to_lesson_1(app):
    page = app("scene=outliers&answer=1", "lessons").go("fit")
    assert "gradient descent" in page.text
    assert "1/15" in page.click("Start with lesson 1").scene["card"]
    assert "de-choices" in page.scene["card"]


def test_the_six_points_are_one_click_away_and_keep_their_textbook_run(app):
    assert app("").click("Six points").line == approx((2.08188, 0.64946), abs=1e-5)


@pytest.mark.parametrize("name", sorted(PAGES.keys() - {"lessons"}))
def test_an_upload_takes_over_from_any_data_and_leaves_the_button_ready(app, name):
    page = app("", name).upload("a,b\n1,3\n2,5\n4,9\n5,11\n", "mine.csv")
    assert page.tab.experiment.dataset.title == "mine.csv"
    assert page.widget("selectbox", "Dataset").value == "upload"
    assert page.at.file_uploader[0].value is None
    assert page.tab.file_read.is_set()
    assert page.select("Dataset", "penguins").run().session.dataset.key == "penguins"


def test_two_columns_have_no_lists_and_can_be_swapped(app):
    page = app("")
    assert [box.label for box in page.at.selectbox] == ["Dataset"]
    weight, price = page.session.dataset.frame.to_numpy().T
    assert page.click("Swap").line == approx(tuple(np.polyfit(price, weight, 1)), rel=1e-4)
    assert page.click("Swap").columns == ("weight", "price")


def test_a_date_cannot_be_swapped_into_y(app):
    page = app("").upload("day,v\n2024-01-01,1\n2024-01-02,3\n2024-01-04,7\n")
    assert page.line == approx((2, 1), rel=1e-4)
    assert "Swap" not in [button.label for button in page.at.button]


def test_anscombes_quartet_is_one_entry_with_a_choice(app):
    page = app("dataset=anscombe-3")
    assert sum("Anscombe" in title for title in page.widget("selectbox", "Dataset").options) == 1
    assert page.widget("radio", "Anscombe").value == page.session.dataset.key == "anscombe-3"
    page.widget("radio", "Anscombe").set_value("anscombe-2")
    assert page.run().session.address["dataset"] == ["anscombe-2"]


@pytest.mark.parametrize("link", ["dataset=six-points", "dataset=king-county&epochs=9"])
def test_a_prediction_is_text_that_a_spreadsheet_reads(app, link):
    page = app(f"{link}&predict=4321")
    m, b = page.line
    assert float(page.at.code[0].value) == approx(m * 4321 + b, rel=1e-7)


def test_a_diverging_run_predicts_nothing(app):
    page = app("alpha=0.07&predict=3")
    assert "gives no prediction" in page.text
    assert not page.at.code
