"""What the server does around Streamlit."""

from playwright.sync_api import expect

from benchmarks.harness import serve
from benchmarks.meters import megabytes

FETCHED = "performance.getEntriesByType('resource').map((file) => [file.name, file.transferSize])"


def test_scripts_come_compressed_once_and_then_from_the_cache(visit, server):
    screen = visit()
    first = screen.page.evaluate(FETCHED)
    (plotly,) = [size for name, size in first if name.endswith("plotly.min.js")]
    assert 1e6 < plotly < 2e6
    screen.page.goto(f"{server.url}/?alpha=0.02")
    screen.shows(ready="true", alpha=0.02)
    assert sum(size for _, size in screen.page.evaluate(FETCHED)) < 100_000


def test_an_upload_past_the_budget_is_explained_and_the_last_one_stays(
    visit, monkeypatch, tmp_path
):
    with serve() as idle:
        monkeypatch.setenv("DESCENT_MEMORY_MB", str(round(megabytes(idle)) + 110))
    (large := tmp_path / "large.csv").write_text("x,y\n" + f"{'1' * 24},{'2' * 24}\n" * 999_000)
    with serve() as small:
        screen = visit("?dataset=upload", at=small, ready=False)
        screen.upload("a,b\n1,3\n2,6\n3,9\n").shows(ready="true", status="converged")
        screen.view.locator("input[type=file]").first.set_input_files(large)
        expect(screen.page.get_by_text("This needs about 50 MB of the server")).to_be_visible()
        expect(screen.page.get_by_text("In use: data.csv")).to_be_visible()
        screen.press("End").until("m", "Math.abs(v - 3) < 1e-3")
        screen.upload("a,b\n1,5\n2,10\n3,15\n", "next.csv")
        expect(screen.page.get_by_text("This needs about")).to_have_count(0)
        screen.shows(epoch=0, ready="true").press("End").until("m", "Math.abs(v - 5) < 1e-3")
