"""The worked solutions of chapter 04, and the inputs on which answers are tried."""

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array
from course_utils.models.regression import least_squares


def my_log_likelihood(X: Array, y: Array, w: Array, sigma: float) -> float:
    r = y - X @ w
    return np.sum(-np.log(np.sqrt(2 * np.pi) * sigma) - r**2 / (2 * sigma**2))


def my_estimates(X: Array, y: Array) -> tuple[Array, float]:
    w = least_squares(X, y).w
    return w, np.sqrt(np.mean((y - X @ w) ** 2))


def my_laplace(X: Array, y: Array, w: Array, b: float) -> float:
    return -len(y) * np.log(2 * b) - np.sum(np.abs(y - X @ w)) / b


def my_robust_fit(X: Array, y: Array, rounds: int) -> Array:
    w = least_squares(X, y).w
    for _ in range(rounds):
        root = 1 / np.sqrt(np.maximum(np.abs(y - X @ w), 0.001))
        w = least_squares(X * root[:, None], y * root).w
    return w


def my_unequal_noise_fit(X: Array, y: Array, sigmas: Array) -> Array:
    # ℓ is a constant minus ½ Σ (rₙ/σₙ)². So divide each row and its label by σₙ.
    return least_squares(X / sigmas[:, None], y / sigmas).w


def my_uniform_estimates(y: Array) -> tuple[float, float]:
    # L is (2a)⁻ᴺ if every label is within a of w₀, and otherwise 0. So use the shortest interval that holds them all.
    return (y.max() + y.min()) / 2, (y.max() - y.min()) / 2


def unequal_cases(rng: np.random.Generator) -> Cases:
    return [(X, y, rng.permutation(np.resize([0.5, 1, 2, 5], len(y)))) for X, y, _ in regression_cases(rng)]


def uniform_cases(rng: np.random.Generator) -> Cases:
    """Labels of both signs, then all positive, then all negative."""
    labels = [y for _, y, _ in regression_cases(rng)]
    return [(y,) for y in (*labels, labels[1] + 20, labels[2] - 20)]


def likelihood_cases(rng: np.random.Generator) -> Cases:
    """In the last, even a single density is too small for a float, with Gaussian or with Laplace noise."""
    cases = [(*case, size) for case, size in zip(regression_cases(rng), (3.0, 2.5, 4.0, 5.0, 6.0), strict=True)]
    return [*cases, (*cases[-1][:3], 0.001)]


def robust_cases(rng: np.random.Generator) -> Cases:
    """Of the last two, one has residuals below 0.001 from the start, and one has an outlier."""
    cases = [(X, y, rounds) for (X, y, _), rounds in zip(regression_cases(rng), (1, 2, 3, 5, 8), strict=True)]
    (X, y, _), (X_large, y_large, _) = cases[2], cases[4]
    return [*cases, (X, y / 1000, 2), (X_large, y_large + 200 * (np.arange(len(y_large)) == 3), 2)]
