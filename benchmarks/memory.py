"""Heavy links and uploads against the memory budget. Run with `python -m benchmarks.memory`.

Each row has a server of its own, which has shown every page before.
"""

import asyncio
import random
import time
from collections import Counter
from urllib.parse import urlencode

from benchmarks.harness import Server, serve
from benchmarks.load import HEAVY_SWEEP, warm
from benchmarks.meters import memory_samples, processor_seconds
from benchmarks.tables import print_head, print_row, random_csv
from benchmarks.visitor import Fault, arrive

_MESSY = b'31/01/2020,"$1,250",n/a,'
MILLION = "dataset=generator&size=1000000"


async def stay(link: str, content: bytes, everyone: asyncio.Barrier, url: str) -> str:
    """Open a link, upload the content if there is any, and stay until all have done so."""
    async with arrive(url) as visitor:
        try:
            await visitor.open(link)
            if content:
                await visitor.upload("table.csv", content)
            outcome = "shown"
        except Fault as fault:
            refused = "MB" in str(fault) or "the limit is" in str(fault)
            outcome = "refused" if refused else str(fault)
        await everyone.wait()
        return outcome


def _repeated(cells: bytes, megabytes: int) -> bytes:
    rows = cells + b"1\n" + cells + b"2\n"
    return rows * (megabytes * 10**6 // len(rows))


def trials() -> dict[str, list[tuple[str, bytes]]]:
    pins = [f"optimizer=adam&batch=200&epochs=100&alpha=0.0{n}" for n in range(1, 7)]
    race = f"compare?{MILLION}&race=own&{urlencode({'run': pins}, doseq=True)}"
    large, wide = random_csv(1_000_000, 4)[:50_000_000], random_csv(100_000, 70, decimals=3)
    large = large[: large.rindex(b"\n")]
    long_run = "many_features?dataset=upload&epochs=100000&alpha=0.01"
    heavy = [
        *((f"?{MILLION}&data_seed={n}&batch=999999&epochs=5", b"") for n in range(8)),
        *((f"{HEAVY_SWEEP}&data_seed={n}", b"") for n in range(4)),
        *[("?dataset=upload", large), (long_run, wide)] * 4,
        *[("?dataset=upload", random_csv(200_000, 3))] * 10,
        *[("many_features?epochs=100000", b"")] * 10,
    ]
    return {
        "every α on 1,000,000 rows, batch 999,999, 5 epochs": [(HEAVY_SWEEP, b"")],
        "the same, 200 epochs": [(f"{HEAVY_SWEEP}&epochs=200", b"")],
        "1,000,000 rows, batch 999,999": [(f"?{MILLION}&batch=999999", b"")],
        "six pinned Adam runs, batch 200, 1,000,000 rows": [(race, b"")],
        "one upload of 50 MB": [("?dataset=upload", large)],
        "50 MB of one-digit cells": [("?dataset=upload", _repeated(b"1,2,3,4,5," * 5, 50))],
        "25 MB of dates and prices": [("?dataset=upload", _repeated(_MESSY, 25))],
        "100,000 rows × 70 features × 100,000 epochs": [(long_run, wide)],
        "three uploads of 50 MB at once": [("?dataset=upload", large)] * 3,
        "30 visitors on one generator of 1,000,000 rows": [(f"?{MILLION}", b"")] * 30,
        "the same, each with a seed": [(f"?{MILLION}&data_seed={n}", b"") for n in range(30)],
        "40 heavy links and uploads at once": random.Random(0).sample(heavy, len(heavy)),
    }


async def together(server: Server, case: str, visits: list[tuple[str, bytes]]) -> None:
    await warm(server)
    everyone, start, used = (
        asyncio.Barrier(len(visits)),
        time.monotonic(),
        processor_seconds(server),
    )
    with memory_samples(server) as samples:
        outcomes = await asyncio.gather(*(stay(*visit, everyone, server.url) for visit in visits))
    told = ", ".join(f"{n} {outcome}" for outcome, n in Counter(outcomes).items())
    seconds = time.monotonic() - start, processor_seconds(server) - used
    print_row(case, told, *seconds, samples[0], max(samples))


async def comings_and_goings(server: Server, visits: int = 500) -> None:
    await warm(server)
    table, start, used = random_csv(40_000, 2), time.monotonic(), processor_seconds(server)
    outcomes: Counter[str] = Counter()
    with memory_samples(server) as samples:
        for visit in range(visits):
            # A row of its own makes each file a different one.
            own = table + f"50,50,{visit}\n".encode()
            outcomes[await stay("?dataset=upload", own, asyncio.Barrier(1), server.url)] += 1
    told = ", ".join(f"{n} {outcome}" for outcome, n in outcomes.items())
    seconds = time.monotonic() - start, processor_seconds(server) - used
    print_row(f"{visits} visits in turn, each with 1 MB", told, *seconds, samples[0], max(samples))


def main() -> None:
    columns = "visitors", "seconds", "processor, s", "before, MB", "peak, MB (budget: 690)"
    print_head("Heavy work", "case", *columns)
    for case, visits in trials().items():
        with serve() as server:
            asyncio.run(together(server, case, visits))
    with serve() as server:
        asyncio.run(comings_and_goings(server))


if __name__ == "__main__":
    main()
