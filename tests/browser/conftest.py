import os
import subprocess
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import find_chromium, launch, serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        if not find_chromium(started):
            with suppress(subprocess.TimeoutExpired):
                subprocess.run(
                    [sys.executable, "-m", "playwright", "install", "chromium"], timeout=600
                )
        if not find_chromium(started):
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("no Chromium was found or could be installed, so the browser tests did not run")
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    with launch(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="package")
def server():
    with serve() as running:
        yield running


@pytest.fixture
def course_page(tmp_path):
    """Gives the address of a page on another origin that has a link in a frame."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as course:
        Thread(target=course.serve_forever, daemon=True).start()

        def framing(link):
            frame = f'<iframe src="{link}" width=1270 height=700></iframe>'
            (tmp_path / "index.html").write_text(f"<body style=margin:0>{frame}")
            return f"http://127.0.0.1:{course.server_port}/"

        yield framing
        course.shutdown()


class Screen:
    """One visitor's tab. `player` is the root that tells what is drawn."""

    def __init__(self, page):
        self.page = page
        self.view = page

    @property
    def player(self):
        return self.view.get_by_test_id("player")

    def shows(self, **facts):
        for name, value in facts.items():
            expect(self.player).to_have_attribute(
                f"data-{name}", value if hasattr(value, "pattern") else str(value)
            )
        return self

    def read(self, name):
        return float(self.player.get_attribute(f"data-{name}"))

    @property
    def line(self):
        return self.read("m"), self.read("b")

    def until(self, name, test):
        """Wait until a number on the player passes a JavaScript test, such as "v > 3"."""
        self.page.wait_for_function(
            f"(v => {test})(+document.querySelector('[data-testid=player]').dataset.{name})"
        )
        return self

    def press(self, key):
        self.page.keyboard.press(key)
        return self

    def button(self, name):
        return self.view.get_by_role("button", name=name)

    def type(self, label, value):
        field = self.view.get_by_label(label, exact=True)
        field.fill(str(value))
        field.press("Enter")
        return self

    def select(self, label, option):
        self.view.get_by_role("combobox", name=label).click()
        self.view.get_by_role("combobox", name=label).fill(option)
        self.view.get_by_role("option", name=option).click()
        return self

    def upload(self, content, name="data.csv"):
        file = {"name": name, "mimeType": "text/csv", "buffer": content.encode()}
        # An uploader that has been replaced stays, hidden, until the page is complete.
        self.view.locator(".stFileUploader:visible input[type=file]").last.set_input_files(file)
        return self

    def go(self, title):
        self.view.get_by_role("link", name=title).click()
        return self

    def panel(self, name):
        return self.view.locator(f"[data-panel={name}]")

    def place(self, panel, x, y):
        """Where Plotly puts a point of a flat panel, in the window's pixels."""
        return (
            self.panel(panel)
            .locator(".de-plot")
            .evaluate(
                """(plot, [x, y]) => {
                const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
                const along = (axis, value) => axis._offset + axis.d2p(value);
                return [box.left + along(xaxis, x), box.top + along(yaxis, y)];
            }""",
                [x, y],
            )
        )

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=6)
        mouse.up()

    def download(self, name):
        with self.page.expect_download(timeout=90_000) as caught:
            self.button(name).click()
        return caught.value.path()


@pytest.fixture
def visit(browser, server):
    """Opens the app. Afterwards, no tab may have thrown an error or asked another host.

    The default link chooses nothing, and so shows the six points. The bare address is "".
    """
    contexts, faults = [], []

    def open_(path="?v=1", ready=True, at=None, using=None, script="", **options):
        options = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"} | options
        contexts.append((using or browser).new_context(**options))
        page = contexts[-1].new_page()
        page.add_init_script(script or ";")
        page.on("pageerror", lambda error: faults.append(f"{error.message} {error.stack}"))
        local = ("http://127.0.0.1:", "blob:", "data:", "file:")
        page.on(
            "request", lambda request: request.url.startswith(local) or faults.append(request.url)
        )
        page.goto(path if "://" in path else f"{(at or server).url}/{path}")
        return Screen(page).shows(ready="true") if ready else Screen(page)

    yield open_
    for context in contexts:
        with suppress(Exception):
            for page in context.pages:
                faults += page.get_by_test_id("stException").all_inner_texts()
            context.close()
    assert not faults
