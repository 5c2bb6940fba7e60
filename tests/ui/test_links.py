import base64
import zlib
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from pytest import approx

from linreg_io import TableError, link_data
from linreg_ui.state.links import complete, read_query, share_link
from linreg_ui.state.pages import PAGES
from linreg_ui.state.session import Session
from linreg_ui.state.settings import RULES, Settings

# Links of format version 1. People have saved such links: never edit these, only add more.
SAVED = [
    ("fit", "dataset=six-points&alpha=0.01&epochs=100&m0=0&b0=0", 0.023645822275228105),
    (
        "fit",
        "v=1&dataset=six-points&alpha=0.06&epochs=99&m0=0&b0=0&scaling=none&x=x&y=y&epoch=37",
        0.0006164560288729731,
    ),
    (
        "step_by_step",
        "v=1&dataset=six-points&alpha=0.01&epochs=99&m0=0&b0=0&loss=mse&scaling=none&notation=theta&epoch=0",
        0.023819359608382714,
    ),
    (
        "compare",
        "v=1&dataset=six-points&alpha=0.02&epochs=100&scaling=none&view=race&race=own&run=alpha%3D0.01&run=alpha%3D0.01%26optimizer%3Dadam",
        0.023645822275228105,
    ),
    (
        "fit",
        "v=1&dataset=link&alpha=0.01&epochs=100&m0=0&b0=0&scaling=none&x=x&y=y&data=eNqLjlaqUNJRyivNTUotUtKJNtQz0DECYmMgNgFiUyA20zOIjdWJVqpEVmgMlTQHYksgNgTpNDQGKY0FAJDZFHs",
        0.023645822275228105,
    ),
]


@pytest.mark.parametrize(("page", "link", "final_loss"), SAVED)
def test_saved_links_open_whole(app, page, link, final_loss):
    opened = app(link, page)
    assert not opened.at.warning
    assert opened.track["loss"][-1] == approx(final_loss, rel=1e-9)


def test_a_links_epoch_opens_paused(app):
    assert {"epoch": 37, "play": False}.items() <= app("epoch=37").scene["cue"].items()


def other_value(name):
    """One that the setting allows, that is not its default, and that is hard on a link."""
    rule = RULES[name]
    if rule.choices:
        return list(rule.choices)[-1]
    if isinstance(rule.default, bool):
        return not rule.default
    return {str: "a&b=c d%é+", tuple: ("é", "+", "a=1&b"), int: 7}.get(type(rule.default), 1e-7 / 3)


@pytest.mark.parametrize("name", sorted(RULES.keys() - {"sandbox", "near"}))
def test_every_setting_goes_through_a_link_and_the_address_and_comes_back(name):
    pages = [page for page in PAGES if name in PAGES[page].shows]
    assert pages
    for page in pages:
        settings, receiver = Settings.of({name: other_value(name)}), Session()
        link = share_link("http://localhost/", complete(page, settings, {}))
        receiver.follow(page, parse_qs(urlsplit(link).query))
        assert not receiver.notices
        assert Settings.of(receiver.chosen) == settings
        assert Settings.of(read_query(receiver.address).chosen) == settings


def test_a_newer_link_says_so(app):
    assert "newer version" in app("v=2&alpha=0.02").text


def test_a_link_without_its_data_says_so_and_keeps_its_settings_for_the_upload(app):
    page = app("v=1&dataset=upload&alpha=0.02&epochs=7&scaling=none&x=b&y=a")
    assert "The data is missing" in page.text
    page.upload("wrong,file\n1,2\n3,5\n").upload("a,b\n1,2\n2,4\n3,7\n")
    assert (page.scene["alpha"], page.track["epoch"][-1]) == (0.02, 7)
    assert page.columns == ("b", "a")


def test_own_data_enters_the_link_only_when_ticked(app):
    page = (
        app("dataset=upload")
        .upload("secret,a,b\n77,1,2\n99,2,4.5\n88,3,7\n")
        .select("x", "a")
        .click("Share")
    )
    assert "dataset=upload" in page.at.code[0].value
    assert "data=" not in page.at.code[0].value
    page.widget("checkbox", "Put my data").check()
    query = urlsplit(page.click("Share").at.code[0].value).query
    receiver = app(query)
    assert receiver.line == page.line
    assert list(receiver.session.dataset.frame) == ["a", "b"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    some.dictionaries(
        some.sampled_from([*RULES, "epoch", "v"]),
        some.lists(some.text(max_size=8) | some.floats().map(repr), max_size=8),
    )
)
def test_any_query_gives_usable_settings(query):
    assert Settings.of(read_query(query).chosen).plan().alpha > 0


def test_a_table_survives_a_link():
    frame = pd.DataFrame(
        {
            "é": [0.1 + 0.2, np.nan],
            "when": pd.to_datetime(["2024-02-29", "2024-03-01"]),
            "kind": ["a", None],
        }
    )
    back = link_data.decode(link_data.encode(frame)).reset_index(drop=True)
    pd.testing.assert_frame_equal(back, frame, check_dtype=False)


def test_two_hundred_points_fit_and_one_more_does_not():
    points = pd.DataFrame(np.random.default_rng(0).normal(size=(201, 2)), columns=["x", "y"])
    assert len(link_data.decode(link_data.encode(points[:200]))) == 200
    with pytest.raises(TableError, match="up to 200"):
        link_data.encode(points)


@pytest.mark.parametrize(
    "content",
    [
        b" " * 3_000_000,
        b"[" * 100_000,
        b"7",
        b'{"a":1}',
        b'[["x"]]',
        b'[["x","number",[1]],["y","number",[1,2]]]',
        b'[["x","date",["soon"]]]',
        b'[["x","number",[[1]]]]',
        b'[["x","number",[' + b"1," * 300 + b"1]]]",
    ],
    ids=range(9),
)
def test_damaged_or_oversized_data_is_refused(content):
    with pytest.raises(TableError):
        link_data.decode(base64.urlsafe_b64encode(zlib.compress(content)).decode())


def test_a_link_that_was_cut_short_says_so(app):
    assert "cut short" in app(SAVED[-1][1][:-9]).text
