"""The bare address opens on the diamonds, and every other address means what it always did."""

import random

import numpy as np
import pytest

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
