"""Which of several repairs mends the slip itself, and does not only make up for it."""

import ast
import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from course_utils.exercises.diagnosis.edits.borrowed import Solution
from course_utils.exercises.diagnosis.edits.site import Edit
from course_utils.exercises.diagnosis.program import Program
from course_utils.exercises.diagnosis.recording import equal
from course_utils.locale import say


@dataclass
class Ranking:
    program: Program
    solution: Solution | None
    run: Callable[[ast.Module, dict[str, Any]], None]  # runs a tree on the input that is shown, with these names

    def doubt(self, edit: Edit) -> float:
        """Its cost, and more if it spoils a value that the solution has too."""
        agreed = self.solution.agreed if self.solution else set()
        inside = any(part in agreed for part in self.program.around(self.program.parent[edit.at]))
        stored = edit.at in agreed and isinstance(self.program.parent[edit.at], ast.Assign)
        return edit.cost + (1.0 if inside else 0.3 if stored else 0)

    def chosen(self, repairs: list[Edit]) -> Edit | None:
        """The likeliest. It is not `sure` if it is large, or is unusual and has a close rival on another line."""
        if not repairs:
            return None
        ranked = [(self.doubt(edit) - self._gain(edit), edit) for edit in repairs]
        rank, best = min(ranked, key=lambda pair: (pair[0], pair[1].at.lineno))
        rivals = [other - rank for other, edit in ranked if self.program.line(edit.at) != self.program.line(best.at)]
        lead = 0.9 if best.cost > 4.5 else 0.25 if best.cost > 2.15 else 0
        sure = best.sure and rank < 5 and min(rivals, default=lead) >= lead
        return replace(self._either_sign(best, repairs), sure=sure)

    def _either_sign(self, best: Edit, repairs: list[Edit]) -> Edit:
        """Results cannot tell which of two signs is the wrong one, so both are named."""
        signs = [edit for edit in repairs if edit.cause in ("sign", "subtraction") and edit.cost < 2]
        other = next((edit for edit in signs if edit.at is not best.at), None)
        if best not in signs or not other:
            return best
        if other.cause == "sign" and self.program.line(other.at) == self.program.line(best.at):
            best, other = other, best  # the smaller change is the one shown
        message = say(
            "One sign is reversed, either in `{first}` or in `{second}`. Compare both with the formula.",
            first=self.program.code(best.at),
            second=self.program.code(other.at),
        )
        return replace(best, cause="sign", message=message)

    def _gain(self, edit: Edit) -> float:
        """More if it gives a variable a value that the solution stores, and more again under a like name."""
        match statement := self.program.statement(edit.at):
            case ast.Assign([ast.Name(name)]) if self.solution and len(edit.changes) == 1 and edit.at is not statement:
                seen: list[Any] = []
                note = ast.parse(f"__note__({name})").body[0]
                tree = self.program.changed({statement: [statement, note]} | edit.changes)
                self.run(tree, {"__note__": lambda value: seen.append(copy.copy(value))})
                twins = [other for other, value in self.solution.named.items() if seen and equal(value, seen[0])]
                if any(other[:3].lower() == name[:3].lower() for other in twins):
                    return 1.3
                return 0.8 * bool(twins and statement.value not in self.solution.agreed)
        return 0
