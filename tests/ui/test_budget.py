"""The memory budget, taking turns, and the limits on the work of a whole page."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.parse import urlencode

import pytest

from linreg_core import train
from linreg_core.descent import watching
from linreg_io import read_table
from linreg_ui import budget, turns
from linreg_ui.budget import MB, NoRoom, require, room_for
from linreg_ui.turns import Job

MILLION = "dataset=generator&size=1000000"
SWEEP = f"{MILLION}&view=sweep&batch=999999&alpha=0.01"


@pytest.fixture
def free(monkeypatch):
    """Sets how many megabytes of the budget are not in use."""
    monkeypatch.setattr(budget, "in_use", lambda: 300 * MB)
    return lambda megabytes: monkeypatch.setattr(budget, "total", (300 + megabytes) * MB)


def test_work_that_cannot_fit_is_told_what_it_needs_and_what_to_reduce(free):
    free(100)
    require(100 * MB, "")
    with pytest.raises(NoRoom, match=r"about 101 MB .* 100 MB are free\. Use less\."):
        require(101 * MB, "Use less.")


def test_what_stays_in_memory_leaves_room_for_work(free):
    free(100)
    with pytest.raises(NoRoom):
        require(61 * MB, "", lasting=True)
    require(60 * MB, "", lasting=True)


def test_jobs_that_fit_only_one_at_a_time_take_turns(free):
    free(100)
    waiting = Event()

    def second():
        with watching(lambda _: waiting.set()), room_for(70 * MB, ""):
            return "done"

    with ThreadPoolExecutor() as pool:
        with room_for(70 * MB, ""):
            later = pool.submit(second)
            assert waiting.wait(30)
            assert not later.done()
            pool.submit(require, 30 * MB, "").result(30)
        assert later.result(30) == "done"


def test_a_claim_inside_a_claim_never_waits_and_a_failure_gives_all_back(free):
    free(100)
    with pytest.raises(NoRoom), room_for(70 * MB, ""), room_for(70 * MB, ""):
        pass
    require(100 * MB, "")


def test_reading_that_takes_far_more_than_it_said_is_ended(free, monkeypatch):
    free(100)
    with pytest.raises(NoRoom, match="Use less"), room_for(10 * MB, "Use less.", lasting=True):
        monkeypatch.setattr(budget, "in_use", lambda: 365 * MB)
        read_table("x,y\n1,2\n2,4\n")


def test_only_one_slow_job_computes_at_a_time():
    inside, most = set(), []

    def work(name):
        with Job(check=lambda: None) as job:
            for _ in range(5):
                job.give_way()
                inside.add(name)
                time.sleep(0.003)
                most.append(len(inside))
                inside.remove(name)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, "abcd"))
    assert most == [1] * 20


def test_a_job_that_waits_for_its_turn_can_be_ended():
    def leave():
        raise KeyboardInterrupt

    with Job(check=lambda: None) as first:
        first.give_way()
        with pytest.raises(KeyboardInterrupt), Job(check=leave) as second:
            second.give_way()
    with Job(check=lambda: None) as third:
        third.give_way()


def test_a_file_that_finds_no_room_costs_nobody_their_data(app, free):
    free(100)
    other = app("dataset=upload").upload("a,b\n1,2\n2,4\n3,6\n")
    page = app("dataset=upload").upload("a,b\n1,3\n2,6\n3,9\n")
    page.upload("x,y\n" + "1234.5,6789.5\n" * 900_000, "large.csv")
    assert "Use a file with fewer rows or columns." in page.text
    assert page.line == pytest.approx((3, 0), abs=1e-3)
    assert other.type("Initial b", 1).line == pytest.approx((2, 0), abs=1e-3)
    assert all(file.fits_in_tab for file in page.session.imports["upload"].files)


def test_a_full_server_turns_new_visitors_away_and_serves_those_who_are_here(app, free):
    free(100)
    here = app()
    free(35)
    assert "Too many visitors" in app().text
    assert here.type("Learning rate α", 0.02).scene["alpha"] == 0.02


@pytest.mark.parametrize(
    ("link", "name", "remedy"),
    [
        (f"{MILLION}&data_seed=7", "fit", "Generate fewer points."),
        ("epochs=100000", "many_features", "Use fewer rows"),
    ],
)
def test_a_link_that_finds_no_room_says_what_to_reduce(app, free, link, name, remedy):
    free(44)
    assert remedy in app(link, name).text


def test_a_hall_on_one_generator_shares_its_table(app):
    first, second, third = (app(f"dataset=generator&data_seed={seed}") for seed in (1, 1, 2))
    assert first.session.dataset is second.session.dataset is not third.session.dataset


def test_the_largest_batches_fit_in_a_part_of_the_budget(app, free):
    free(250)
    assert app(f"{MILLION}&batch=999999").scene["status"] in ("converged", "settled")
    assert app(f"{SWEEP}&epochs=5", "compare").scene["panels"][0]["id"] == "sweep"


def test_all_the_rates_of_a_sweep_count(app):
    page = app(f"{SWEEP}&epochs=200", "compare")
    assert "the limit is 400,000,000" in page.text
    assert page.click("Use all rows").scene["panels"][0]["id"] == "sweep"


def test_all_the_runs_of_a_race_count(app):
    pins = [f"optimizer=adam&batch=200&epochs=100&alpha=0.0{n}" for n in range(1, 7)]
    page = app(f"{MILLION}&race=own&{urlencode({'run': pins}, doseq=True)}", "compare")
    assert "That makes 1,200,000,000 values here" in page.text
    page.click("Remove the longest run")
    assert len(page.session.chosen["run"]) == 5


def test_a_run_that_waits_while_it_is_judged_holds_up_no_other_run():
    x, y = [1, 2, 3, 4], [3, 5, 6, 9]
    waiting, other = (train(x, y, 0.5, 50, optimizer="adam") for _ in range(2))
    judged = []

    def judge_the_other(_):
        judged.append(pool.submit(lambda: other.status).result(10))

    with ThreadPoolExecutor() as pool, watching(judge_the_other):
        status = waiting.status
    assert set(judged) == {status}


def test_a_job_that_only_waits_does_not_queue_for_turns():
    with Job(check=lambda: None) as waiting:
        waiting.give_way()
        time.sleep(0.15)
        waiting.pause()
        assert not turns._turn.locked()
