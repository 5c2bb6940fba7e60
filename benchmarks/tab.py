"""A browser tab that uses the app as a person does, while stopwatch.js takes the times."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Locator, Page, WebSocket

from benchmarks.harness import ROOT

BASELINES = ROOT / "benchmarks" / "baselines"
REPEATS = 5
ALPHA = "Learning rate α"
_IDLE = """() => {
  const player = document.querySelector("[data-testid=player]");
  const slider = player?.querySelector(".de-alpha:not([hidden])");
  return document.querySelector("[data-test-script-state=notRunning]")
    && (!player || player.dataset.ready === "true")
    && (!slider || player.dataset.ladder === "true");
}"""


def shown(expression: str) -> str:
    """A script that reads something from the `player`, once all its panels are drawn."""
    return f"stopwatch.shown((player) => {expression})"


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.player = page.get_by_test_id("player")
        self.socket_bytes = self.requests = 0
        page.on("request", self._count_request)

    def _count_request(self, _: object) -> None:
        self.requests += 1

    def watch_socket(self, socket: WebSocket) -> None:
        def count(payload: bytes | str) -> None:
            self.socket_bytes += len(payload)

        socket.on("framesent", count)
        socket.on("framereceived", count)

    def settle(self) -> None:
        """Wait until the server and the page have done all their work."""
        self.page.wait_for_function(_IDLE)
        self.page.wait_for_timeout(100)

    def rest(self, key: str = "Home") -> None:
        """Pause the player on its first epoch, or with End on its last."""
        self.player.wait_for()
        self.settle()
        self.page.evaluate("document.activeElement.blur()")
        self.page.keyboard.press(key)
        self.page.evaluate("stopwatch.rendered()")

    def first(self, moment: str) -> float:
        """Milliseconds from the start of the navigation."""
        return float(self.page.evaluate(f"stopwatch.firsts.{moment}"))

    def during(self, script: str, act: Callable[[], object]) -> Any:
        """Start a measurement, act, and wait for the measurement's result."""
        self.page.evaluate(f"() => {{ window.result = {script}; }}")
        act()
        return self.page.evaluate("window.result")

    def response(self, event: str, read: str, act: Callable[[], object]) -> float:
        """Milliseconds from the `event` that `act` causes to a picture where `read` differs."""
        elapsed = self.during(f"stopwatch.response('{event}', () => {read})", act)
        self.settle()
        return float(elapsed)

    def press(self, key: str, read: str) -> float:
        return self.response("keydown", read, partial(self.page.keyboard.press, key))

    def field(self, label: str) -> Locator:
        return self.page.get_by_label(label, exact=True)

    def type(self, label: str, value: float, read: str) -> float:
        self.field(label).fill(f"{value:g}")
        return self.press("Enter", read)

    def type_alphas(self, read: str = shown("player.dataset.alpha"), count: int = REPEATS) -> float:
        """The median over new values, so that no cache can hold an answer."""
        alpha = float(self.field(ALPHA).input_value())
        return median(self.type(ALPHA, alpha * 0.9 ** (n + 1), read) for n in range(count))

    def point(self, selector: str, across: float, down: float = 0.5) -> None:
        """Move the mouse to a place in an element, given in shares of its size."""
        box = self.player.locator(selector).bounding_box()
        if box is None:
            raise RuntimeError(f"{selector} is not on screen.")
        self.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])

    def upload(self, path: Path) -> float:
        """Milliseconds from choosing the file to the whole picture."""
        chooser = self.page.locator("input[type=file]").first
        chooser.wait_for(state="attached")
        self.settle()
        return self.response("change", shown("true"), partial(chooser.set_input_files, path))


@contextmanager
def open_tab(
    browser: Browser, url: str, size: tuple[int, int] = (1280, 720), traffic: bool = False
) -> Iterator[Tab]:
    """A new visitor with an empty cache. Counting the socket's `traffic` slows its messages."""
    with browser.new_context(viewport={"width": size[0], "height": size[1]}) as context:
        context.set_default_timeout(60_000)
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        tab = Tab(context.new_page())
        if traffic:
            tab.page.on("websocket", tab.watch_socket)
        tab.page.goto(url, wait_until="commit")
        yield tab
