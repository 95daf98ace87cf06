"""The search for the smallest change to a learner's code that makes it right on every input."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from course_utils.exercises.attempt import Attempt
from course_utils.exercises.compare import close, flat, shaped_like
from course_utils.exercises.diagnosis.edits import brackets, calls, operators, statements, terms
from course_utils.exercises.diagnosis.edits.borrowed import Solution
from course_utils.exercises.diagnosis.edits.site import Edit, Site
from course_utils.exercises.diagnosis.limits import Refused
from course_utils.exercises.diagnosis.program import Program
from course_utils.exercises.diagnosis.recording import MOST_STEPS, Recording, equal
from course_utils.exercises.diagnosis.sandbox import LENT, Sandbox
from course_utils.exercises.diagnosis.trees import called, names
from course_utils.exercises.trial import Trial
from course_utils.locale import say, sentences

SLIPS = (
    *(brackets.regrouped, brackets.reapplied, operators.arithmetic, operators.products, operators.conditions),
    *(calls.functions, calls.options, calls.orders, statements.moved, statements.assigned),
    *(terms.missing, terms.surplus, terms.constants, terms.variables),
)
BUDGET = 300_000  # steps, for the whole search
MARGIN = 1.0  # once a repair is found, others are tried up to this much dearer
DEAREST = 7.0  # a change that costs more rewrites the function


class Search:
    def __init__(self, trial: Trial, recording: Recording) -> None:
        self.trial, self.recording, self.program = trial, recording, recording.program
        self.sandbox, self.solution, self.lent = Sandbox(self.program), None, LENT
        steps = recording.meter.steps
        if source := Program.of(trial.exercise.solution):
            self.solution = Solution(Recording(source, trial.arguments), recording)
            self.lent = LENT | trial.exercise.solution.__globals__
            steps = max(steps, self.solution.right.meter.steps)
        self.steps = min(500 + 4 * steps, MOST_STEPS)
        more = trial.exercise.cases(np.random.default_rng(0))  # a repair must not be right by luck
        self.cases = [*zip(trial.cases, trial.wanted, strict=True), *((one, None) for one in more)]
        self.progress: list[tuple[float, Edit]] = []

    def best(self) -> Edit | None:
        edits = self._edits()
        found = self._repairs([edit for edit in edits if edit.early], BUDGET // 4)
        later = [edit for edit in edits if not edit.early]
        found += self._repairs([*later, *_repeated(edits, self.program)], BUDGET * 3 // 4)
        if not found or min(edit.cost for edit in found) > 4.5:
            found += self._repairs(list(self._pairs(edits)), BUDGET)
        self.ranked = sorted(((self._rank(edit), edit) for edit in found), key=lambda pair: pair[0])
        return self.ranked[0][1] if found else None

    def _edits(self) -> list[Edit]:
        makers = [*SLIPS, self.solution.edits] if self.solution else SLIPS
        sites = [Site(node, self.recording) for node in self.program.nodes if self._counts(node)]
        return [edit for site in sites for make in makers for edit in make(site) if edit.cost < DEAREST + edit.early]

    def _counts(self, node: Any) -> bool:
        around = list(self.program.around(node)) if isinstance(node, ast.expr | ast.stmt) else []
        return len(around) > 1 and not any(
            called(part) == "print" or isinstance(part, ast.arguments) for part in around
        )

    def _repairs(self, edits: list[Edit], budget: int) -> list[Edit]:
        found: list[Edit] = []
        for edit in sorted(edits, key=self._doubt):
            if self.sandbox.meter.steps > budget or (found and self._doubt(edit) > self._doubt(found[0]) + MARGIN):
                break
            if self._mends(edit):
                found.append(edit)
        return found

    def _mends(self, edit: Edit) -> bool:
        self.sandbox.meter.steps += 40 + len(self.program.nodes) // 2  # for compiling it
        try:
            run = self.sandbox.load(self.program.changed(edit.changes), self._lent_to(edit))
        except (SyntaxError, ValueError, TypeError):
            return False
        result = run(self.trial.arguments, self.steps)
        if result.error or not self.trial.same(result.value, self.trial.want):
            if (share := self._share(result)) > self._share(self.trial.first):
                self.progress.append((share, edit))
            return False
        for arguments, want in self.cases:
            result = run(arguments, MOST_STEPS)
            if want is None:
                want = self.trial.exercise.solution(*arguments)
            if result.error or not self.trial.same(result.value, want):
                self.progress.append((2, edit))
                return False
        return True

    def _lent_to(self, edit: Edit) -> dict[str, Any]:
        """What the change needs from outside. A name that the learner lacks is not lent unasked."""
        if self.recording.failing is None or not isinstance(self.trial.first.error, NameError):
            return self.lent
        return {name: value for name, value in self.lent.items() if name not in names(self.recording.failing)}

    def _share(self, result: Attempt) -> float:
        """How near it is to right: −1 for an error, 0 for a wrong shape, up to 1.5 with each right entry."""
        if result.error:
            return -2 if isinstance(result.error, Refused) else -1
        if (shaped := shaped_like(result.value, self.trial.want)) is None:
            return 0
        got, want = flat(shaped), flat(self.trial.want)
        return 0.25 + np.isfinite(got).all() / 4 + float(close(got, want, self.trial.exercise.tolerance).mean())

    def _pairs(self, edits: list[Edit]) -> Iterator[Edit]:
        """A change that helped, with one more; and two usual slips."""
        usual = [edit for edit in edits if edit.cost < 2.7]
        helped = sorted(
            (pair for pair in self.progress if pair[1].cost < 2.7), key=lambda pair: pair[1].cost - 2 * pair[0]
        )
        pairs = [(0.0, first, second) for _, first in helped[:3] for second in usual]
        cheap = sorted(usual, key=self._doubt)[:40]
        pairs += [(1.5, first, second) for first, second in combinations(cheap, 2)]
        for extra, first, second in pairs:
            if not first.changes.keys() & second.changes.keys():
                other = self.program.line(second.at)
                joint = say("A second change is needed too.")
                if other != self.program.line(first.at):
                    joint = say("A second change is needed too, in line {number}.", number=other.number)
                message, changes = sentences(first.message, joint, second.message), first.changes | second.changes
                yield replace(
                    first, cost=first.cost + second.cost + extra + 0.5, message=message, changes=changes, vague=False
                )

    def _doubt(self, edit: Edit) -> float:
        """Its cost, and more if it spoils a value that the solution has too."""
        agreed = self.solution.agreed if self.solution else set()
        inside = any(part in agreed for part in list(self.program.around(edit.at))[1:])
        stored = edit.at in agreed and isinstance(self.program.parent[edit.at], ast.Assign)
        return edit.cost + (1.0 if inside else 0.3 if stored else 0)

    def _rank(self, edit: Edit) -> tuple[float, int]:
        """A repair is likelier to be the true one if it gives a variable a value that the solution names."""
        gain = 0.0
        statement = self.program.statement(edit.at)
        if self.solution and isinstance(statement, ast.Assign) and isinstance(target := statement.targets[0], ast.Name):
            with suppress(SyntaxError):
                value = self._after(edit, statement)
                twins = [name for name, other in self.solution.named.items() if equal(other, value)]
                gain = 0.8 if twins or self.trial.same(value, self.trial.want) else 0
                gain += 0.5 * any(name[:3].lower() == target.id[:3].lower() for name in twins)
        return self._doubt(edit) - gain, edit.at.lineno

    def _after(self, edit: Edit, statement: Any) -> Any:
        """The value that the statement first stores, once the edit is made."""
        seen: list[Any] = []
        note = ast.parse(f"__note__({statement.targets[0].id})").body[0]
        if statement in edit.changes:
            return None
        tree = self.program.changed({statement: [statement, note]} | edit.changes)
        self.sandbox.load(tree, self.lent | {"__note__": lambda value: seen.append(np.copy(value))})(
            self.trial.arguments, self.steps
        )
        return seen[0] if seen else None


def _repeated(edits: list[Edit], program: Program) -> Iterator[Edit]:
    """The same slip in several places."""
    groups = defaultdict(list)
    for edit in edits:
        if edit.kind and edit.cost < 3:
            groups[edit.kind, program.code(edit.at)].append(edit)
            groups[edit.kind, ""].append(edit)
    seen = set()
    for group in groups.values():
        for chosen in (tuple(group), *(combinations(group, 2) if len(group) < 6 else ())):
            if 1 < len(chosen) < 6 and (key := tuple(map(id, chosen))) not in seen:
                seen.add(key)
                first = min(chosen, key=lambda edit: (edit.at.lineno, edit.at.end_col_offset))
                changes = {node: new for edit in chosen for node, new in edit.changes.items()}
                if len(changes) == len(chosen):
                    other = program.code(next(edit.at for edit in chosen[::-1] if edit is not first))
                    message = sentences(first.message, say("The same slip occurs more than once."))
                    if other != program.code(first.at) and len(other) > 3:
                        message = sentences(first.message, say("The same slip occurs in `{code}`.", code=other))
                    yield replace(first, cost=first.cost + 0.9, message=message, changes=changes)


def repaired(program: Program, edit: Edit) -> str:
    """The lines that the edit changes; the whole function, if it moves or removes one."""
    tree = ast.fix_missing_locations(program.changed(edit.changes))
    before, after = (ast.unparse(one).split("\n") for one in (program.tree, tree))
    changed = [new.strip() for old, new in zip(before, after, strict=False) if old != new]
    moves = any(isinstance(new, list | ast.Pass | ast.For | ast.While | ast.If) for new in edit.changes.values())
    return "\n".join([line for line in after if line.strip() != "pass"] if moves else changed)
