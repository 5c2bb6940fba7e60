"""The course: one TOML file for each scene, in data/lessons. docs/teaching.md gives the format."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from linreg_io.datasets import ROOT

FOLDER = ROOT / "data" / "lessons"


@dataclass(frozen=True, eq=False)
class Lesson:
    """`page` and `link` set up the player, just as they would in the address bar."""

    name: str
    title: str
    page: str
    link: str
    panels: list[str]
    question: str
    choices: list[str]
    answer: int
    explanation: str
    claims: list[str]
    adjustable: bool = False
    log_loss: bool = False


@cache
def lessons(folder: Path = FOLDER) -> dict[str, Lesson]:
    """By name, in the order of the files: 010-the-loss.toml is named "the-loss"."""
    files = {path.stem.partition("-")[2]: path for path in sorted(folder.glob("*.toml"))}
    return {
        name: Lesson(name, **tomllib.loads(path.read_text("utf-8"))) for name, path in files.items()
    }
