"""The main job in Firefox. Playwright drives only its own build of it, so Selenium does."""

import os
import shutil

import numpy as np
import pytest
from pytest import approx
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from linreg_core import train

X = np.arange(1.0, 7)
SIX = "?dataset=six-points"


@pytest.fixture(scope="module")
def driver():
    program, gecko = shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and gecko):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox or geckodriver is missing")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(gecko)) as firefox:
        firefox.set_window_size(1280, 860)
        yield firefox


class Fox:
    def __init__(self, driver):
        self.driver = driver

    def wait(self, test):
        return WebDriverWait(self.driver, 60, 0.1).until(lambda _: test())

    def find(self, selector):
        return self.wait(lambda: self.driver.find_elements("css selector", selector))[0]

    @property
    def facts(self):
        script = "return {...document.querySelector('[data-testid=player]')?.dataset}"
        return self.driver.execute_script(script)

    @property
    def line(self):
        return float(self.facts["m"]), float(self.facts["b"])

    def shows(self, **facts):
        self.wait(
            lambda: {name: str(to) for name, to in facts.items()}.items() <= self.facts.items()
        )
        return self

    def press(self, key):
        ActionChains(self.driver).send_keys(key).perform()
        return self

    def type(self, label, text):
        field = self.find(f'input[aria-label="{label}"]')
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text, Keys.ENTER)
        self.driver.execute_script("document.activeElement.blur()")
        return self


@pytest.fixture
def fox(driver, server):
    def open_(link):
        driver.switch_to.new_window("tab")
        driver.get(f"{server.url}/{link}")
        return Fox(driver)

    yield open_
    assert not driver.find_elements("css selector", "[data-testid=stException]")
    driver.close()
    driver.switch_to.window(driver.window_handles[0])


def test_the_six_points_play_to_the_textbook_line(fox):
    screen = fox(SIX).shows(ready="true", epoch=100, playing="false")
    assert screen.line == approx((2.08188, 0.64946), abs=5e-6)
    painted = """const canvas = document.querySelector('[data-panel=fit] .de-marks');
        return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
            .data.some(Boolean)"""
    assert screen.driver.execute_script(painted)


def test_typed_settings_and_keys_outlast_a_reload(fox):
    screen = fox(SIX).shows(ready="true").type("Learning rate α", "0,03").shows(alpha=0.03)
    screen.press(Keys.HOME).press(Keys.RIGHT).press(Keys.RIGHT).shows(epoch=2, playing="false")
    screen.wait(lambda: "alpha=0.03" in screen.driver.current_url)
    screen.driver.refresh()
    run = train(X, 2 * X + 1, 0.03)
    assert screen.shows(alpha=0.03, epoch=2).line == approx((run.m[2], run.b[2]))


def test_a_drag_of_alpha_past_the_limit_diverges(fox):
    screen = fox(SIX).shows(ladder="true")
    slider = screen.find('input[aria-label="Alpha slider"]')
    ActionChains(screen.driver).drag_and_drop_by_offset(
        slider, slider.size["width"] // 2 - 4, 0
    ).perform()
    screen.shows(status="diverged").wait(lambda: "alpha=" in screen.driver.current_url)


def test_an_upload_ends_on_its_line_and_outlasts_a_reload(fox, tmp_path):
    (file := tmp_path / "mine.csv").write_text("a;b\n1;2,5\n2;4,5\n3;6,5\n5;10,5\n")
    screen = fox("?dataset=upload")
    screen.find("input[type=file]").send_keys(str(file))
    screen.shows(ready="true", status="converged").press(Keys.END).shows(playing="false")
    screen.wait(
        lambda: "part upload0" in str(screen.driver.execute_script("return {...sessionStorage}"))
    )
    screen.driver.refresh()
    assert screen.shows(ready="true", playing="false").line == approx((2, 0.5), abs=1e-3)
