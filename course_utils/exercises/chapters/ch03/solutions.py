"""The worked solutions of chapter 03, and the inputs on which answers are tried."""

from collections.abc import Sequence

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.regression import least_squares


def my_hat(X: Array) -> Array:
    return X @ np.linalg.pinv(X)


def my_errors(d: int, N: int, sigma: float) -> tuple[float, float]:
    share = (d + 1) / N
    return sigma**2 * (1 - share), sigma**2 * (1 + share)


def my_forecast(X: Array, y: Array) -> float:
    N, weights = X.shape
    E_in = np.mean((y - X @ least_squares(X, y).w) ** 2)
    noise_variance = E_in / (1 - weights / N)
    return noise_variance * (1 + weights / N)


def my_curve(X: Array, y: Array, X_new: Array, y_new: Array, sizes: Sequence[int]) -> Array:
    rows = []
    for N in sizes:
        w = least_squares(X[:N], y[:N]).w
        rows.append([np.mean((y[:N] - X[:N] @ w) ** 2), np.mean((y_new - X_new @ w) ** 2)])
    return np.array(rows)


def my_bias_variance(X: Array, f: Array, sigma: float) -> tuple[float, float]:
    N, weights = X.shape
    average = X @ np.linalg.pinv(X) @ f  # ŷ = Hf + Hε, and Hε has expectation 0
    return float(np.mean((average - f) ** 2)), sigma**2 * weights / N


def target_cases(rng: np.random.Generator) -> Cases:
    return [(X, f, sigma) for (X, f, _), sigma in zip(regression_cases(rng), (3.0, 0.5, 2.5, 0.1, 4.0), strict=True)]


def curve_cases(rng: np.random.Generator) -> Cases:
    def examples(N: int, d: int) -> tuple[Array, Array]:
        return add_intercept(rng.normal(1, 2, (N, d)).round(1)), rng.normal(2, 3, N).round(1)

    shapes = [(6, 1, [3, 4, 5]), (12, 2, [5, 8, 12]), (30, 4, [8, 12, 20, 25])]
    return [(*examples(N, d), *examples(N // 2 + 1, d), sizes) for N, d, sizes in shapes]
