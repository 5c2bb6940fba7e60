"""A server and a browser on this computer, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Browser, Playwright

ROOT = Path(__file__).resolve().parents[1]
_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
)


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


@contextmanager
def serve(
    script: Path = ROOT / "app.py",
    flags: Sequence[str] = (),
    command: Sequence[str] = (),
    prefix: str = "",
    cwd: Path = ROOT,
    port: int = 0,
) -> Iterator[Server]:
    """Run a Streamlit app, or a `command` that starts one, on a free loopback port."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = port or probe.getsockname()[1]
    start = command or [sys.executable, "-m", "streamlit", "run", str(script)]
    place = [
        "--server.address=127.0.0.1",
        f"--server.port={port}",
        f"--server.baseUrlPath={prefix}",
    ]
    quiet = ["--server.headless=true", "--browser.gatherUsageStats=false"]
    url = f"http://127.0.0.1:{port}/{prefix}".rstrip("/")
    with subprocess.Popen(
        [*start, *place, *quiet, *flags], cwd=cwd, stdout=subprocess.DEVNULL
    ) as process:
        try:
            _wait_for(url, process)
            yield Server(url, process.pid)
        finally:
            process.kill()


def _wait_for(url: str, process: subprocess.Popen[bytes]) -> None:
    direct, deadline = build_opener(ProxyHandler({})), time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        try:
            with direct.open(f"{url}/_stcore/health", timeout=2):
                return
        except OSError:
            time.sleep(0.1)
    raise RuntimeError("The server did not start.")


def find_chromium(playwright: Playwright) -> str | None:
    """The one named by CHROMIUM, one on the PATH, or Playwright's own."""
    places = [os.environ.get("CHROMIUM", ""), *_CHROMIUMS, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, places)), None)


def launch(playwright: Playwright, *flags: str) -> Browser:
    # Without a graphics card, Chromium draws WebGL in software only when it is told to.
    args = [*_QUIET, "--enable-unsafe-swiftshader", *flags]
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=args)
