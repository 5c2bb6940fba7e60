"""The notation is one choice for the whole app."""

import pytest

from linreg_ui.state.pages import PAGES
from linreg_ui.views.lessons.course import open_lesson


@pytest.mark.parametrize("name", PAGES)
def test_each_page_offers_the_notation_and_all_pages_follow(app, name):
    page = app(page=name).unfold("More")
    page.widget("radio", "Notation").set_value("theta")
    assert "notation=theta" in page.run().click("Share").at.code[0].value
    for other in PAGES:
        assert page.go(other).tab.experiment.settings.symbols.loss == "J"
        assert page.session.address["notation"] == ["theta"]


def test_the_fields_and_their_notices_follow_it(app):
    page = app("notation=theta&m0=3&b0=4")
    assert (page.value("Initial θ₁"), page.value("Initial θ₀")) == (3, 4)
    assert "not used for Initial θ₁" in page.type("Initial θ₁", "three").text
    assert page.go("check_my_result").widget("text_input", "Your final θ₀")


@pytest.mark.parametrize("way_out", ["Back to my work", "Keep this instead"])
def test_it_goes_into_a_sandbox_and_comes_out_of_it(app, way_out):
    page = app("notation=wb", "lessons")
    open_lesson(page.session, "by-hand")
    page.go("fit").unfold("More").widget("radio", "Notation").set_value("theta")
    assert page.widget("text_input", "Initial w")
    assert page.run().click(way_out).widget("text_input", "Initial θ₁")
