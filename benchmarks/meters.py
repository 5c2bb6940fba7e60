"""What a server uses, with its child processes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from benchmarks.harness import Server


def processor_seconds(server: Server) -> float:
    return float(sum(psutil.Process(server.pid).cpu_times()[:4]))


def megabytes(server: Server) -> float:
    process = psutil.Process(server.pid)
    total = process.memory_info().rss
    with suppress(psutil.NoSuchProcess):
        total += sum(child.memory_info().rss for child in process.children())
    return float(total / 1e6)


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
