"""Time and peak memory of read_table beside pandas.read_csv: python -m benchmarks.reading

Each reader gets a fresh process for each file. Memory is the peak that the first read adds to a
process that already holds the file's bytes. Time is the best of five reads, by the clock and as
processor time over all threads.
"""

import argparse
import io
import multiprocessing
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psutil

from linreg_io import read_table

Case = tuple[str, str, dict[str, Any]]
"""A name, the file's text, and the arguments that pandas needs to be told for it."""


def cases(rows: int) -> Iterator[Case]:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(500, 300, (rows, 3)), columns=["x", "y", "z"])
    clean = frame.round(4).to_csv(index=False)
    yield "clean", clean, {}
    yield "clean, long numbers", frame.round(11).to_csv(index=False), {}
    yield "clean, CRLF", clean.replace("\n", "\r\n"), {}
    yield "clean, whole numbers", frame.astype(int).to_csv(index=False), {}
    yield "clean, three decimals", (frame % 900 + 1).to_csv(index=False, float_format="%.3f"), {}
    towns = random.choice(["Oslo", "Lima", "New York"], rows)
    yield "clean, a text column", frame.round(2).assign(z=towns).to_csv(index=False), {}
    yield "decimal comma", clean.replace(",", ";").replace(".", ","), {"sep": ";", "decimal": ","}
    yield "aligned", clean.replace(",", "   "), {"sep": r"\s+"}

    days = pd.date_range("2000-01-01", periods=5_000).strftime("%d/%m/%Y").to_numpy()
    messy = pd.DataFrame(
        {
            "day": np.resize(days, rows),
            "price": (frame["y"] * 10).map("${:,.2f}".format),
            "size": frame["z"].round(2).astype(str).mask(random.random(rows) < 0.05, "?"),
        }
    )
    text = f"Sales\n\n{messy.to_csv(index=False)}Total,1,2\n"
    yield "title, dates, $, gaps", text, {"skiprows": 2, "na_values": "?", "low_memory": False}

    wide = pd.DataFrame(random.normal(size=(max(rows // 200, 2), 1_000))).add_prefix("c")
    yield "1,000 columns", wide.round(4).to_csv(index=False), {}
    yield "1,000 names, 2 cells", ",".join(wide.columns) + "\n12.345,67.8" * 26_000, {}


def added_peak(work: Callable[[], object]) -> int:
    process = psutil.Process()
    sizes = [process.memory_info().rss]
    worker = threading.Thread(target=work)
    worker.start()
    while worker.is_alive():
        sizes.append(process.memory_info().rss)
        time.sleep(0.002)
    return int(max(sizes) - sizes[0])


def measure(path: Path, pandas_arguments: dict[str, Any] | None) -> tuple[float, float, float]:
    """Seconds, processor seconds and megabytes: of pandas where its arguments are given."""
    data = path.read_bytes()

    def read() -> object:
        if pandas_arguments is None:
            return read_table(data)
        return pd.read_csv(io.BytesIO(data), **pandas_arguments)

    peak = added_peak(read)
    seconds, work = [], []
    for _ in range(5):
        start, worked = time.perf_counter(), time.process_time()
        read()
        seconds.append(time.perf_counter() - start)
        work.append(time.process_time() - worked)
    return min(seconds), min(work), peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    rows = parser.parse_args().rows
    print(
        f"{'file':<24}{'MB':>5}{'ours s':>9}{'pandas s':>10}{'ratio':>7}{'CPU ratio':>11}"
        f"{'ours MB':>9}{'pandas MB':>11}"
    )
    context = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool,
    ):
        path = Path(folder) / "table.csv"
        for name, text, arguments in cases(rows):
            size = path.write_bytes(text.encode()) / 2**20
            ours, our_work, our_memory = pool.submit(measure, path, None).result()
            theirs, their_work, their_memory = pool.submit(measure, path, arguments).result()
            print(
                f"{name:<24}{size:>5.1f}{ours:>9.2f}{theirs:>10.2f}{ours / theirs:>7.1f}"
                f"{our_work / their_work:>11.1f}{our_memory:>9.0f}{their_memory:>11.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
