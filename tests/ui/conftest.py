import html
import json
import re
import struct
from urllib.parse import parse_qs

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from linreg_io.datasets import ROOT


def unpack(packet):
    """Read a packet as the browser does."""
    (length,) = struct.unpack_from("<Q", packet)

    def revive(value):
        if "$array" not in value:
            return value
        width, offset, count = value["$array"]
        return np.frombuffer(packet, f"<f{width}", count, 8 + length + offset)

    return json.loads(packet[8 : 8 + length], object_hook=revive)


class App:
    """The app in AppTest, with a view of what it sent to the player."""

    def __init__(self, link=None, page="fit"):
        """Without a link it shows the six points. The bare address is the link ""."""
        link = "dataset=six-points" * (page == "fit") if link is None else link
        self.at = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        if page != "fit":
            self.at.switch_page(f"pages/{page}.py")
        query = parse_qs(link, keep_blank_values=True)
        self.at.query_params.update(query)
        self.run()

    def run(self):
        self.at.run()
        assert not self.at.exception, self.at.exception[0].stack_trace
        return self

    def widget(self, kind, label):
        (found,) = [w for w in getattr(self.at, kind) if w.label.startswith(label)]
        return found

    def type(self, label, value):
        self.widget("text_input", label).set_value(str(value))
        return self.run()

    def value(self, label):
        return float(self.widget("text_input", label).value)

    def select(self, label, value):
        self.widget("selectbox", label).set_value(value)
        return self.run()

    @property
    def columns(self):
        return self.tab.experiment.settings.x, self.tab.experiment.settings.y

    def choose_column(self, axis, name):
        """From the list, or where two columns have none, by swapping."""
        if any(box.label == axis for box in self.at.selectbox):
            return self.select(axis, name)
        return self if self.columns["xy".index(axis)] == name else self.click("Swap")

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def upload(self, content, name="data.csv"):
        content = content.encode() if isinstance(content, str) else content
        self.at.file_uploader[0].set_value((name, content, "text/csv"))
        return self.run()

    def unfold(self, *labels):
        self.session.views |= dict.fromkeys(labels, True)
        return self.run()

    def section(self, title):
        self.session.views["results"] = title
        return self.run()

    def go(self, page):
        self.at.switch_page(f"pages/{page}.py")
        self.at.query_params.clear()
        return self.run()

    def fix(self):
        """Press the verdict's button, which lives in the player."""
        gesture = re.search(r'data-send="([^"]*)"', self.scene["header"])[1]
        self.session.choose(json.loads(html.unescape(gesture))["choose"])
        return self.run()

    @property
    def tab(self):
        return self.at.session_state["tab"]

    @property
    def session(self):
        return self.tab.session

    @property
    def scene(self):
        return unpack(self.tab.packets[0])

    @property
    def ladder(self):
        return unpack(self.tab.packets[1])

    @property
    def marks(self):
        """Those of the α slider."""
        return {mark["kind"]: mark["value"] for mark in self.scene["sliders"][0]["marks"]}

    @property
    def track(self):
        return self.scene["tracks"][0]

    @property
    def line(self):
        return self.track["m"][-1], self.track["b"][-1]

    @property
    def text(self):
        kinds = ("error", "warning", "info", "success", "markdown", "caption")
        shown = " ".join(element.value for kind in kinds for element in getattr(self.at, kind))
        return shown.replace("\\", "").replace("\u2060", "")


@pytest.fixture
def app():
    return App
