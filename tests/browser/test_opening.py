"""The first thirty seconds of a newcomer."""

import pytest
from playwright.sync_api import expect
from pytest import approx

from linreg_ui.state.pages import PAGES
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


def test_the_first_line_leads_to_lesson_1_and_back_returns(visit):
    screen = visit("")
    screen.button("Start with lesson 1").click()
    expect(screen.player).to_contain_text("1/15")
    settle(screen).page.go_back()
    expect(screen.button("80 rows")).to_be_visible()


def test_one_click_on_upload_opens_the_chooser_each_time(visit):
    screen = visit("")
    for rows in (3, 4):
        with settle(screen).page.expect_file_chooser() as chooser:
            screen.page.get_by_role("button", name="Upload", exact=True).click()
        table = "a,b\n" + "".join(f"{i},{i * i}\n" for i in range(rows))
        chooser.value.set_files({"name": "a.csv", "mimeType": "text/csv", "buffer": table.encode()})
        expect(screen.button(f"{rows} rows")).to_be_visible()


def drag_file(screen, path, place, *steps, leave=False):
    """The browser's own drag from outside the window, with its rules for what may be dropped."""
    box, browser = place.bounding_box(), screen.page.context.new_cdp_session(screen.page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for step in ("dragEnter", "dragOver", *steps):
        browser.send("Input.dispatchDragEvent", {"type": step, "data": data, **where})
    if leave:
        browser.send("Input.dispatchDragEvent", {"type": "dragOver", "data": data, "x": -9, "y": 9})


def cue(screen):
    return screen.page.evaluate(
        "getComputedStyle(document.querySelector('.stApp'), '::after').content"
    )


def test_a_file_can_be_dropped_on_the_picture_on_the_sidebar_and_on_the_button(visit, tmp_path):
    screen, path = visit(""), tmp_path / "dropped.csv"
    page = screen.page
    places = (
        screen.panel("map"),
        page.get_by_label(ALPHA, exact=True),
        page.locator(".st-key-upload"),
    )
    for rows, place in enumerate(places, 3):
        path.write_text("a,b\n" + "".join(f"{i},{i * i}\n" for i in range(rows)))
        drag_file(settle(screen), path, place)
        assert ("Drop the file" in cue(screen)) == (place is not places[-1])
        drag_file(screen, path, place, "drop")
        expect(screen.button(f"{rows} rows")).to_be_visible()
        assert cue(screen) == "none"
    drag_file(settle(screen), path, screen.player, leave=True)
    assert cue(screen) == "none"


# Texts that stick out of the sidebar or the window, or that their own box cuts short.
CUT_OFF = """() => {
  const within = "[data-testid=stSidebarUserContent], .st-key-top, [data-testid=stHeader]";
  return [...document.querySelectorAll(`:is(${within}) :is(p, a, button, [data-tag] > span)`)]
    .filter((one) => {
      const [box, room] = [one, one.closest(within)].map((it) => it.getBoundingClientRect());
      const shown = one.checkVisibility() && !one.closest(".st-key-dice");
      const cut = one.scrollWidth > one.clientWidth + 1 && one.clientWidth;
      return shown && (cut || box.right > Math.min(room.right, innerWidth) + 1);
    })
    .map((one) => one.textContent);
}"""
LONG = "Average gross floor area of the dwelling in square metres,Final_agreed_sale_price_in_euros"


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
def test_long_names_and_notices_are_never_cut_off(visit, size):
    screen = visit("?sandbox=1", viewport={"width": size[0], "height": size[1]})
    screen.upload(f"{LONG}\n1,2\n2,5\n3,7\n4,8\n5,\n", f"{LONG}.csv")
    expect(screen.button("4 rows, 1 left out")).to_be_visible()
    screen.upload("a\nb\n", f"{LONG}.txt")
    expect(screen.button("Dismiss")).to_be_visible()
    screen.page.get_by_text("More", exact=True).click()
    assert settle(screen).page.evaluate(CUT_OFF) == []
    screen.button("Keep this instead").click()
    for name in ("step_by_step", "compare", "check_my_result", "many_features"):
        settle(screen).go(PAGES[name].title)
        assert settle(screen).page.evaluate(CUT_OFF) == [], name
    screen.page.get_by_text("Features (1)").click()
    assert settle(screen).page.evaluate(CUT_OFF) == []


def test_a_phone_shows_menu_picture_and_play_button_and_finds_the_pages(visit):
    screen = visit("", viewport={"width": 390, "height": 664}, has_touch=True, is_mobile=True)
    play, picture = screen.player.locator(".de-play"), screen.panel("fit")
    for part in (screen.page.get_by_test_id("stMainMenuButton"), picture, play):
        expect(part).to_be_in_viewport(ratio=1)
    assert (
        picture.bounding_box()["y"] + picture.bounding_box()["height"] <= play.bounding_box()["y"]
    )
    screen.page.get_by_test_id("stExpandSidebarButton").tap()
    expect(screen.go("Lessons").player).to_contain_text("1/15")


def test_on_a_phone_the_menu_closes_over_the_page_that_was_picked(visit):
    screen = visit("", viewport={"width": 390, "height": 844})
    screen.page.get_by_test_id("stExpandSidebarButton").click()
    expect(screen.go("Step by step").panel("board")).to_be_visible()
    expect(screen.page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
