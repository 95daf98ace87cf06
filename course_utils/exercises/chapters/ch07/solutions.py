"""The worked solutions of chapter 07, and the inputs on which answers are tried."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.exercises.exercise import Cases
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.multiclass import Indices
from course_utils.models.regression import least_squares


def my_labels(y: NDArray[Any], name: Any) -> Array:
    return np.where(y == name, 1.0, -1.0)


def my_predict(X: Array, W: Array) -> Indices:
    scores = X @ W
    return scores.argmax(axis=1)


def my_hard_ova(S: Array) -> Indices:
    claims = (S > 0).sum(axis=1)
    answers = S.argmax(axis=1)  # if only one score is positive, it is the highest
    answers[claims == 0] = -1
    answers[claims > 1] = -2
    return answers


def my_pairs(X: Array, y: Indices, K: int) -> Array:
    weights = []
    for a, b in combinations(range(K), 2):
        rows = (y == a) | (y == b)
        labels = np.where(y[rows] == a, 1, -1)
        weights.append(least_squares(X[rows], labels).w)
    return np.column_stack(weights)


def my_votes(scores: Array, K: int) -> Array:
    votes = np.zeros(K)
    for (a, b), s in zip(combinations(range(K), 2), scores, strict=True):
        votes[a if s > 0 else b] += 1
    return votes


def my_softmax(S: Array) -> Array:
    powers = np.exp(S - S.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def label_cases(rng: np.random.Generator) -> Cases:
    """In the last two, a label is already −1 or +1, and one name is the start of another."""
    species = np.array(["Adelie", "Chinstrap", "Gentoo"])
    return [
        (np.array([2, 0, 1, 2]), 2),
        (rng.permutation(12) % 4, 0),
        (species[rng.permutation(9) % 3], "Gentoo"),
        (rng.permutation(30) % 10, 7),
        (np.array([-1, 3, 1, -1, 0]), -1),
        (np.array(["A", "AB", "B", "AB", "O"]), "A"),
    ]


def predict_cases(rng: np.random.Generator) -> Cases:
    """A row has no equal scores. Later ones are all negative, have sigmoids that round to 1, or are close."""
    cases = []
    for N, d, K, size, shift in (
        (4, 1, 3, 1, 0),
        (9, 2, 4, 1, 0),
        (20, 3, 5, 1, 0),
        (6, 1, 3, 1, -30),
        (30, 2, 6, 100, 0),
    ):
        W = size * rng.normal(0, 2, (d + 1, K)).round(3)
        W[0] += shift
        cases.append((add_intercept(rng.normal(0, 2, (N, d)).round(1)), W))
    return [*cases, (add_intercept([-1, 0, 2]), np.array([[0.5, 0.5001, 0.4999], [0.0003, 0, 0.0005]]))]


def claim_cases(rng: np.random.Generator) -> Cases:
    """The last has scores of exactly 0, and scores that are only just positive."""
    return [
        (np.array([[-1.0, 2, -3], [-2, -1, -4], [3, -1, 1]]),),
        *((rng.normal(-1, 2, (N, K)).round(2),) for N, K in [(8, 2), (12, 4), (30, 5)]),
        (np.array([[0, -1, -2], [0, -1, 0.001], [0.2, 0.1, 0.3], [0.4, -0.3, 0], [0, 0, 0]]),),
    ]


def pair_cases(rng: np.random.Generator) -> Cases:
    return [
        (add_intercept(rng.normal(0, 2, (N, d)).round(1)), rng.permutation(N) % K, K)
        for N, d, K in [(6, 1, 3), (17, 2, 4), (40, 3, 5)]
    ]


def vote_cases(rng: np.random.Generator) -> Cases:
    sizes = [(K * (K - 1) // 2, K) for K in (3, 4, 4, 5, 6, 10)]
    return [(rng.choice([-1, 1], count) * rng.uniform(0.1, 3, count).round(1), K) for count, K in sizes]


def softmax_cases(rng: np.random.Generator) -> Cases:
    mild = [
        (rng.normal(0, 2, (N, K)).round(digits),) for N, K, digits in [(2, 3, 1), (5, 4, 1), (4, 4, 1), (12, 10, 5)]
    ]
    return [*mild, (np.array([[1000.0, 999, 0], [-1000, -1001, -1002], [-1000, 1000, -1000]]),)]
