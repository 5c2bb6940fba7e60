"""After a reload, Back, Forward, a page switch or a restart, the tab shows what the user had."""

import os
import random
import re
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from benchmarks.harness import serve
from linreg_ui.state.labels import DATASETS as TITLES
from linreg_ui.state.pages import PAGES

SLOW = Path(__file__).with_name("slow_connection.js").read_text()
DATASETS = {**TITLES, "anscombe-1": "Anscombe's quartet"}
ALPHA = "Learning rate α"
IDLE = """() => !window.inFlight?.() && document.querySelector(
    "[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]")"""


def settle(screen):
    """Until nothing has been on its way for a while."""
    calm = 0
    while calm < 4:
        screen.page.wait_for_timeout(60)
        calm = calm + 1 if screen.page.evaluate(IDLE) else 0
    return screen


@contextmanager
def held(screen):
    """The server hears none of it until the end."""
    screen.page.evaluate("window.held = true")
    yield
    screen.page.evaluate("window.held = false")


def field(screen, label):
    return screen.page.get_by_label(label, exact=True)


class Walk:
    """A visitor who acts at random, and a plain model of what they should see."""

    def __init__(self, visit, seed, servers):
        self.random, self.servers = random.Random(seed), servers
        self.server = servers.enter_context(serve())
        self.screen = visit("?dataset=upload", ready=False, at=self.server, script=SLOW)
        self.page, self.dataset, self.place = "fit", "upload", 0
        # For the pages about one line and for "Many features": α, whether typed, and for what data.
        self.alphas = {"line": (None, False, None), "many": (None, False, None)}
        self.pins, self.points, self.uploaded, self.racing = [], 0, 0, False
        self.history, self.now, self.log = [self.entry()], 0, []
        expect(settle(self.screen).page.get_by_text("Upload a table")).to_be_visible()
        self.upload()
        self.meet_data()
        self.check()

    @property
    def scope(self):
        return "many" if self.page == "many_features" else "line"

    @property
    def alpha(self):
        return self.alphas[self.scope][0]

    def entry(self):
        """What the address of this page stands for."""
        if self.page == "lessons":
            return {"page": self.page, "place": self.place}
        own = {"racing": self.racing, "pins": list(self.pins)} if self.page == "compare" else {}
        return {"page": self.page, "dataset": self.dataset, "alpha": self.alpha, **own}

    def meet_data(self):
        """An α that was not typed is for the data that it came with."""
        if self.page != "lessons":
            alpha, typed, data = self.alphas[self.scope]
            now = self.dataset, self.uploaded * (self.dataset == "upload")
            self.alphas[self.scope] = alpha if typed or data in (None, now) else None, typed, now

    def step(self):
        has_alpha = self.page != "lessons" and (self.page != "compare" or self.racing)
        chances = {
            self.type_alpha: 3 * has_alpha,
            self.choose_data: 2 * (self.page != "lessons"),
            self.upload: 2 * (self.page != "lessons" and self.dataset == "upload"),
            self.draw: 5 * (self.page == "fit" and self.dataset == "points"),
            self.start_drawing: 20
            * (self.page == "fit" and self.dataset == "six-points" and not self.points),
            self.pin: 3
            * (self.page == "fit" and len(self.pins) < 5 and self.alpha not in (None, *self.pins)),
            self.click_through: 6 * (self.page == "lessons"),
            self.switch_page: 5,
            self.reload: 2,
            self.restart: 0.5,
            self.back: 3 * (self.now > 0),
            self.forward: 3 * (self.now < len(self.history) - 1),
        }
        (action,) = self.random.choices(list(chances), list(chances.values()))
        self.log.append(action.__name__)
        action()
        self.meet_data()
        if action in (self.back, self.forward, self.reload, self.restart):
            self.history[self.now] = self.entry()
        elif self.entry() != self.history[self.now]:
            self.history[self.now + 1 :] = [self.entry()]
            self.now += 1

    def type_alpha(self):
        alpha = self.random.randrange(1000, 9999) / 1e7
        self.screen.type(ALPHA, str(alpha).replace(".", self.random.choice(".,")))
        self.alphas[self.scope] = alpha, True, self.alphas[self.scope][2]

    def choose_data(self):
        keys = ["six-points", "anscombe-1", "upload", *["points"] * bool(self.points)]
        self.dataset = self.random.choice([key for key in keys if key != self.dataset])
        self.screen.select("Dataset", DATASETS[self.dataset])

    def upload(self):
        self.uploaded = 7 + len(self.log)
        self.screen.upload("a,b\n" + "".join(f"{i},{i * i % 11}\n" for i in range(self.uploaded)))

    def start_drawing(self):
        """It goes on with the α on screen."""
        self.alphas["line"] = self.alpha or 0.01, self.alphas["line"][1], None
        self.screen.button("Edit points").click()
        self.dataset, self.points = "points", 6

    def draw(self):
        self.screen.page.mouse.click(
            *self.screen.place("fit", self.points % 4 + 2.5, self.points // 4 - 1)
        )
        self.points += 1

    def pin(self):
        if not self.screen.button("Pin this run").is_visible():
            self.screen.page.get_by_text("More", exact=True).click()
        self.screen.button("Pin this run").click()
        self.page, self.racing, self.pins = "compare", True, [*self.pins, self.alpha]

    def click_through(self):
        presses = self.random.choices(["PageDown", "PageUp"], [5, 1], k=self.random.randint(1, 6))
        with held(self.screen):
            for key in presses:
                self.screen.press(key)
                self.place = min(29, max(0, self.place + (1 if key == "PageDown" else -1)))

    def switch_page(self):
        pages = ["fit", "fit", "step_by_step", "compare", "many_features", "lessons"]
        self.page = self.random.choice([page for page in pages if page != self.page])
        self.screen.go(PAGES[self.page].title)

    def reload(self):
        self.screen.page.reload()

    def restart(self):
        self.servers.close()
        self.screen.page.wait_for_function(f"!({IDLE})()")
        self.servers.enter_context(serve(port=urlsplit(self.server.url).port))

    def back(self):
        self.travel(-1)

    def forward(self):
        self.travel(1)

    def travel(self, steps):
        self.screen.page.evaluate(f"history.go({steps})")
        self.now += steps
        entry = deepcopy(self.history[self.now])
        self.page = entry.pop("page")
        if "alpha" in entry:
            alpha, typed = entry.pop("alpha"), self.alphas[self.scope][1]
            self.alphas[self.scope] = alpha, typed and alpha == self.alpha, None
        entry.pop("pins", None)
        vars(self).update(entry)

    def check(self):
        screen, page = settle(self.screen), self.screen.page
        expect(page.get_by_role("link", name=PAGES[self.page].title)).to_have_attribute(
            "aria-current", "page"
        )
        if self.page == "lessons":
            expect(screen.player.locator(".de-card strong")).to_contain_text(
                re.compile(rf"^{self.place // 2 + 1}/")
            )
            expect(screen.player.locator(".de-choices")).to_have_count(1 - self.place % 2)
        else:
            self.check_run()
        settle(screen.shows(ready="true"))
        # The first entry is the empty tab.
        with suppress(PlaywrightTimeout):  # It is written a moment after the answer.
            page.wait_for_function(f"history.length == {len(self.history) + 1}", timeout=5000)
        assert page.evaluate("history.length") == len(self.history) + 1

    def check_run(self):
        screen, page = self.screen, self.screen.page
        expect(page.get_by_role("combobox", name="Dataset")).to_have_value(DATASETS[self.dataset])
        rows = {"six-points": 6, "anscombe-1": 11, "upload": self.uploaded, "points": self.points}
        expect(screen.button(re.compile(rf"\b{rows[self.dataset]} rows"))).to_be_visible()
        if self.page == "compare":
            expect(screen.player.get_by_role("button", name="Remove run")).to_have_count(
                len(self.pins) * self.racing
            )
        elif self.alpha is None:
            # Streamlit fills a new field a moment after it appears.
            expect(field(screen, ALPHA)).not_to_have_value("")
            screen.shows(ready="true")
            assert float(field(screen, ALPHA).input_value()) == screen.read("alpha") >= 1e-3
        else:
            expect(field(screen, ALPHA)).to_have_value(str(self.alpha))
            screen.shows(alpha=self.alpha)


@pytest.mark.parametrize("seed", os.environ.get("WALKS", "1 2").split())
def test_a_random_walk_over_a_slow_connection_loses_nothing(visit, seed):
    with ExitStack() as servers:
        walk = Walk(visit, seed, servers)
        for _ in range(40):
            walk.step()
            try:
                walk.check()
            except AssertionError as error:
                error.add_note(f"After {walk.log}, at {walk.screen.page.url}, for {walk.entry()}")
                raise


def test_a_lesson_opened_on_its_page_keeps_the_place_and_the_pages_own_work(visit):
    screen = visit("?alpha=0.03", script=SLOW).go("Lessons")
    screen.page.get_by_text("9. Flat is not finished").click()
    expect(screen.player).to_contain_text("9/15")
    screen.button("Open on its page").click()
    settle(screen.shows(alpha="0.000005"))
    expect(field(screen, "Epochs")).to_have_value("200")
    screen.page.reload()
    expect(field(settle(screen), "Epochs")).to_have_value("200")
    screen.page.go_back()
    expect(screen.player).to_contain_text("9/15")
    screen.go("Fit a line").shows(alpha=0.03)
    screen.page.reload()
    settle(screen).go("Lessons")
    expect(screen.player).to_contain_text("9/15")


def test_a_links_orders_are_carried_out_once(visit):
    screen = visit("lessons?scene=a-hundred-steps&answer=3&epoch=37&present=1").shows(epoch=37)
    presenting = re.compile("de-presenting")
    expect(screen.player).to_have_class(presenting)
    screen.press("Escape").press("ArrowRight").shows(epoch=38).page.reload()
    expect(settle(screen).shows(epoch=38).player).not_to_have_class(presenting)
    screen.press("PageDown")
    expect(screen.player).to_contain_text("6/15")
    expect(screen.shows(epoch=0).player).not_to_have_class(presenting)

    screen = visit("compare?epoch=9").shows(epoch=9).select("Race", "Optimizers")
    expect(screen.player).to_contain_text("RMSProp")
    screen.shows(epoch=0)


def test_a_field_that_the_server_has_changed_is_not_undone_by_a_late_message(visit):
    screen = visit(script=SLOW).select("Dataset", "King County")
    screen.page.wait_for_timeout(150)
    with held(screen):
        screen.page.wait_for_timeout(1500)
        screen.page.get_by_text("More", exact=True).click()
    settle(screen).shows(status="converged", alpha=0.05)
    expect(field(screen, ALPHA)).to_have_value("0.05")


def test_the_dark_theme_reaches_a_page_that_is_loaded_directly(visit, server):
    screen = visit()
    screen.page.get_by_test_id("stMainMenu").click()
    screen.page.get_by_role("menuitemradio", name="Dark").click()
    expect(screen.player).to_have_css("background-color", "rgb(15, 20, 27)")
    settle(screen).page.goto(f"{server.url}/compare")
    expect(screen.player).to_have_css("background-color", "rgb(15, 20, 27)")


def test_forgotten_data_is_gone_from_the_tab_and_another_tab_never_had_it(visit, server):
    screen = visit("?dataset=upload", ready=False).upload("a,b\n1,2\n2,5\n3,7\n", "staff.csv")
    stored = "JSON.stringify(sessionStorage)"
    assert "staff.csv" in settle(screen.shows(ready="true")).page.evaluate(stored)
    other = screen.page.context.new_page()
    other.goto(screen.page.url)
    expect(other.get_by_text("Upload a table in the sidebar")).to_be_visible()
    screen.button("Forget my data").click()
    expect(screen.button("6 rows")).to_be_visible()
    assert not re.search("staff|part ", settle(screen).page.evaluate(stored))


def test_the_picture_comes_back_as_it_was_left(visit):
    screen = visit().press("ArrowRight").press("ArrowRight").shows(epoch=2)
    screen.button("Log").click()
    screen.page.get_by_label("Speed").select_option("4")
    settle(screen).page.reload()
    expect(settle(screen).shows(epoch=2).button("Log")).to_have_attribute("aria-pressed", "true")
    expect(screen.page.get_by_label("Speed")).to_have_value("4")
    settle(screen.select("Dataset", "Palmer penguins").shows(epoch=0)).page.go_back()
    screen.shows(epoch=2).go("Lessons").button("Open on its page").click()
    expect(screen.button("Back to my work")).to_be_visible()
    settle(screen).page.reload()
    settle(screen).button("Back to my work").click()
    screen.shows(epoch=2, alpha=0.01)


def test_a_frame_keeps_its_work_when_the_course_page_is_reloaded(visit, server, course_page):
    screen = visit(course_page(f"{server.url}/?embed=true&epochs=50"), ready=False)
    screen.view = screen.page.frame_locator("iframe")
    screen.button("Edit points").click()
    expect(screen.panel("fit")).to_contain_text("Your points")
    screen.type(ALPHA, 0.03).shows(alpha=0.03, ladder="true").page.wait_for_timeout(500)
    screen.page.reload()
    expect(screen.shows(alpha=0.03).panel("fit")).to_contain_text("Your points")
