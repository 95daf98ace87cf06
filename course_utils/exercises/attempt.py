"""One call of a learner's function, and whether two results agree."""

import copy
import linecache
import traceback
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.exercises.exercise import Function
from course_utils.models.fit import Fit


@dataclass
class Attempt:
    value: Any = None
    error: BaseException | None = None
    line: str = ""  # the learner's line that raised `error`
    changed: int | None = None  # the place of an argument that the call altered
    overflowed: bool = False

    @property
    def blank(self) -> bool:
        parts = self.value if isinstance(self.value, tuple) else (self.value,)
        return any(part is ... for part in parts) or isinstance(self.error, NotImplementedError)

    @property
    def raised(self) -> str:
        return f"{type(self.error).__name__}: {self.error}"


def attempt(function: Function, arguments: tuple[Any, ...]) -> Attempt:
    """Call it on copies, so that it can spoil nothing."""
    given, result = copy.deepcopy(arguments), Attempt()
    with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("always")
        try:
            value = function(*given)
            result.value = value.w if isinstance(value, Fit) else value
        except (Exception, SystemExit) as error:
            result.error, result.line = error, _own_line(error, function)
    result.overflowed = isinstance(result.error, OverflowError) or any(
        "overflow" in str(warning.message) or "zero encountered in log" in str(warning.message) for warning in caught
    )
    altered = (
        k
        for k, (before, after) in enumerate(zip(arguments, given, strict=True))
        if isinstance(before, np.ndarray | list)
        and not (np.shape(before) == np.shape(after) and same(after, before, 0))
    )
    result.changed = next(altered, None)
    return result


def _own_line(error: BaseException, function: Function) -> str:
    """The deepest line of the traceback that is the learner's and not a library's."""
    own = [place for place in traceback.walk_tb(error.__traceback__) if place[0].f_globals is _globals(function)]
    if not own:
        return ""
    frame, number = own[-1]
    return f"line {number}: {linecache.getline(frame.f_code.co_filename, number).strip()}"


def _globals(function: Function) -> Any:
    return getattr(function, "__globals__", None)


def shaped_like(got: Any, want: Any) -> Any:
    """`got` as an array of the shape of `want`, or None. A list for an array, or a column for a vector, will do."""
    if isinstance(want, tuple):
        if not (isinstance(got, tuple | list) or np.ndim(got)) or len(got) != len(want):
            return None
        parts = tuple(map(shaped_like, got, want))
        return None if any(part is None for part in parts) else parts
    expected = np.asarray(want)
    try:
        array = np.asarray(got, dtype=float if expected.dtype.kind in "biuf" else object)
    except (TypeError, ValueError, OverflowError):
        return None
    return (
        array.reshape(expected.shape) if got is not None and array.squeeze().shape == expected.squeeze().shape else None
    )


def same(got: Any, want: Any, tolerance: float) -> bool:
    if (shaped := shaped_like(got, want)) is None:
        return False
    if isinstance(want, tuple):
        return all(same(part, wanted, tolerance) for part, wanted in zip(shaped, want, strict=True))
    if shaped.dtype == object:
        return bool(np.all(shaped == np.asarray(want, dtype=object)))
    return bool(np.allclose(shaped, np.asarray(want, float), rtol=tolerance, atol=tolerance / 100, equal_nan=True))
