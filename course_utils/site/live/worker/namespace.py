"""The names that a cell would find in the notebook: the lesson's own, and those of the learner's earlier answers."""

import ast
import dis
import io
import linecache
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from course_utils.exercises.attempt import Attempt, attempt
from course_utils.exercises.diagnosis.program import outer_names

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)  # what compiling can raise


class Statement(NamedTuple):
    node: ast.stmt
    code: CodeType

    def run(self, space: dict[str, Any]) -> Attempt:
        """Within the limits of a learner's function. An error, and what it prints, are in the result."""
        return attempt(FunctionType(self.code, space), ())

    @property
    def is_check(self) -> bool:
        match self.node:
            case ast.Expr(ast.Call(ast.Name("check"))):
                return True
        return False

    def sets(self) -> set[str]:
        if isinstance(self.node, ast.ImportFrom) and self.node.names[0].name == "*":
            return {"*"}
        return {step.argval for step in dis.get_instructions(self.code) if step.opname == "STORE_NAME"}

    def reads(self) -> set[str]:
        at_once = {step.argval for step in dis.get_instructions(self.code) if step.opname == "LOAD_NAME"}
        return at_once | {*outer_names(self.code)}


@lru_cache(maxsize=256)
def statements(source: str) -> list[Statement]:
    """The source is kept where the diagnosis looks for it, as a notebook keeps its cells."""
    file = f"<cell {hash(source):x}>"
    linecache.cache[file] = (len(source), None, io.StringIO(source).readlines(), file)
    nodes = ast.parse(source, file).body
    return [Statement(node, compile(ast.Module([node], []), file, "exec")) for node in nodes]


def namespace(earlier: Iterable[tuple[str, bool]], source: str) -> dict[str, Any]:
    """`earlier` is each cell's code, and whether the learner wrote it.

    Of theirs, only what `source` needs is run, so that an endless loop in one answer does not stop the next.
    """
    needed = {"*"}.union(*(one.reads() for one in statements(source)))
    chosen: list[tuple[Statement, bool]] = []
    for code, theirs in reversed(list(earlier)):
        with suppress(*UNREADABLE):
            for one in reversed(statements(code)):
                if not theirs or one.sets() & needed:
                    chosen.append((one, theirs))
                    needed |= one.reads() if theirs else set()
    space: dict[str, Any] = {"__name__": "__main__"}
    for one, theirs in reversed(chosen):
        if theirs:
            one.run(space)
        else:
            exec(one.code, space)
    return space
