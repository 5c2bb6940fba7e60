import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_core import train
from linreg_ui.text import number
from tests.by_hand import read_table, redo_board

X = np.arange(1.0, 7)
Y = 2 * X + 1
EVERYTHING = "dataset=penguins&optimizer=adam&batch=8&decay=0.1&alpha=50&epochs=20&epoch=3"


def board(screen):
    return redo_board(screen.panel("board").locator(".de-html").inner_html())


def test_the_arrows_step_by_batch_and_each_board_can_be_redone(visit):
    screen = visit("step_by_step?dataset=six-points&optimizer=adam&batch=4&scaling=minmax&epochs=2")
    run = train(X, Y, 0.01, 3, optimizer="adam", batch_size=4, scaling="minmax")
    m, b = run.problem.scaler.to_line(run.path)
    for update in range(5):
        expect(screen.panel("board")).to_contain_text(
            f"Epoch {update // 2}, batch {update % 2 + 1}"
        )
        results = board(screen)
        assert [results["m"], results["b"]] == [[number(m[update + 1, 0])], [number(b[update + 1])]]
        assert len(read_table(screen.panel("table").inner_html())) == (4, 2)[update % 2] + 1
        screen.press("ArrowRight")
    screen.press("PageUp").shows(epoch=1).press("ArrowLeft").shows(epoch=0.5)


def test_years_get_the_digits_that_their_mean_cancels(visit):
    screen = visit("step_by_step?dataset=generator&offset=20000&batch=3&epoch=1")
    assert len(board(screen)["z"][0]) >= 4
    assert len(read_table(screen.panel("table").inner_html())[0][1]) > len("20,000.1")


@pytest.mark.parametrize("page", ["", "step_by_step"])
def test_one_step_is_one_epoch_in_a_long_run(visit, page):
    screen = visit(f"{page}?dataset=six-points&alpha=0.00001&epochs=100000&epoch=54321")
    m = train(X, Y, 1e-5, 100_000).m
    assert screen.shows(epoch=54321).read("m") == pytest.approx(m[54321], rel=1e-10)
    for _ in range(205):
        screen.press("ArrowLeft")
    assert screen.shows(epoch=54116).read("m") == pytest.approx(m[54116], rel=1e-10)
    screen.press("End").press("ArrowLeft").shows(epoch=99999)


def test_an_exported_page_steps_by_the_frames_that_it_has(visit, tmp_path):
    screen = visit("?dataset=six-points&alpha=0.00001&epochs=100000&epoch=99800")
    screen.button("Export").click()
    saved = screen.download("The player as one HTML file").rename(tmp_path / "descent.html")
    offline = visit(saved.as_uri()).shows(epoch=99800).press("ArrowLeft")
    offline.until("epoch", "v > 99000 && v < 99800")


def test_one_step_is_one_batch_in_a_run_of_many_updates(visit):
    screen = visit("step_by_step?dataset=penguins&batch=1&alpha=0.001&epochs=200&epoch=150")
    screen.shows(epoch=150).press("ArrowLeft")
    expect(screen.panel("board")).to_contain_text("Epoch 149, batch 342 of 342")
    assert board(screen)["m"]


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (390, 844)], ids=str)
def test_the_fullest_board_is_whole(visit, size):
    screen = visit(f"step_by_step?{EVERYTHING}", viewport={"width": size[0], "height": size[1]})
    hidden = "e => Math.max(e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight)"
    for panel in ("board", "table"):
        assert screen.panel(panel).locator(".de-html").evaluate(hidden) <= 1
