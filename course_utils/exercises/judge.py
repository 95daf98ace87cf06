"""The verdict on a learner's function: passed, not attempted, or wrong and why."""

import dis
import inspect
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from course_utils.exercises.attempt import Attempt, attempt, same, shaped_like
from course_utils.exercises.exercise import Exercise, Function


@dataclass(frozen=True)
class Verdict:
    status: Literal["passed", "wrong", "not attempted"]
    message: str
    mistake: str | None = None  # a listed mistake's name, or one of the general ones below
    evidence: str = ""


def judge(exercise: Exercise, function: Function) -> Verdict:
    if not callable(function):
        return _wrong("not a function", "Give `check` the function itself: its name, without brackets after it.")
    cases = exercise.inputs()
    wanted = [exercise.solution(*arguments) for arguments in exercise.inputs()]
    attempts = [attempt(function, arguments) for arguments in cases]
    names = list(inspect.signature(exercise.solution).parameters)
    if all(one.blank for one in attempts) or _has_no_body(function):
        return Verdict("not attempted", "Replace the `...` with your answer and run the cell again.")

    failed = [k for k, one in enumerate(attempts) if one.error or not same(one.value, wanted[k], exercise.tolerance)]
    if not failed:
        if changed := [names[one.changed] for one in attempts if one.changed is not None]:
            return _wrong(
                "mutated input",
                f"The result is right, but your function changes the `{changed[0]}` that it was given, so the caller's "
                "data is lost. `-=`, `+=` and `a[i] = …` write into an array: make a new one, or work on a `.copy()`.",
            )
        return Verdict("passed", f"Your function is right on all {len(cases)} test inputs.")

    k = failed[0]
    first, inputs = attempts[k], dict(zip(names, cases[k], strict=False))
    if first.error is None and first.value is None:
        return _wrong("missing return", "Your function returns nothing. Printing a result is not enough: `return` it.")
    for mistake in exercise.mistakes:
        theirs = (attempt(mistake.wrong, arguments) for arguments in cases)
        if all(_alike(one, other, exercise.tolerance) for one, other in zip(attempts, theirs, strict=True)):
            return _wrong(mistake.name, mistake.diagnosis, first.line and f"{first.line}\n{first.raised}")
    if len(failed) < len(cases) and all(attempts[k].overflowed for k in failed):
        message = f"Your formula is right, but on large inputs it leaves the range of a float. {exercise.overflow}"
        return _wrong("overflow", message, first.line or _table(inputs, first.value, wanted[k]))
    if first.error and not first.line:
        call = f"{exercise.solution.__name__}({', '.join(inputs)})"
        return _wrong("exception", f"Your function could not be called as `{call}`.", first.raised)
    if first.error:
        return _wrong("exception", "Your code raised an error.", f"{first.line}\n{first.raised}\n\n{_table(inputs)}")
    if shaped_like(first.value, wanted[k]) is None:
        return _wrong("shape", shape_problem(first.value, wanted[k], cases[k]), _table(inputs, first.value, wanted[k]))
    message = "It is none of the usual slips. Work this input through by hand, and see where your function departs."
    return _wrong("other", message, _table(inputs, first.value, wanted[k]))


def _has_no_body(function: Function) -> bool:
    """Whether it is only `...` or `pass`: all it does is return the constant None."""
    code = getattr(function, "__code__", None)
    steps = [step for step in dis.get_instructions(code) if step.opname not in ("RESUME", "NOP")] if code else []
    return 0 < len(steps) <= 2 and "CONST" in steps[0].opname and steps[0].argval is None


def shape_problem(got: Any, want: Any, arguments: tuple[Any, ...]) -> str:
    problem = f"Your function returns {_kind(got)}, but should return {_kind(want)}."
    lengths = [len(one) for one in (want, *arguments) if _has_axes(one, 1)]
    if _has_axes(want, 1) and _has_axes(got, 2) and 1 not in got.shape and got.shape[1] in lengths:
        problem += " A column of shape (N, 1) combined with a vector of shape (N,) broadcasts to a matrix."
    return problem


def _has_axes(value: Any, count: int) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == count


def _kind(value: Any) -> str:
    if isinstance(value, tuple):
        return f"{len(value)} things ({'; '.join(map(_kind, value))})"
    if isinstance(value, np.ndarray) and value.ndim:
        return f"an array of shape {value.shape}"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if value is None:
        return "nothing"
    return "one number" if isinstance(value, int | float | np.number) else f"a value of type {type(value).__name__}"


def _wrong(mistake: str, message: str, evidence: str = "") -> Verdict:
    return Verdict("wrong", message, mistake, evidence)


def _alike(one: Attempt, other: Attempt, tolerance: float) -> bool:
    if one.error or other.error:
        return one.raised == other.raised  # the type alone would let any ValueError pass for a listed one
    return same(one.value, other.value, tolerance)


def _table(inputs: dict[str, Any], *results: Any) -> str:
    rows = [*inputs.items(), *zip(("yours", "expected"), results, strict=False)]
    width = max(len(name) for name, _ in rows)
    return "\n".join(
        f"{name:>{width}} = " + _shown(value).replace("\n", "\n" + " " * (width + 3)) for name, value in rows
    )


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return ",\n".join(map(_shown, value))
    if isinstance(value, np.ndarray | float | np.number):
        return np.array2string(
            np.asarray(value), formatter={"float_kind": "{:.7g}".format}, separator=", ", threshold=60
        )
    return f"{getattr(value, '__name__', None) or repr(value):.400}"
