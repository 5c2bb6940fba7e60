"""Records docs/demo.gif from the real app: python -m docs.record_demo"""

import base64
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import launch, serve
from linreg_io.export.clip import gif_from

_SCRUB_STEPS = 44


def main() -> None:
    with serve() as server, sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(server.url)
        page.wait_for_selector("[data-ready=true][data-ladder=true]")
        page.wait_for_timeout(1000)
        scrubber, shots = page.get_by_role("slider", name="Epoch"), []
        end = int(scrubber.get_attribute("max") or 0)
        for step in range(_SCRUB_STEPS + 1):
            scrubber.fill(str(end * step // _SCRUB_STEPS))
            scrubber.blur()
            shots.append(page.screenshot())
    frames = [f"data:image/png;base64,{base64.b64encode(shot).decode()}" for shot in shots]
    Path(__file__).with_name("demo.gif").write_bytes(gif_from(frames))


if __name__ == "__main__":
    main()
