"""Exercises of 11_your_own_data."""

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Mistake
from course_utils.models.checks import Array


def my_prepare(train: Array, new: Array) -> Array:
    mean = np.nanmean(train, axis=0)
    scale = np.where(np.isnan(train), mean, train).std(axis=0)
    return (np.where(np.isnan(new), mean, new) - mean) / scale


def tables_with_gaps(rng: np.random.Generator) -> Cases:
    cases = []
    for N, n, d in [(4, 3, 2), (7, 4, 3), (20, 6, 2), (30, 9, 4)]:
        train, new = (rng.normal(10 * np.arange(1, d + 1), 4, (rows, d)).round(1) for rows in (N, n))
        train[1, 0] = new[0, -1] = np.nan
        cases.append((train, new))
    return cases


def prepared(new: Array, source: Array, fill: Array | float | None = None, ddof: int = 0) -> Array:
    mean = np.nanmean(source, axis=0)
    scale = np.where(np.isnan(source), mean, source).std(axis=0, ddof=ddof)
    return (np.where(np.isnan(new), mean if fill is None else fill, new) - mean) / scale


def my_interval(y: Array, predicted: Array) -> tuple[float, float]:
    p = np.mean(y != predicted)
    reach = 2 * np.sqrt(p * (1 - p) / len(y))
    return p - reach, p + reach


def marked_rows(rng: np.random.Generator) -> Cases:
    cases = []
    for n, wrong in [(20, 7), (50, 8), (69, 12), (200, 30)]:
        y = rng.integers(3, size=n)
        cases.append((y, (y + (rng.permutation(n) < wrong)) % 3))
    return cases


def around(p: float, n: float, errors: float = 2, power: float = 0.5) -> tuple[float, float]:
    reach = errors * (p * (1 - p) / n) ** power
    return p - reach, p + reach


def my_found(y: Array, predicted: Array, K: int) -> Array:
    return np.array([np.mean(predicted[y == k] == k) for k in range(K)])


def lopsided_classes(rng: np.random.Generator) -> Cases:
    cases = []
    for sizes in [(9, 3), (20, 6, 4), (5, 60, 12, 8)]:
        K = len(sizes)
        y = np.repeat(np.arange(K), sizes)
        predicted = np.where(rng.random(len(y)) < 0.45, np.argmax(sizes), y)
        predicted[np.cumsum(sizes) - 1] = np.arange(K)  # so that every class is predicted
        predicted[np.cumsum(sizes) - 2] = (np.arange(K) + 1) % K
        order = rng.permutation(len(y))
        cases.append((y[order], predicted[order], K))
    return cases


def hits(y: Array, predicted: Array, K: int) -> Array:
    return np.array([np.sum((y == k) & (predicted == k)) for k in range(K)])


EXERCISES = [
    Exercise(
        "prepare_new_rows",
        "11",
        my_prepare,
        tables_with_gaps,
        hints=[
            "Learn two things from `train`: each column's mean, and its standard deviation after filling.",
            "`np.nanmean(train, axis=0)` skips the gaps, and `np.where(np.isnan(A), mean, A)` fills those of `A`.",
        ],
        mistakes=[
            Mistake(
                "learnt from the new rows",
                lambda train, new: prepared(new, new),
                "You took the mean and scale from the new rows. The weights expect those of the training rows.",
            ),
            Mistake(
                "learnt from all rows",
                lambda train, new: prepared(new, np.vstack([train, new])),
                "You took the mean and scale from both tables together. That is a leak: learn from `train` alone.",
            ),
            Mistake(
                "filled with zero",
                lambda train, new: prepared(new, train, fill=0),
                "You filled the gaps with 0 before scaling, which makes them extreme values. Fill with the mean.",
            ),
            Mistake(
                "filled from the new rows",
                lambda train, new: prepared(new, train, fill=np.nanmean(new, axis=0)),
                "You filled the gaps with the new rows' mean, so each row depends on the others. Use `train`'s.",
            ),
            Mistake(
                "scale before filling",
                lambda train, new: np.nan_to_num((new - np.nanmean(train, axis=0)) / np.nanstd(train, axis=0)),
                "Nothing leaks, but you took the standard deviation before filling `train`. Take it afterwards.",
            ),
            Mistake(
                "N − 1",
                lambda train, new: prepared(new, train, ddof=1),
                "Your standard deviation divides by N − 1, as pandas does. Ours divides by N, as numpy does.",
            ),
        ],
    ),
    Exercise(
        "error_rate_interval",
        "11",
        my_interval,
        marked_rows,
        hints=[
            "The error rate p is the mean of `y != predicted`.",
            "Its standard error is the square root of p(1 − p)/n. Go two of them down, and two up.",
        ],
        mistakes=[
            Mistake(
                "accuracy",
                lambda y, guess: around(np.mean(y == guess), len(y)),
                "That interval is for the fraction that is right. Count the rows where the two differ.",
            ),
            Mistake(
                "one standard error",
                lambda y, guess: around(np.mean(y != guess), len(y), errors=1),
                "One standard error each way holds the truth only about two times in three. Take two.",
            ),
            Mistake(
                "no root",
                lambda y, guess: around(np.mean(y != guess), len(y), power=1),
                "p(1 − p)/n is the variance. The standard error is its square root.",
            ),
            Mistake(
                "no n",
                lambda y, guess: around(np.mean(y != guess), 1),
                "That is the spread of a single row. The variance of a mean of n rows is n times smaller.",
            ),
        ],
    ),
    Exercise(
        "share_of_each_class_found",
        "11",
        my_found,
        lopsided_classes,
        hints=[
            "`predicted[y == k]` holds the predictions for the rows that are truly of class k.",
            "Take the fraction of those that equal k, for each k in `range(K)`.",
        ],
        mistakes=[
            Mistake(
                "by column",
                lambda y, guess, K: my_found(guess, y, K),
                "You divided by the rows that were called class k. Divide by those that truly are of class k.",
            ),
            Mistake(
                "of all rows",
                lambda y, guess, K: hits(y, guess, K) / len(y),
                "You divided by all the rows, so a rare class looks bad even if it is always found. Use its own rows.",
            ),
            Mistake(
                "counts",
                hits,
                "Those are counts, the diagonal of the confusion matrix. Divide each by the size of its class.",
            ),
            Mistake(
                "missed",
                lambda y, guess, K: 1 - my_found(y, guess, K),
                "That is the share of each class that is missed. Count the rows that are right.",
            ),
        ],
    ),
]
