"""A lecture hall on loopback. Run with `python -m benchmarks.load`.

Each row has a server of its own. The visitors share this computer's cores with it.
"""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from playwright.sync_api import Browser, sync_playwright
from websockets.exceptions import WebSocketException

from benchmarks.harness import Server, launch, serve
from benchmarks.meters import memory_samples
from benchmarks.tables import print_head, print_row
from benchmarks.visitor import Fault, arrive, fetch

LINKS = (
    "",
    "?dataset=king-county",
    "step_by_step",
    "compare?dataset=penguins",
    "many_features?dataset=king-county",
    "?dataset=generator&size=1000",
    "step_by_step?dataset=diabetes",
    "compare?dataset=anscombe-1&race=optimizers",
    "check_my_result?my_m=2.08&my_b=0.65",
    "lessons?scene=by-hand",
)
SETTINGS = ("Learning rate α", "Epochs", "Initial b")
LARGEST_RUN = "?dataset=generator&size=1000&batch=1&epochs=1000&optimizer=adam&alpha=0.001"
HEAVY_SWEEP = "compare?dataset=generator&size=1000000&view=sweep&batch=999999&alpha=0.01&epochs=5"
VISITORS, ARRIVING, STAYING = 200, 60, 30
LATENCY = ("changes", "within 0.5 s", "median, ms", "p95, ms", "worst, ms", "errors")


@dataclass
class Tally:
    opens: list[float] = field(default_factory=list)
    changes: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)

    def cells(self) -> list[str | float]:
        if not self.changes:
            raise Fault(f"No change was answered: {dict(self.errors)}")
        ms, errors = 1000 * np.array(self.changes), self.errors.total()
        share = np.sum(ms <= 500) / (len(ms) + errors)
        return [len(ms), f"{share:.1%}", *np.percentile(ms, [50, 95, 100]), errors]

    def print_errors(self) -> None:
        for error, times in self.errors.items():
            print(f"\n{times} × {error}")


def new_value(label: str, first: float, turn: int, dice: random.Random) -> float:
    """Near the page's own value, and never one that this visitor had before."""
    if label == "Epochs":
        return first + turn
    return first * dice.uniform(0.5, 1) if first else dice.uniform(-1, 1)


async def attend(
    url: str, link: str, files: Sequence[str], seed: int, pause: float, tally: Tally
) -> None:
    """Arrive within the first minute, and change a setting after each pause until the end."""
    dice, end = random.Random(seed), time.monotonic() + ARRIVING + STAYING
    await asyncio.sleep(dice.uniform(0, ARRIVING))
    try:
        start = time.monotonic()
        await asyncio.to_thread(fetch, files)
        async with arrive(url) as visitor:
            await visitor.open(link)
            tally.opens.append(time.monotonic() - start)
            firsts = {name: visitor.number(name) for name in SETTINGS if name in visitor.fields}
            for turn in count(1):
                await asyncio.sleep(dice.uniform(0.5, 1.5) * pause)
                if time.monotonic() > end:
                    return
                label = dice.choice(list(firsts))
                await visitor.type(label, new_value(label, firsts[label], turn, dice))
                tally.changes.append(visitor.answered)
    except (Fault, OSError, WebSocketException) as error:
        tally.errors[repr(error)] += 1


async def open_once(url: str, link: str) -> float:
    async with arrive(url) as visitor:
        return await visitor.open(link)


async def warm(server: Server) -> None:
    for link in LINKS:
        await open_once(server.url, link)


def browser_visit(browser: Browser, url: str) -> list[str]:
    """A first visit with a real browser. Returns the files that it asked for."""
    with browser.new_context() as context:
        page, files = context.new_page(), []
        page.on("request", lambda request: files.append(request.url))
        page.goto(f"{url}/?dataset=six-points")
        page.wait_for_selector("[data-ladder=true]")
        page.wait_for_timeout(1000)
    return [file for file in files if file.startswith(url)]


async def keep_busy(url: str, link: str) -> None:
    """One visitor who opens a heavy link again and again, each time on new data."""
    for seed in count():
        await open_once(url, f"{link}&data_seed={seed}")


async def hall(server: Server, files: list[str], pause: float, heavy: str) -> list[str | float]:
    await open_once(server.url, "")
    tally, busy = Tally(), heavy and asyncio.create_task(keep_busy(server.url, heavy))
    with memory_samples(server) as samples:
        await asyncio.gather(
            *(attend(server.url, "", files, n, pause, tally) for n in range(VISITORS))
        )
    if busy and not busy.cancel():
        busy.result()
    tally.print_errors()
    return [*tally.cells(), 1000 * np.percentile(tally.opens, 95), max(samples)]


def main() -> None:
    halls = {
        "a change every 10 s": (10, ""),
        "the same, beside every α on 1,000,000 rows": (10, HEAVY_SWEEP),
        "the same, beside 1,000,000 Adam updates": (10, LARGEST_RUN),
        "a change every 5 s": (5, ""),
    }
    title = f"{VISITORS} visitors arrive within {ARRIVING} s"
    print_head(title, "", *LATENCY, "p95 to open, ms", "peak, MB")
    for case, (pause, heavy) in halls.items():
        with serve() as server:
            with sync_playwright() as playwright, launch(playwright) as browser:
                files = browser_visit(browser, server.url)
            print_row(case, *asyncio.run(hall(server, files, pause, heavy)))
    print_row("target", "–", "95%", "–", "500", "–", "0", "–", "500")


if __name__ == "__main__":
    main()
