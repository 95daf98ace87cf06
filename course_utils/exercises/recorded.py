"""What stands in for a withheld function: its results on the inputs that a student may see."""

import hashlib
import inspect
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from course_utils.locale import say


class Unrecorded(LookupError):
    pass


class Recorded:
    """Called like the function. `results` holds them packed, under the `key` of their arguments."""

    def __init__(self, name: str, parameters: Sequence[str], results: dict[str, Any]) -> None:
        self.__name__, self.results = name, results
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        self.__signature__ = inspect.Signature([inspect.Parameter(parameter, kind) for parameter in parameters])

    def __call__(self, *arguments: Any) -> Any:
        if (place := key(arguments)) not in self.results:
            raise Unrecorded
        return unpacked(self.results[place])


def key(arguments: tuple[Any, ...]) -> str:
    return hashlib.sha256(json.dumps(packed(arguments)).encode()).hexdigest()[:12]


def packed(value: Any) -> Any:
    """As JSON that keeps its types. Unlike a pickle, it holds no code and outlives a version of numpy."""
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufU":
        entries = value.ravel().tolist()
        return {"array" if isinstance(value, np.ndarray) else "scalar": [entries, value.dtype.str, value.shape]}
    if isinstance(value, bool | int | float | str | None):
        return value
    if isinstance(value, list):
        return [*map(packed, value)]
    if isinstance(value, tuple):
        return {"tuple": [*map(packed, value)]}
    if isinstance(value, dict):
        return {"dict": [*map(packed, value.items())]}
    raise TypeError(
        say(
            "A value of type `{type}` cannot be handed out. Use numbers, text, numpy arrays, lists, tuples or dicts.",
            type=type(value).__name__,
        )
    )


def unpacked(data: Any) -> Any:
    match data:
        case {"array": [entries, dtype, shape]}:
            return np.array(entries, dtype).reshape(shape)
        case {"scalar": [entries, dtype, _]}:
            return np.array(entries, dtype)[0]
        case {"tuple": parts}:
            return tuple(map(unpacked, parts))
        case {"dict": pairs}:
            return dict(map(unpacked, pairs))
        case list():
            return [*map(unpacked, data)]
    return data
