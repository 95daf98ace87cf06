"""The worked solutions of chapter 12, and the inputs on which answers are tried."""

import math

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.regression import least_squares


def my_sample_size(M: int, epsilon: float, delta: float) -> int:
    return math.ceil(math.log(2 * M / delta) / (2 * epsilon**2))


def my_dichotomies(X: Array, W: Array) -> int:
    positive = W @ X.T > 0  # one row for each hypothesis
    return len(np.unique(positive, axis=0))


def my_best_ray(x: Array, y: Array) -> np.floating:
    thresholds = np.append(x, -np.inf)  # one for each dichotomy
    errors = [np.mean(np.where(x > a, 1, -1) != y) for a in thresholds]
    return np.min(errors)


def my_decomposition(G: Array, f: Array) -> tuple[np.floating, np.floating]:
    g_bar = G.mean(axis=0)
    return np.mean((g_bar - f) ** 2), np.mean((G - g_bar) ** 2)


def my_deterministic_noise(Z: Array, f: Array) -> np.floating:
    best = Z @ least_squares(Z, f).w
    return np.mean((f - best) ** 2)


def size_cases(rng: np.random.Generator) -> Cases:
    drawn = [(int(M), 0.02, 0.1) for M in rng.integers(2, 500, 3)]
    return [(10, 0.1, 0.05), (1, 0.05, 0.05), (1000, 0.2, 0.01), (16, 0.01, 0.2), (3, 0.25, 0.5), *drawn]


def dichotomy_cases(rng: np.random.Generator) -> Cases:
    """Whole numbers give scores of 0, and halves and quarters give small scores. Neither is rounded."""
    by_hand = add_intercept([1.0, 2.0, 3.0]), np.array([[-3.0, 2], [-5, 4], [-5, 2], [-2, 1], [4, 1], [3, -2], [-4, 1]])
    return [
        by_hand,
        *(
            (add_intercept(rng.integers(-4, 5, (N, d)) * unit), rng.integers(-3, 4, (M, d + 1)) * unit)
            for N, d, M, unit in [(4, 1, 9, 1.0), (5, 2, 20, 0.5), (6, 2, 40, 0.25), (9, 3, 30, 2.0**-10)]
        ),
    ]


def ray_cases(rng: np.random.Generator) -> Cases:
    """The best threshold lies between two inputs, below all, above all, and beside equal inputs."""
    by_hand = [
        ([3.0, 1, 4, 2, 6], [1, -1, -1, -1, 1]),
        ([2.0, -1, 5, 3], [1, 1, -1, 1]),
        ([-2.0, 4, 1], [1, -1, -1]),
        ([2.0, 2, 2, 0, 2, 5, 2], [-1, -1, 1, -1, 1, 1, 1]),
    ]
    drawn = [(x, np.where(x + rng.normal(size=len(x)) > 0.5, 1, -1)) for x in (rng.normal(size=N) for N in (13, 31))]
    return [*((np.array(x), np.array(y)) for x, y in by_hand), *drawn]


def decomposition_cases(rng: np.random.Generator) -> Cases:
    return [
        (rng.normal(1, 2, (fits, inputs)).round(digits), rng.normal(0, 2, inputs).round(digits))
        for fits, inputs, digits in [(2, 3, 0), (5, 4, 1), (3, 7, 1), (20, 9, 5)]
    ]


def target_cases(rng: np.random.Generator) -> Cases:
    return [(Z, f) for Z, f, _ in regression_cases(rng)]
