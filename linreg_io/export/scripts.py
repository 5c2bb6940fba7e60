"""Short NumPy and Octave/MATLAB scripts that repeat a run. Each holds only what its run uses."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from textwrap import indent
from typing import NamedTuple

import numpy as np

from linreg_core import Plan, Problem
from linreg_core.losses import Loss
from linreg_io.export.script_templates import NUMPY, OCTAVE, Language
from linreg_io.messages import say

# Longer tables would bury the code, so they go into files beside it.
INLINE_ROWS = 100
INLINE_NUMBERS = 1000
MAX_NUMBERS = 5_000_000
# Octave cannot repeat NumPy's generator, so it gets each epoch's order of rows as data.
MAX_ORDER_NUMBERS = 2_000_000

_NAME_LENGTH = 80
# What the script calls m and b.
Line = dict[str, str]


class Script(NamedTuple):
    """A single file, or a .zip with its tables beside it. `write` makes the content."""

    file_name: str
    mime: str
    write: Callable[[], bytes]


def script(
    language: Language,
    problem: Problem,
    plan: Plan,
    names: Sequence[str],
    m: str = "m",
    b: str = "b",
) -> Script:
    """`names` are the features' and the target's, and `m` and `b` those of the two variables.

    ValueError says why a run has no script.
    """
    if refusal := _refusal(language, problem, plan):
        raise ValueError(refusal)
    write = partial(_write, language, problem, plan, names, {"m": m, "b": b})
    if _in_files(language, problem, plan):
        return Script(
            f"gradient_descent_{language.name.split()[0].lower()}.zip", "application/zip", write
        )
    return Script(language.file_name, language.mime, write)


def _refusal(language: Language, problem: Problem, plan: Plan) -> str | None:
    rows = len(problem.y)
    if not plan.optimizer.script:
        return say("This optimizer has no script lines. Choose a built-in one.")
    if not problem.loss.script or problem.penalty:
        return say("This loss has no script lines. Choose a built-in one.")
    if not _speaks(language, [*plan.optimizer.script, *problem.loss.script]):
        return say("This run uses a function that only NumPy has. Take the NumPy script.")
    if (numbers := problem.x.size + rows) > MAX_NUMBERS:
        return say(
            "The data has {n:,} numbers, and a script can carry {most:,}. "
            "Use fewer rows or columns.",
            n=numbers,
            most=MAX_NUMBERS,
        )
    if language is OCTAVE and _shuffles(problem, plan) and rows * plan.epochs > MAX_ORDER_NUMBERS:
        return say(
            "Octave needs the shuffled order of the rows as data: {n:,} numbers, and the limit is "
            "{most:,}. Use fewer epochs, turn shuffling off, or take the NumPy script.",
            n=rows * plan.epochs,
            most=MAX_ORDER_NUMBERS,
        )
    return None


def step_snippets(loss: Loss, m_name: str, b_name: str) -> dict[str, tuple[str, str]]:
    """For each language, one plain update as a loop and vectorised, given x, y and alpha."""
    snippets = {}
    for language in (NUMPY, OCTAVE):
        if loss.script and _speaks(language, loss.script):
            words = {"m": m_name, "b": b_name, **_loss_words(language, loss)}
            settings = [language.translate(f"{name} = {to}") for name, to in vars(loss).items()]
            by_rows, at_once = (
                "\n".join([*settings, language.pieces[step].format(**words)])
                for step in ("step by rows", "step at once")
            )
            snippets[language.name] = by_rows, at_once
    return snippets


def _speaks(language: Language, code: Sequence[str]) -> bool:
    return language is NUMPY or "np." not in language.translate("\n".join(code))


def _loss_words(language: Language, loss: Loss) -> dict[str, object]:
    term, slope = (language.translate(code).rstrip(";") for code in loss.script or ())
    share = "" if loss.written.term_factor == 1 else f"{loss.written.term_factor} * "
    slope = slope if slope.isidentifier() else f"({slope})"
    return {"term": term, "share": share, "slope": slope, "front": loss.written.slope_factor}


def _shuffles(problem: Problem, plan: Plan) -> bool:
    return plan.shuffle and plan.epochs > 0 and plan.batches(len(problem.y)) > 1


def _in_files(language: Language, problem: Problem, plan: Plan) -> list[str]:
    """The tables that are too large to stand in the script."""
    rows, features = problem.x.shape
    shapes = {"data": (rows, features + 1)}
    if language is OCTAVE and _shuffles(problem, plan):
        shapes["orders"] = (plan.epochs, rows)
    return [
        name
        for name, (height, width) in shapes.items()
        if height > INLINE_ROWS or height * width > INLINE_NUMBERS
    ]


def _write(
    language: Language, problem: Problem, plan: Plan, names: Sequence[str], line: Line
) -> bytes:
    tables = {"data": np.column_stack([problem.x, problem.y])}
    if language is OCTAVE and _shuffles(problem, plan):
        tables["orders"] = np.array(list(plan.row_orders(len(problem.y)))) + 1
    files = {name: tables[name] for name in _in_files(language, problem, plan)}
    sections = (
        _opening(language, problem, bool(files), line),
        _data(language, names, tables, set(files)),
        _settings(language, problem, plan, line),
        _start(language, problem, plan, line),
        _loop(language, problem, plan),
        _result(language, problem, line),
    )
    text = "\n\n".join("\n".join(filter(None, lines)).strip() for lines in sections) + "\n"
    if not files:
        return text.encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(language.file_name, text)
        for name, table in files.items():
            archive.writestr(f"{name}.csv", "".join(f"{_listed(row, ',')}\n" for row in table))
    return buffer.getvalue()


def _listed(numbers: np.ndarray, separator: str = ", ") -> str:
    return separator.join(map(repr, numbers.tolist()))


def _opening(language: Language, problem: Problem, reads_files: bool, line: Line) -> Iterator[str]:
    written = problem.loss.written
    loss = f"({written.term_factor:g}/n) * sum of {_loss_words(language, problem.loss)['term']}"
    model = "y = {m}*x + {b}".format(**line)
    yield f"{language.comment} Fit {model} by gradient descent. Made with Descent Explorer."
    yield f"{language.comment} The loss is {loss}.\n"
    if reads_files:
        yield language.pieces.get("file imports", "")
    yield language.pieces.get("imports", "")


def _data(
    language: Language, names: Sequence[str], tables: dict[str, np.ndarray], in_files: set[str]
) -> Iterator[str]:
    # repr escapes line breaks and all else that does not print, so a name cannot leave its
    # comment. The opening keeps names off the first two lines, where Python seeks an encoding.
    for number, name in enumerate(names, 1):
        role = "y" if number == len(names) else "x"
        yield f"{language.comment} Column {number} ({role}): {str(name)[:_NAME_LENGTH]!r}"
    for name, table in tables.items():
        if name == "orders":
            yield f"{language.comment} Row k is the shuffled order of the data in epoch k."
        if name in in_files:
            yield language.pieces["file"].format(name=name)
        else:
            rows = "\n".join(language.pieces["row"].format(_listed(row)) for row in table)
            yield language.pieces["table"].format(name=name, rows=rows)
    yield language.pieces["columns"]


def _settings(language: Language, problem: Problem, plan: Plan, line: Line) -> Iterator[str]:
    settings = {"alpha": float(plan.alpha), "epochs": int(plan.epochs)}
    for part in (plan.optimizer, problem.loss):
        settings |= {name: float(value) for name, value in vars(part).items()}
    if plan.batch_size and plan.batches(len(problem.y)) > 1:
        settings["batch_size"] = int(plan.batch_size)
    extras = {"decay": plan.decay, "tolerance": plan.tolerance}
    settings |= {name: float(value) for name, value in extras.items() if value}
    yield from (language.translate(f"{name} = {value}") for name, value in settings.items())
    start = problem.using(scaling="none").start(plan.m0, plan.b0)
    yield language.pieces["weights"].format(start=_listed(start[:-1]), **line)
    yield language.translate(f"{line['b']} = {start[-1]}")


def _start(language: Language, problem: Problem, plan: Plan, line: Line) -> Iterator[str]:
    if scaled := problem.scaling != "none":
        yield f"{language.comment} The descent runs on scaled features ({problem.scaling})."
        yield language.pieces[problem.scaling]
        if problem.scaling != "center" and not np.ptp(problem.x, axis=0).all():
            yield language.pieces["constant"]
    holds = f"theta holds the weights and then {line['b']}"
    yield f"{language.comment} With a column of ones in X, {holds}."
    yield language.pieces["scaled start" if scaled else "start"].format(**line)
    yield language.translate((plan.optimizer.script or ("", ""))[0])
    if _shuffles(problem, plan):
        yield language.pieces.get("generator", "").format(seed=plan.seed)


def _loop(language: Language, problem: Problem, plan: Plan) -> list[str]:
    words = _loss_words(language, problem.loss)

    def piece(name: str, wanted: object = True) -> list[str]:
        return [language.pieces[name].format(**words)] if wanted else []

    def block(head: str, body: list[str]) -> list[str]:
        indented = (indent(lines, "    ") for lines in body)
        return [*piece(head), *indented, language.pieces.get("end", "")]

    update = language.translate((plan.optimizer.script or ("", ""))[1])
    update = re.sub(r"\balpha\b", "rate" if plan.decay else "alpha", update)
    whole, hold = plan.batches(len(problem.y)) == 1, piece("hold", problem.held_b is not None)
    body = piece("all rows") + hold if whole or plan.tolerance else []
    body += piece("tolerance", plan.tolerance) + piece("decay", plan.decay)
    if whole:
        return block("epochs", [*body, update])
    body += piece("shuffle" if _shuffles(problem, plan) else "in order")
    return block("epochs", body + block("batches", [*piece("batch"), *hold, update]))


def _result(language: Language, problem: Problem, line: Line) -> Iterator[str]:
    if scaled := problem.scaling != "none":
        yield f"{language.comment} Back to the units of the data."
    yield language.pieces["scaled line" if scaled else "line"].format(**line)
    yield language.pieces["loss"].format(**_loss_words(language, problem.loss), **line)
    yield language.pieces["report"].format(**line)
