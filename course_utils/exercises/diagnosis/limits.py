"""Counts the operations of changed code, and refuses one that could take long or fill the memory."""

import math
import operator
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

MOST_ENTRIES = 5000  # in an operand. Two of them broadcast to 200 MB at most
LARGEST_COUNT = 1500  # given to a function, which may take it for a length
SCALAR: set[Any] = {operator.add, operator.sub, operator.truediv, operator.floordiv, operator.mod}
SCALAR |= {operator.iadd, operator.isub}
SCALAR |= {operator.itruediv, operator.ifloordiv, abs, bool, float, int, max, min, math.sqrt, math.log}


class Refused(BaseException):
    """The code went past a limit."""


class Meter:
    """Steps are counted, not timed, so that every machine stops at the same place."""

    def __init__(self) -> None:
        self.steps, self.limit = 0, 0

    def do(self, function: Any, /, *arguments: Any, **options: Any) -> Any:
        self.steps += (weight := 1 if type(function) is _BUILT_IN else _weight(function))
        if self.steps > self.limit:
            raise Refused
        for value in (*arguments, *options.values()) if options else arguments:
            if type(value) is np.ndarray:
                if value.size > MOST_ENTRIES or (weight >= 8 and not np.isfinite(value).all()):
                    raise Refused  # given NaN, LAPACK prints to the terminal, and can hang
            elif isinstance(value, int | np.integer):
                if not -LARGEST_COUNT < value < LARGEST_COUNT and not _takes_large(function, arguments, value):
                    raise Refused
            elif isinstance(value, list | tuple | str):
                self.measure(value)
        return function(*arguments, **options)

    def each(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.steps += 1
            if self.steps > self.limit:
                raise Refused
            yield item

    def measure(self, value: Any, depth: int = 0) -> int:
        """How many entries it has. A list that holds itself would keep numpy busy for ever."""
        if isinstance(value, list | tuple):
            self.steps += len(value) // 4
            if depth > 4 or len(value) > MOST_ENTRIES or self.steps > self.limit:
                raise Refused
            if type(value) is tuple and math.prod(n for n in value if type(n) is int) > LARGEST_COUNT**2:  # a shape
                raise Refused
            entries = sum(self.measure(item, depth + 1) for item in value)
        else:
            entries = len(value) if isinstance(value, str) else value.size if isinstance(value, np.ndarray) else 1
        if entries > MOST_ENTRIES:
            raise Refused
        return entries


_BUILT_IN = type(len)


def _weight(function: Any) -> int:
    """About how long a call takes, beside an addition."""
    home = getattr(function, "__module__", None) or ""
    if home.startswith("course_utils"):
        return 6 if function.__name__ == "sigmoid" else 60
    return 8 if "linalg" in home else 3


def _takes_large(function: Any, arguments: tuple[Any, ...], value: Any) -> bool:
    if int(value).bit_length() > 2000:
        return False
    if function in (operator.mul, operator.imul):
        return not any(isinstance(other, list | tuple | str) for other in arguments)
    if function in (operator.pow, operator.ipow):
        return value is not arguments[1]
    return function in SCALAR or isinstance(function, np.ufunc)
