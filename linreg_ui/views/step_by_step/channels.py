"""Every number on the blackboard, as a channel with a value for each update.

u and v are the two parameters that the descent moves. "u:s" is an optimizer's s for the first of
them before an update, and "u:2" is the result of its rule's line 2.
"""

import math

import numpy as np

from linreg_core.checks import Array
from linreg_ui.charts.tracks import Frames, light, place_channels
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Track
from linreg_ui.views.step_by_step.rule import Rule
from linreg_ui.views.step_by_step.updates import LIT_ROWS, Updates, batch_rows, batch_size

SUMMED = ("r", "rr", "rx")
_WHOLE_TABLE, _TABLE_HEAD = 8, 6


def table_rows(experiment: Experiment) -> int:
    """The table has all the rows of an update where they are few, and otherwise the first."""
    size = batch_size(experiment)
    return size if size <= _WHOLE_TABLE else _TABLE_HEAD


def x_digits(experiment: Experiment) -> int:
    """Where x is far from zero, as years are, five digits cancel in x − mean. Otherwise 0."""
    summary = experiment.problem.summary
    level = abs(summary.x_mean[0]) / (summary.x_std[0] or math.inf)
    return min(15, 5 + int(math.log10(level))) if level > 100 else 0


@np.errstate(all="ignore")
def board_track(experiment: Experiment, updates: Updates) -> Track:
    epoch, theta = updates.epoch, updates.theta
    if experiment.batches > 1:
        rows, g = _batches(experiment, updates)
        rows["u_slope"], rows["v_slope"] = experiment.problem.objective.gradient(theta).T
    else:
        problem, first = experiment.problem, slice(table_rows(experiment))
        cells = _cells(experiment, theta, problem.x[first, 0], problem.y[first])
        rows, g = _sums(experiment, theta), problem.objective.gradient(theta)
        rows |= _by_row({name: cells[name] for name in ("fit", *SUMMED)})
    rows |= _update(experiment, updates, g if updates.g is None else updates.g)
    rows["to_go"] = np.where(epoch < epoch[-1], 1.0, -1.0)
    return _track(experiment, updates, rows)


@np.errstate(all="ignore")
def board_channels(experiment: Experiment, run: Frames) -> Track:
    """For a drag of α: what follows from θ alone. The rest of the board comes on release."""
    updates, numbers = Updates(run.epoch, run.alpha, run.theta), {}
    if experiment.batches == 1:
        rule = Rule.of(experiment.plan.optimizer)
        updates = updates._replace(state={} if rule and not rule.start else None)
        g = experiment.problem.objective.gradient(run.theta)
        numbers = _sums(experiment, run.theta) | _update(experiment, updates, g)
        numbers["to_go"] = np.where(run.epoch < experiment.plan.epochs, 1.0, -1.0)
    return _track(experiment, updates, numbers)


def _track(experiment: Experiment, updates: Updates, numbers: Track) -> Track:
    if experiment.plan.decay or experiment.batches > 1:
        numbers["k"] = np.floor(updates.epoch)
    numbers["alpha"] = updates.alpha
    far = "x" if x_digits(experiment) else ()
    lighter = {name: v if name.startswith(far) else light(v) for name, v in numbers.items()}
    return place_channels(experiment, updates.epoch, updates.theta) | lighter


def _cells(experiment: Experiment, theta: Array, x: Array, y: Array) -> Track:
    """The table's columns, each (frames, rows). With MSE, rr is r² and rx is r·x."""
    loss, scaler = experiment.problem.loss, experiment.problem.scaler
    z = (x - scaler.shift[0]) / scaler.scale[0]
    fit = theta[:, :1] * z + theta[:, 1:]
    r = loss.slope(fit, y) / loss.written.slope_factor
    rr = loss.value(fit, y) / loss.written.term_factor
    return {"x": x, "z": z, "y": y, "fit": fit, "r": r, "rr": rr, "rx": r * z}


def _by_row(columns: Track) -> Track:
    return {f"{name}{i}": row for name, cells in columns.items() for i, row in enumerate(cells.T)}


def _sums(experiment: Experiment, theta: Array) -> Track:
    """The sums over all rows come from the loss and its gradient, which are made of them."""
    problem, rows, written = experiment.problem, experiment.rows, experiment.problem.loss.written
    sum_rx, sum_r = problem.objective.gradient(theta).T * rows / written.slope_factor
    return {
        "sum_r": sum_r,
        "sum_rr": problem.objective.loss(theta) * rows / written.term_factor,
        "sum_rx": sum_rx,
    }


def _batches(experiment: Experiment, updates: Updates) -> tuple[Track, Array]:
    """The table of each frame's batch, and its gradient."""
    problem, blocks, done = experiment.problem, [], 0
    for picks in batch_rows(experiment, updates.epoch):
        theta, done, there = updates.theta[done : done + len(picks)], done + len(picks), picks >= 0
        cells = _cells(experiment, theta, problem.x[picks, 0], problem.y[picks])
        block = {f"sum_{name}": cells[name].sum(axis=1, where=there) for name in SUMMED}
        block["n"] = there.sum(axis=1).astype(float)
        for name, column in (cells | {"row": picks + 1.0}).items():
            first = slice(LIT_ROWS if name in ("x", "y") else table_rows(experiment))
            block |= _by_row({name: np.where(there[:, first], column[:, first], np.nan)})
        blocks.append(block)
    track = {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
    n, written = track["n"], problem.loss.written
    track["batch"] = np.round(updates.epoch * experiment.batches) % experiment.batches + 1
    track["batch_loss"] = written.term_factor / n * track["sum_rr"]
    g = written.slope_factor / n[:, None] * np.stack([track["sum_rx"], track["sum_r"]], axis=1)
    return track, g


def _update(experiment: Experiment, updates: Updates, g: Array) -> Track:
    """From the gradient to the new line, as far as `updates` tells."""
    problem, theta, after = experiment.problem, updates.theta, updates.after
    rule = Rule.of(experiment.plan.optimizer)
    pairs: Track = {"g{}": g}
    if rule and updates.state is not None:
        values = {"theta": theta, "g": g, "alpha": updates.alpha[:, None], **updates.state}
        results = [*updates.state.items(), *enumerate(rule.work_out(values))]
        after = values["theta"]
        pairs |= {f"{{}}:{name}": result for name, result in results if name != rule.last_move}
    if after is None:
        return _by_axis(pairs, theta)
    pairs["{}_next"] = after
    if not rule:
        pairs["{}_direction"] = (theta - after) / updates.alpha[:, None]
    track = _by_axis(pairs, theta)
    if problem.scaling != "none":
        track["m_next"], track["b_next"] = experiment.weights(after).T
    for i, axis in enumerate("uv"):
        track[f"{axis}_loss"] = problem.objective.loss(np.where(np.eye(2)[i], after, theta))
    return track


def _by_axis(pairs: Track, theta: Array) -> Track:
    return {
        name.format(axis): np.broadcast_to(values, theta.shape)[:, i]
        for name, values in pairs.items()
        for i, axis in enumerate("uv")
    }
