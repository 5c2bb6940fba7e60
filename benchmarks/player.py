"""The player beside plain Plotly. Run with `python -m benchmarks.player`."""

from collections.abc import Callable
from functools import partial
from statistics import median
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import ROOT, launch, serve
from benchmarks.tab import BASELINES, REPEATS, Tab, open_tab, shown
from benchmarks.tables import print_head, print_row

REAL_ESTATE = ROOT.parent / "shared" / "reference" / "Real estate.csv"
PLAYS = 3
HOUSES = "dataset=king-county&scaling=standardize"
LONG_RUN = f"{HOUSES}&alpha=0.001&epochs=10000"
SIX_RUNS = urlencode(
    [("run", f"alpha={n / 2000}&epochs=10000&scaling=standardize") for n in range(1, 7)]
)
SCENES = {
    # On standardised x the limit on α is 1.
    "zig-zag, 10,000 epochs": f"?{HOUSES}&alpha=0.9998&epochs=10000",
    "stochastic, 21,613 rows × 4 epochs": f"?{HOUSES}&alpha=0.001&epochs=4&batch=1",
    "six racing runs, 10,000 epochs": f"compare?{LONG_RUN}&race=own&{SIX_RUNS}",
    "blackboard, 10,000 epochs": f"step_by_step?{LONG_RUN}",
    "Many features, King County, 10,000 epochs": "many_features?dataset=king-county&epochs=10000",
    "1,000,000 rows × 10,000 epochs": "?dataset=generator&size=1000000&epochs=10000",
}
SHORT_RUN = f"{HOUSES}&alpha=0.01&epochs=300"
START, LIFT, TILT = (
    f".de-handle[data-handle={kind}]:visible" for kind in ("start", "lift", "tilt")
)
# The link, what is held, its way in pixels, and what the player must show anew after each move.
DRAGS = {
    "α drag": (LONG_RUN, ".de-alpha input", (110, 0), "alpha"),
    "μ drag": (f"{SHORT_RUN}&optimizer=momentum", ".de-momentum input", (-45, 0), "momentum"),
    "start drag": (LONG_RUN, START, (160, -80), "loss"),
    "start drag, Adam": (f"{HOUSES}&optimizer=adam", START, (160, -80), "loss"),
    "line lifted": (LONG_RUN, LIFT, (0, -100), "loss"),
    "line tilted": (LONG_RUN, TILT, (0, -100), "loss"),
}


def print_plays(
    case: str, tab: Tab, play: Callable[[], list[float]], target: str = "58, no traffic"
) -> None:
    if not tab.socket_bytes:
        raise RuntimeError("The page has loaded, yet no traffic was counted.")
    socket_bytes, requests = tab.socket_bytes, tab.requests
    gaps = [np.diff(play()) for _ in range(PLAYS)]
    rate, worst = median(1000 / gap.mean() for gap in gaps), max(gap.max() for gap in gaps)
    print_row(case, rate, worst, tab.socket_bytes - socket_bytes, tab.requests - requests, target)


def print_player(case: str, tab: Tab) -> None:
    """Whole runs, since a frame costs most when the trail is longest. At 4× they take 3 s."""

    def play() -> list[float]:
        tab.rest()
        return list(tab.during("stopwatch.playerFrames()", partial(tab.page.keyboard.press, " ")))

    tab.rest()
    tab.player.get_by_label("Speed", exact=True).select_option("4")
    print_plays(case, tab, play)


def print_animation(tab: Tab) -> None:
    button = tab.page.locator(".updatemenu-button")
    button.wait_for()
    tab.settle()
    script, press = "stopwatch.plotlyFrames(3000)", partial(button.dispatch_event, "click")
    print_plays("the same as Plotly animation frames", tab, lambda: tab.during(script, press), "–")


def use_preset(tab: Tab, read: str = shown("player.dataset.alpha")) -> float:
    tab.upload(REAL_ESTATE)
    tab.rest()
    button = tab.page.get_by_role("button", name="Use the textbook set-up")
    return tab.response("click", read, button.click)


def frame_rates(browser: Browser, app: str, baseline: str) -> None:
    columns = "frames/s", "worst frame, ms", "websocket bytes", "HTTP requests", "target"
    print_head("Play", "scene", *columns)
    visit = partial(open_tab, browser, traffic=True)
    with visit(f"{app}/?{LONG_RUN}") as tab:
        print_player("four panels, 21,613 rows × 10,000 epochs", tab)
    with visit(f"{baseline}/?animate=1") as tab:
        print_animation(tab)
    with visit(f"{app}/?{LONG_RUN}", (1920, 1080)) as tab:
        print_player("four panels at 1920×1080", tab)
    for case, link in SCENES.items():
        with visit(f"{app}/{link}") as tab:
            print_player(case, tab)
    if REAL_ESTATE.exists():
        with visit(f"{app}/many_features?dataset=upload") as tab:
            use_preset(tab)
            print_player("Many features, Real estate preset", tab)


def typed_alpha(browser: Browser, app: str, baseline: str) -> None:
    columns = "player, ms", "`st.plotly_chart`, ms", "speed-up", "target"
    print_head("Typed α to new picture, 21,613 rows", "epochs", *columns)
    for epochs in (100, 10_000):
        with open_tab(browser, f"{app}/?{HOUSES}&alpha=0.001&epochs={epochs}") as tab:
            tab.rest("End")
            ours = tab.type_alphas()
        with open_tab(browser, f"{baseline}/?epochs={epochs}") as tab:
            tab.page.wait_for_function("stopwatch.title(4)")
            tab.settle()
            theirs = tab.type_alphas("stopwatch.title(4)")
        print_row(epochs, ours, theirs, f"{theirs / ours:.1f}×", "6×")


def drag(tab: Tab, held: str, way: tuple[float, float], steps: int = 40) -> None:
    """Take an element by its middle, and move it by `way`, in pixels."""
    box, mouse = tab.player.locator(held).last.bounding_box(), tab.page.mouse
    if box is None:
        raise RuntimeError(f"{held} is not on screen.")
    middle = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    mouse.move(*middle.tolist())
    mouse.down()
    # The first move has to be longer than a click's wobble.
    for share in np.linspace(0.15, 1, steps):
        mouse.move(*(middle + share * np.array(way)).tolist())
        tab.page.evaluate("stopwatch.rendered()")
    mouse.up()


def print_drags(browser: Browser, app: str) -> None:
    for name, (link, held, way, fact) in DRAGS.items():
        with open_tab(browser, f"{app}/?{link}") as tab:
            tab.rest("End" if fact in ("alpha", "momentum") else "Home")
            tab.page.wait_for_selector("[data-starts=true]")
            moves = tab.during(f"stopwatch.drag('{fact}')", partial(drag, tab, held, way))
            delays, followed = zip(*moves, strict=True)
            case = f"{name}: {sum(followed)} of {len(followed)} moves shown in the next frame"
            print_times(case, list(delays), "one frame")


def print_times(case: str, times: list[float], target: str) -> None:
    print_row(case, median(times), max(times), target)


def gestures(browser: Browser, app: str) -> None:
    print_head("Input to picture", "gesture", "median, ms", "worst, ms", "target")
    print_drags(browser, app)
    with open_tab(browser, f"{app}/step_by_step?{LONG_RUN}") as tab:
        tab.rest()
        steps = [tab.press("ArrowRight", shown("player.dataset.epoch")) for _ in range(2 * REPEATS)]
        print_times("a step on the blackboard", steps, "115 ms")
    if not REAL_ESTATE.exists():
        print_row("Real estate preset: not measured, the table is missing", "–", "–", "250 ms")
        return
    moments = {
        "figures and flat panels": "document.querySelector('[data-testid=player]').dataset.alpha",
        "with the 3D surface": shown("player.dataset.alpha"),
    }
    for moment, read in moments.items():
        clicks = []
        for _ in range(REPEATS):
            with open_tab(browser, f"{app}/many_features?dataset=upload") as tab:
                clicks.append(use_preset(tab, read))
        print_times(f"Real estate preset, {moment}", clicks, "250 ms")


def main() -> None:
    with (
        serve() as app,
        serve(BASELINES / "four_panels.py") as baseline,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        frame_rates(browser, app.url, baseline.url)
        typed_alpha(browser, app.url, baseline.url)
        gestures(browser, app.url)


if __name__ == "__main__":
    main()
