import pytest
from playwright.sync_api import expect
from pytest import approx

from benchmarks.endurance import COUNTERS
from benchmarks.harness import serve
from linreg_ui.state.pages import PAGES

NAMES = [
    "<b>x</b>",
    "![a](b)",
    "$x$",
    "=1+1",
    "<img src=x onerror=alert(1)>",
    ":smile: www.a.org *y*",
]


def test_column_names_stay_text_everywhere(visit):
    rows = "".join(
        ",".join(str((i * (j + 2)) ** 2 % 31) for j in range(6)) + "\n" for i in range(1, 40)
    )
    screen = visit("?dataset=upload", ready=False).upload(
        ",".join(NAMES) + "\n" + rows, "<i>f*i*le.csv"
    )
    screen.shows(ready="true")
    expect(screen.panel("fit").locator(".xtitle")).to_have_text(NAMES[0])
    expect(screen.panel("fit").locator(".ytitle")).to_have_text(NAMES[-1])
    screen.button("39 rows").click()
    expect(screen.page.get_by_role("dialog")).to_contain_text("<i>f*i*le.csv")
    screen.press("Escape").go("Many features")
    expect(screen.panel("weights").locator(".ytick")).to_contain_text(
        [name[:20] for name in NAMES[:5]]
    )
    screen.page.get_by_role("tab", name="Predict").click()
    labels = screen.page.get_by_role("tabpanel").locator("label")
    for name in NAMES:
        expect(labels.filter(has_text=name.split(" ")[-1]).first).to_be_visible()
    expect(screen.page.get_by_role("tabpanel").locator("img, a, b, em, .katex")).to_have_count(0)
    assert "smile" in screen.page.get_by_test_id("stMetricLabel").inner_text()


def test_two_visitors_with_files_of_one_name_see_their_own(visit):
    first, second = (visit("?dataset=upload", ready=False) for _ in range(2))
    first.upload("x,y\n1,2\n2,4\n3,6\n").shows(ready="true")
    second.upload("x,y\n1,-5\n2,-10\n3,-15\n").shows(ready="true")
    for screen, slope in ((first, 2), (second, -5)):
        screen.type("Epochs", 900).button("Last epoch").click()
        assert screen.shows(epoch=900).read("m") == approx(slope)


def test_a_run_keeps_playing_when_the_server_goes_away(visit):
    with serve() as brief:
        screen = visit(at=brief).press("Space").shows(playing="true")
    screen.shows(epoch=100)
    assert screen.read("m") == approx(2.08188, abs=5e-6)


def test_changes_and_page_switches_leak_no_loop_and_no_webgl_context(visit):
    screen = visit(script=COUNTERS.read_text())
    count = "live.count()"
    loops, contexts = screen.page.evaluate(count)
    assert loops >= 1
    assert contexts >= 1
    first_panels = {"Many features": "weights", "Step by step": "board", "Fit a line": "map"}
    for round_ in range(1, 7):
        screen.type("Initial m", 10 * round_).shows(m=10 * round_)
        for title, panel in first_panels.items():
            expect(screen.go(title).panel(panel)).to_be_visible()
            screen.shows(ready="true")
    screen.page.wait_for_timeout(1000)
    assert screen.page.evaluate(count) == [loops, contexts]


@pytest.mark.parametrize("page", [name for name in PAGES if name != "check_my_result"])
def test_the_player_is_whole_on_a_projector(visit, page):
    screen = visit(page)
    box = screen.player.bounding_box()
    assert box["y"] + box["height"] <= 720
    overflowing = screen.player.evaluate(
        "root => [root, ...root.querySelectorAll('.de-html, .de-controls')].filter("
        "(e) => e.scrollHeight > e.clientHeight + 9 || e.scrollWidth > e.clientWidth + 1)"
        ".map((e) => e.innerText)"
    )
    assert not overflowing


def test_long_work_shows_progress_and_gives_way_to_a_new_setting(visit):
    screen = visit("?dataset=king-county&batch=1&optimizer=adam&alpha=10&epochs=1")
    epochs_shown = screen.player.evaluate_handle(
        """(player) => {
            const seen = new Set(), label = player.querySelector(".de-epoch");
            const note = () => seen.add(label.textContent.split("/ ")[1]);
            const changes = { childList: true, characterData: true, subtree: true };
            new MutationObserver(note).observe(label, changes);
            return seen;
        }"""
    )
    screen.type("Epochs", 46)
    expect(screen.page.get_by_text("Working…")).to_be_visible()
    screen.type("Epochs", 2)
    expect(screen.player).to_contain_text("/ 2")
    expect(screen.page.get_by_text("Working…")).to_be_hidden()
    assert epochs_shown.evaluate("seen => [...seen]") == ["2"]
