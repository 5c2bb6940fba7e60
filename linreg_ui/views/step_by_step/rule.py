"""An optimizer's rule for the blackboard. Its own script lines give the formulas and the numbers.

The lines are part of an optimizer's definition. Nothing that a visitor sends is run here.
"""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from linreg_core.optimizers import Optimizer

Values = dict[str, Any]
# How each operator is written, and how tightly it binds.
_OPERATORS = {ast.Add: (" + ", 1), ast.Sub: (" − ", 1), ast.Mult: ("·", 2), ast.Div: (" / ", 2)}
_POWER = 3


class Line(NamedTuple):
    """name = formula. A line is `shared` where it is the same for every parameter."""

    name: str
    formula: ast.expr
    shared: bool


@dataclass(frozen=True)
class Rule:
    """`start` are the lines that set the first state, and `lines` those of one update."""

    settings: Values
    start: list[Line]
    lines: list[Line]

    @classmethod
    def of(cls, optimizer: Optimizer) -> "Rule | None":
        """None where the optimizer has no script, or one that is more than arithmetic."""
        if not optimizer.script:
            return None
        try:
            first, steps = (_assignments(code) for code in optimizer.script)
        except ValueError:
            return None
        own = {"theta", "g"}
        for name, formula in steps * len(steps):
            own |= {name} if own & _names(formula) else set()
        start, lines = (
            [Line(*pair, pair[0] not in own) for pair in part] for part in (first, steps)
        )
        return cls(dict(vars(optimizer)), start, lines)

    @property
    def last_move(self) -> int:
        """The line that gives the new θ."""
        return max(i for i, line in enumerate(self.lines) if line.name == "theta")

    @cached_property
    def code(self) -> list[CodeType]:
        return [_compiled(ast.unparse(line.formula)) for line in self.lines]

    def first_state(self, theta: Any) -> Values:
        values = {"np": np, "theta": theta, **self.settings}
        for line in self.start:
            values[line.name] = eval(_compiled(ast.unparse(line.formula)), values)
        return {line.name: values[line.name] for line in self.start}

    def work_out(self, values: Values) -> list[Any]:
        """The result of each line. `values` holds theta, g, alpha and the state, and is updated."""
        values.update(self.settings, np=np)
        results = []
        for line, code in zip(self.lines, self.code, strict=True):
            values[line.name] = result = eval(code, values)
            results.append(result)
        return results


@cache
def _compiled(formula: str) -> CodeType:
    return compile(formula, "<script>", "eval")


def _names(formula: ast.expr) -> set[str]:
    return {node.id for node in ast.walk(formula) if isinstance(node, ast.Name)}


def _assignments(code: str) -> list[tuple[str, ast.expr]]:
    pairs = []
    for statement in ast.parse(code).body:
        match statement:
            case ast.Assign([ast.Name(name)], formula):
                written(formula, str, str)
                pairs.append((name, formula))
            case _:
                raise ValueError("This line is no plain assignment.")
    return pairs


def written(
    formula: ast.expr,
    name: Callable[[str], str],
    number: Callable[[float], str],
    known: Mapping[str, float] = {},
) -> str:
    """Markup for a formula. A part with only `known` names, such as 1 − ρ, becomes one number."""

    def write(node: ast.expr, binds: int = 0) -> str:
        if _names(node) <= known.keys() and (_names(node) or isinstance(node, ast.Constant)):
            return number(eval(_compiled(ast.unparse(node)), dict(known)))
        match node:
            case ast.Name(word):
                return name(word)
            case ast.Call(ast.Attribute(ast.Name("np"), "sqrt"), [inner], []):
                text, tightness = f"√{write(inner, _POWER + 1)}", _POWER
            case ast.Call(ast.Attribute(ast.Name("np"), word), inners, []) if _by_element(word):
                return f"{word}({', '.join(map(write, inners))})"
            case ast.UnaryOp(ast.USub(), inner):
                text, tightness = f"−{write(inner, _POWER)}", 0
            case ast.BinOp(base, ast.Pow(), power):
                raised = "²" if ast.unparse(power) == "2" else f"<sup>{write(power)}</sup>"
                text, tightness = write(base, _POWER + 1) + raised, _POWER
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                sign, tightness = _OPERATORS[type(operator)]
                text = write(left, tightness) + sign + write(right, tightness + 1)
            case _:
                raise ValueError("This formula is more than arithmetic.")
        return f"({text})" if tightness < binds else text

    return write(formula)


def _by_element(function: str) -> bool:
    return function == "clip" or isinstance(getattr(np, function, None), np.ufunc)
