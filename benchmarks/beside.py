"""This checkout beside another, in one run: `python -m benchmarks.beside ../other-checkout`.

The two take turns, and take turns to go first, so that a busy computer slows both alike.
"""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypeVar

from playwright.sync_api import Browser, sync_playwright

from benchmarks import pages
from benchmarks.harness import ROOT, Server, launch, serve
from benchmarks.load import browser_visit
from benchmarks.meters import processor_seconds
from benchmarks.tab import ALPHA, Tab, open_tab
from benchmarks.tables import print_head, print_row, random_csv
from benchmarks.visitor import arrive

Side = TypeVar("Side")

VISITS = 5
CHANGES = 9
RERUNS = 8
HOUSES = "dataset=king-county&epochs=10000"
SIX = "dataset=six-points"
RERUN_LINKS = (
    f"?{SIX}",
    f"?{HOUSES}",
    f"step_by_step?{SIX}",
    "compare?view=sweep",
    f"many_features?{HOUSES}",
)


def compare(
    case: str, sides: Sequence[Side], measure: Callable[[Side, int], float], turns: int
) -> None:
    ours: list[float] = []
    theirs: list[float] = []
    for turn in range(turns):
        order = list(zip(sides, (ours, theirs), strict=True))
        for side, times in reversed(order) if turn % 2 else order:
            times.append(measure(side, turn))
    slower = sum(mine > other for mine, other in zip(ours, theirs, strict=True))
    ratio = median(ours) / median(theirs)
    print_row(case, median(ours), median(theirs), f"{ratio:.2f}", f"{slower} of {turns}")


def rerun(link: str, app: str, _: int) -> float:
    """The mean time from a typed α to the end of the script, without a browser."""

    async def visit() -> float:
        async with arrive(app) as visitor:
            await visitor.open(link)
            # The clock makes each α a new one, so that no cache can hold an answer.
            alpha = visitor.number(ALPHA) * (1 - time.time() % 1 / 10)
            return sum([await visitor.type(ALPHA, alpha * 0.9**n) for n in range(1, RERUNS + 1)])

    return 1000 * asyncio.run(visit()) / RERUNS


def first_picture(browser: Browser, moment: str, app: str, _: int) -> float:
    with open_tab(browser, f"{app}/?{SIX}") as tab:
        return tab.first(moment)


def visit_cost(browser: Browser, server: Server, _: int) -> float:
    before = processor_seconds(server)
    browser_visit(browser, server.url)
    return 1000 * (processor_seconds(server) - before)


def upload(browser: Browser, app: str, turn: int) -> float:
    with (
        tempfile.TemporaryDirectory() as folder,
        open_tab(browser, f"{app}/many_features?dataset=upload&epochs=10000") as tab,
    ):
        path = Path(folder) / "wide.csv"
        path.write_bytes(random_csv(20_000, 20, decimals=3, seed=turn))
        return tab.upload(path)


def interactions(browser: Browser, apps: Sequence[str]) -> None:
    def rested(interact: Callable[[Tab, int], float], tab: Tab, turn: int) -> float:
        tab.rest()
        elapsed = interact(tab, turn)
        # A run that plays on would slow the other tab.
        tab.rest()
        return elapsed

    with ExitStack() as stack:
        tabs = [stack.enter_context(open_tab(browser, f"{app}/?{HOUSES}")) for app in apps]
        for tab in tabs:
            pages.unfold_scaling(tab)
        for case in ("change scaling", "click the map", "type α", "switch page"):
            compare(case, tabs, partial(rested, pages.INTERACTIONS[case]), CHANGES)
        for tab, app in zip(tabs, apps, strict=True):
            tab.page.goto(f"{app}/step_by_step?{HOUSES}")
            tab.rest()
        compare("a step on the blackboard", tabs, pages.step, 2 * CHANGES)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.beside", description=__doc__)
    parser.add_argument("other", type=Path, help="the folder of the other checkout")
    other = parser.parse_args().other.resolve()
    if not (other / "app.py").exists():
        parser.error(f"There is no app.py in {other}.")
    columns = "this, ms", "other, ms", "this / other", "turns in which this was slower"
    with ExitStack() as stack:
        servers = [stack.enter_context(serve(tree / "app.py", cwd=tree)) for tree in (ROOT, other)]
        apps = [server.url for server in servers]
        print_head("Typed α to the end of the script, without a browser", "link", *columns)
        for link in RERUN_LINKS:
            for app in apps:
                rerun(link, app, 0)
            compare(f"`/{link}`", apps, partial(rerun, link), VISITS)
        browser = stack.enter_context(launch(stack.enter_context(sync_playwright())))
        print_head("Input to picture", "case", *columns)
        for case, moment in {"first frame": "frame", "all panels": "ready"}.items():
            compare(case, apps, partial(first_picture, browser, moment), VISITS)
        compare(
            "the server's processor, for a visit", servers, partial(visit_cost, browser), VISITS
        )
        interactions(browser, apps)
        compare("upload 20,000 rows × 20 features", apps, partial(upload, browser), VISITS)


if __name__ == "__main__":
    main()
