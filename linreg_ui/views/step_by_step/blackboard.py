"""The arithmetic of one epoch: formulas and a table whose numbers follow the playhead."""

import numpy as np

from linreg_io.messages import say
from linreg_ui.charts.markup import by_sign, muted, noted, share, slot, table, value
from linreg_ui.charts.tracks import Frames, light, step_channels
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Panel, Track
from linreg_ui.state.labels import NOTATIONS
from linreg_ui.text import number, signed

_ROWS = 6
_COLUMNS = ("fit", "r", "rr", "rx")


def symbols(experiment: Experiment) -> tuple[str, str, str]:
    """m, b and x. With scaling, the board works in the descent's units: primed names, and z."""
    scaled = experiment.settings.scaling != "none"
    m, b = (name + "′" * scaled for name in NOTATIONS[experiment.settings.notation].split(", "))
    return m, b, "z" if scaled else "x"


@np.errstate(all="ignore")
def board_channels(experiment: Experiment, run: Frames) -> Track:
    """The sums over all rows come from the loss and its gradient, which are made of them."""
    track, problem, rows = step_channels(experiment, run), experiment.problem, experiment.rows
    written = problem.loss.written
    sum_rx, sum_r = problem.objective.gradient(run.theta).T * rows / written.slope_factor
    more = {
        "alpha": run.alpha,
        "next": run.epoch + 1,
        "sum_fit": rows * run.theta @ problem.design(problem.summary.x_mean[None])[0],
        "sum_r": sum_r,
        "sum_rr": track["loss"] * rows / written.term_factor,
        "sum_rx": sum_rx,
    }
    for i, name in enumerate("uv"):
        more[f"{name}_next"] = run.after[:, i]
        more[f"{name}_direction"] = (run.theta - run.after)[:, i] / run.alpha
        more[f"{name}_loss"] = problem.objective.loss(np.where(np.eye(2)[i], run.after, run.theta))
    return track | {name: light(values) for name, values in more.items()}


@np.errstate(all="ignore")
def row_channels(experiment: Experiment, run: Frames) -> Track:
    problem, loss = experiment.problem, experiment.problem.loss
    design, y = problem.design(problem.x[:_ROWS]), problem.y[:_ROWS]
    fit = run.theta @ design.T
    slope = loss.slope(fit, y) / loss.written.slope_factor
    columns = fit, slope, loss.value(fit, y) / loss.written.term_factor, slope * design[:, 0]
    named = zip(_COLUMNS, columns, strict=True)
    return {f"{name}{i}": light(cells[:, i]) for name, cells in named for i in range(len(y))}


def table_panel(experiment: Experiment) -> Panel:
    problem, rows, x = experiment.problem, experiment.rows, symbols(experiment)[2]
    first = zip(problem.design(problem.x[:_ROWS])[:, 0], problem.y[:_ROWS], strict=True)
    body = [
        [muted(str(i + 1)), *map(number, row), *(slot(f"{name}{i}") for name in _COLUMNS)]
        for i, row in enumerate(first)
    ]
    means = problem.scaler.transform(problem.summary.x_mean)[0], problem.summary.y_mean
    foot = ["Σ", *(number(rows * mean) for mean in means), *(slot(f"sum_{n}") for n in _COLUMNS)]
    term, _, slope, _ = problem.loss.written
    head = ["row", x, "y", "ŷ", "r = ŷ − y" if slope == "r" else slope, term, f"{slope}·{x}"]
    note = say("the first {n}; Σ is over all {rows:,}", n=_ROWS, rows=rows) * (rows > _ROWS)
    return Panel("table", noted("Row by row", note), html=table("de-fixed", head, body, foot))


def _stage(name: str, sentence: str, *lines: str) -> str:
    formulas = "".join(f'<div class="de-formula">{line}</div>' for line in lines)
    return f"<li><strong>{name}.</strong> {muted(sentence)}{formulas}</li>"


def board_panel(experiment: Experiment) -> Panel:
    problem, rows, (m, b, x) = experiment.problem, experiment.rows, symbols(experiment)
    term, mean, slope, twice = problem.loss.written
    first_x, scaler = number(problem.design(problem.x[:1])[0, 0]), problem.scaler
    line = f"{m} = {value('u', 'model')}, {b} = {value('v', 'model')}"
    if problem.scaling != "none":
        line += muted(f", z = (x {signed(-scaler.shift[0])}) / {number(scaler.scale[0])}")

    def gradient(name: str, total: str, axis: str, channel: str) -> str:
        numbers = f"{share(twice, rows)}·{slot(channel, 'bracketed')}"
        return f"∂L/∂{name} = {share(twice)}·Σ {total} = {numbers} = {value(axis, 'gradient')}"

    following = slot("next", "epoch")
    again = say("Epoch {n} goes back to 2 with the new {m} and {b}.", n=following, m=m, b=b)
    stages = [
        _stage("1 Initialise", "Begin with the line that you have.", line),
        _stage(
            "2 Predict",
            "Work out ŷ for every row. Here is row 1.",
            f"ŷ = {m}·{x} + {b} = {slot('u')}·({first_x}) {slot('v', 'signed')} = {value('fit0')}",
        ),
        _stage(
            "3 Measure the loss",
            say("Take {term} of each residual r, and average.", term=term),
            f"L = {share(mean)}·Σ {term} = {share(mean, rows)}·{slot('sum_rr')} = {value('loss')}",
        ),
        _stage(
            "4 Take the gradients",
            say("How steeply does L change with {m} and {b}?", m=m, b=b),
            gradient(m, f"{slope}·{x}", "gu", "sum_rx"),
            gradient(b, slope, "gv", "sum_r"),
        ),
        _update(experiment, m, b),
        _stage("6 Repeat", again),
    ]
    title = say("Epoch {n}", n=slot("epoch", "epoch"))
    return Panel("board", title, html=f'<ol class="de-stages">{"".join(stages)}</ol>')


def _update(experiment: Experiment, m: str, b: str) -> str:
    optimizer, batches = experiment.plan.optimizer, experiment.batches
    rises, falls = say("Negative, so {m} rises.", m=m), say("Positive, so {m} falls.", m=m)
    sentence = say("Step against the gradient. {way}", way=by_sign("gu", rises, falls))
    if batches > 1:
        sentence = say("Each of {n:,} batches takes a step from its own rows.", n=batches)
    elif optimizer.direction != "g":
        sentence = say("Here g is the gradient. {rule}", rule=optimizer.recurrence)

    def line(name: str, axis: str) -> str:
        rule = f"∂L/∂{name}" if optimizer.direction == "g" else optimizer.direction
        numbers = f"{slot(axis)} − {slot('alpha')}·{slot(f'{axis}_direction', 'bracketed')}"
        formula = f"{name} − α·{rule} = {numbers}"
        if batches > 1:
            steps = say("{m} + all those steps", m=name)
            formula = f"{steps} = {slot(axis)} {slot(f'd{axis}', 'signed')}"
        return f"{name} ← {formula} = {value(f'{axis}_next', 'model')}"

    return _stage("5 Update", sentence, line(m, "u"), line(b, "v"))
