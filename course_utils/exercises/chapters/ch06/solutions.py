"""The worked solutions of chapter 06, and the inputs on which answers are tried."""

import numpy as np

from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept


def my_error(X: Array, y: Array, w: Array) -> np.floating:
    return np.mean(y * (X @ w) <= 0)


def my_bounds(ys: Array) -> tuple[np.floating, np.floating]:
    return np.mean((ys - 1) ** 2), np.mean(np.log2(1 + np.exp(-ys)))


def my_pass(X: Array, y: Array, w: Array) -> Array:
    for n in range(len(y)):
        if y[n] * (X[n] @ w) <= 0:
            w = w + y[n] * X[n]
    return w


def my_nearest_point(a: Array, w: Array) -> Array:
    v = w[1:]
    s = w[0] + v @ a
    t = -s / (v @ v)  # the score of a + tv is s + t‖v‖², and it must be 0
    return a + t * v


def my_pocket(X: Array, y: Array, passes: int) -> Array:
    w = np.zeros(X.shape[1])
    best, fewest = w, len(y)
    for _ in range(passes):
        for n in range(len(y)):
            if y[n] * (X[n] @ w) <= 0:
                w = w + y[n] * X[n]
                mistakes = np.sum(y * (X @ w) <= 0)
                if mistakes < fewest:
                    best, fewest = w, mistakes
    return best


def noisy_cases(rng: np.random.Generator) -> list[tuple[Array, Array, Array]]:
    """(X, y, w) in whole numbers or binary fractions, so that a score of 0 is exactly 0. One w is all zeros."""
    cases: list[tuple[Array, Array, Array]] = []
    for N, d, unit in (5, 1, 1), (7, 2, 1), (12, 2, 1), (20, 3, 1), (40, 3, 1), (25, 2, 1), (14, 2, 1 / 64):
        X = add_intercept(rng.integers(-4, 5, (N, d)) * unit)
        y = np.where(X[:, 1] / unit + rng.normal(0, 3, N) > 0, 1.0, -1.0)
        cases.append((X, y, rng.integers(-3, 4, d + 1) * unit**2 * float(N != 25) + 0.0))
    return cases


def pocket_cases(rng: np.random.Generator) -> Cases:
    """In the last, PLA ends where it started, at the worst weights of all."""
    cases = [(X, y, passes) for (X, y, _), passes in zip(noisy_cases(rng), (1, 2, 3, 5, 4, 4, 3), strict=True)]
    return [*cases, (add_intercept([2, -1, 2, -1]), np.array([1.0, 1, -1, -1]), 1)]


def signed_score_cases(rng: np.random.Generator) -> Cases:
    return [*((rng.normal(0.5, 1.5, N).round(1),) for N in (3, 5, 12, 30)), (np.array([0.0, 1, -20, 20, 0.12345]),)]


def point_cases(rng: np.random.Generator) -> Cases:
    """The first three points have a positive, a negative and a zero score."""
    simple = [(np.array(a), np.array([-4.0, 1, 2])) for a in ([3.0, 3], [-3.0, 0], [2.0, 1])]
    return [*simple, *((rng.normal(0, 2, d), rng.normal(0, size, d + 1)) for d, size in [(1, 1), (3, 0.1), (5, 3)])]
