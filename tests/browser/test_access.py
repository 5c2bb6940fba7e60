import os

import pytest
from playwright.sync_api import expect

from linreg_io.datasets import ROOT
from linreg_ui.state.pages import PAGES

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("page", PAGES)
def test_axe_finds_no_serious_fault_in_the_player(visit, page, scheme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe is not installed: run `npm ci`")
    screen = visit(f"{page}?alpha=0.07&mistake=wrong_sign", color_scheme=scheme)
    screen.page.add_script_tag(path=AXE)
    result = screen.page.evaluate("axe.run('[data-testid=player]')")
    assert result["passes"]
    serious = [
        fault for fault in result["violations"] if fault["impact"] in ("serious", "critical")
    ]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []


def test_a_screen_reader_is_told_the_frame(visit):
    summary = visit().press("End").player.get_by_role("status")
    expect(summary).to_contain_text("epoch 100 / 100. ŷ = 2.0819·x + 0.6495")
    expect(summary).to_contain_text("Ends still descending")


def test_the_alpha_slider_works_by_keyboard(visit):
    screen = visit()
    screen.page.get_by_role("slider", name="Epoch").focus()
    screen.press("Tab").press("ArrowRight").until("alpha", "v > 0.01").shows(epoch=0)
    expect(screen.page.get_by_label("Learning rate α", exact=True)).not_to_have_value("0.01")


def test_a_phone_stacks_the_panels_and_takes_taps(visit):
    screen = visit(**PHONE)
    boxes = [screen.panel(name).bounding_box() for name in ("fit", "loss", "map", "surface")]
    assert all(box["x"] >= 0 and 330 < box["width"] <= 390 - box["x"] for box in boxes)
    assert [box["y"] for box in boxes] == sorted({box["y"] for box in boxes})
    expect(screen.button("Step forward")).to_be_in_viewport()
    screen.panel("map").evaluate("panel => panel.scrollIntoView({ block: 'center' })")
    screen.page.touchscreen.tap(*screen.place("map", 4, 2))
    screen.until("m", "Math.abs(v - 4) < 0.1").button("Step forward").tap()
    screen.shows(epoch=1)
