"""The arithmetic of one epoch: formulas and a table whose numbers follow the playhead."""

from dataclasses import dataclass

import numpy as np

from linreg_core import Problem, formulas
from linreg_core.checks import Array
from linreg_ui.player.scene import Panel, Track
from linreg_ui.scenes.markup import by_sign, colored, muted, slot, table
from linreg_ui.scenes.tracks import Frames, light, line_channels
from linreg_ui.settings import NOTATIONS, Settings
from linreg_ui.text import number, signed
from linreg_ui.tuning import Setup

TABLE_ROWS = 6
# What each optimizer subtracts α times of, and how it comes from the gradient g.
_RULES = {
    "momentum": ("v", "v ← μ·v + g"),
    "nesterov": ("(g + μ·v)", "v ← μ·v + g"),
    "rmsprop": ("g / (√s + ε)", "s ← ρ·s + (1 − ρ)·g²"),
    "adam": ("v̂ / (√ŝ + ε)", "v̂ and ŝ are running means of g and g²"),
}


@dataclass(frozen=True)
class Symbols:
    """With scaling, the board works in the units of the descent: z for x, and primed names."""

    m: str
    b: str
    x: str

    @classmethod
    def of(cls, settings: Settings) -> "Symbols":
        scaled = settings.scaling != "none"
        m, b = (name + "′" * scaled for name in NOTATIONS[settings.notation].split(", "))
        return cls(m, b, "z" if scaled else "x")


def board_channels(problem: Problem, run: Frames) -> Track:
    """The sums over all rows come from the loss and its gradient, which are made of them."""
    track = line_channels(problem, run)
    rows, factor = len(problem.y), problem.bowl.factor
    sum_rx, sum_r = problem.bowl.gradient(run.theta).T * rows / (2 * factor)
    direction = (run.theta - run.after) / run.alpha[:, None]
    with np.errstate(all="ignore"):
        more = {
            "alpha": run.alpha,
            "next": run.epoch + 1,
            "sum_fit": sum_r + rows * problem.summary.y_mean,
            "sum_r": sum_r,
            "sum_rr": track["loss"] * rows / factor,
            "sum_rx": sum_rx,
        }
        for i, name in enumerate("uv"):
            moved = np.where(np.arange(2) == i, run.after, run.theta)
            more |= {
                f"{name}_next": run.after[:, i],
                f"{name}_direction": direction[:, i],
                f"{name}_loss": problem.bowl.loss(moved),
            }
    return track | {name: light(values) for name, values in more.items()}


def _first_rows(problem: Problem) -> tuple[Array, Array]:
    return problem.scaler.transform(problem.x[:TABLE_ROWS])[:, 0], problem.y[:TABLE_ROWS]


def row_channels(problem: Problem, run: Frames) -> Track:
    x, y = _first_rows(problem)
    r = formulas.residuals(formulas.design_matrix(x), y, run.theta)
    with np.errstate(all="ignore"):
        columns = {"fit": r + y, "r": r, "rr": r**2, "rx": r * x}
    return {
        f"{name}{i}": light(cells[:, i]) for name, cells in columns.items() for i in range(len(y))
    }


def table_panel(problem: Problem, symbols: Symbols) -> Panel:
    x, y = _first_rows(problem)
    rows, names = len(problem.y), ("fit", "r", "rr", "rx")
    body = [
        [muted(str(i + 1)), number(x[i]), number(y[i]), *(slot(f"{name}{i}") for name in names)]
        for i in range(len(y))
    ]
    x_mean = problem.scaler.transform(problem.summary.x_mean)[0]
    totals = [number(rows * x_mean), number(rows * problem.summary.y_mean)]
    foot = ["Σ", *totals, *(slot(f"sum_{name}") for name in names)]
    head = ["row", symbols.x, "y", "ŷ", "r = ŷ − y", "r²", f"r·{symbols.x}"]
    note = f"the first {len(y)}; Σ is over all {rows:,}" if rows > len(y) else ""
    return Panel("table", f"Row by row {muted(note)}", html=table(head, body, foot, fixed=True))


def _over(top: object, bottom: object) -> str:
    return f"({top}/{bottom})"


def _result(channel: str, color: str = "ink") -> str:
    return f"<b>{colored(slot(channel), color)}</b>"


def _stage(name: str, sentence: str, *lines: str) -> str:
    formulas = "".join(f'<div class="de-formula">{line}</div>' for line in lines)
    return f"<li><strong>{name}.</strong> {muted(sentence)}{formulas}</li>"


def board_panel(setup: Setup, symbols: Symbols) -> Panel:
    problem, (m, b, x) = setup.problem, (symbols.m, symbols.b, symbols.x)
    rows, half = len(problem.y), problem.loss == "half_mse"
    mean = (
        (_over(1, "2n"), _over(1, f"{2 * rows:,}"))
        if half
        else (_over(1, "n"), _over(1, f"{rows:,}"))
    )
    twice = _over(2 - half, "n"), _over(2 - half, f"{rows:,}")
    first_x = number(_first_rows(problem)[0][0])
    scaling = ""
    if problem.scaling != "none":
        shift, scale = problem.scaler.shift[0], problem.scaler.scale[0]
        scaling = muted(f", for z = (x {signed(-shift)}) / {number(scale)}")

    def slope(name: str, total: str, axis: str, channel: str) -> str:
        numbers = f"{twice[1]}·{slot(channel, 'bracketed')}"
        return f"∂L/∂{name} = {twice[0]}·Σ {total} = {numbers} = {_result(f'g{axis}', 'gradient')}"

    stages = [
        _stage(
            "1 Initialise",
            "Begin with the line that you have.",
            f"{m} = {_result('u', 'model')}, {b} = {_result('v', 'model')}{scaling}",
        ),
        _stage(
            "2 Predict",
            "Work out ŷ for every row. Here is row 1.",
            f"ŷ = {m}·{x} + {b} = {slot('u')}·({first_x}) {slot('v', 'signed')} "
            f"= {_result('fit0')}",
        ),
        _stage(
            "3 Measure the loss",
            "Square each residual r, and average.",
            f"L = {mean[0]}·Σ r² = {mean[1]}·{slot('sum_rr')} = {_result('loss')}",
        ),
        _stage(
            "4 Take the gradients",
            f"How steeply does L change with {m} and {b}?",
            slope(m, f"r·{x}", "u", "sum_rx"),
            slope(b, "r", "v", "sum_r"),
        ),
        _update(setup, symbols),
        _stage(
            "6 Repeat", f"Epoch {slot('next', 'epoch')} goes back to 2 with the new {m} and {b}."
        ),
    ]
    title = f"Epoch {slot('epoch', 'epoch')}"
    return Panel("board", title, html=f'<ol class="de-stages">{"".join(stages)}</ol>')


def _update(setup: Setup, symbols: Symbols) -> str:
    optimizer, batches = setup.settings.optimizer, setup.plan.batches(len(setup.base.y))
    m = symbols.m
    sentence = "Step against the gradient. " + by_sign(
        "gu", f"Negative, so {m} rises.", f"Positive, so {m} falls."
    )
    if batches > 1:
        sentence = f"Each of {batches:,} batches takes a step from its own rows."
    elif optimizer in _RULES:
        sentence = f"With g the gradient, {_RULES[optimizer][1]}."

    def line(name: str, axis: str) -> str:
        rule = _RULES[optimizer][0] if optimizer in _RULES else f"∂L/∂{name}"
        numbers = f"{slot(axis)} − {slot('alpha')}·{slot(f'{axis}_direction', 'bracketed')}"
        formula = f"{name} − α·{rule} = {numbers}"
        if batches > 1:
            formula = f"{name} + all those steps = {slot(axis)} {slot(f'd{axis}', 'signed')}"
        return f"{name} ← {formula} = {_result(f'{axis}_next', 'model')}"

    return _stage("5 Update", sentence, line(m, "u"), line(symbols.b, "v"))
