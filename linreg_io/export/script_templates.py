"""The pieces of an exported script, in each language. `str.format` fills the braces."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    """`translate` takes NumPy assignments that work element by element."""

    name: str
    file_name: str
    mime: str
    comment: str
    translate: Callable[[str], str]
    pieces: Mapping[str, str]


# The functions that have the same name and meaning in both languages.
_SHARED_FUNCTIONS = re.compile(r"np\.(?=(abs|sign|sqrt|exp|log|log1p|tanh|cosh)\()")
# In Octave, eps is the machine's precision and error is a function.
_OCTAVE_WORDS = {"**": ".^", "*": ".*", "/": "./", "eps": "epsilon", "error": "err"}


def _to_octave(code: str) -> str:
    code = re.sub(r"\*\*|\*|/|\b(eps|error)\b", lambda word: _OCTAVE_WORDS[word[0]], code)
    return "\n".join(f"{line};" for line in _SHARED_FUNCTIONS.sub("", code).splitlines())


NUMPY = Language(
    name="NumPy",
    file_name="gradient_descent.py",
    mime="text/x-python",
    comment="#",
    translate=str,
    pieces={
        "imports": "import numpy as np\n",
        "file imports": "from pathlib import Path\n",
        "table": "{name} = np.array([\n{rows}\n])",
        "row": "    [{}],",
        "file": '{name} = np.loadtxt(Path(__file__).with_name("{name}.csv"), '
        'delimiter=",", ndmin=2)',
        "columns": "x, y = data[:, :-1], data[:, -1]\nn = len(y)",
        "weights": "{m} = np.array([{start}])",
        "center": "shift, scale = x.mean(axis=0), 1",
        "standardize": "shift, scale = x.mean(axis=0), x.std(axis=0)",
        "minmax": "shift, scale = x.min(axis=0), np.ptp(x, axis=0)",
        "constant": "scale[np.ptp(x, axis=0) == 0] = 1  # a constant column has no spread",
        "start": "X = np.column_stack([x, np.ones(n)])\ntheta = np.append({m}, {b})",
        "scaled start": "X = np.column_stack([(x - shift) / scale, np.ones(n)])\n"
        "theta = np.append({m} * scale, {b} + {m} @ shift)",
        "generator": "rng = np.random.default_rng({seed})",
        "epochs": "for epoch in range(epochs):",
        "tolerance": "if np.linalg.norm(g) < tolerance:\n    break",
        "decay": "rate = alpha / (1 + decay * epoch)",
        "all rows": "error = X @ theta - y\ng = {front} / n * (X.T @ {slope})",
        "hold": "g[-1] = 0  # the intercept is held",
        "shuffle": "order = rng.permutation(n)",
        "in order": "order = np.arange(n)",
        "batches": "for first in range(0, n, batch_size):",
        "batch": "batch = order[first : first + batch_size]\n"
        "error = X[batch] @ theta - y[batch]\n"
        "g = {front} / len(batch) * (X[batch].T @ {slope})",
        "line": "{m} = theta[:-1]\n{b} = theta[-1]",
        "scaled line": "{m} = theta[:-1] / scale\n{b} = theta[-1] - {m} @ shift",
        "loss": "error = x @ {m} + {b} - y\nloss = {share}np.mean({term})",
        "report": 'print("{m} =", *{m})\nprint("{b} =", {b})\nprint("loss =", loss)',
        "step by rows": "n = len(x)\nd{m} = 0\nd{b} = 0\nfor i in range(n):\n"
        "    error = {m} * x[i] + {b} - y[i]\n"
        "    d{m} += {front} / n * {slope} * x[i]\n"
        "    d{b} += {front} / n * {slope}\n"
        "{m} = {m} - alpha * d{m}\n{b} = {b} - alpha * d{b}",
        "step at once": "n = len(x)\nerror = {m} * x + {b} - y\n"
        "d{m} = {front} / n * np.sum({slope} * x)\n"
        "d{b} = {front} / n * np.sum({slope})\n"
        "{m} = {m} - alpha * d{m}\n{b} = {b} - alpha * d{b}",
    },
)

OCTAVE = Language(
    name="Octave / MATLAB",
    file_name="gradient_descent.m",
    mime="text/plain",
    comment="%",
    translate=_to_octave,
    pieces={
        "table": "{name} = [\n{rows}\n];",
        "row": "    {}",
        "file": "{name} = dlmread(fullfile(fileparts(mfilename('fullpath')), '{name}.csv'), ',');",
        "columns": "x = data(:, 1:end-1);\ny = data(:, end);\nn = numel(y);",
        "weights": "{m} = [{start}]';",
        "center": "shift = mean(x, 1);\nscale = 1;",
        "standardize": "shift = mean(x, 1);\nscale = std(x, 1, 1);",
        "minmax": "shift = min(x, [], 1);\nscale = max(x, [], 1) - shift;",
        "constant": "scale(max(x, [], 1) == min(x, [], 1)) = 1;  % a constant column has no spread",
        "start": "X = [x, ones(n, 1)];\ntheta = [{m}; {b}];",
        "scaled start": "X = [(x - shift) ./ scale, ones(n, 1)];\n"
        "theta = [{m} .* scale'; {b} + shift * {m}];",
        "epochs": "for epoch = 1:epochs",
        "tolerance": "if norm(g) < tolerance\n    break\nend",
        "decay": "rate = alpha / (1 + decay * (epoch - 1));",
        "all rows": "err = X * theta - y;\ng = {front} / n * (X' * {slope});",
        "hold": "g(end) = 0;  % the intercept is held",
        "shuffle": "order = orders(epoch, :);",
        "in order": "order = 1:n;",
        "batches": "for first = 1:batch_size:n",
        "batch": "batch = order(first:min(first + batch_size - 1, n));\n"
        "err = X(batch, :) * theta - y(batch);\n"
        "g = {front} / numel(batch) * (X(batch, :)' * {slope});",
        "end": "end",
        "line": "{m} = theta(1:end-1);\n{b} = theta(end);",
        "scaled line": "{m} = theta(1:end-1) ./ scale';\n{b} = theta(end) - shift * {m};",
        "loss": "err = x * {m} + {b} - y;\nloss = {share}mean({term});",
        "report": "fprintf('{m} =%s\\n', sprintf(' %.17g', {m}));\n"
        "fprintf('{b} = %.17g\\n', {b});\n"
        "fprintf('loss = %.17g\\n', loss);",
        "step by rows": "n = numel(x);\nd{m} = 0;\nd{b} = 0;\nfor i = 1:n\n"
        "    err = {m} * x(i) + {b} - y(i);\n"
        "    d{m} = d{m} + {front} / n * {slope} * x(i);\n"
        "    d{b} = d{b} + {front} / n * {slope};\nend\n"
        "{m} = {m} - alpha * d{m};\n{b} = {b} - alpha * d{b};",
        "step at once": "n = numel(x);\nerr = {m} * x + {b} - y;\n"
        "d{m} = {front} / n * sum({slope} .* x);\n"
        "d{b} = {front} / n * sum({slope});\n"
        "{m} = {m} - alpha * d{m};\n{b} = {b} - alpha * d{b};",
    },
)
