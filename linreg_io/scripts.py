"""Short NumPy and Octave/MATLAB scripts that repeat a run. Each holds only what its run uses."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import indent

import numpy as np

from linreg_core import Plan, Problem, checks
from linreg_core.descent import row_orders
from linreg_core.formulas import LOSS_FACTORS
from linreg_io.script_templates import NUMPY, OCTAVE, STEPS, Language

# Longer tables would bury the code, so they go into files beside it.
INLINE_ROWS = 100
INLINE_NUMBERS = 1000
MAX_NUMBERS = 5_000_000
# Octave cannot repeat NumPy's generator, so it gets each epoch's order of rows as data.
MAX_ORDER_NUMBERS = 2_000_000

_LANGUAGES = {"numpy": NUMPY, "octave": OCTAVE, OCTAVE.name.lower(): OCTAVE}
_NAME_LENGTH = 80


@dataclass(frozen=True)
class Download:
    file_name: str
    mime: str
    content: bytes


def numpy_script(problem: Problem, plan: Plan, x_names: Sequence[str], y_name: str) -> Download:
    """A .py file, or a .zip with data.csv beside it."""
    return _download(NUMPY, problem, plan, [*x_names, y_name])


def octave_script(problem: Problem, plan: Plan, x_names: Sequence[str], y_name: str) -> Download:
    """A .m file, or a .zip with data.csv or orders.csv beside it."""
    return _download(OCTAVE, problem, plan, [*x_names, y_name])


def script_refusal(problem: Problem, plan: Plan, language: str) -> str | None:
    """Why there is no script for this run in "numpy" or "octave", or None where there is one."""
    checks.one_of("language", language.lower(), _LANGUAGES)
    chosen, rows = _LANGUAGES[language.lower()], len(problem.y)
    if type(plan.optimizer) not in chosen.optimizers:
        return "Scripts cover the built-in optimizers only."
    if (numbers := problem.x.size + rows) > MAX_NUMBERS:
        return (
            f"The data has {numbers:,} numbers, and a script can carry {MAX_NUMBERS:,}. "
            "Use fewer rows or columns."
        )
    if chosen is OCTAVE and _shuffles(problem, plan) and rows * plan.epochs > MAX_ORDER_NUMBERS:
        return (
            f"Octave needs the shuffled order of the rows as data: {rows * plan.epochs:,} numbers, "
            f"and the limit is {MAX_ORDER_NUMBERS:,}. Use fewer epochs, turn shuffling off, "
            "or take the NumPy script."
        )
    return None


def script_file(problem: Problem, plan: Plan, language: str) -> tuple[str, str]:
    """The file name and media type of a script, known before it is written."""
    chosen = _LANGUAGES[language.lower()]
    if _in_files(chosen, problem, plan):
        return f"gradient_descent_{chosen.name.split()[0].lower()}.zip", "application/zip"
    return chosen.file_name, chosen.mime


def step_snippets(loss: str, m_name: str, b_name: str) -> dict[str, tuple[str, str]]:
    """For each language, one plain update as a loop and vectorised, given x, y and alpha."""
    checks.one_of("loss", loss, LOSS_FACTORS)
    words = {"m": m_name, "b": b_name, "front": _front(loss)}
    return {
        name: (loop.format(**words), vectorised.format(**words))
        for name, (loop, vectorised) in STEPS.items()
    }


def _front(loss: str) -> str:
    """The numerator in front of the gradient's sum."""
    return f"{2 * LOSS_FACTORS[loss]:g}"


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


def _download(language: Language, problem: Problem, plan: Plan, names: list[str]) -> Download:
    if refusal := script_refusal(problem, plan, language.name):
        raise ValueError(refusal)
    if len(names) != problem.x.shape[1] + 1:
        raise ValueError(f"x_names needs one name for each of the {problem.x.shape[1]} features.")
    tables = {"data": np.column_stack([problem.x, problem.y])}
    if language is OCTAVE and _shuffles(problem, plan):
        tables["orders"] = np.array(list(row_orders(len(problem.y), plan))) + 1
    files = {name: tables[name] for name in _in_files(language, problem, plan)}
    sections = (
        _opening(language, problem, bool(files)),
        _data(language, names, tables, set(files)),
        _settings(language, problem, plan),
        _start(language, problem, plan),
        _loop(language, problem, plan),
        _result(language, problem),
    )
    script = "\n\n".join("\n".join(filter(None, lines)).strip() for lines in sections) + "\n"
    file_name, mime = script_file(problem, plan, language.name)
    if not files:
        return Download(file_name, mime, script.encode())
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(language.file_name, script)
        for name, table in files.items():
            archive.writestr(f"{name}.csv", "".join(f"{_listed(row, ',')}\n" for row in table))
    return Download(file_name, mime, buffer.getvalue())


def _listed(numbers: np.ndarray, separator: str = ", ") -> str:
    return separator.join(map(repr, numbers.tolist()))


def _opening(language: Language, problem: Problem, reads_files: bool) -> Iterator[str]:
    divisor = "n" if problem.loss == "mse" else "2n"
    yield f"{language.comment} Fit y = m*x + b by gradient descent. Made with Descent Explorer."
    yield f"{language.comment} The loss is the sum of the squared errors, divided by {divisor}.\n"
    if reads_files:
        yield language.pieces.get("file imports", "")
    yield language.pieces.get("imports", "")


def _data(
    language: Language, names: list[str], tables: dict[str, np.ndarray], in_files: set[str]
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
            rows = "\n".join(language.row.format(_listed(row)) for row in table)
            yield language.pieces["table"].format(name=name, rows=rows)
    yield language.pieces["columns"]


def _settings(language: Language, problem: Problem, plan: Plan) -> Iterator[str]:
    settings = {"alpha": float(plan.alpha), "epochs": int(plan.epochs)}
    for name, value in vars(plan.optimizer).items():
        # In Octave, eps is the machine's precision.
        settings["epsilon" if name == "eps" else name] = float(value)
    if plan.batch_size and plan.batches(len(problem.y)) > 1:
        settings["batch_size"] = int(plan.batch_size)
    if plan.decay:
        settings["decay"] = float(plan.decay)
    if plan.tolerance:
        settings["tolerance"] = float(plan.tolerance)
    yield from (language.number.format(name, value) for name, value in settings.items())
    line = problem.using(scaling="none").start(plan.m0, plan.b0)
    yield language.number.format("m", language.list.format(_listed(line[:-1])))
    yield language.number.format("b", float(line[-1]))


def _scales(problem: Problem) -> bool:
    return problem.scaling not in ("none", "center")


def _start(language: Language, problem: Problem, plan: Plan) -> Iterator[str]:
    pieces, z, m, b = language.pieces, "x", "m", "b"
    if problem.scaling != "none":
        yield f"{language.comment} The descent runs on scaled features ({problem.scaling})."
        yield language.scalings[problem.scaling]
        z, b = "x - shift", pieces["b plus shift"]
    if _scales(problem):
        z, m = f"({z}){pieces['divide']}", pieces["m times scale"]
        if not np.ptp(problem.x, axis=0).all():
            yield pieces["constant"]
    yield f"{language.comment} With a column of ones in X, theta holds the weights and then b."
    yield pieces["design"].format(z=z)
    yield pieces["theta"].format(m=m, b=b)
    yield language.optimizers[type(plan.optimizer)][0]
    if _shuffles(problem, plan):
        yield pieces.get("generator", "").format(seed=plan.seed)


def _loop(language: Language, problem: Problem, plan: Plan) -> list[str]:
    pieces = language.pieces

    def block(head: str, body: list[str]) -> list[str]:
        return [head, *(indent(lines, "    ") for lines in body), pieces.get("end", "")]

    body = [pieces[name] for name in ("tolerance", "decay") if getattr(plan, name)]
    update = language.optimizers[type(plan.optimizer)][1]
    if plan.batches(len(problem.y)) == 1:
        body += [pieces["all rows"], update]
    else:
        body.append(pieces["shuffle" if _shuffles(problem, plan) else "in order"])
        body += block(pieces["batches"], [pieces["batch"], update])
    words = {"front": _front(problem.loss), "rate": "rate" if plan.decay else "alpha"}
    return [lines.format(**words) for lines in block(pieces["epochs"], body)]


def _result(language: Language, problem: Problem) -> Iterator[str]:
    pieces, shifts = language.pieces, problem.scaling != "none"
    if shifts:
        yield f"{language.comment} Back to the units of the data."
    yield pieces["line"].format(
        unscale=pieces["unscale"] if _scales(problem) else "",
        unshift=pieces["unshift"] if shifts else "",
    )
    yield pieces["report"].format(halve="" if problem.loss == "mse" else " / 2")
