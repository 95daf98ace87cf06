"""Which variables of a function are made from which."""

import ast
from collections.abc import Container, Iterable
from typing import Any

from course_utils.exercises.diagnosis.program import Program
from course_utils.exercises.diagnosis.trees import written


class Flow:
    def __init__(self, program: Program, function: Any) -> None:
        self.links: list[tuple[Any, set[str], list[ast.Name]]] = []  # a statement, what it sets, what it reads
        self.ends: list[ast.Name] = []  # what is read in order to return it
        for statement in (node for node in ast.walk(function) if isinstance(node, ast.stmt) and node is not function):
            parts = [getattr(part, "iter", getattr(part, "test", None)) for part in program.around(statement)]
            inner = {statement.name} if isinstance(statement, ast.FunctionDef) else set()
            parts += [statement] if inner or not hasattr(statement, "body") else []
            read = [node for part in parts if part for node in ast.walk(part) if isinstance(node, ast.Name)]
            if targets := inner.union(written(statement)):
                self.links.append((statement, targets, read))
            elif isinstance(statement, ast.Return):
                self.ends += read

    def sources(self, wanted: Iterable[str], skipped: Container[Any] = ()) -> set[str]:
        """These variables, and all that they are made from, or that decides whether they are set."""
        found, count = set(wanted), -1
        while count < (count := len(found)):
            for _, targets, read in reversed(self.links):
                if found & targets:
                    found.update(node.id for node in read if node not in skipped)
        return found

    def unused_after(self, old: Any, new: Iterable[str]) -> list[Any]:
        """The statements that no longer count, once `old` gives way to an expression that reads `new`."""
        inside = set(ast.walk(old))
        before = self.sources(node.id for node in self.ends)
        after = self.sources([*(node.id for node in self.ends if node not in inside), *new], inside)
        return [statement for statement, targets, _ in self.links if targets & before and not targets & after]
