"""At each size of screen, nothing in the player overlaps, spills or is cut off."""

import numpy as np
import pytest
from playwright.sync_api import expect

SIZES = [(1024, 768), (1280, 720), (1920, 1080), (390, 844)]
LINKS = [
    "?dataset=diamonds",
    "?dataset=king-county&alpha=5",
    "step_by_step?dataset=six-points",
    "compare?dataset=diamonds",
    "compare?dataset=penguins&race=optimizers",
    "compare?dataset=diamonds&view=sweep",
    "compare?dataset=diamonds&view=shapes",
    "many_features?dataset=king-county",
    "many_features?dataset=king-county&features=floors&features=view",
    "lessons",
    "check_my_result?dataset=six-points&mistake=wrong_sign",
]
FAULTS = """(root) => {
  const box = (node) => node.getBoundingClientRect();
  const all = (parent, selector) => [...parent.querySelectorAll(selector)].filter(
    (node) => node.checkVisibility() && box(node).width && box(node).height);
  const name = (node) => `${node.className.baseVal ?? node.className} "${node.textContent}"`;
  const faults = [];
  const within = (node, frame) => {
    const [a, b] = [box(node), frame];
    if (Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 2)
      faults.push(`sticks out: ${name(node)}`);
  };
  const apart = (nodes) => nodes.forEach((one, i) => nodes.slice(0, i).forEach((other) => {
    const [a, b] = [box(one), box(other)];
    if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3)
      faults.push(`overlap: ${name(one)} and ${name(other)}`);
  }));
  const phone = innerWidth < 760;
  within(root, { left: 0, top: -1e9, right: innerWidth, bottom: phone ? 1e9 : innerHeight });
  const holders = ".de-html, .de-controls, .de-readout, .de-bar, .de-title, .de-legend";
  for (const node of [root, ...all(root, holders)])
    if (node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 9)
      faults.push(`cut off: ${name(node).slice(0, 90)}`);
  apart(all(root, ".de-card, .de-header, .de-panel" + (phone ? "" : ", .de-controls")));
  for (const panel of all(root, ".de-panel")) {
    const texts = all(panel, ".de-plot text");
    texts.forEach((text) => within(text, box(panel.querySelector(".de-body"))));
    apart(texts);
    apart([...all(panel, ".de-bar > *"), ...all(panel, ".de-body")]);
  }
  return faults;
}"""


def faults_by_size(screen):
    found = {}
    for width, height in SIZES:
        screen.page.set_viewport_size({"width": width, "height": height})
        # The sidebar slides, and the charts follow it. A fault is what stays after that.
        screen.page.wait_for_timeout(500)
        for _ in range(20):
            found[width] = screen.player.evaluate(FAULTS)
            if not found[width]:
                break
            screen.page.wait_for_timeout(250)
    return {width: faults for width, faults in found.items() if faults}


@pytest.mark.parametrize("link", LINKS)
def test_the_player_is_whole(visit, link):
    assert not (faults := faults_by_size(visit(link).press("End"))), str(faults)


@pytest.mark.parametrize("page", ["", "many_features"])
def test_the_player_is_whole_with_long_column_names(visit, page):
    names = [f"{word} of the whole household in the year before the survey" for word in "ABC"]
    rows = np.random.default_rng(0).normal(-5e4, 2e4, (40, 3)).round()
    table = "\n".join(",".join(map(str, row)) for row in [names, *rows])
    screen = visit(f"{page}?dataset=upload", ready=False).upload(table).shows(ready="true")
    assert not (faults := faults_by_size(screen)), str(faults)


def test_a_race_on_a_phone_names_its_runs_above_the_picture(visit):
    screen = visit("compare?race=optimizers", viewport={"width": 390, "height": 844})
    expect(screen.player.locator(".de-header").get_by_text("Adam").last).to_be_in_viewport()
    expect(screen.panel("fit")).to_be_in_viewport()
