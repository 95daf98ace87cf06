"""Standardising features, and the way back."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.locale import say, say_n, sentences
from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.columns import in_order, named, names_of
from course_utils.models.linear_algebra import EPS, column_sizes


class Scaler:
    """Learns the `mean` and the standard deviation (`scale`) of each raw feature.

    Give it the training rows only, without the column of ones. A constant feature is mapped to 0.
    """

    def __init__(self, X: ArrayLike) -> None:
        X, self._names = checks.raw_features("X", X), names_of(X)
        constant = np.ptp(X, axis=0) <= 4 * EPS * np.abs(X).max(axis=0)  # any difference is rounding
        self.mean: Array = np.where(constant, X[0], X.mean(axis=0))
        self.scale: Array = np.where(constant, np.maximum(1, np.abs(X[0])), column_sizes(X - self.mean) / len(X) ** 0.5)

    def transform(self, X: ArrayLike) -> Array:
        """z = (x − mean) / scale, with one row per example. A data frame's columns are matched by name."""
        names = names_of(X)
        X = in_order(checks.raw_features("X", X), names, self._names)
        if X.shape[1] != len(self.mean):
            problem = say_n(
                "X has {n} column, but the scaler learnt {width}.",
                "X has {n} columns, but the scaler learnt {width}.",
                X.shape[1],
                width=len(self.mean),
            )
            remedy = say("Leave out the column of ones, and write a single example as [[x1, x2, …]].")
            raise ValueError(sentences(problem, remedy))
        return named((X - self.mean) / self.scale, names and (self._names or names))

    def unscale(self, w: ArrayLike) -> Array:
        """Turn weights for add_intercept(z) into weights for add_intercept(x) that predict the same."""
        w = checks.vector("w", w, len(self.mean) + 1, say("Give the intercept, and then one number per feature."))
        slopes = w[1:] / self.scale
        return np.concatenate([[w[0] - slopes @ self.mean], slopes])
