"""Exercises of 00_start_here."""

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Mistake
from course_utils.models.checks import Array


def my_typical_error(predictions: Array, y: Array) -> float:
    misses = predictions - y
    return np.sqrt(np.mean(misses**2))


def prediction_cases(rng: np.random.Generator) -> Cases:
    return [(rng.normal(20, 5, N).round(), rng.normal(20, 5, N).round()) for N in (3, 5, 10, 40)]


EXERCISES = [
    Exercise(
        "typical_error",
        "00",
        my_typical_error,
        prediction_cases,
        hints=[
            "Read the name backwards: square, then mean, then root.",
            "`predictions - y` holds all N misses at once. You need `**2`, `np.mean` and `np.sqrt`, and no loop.",
        ],
        mistakes=[
            Mistake(
                "no root",
                lambda p, y: np.mean((p - y) ** 2),
                "That is the mean squared error, in squared units. Its square root is in the units of y.",
            ),
            Mistake(
                "sum for mean",
                lambda p, y: np.sqrt(np.sum((p - y) ** 2)),
                "You summed the squares, so the result grows with the number of examples. Take their mean.",
            ),
            Mistake(
                "divided after the root",
                lambda p, y: np.sqrt(np.sum((p - y) ** 2)) / len(y),
                "You divided by N after taking the root. The division belongs inside it.",
            ),
            Mistake(
                "root before mean",
                lambda p, y: np.mean(np.abs(p - y)),
                "That is the mean absolute error: the root undid each square before the mean. Take the root last.",
            ),
            Mistake(
                "mean before square",
                lambda p, y: abs(np.mean(p - y)),
                "You averaged before squaring, so misses above and below cancel. Square each miss first.",
            ),
        ],
    )
]
