"""Run the named benchmarks, or all of them: python -m benchmarks [name ...]"""

import argparse
import platform
import subprocess
import sys
import time
from importlib.metadata import version

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.harness import ROOT, find_chromium, launch

NAMES = (
    "training",
    "verdicts",
    "reading",
    "player",
    "pages",
    "network",
    "load",
    "memory",
    "endurance",
)


def chromium() -> str:
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            return "no Chromium"
        with launch(playwright) as browser:
            return f"headless Chromium {browser.version}"


def machine() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "streamlit", "plotly"))
    return (
        f"{platform.system()} on {platform.machine()}, {psutil.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB; "
        f"Python {platform.python_version()}, {packages}, {chromium()}"
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"There is no benchmark {unknown[0]}. Choose from {', '.join(NAMES)}.")
    print(machine())
    failed = []
    for name in names:
        print(f"\n## {name}\n", flush=True)
        start = time.monotonic()
        # A process each, so that none inherits the imports or the thread limits of another.
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], cwd=ROOT).returncode:
            failed.append(name)
        print(f"\nThis took {time.monotonic() - start:.0f} s.")
    if failed:
        sys.exit(f"Did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()
