"""Each page's first picture, and each kind of interaction: `python -m benchmarks.pages`."""

import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import launch, serve
from benchmarks.tab import ALPHA, BASELINES, Tab, open_tab, shown
from benchmarks.tables import print_head, print_row, random_csv
from linreg_io.datasets import BUILT_IN, load
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.packing import pack
from linreg_ui.state.labels import RACES, SCALINGS
from linreg_ui.state.pages import PAGES
from linreg_ui.views.compare.scene import compare_scene

REPEATS = 3
DATA = {6: "six-points", 21_613: "king-county", 1_000_000: "generator&size=1000000"}
EPOCHS = (100, 10_000, 100_000)


def first_pictures(browser: Browser, app: str, baseline: str) -> None:
    def visit(url: str, *moments: str) -> list[float]:
        with open_tab(browser, url) as tab:
            return [tab.first(moment) for moment in moments]

    def medians(url: str, *moments: str) -> list[float]:
        _warming, *visits = (visit(url, *moments) for _ in range(1 + REPEATS))
        return [median(times) for times in zip(*visits, strict=True)]

    columns = "first frame, ms", "× baseline", "all panels, ms", "× baseline", "target"
    print_head("First picture: a new visitor on a warm server", "page", *columns)
    (plain,) = medians(baseline, "chart")
    print_row("baseline: one Plotly chart", plain, "–", plain, "–", "–")
    for name, page in PAGES.items():
        frame, ready = medians(app if name == "fit" else f"{app}/{name}", "frame", "ready")
        ratios = [f"{elapsed / plain:.2f}" for elapsed in (frame, ready)]
        print_row(page.title, frame, ratios[0], ready, ratios[1], "2,000 ms, 1.5×")


def unfold_scaling(tab: Tab) -> None:
    tab.rest()
    tab.page.get_by_test_id("stSidebar").get_by_text("More", exact=True).click()
    tab.page.get_by_role("combobox", name="Scaling").scroll_into_view_if_needed()
    tab.page.wait_for_timeout(1000)  # An open list closes while the section still unfolds.


def change_scaling(tab: Tab, turn: int) -> float:
    tab.page.get_by_role("combobox", name="Scaling").click()
    option = tab.page.get_by_role("option", name=SCALINGS[("minmax", "standardize")[turn % 2]])
    return tab.response(
        "pointerup", shown("player.querySelector('.de-header').innerHTML"), option.click
    )


def click_map(tab: Tab, turn: int) -> float:
    tab.point("[data-panel=map] .de-area", 0.35 + 0.1 * (turn % 5), 0.3)
    tab.page.mouse.down()
    return tab.response(
        "pointerup", shown("player.dataset.m + player.dataset.b"), tab.page.mouse.up
    )


def type_alpha(tab: Tab, _: int) -> float:
    alpha = float(tab.field(ALPHA).input_value())
    return tab.type(ALPHA, 0.9 * alpha, shown("player.dataset.alpha"))


def type_epochs(tab: Tab, _: int) -> float:
    epochs = int(tab.field("Epochs").input_value())
    return tab.type("Epochs", epochs - 1, shown("player.querySelector('.de-epoch').textContent"))


def release_slider(tab: Tab, turn: int) -> float:
    tab.point(".de-alpha input", 0.1)
    tab.page.mouse.down()
    tab.point(".de-alpha input", 0.25 + 0.1 * turn)
    return tab.response("pointerup", shown("player.matches('.de-previewing')"), tab.page.mouse.up)


def step(tab: Tab, _: int) -> float:
    return tab.press("ArrowRight", shown("player.dataset.epoch"))


def switch_page(tab: Tab, turn: int) -> float:
    page = PAGES[("step_by_step", "fit", "compare")[turn % 3]]
    link = tab.page.get_by_role("link", name=page.title)
    panels = "[...player.querySelectorAll('[data-panel]')].map((n) => n.dataset.panel).join()"
    return tab.response("click", shown(panels), link.click)


# Scaling goes first: until α is chosen it follows the scaling, so no run diverges and ends early.
INTERACTIONS: dict[str, Callable[[Tab, int], float]] = {
    "change scaling": change_scaling,
    "click the map": click_map,
    "type α": type_alpha,
    "type epochs": type_epochs,
    "release the α slider": release_slider,
    "step": step,
    "switch page": switch_page,
}


def interactions(browser: Browser, app: str) -> None:
    print_head("Input to picture on “Fit a line”, ms", "rows × epochs", "open", *INTERACTIONS)
    for rows, dataset in DATA.items():
        for epochs in EPOCHS:
            with open_tab(browser, f"{app}/?dataset={dataset}&epochs={epochs}") as tab:
                times = [tab.first("ready")]
                unfold_scaling(tab)
                for interact in INTERACTIONS.values():
                    tab.rest()
                    times.append(median(interact(tab, turn) for turn in range(REPEATS)))
            print_row(f"{rows:,} × {epochs:,}", *times)
    print("\nTargets: 2,000 ms to open (one visit), and about 130 ms for a typed α.")


def race_time(dataset: str, race: str) -> float:
    # What was worked out from a dataset stays with it, and a copy starts with nothing.
    fresh = replace(load(dataset))
    start = time.perf_counter()
    pack(compare_scene(Experiment.of("compare", fresh, {"race": race}))[0])
    return 1000 * (time.perf_counter() - start)


def races() -> None:
    names = [name for name in RACES if name != "own"]
    columns = [RACES[name] for name in names]
    print_head("Ready-made races, computed and packed, ms", "dataset", *columns, "target")
    for dataset, title in BUILT_IN.items():
        times = [median(race_time(dataset, name) for _ in range(REPEATS)) for name in names]
        print_row(title, *times, "1,000")


def wide_table(browser: Browser, app: str) -> None:
    print_head("100,000 rows × 50 features × 10,000 epochs", "input to picture", "ms", "target")
    with (
        tempfile.TemporaryDirectory() as folder,
        open_tab(browser, f"{app}/many_features?dataset=upload&epochs=10000") as tab,
    ):
        path = Path(folder) / "wide.csv"
        size = path.write_bytes(random_csv(100_000, 50, decimals=3))
        first = tab.upload(path)
        tab.page.get_by_text("Features (50)").wait_for()
        tab.player.get_by_text("/ 10,000").wait_for()
        print_row(f"first answer, with sending and reading {size / 2**20:.0f} MB", first, "–")
        tab.rest("End")
        print_row("typed α", tab.type_alphas(count=REPEATS), "1,000")


def main() -> None:
    with serve() as app, sync_playwright() as playwright, launch(playwright) as browser:
        with serve(BASELINES / "one_chart.py") as baseline:
            first_pictures(browser, app.url, baseline.url)
        interactions(browser, app.url)
        wide_table(browser, app.url)
    races()


if __name__ == "__main__":
    main()
