"""Reading and building syntax trees. A tree is never changed: a new one shares the parts that stay."""

import ast
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

LOOPS = (ast.For, ast.While)


def is_node(part: Any) -> bool:
    """Operators and contexts are not: one object stands for each, wherever it occurs."""
    return isinstance(part, ast.AST) and bool(part._fields or part._attributes)


def mapped(node: Any, change: Callable[[Any], Any]) -> Any:
    """A copy with `change` applied to each child. A statement may become a list of statements."""
    new: Any = ast.AST.__new__(type(node))
    new.__dict__.update(node.__dict__)
    for field, old in ast.iter_fields(node):
        if isinstance(old, list):
            parts = (change(item) if is_node(item) else item for item in old)
            setattr(new, field, [item for part in parts for item in (part if isinstance(part, list) else [part])])
        elif is_node(old):
            setattr(new, field, change(old))
    return new


def but(node: Any, **fields: Any) -> Any:
    """A copy with these fields set."""
    new: Any = ast.AST.__new__(type(node))
    new.__dict__.update(node.__dict__, **fields)
    return new


@lru_cache(maxsize=4096)
def _parsed(template: str) -> ast.expr:
    return ast.parse(template, mode="eval").body


def filled(template: str, *parts: Any) -> Any:
    """The expression, with the parts in the place of _0, _1 and so on."""

    def fill(node: Any) -> Any:
        if isinstance(node, ast.Name) and node.id[0] == "_" and node.id[1:].isdigit():
            return parts[int(node.id[1:])]
        return mapped(node, fill)

    return fill(_parsed(template))


@lru_cache(maxsize=1024)
def size(node: ast.AST) -> int:
    return sum(isinstance(part, ast.expr) for part in ast.walk(node))


@lru_cache(maxsize=1024)
def names(node: ast.AST, context: type = ast.Load) -> tuple[str, ...]:
    return tuple(part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, context))


def called(node: Any) -> str:
    """The last name of what a call calls: "sum" for sum(a), np.sum(a) and a.sum()."""
    return getattr(node.func, "attr", getattr(node.func, "id", "")) if isinstance(node, ast.Call) else ""


def written(statement: ast.AST) -> Iterator[str]:
    """The variables that this statement itself sets, or writes into."""
    targets = getattr(statement, "targets", [getattr(statement, "target", None)])
    if isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call) and called(call) != "print":
        targets = [call.func, *call.args[: called(call) == "fill_diagonal"]]
    while targets:
        target, *targets = targets
        if isinstance(target, ast.Name):
            yield target.id
        elif isinstance(target, ast.Tuple | ast.List):
            targets += target.elts
        elif isinstance(target, ast.Subscript | ast.Attribute | ast.Starred):
            targets.append(target.value)
