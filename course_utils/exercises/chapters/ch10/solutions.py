"""The worked solutions of chapter 10, and the inputs on which answers are tried."""

import numpy as np

from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.losses import sigmoid


def my_hinge(X: Array, y: Array, w: Array) -> float:
    return np.maximum(0, 1 - y * (X @ w)).mean()


def my_covariance(X: Array, w: Array, tau: float) -> Array:
    p = sigmoid(X @ w)
    NH = (X.T * p * (1 - p)) @ X + np.eye(len(w)) / tau**2
    return np.linalg.inv(NH)


def my_gda(x: Array, y: Array) -> Array:
    plus, minus = x[y == 1], x[y == -1]
    mu_plus, mu_minus = plus.mean(axis=0), minus.mean(axis=0)
    offsets = np.vstack([plus - mu_plus, minus - mu_minus])
    slopes = np.linalg.solve(offsets.T @ offsets / len(y), mu_plus - mu_minus)
    intercept = np.log(len(plus) / len(minus)) - slopes @ (mu_plus + mu_minus) / 2
    return np.concatenate([[intercept], slopes])


def my_svm(X: Array, y: Array, lam: float, lr: float, steps: int) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        short = y * (X @ w) < 1
        w = w - lr * (lam * w - y[short] @ X[short]) / len(y)
    return w


def labelled(rng: np.random.Generator) -> list[tuple[Array, Array, Array]]:
    """(X, y, w), with classes of unequal size that overlap. In the last two, one row is far on the wrong side."""
    cases: list[tuple[Array, Array, Array]] = []
    for N, d, digits in (5, 1, 2), (7, 2, 2), (13, 2, 2), (30, 4, 5):
        y = np.where(np.arange(N) % 3, 1.0, -1.0) * (-1 if N == 7 else 1)
        x = rng.normal(0.7, 1.5, (N, d)) + y[:, None] * (-1) ** np.arange(d)
        x[12:13, 0] = 6
        cases.append((add_intercept(x.round(digits)), y, rng.normal(0.3, 0.6, d + 1).round(1)))
    return cases


def hinge_cases(rng: np.random.Generator) -> Cases:
    """In the last, most rows are far beyond the margin, and one is on it."""
    return [
        *labelled(rng),
        (add_intercept([-4, -0.5, 0.75, 1, 5]), np.array([-1.0, -1, -1, 1, 1]), np.array([-1.0, 2])),
    ]


def covariance_cases(rng: np.random.Generator) -> Cases:
    return [(X, w, tau) for (X, _, w), tau in zip(labelled(rng), (2.0, 0.5, 3.0, 1.5), strict=True)]


def svm_cases(rng: np.random.Generator) -> Cases:
    """The rates are not round, so that no ys lands on the corner, where either derivative is right."""
    settings = (0.5, 0.371, 3), (2.0, 0.293, 6), (0.7, 0.417, 10), (3.0, 0.131, 20)
    return [(X, y, *setting) for (X, y, _), setting in zip(labelled(rng), settings, strict=True)]
