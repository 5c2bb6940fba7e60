"""The first picture over a real network's delay. Run with `python -m benchmarks.network`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import launch, serve
from benchmarks.tab import Tab
from benchmarks.tables import print_head, print_row

HERE = Path(__file__).parent
BYTES_PER_SECOND, LATENCY_MS, TURNS = 10_000_000 / 8, 80, 3
_FETCHED = """performance.getEntries()
    .reduce((sum, file) => sum + (file.transferSize ?? 0), 0)"""


def two_visits(browser: Browser, url: str, moments: tuple[str, str]) -> Iterator[list[float]]:
    """With an empty cache and then again: the time of each moment, and the kilobytes fetched."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(path=HERE / "stopwatch.js")
        for _ in range(2):
            with context.new_page() as page:
                network, speed = context.new_cdp_session(page), BYTES_PER_SECOND
                network.send("Network.enable")
                network.send(
                    "Network.emulateNetworkConditions",
                    {"offline": False, "latency": LATENCY_MS}
                    | {"downloadThroughput": speed, "uploadThroughput": speed},
                )
                page.goto(url, wait_until="commit")
                yield [*map(Tab(page).first, moments), page.evaluate(_FETCHED) / 1000]


def main() -> None:
    with (
        sync_playwright() as playwright,
        launch(playwright) as browser,
        serve() as app,
        serve(HERE / "baselines" / "one_chart.py") as baseline,
    ):
        sides = {app.url: ("frame", "ready"), baseline.url: ("chart", "chart")}
        turns = [
            [list(two_visits(browser, *side)) for side in sides.items()] for _ in range(TURNS + 1)
        ]
    columns = "first frame, ms", "× baseline", "all panels, ms", "× baseline", "fetched, kB"
    print_head("10 Mbit/s and 80 ms", "visit", "baseline, ms", *columns)
    for visit, name in enumerate(("first", "second")):
        # The first turn warms the servers up.
        (frame, panels, size), (chart, *_) = (
            map(median, zip(*(turn[side][visit] for turn in turns[1:]), strict=True))
            for side in (0, 1)
        )
        print_row(name, chart, frame, f"{frame / chart:.2f}", panels, f"{panels / chart:.2f}", size)
    print_row("target", "–", "–", "1", "–", "1.25", "100 on the second")


if __name__ == "__main__":
    main()
