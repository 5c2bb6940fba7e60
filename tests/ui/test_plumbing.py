import gc
import subprocess
import sys
import weakref

import pytest

from linreg_io.datasets import ROOT
from linreg_ui.memo import memo
from linreg_ui.text import number


class Owner:
    pass


def test_a_memo_is_bounded_and_keeps_what_was_used_last():
    owner, built = Owner(), []
    for key in "abacab":
        memo(owner, "shelf", key, lambda key=key: built.append(key), size=2)
    assert built == list("abcb")


def test_an_upload_leaves_with_its_visitor(app):
    page = app("dataset=upload").upload("a,b\n1,2\n2,5\n3,7\n").go("many_features").go("compare")
    table = weakref.ref(page.session.dataset.frame)
    del page
    app()
    gc.collect()
    gc.collect()
    assert table() is None


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (227 / 3, "75.667"),
        (-16.0, "−16"),
        (203 / 300, "0.6767"),
        (-43580.74, "−43,581"),
        (1234.567, "1,234.6"),
        (2e-7, "2×10⁻⁷"),
        (6.8351e10, "6.835×10¹⁰"),
        (0.0, "0"),
        (float("nan"), "–"),
    ],
)
def test_numbers_are_written_for_people(value, text):
    assert number(value) == text


def test_the_first_page_imports_nothing_that_it_does_not_need():
    script = (
        "import sys; from streamlit.testing.v1 import AppTest\n"
        "assert not AppTest.from_file('app.py', default_timeout=60).run().exception\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    modules = set(loaded.stdout.split())
    assert "linreg_ui.views.fit" in modules
    assert not modules & {"sklearn", "scipy", "python_calamine", "clevercsv", "chardet", "segno"}
