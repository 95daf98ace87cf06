"""The worked solutions of chapter 01, and the inputs on which answers are tried."""

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array


def my_predict(features: Array, w: Array) -> Array:
    return w[0] + features @ w[1:]


def my_cost(X: Array, y: Array, w: Array) -> float:
    residuals = y - X @ w
    return np.mean(residuals**2) / 2


def my_gradient(X: Array, y: Array, w: Array) -> Array:
    residuals = y - X @ w
    return -X.T @ residuals / len(y)


def my_fit(features: Array, y: Array) -> Array:
    X = np.column_stack([np.ones(len(y)), features])
    return np.linalg.solve(X.T @ X, X.T @ y)


def my_r_squared(X: Array, y: Array, w: Array) -> float:
    residuals = y - X @ w
    baseline_residuals = y - np.mean(y)
    return 1 - np.sum(residuals**2) / np.sum(baseline_residuals**2)


def my_fixed_intercept(features: Array, y: Array, w0: float) -> Array:
    remainder = y - w0  # the part of each label that the features must predict
    return np.linalg.solve(features.T @ features, features.T @ remainder)


def gradient_cases(rng: np.random.Generator) -> Cases:
    """The last weights are integers, as those of `np.array([1, 2])` are."""
    cases = regression_cases(rng)
    X, y, _ = cases[0]
    return [*cases, (X, y, np.array([1, 2]))]


def r_squared_cases(rng: np.random.Generator) -> Cases:
    """Good weights, and bad ones, for which R² is negative."""
    cases = regression_cases(rng)
    return [*((X, (X @ w + y / 3).round(1), w) for X, y, w in cases[:2]), *cases[2:]]


def intercept_cases(rng: np.random.Generator) -> Cases:
    return [(*case, w0) for case, w0 in zip(fitting_cases(rng), (2.0, -1.5, 0.0, 4.0, 0.12345), strict=True)]


def prediction_cases(rng: np.random.Generator) -> Cases:
    return [(X[:, 1:], w) for X, _, w in regression_cases(rng)]


def fitting_cases(rng: np.random.Generator) -> Cases:
    return [(X[:, 1:], y) for X, y, _ in regression_cases(rng)]
