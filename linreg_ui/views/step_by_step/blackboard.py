"""The arithmetic of one update: formulas and a table whose numbers follow the playhead."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from linreg_core.optimizers import GradientDescent
from linreg_io.messages import say
from linreg_ui.charts.markup import by_sign, muted, noted, share, slot, table, value
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Panel
from linreg_ui.text import number
from linreg_ui.views.step_by_step.channels import SUMMED, table_rows, x_digits
from linreg_ui.views.step_by_step.rule import Rule, written
from linreg_ui.views.step_by_step.updates import batch_size

# So many letters fit on a line.
_LINE = 74
_PREDICT = {
    "none": "Work out ŷ for each row.",
    "center": "z is x minus its mean.",
    "standardize": "z is x minus its mean, over its spread.",
    "minmax": "z is x minus its minimum, over its range.",
}


class Stage(NamedTuple):
    """Each of `lines` is a formula, and the same with numbers: once, or for each parameter."""

    name: str
    sentence: str
    lines: Sequence[tuple[str, ...]]


def symbols(experiment: Experiment) -> tuple[str, str, str]:
    """m, b and x. With scaling, the board works in the descent's units: primed names, and z."""
    scaled, names = experiment.settings.scaling != "none", experiment.settings.symbols
    return names.m + "′" * scaled, names.b + "′" * scaled, "z" if scaled else "x"


def stages(experiment: Experiment) -> list[Stage]:
    steps = _start, _predict, _loss, _gradients, _update, _repeat
    return [step(experiment) for step in steps]


def height(board: list[Stage]) -> int:
    """In lines of text. A long sum goes under its formula."""
    lines = [line for stage in board for line in stage.lines]
    return len(board) + sum(len(line) - 1 + (_length(line[0] + line[1]) > _LINE) for line in lines)


def _length(markup: str) -> int:
    """In letters, with a number of the usual length in each slot."""
    return len(re.sub("<[^>]*>", "", markup)) + 7 * markup.count("data-channel")


def board_panel(experiment: Experiment, board: list[Stage]) -> Panel:
    items = ""
    for place, (name, sentence, lines) in enumerate(board, 1):
        items += f"<li><strong>{place} {name}.</strong> {muted(sentence)}"
        for formula, *worked in lines:
            sums = "".join(f'<div class="de-worked">{one}</div>' for one in worked)
            items += f'<div class="de-formula"><div>{formula}</div> <div>{sums}</div></div>'
        items += "</li>"
    title = say("Epoch {k}", k=slot("epoch", "epoch"))
    if experiment.batches > 1:
        numbers = {"k": slot("k", "epoch"), "i": slot("batch", "epoch"), "n": experiment.batches}
        title = say("Epoch {k}, batch {i} of {n:,}", **numbers)
    html = f'<ol class="de-stages" style="--lines:{height(board)}">{items}</ol>'
    return Panel("board", f"<b>{title}</b>", legend=muted("numbers are rounded"), html=html)


def table_panel(experiment: Experiment) -> Panel:
    problem, size, shown = experiment.problem, batch_size(experiment), table_rows(experiment)
    term, _, slope, _ = problem.loss.written
    x, residual = symbols(experiment)[2], "r = ŷ − y" if slope == "r" else slope
    head = {"x": "x", x: x, "y": "y", "fit": "ŷ", "r": residual, "rr": term, "rx": f"{slope}·{x}"}
    body = [
        [muted(_cell(experiment, "row", i)), *(_cell(experiment, name, i) for name in head)]
        for i in range(shown)
    ]
    foot = ["Σ", *(slot(f"sum_{name}") * (name in SUMMED) for name in head)]
    title, note = "Row by row", say("the first {n}; Σ is over all {rows:,}", n=shown, rows=size)
    if experiment.batches > 1:
        title, note = "This batch", say("Σ is over all of its {n} rows", n=slot("n", "epoch"))
    html = table("de-fixed de-rows", ["row", *head.values()], body, foot)
    return Panel("table", noted(title, note * (size > shown)), html=html)


def _cell(experiment: Experiment, name: str, i: int, form: str = "cell") -> str:
    """Without batches the rows stay the same, and only what depends on the line moves."""
    problem, digits = experiment.problem, x_digits(experiment) * (name == "x")
    z = problem.design(problem.x[i : i + 1])[0, 0]
    fixed = {"row": i + 1, "x": problem.x[i, 0], "z": z, "y": problem.y[i]}
    if experiment.batches > 1 or name not in fixed:
        return slot(f"{name}{i}", form, digits=digits)
    text = _long(fixed[name], digits)
    return _bracketed(text) if form == "bracketed" else text


def _long(size: float, digits: int) -> str:
    """As `longNumber` in web/text.js. With no digits given, as any other number."""
    if not (digits and 1e-4 <= abs(size) < 1e15):
        return number(size)
    return f"{Decimal(f'{size:.{digits}g}'):,f}".replace("-", "−")


def _bracketed(text: str) -> str:
    return f"({text})" if "−" in text or "×" in text else text


def _setting(size: float) -> str:
    """With all its digits, since β = 0.99999 must not show as 1."""
    return _bracketed(_long(size, 9))


def _factor(channel: str, digits: int = 0) -> str:
    return slot(channel, "bracketed", digits=digits)


def _scaler(experiment: Experiment) -> tuple[str, str]:
    """The shift and the scale. Centring has no scale."""
    scaler, digits = experiment.problem.scaler, x_digits(experiment)
    shift, scale = (_bracketed(_long(part[0], digits)) for part in (scaler.shift, scaler.scale))
    return shift, "" if experiment.problem.scaling == "center" else scale


def _share(experiment: Experiment, factor: float) -> str:
    """factor / n, with the n of this update."""
    if experiment.batches == 1:
        return share(factor, experiment.rows)
    top, bottom = Fraction(factor).limit_denominator(1000).as_integer_ratio()
    return f"({top}/{slot('n')})" if bottom == 1 else f"({top}/({bottom}·{slot('n')}))"


def _start(experiment: Experiment) -> Stage:
    (m, b, _), data = symbols(experiment), experiment.settings.symbols
    u, v = value("u", "model"), value("v", "model")
    if experiment.problem.scaling == "none":
        return Stage(
            "Initialise", "Begin with the line that you have.", [(f"{m} = {u},", f"{b} = {v}")]
        )
    (shift, scale), digits = _scaler(experiment), x_digits(experiment)
    slope, intercept = slot("m", digits=digits), slot("b", digits=digits)
    lines = [
        (f"{m} = {data.m}·{scale}", f"= {slope}·{scale} = {u}")
        if scale
        else (f"{m} = {data.m}", f"= {u}"),
        (
            f"{b} = {data.b} + {data.m}·{shift}",
            f"= {intercept} + {_factor('m', digits)}·{shift} = {v}",
        ),
    ]
    return Stage("Initialise", "Write the line that you have in scaled units.", lines)


def _predict(experiment: Experiment) -> Stage:
    (m, b, x), scaling = symbols(experiment), experiment.problem.scaling
    numbers = f"{slot('u')}·{_cell(experiment, x, 0, 'bracketed')} {slot('v', 'signed')}"
    lines = [(f"ŷ = {m}·{x} + {b}", f"= {numbers} = {value('fit0')}")]
    if scaling != "none":
        shift, scale = _scaler(experiment)
        z = f"({{}} − {shift}) / {scale}" if scale else f"{{}} − {shift}"
        worked = f"= {z.format(_cell(experiment, 'x', 0))} = <b>{_cell(experiment, 'z', 0)}</b>"
        lines.insert(0, (f"z = {z.format('x')}", worked))
    example = say("Here is row {row}.", row=_cell(experiment, "row", 0))
    return Stage("Predict", f"{_PREDICT[scaling]} {example}", lines)


def _loss(experiment: Experiment) -> Stage:
    term, mean, _, _ = experiment.problem.loss.written
    sentence, loss = say("Take {term} of each residual r, and average.", term=term), "loss"
    if experiment.batches > 1:
        sentence, loss = say("Average {term} over this batch only.", term=term), "batch_loss"
    formula = f"{experiment.settings.symbols.loss} = {share(mean)}·Σ {term}"
    worked = f"= {_share(experiment, mean)}·{_factor('sum_rr')} = {value(loss)}"
    return Stage("Measure the loss", sentence, [(formula, worked)])


def _is_plain(experiment: Experiment) -> bool:
    return experiment.plan.optimizer == GradientDescent()


def _gradients(experiment: Experiment) -> Stage:
    (m, b, x), loss = symbols(experiment), experiment.settings.symbols.loss
    _, _, slope, twice = experiment.problem.loss.written
    lines = [
        (
            f"∂{loss}/∂{name} = {share(twice)}·Σ {term}",
            f"= {_share(experiment, twice)}·{_factor(total)} = {value(g, 'gradient')}",
        )
        for name, term, total, g in ((m, f"{slope}·{x}", "sum_rx", "gu"), (b, slope, "sum_r", "gv"))
    ]
    sentence = "Below, each is called g."
    if _is_plain(experiment):
        sentence = say("How steep is {loss} along {m} and {b}?", loss=loss, m=m, b=b)
    return Stage("Take the gradients", sentence, lines)


def _update(experiment: Experiment) -> Stage:
    plan, (m, b, _), lines = experiment.plan, symbols(experiment), []
    sentence = plan.optimizer.idea
    if _is_plain(experiment):
        rises, falls = say("Negative, so {m} rises.", m=m), say("Positive, so {m} falls.", m=m)
        sentence = f"{sentence} {by_sign('gu', rises, falls)}"
    if plan.decay:
        rate = f"{_setting(plan.alpha)} / (1 + {_setting(plan.decay)}·{slot('k')})"
        lines.append(("α = α₀ / (1 + decay·epoch)", f"= {rate} = {value('alpha')}"))
    if rule := Rule.of(plan.optimizer):
        return Stage("Update", sentence, [*lines, *_rule_lines(experiment, rule)])
    for name, axis in ((m, "u"), (b, "v")):
        step = f"{slot(axis)} − {_factor('alpha')}·{_factor(f'{axis}_direction')}"
        lines.append((f"{name} ← {name} − α·d", f"= {step} = {value(f'{axis}_next', 'model')}"))
    return Stage("Update", sentence or "The optimizer turns g into a direction d.", lines)


def _rule_lines(experiment: Experiment, rule: Rule) -> list[tuple[str, ...]]:
    """The lines of the optimizer's script, with its numbers put in for each parameter."""
    names = dict(zip("uv", symbols(experiment), strict=False))
    # Where each name's value is to be found. A line changes that for the lines after it.
    channels = {"theta": "{}", "g": "g{}", "alpha": "alpha"}
    channels |= {line.name: f"{{}}:{line.name}" for line in rule.start}
    lines: list[tuple[str, ...]] = []
    for i, line in enumerate(rule.lines):
        result, moves = "{}_next" if i == rule.last_move else f"{{}}:{i}", line.name == "theta"
        formulas, worked = [], []
        for axis, name in names.items():
            letters = {"theta": name, "alpha": "α", **experiment.plan.optimizer.letters}
            if _is_plain(experiment):
                letters["g"] = f"∂{experiment.settings.symbols.loss}/∂{name}"
            slots = {word: _factor(channel.format(axis)) for word, channel in channels.items()}
            letters = {word: word for word in (*slots, *rule.settings, line.name)} | letters
            formula = written(line.formula, letters.__getitem__, _setting)
            numbers = written(line.formula, slots.__getitem__, _setting, rule.settings)
            formulas.append(
                f"{letters[line.name]} {'←' if line.name in channels else '='} {formula}"
            )
            worked.append(f"{numbers} = {value(result.format(axis), 'model' if moves else 'ink')}")
        if line.shared:
            lines.append((formulas[0], f"= {worked[0]}"))
        elif moves or formulas[0] != formulas[1]:
            lines += [(formula, f"= {one}") for formula, one in zip(formulas, worked, strict=True)]
        else:
            tags = (muted(f"{name}:") for name in names.values())
            lines.append((formulas[0], *map("{} {}".format, tags, worked)))
        channels[line.name] = result
    return lines


def _repeat(experiment: Experiment) -> Stage:
    (m, b, _), data = symbols(experiment), experiment.settings.symbols
    unit = (
        "The next batch starts from this line."
        if experiment.batches > 1
        else "The next epoch starts from this line."
    )
    sentence = by_sign("to_go", "The run has ended, so this step is not taken.", unit)
    if experiment.problem.scaling == "none":
        return Stage("Repeat", sentence, [])
    shift, scale = _scaler(experiment)
    slope, intercept = value("m_next", "model"), value("b_next", "model")
    lines = [
        (f"{data.m} = {m} / {scale}", f"= {slot('u_next')} / {scale} = {slope}")
        if scale
        else (f"{data.m} = {m}", f"= {slope}"),
        (
            f"{data.b} = {b} − {data.m}·{shift}",
            f"= {slot('v_next')} − {_factor('m_next')}·{shift} = {intercept}",
        ),
    ]
    return Stage("Back to the data's units", sentence, lines)
