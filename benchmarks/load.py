"""A lecture hall on loopback. Run with `python -m benchmarks.load`.

Each table has a server of its own. The visitors share this computer's cores with it.
"""

import asyncio
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice

import numpy as np
import psutil
from websockets.exceptions import WebSocketException

from benchmarks.harness import Server, serve
from benchmarks.tables import print_head, print_row, random_csv
from benchmarks.visitor import Fault, arrive
from linreg_ui.experiment.experiment import MAX_UPDATES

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
LARGEST_RUN = (
    f"?dataset=generator&size=1000&batch=1&epochs={MAX_UPDATES // 1000}&optimizer=adam&alpha=0.001"
)
LATENCY = ("changes", "within 1 s", "median, ms", "p95, ms", "worst, ms", "errors")


@dataclass
class Tally:
    opens: list[float] = field(default_factory=list)
    changes: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)

    def cells(self) -> list[str | float]:
        if not self.changes:
            raise Fault(f"No change was answered: {dict(self.errors)}")
        ms, errors = 1000 * np.array(self.changes), self.errors.total()
        share = np.sum(ms <= 1000) / (len(ms) + errors)
        return [len(ms), f"{share:.1%}", *np.percentile(ms, [50, 95, 100]), errors]

    def print_errors(self) -> None:
        for error, times in self.errors.items():
            print(f"\n{times} × {error}")


def megabytes(server: Server) -> float:
    return float(psutil.Process(server.pid).memory_info().rss / 1e6)


@contextmanager
def memory_samples(server: Server) -> Iterator[list[float]]:
    samples, done = [megabytes(server)], threading.Event()

    def sample() -> None:
        while not done.wait(0.01):
            samples.append(megabytes(server))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        done.set()
        sampler.join()


def new_value(label: str, first: float, turn: int, dice: random.Random) -> float:
    """Near the page's own value, and never one that this visitor had before."""
    if label == "Epochs":
        return first + turn
    return first * dice.uniform(0.5, 1) if first else dice.uniform(-1, 1)


async def attend(
    url: str, link: str, seed: int, pause: float, stays: Callable[[], bool], tally: Tally
) -> None:
    dice = random.Random(seed)
    await asyncio.sleep(dice.uniform(0, pause))
    try:
        async with arrive(url) as visitor:
            due, turn = time.monotonic(), 0
            tally.opens.append(await visitor.open(link))
            firsts = {name: visitor.number(name) for name in SETTINGS if name in visitor.fields}
            while True:
                due, turn = due + pause, turn + 1
                await asyncio.sleep(due - time.monotonic())
                if not stays():
                    return
                label = dice.choice(list(firsts))
                value = new_value(label, firsts[label], turn, dice)
                tally.changes.append(await visitor.type(label, value))
    except (Fault, OSError, WebSocketException) as error:
        tally.errors[repr(error)] += 1


async def crowd(url: str, size: int, pause: float, stays: Callable[[], bool]) -> Tally:
    tally, links = Tally(), enumerate(islice(cycle(LINKS), size))
    await asyncio.gather(*(attend(url, link, n, pause, stays, tally) for n, link in links))
    return tally


def lasting(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


async def open_once(url: str, link: str) -> float:
    async with arrive(url) as visitor:
        return await visitor.open(link)


async def warm(server: Server) -> None:
    for link in LINKS:
        await open_once(server.url, link)


async def upload_once(url: str, content: bytes) -> float:
    async with arrive(url) as visitor:
        await visitor.open("?dataset=upload")
        return await visitor.upload("table.csv", content)


async def lecture_hall(server: Server, visitors: int = 100, seconds: float = 45) -> None:
    await warm(server)
    with memory_samples(server) as samples:
        tally = await crowd(server.url, visitors, 5, lasting(seconds))
    title = f"{visitors} visitors arrive within 5 s, and change a setting every 5 s"
    print_head(title, "", *LATENCY, "p95 to open, ms", "peak, MB")
    print_row("measured", *tally.cells(), 1000 * np.percentile(tally.opens, 95), max(samples))
    print_row("target", "–", "95%", "–", "1,000", "–", "0", "–", "690")
    tally.print_errors()


async def largest_run(server: Server, others: int = 10) -> None:
    await warm(server)
    quiet = await crowd(server.url, others, 1, lasting(8))
    run = asyncio.create_task(open_once(server.url, LARGEST_RUN))
    busy = await crowd(server.url, others, 1, lambda: not run.done())
    title = f"{others} visitors change a setting every second, beside the largest allowed run"
    print_head(title, "", *LATENCY, "target")
    print_row("alone", *quiet.cells(), "–")
    case = f"beside {MAX_UPDATES:,} stochastic Adam updates, which took {await run:.1f} s"
    print_row(case, *busy.cells(), "95% within 1 s")
    quiet.print_errors()
    busy.print_errors()


async def comings_and_goings(server: Server, visits: int = 500, every: int = 50) -> None:
    table = random_csv(40_000, 2)
    title = f"Visits that upload {len(table) / 1e6:.1f} MB and leave"
    print_head(title, "visits", "server, MB", "growth, MB (target: levels off)")
    before = megabytes(server)
    for visit in range(1, visits + 1):
        # A row of its own makes each file a different one.
        await upload_once(server.url, table + f"50,50,{visit}\n".encode())
        if visit % every == 0:
            now = megabytes(server)
            print_row(visit, now, f"{now - before:+.0f}")
            before = now


async def large_upload(server: Server) -> None:
    table = random_csv(1_000_000, 2)
    await open_once(server.url, "")
    with memory_samples(server) as samples:
        seconds = await upload_once(server.url, table)
    print_head("One large upload", "file", "seconds", "before, MB", "peak, MB", "target")
    print_row(f"1,000,000 × 3, {len(table) / 1e6:.0f} MB", seconds, samples[0], max(samples), "600")


def main() -> None:
    for trial in (lecture_hall, largest_run, large_upload, comings_and_goings):
        with serve() as server:
            asyncio.run(trial(server))


if __name__ == "__main__":
    main()
