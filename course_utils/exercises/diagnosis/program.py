"""The source of a function and of the helpers that it calls, as one syntax tree."""

import ast
import dis
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from course_utils.exercises.attempt import Line
from course_utils.exercises.diagnosis.trees import but, is_node, mapped, names

MOST_NODES = 3000


class Program:
    """`entry` names the function; `outside` holds the values that the code reads from the notebook."""

    def __init__(self, function: Any) -> None:
        self.tree, self.outside = ast.Module([], []), dict[str, Any]()
        self._lines: dict[ast.AST, list[str]] = {}
        self.entry = function.__name__ if function.__name__.isidentifier() else "_answer"
        self._add(self.entry, function)
        self.nodes: list[Any] = [node for node in ast.walk(self.tree) if node in self._lines]
        self.parent: dict[Any, Any] = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node) if child in self._lines
        }

    @classmethod
    def of(cls, function: Any) -> "Program | None":
        """None if Python kept no source for it."""
        with suppress(LookupError, SyntaxError, ValueError):
            if isinstance(function, FunctionType) and len((program := cls(function)).nodes) <= MOST_NODES:
                return program
        return None

    def _add(self, name: str, function: FunctionType) -> None:
        lines = linecache.getlines(function.__code__.co_filename, function.__globals__)
        node = _definition(ast.parse("".join(lines)), function.__code__)
        body = [ast.copy_location(ast.Return(node.body), node.body)] if isinstance(node, ast.Lambda) else node.body
        template = ast.parse("def f(): pass").body[0]  # not shown
        arguments = mapped(node.args, lambda part: but(part, annotation=None) if isinstance(part, ast.arg) else part)
        definition = ast.copy_location(but(template, name=name, args=arguments, body=body), node)
        self.tree.body.append(definition)
        self._lines |= {part: lines for part in ast.walk(definition) if is_node(part)}
        known = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
        for read in [*outer_names(function.__code__), *function.__code__.co_freevars, *names(arguments)]:
            if read in known and all(read != getattr(other, "name", "") for other in self.tree.body):
                value = known[read]
                if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
                    with suppress(LookupError):
                        self._add(read, value)
                        continue
                self.outside[read] = value

    def owns(self, node: Any) -> bool:
        return node in self._lines

    def line(self, node: Any) -> Line:
        return Line(node.lineno, self._lines[node][node.lineno - 1].strip())

    def code(self, node: Any) -> str:
        """As the learner typed it, if it is on one line."""
        if node not in self._lines or node.lineno != node.end_lineno:
            return ast.unparse(node).split("\n")[0]
        return self._lines[node][node.lineno - 1].encode()[node.col_offset : node.end_col_offset].decode()

    def around(self, node: Any) -> Iterator[Any]:
        """The node, its parent, and so on outwards."""
        while node in self.parent:
            yield node
            node = self.parent[node]

    def statement(self, node: Any) -> Any:
        return next(part for part in self.around(node) if isinstance(part, ast.stmt))

    def function(self, node: Any) -> Any:
        return next(part for part in self.around(node) if isinstance(part, ast.FunctionDef))

    def changed(self, changes: dict[Any, Any]) -> ast.Module:
        """The tree with these nodes replaced."""
        touched, left = {part for node in changes for part in self.around(node)}, dict(changes)

        def rebuilt(node: Any) -> Any:
            if node in left:
                new = left.pop(node)
                if not left:
                    return new
                return [*map(rebuilt, new)] if isinstance(new, list) else rebuilt(new)
            return mapped(node, rebuilt) if node in touched or not self.owns(node) else node

        return mapped(self.tree, rebuilt)


def _definition(module: ast.Module, code: CodeType) -> Any:
    places = {(line, column) for line, _, column, end in code.co_positions() if end}
    found = [
        node
        for node in ast.walk(module)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", ()), node][0].lineno == code.co_firstlineno
        and (isinstance(node, ast.FunctionDef) or (node.body.lineno, node.body.col_offset) in places)
    ]
    return found[0]


def outer_names(code: CodeType) -> list[str]:
    """The global and built-in names that compiled code reads. It needs no source."""
    own = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    return own + [name for inner in code.co_consts if isinstance(inner, CodeType) for name in outer_names(inner)]
