import doctest
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["docs/core-api.md", "docs/mathematics.md", "docs/check-my-result.md"]


@pytest.mark.parametrize("page", [*PAGES, "tests/core/examples_0.1.txt"])
def test_the_documented_examples_are_true(page):
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_readme_shows_the_textbook_loop():
    shown = (ROOT / "README.md").read_text("utf-8").split("```python")[1].split("```")[0]
    source = (ROOT / "linreg_core" / "textbook.py").read_text("utf-8")
    assert source.endswith(shown.partition("):\n")[2])
