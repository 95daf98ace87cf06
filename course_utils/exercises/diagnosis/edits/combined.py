"""Repairs of more than one edit."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from course_utils.exercises.diagnosis.edits.site import Edit
from course_utils.exercises.diagnosis.program import Program
from course_utils.exercises.diagnosis.trees import names, size
from course_utils.locale import say, sentences


def repeated(edits: list[Edit], program: Program) -> Iterator[Edit]:
    """The same slip in several places."""
    groups = defaultdict(list)
    for edit in edits:
        if edit.kind and edit.cost < 3:
            groups[edit.kind, program.code(edit.at)].append(edit)
            groups[edit.kind, ""].append(edit)
            for name in names(edit.at) if 1 < size(edit.at) < 8 else ():
                groups[edit.kind, f"with {name}"].append(edit)
    seen = set()
    for group in groups.values():
        for chosen in (tuple(group), *(combinations(group, 2) if len(group) < 6 else ())):
            if 1 < len(chosen) < 6 and (key := tuple(map(id, chosen))) not in seen:
                seen.add(key)
                first = min(chosen, key=lambda edit: (edit.at.lineno, edit.at.end_col_offset))
                changes = {node: new for edit in chosen for node, new in edit.changes.items()}
                if len(changes) == len(chosen):
                    other = program.code(next(edit.at for edit in chosen[::-1] if edit is not first))
                    message = sentences(first.message, say("The same change is needed in more than one place."))
                    if other != program.code(first.at) and len(other) > 3:
                        message = sentences(first.message, say("The same change is needed in `{code}`.", code=other))
                    yield replace(first, cost=first.cost + 0.9, message=message, changes=changes)


def paired(edits: list[Edit], progress: list[tuple[float, Edit]], program: Program, broken: bool) -> Iterator[Edit]:
    """A change that helped, with one more; and two usual slips. `broken` code gave no result of the right shape."""
    usual = [edit for edit in edits if edit.cost < 2.7]
    helped = sorted((pair for pair in progress if pair[1].cost < 2.7), key=lambda pair: pair[1].cost - 2 * pair[0])
    pairs = [
        (0.0, first, second) for _, first in helped[:3] for second in usual if broken or first.cost + second.cost < 4.3
    ]
    cheap = sorted(usual, key=lambda edit: edit.cost)[:30]
    pairs += [(1.0, first, second) for first, second in combinations(cheap, 2)]
    for extra, first, second in pairs:
        if not first.changes.keys() & second.changes.keys():
            other = program.line(second.at)
            joint = say("A second change is needed too.")
            if other != program.line(first.at):
                joint = say("A second change is needed too, in line {number}.", number=other.number)
            message, changes = sentences(first.message, joint, second.message), first.changes | second.changes
            yield replace(
                first, cost=first.cost + second.cost + extra + 0.5, message=message, changes=changes, vague=False
            )
