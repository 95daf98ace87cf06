"""Runs a program's tree, or a changed one, with every operation counted."""

import ast
import copy
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.exercises.attempt import Attempt, altered, result_of
from course_utils.exercises.diagnosis.limits import Meter, Refused
from course_utils.exercises.diagnosis.program import Program
from course_utils.exercises.diagnosis.trees import but, mapped
from course_utils.models.features import add_intercept
from course_utils.models.losses import sigmoid

FILE = "<repair>"
OPERATORS = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv", ast.Mod: "mod"},
    **{ast.Pow: "pow", ast.MatMult: "matmul", ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor"},
    **{ast.LShift: "lshift", ast.RShift: "rshift"},
}
LENT = {"np": np, "math": math, "sigmoid": sigmoid, "add_intercept": add_intercept}  # names that a repair may use
_HOOKS = {f"__{name}__": getattr(operator, name) for name in dir(operator) if name[0] != "_"}
_PLACE = {"lineno": 1, "end_lineno": 1, "col_offset": 0, "end_col_offset": 0}


def hook(name: str, *arguments: Any, keywords: Any = (), line: int = 1) -> ast.Call:
    place: Any = _PLACE | {"lineno": line, "end_lineno": line}
    return ast.Call(_name(name), list(arguments), list(keywords), **place)


def _name(name: str) -> Any:
    return ast.Name(f"__{name}__", ast.Load(), lineno=1, col_offset=0)


class Sandbox:
    def __init__(self, program: Program) -> None:
        self.program, self.meter = program, Meter()
        self.space: dict[str, Any] = {**_HOOKS, "__do__": self.meter.do, "__each__": self.meter.each, "__bool__": bool}
        self.space["print"] = lambda *_, **__: None
        self._counted: dict[Any, Any] = {}

    def load(self, tree: ast.Module, lent: dict[str, Any]) -> Callable[[tuple[Any, ...], int], Attempt]:
        """A function that runs the tree on copies of some arguments, for at most so many steps."""
        space = lent | self.space | {name: _copied(value) for name, value in self.program.outside.items()}
        code = compile(mapped(tree, self.counted), FILE, "exec")

        def run(arguments: tuple[Any, ...], steps: int) -> Attempt:
            self.meter.limit = self.meter.steps + steps
            try:
                exec(code, space)
                given = [*map(_copied, arguments)]
                value = result_of(space[self.program.entry](*given))
                self.meter.measure(value)
                pairs = enumerate(zip(arguments, given, strict=True))
                return Attempt(value, changed=next((k for k, pair in pairs if altered(*pair)), None))
            except (Exception, Refused) as error:
                return Attempt(error=error)

        return run

    def counted(self, node: Any) -> Any:
        """The node with its operations and loops going through the meter."""
        if node in self._counted:
            return self._counted[node]
        new, line = mapped(node, self.counted), self.number(node)
        new.__dict__.update(_PLACE, lineno=line, end_lineno=line)
        match new:
            case ast.BinOp():
                new = hook("do", _name(OPERATORS[type(new.op)]), new.left, new.right, line=line)
            case ast.AugAssign():
                in_place = _name("i" + OPERATORS[type(new.op)].rstrip("_"))
                value = hook("do", in_place, but(new.target, ctx=ast.Load()), new.value, line=line)
                new = ast.copy_location(ast.Assign([new.target], value), new)
            case ast.Call():
                new = hook("do", new.func, *new.args, keywords=new.keywords, line=line)
            case ast.For() | ast.comprehension():
                new.iter = hook("each", new.iter, line=line)
            case ast.While():
                new.test = hook("do", _name("bool"), new.test, line=line)
        new = self.watched(node, new)
        if self.program.owns(node):
            self._counted[node] = new
        return new

    def number(self, node: Any) -> int:
        """The line number that the node is compiled with."""
        return 1

    def watched(self, node: Any, new: Any) -> Any:
        return new


def _copied(value: Any) -> Any:
    return value.copy() if isinstance(value, np.ndarray) else copy.deepcopy(value) if isinstance(value, list) else value
