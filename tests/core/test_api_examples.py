import doctest
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["docs/core-api.md", "docs/mathematics.md", "docs/check-my-result.md"]


@pytest.mark.parametrize("page", [*PAGES, "tests/core/examples_0.1.txt"])
def test_the_documented_examples_are_true(page):
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert attempted and not failed
