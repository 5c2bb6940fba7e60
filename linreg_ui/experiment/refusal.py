"""Why an experiment cannot go ahead, and what the visitor can do about it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from linreg_io import Question
from linreg_io.datasets import Dataset
from linreg_ui.state.settings import Chosen


class Fix(NamedTuple):
    """One click, and the settings that it changes."""

    label: str
    changes: Chosen


class Refusal(Exception):
    """The work cannot be done as asked. The message is plain text for the visitor."""

    def __init__(self, message: str, fix: Fix | None = None) -> None:
        super().__init__(message)
        self.fix = fix


class Doubt(Exception):
    """A column in use can be read in more than one way, so the visitor has to choose."""

    def __init__(self, key: str, question: Question) -> None:
        self.key, self.question = key, question


def require_answers(dataset: Dataset, columns: Iterable[str]) -> None:
    used = set(columns)
    for question in dataset.table.questions if dataset.table else ():
        if used & set(question.columns):
            raise Doubt(dataset.key, question)


@contextmanager
def refusing(fix: Fix | None = None) -> Iterator[None]:
    """Pass on the explanation of input that the core or a table cannot use."""
    try:
        yield
    except ValueError as error:
        raise Refusal(str(error), fix) from error
