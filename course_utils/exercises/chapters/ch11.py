"""Exercises of 11_your_own_data."""

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake
from course_utils.locale import Phrase
from course_utils.models.checks import Array


def my_prepare(train: Array, new: Array) -> Array:
    mean = np.nanmean(train, axis=0)
    scale = np.where(np.isnan(train), mean, train).std(axis=0)
    return (np.where(np.isnan(new), mean, new) - mean) / scale


def tables_with_gaps(rng: np.random.Generator) -> Cases:
    """In the last two, a column has several gaps, in both tables."""
    cases = []
    for N, n, d, digits in [(4, 3, 2, 1), (7, 4, 3, 1), (20, 6, 2, 1), (30, 9, 4, 5)]:
        train, new = (rng.normal(10 * np.arange(1, d + 1), 4, (rows, d)).round(digits) for rows in (N, n))
        train[1, 0] = new[0, -1] = np.nan
        train[9::5, -1] = new[4::2, 0] = np.nan
        cases.append((train, new))
    return cases


def prepared(new: Array, source: Array, fill: Array | float | None = None, ddof: int = 0) -> Array:
    mean = np.nanmean(source, axis=0)
    scale = np.where(np.isnan(source), mean, source).std(axis=0, ddof=ddof)
    return (np.where(np.isnan(new), mean if fill is None else fill, new) - mean) / scale


def filled_with(value: Function) -> Function:
    """The solution, with value(table, train) in the gaps of each table."""

    def prepare(train: Array, new: Array) -> Array:
        train, new = (np.where(np.isnan(table), value(table, train), table) for table in (train, new))
        return my_prepare(train, new)

    return prepare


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
    """In the last, one class is always found and one is never predicted."""
    cases = []
    for sizes in [(9, 3), (20, 6, 4), (5, 60, 12, 8)]:
        K = len(sizes)
        y = np.repeat(np.arange(K), sizes)
        predicted = np.where(rng.random(len(y)) < 0.45, np.argmax(sizes), y)
        predicted[np.cumsum(sizes) - 1] = np.arange(K)  # so that every class is predicted
        predicted[np.cumsum(sizes) - 2] = (np.arange(K) + 1) % K
        order = rng.permutation(len(y))
        cases.append((y[order], predicted[order], K))
    return [*cases, (np.array([0, 1, 0, 2, 1, 0]), np.array([0, 1, 0, 0, 0, 0]), 3)]


def hits(y: Array, predicted: Array, K: int) -> Array:
    return np.array([np.sum((y == k) & (predicted == k)) for k in range(K)])


def my_robust_errors(Z: Array, y: Array) -> Array:
    A = np.linalg.pinv(Z)
    residuals = y - Z @ (A @ y)
    return np.sqrt(A**2 @ residuals**2)


def uneven_noise(rng: np.random.Generator) -> Cases:
    """The last has small labels, and so small variances."""
    cases = []
    for N, d, size, digits in [(5, 1, 1, 1), (8, 2, 3, 1), (30, 3, 0.0001, 9)]:
        Z = np.c_[np.ones(N), rng.normal(1, 2, (N, d)).round(digits)]
        y = size * (Z @ rng.normal(size=d + 1) + Z[:, 1] * rng.normal(size=N))
        cases.append((Z, y.round(digits)))
    return cases


def with_variances(estimate: Function) -> Function:
    """The solution, with estimate(residuals, Z, y) as the noise variances."""

    def errors(Z: Array, y: Array) -> Array:
        A = np.linalg.pinv(Z)
        return np.sqrt(np.sum(A**2 * estimate(y - Z @ (A @ y), Z, y), axis=1))

    return errors


CLASS_NUMBERS = Phrase(
    "Your standard error depends on the class numbers, which are only names. Each row is either wrong (1) or right "
    "(0), and the variance of that is p(1 − p)."
)

EXERCISES = [
    Exercise(
        "prepare_new_rows",
        "11",
        my_prepare,
        tables_with_gaps,
        hints=[
            Phrase("Learn two things from `train`: each column's mean, and its standard deviation after filling."),
            Phrase(
                "`np.nanmean(train, axis=0)` ignores missing values. `np.where(np.isnan(A), mean, A)` replaces them."
            ),
        ],
        mistakes=[
            Mistake(
                "learnt from the new rows",
                lambda train, new: prepared(new, new),
                Phrase(
                    "Your result uses the mean and the standard deviation of the new rows. The weights were fitted on "
                    "the training scale, so both must come from `train`."
                ),
            ),
            Mistake(
                "learnt from all rows",
                lambda train, new: prepared(new, np.vstack([train, new])),
                Phrase(
                    "Your result uses the mean and the standard deviation of both tables together. That is data "
                    "leakage: both must come from `train` alone."
                ),
            ),
            Mistake(
                "filled with zero",
                lambda train, new: prepared(new, train, fill=0),
                Phrase(
                    "Your result treats a missing value in `new` as 0, which can be an extreme value. Fill it "
                    "with the column's mean in `train`."
                ),
            ),
            Mistake(
                "filled from the new rows",
                lambda train, new: prepared(new, train, fill=np.nanmean(new, axis=0)),
                Phrase(
                    "Your result replaces each missing value by the mean of the new rows, so each row depends on the "
                    "others. Use the column's mean in `train`."
                ),
            ),
            Mistake(
                "scale before filling",
                lambda train, new: np.nan_to_num((new - np.nanmean(train, axis=0)) / np.nanstd(train, axis=0)),
                Phrase(
                    "Your result uses the standard deviation of the known values in `train`. That is valid, but this "
                    "exercise computes it after the missing values are replaced."
                ),
            ),
            Mistake(
                "N − 1",
                lambda train, new: prepared(new, train, ddof=1),
                Phrase(
                    "Your result uses a standard deviation with the divisor N − 1, as pandas does. This course divides "
                    "by N, as numpy does."
                ),
            ),
            Mistake(
                "gaps left",
                lambda train, new: prepared(new, train, fill=np.nan),
                Phrase(
                    "Your result still has missing values. Replace them by the column's mean in `train`. `np.isnan` "
                    "finds them."
                ),
            ),
            Mistake(
                "zeros in both tables",
                lambda train, new: prepared(np.nan_to_num(new), np.nan_to_num(train)),
                Phrase(
                    "Your result treats the missing values in both tables as 0, which changes the mean and the "
                    "standard deviation. Fill them with the mean of the column's known values in `train`."
                ),
            ),
            Mistake(
                "filled only",
                lambda train, new: np.where(np.isnan(new), np.nanmean(train, axis=0), new),
                Phrase(
                    "The missing values are replaced, but nothing is standardised. Subtract the training mean, "
                    "and divide by the training standard deviation."
                ),
            ),
            Mistake(
                "training rows",
                lambda train, new: prepared(train, train),
                Phrase(
                    "Your result is the prepared training rows. Take the mean and the standard deviation from them, "
                    "and apply both to `new`."
                ),
            ),
            Mistake(
                "one mean for all features",
                lambda train, new: prepared(new.ravel(), train.ravel()).reshape(new.shape),
                Phrase(
                    "Your result uses one mean and one standard deviation for the whole table. Each column needs its "
                    "own, which `axis=0` gives."
                ),
            ),
            Mistake(
                "rows dropped",
                lambda train, new: prepared(new[~np.isnan(new).any(axis=1)], train),
                Phrase(
                    "Your result leaves out the new rows with a missing value. Every new row needs a prediction, so "
                    "replace that value by the column's mean in `train`."
                ),
            ),
            Mistake(
                "filled from the same row",
                filled_with(lambda table, train: np.nanmean(table, axis=1)[:, None]),
                Phrase(
                    "Your result replaces each missing value by the mean of its row, which mixes features that have "
                    "different units. Use the mean of its column in `train`."
                ),
            ),
            Mistake(
                "median",
                filled_with(lambda table, train: np.nanmedian(train, axis=0)),
                Phrase(
                    "Your result replaces each missing value by the column's median. That is a valid method, but this "
                    "exercise uses the mean."
                ),
            ),
        ],
    ),
    Exercise(
        "error_rate_interval",
        "11",
        my_interval,
        marked_rows,
        hints=[
            Phrase("The error rate p is the mean of `y != predicted`."),
            Phrase(
                "Its standard error is the square root of p(1 − p)/n. Subtract two of them from p, and add two to p."
            ),
        ],
        mistakes=[
            Mistake(
                "accuracy",
                lambda y, guess: around(np.mean(y == guess), len(y)),
                Phrase(
                    "Your interval is for the accuracy, the fraction that is right. The error rate is the fraction of "
                    "rows where the two arrays differ."
                ),
            ),
            Mistake(
                "one standard error",
                lambda y, guess: around(np.mean(y != guess), len(y), errors=1),
                Phrase(
                    "Your interval extends one standard error to each side. That contains the true rate only about two "
                    "times in three. Use two."
                ),
            ),
            Mistake(
                "no root",
                lambda y, guess: around(np.mean(y != guess), len(y), power=1),
                Phrase(
                    "Your interval extends 2p(1 − p)/n to each side. p(1 − p)/n is the variance, and the standard "
                    "error is its square root."
                ),
            ),
            Mistake(
                "no n",
                lambda y, guess: around(np.mean(y != guess), 1),
                Phrase(
                    "Your interval uses the standard deviation of a single row. The variance of a mean of n rows is n "
                    "times smaller."
                ),
            ),
            Mistake(
                "1.96",
                lambda y, guess: around(np.mean(y != guess), len(y), errors=1.96),
                Phrase(
                    "Your interval extends 1.96 standard errors to each side. That is the usual 95% interval, but this "
                    "exercise rounds the factor to 2."
                ),
            ),
            Mistake(
                "n outside the root",
                lambda y, guess: around(np.mean(y != guess), len(y) ** 2),
                Phrase(
                    "Your standard error equals √(p(1 − p)) divided by n. The division by n belongs inside the root."
                ),
            ),
            Mistake(
                "N − 1",
                lambda y, guess: around(np.mean(y != guess), len(y) - 1),
                Phrase(
                    "Your standard error has the divisor n − 1, as in a sample variance. For an error rate p, this "
                    "course uses √(p(1 − p)/n)."
                ),
            ),
            Mistake(
                "number of mistakes for n",
                lambda y, guess: around(np.mean(y != guess), np.sum(y != guess)),
                Phrase(
                    "Your standard error has the number of mistakes as n. The error rate is a mean over all the test "
                    "rows, so n counts them all."
                ),
            ),
            Mistake(
                "no 1 − p",
                lambda y, guess: around(p := np.mean(y != guess), len(y) * (1 - p)),
                Phrase(
                    "Your standard error equals √(p/n). A row is either wrong or right, so its variance is p(1 − p)."
                ),
            ),
            Mistake(
                "distance between classes",
                lambda y, guess: around(np.mean(np.abs(y - guess)), len(y)),
                Phrase(
                    "Your interval is centred on the mean distance between the class numbers. Classes have no "
                    "distance: every wrong prediction counts as one mistake."
                ),
            ),
            Mistake(
                "swapped",
                lambda y, guess: my_interval(y, guess)[::-1],
                Phrase("The two ends are in the wrong order. The low end comes first."),
            ),
            Mistake(
                "centred on zero",
                lambda y, guess: np.subtract(my_interval(y, guess), np.mean(y != guess)),
                Phrase("Your interval has the right width, but its centre is 0. Its centre should be the error rate."),
            ),
            Mistake(
                "spread of the labels",
                lambda y, guess: np.mean(y != guess) + np.array([-2, 2]) * y.std() / len(y) ** 0.5,
                CLASS_NUMBERS,
            ),
            Mistake(
                "spread of the predictions",
                lambda y, guess: np.mean(y != guess) + np.array([-2, 2]) * guess.std() / len(y) ** 0.5,
                CLASS_NUMBERS,
            ),
            Mistake(
                "spread of the differences",
                lambda y, guess: np.mean(y != guess) + np.array([-2, 2]) * np.std(y - guess) / len(y) ** 0.5,
                CLASS_NUMBERS,
            ),
            Mistake(
                "counts",
                lambda y, guess: np.multiply(my_interval(y, guess), len(y)),
                Phrase(
                    "Your interval is for the number of mistakes. The error rate is that number divided by the number "
                    "of rows."
                ),
            ),
        ],
    ),
    Exercise(
        "share_of_each_class_found",
        "11",
        my_found,
        lopsided_classes,
        hints=[
            Phrase("`predicted[y == k]` holds the predictions for the rows that are truly of class k."),
            Phrase("Take the fraction of those that equal k, for each k in `range(K)`."),
        ],
        mistakes=[
            Mistake(
                "by column",
                lambda y, guess, K: my_found(guess, y, K),
                Phrase(
                    "Your result is the precision: the fraction of the rows predicted as class k that are right. "
                    "Recall is the fraction of the rows that truly are of class k."
                ),
            ),
            Mistake(
                "of all rows",
                lambda y, guess, K: hits(y, guess, K) / len(y),
                Phrase(
                    "Your result is each class's correct rows divided by all the rows, so a rare class has a low "
                    "number even if it is always found. Divide by the size of the class."
                ),
            ),
            Mistake(
                "counts",
                hits,
                Phrase(
                    "Your result holds counts, the diagonal of the confusion matrix. Divide each by the size of its "
                    "class."
                ),
            ),
            Mistake(
                "missed",
                lambda y, guess, K: 1 - my_found(y, guess, K),
                Phrase(
                    "Your result is the fraction of each class that is predicted wrongly. Recall is the fraction that "
                    "is predicted correctly."
                ),
            ),
            Mistake(
                "predicted over true",
                lambda y, guess, K: np.bincount(guess, minlength=K) / np.bincount(y),
                Phrase(
                    "Your result is how often each class is predicted, divided by how often it occurs. That includes "
                    "wrong predictions. Count only the rows where both the label and the prediction are k."
                ),
            ),
            Mistake(
                "accuracy against the rest",
                lambda y, guess, K: [np.mean((y == k) == (guess == k)) for k in range(K)],
                Phrase(
                    "Your result is the accuracy of class k against the rest, which also counts the rows of other "
                    "classes. Recall uses only the rows that truly are of class k."
                ),
            ),
            Mistake(
                "accuracy",
                lambda y, guess, K: np.mean(y == guess),
                Phrase(
                    "Your result is the accuracy over all the rows. Return one number for each class, from the rows of "
                    "that class only."
                ),
            ),
            Mistake(
                "mean recall",
                lambda y, guess, K: my_found(y, guess, K).mean(),
                Phrase(
                    "Your result is the mean of the classes' recalls. Return all K of them, so that a class that is "
                    "never found can be seen."
                ),
            ),
        ],
    ),
    Exercise(
        "robust_standard_errors",
        "11",
        my_robust_errors,
        uneven_noise,
        hints=[
            Phrase("With `A = np.linalg.pinv(Z)`, weight j is the sum of `A[j, i] * y[i]` over the rows i."),
            Phrase("Term i of that sum has the variance `A[j, i] ** 2` times the noise variance of row i."),
            Phrase("Use the squared residuals as the noise variances. Add over the rows, and take the square root."),
        ],
        mistakes=[
            Mistake(
                "variances",
                lambda Z, y: my_robust_errors(Z, y) ** 2,
                Phrase(
                    "Your result holds the variances of the weights. A standard error is the square root of a variance."
                ),
            ),
            Mistake(
                "one variance",
                with_variances(lambda r, Z, y: r @ r / (len(y) - Z.shape[1])),
                Phrase(
                    "Your result is the lesson's formula, which uses one noise variance for all rows. Give each row "
                    "its own variance: its squared residual."
                ),
            ),
            Mistake(
                "mean squared residual",
                with_variances(lambda r, Z, y: np.mean(r**2)),
                Phrase(
                    "Your result uses the mean squared residual as the variance of every row. Give each row its own "
                    "variance: its squared residual."
                ),
            ),
            Mistake(
                "corrected",
                with_variances(lambda r, Z, y: r**2 * len(y) / (len(y) - Z.shape[1])),
                Phrase(
                    "Your variances are multiplied by N/(N − d − 1). That is a common correction, but this exercise "
                    "does not use it."
                ),
            ),
            Mistake(
                "labels",
                with_variances(lambda r, Z, y: y**2),
                Phrase(
                    "Your result uses the squared labels as the noise variances. Use the squared residuals, (y − ŷ)²."
                ),
            ),
            Mistake(
                "standard deviations added",
                lambda Z, y: np.abs(A := np.linalg.pinv(Z)) @ np.abs(y - Z @ (A @ y)),
                Phrase(
                    "Your result adds the standard deviations of the terms. For independent terms, add the variances, "
                    "and then take the square root."
                ),
            ),
            Mistake(
                "divided by N",
                lambda Z, y: my_robust_errors(Z, y) / np.sqrt(len(y)),
                Phrase(
                    "Your variances are divided by N. A weight is a sum of terms, so its variance is the sum of their "
                    "variances, and not their mean."
                ),
            ),
            Mistake(
                "no intercept",
                lambda Z, y: my_robust_errors(Z, y)[1:],
                Phrase("Your result leaves out the intercept. Return one standard error for each column of `Z`."),
            ),
        ],
    ),
]
