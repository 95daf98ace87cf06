"""Runs the cell of an exercise. What a notebook would show as a traceback becomes a verdict too."""

import io
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from course_utils.exercises.attempt import Attempt
from course_utils.exercises.full_width import advice
from course_utils.exercises.verdict import Verdict
from course_utils.locale import say, sentences
from course_utils.scene.lab import Lab
from course_utils.site.live.worker.namespace import UNREADABLE, Statement, namespace, statements
from course_utils.site.live.worker.outputs import collected


@dataclass
class Checked:
    verdict: Verdict
    printed: str = ""  # by the cell itself, and not by the function under test
    lab: Lab | None = None


def checked(name: str, source: str, earlier: Iterable[tuple[str, bool]]) -> Checked:
    """`source` ends in its call of `check`, as in the notebook. `earlier` is as `namespace` takes it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            steps = statements(source)
    except UNREADABLE as error:
        return Checked(_unreadable(source, error))
    with collected():
        space = namespace(earlier, source)
    printed, failure = "", None
    with collected() as outputs:
        for step in steps:
            if step.is_check:
                failure = _call_check(step, space)
            else:
                printed += (result := step.run(space)).printed
                failure = _failed(result) if result.error else None
            if failure:
                break
    own = [k for k, one in enumerate(outputs) if one.job == "feedback" and one.thing.name == name]
    if not own:
        unchecked = Verdict("wrong", say("Your code ended without a call of `check` for this exercise."))
        return Checked(failure or unchecked, printed)
    lab = next((one.thing for one in outputs[own[-1] + 1 :][:1] if one.job == "widget"), None)
    verdict = outputs[own[-1]].detail
    if verdict.status == "not attempted":  # the usual message speaks of running a cell
        verdict = replace(verdict, message=say("Replace the `...` with your answer, and press Check again."))
    return Checked(verdict, printed, lab)


def with_absent_names(verdict: Verdict, source: str, absent: Iterable[str], answers: Iterable[str]) -> Verdict:
    """`absent` is what the lesson's other cells define. A reader sees those cells, and takes them to have run."""
    wanted = set(absent) & _names(source, Statement.reads)
    wanted = wanted.difference(*(_names(code, Statement.sets) for code in answers))
    if verdict.status != "wrong" or not wanted:
        return verdict
    why = say("The lesson defines `{name}` in a cell that runs only in the notebook.", name=min(wanted))
    return replace(verdict, message=sentences(verdict.message, why))


def _names(code: str, which: Callable[[Statement], set[str]]) -> set[str]:
    try:
        return {name for one in statements(code) for name in which(one)}
    except UNREADABLE:
        return set()


def _call_check(step: Statement, space: dict[str, Any]) -> Verdict | None:
    """With no limit around it: it has its own, and its search would be slow under another."""
    try:
        exec(step.code, space)
    except NameError as error:
        return Verdict(
            "wrong", say("Your code must define `{name}`. That is the name that is checked.", name=error.name)
        )
    except Exception as error:
        return _failed(Attempt(error=error))
    return None


def _failed(result: Attempt) -> Verdict:
    if result.stopped:
        stopped = say("Your code was stopped, because it ran too long or took too much memory.")
        message = sentences(stopped, say("Look for a loop that does not end."))
    else:
        message = sentences(say("Your code raised an error before it could be checked."), result.raised)
    number, line = result.line or (None, None)
    return Verdict("wrong", message, line=line, number=number)


def _unreadable(source: str, error: BaseException) -> Verdict:
    said = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    message = advice(source) or sentences(say("Python cannot read your code."), said)
    number = getattr(error, "lineno", None)
    line = dict(enumerate(io.StringIO(source), 1)).get(number or 0, "").strip()
    return Verdict("wrong", message, line=line or None, number=number)
