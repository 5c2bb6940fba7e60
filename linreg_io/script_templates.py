"""The pieces of an exported script, in each language. `str.format` fills the braces."""

from collections.abc import Mapping
from dataclasses import dataclass

from linreg_core import Adam, GradientDescent, Momentum, Nesterov, RMSProp


@dataclass(frozen=True)
class Language:
    """
    number      how a named number is set
    list, row   brackets around a list of numbers, and around one row of a table
    scalings    the lines that set `shift` and `scale`
    optimizers  the state to start from, and the update
    """

    name: str
    file_name: str
    mime: str
    comment: str
    number: str
    list: str
    row: str
    pieces: Mapping[str, str]
    scalings: Mapping[str, str]
    optimizers: Mapping[type, tuple[str, str]]


NUMPY = Language(
    name="NumPy",
    file_name="gradient_descent.py",
    mime="text/x-python",
    comment="#",
    number="{} = {}",
    list="np.array([{}])",
    row="    [{}],",
    pieces={
        "imports": "import numpy as np\n",
        "file imports": "from pathlib import Path\n",
        "table": "{name} = np.array([\n{rows}\n])",
        "file": '{name} = np.loadtxt(Path(__file__).with_name("{name}.csv"), '
        'delimiter=",", ndmin=2)',
        "columns": "x, y = data[:, :-1], data[:, -1]\nn = len(y)",
        "constant": "scale[np.ptp(x, axis=0) == 0] = 1  # a constant column has no spread",
        "design": "X = np.column_stack([{z}, np.ones(n)])",
        "theta": "theta = np.append({m}, {b})",
        "m times scale": "m * scale",
        "b plus shift": "b + m @ shift",
        "generator": "rng = np.random.default_rng({seed})",
        "epochs": "for epoch in range(epochs):",
        "tolerance": "if np.linalg.norm({front} / n * X.T @ (X @ theta - y)) < tolerance:\n"
        "    break",
        "decay": "rate = alpha / (1 + decay * epoch)",
        "all rows": "error = X @ theta - y\ng = {front} / n * (X.T @ error)",
        "shuffle": "order = rng.permutation(n)",
        "in order": "order = np.arange(n)",
        "batches": "for first in range(0, n, batch_size):",
        "batch": "batch = order[first : first + batch_size]\n"
        "error = X[batch] @ theta - y[batch]\n"
        "g = {front} / len(batch) * (X[batch].T @ error)",
        "line": "m = theta[:-1]{unscale}\nb = theta[-1]{unshift}",
        "divide": " / scale",
        "unscale": " / scale",
        "unshift": " - m @ shift",
        "report": "loss = np.mean((x @ m + b - y) ** 2){halve}\n"
        'print("m =", *m)\nprint("b =", b)\nprint("loss =", loss)',
    },
    scalings={
        "center": "shift = x.mean(axis=0)",
        "standardize": "shift, scale = x.mean(axis=0), x.std(axis=0)",
        "minmax": "shift, scale = x.min(axis=0), np.ptp(x, axis=0)",
    },
    optimizers={
        GradientDescent: ("", "theta = theta - {rate} * g"),
        Momentum: ("v = 0", "v = momentum * v + g\ntheta = theta - {rate} * v"),
        Nesterov: ("v = 0", "v = momentum * v + g\ntheta = theta - {rate} * (g + momentum * v)"),
        RMSProp: (
            "s = 0",
            "s = rho * s + (1 - rho) * g**2\ntheta = theta - {rate} * g / (np.sqrt(s) + epsilon)",
        ),
        Adam: (
            "t, v, s = 0, 0, 0",
            "t = t + 1\n"
            "v = beta1 * v + (1 - beta1) * g\n"
            "s = beta2 * s + (1 - beta2) * g**2\n"
            "v_hat, s_hat = v / (1 - beta1**t), s / (1 - beta2**t)\n"
            "theta = theta - {rate} * v_hat / (np.sqrt(s_hat) + epsilon)",
        ),
    },
)

OCTAVE = Language(
    name="Octave / MATLAB",
    file_name="gradient_descent.m",
    mime="text/plain",
    comment="%",
    number="{} = {};",
    list="[{}]'",
    row="    {}",
    pieces={
        "table": "{name} = [\n{rows}\n];",
        "file": "{name} = dlmread(fullfile(fileparts(mfilename('fullpath')), '{name}.csv'), ',');",
        "columns": "x = data(:, 1:end-1);\ny = data(:, end);\nn = numel(y);",
        "constant": "scale(max(x, [], 1) == min(x, [], 1)) = 1;  % a constant column has no spread",
        "design": "X = [{z}, ones(n, 1)];",
        "theta": "theta = [{m}; {b}];",
        "m times scale": "m .* scale'",
        "b plus shift": "b + shift * m",
        "epochs": "for epoch = 1:epochs",
        "tolerance": "if norm({front} / n * X' * (X * theta - y)) < tolerance\n    break\nend",
        "decay": "rate = alpha / (1 + decay * (epoch - 1));",
        "all rows": "err = X * theta - y;\ng = {front} / n * (X' * err);",
        "shuffle": "order = orders(epoch, :);",
        "in order": "order = 1:n;",
        "batches": "for first = 1:batch_size:n",
        "batch": "batch = order(first:min(first + batch_size - 1, n));\n"
        "err = X(batch, :) * theta - y(batch);\n"
        "g = {front} / numel(batch) * (X(batch, :)' * err);",
        "end": "end",
        "line": "m = theta(1:end-1){unscale};\nb = theta(end){unshift};",
        "divide": " ./ scale",
        "unscale": " ./ scale'",
        "unshift": " - shift * m",
        "report": "loss = mean((x * m + b - y) .^ 2){halve};\n"
        "fprintf('m =%s\\n', sprintf(' %.17g', m));\n"
        "fprintf('b = %.17g\\n', b);\n"
        "fprintf('loss = %.17g\\n', loss);",
    },
    scalings={
        "center": "shift = mean(x, 1);",
        "standardize": "shift = mean(x, 1);\nscale = std(x, 1, 1);",
        "minmax": "shift = min(x, [], 1);\nscale = max(x, [], 1) - shift;",
    },
    optimizers={
        GradientDescent: ("", "theta = theta - {rate} * g;"),
        Momentum: ("v = 0;", "v = momentum * v + g;\ntheta = theta - {rate} * v;"),
        Nesterov: ("v = 0;", "v = momentum * v + g;\ntheta = theta - {rate} * (g + momentum * v);"),
        RMSProp: (
            "s = 0;",
            "s = rho * s + (1 - rho) * g .^ 2;\ntheta = theta - {rate} * g ./ (sqrt(s) + epsilon);",
        ),
        Adam: (
            "t = 0; v = 0; s = 0;",
            "t = t + 1;\n"
            "v = beta1 * v + (1 - beta1) * g;\n"
            "s = beta2 * s + (1 - beta2) * g .^ 2;\n"
            "v_hat = v / (1 - beta1 ^ t);\n"
            "s_hat = s / (1 - beta2 ^ t);\n"
            "theta = theta - {rate} * v_hat ./ (sqrt(s_hat) + epsilon);",
        ),
    },
)

# One plain update: as a loop over the rows, and vectorised.
STEPS = {
    NUMPY.name: (
        """\
n = len(x)
d{m} = 0
d{b} = 0
for i in range(n):
    error = {m} * x[i] + {b} - y[i]
    d{m} += {front} / n * error * x[i]
    d{b} += {front} / n * error
{m} = {m} - alpha * d{m}
{b} = {b} - alpha * d{b}""",
        """\
n = len(x)
error = {m} * x + {b} - y
d{m} = {front} / n * np.sum(error * x)
d{b} = {front} / n * np.sum(error)
{m} = {m} - alpha * d{m}
{b} = {b} - alpha * d{b}""",
    ),
    OCTAVE.name: (
        """\
n = numel(x);
d{m} = 0;
d{b} = 0;
for i = 1:n
    err = {m} * x(i) + {b} - y(i);
    d{m} = d{m} + {front} / n * err * x(i);
    d{b} = d{b} + {front} / n * err;
end
{m} = {m} - alpha * d{m};
{b} = {b} - alpha * d{b};""",
        """\
n = numel(x);
err = {m} * x + {b} - y;
d{m} = {front} / n * sum(err .* x);
d{b} = {front} / n * sum(err);
{m} = {m} - alpha * d{m};
{b} = {b} - alpha * d{b};""",
    ),
}
