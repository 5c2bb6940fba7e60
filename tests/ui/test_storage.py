"""What a tab keeps rebuilds the session."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from pytest import approx

from linreg_ui.state import storage
from linreg_ui.state.session import Session

TABLE = "a,b,c\n1,5,2\n2,3,4\n4,9,7\n"


def kept(session):
    text, parts = storage.save(session)
    return {"id": session.id, "settings": text} | {f"part {n}": v for n, v in parts.items()}


def reloaded(app, page):
    """A new session with what the tab kept, at the same address."""
    before, after = page.session, app(page=page.session.page)
    after.tab.session = storage.restore(kept(before))
    after.session.follow(before.page, before.address, is_link=False)
    return after.run()


def test_an_upload_its_answers_and_every_pages_settings_come_back(app):
    page = app("dataset=upload").upload("day,v\n01/02/2024,1\n02/02/2024,3\n04/02/2024,7\n")
    page.click("Day first").go("many_features").type("Epochs", 7).go("fit").type("Initial m", 3)
    again = reloaded(app, page)
    assert again.line == page.line == approx((2, 1), rel=1e-4)
    assert again.go("many_features").value("Epochs") == 7
    assert again.select("Dataset", "penguins").value("Epochs") == 7


def test_pasted_cells_and_a_drawing_come_back_but_stay_out_of_the_address(app):
    page = app("dataset=paste")
    page.at.text_area[0].set_value(TABLE)
    page.click("Use these cells").click("Edit points").session.drawing.edit([[0, 1], [1, 4.25]])
    again = reloaded(app, page.run())
    assert again.session.drawing.points.tolist() == [[0, 1], [1, 4.25]]
    assert "4.25" not in str(again.session.address)
    assert again.select("Dataset", "paste").at.text_area[0].value == TABLE


def test_a_large_upload_is_asked_for_by_name_and_finds_its_settings(app):
    rows = np.random.default_rng(0).normal(size=(60_000, 2))
    content = "a,b\n" + "".join(f"{a},{b}\n" for a, b in rows)
    assert len(content) > storage.MAX_KEPT_BYTES
    page = app("dataset=upload").upload(content, "large.csv").click("Swap")
    page.session.choose({"alpha": 0.003})
    again = reloaded(app, page.run())
    assert "upload **“large.csv”** again" in again.text
    again.upload(content, "large.csv")
    assert (again.scene["alpha"], again.line) == (0.003, page.line)


def test_forgetting_leaves_nothing_of_the_data_in_the_tab(app):
    page = app("dataset=upload").upload(TABLE.replace("a,b", "salary,secret"), "staff.csv")
    page.select("x", "secret").go("many_features").section("Predict").type("secret", 5)
    page.go("fit").click("Edit points").click("Forget my data")
    left = kept(page.session)
    assert set(left) == {"id", "settings"}
    assert not any(word in left["settings"] for word in ("secret", "salary", "staff"))
    assert page.line == approx((2.08188, 0.64946), abs=1e-5)


@pytest.mark.parametrize(
    ("address", "is_link", "pins"),
    [
        ([], False, "ab"),
        (["a"], False, "ab"),
        (["a", "b", "c"], False, "abc"),
        (["c"], False, "abc"),
        (["c"], True, "c"),
    ],
)
def test_neither_going_back_nor_a_links_own_race_takes_a_pin_away(address, is_link, pins):
    session = Session(page="compare")
    session.choose({"run": ["a", "b"]})
    session.follow("compare", {"run": address}, is_link)
    assert session.chosen["run"] == tuple(pins)
    session.go("fit")
    assert session.chosen["run"][:2] == ("a", "b")


JSON = some.recursive(
    some.none() | some.integers() | some.sampled_from(["alpha", "line", "upload", "1", "x"]),
    lambda inner: some.lists(inner, max_size=5) | some.dictionaries(some.text(max_size=5), inner),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(some.lists(JSON, min_size=4, max_size=4), JSON)
def test_damaged_storage_gives_a_session_that_works(text, points):
    parts = {"id": "i", "settings": json.dumps(text), "part points": json.dumps(points)}
    session = storage.restore(parts)
    session.follow("fit", {"alpha": ["0.5"]})
    assert session.address["alpha"] == ["0.5"]
    assert storage.restore(kept(session)).own_scope("fit").values["alpha"] == 0.5
