"""One call of a learner's function."""

import copy
import inspect
import io
import linecache
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from course_utils.exercises.compare import same
from course_utils.exercises.exercise import Function
from course_utils.exercises.stopping import Stopped, limited
from course_utils.models.fit import Fit

__all__ = ["Attempt", "Line", "attempt", "result_of", "same"]

MOST_PRINTED = 4000  # characters that are kept


class Line(NamedTuple):
    number: int  # in its cell or file
    text: str


@dataclass
class Attempt:
    value: Any = None
    error: BaseException | None = None
    lines: tuple[Line, ...] = ()  # the learner's lines that were running at the error, the deepest last
    changed: int | None = None  # the place of an argument that the call altered
    overflowed: bool = False
    printed: str = ""

    @property
    def blank(self) -> bool:
        parts = self.value if isinstance(self.value, tuple) else (self.value,)
        return any(part is ... for part in parts) or isinstance(self.error, NotImplementedError)

    @property
    def stopped(self) -> bool:
        return isinstance(self.error, Stopped)

    @property
    def line(self) -> Line | None:
        """The line that raised the error, if its text is known."""
        return self.lines[-1] if self.lines and self.lines[-1].text else None

    @property
    def raised(self) -> str:
        return f"{type(self.error).__name__}: {self.error!s:.400}"


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


def attempt(function: Function, arguments: tuple[Any, ...], *, read_only: bool = False) -> Attempt:
    """Call it on copies, so that it can spoil nothing. With `read_only`, the line that writes into one raises."""
    given, result, printed = copy.deepcopy(arguments), Attempt(), _Printed()
    space = getattr(inspect.unwrap(getattr(function, "func", function)), "__globals__", None)
    for array in given if read_only else ():
        if isinstance(array, np.ndarray):
            array.flags.writeable = False
    with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("default")
        try:
            with redirect_stdout(printed), redirect_stderr(printed), limited(space):
                result.value = result_of(function(*given))
        except (Exception, SystemExit, Stopped) as error:
            result.error, result.lines = error, _own_lines(error, space)
            traceback.clear_frames(error.__traceback__)
    result.printed = printed.getvalue()
    result.overflowed = isinstance(result.error, OverflowError) or any(
        sign in str(warning.message)
        for warning in caught
        for sign in ("overflow", "zero encountered in log")  # not shown
    )
    result.changed = next((k for k, pair in enumerate(zip(arguments, given, strict=True)) if altered(*pair)), None)
    return result


def result_of(value: Any) -> Any:
    """A solver's Fit stands for its weights."""
    return value.w if isinstance(value, Fit) else value


def altered(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return not np.array_equal(before, after, equal_nan=before.dtype.kind == "f")
    return isinstance(before, list) and repr(before) != repr(after)


def _own_lines(error: BaseException, space: Any) -> tuple[Line, ...]:
    return tuple(
        Line(number, linecache.getline(frame.f_code.co_filename, number or 0).strip())
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is space
    )
