"""Classifiers that model each class as a Gaussian, and turn the model round by Bayes' rule."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.locale import say
from course_utils.models.checks import Array
from course_utils.models.columns import as_trained, names_of
from course_utils.models.linear_algebra import EPS
from course_utils.models.multiclass import Indices, numbered, order_seen

# Added to each variance, as a fraction of that column's variance over all the rows. It gives a density to a class
# with no spread in some direction, such as a class of one row, and does not depend on units.
VARIANCE_FLOOR = 1e-9


def gaussian_discriminant(X: ArrayLike, y: Iterable[Any], *, shared: bool = True) -> "GaussianClasses":
    """One Gaussian per class, by maximum likelihood. A shared covariance makes the boundaries linear."""
    X, classes, k = checked(X, y)  # k[n] is the place of row n's label in `classes`
    groups = [X[k == c] for c in range(len(classes))]
    means = np.array([rows.mean(axis=0) for rows in groups])
    offsets = [rows - mean for rows, mean in zip(groups, means, strict=True)]
    if shared:
        covariances = [sum(R.T @ R for R in offsets) / len(X)] * len(classes)
    else:
        covariances = [R.T @ R / len(R) for R in offsets]
    return GaussianClasses(X, classes, k, means, np.array(covariances))


def gaussian_naive_bayes(X: ArrayLike, y: Iterable[Any]) -> "GaussianClasses":
    """One Gaussian per class and feature, as if the features were independent within a class."""
    X, classes, k = checked(X, y)
    groups = [X[k == c] for c in range(len(classes))]
    means = np.array([rows.mean(axis=0) for rows in groups])
    covariances = [np.diag(rows.var(axis=0)) for rows in groups]
    return GaussianClasses(X, classes, k, means, np.array(covariances))


def checked(X: ArrayLike, y: Iterable[Any]) -> tuple[Array, NDArray[Any], Indices]:
    X, classes, k = numbered(X, y)
    sizes = np.abs(X).max(axis=0)
    if ((sizes > 1e130) | ((sizes > 0) & (sizes < 1e-130))).any():
        problem = say("A column of X is too large or too small for its variance to be a float. Scale it with Scaler.")
        raise ValueError(problem)
    return X, classes, k


class GaussianClasses:
    """For each of the sorted `classes`: its share of the rows, and its mean and covariance over the columns of X.

    A column that was constant in training, such as the ones, tells the classes nothing and is ignored.
    """

    def __init__(self, X: Array, classes: NDArray[Any], k: Indices, means: Array, covariances: Array) -> None:
        self.classes, self.means, self.covariances = classes, means, covariances
        self.shares: Array = np.bincount(k) / len(k)
        self._seen, self._names = order_seen(k), names_of(X)
        self._used = used = np.flatnonzero(np.ptp(X, axis=0) > 4 * EPS * np.abs(X).max(axis=0))
        spread = X[:, used].std(axis=0)
        scaled = covariances[:, used[:, None], used] / spread / spread[:, None]
        roots = np.linalg.cholesky(scaled + VARIANCE_FLOOR * np.eye(len(used)))  # each is an L with LLᵀ = Σ
        self._whiten = np.linalg.inv(roots) / spread
        widths = np.diagonal(roots, axis1=1, axis2=2) * spread * np.sqrt(2 * np.pi)
        self._peaks = np.log(self.shares) - np.log(widths).sum(axis=1)

    def scores(self, X: ArrayLike) -> Array:
        """ln P(class) + ln p(x | class), with one row per example and one column per class."""
        X = as_trained(X, self._names, self.means.shape[1])
        columns = X.T[self._used]
        squares = [
            ((whiten @ (columns - mean[self._used, None])) ** 2).sum(axis=0)  # (x − μ)ᵀΣ⁻¹(x − μ)
            for whiten, mean in zip(self._whiten, self.means, strict=True)
        ]
        return (self._peaks[:, None] - np.array(squares) / 2).T

    def probabilities(self, X: ArrayLike) -> Array:
        """P(class | x) by Bayes' rule, with one column per class."""
        scores = self.scores(X)
        joint = np.exp(scores - scores.max(axis=1, keepdims=True))  # the shift cancels, and prevents 0/0
        return joint / joint.sum(axis=1, keepdims=True)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The most probable class. An exact tie goes to the class seen first in training."""
        return self.classes[self._seen[self.scores(X)[:, self._seen].argmax(axis=1)]]

    def __repr__(self) -> str:
        return say("{name}({classes} classes)", name="GaussianClasses", classes=len(self.classes))
