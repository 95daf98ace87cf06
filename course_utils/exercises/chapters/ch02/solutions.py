"""The worked solutions of chapter 02, and the inputs on which answers are tried."""

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array


def my_step(X: Array, y: Array, w: Array, lr: float) -> Array:
    gradient = X.T @ (X @ w - y) / len(y)
    return w - lr * gradient


def my_limit(X: Array) -> float:
    H = X.T @ X / len(X)
    return 2 / np.linalg.eigvalsh(H).max()


def my_unscale(v: Array, mean: Array, scale: Array) -> Array:
    weights = v[1:] / scale
    intercept = v[0] - weights @ mean
    return np.concatenate([[intercept], weights])


def my_sgd(X: Array, y: Array, lr: float, passes: int) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(passes):
        for x_n, y_n in zip(X, y, strict=True):
            residual = y_n - w @ x_n
            w = w + lr * residual * x_n
    return w


def step_cases(rng: np.random.Generator) -> Cases:
    return [(*case, lr) for case, lr in zip(regression_cases(rng), (0.1, 0.05, 0.2, 0.01, 0.03), strict=True)]


def scaling_cases(rng: np.random.Generator) -> Cases:
    """In the last, some means are negative and some scales are below 1."""
    cases = [
        (rng.normal(0, 5, d + 1).round(1), rng.normal(50, 20, d).round(), rng.uniform(2, 9, d).round())
        for d in (1, 2, 3, 5)
    ]
    return [*cases, (np.array([1.5, -2, 0.7]), np.array([-3.5, 0.25]), np.array([0.4, 2.5]))]


def sgd_cases(rng: np.random.Generator) -> Cases:
    return [(X, y, 0.02, passes) for (X, y, _), passes in zip(regression_cases(rng), (1, 2, 3, 4, 2), strict=True)]
