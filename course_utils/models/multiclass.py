"""Many classes from a learner that knows only two."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Set
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.locale import listed, say, say_n, sentences
from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.columns import as_trained, named, names_of
from course_utils.models.fit import Fit

Learner = Callable[[Array, Array], Fit]
Indices = NDArray[np.intp]


def one_vs_all(learner: Learner, X: ArrayLike, y: Iterable[Any]) -> "OneVsAll":
    """K fits: each class (+1) against all the others (−1)."""
    X, classes, k = numbered(X, y)  # k[n] is the place of row n's label in `classes`
    fits = [learner(X, np.where(k == c, 1.0, -1.0)) for c in range(len(classes))]
    return OneVsAll(X, classes, k, fits)


def one_vs_one(learner: Learner, X: ArrayLike, y: Iterable[Any]) -> "OneVsOne":
    """K(K − 1)/2 fits: class a (+1) against class b (−1), on the rows of those two alone."""
    X, classes, k = numbered(X, y)
    fits = []
    for a, b in combinations(range(len(classes)), 2):
        rows = (k == a) | (k == b)
        fits.append(learner(X[rows], np.where(k[rows] == a, 1.0, -1.0)))
    return OneVsOne(X, classes, k, fits)


class Committee:
    """Binary `fits` that together choose among the sorted `classes`."""

    def __init__(self, X: Array, classes: NDArray[Any], k: Indices, fits: list[Fit]) -> None:
        self.classes, self.fits = classes, checked(fits, X)
        self._seen, self._names = order_seen(k), names_of(X)
        self._weights = np.column_stack([fit.w for fit in fits])
        if troubles := self._troubles():
            warnings.warn(troubles, stacklevel=3)

    def _troubles(self) -> str:
        """A line for each way in which fits ended badly, with their classes."""
        found: dict[tuple[str, str], list[int]] = {}
        for place, fit in enumerate(self.fits):
            status = getattr(fit, "status", "converged")
            if status != "converged" and not (status == "max_steps" and getattr(fit, "_open_ended", False)):
                found.setdefault((status, getattr(fit, "advice", "")), []).append(place)
        lines = []
        for (status, advice), places in found.items():
            names = self._fit_names()
            problem = say_n(
                'The fit for {classes} has the status "{status}".',
                'The fits for {classes} have the status "{status}".',
                len(places),
                classes=listed(names[place] for place in places),
                status=status,
            )
            lines.append(sentences(problem, advice))
        return "\n".join(lines)

    def _fit_names(self) -> list[str]:
        return [say("class {name}", name=name) for name in self.classes.tolist()]

    def scores(self, X: ArrayLike) -> Array:
        """wᵀx, with one row per example and one column per fit."""
        return as_trained(X, self._names, len(self._weights)) @ self._weights

    def _best(self, merit: Array) -> NDArray[Any]:
        """An exact tie goes to the class seen first in training, which does not depend on what classes are called."""
        return self.classes[self._seen[merit[:, self._seen].argmax(axis=1)]]

    def __repr__(self) -> str:
        name, classes = type(self).__name__, len(self.classes)
        summary = say_n(
            "{name}({classes} classes, {n} fit)",
            "{name}({classes} classes, {n} fits)",
            len(self.fits),
            name=name,
            classes=classes,
        )
        return f"{summary}\n{self._troubles()}".strip()


class OneVsAll(Committee):
    def claims(self, X: ArrayLike) -> NDArray[np.bool_]:
        """The hard scheme: which classes say "mine". A row may have no claim, or several."""
        return self.scores(X) > 0

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The soft scheme: the class with the highest score."""
        return self._best(self.scores(X))


class OneVsOne(Committee):
    @property
    def pairs(self) -> list[tuple[Any, Any]]:
        """The two classes of each fit. A positive score is a win for the first."""
        return list(combinations(self.classes.tolist(), 2))

    def votes(self, X: ArrayLike) -> Array:
        """Matches won, with one column per class. A score of exactly 0 is a draw, worth a half to each."""
        return (np.sign(self.scores(X)) @ self._sides + len(self.classes) - 1) / 2

    def goal_differences(self, X: ArrayLike) -> Array:
        """For each class, the sum of |s| over the matches that it won, less the sum over those that it lost."""
        return self.scores(X) @ self._sides

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class with the most votes; among several, the one with the best goal difference."""
        votes = self.votes(X)
        leaders = votes == votes.max(axis=1, keepdims=True)
        return self._best(np.where(leaders, self.goal_differences(X), -np.inf))

    def _fit_names(self) -> list[str]:
        return [say("class {first} against class {second}", first=a, second=b) for a, b in self.pairs]

    @cached_property
    def _sides(self) -> Array:
        """One row per match: +1 under its first class and −1 under its second."""
        identity = np.eye(len(self.classes))
        first, second = np.triu_indices(len(self.classes), 1)
        return identity[first] - identity[second]


def numbered(X: ArrayLike, y: Iterable[Any]) -> tuple[Array, NDArray[Any], Indices]:
    """The design matrix, the sorted classes, and each row's class as a number from 0."""
    X = named(checks.matrix("X", X), names_of(X))
    labels = flat_labels(y)
    if len(labels) != len(X):
        raise ValueError(say("y has {labels} labels, but X has {rows} rows.", labels=len(labels), rows=len(X)))
    distinct = dict.fromkeys(labels)
    for label in distinct:
        if label is None or str(label == label) != "True":  # NaN is unequal to itself, and pandas' NA cannot say
            row = next(n for n, other in enumerate(labels) if other is label)
            raise ValueError(say("y has a missing label in row {row}, counting from 0.", row=row))
    try:
        names = sorted(distinct)
    except TypeError as error:
        problem = say("The labels in y must be of one kind, so that they can be sorted: {error}.", error=error)
        raise ValueError(problem) from None
    if len(names) < 2:
        raise ValueError(say("y has only one class, {name}; at least two are needed.", name=names[0]))
    place = {name: k for k, name in enumerate(names)}
    return X, unaltered(names), np.array([place[label] for label in labels])


def unaltered(names: list[Any]) -> NDArray[Any]:
    """An array of numbers or text if that changes no label, as it would huge integers; otherwise one of objects."""
    if len({type(name) for name in names}) == 1 and np.isscalar(names[0]):
        plain = np.array(names)
        if isinstance(names[0], np.generic) or list(map(repr, plain.tolist())) == list(map(repr, names)):
            return plain
    return np.fromiter(names, dtype=object)


def flat_labels(y: Iterable[Any]) -> list[Any]:
    """A column is flattened. A tuple is one label."""
    if not isinstance(y, Iterable) or isinstance(y, str | Set | Mapping):
        raise ValueError(say("y must be a sequence with one label per row, but is {value!r:.60}.", value=y))
    if getattr(y, "ndim", 1) == 1:
        y = list(y)
        if not any(issubclass(kind, list | np.ndarray) for kind in set(map(type, y))):
            return y
    table = np.asarray(y, dtype=object)
    if table.shape[1:] != (1,):
        raise ValueError(say("y has shape {shape}, but needs one label per row.", shape=table.shape))
    return table[:, 0].tolist()


def checked(fits: list[Fit], X: Array) -> list[Fit]:
    for fit in fits:
        if not hasattr(fit, "w"):
            raise TypeError(say("learner(X, y) must return a Fit. Wrap weights of your own as Fit(w)."))
        if len(fit.w) != X.shape[1]:
            problem = say(
                "The learner returned {weights} weights, but X has {columns} columns. "
                "Add the intercept and any other features to X first, not inside the learner.",
                weights=len(fit.w),
                columns=X.shape[1],
            )
            raise ValueError(problem)
    return fits


def order_seen(k: Indices) -> Indices:
    return np.argsort(np.unique(k, return_index=True)[1])
