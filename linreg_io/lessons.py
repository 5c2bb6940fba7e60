"""The lesson file, as docs/teaching.md gives it. It is checked here, and never evaluated."""

import re
import tomllib
from dataclasses import MISSING, dataclass, field, fields
from string import Formatter
from typing import Any, NamedTuple, get_origin

from linreg_io.messages import quote, say

MAX_CHARACTERS = 20_000
SERIES = ("m", "b", "loss", "gradient_m", "gradient_b")
"""Numbers that a text takes by epoch, as in {loss[0]}."""
NUMBERS = (
    *("final_m", "final_b", "final_loss", "best_m", "best_b", "best_loss", "gap", "r2"),
    *("rises", "late_change", "weight_spread", "rows", "features", "test_loss", "test_r2"),
    *("alpha", "epochs", "updates", "status", "converged_at"),
    *("condition", "limit", "fastest", "needed"),
)
SYMBOLS = ("symbol_m", "symbol_b", "symbol_loss")
"""The letters of the viewer's notation. A title may hold these too."""
_NAME = re.compile(r"(?:run([1-6])\[(\w+)\]|(\w+))(?:\[([0-9]{1,6})\])?")
_FORMAT = re.compile(r"[-+ ]?[0-9]{0,2},?(?:\.[0-9]{1,2})?[defgs%]?")


class LessonError(ValueError):
    """The message names the lesson and the field."""

    def __init__(self, lesson: str, field: str, cause: str) -> None:
        super().__init__(
            say(
                "The lesson {lesson} has a fault in {field}. {cause}",
                lesson=quote(lesson),
                field=quote(field),
                cause=cause,
            )
        )


class Placeholder(NamedTuple):
    """{run2[loss][1]:.2f} is the loss of run 1 (from 0) at epoch 1, in that format."""

    run: int
    name: str
    epoch: int | None
    format: str


Template = list[str | Placeholder]


@dataclass(frozen=True, eq=False)
class Lesson:
    """`page` and `link` set up the player, as in the address bar. Only tests read `claims`."""

    name: str
    title: str
    page: str
    link: str
    panels: list[str]
    question: str
    choices: list[str]
    answer: int
    explanation: str
    claims: list[str] = field(default_factory=list)
    adjustable: bool = False
    log_loss: bool = False
    templates: dict[str, Template] = field(init=False, default_factory=dict)
    """The question, each choice and the explanation, parsed."""


def parse_lesson(name: str, content: bytes) -> Lesson:
    try:
        if len(content) > MAX_CHARACTERS:
            raise ValueError(say("It is longer than {n:,} characters.", n=MAX_CHARACTERS))
        entries = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise LessonError(name, "TOML", str(error)) from error
    _check_fields(name, entries)
    lesson = Lesson(name, **entries)
    if not 1 <= lesson.answer <= len(lesson.choices):
        raise LessonError(name, "answer", say("It must be the number of a choice, from 1."))
    if len({len(row.split()) for row in lesson.panels}) > 1:
        raise LessonError(name, "panels", say("Every row needs the same number of panels."))
    texts = [("question", lesson.question), ("explanation", lesson.explanation)]
    for key, text in [*texts, *(("choices", choice) for choice in lesson.choices)]:
        try:
            lesson.templates[text] = _template(text)
        except ValueError as error:
            raise LessonError(name, key, str(error)) from error
    return lesson


def _check_fields(name: str, entries: dict[str, Any]) -> None:
    known = {one.name: one for one in fields(Lesson)[1:] if one.init}
    for key in entries.keys() - known.keys():
        raise LessonError(name, key, say("A lesson has no such field."))
    for key, one in known.items():
        if key not in entries:
            if one.default is one.default_factory is MISSING:
                raise LessonError(name, key, say("It is missing."))
        elif type(value := entries[key]) is not (get_origin(one.type) or one.type) or (
            isinstance(value, list) and not all(isinstance(item, str) for item in value)
        ):
            raise LessonError(name, key, say("It holds the wrong kind of value."))


def _template(text: str) -> Template:
    parts: Template = []
    for words, name, form, conversion in Formatter().parse(text):
        parts.append(words)
        if name is None:
            continue
        found = _NAME.fullmatch(name)
        run, inner, plain, epoch = found.groups() if found else ("",) * 4
        allowed = (inner or plain) in (SERIES if epoch else NUMBERS) or name in SYMBOLS
        if conversion or not (allowed and _FORMAT.fullmatch(form or "")):
            raise ValueError(
                say("{name} is not a number that a lesson can show.", name=quote(name))
            )
        entry = int(epoch) if epoch else None
        parts.append(Placeholder(int(run or 1) - 1, inner or plain, entry, form or ""))
    return parts
