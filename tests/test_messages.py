"""A message is a whole sentence with named placeholders, so that it can be translated."""

import ast
import re
from string import Formatter

import pytest

from linreg_io.datasets import ROOT

SOURCES = [
    path for name in ("linreg_io", "linreg_ui", "pages") for path in (ROOT / name).rglob("*.py")
]
# An exported script is code, and its comments stay with it.
SOURCES.remove(ROOT / "linreg_io" / "export" / "scripts.py")
WORDS = re.compile(r"\b[A-Za-z]{2,} [a-z]{2,}\b")


def faults(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("say", "say_count"):
            counts = node.func.id == "say_count"
            given = {word.arg for word in node.keywords}
            for sentence in node.args[: 1 + counts]:
                if not isinstance(sentence, ast.Constant):
                    yield node.lineno
                    continue
                named = {name for _, name, _, _ in Formatter().parse(sentence.value) if name}
                if None not in given and named - set("n" * counts) != given:
                    yield node.lineno
        glued = node.values if isinstance(node, ast.JoinedStr) else []
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            glued = [node.left, node.right]
        for part in glued:
            text = part.value if isinstance(part, ast.Constant) else ""
            if isinstance(text, str) and WORDS.search(re.sub(r"<[^>]*>?|^[^<]*>", "", text)):
                yield node.lineno


def test_no_message_is_glued_from_fragments():
    found = [f"{path.name}:{line}" for path in SOURCES for line in faults(path.read_text("utf-8"))]
    assert not found


@pytest.mark.parametrize(
    "source", ['f"It has {n} rows"', '"It has " + n', "say(text)", 'say("It has {n}.", m=1)']
)
def test_the_check_sees_glue(source):
    assert list(faults(source))
