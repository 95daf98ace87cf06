"""The worked solutions of chapter 01, and the inputs on which answers are tried."""

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array


def my_predict(features: Array, w: Array) -> Array:
    return w[0] + features @ w[1:]


def my_cost(X: Array, y: Array, w: Array) -> float:
    residuals = X @ w - y
    return np.mean(residuals**2) / 2


def my_gradient(X: Array, y: Array, w: Array) -> Array:
    residuals = X @ w - y
    return X.T @ residuals / len(y)


def my_fit(features: Array, y: Array) -> Array:
    X = np.column_stack([np.ones(len(y)), features])
    return np.linalg.solve(X.T @ X, X.T @ y)


def prediction_cases(rng: np.random.Generator) -> Cases:
    return [(X[:, 1:], w) for X, _, w in regression_cases(rng)]


def fitting_cases(rng: np.random.Generator) -> Cases:
    return [(X[:, 1:], y) for X, y, _ in regression_cases(rng)]
