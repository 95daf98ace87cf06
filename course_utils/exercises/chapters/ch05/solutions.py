"""The worked solutions of chapter 05, and the inputs on which answers are tried."""

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array
from course_utils.models.losses import sigmoid


def my_risk(features: Array, w: Array) -> Array:
    s = w[0] + features @ w[1:]
    return 1 / (1 + np.exp(-s))


def my_cost(X: Array, y: Array, w: Array) -> np.floating:
    p = sigmoid(X @ w)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def my_safe_loss(s: Array, y: Array) -> Array:
    t = -y * s
    return np.maximum(t, 0) + np.log(1 + np.exp(-np.abs(t)))


def my_gradient(X: Array, y: Array, w: Array) -> Array:
    derivatives = -y * sigmoid(-y * (X @ w))
    return X.T @ derivatives / len(y)


def my_newton(X: Array, y: Array, lam: float) -> Array:
    N, D = X.shape
    w = np.zeros(D)
    for _ in range(20):
        p = sigmoid(X @ w)
        gradient = (X.T @ (p - y) + lam * w) / N
        H = ((X.T * (p * (1 - p))) @ X + lam * np.eye(D)) / N
        w = w - np.linalg.solve(H, gradient)
    return w


def my_auc(p: Array, y: Array) -> np.floating:
    differences = p[y == 1][:, None] - p[y == 0]  # one row for each ill patient, one column for each healthy one
    return np.mean(differences > 0) + np.mean(differences == 0) / 2


def labelled_cases(rng: np.random.Generator, negative: float) -> list[tuple[Array, Array, Array]]:
    """(X, y, w) with both labels in every y, and scores too small to overflow."""
    return [
        (X, rng.permutation(np.resize([1.0, negative, negative], len(X))), (w / 4).round(1 if len(X) < 30 else 5))
        for X, _, w in regression_cases(rng)
    ]


def score_cases(rng: np.random.Generator) -> Cases:
    ordinary = [(rng.normal(0, 2, N).round(digits), np.resize([1.0, -1.0], N)) for N, digits in [(3, 1), (6, 5)]]
    edges = [(np.array([size, size, -size, -size]), np.array([1.0, -1, 1, -1])) for size in (0.0, 11.0, 1000.0, 1e6)]
    return [*ordinary, *((s + 0.0, y) for s, y in edges)]


def newton_cases(rng: np.random.Generator) -> Cases:
    """The last is separable and has a weak penalty, so that 20 steps are enough only with the right Hessian."""
    cases = [(X, y, lam) for (X, y, _), lam in zip(labelled_cases(rng, 0), (2.0, 3.0, 0.5, 1.0, 5.0), strict=True)]
    return [*cases, (np.array([[1.0, -3], [1, -1], [1, 0.5], [1, 2], [1, 4]]), np.array([0.0, 0, 0, 1, 1]), 0.02)]


def risk_cases(rng: np.random.Generator) -> Cases:
    """The last has the scores 0, 14 and −14."""
    cases = [(X[:, 1:], w) for X, _, w in labelled_cases(rng, 0)]
    return [*cases, (np.array([[-0.5], [6.5], [-7.5]]), np.array([1.0, 2]))]


def cost_cases(rng: np.random.Generator) -> Cases:
    """The last gives two true labels a probability below 10⁻¹⁰, which a float still holds to six digits in 1 − p."""
    confident = np.array([[1, -12.25], [1, 11.25], [1, 5.5], [1, -0.5]]), np.array([1.0, 0, 0, 1]), np.array([1.0, 2])
    return [*labelled_cases(rng, 0), confident]


def auc_cases(rng: np.random.Generator) -> Cases:
    """With ties and without. The last has probabilities that are almost equal, and an AUC below ½."""
    cases = [(np.array([0.2, 0.9, 0.4, 0.6, 0.4]), np.array([0.0, 1, 1, 0, 0]))]
    for N, digits in (8, 5), (17, 1), (40, 1):
        y = rng.permutation(np.resize([1.0, 0, 0], N))
        cases.append((sigmoid(y + rng.normal(size=N)).round(digits), y))
    return [*cases, (np.array([0.3, 0.300001, 0.299999, 0, 1, 1]), np.array([1.0, 0, 1, 1, 0, 1]))]
