"""The names of a data frame's columns, carried from training to prediction so that their order cannot matter."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_utils.locale import listed, say, say_n
from course_utils.models import checks
from course_utils.models.checks import Array

Names = tuple[Hashable, ...] | None
ONES = "1"  # the name of the column that add_intercept adds


class Named(np.ndarray):
    """An array that remembers its columns' names. A copy or a choice of rows keeps them; all else is a plain array."""

    _names: Names = None

    def __getitem__(self, key: Any) -> Any:
        part = np.asarray(self)[key]
        rows_only = not isinstance(key, tuple) or (
            len(key) == 2 and isinstance(key[1], slice) and key[1] == slice(None)
        )
        return named(part, self._names) if rows_only and np.ndim(part) == 2 else part

    def copy(self, order: Any = "C") -> Any:
        return named(np.asarray(self).copy(order), self._names)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def names_of(X: Any) -> Names:
    if isinstance(X, Named):
        return X._names
    return tuple(X.columns) if hasattr(X, "columns") else None


def named(X: Array, names: Iterable[Hashable] | None) -> Array:
    if names is None:
        return X
    view = X.view(Named)
    view._names = tuple(names)
    return view


def in_order(X: Array, given: Names, learnt: Names) -> Array:
    """X with its columns in the order of training. If either side has no names, position is all there is."""
    if given is None or learnt is None or given == learnt:
        return X
    if len(given) == len(learnt):
        if set(given) == set(learnt) and len(set(given)) == len(given):
            place = {name: j for j, name in enumerate(given)}
            return X[:, [place[name] for name in learnt]]
        if all(a == b or ONES in (a, b) for a, b in zip(given, learnt, strict=True)):
            return X
    if any(_only_numbered(names) for names in (given, learnt)):
        return X
    problem = say(
        "X has the columns [{given}], but training had [{learnt}]. "
        "Give the same columns, or pass np.asarray(X) to match them by position.",
        given=_shown(given, learnt),
        learnt=_shown(learnt, given),
    )
    raise ValueError(problem)


def _only_numbered(names: tuple[Hashable, ...]) -> bool:
    """pandas numbers the columns of a frame that was given no names."""
    return names in (tuple(range(len(names))), (ONES, *range(len(names) - 1)))


def _shown(names: tuple[Hashable, ...], others: tuple[Hashable, ...]) -> str:
    if len(names) <= 12:
        return listed(map(repr, names))
    common = set(others)
    return listed([*map(repr, sorted(names, key=common.__contains__)[:12]), "…"])  # those that differ come first


def as_trained(X: ArrayLike, learnt: Names, width: int) -> Array:
    """A design matrix for a model that was fitted on `width` columns."""
    X = in_order(checks.matrix("X", X), names_of(X), learnt)
    if X.shape[1] != width:
        problem = say_n(
            "X has {n} column, but the model was fitted on {width}.",
            "X has {n} columns, but the model was fitted on {width}.",
            X.shape[1],
            width=width,
        )
        raise ValueError(problem)
    return X
