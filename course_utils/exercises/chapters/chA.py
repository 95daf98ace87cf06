"""Exercises of A_numpy_and_matplotlib."""

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Mistake
from course_utils.locale import Phrase
from course_utils.models.checks import Array


def my_unit_range(X: Array) -> Array:
    low, high = X.min(axis=0), X.max(axis=0)
    return (X - low) / (high - low)


def my_row_fractions(counts: Array) -> Array:
    sums = counts.sum(axis=1)
    return counts / sums[:, None]


def my_fill_ages(ages: Array) -> Array:
    unknown = ages == -1
    filled = ages.astype(float)  # a copy that can hold decimals
    filled[unknown] = ages[ages != -1].mean()
    return filled


def range_cases(rng: np.random.Generator) -> Cases:
    small = np.array([[1.0, 30], [5, -10], [2, 10]])
    return [(small,), (rng.normal(2, 5, (4, 3)).round(1),), (rng.normal(0, 0.1, (6, 4)).round(5),)]


def count_cases(rng: np.random.Generator) -> Cases:
    small = np.array([[1, 3], [6, 2], [0, 5]])
    return [(small,), (rng.integers(1, 9, (3, 3)),), (rng.integers(1, 90, (2, 5)),)]


def age_cases(rng: np.random.Generator) -> Cases:
    many = rng.permutation([-1, -1, -1, 0, 1, *rng.integers(2, 90, 6)])
    return [(np.array([20, -1, 31, 23]),), (np.array([-1, 0, 7, -1, 1]),), (many,), (np.array([40, 18]),)]


EXERCISES = [
    Exercise(
        "unit_range",
        "A",
        my_unit_range,
        range_cases,
        hints=[
            Phrase("You need one minimum and one maximum for each column. Which axis must be removed?"),
            Phrase("`X.min(axis=0)` has one entry for each column. Broadcasting subtracts it from every row of X."),
        ],
        mistakes=[
            Mistake(
                "whole matrix",
                lambda X: (X - X.min()) / np.ptp(X),
                Phrase("Your result uses the minimum and maximum of the whole matrix. Each column needs its own."),
            ),
            Mistake(
                "each row",
                lambda X: my_unit_range(X.T).T,
                Phrase("In your result, each row goes from 0 to 1. For one value per column, use `axis=0`."),
            ),
            Mistake(
                "divided by the maximum",
                lambda X: (X - X.min(axis=0)) / X.max(axis=0),
                Phrase("Your result is divided by each column's maximum. Divide by the maximum minus the minimum."),
            ),
            Mistake(
                "minimum not subtracted",
                lambda X: X / np.ptp(X, axis=0),
                Phrase("In your result, the columns do not start at 0. Subtract each column's minimum first."),
            ),
        ],
    ),
    Exercise(
        "row_fractions",
        "A",
        my_row_fractions,
        count_cases,
        hints=[
            Phrase("First compute one sum for each row. Print the shape of these sums, and the shape of `counts`."),
            Phrase("Broadcasting treats a vector as a row. The sums must be a column: see `[:, None]` in part 3."),
        ],
        mistakes=[
            Mistake(
                "each column",
                lambda counts: counts / counts.sum(axis=0),
                Phrase("In your result, each column adds up to 1. For one sum per row, use `axis=1`."),
            ),
            Mistake(
                "whole matrix",
                lambda counts: counts / counts.sum(),
                Phrase("In your result, the whole matrix adds up to 1. Each row needs its own sum."),
            ),
            Mistake(
                "integer result",
                lambda counts: my_row_fractions(counts).astype(int),
                Phrase("Your fractions have lost their decimals. This happens in an integer array, and with `//`."),
            ),
        ],
    ),
    Exercise(
        "fill_ages",
        "A",
        my_fill_ages,
        age_cases,
        hints=[
            Phrase("The mask `ages != -1` selects the known ages. The mask `ages == -1` selects the others."),
            Phrase("`ages.astype(float)` is a copy that can hold decimals. Store the mean in it, with a mask."),
        ],
        mistakes=[
            Mistake(
                "integer result",
                lambda ages: my_fill_ages(ages).astype(int),
                Phrase(
                    "In your result, the mean has lost its decimals. A copy of an integer array is also an integer "
                    "array. Use `.astype(float)`."
                ),
            ),
            Mistake(
                "unknown ages in the mean",
                lambda ages: np.where(ages == -1, ages.mean(), ages),
                Phrase("Your mean includes the entries that are −1. Take the mean of the known ages only."),
            ),
            Mistake(
                "zero left out",
                lambda ages: np.where(ages == -1, ages[ages > 0].mean(), ages),
                Phrase("Your mean leaves out the ages that are 0. An age of 0 is known."),
            ),
            Mistake(
                "zero replaced",
                lambda ages: np.where(ages > 0, ages, ages[ages > 0].mean()),
                Phrase("In your result, an age of 0 is replaced too. Only −1 means unknown."),
            ),
        ],
    ),
]
