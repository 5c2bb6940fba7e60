import doctest
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs" / "core-api.md"


def test_the_examples_in_the_api_reference_are_true():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed
