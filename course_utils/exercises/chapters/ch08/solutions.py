"""The worked solutions of chapter 08, and the inputs on which answers are tried."""

import numpy as np

from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array
from course_utils.models.features import polynomial_features
from course_utils.models.regression import least_squares


def my_powers(x: Array, Q: int) -> Array:
    return x.astype(float)[:, None] ** np.arange(Q + 1)


def my_circle(a: float, b: float, r: float) -> Array:
    return np.array([r**2 - a**2 - b**2, 2 * a, 2 * b, -1, 0, -1])


def my_classifier(x: Array, y: Array, x_new: Array) -> Array:
    w = least_squares(polynomial_features(x, 2), y).w
    return np.where(polynomial_features(x_new, 2) @ w > 0, 1, -1)


def my_centre_and_radius(w: Array) -> Array:
    v = w / -w[3]  # the same circle, with the weight −1 for both squares
    a, b = v[1] / 2, v[2] / 2
    return np.array([a, b, np.sqrt(v[0] + a**2 + b**2)])


def power_cases(rng: np.random.Generator) -> Cases:
    small = [(rng.normal(1, 2, N).round(digits), Q) for N, Q, digits in [(2, 2, 1), (3, 1, 1), (6, 4, 1), (9, 3, 5)]]
    return [*small, (np.array([2104, -1600, 0, 3000], dtype=np.int64), 6)]


def circle_cases(rng: np.random.Generator) -> Cases:
    return [
        (1.0, 3.0, 2.0),
        *((float(a), float(b), abs(float(r)) + 0.5) for a, b, r in rng.normal(0, 2, (4, 3)).round(1)),
    ]


def weight_cases(rng: np.random.Generator) -> Cases:
    circles = [*circle_cases(rng), (0.1234, -0.0567, 0.0891)]
    return [(factor * my_circle(*circle),) for factor, circle in zip([2, 1, -1, -0.5, 3, -4], circles, strict=True)]


def classifier_cases(rng: np.random.Generator) -> Cases:
    cases = []
    for N, new, unit in (8, 4, 1), (20, 30, 1), (40, 50, 1), (60, 60, 1), (30, 30, 1 / 16):
        x, x_new = rng.uniform(-2, 2, (N, 2)).round(1), rng.uniform(-2, 2, (new, 2)).round(2)
        a, b = x.T
        cases.append((x * unit, np.where((a - 0.4) ** 2 + a * b + b**2 < 1.6, 1, -1), x_new * unit))
    return cases
