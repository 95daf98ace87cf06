"""The search for the smallest change to a learner's code that makes it right on every input."""

import ast
from typing import Any

import numpy as np

from course_utils.exercises.attempt import Attempt, result_of
from course_utils.exercises.compare import close, flat, shaped_like
from course_utils.exercises.diagnosis.edits import brackets, calls, operators, statements, terms
from course_utils.exercises.diagnosis.edits.borrowed import Solution
from course_utils.exercises.diagnosis.edits.combined import paired, repeated
from course_utils.exercises.diagnosis.edits.site import Edit, Site
from course_utils.exercises.diagnosis.limits import Refused
from course_utils.exercises.diagnosis.program import Program
from course_utils.exercises.diagnosis.ranking import Ranking
from course_utils.exercises.diagnosis.recording import MOST_STEPS, Recording
from course_utils.exercises.diagnosis.sandbox import LENT, Sandbox
from course_utils.exercises.diagnosis.trees import called, names
from course_utils.exercises.recorded import Recorded
from course_utils.exercises.trial import Trial

SLIPS = (
    *(brackets.regrouped, brackets.reapplied, operators.arithmetic, operators.products, operators.conditions),
    *(calls.functions, calls.options, calls.orders, statements.moved, statements.assigned),
    *(terms.missing, terms.surplus, terms.constants, terms.variables),
    *(statements.unchained, statements.unadvanced, terms.quoted, terms.unsorted),
)
BUDGET = 360_000  # steps, for the whole search
MARGIN = 1.0  # once a repair is found, others are tried up to this much dearer
DEAREST = 7.0  # a change that costs more rewrites the function


class Search:
    def __init__(self, trial: Trial, recording: Recording) -> None:
        self.trial, self.recording, self.program = trial, recording, recording.program
        self.sandbox, self.solution, self.lent = Sandbox(self.program), None, LENT
        steps = recording.meter.steps
        if source := Program.of(trial.exercise.solution):
            self.solution = Solution(Recording(source, trial.arguments), recording, trial)
            self.lent = LENT | trial.exercise.solution.__globals__
            steps = max(steps, self.solution.right.meter.steps)
        self.steps = min(500 + 4 * steps, MOST_STEPS)
        more = trial.exercise.cases(np.random.default_rng(0))  # a repair must not be right by luck
        self.cases = [*zip(trial.cases, trial.wanted, strict=True), *((one, None) for one in more)]
        self.ranking = Ranking(self.program, self.solution, self._run)
        self.progress: list[tuple[float, Edit]] = []
        self._too_large: dict[int, bool] = {}
        # Code that raises may not have reached the line that changes an argument.
        self._keeps_arguments = all(one.changed is None and not one.error for one in trial.attempts)

    def best(self) -> Edit | None:
        if isinstance(self.trial.exercise.solution, Recorded) and not _rule_out_luck(self.trial.wanted):
            return None
        edits = self._edits()
        found = self._repairs([edit for edit in edits if edit.early], BUDGET // 4)
        later = [edit for edit in edits if not edit.early]
        found += self._repairs([*later, *repeated(edits, self.program)], BUDGET * 3 // 4)
        if not found or min(edit.cost for edit in found) > 4.5:
            found += self._repairs(
                list(paired(edits, self.progress, self.program, self._share(self.trial.first) <= 0)), BUDGET
            )
        return self.ranking.chosen(found)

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
        for edit in sorted(edits, key=self.ranking.doubt):
            if self.sandbox.meter.steps > budget or (
                found and self.ranking.doubt(edit) > self.ranking.doubt(found[0]) + MARGIN
            ):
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
            if isinstance(result.error, Refused) and self._is_too_large(arguments):
                continue
            if want is None:
                want = result_of(self.trial.exercise.solution(*arguments))
            if result.error or not self.trial.same(result.value, want):
                self.progress.append((2, edit))
                return False
            if result.changed is not None and self._keeps_arguments:  # one fault in place of another
                return False
        return True

    def _is_too_large(self, arguments: tuple[Any, ...]) -> bool:
        """Whether the unchanged code is past the limits too, as on a whole data set. Such an input tells nothing."""
        if id(arguments) not in self._too_large:
            result = Sandbox(self.program).load(self.program.tree, {})(arguments, MOST_STEPS)
            self._too_large[id(arguments)] = isinstance(result.error, Refused)
        return self._too_large[id(arguments)]

    def _run(self, tree: ast.Module, lent: dict[str, Any]) -> None:
        self.sandbox.load(tree, self.lent | lent)(self.trial.arguments, self.steps)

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


def _rule_out_luck(results: list[Any]) -> bool:
    """Whether they are too varied for a wrong change to give them all. A fraction tells more than a whole number."""
    values = np.unique(np.hstack([*map(flat, results)]))
    return len(values) + int(np.count_nonzero(values != np.round(values))) >= 4


def repaired(program: Program, edit: Edit) -> str:
    """The lines that the edit changes; the whole function, if it moves or removes one."""
    tree = ast.fix_missing_locations(program.changed(edit.changes))
    before, after = (ast.unparse(one).split("\n") for one in (program.tree, tree))
    changed = [new.strip() for old, new in zip(before, after, strict=False) if old != new]
    moves = any(isinstance(new, list | ast.Pass | ast.For | ast.While | ast.If) for new in edit.changes.values())
    return "\n".join([line for line in after if line.strip() != "pass"] if moves else changed)
