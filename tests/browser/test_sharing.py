import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import serve
from linreg_ui.state.pages import PAGES

TABLE = "secret,hours,mark\n71,1,52\n93,2,61\n85,4,70\n60,7,93\n"


def link_of(screen, containing):
    code = screen.view.get_by_role("dialog").locator("code")
    expect(code).to_contain_text(containing)
    return code.inner_text()


def test_a_shared_link_restores_page_data_settings_and_epoch(visit):
    screen = visit("step_by_step?dataset=penguins&optimizer=momentum&alpha=0.003")
    screen.press("ArrowRight").press("ArrowRight").shows(epoch=2).button("Share").click()
    link = link_of(screen, "epoch=2")
    expect(screen.page.get_by_role("img", name="QR code")).to_be_visible()
    other = visit(link, reduced_motion="no-preference").shows(epoch=2, alpha=0.003, playing="false")
    assert other.line == screen.line
    expect(other.panel("board")).to_be_visible()


def test_own_data_travels_only_when_ticked(visit):
    screen = visit("?dataset=upload&x=hours", ready=False).upload(TABLE).shows(ready="true")
    screen.press("End").until("epoch", "v > 0").button("Share").click()
    private = link_of(screen, "epoch=")
    expect(visit(private, ready=False).page.get_by_text("The data is missing")).to_be_visible()
    screen.page.get_by_text("Put my data in the link").click()
    other = visit(link_of(screen, "data="))
    assert other.line == screen.line
    other.button("4 rows").click()
    expect(other.page.get_by_role("dialog")).to_contain_text("2 with numbers")


@pytest.mark.parametrize("page", PAGES)
def test_each_page_opens_as_the_first_request_to_a_new_server(visit, page):
    with serve() as fresh:
        screen = visit(
            f"{page.removeprefix('fit')}?dataset=penguins&alpha=0.02&scene=outliers", at=fresh
        )
        expect(screen.page.get_by_role("link", name=PAGES[page].title)).to_have_attribute(
            "aria-current", "page"
        )
        expect(screen.page.get_by_text("Page not found")).to_have_count(0)
        expect(screen.page.get_by_role("link", name="Lessons")).to_have_count(1)


def test_the_back_button_restores_the_settings_before(visit):
    screen = visit("?alpha=0.02").type("Learning rate α", 0.03).shows(alpha=0.03)
    screen.page.wait_for_url("**/?alpha=0.03")
    screen.page.go_back()
    screen.shows(alpha=0.02)


def test_the_html_export_plays_with_no_network(visit, tmp_path):
    screen = visit().shows(ladder="true")
    screen.button("Export").click()
    saved = tmp_path / "descent.html"
    saved.write_bytes(screen.download("HTML file").read_bytes())
    offline = visit(saved.as_uri(), offline=True).press("End").shows(epoch=100, ladder="true")
    assert offline.line == approx((2.08188, 0.64946), abs=5e-6)
    expect(offline.panel("surface").locator(".de-plot canvas")).to_have_count(1)


def test_pictures_tables_and_script_hold_the_run(visit):
    screen = visit("?epoch=3")
    screen.button("Export").click()
    pixels = np.asarray(Image.open(screen.download("PNG")).convert("RGB"))
    half = pixels.shape[0] // 2, pixels.shape[1] // 2
    for rows in (slice(half[0]), slice(half[0], None)):
        for columns in (slice(half[1]), slice(half[1], None)):
            assert (pixels[rows, columns] == (200, 70, 10)).all(axis=2).sum() > 100
    grid, title = (
        screen.player.locator(part).first.bounding_box() for part in (".de-grid", ".de-title")
    )
    # The picture has twice the pixels, and under the grid a margin of one em.
    top = pixels.shape[0] - 2 * round(14 + grid["y"] + grid["height"] - title["y"])
    assert (pixels[top : top + 2 * round(title["height"]), 40:110] < 80).all(axis=2).sum() > 100
    clip = Image.open(screen.download("GIF"))
    assert clip.n_frames > 30
    screen.shows(epoch=3)
    assert pd.read_csv(screen.download("History")).loss.iloc[100] == approx(0.023645822275228105)
    assert pd.read_csv(screen.download("Predictions"))["predicted y"][0] == approx(2.7313351708238)
    printed = subprocess.run(
        [sys.executable, screen.download("NumPy")], capture_output=True, text=True, check=True
    )
    assert "2.08188009021" in printed.stdout


def test_new_rows_are_predicted_and_downloaded(visit):
    screen = visit("many_features?dataset=six-points&test=0")
    screen.page.get_by_role("tab", name="Predict").click()
    screen.page.get_by_role("textbox", name="x", exact=True).fill("20")
    screen.press("Enter")
    expect(screen.page.get_by_test_id("stMetricValue")).to_have_text("41")
    screen.upload("x\n10\n?\n-1\n")
    predicted = pd.read_csv(screen.download("Download the predictions"))["predicted y"]
    assert predicted.tolist() == approx([21, np.nan, -1], nan_ok=True, abs=1e-4)


def test_it_works_in_a_course_pages_frame_under_a_path_prefix(visit, course_page):
    with serve(prefix="~/+") as hosted:
        screen = visit(course_page(f"{hosted.url}/step_by_step?alpha=0.02"), ready=False)
        screen.view = screen.page.frame_locator("iframe")
        screen.shows(ready="true", alpha=0.02).button("Present").click()
        assert screen.player.bounding_box()["width"] == 1270
        screen.press("PageDown").shows(epoch=1).press("Escape")
        screen.button("Share").click()
        link = link_of(screen, "epoch=1")
        assert link.startswith(f"{hosted.url}/step_by_step?")
        screen.press("Escape").button("Export").click()
        assert len(pd.read_csv(screen.download("History"))) == 101
        assert Image.open(screen.download("PNG")).width > 1000
        visit(link).shows(epoch=1, alpha=0.02)


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_on_the_hosts_page_the_keys_need_no_click_and_the_badges_cover_nothing(visit, server, size):
    screen = visit("_stcore/health", ready=False, viewport={"width": size[0], "height": size[1]})
    frame = f'<iframe src="{server.url}/" style="position:fixed;width:100%;height:100%;border:0">'
    screen.page.route(
        "**/host",
        lambda route: route.fulfill(content_type="text/html", body=f"<body style=margin:0>{frame}"),
    )
    screen.page.goto(f"{server.url}/host")
    screen.view = screen.page.frame_locator("iframe")
    screen.shows(ready="true")
    for key in ("ArrowRight", "p"):
        box = screen.press(key).shows(epoch=1).player.locator(".de-controls").bounding_box()
        assert box["y"] + box["height"] <= size[1] - 48
