"""The worked solutions of chapter 09, and the inputs on which answers are tried."""

import math

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.multiclass import Indices
from course_utils.models.regression import least_squares


def my_count(Q: int, d: int) -> int:
    return math.comb(Q + d, d)


def my_scale(x_train: Array, x_new: Array) -> Array:
    return (x_new - x_train.mean(axis=0)) / x_train.std(axis=0)


def my_ridge(Z: Array, y: Array, lam: float) -> Array:
    penalty = lam * np.eye(Z.shape[1])
    penalty[0, 0] = 0
    return np.linalg.solve(Z.T @ Z + penalty, Z.T @ y)


def my_cv_error(Z: Array, y: Array, fold: Indices) -> np.floating:
    predictions = np.empty(len(y))
    for i in np.unique(fold):
        held = fold == i
        predictions[held] = Z[held] @ least_squares(Z[~held], y[~held]).w
    return np.mean((predictions - y) ** 2)


def scale_cases(rng: np.random.Generator) -> Cases:
    return [
        (rng.normal(50, 20, (N, d)).round(), rng.normal(60, 30, (new, d)).round())
        for N, new, d in [(3, 2, 1), (5, 3, 2), (12, 5, 3), (30, 8, 4)]
    ]


def ridge_cases(rng: np.random.Generator) -> Cases:
    return [(Z, y, lam) for (Z, y, _), lam in zip(regression_cases(rng), (2.0, 0.5, 3.0, 10.0, 0.1), strict=True)]


def fold_cases(rng: np.random.Generator) -> Cases:
    return [
        (add_intercept(rng.normal(1, 2, (N, d)).round(2)), rng.normal(2, 3, N).round(1), rng.permutation(N) % k)
        for N, d, k in [(6, 1, 2), (11, 2, 3), (9, 1, 9), (23, 3, 5)]
    ]
