"""The first thirty seconds of a newcomer."""

from playwright.sync_api import expect
from pytest import approx

from tests.browser.test_nothing_lost import ALPHA, settle


def test_the_bare_address_plays_to_the_best_line_untouched(visit):
    screen = visit("", reduced_motion="no-preference").shows(playing="true")
    screen.shows(playing="false", status="converged")
    assert screen.line == approx((7.52407, -1.89903), abs=1e-5)
    expect(screen.panel("fit")).to_contain_text("carats")
    assert "?" not in screen.page.url


def test_a_change_on_the_diamonds_outlasts_a_reload_and_back_finds_the_opening(visit, server):
    screen = visit("").type(ALPHA, 0.1).shows(alpha=0.1)
    screen.page.wait_for_url("**/?dataset=diamonds&alpha=0.1")
    settle(screen).page.reload()
    settle(screen).shows(alpha=0.1).go("Many features")
    expect(screen.button("21,613 rows")).to_be_visible()
    settle(screen).page.go_back()
    expect(screen.button("80 rows")).to_be_visible()
    settle(screen).shows(alpha=0.1).page.go_back()
    assert settle(screen.shows(alpha=0.2)).page.url == f"{server.url}/"
    expect(screen.button("80 rows")).to_be_visible()


def test_the_six_points_with_all_defaults_stay_the_six_points(visit):
    screen = visit("step_by_step").go("Fit a line")
    screen.page.wait_for_url("**/?dataset=six-points")
    settle(screen).page.reload()
    expect(settle(screen).button("6 rows")).to_be_visible()
