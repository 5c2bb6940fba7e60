"""An hour's worth of changes in one tab, without the pauses: `python -m benchmarks.endurance`."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import launch, serve
from benchmarks.pages import switch_page
from benchmarks.tab import ALPHA, Tab, shown
from benchmarks.tables import print_head, print_row

MINUTES = 60
CHANGES_A_MINUTE = 12
COUNTERS = Path(__file__).with_name("counters.js")


def main() -> None:
    columns = "animation loops", "WebGL contexts", "listeners", "DOM nodes", "script heap, MB"
    print_head("A change every 5 s, and a page switch every minute", "after minute", *columns)
    with serve() as app, sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        page.add_init_script(path=COUNTERS)
        tab, inspector = Tab(page), page.context.new_cdp_session(page)
        page.goto(f"{app.url}/?dataset=king-county&race=own")
        tab.rest()
        for minute in range(MINUTES):
            for change in range(CHANGES_A_MINUTE):
                alpha = 0.01 + 0.0001 * (minute * CHANGES_A_MINUTE + change)
                tab.type(ALPHA, alpha, shown("player.dataset.alpha"))
            switch_page(tab, minute)
            # Every third switch leads to the first page, which has the 3D surface.
            if minute % 15 == 1 or minute == MINUTES - 2:
                inspector.send("HeapProfiler.collectGarbage")
                held = inspector.send("Memory.getDOMCounters")
                heap = inspector.send("Runtime.getHeapUsage")["usedSize"] / 1e6
                live = page.evaluate("live.count()")
                print_row(minute + 1, *live, held["jsEventListeners"], held["nodes"], heap)


if __name__ == "__main__":
    main()
