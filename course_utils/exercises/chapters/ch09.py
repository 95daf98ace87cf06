"""Exercises of 09_overfitting."""

import math

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake, regression_cases, times
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.overfitting.degree import AT_GRID, GRID, TOP, curve_panel, sample
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept, legendre_features
from course_utils.models.regression import least_squares


def my_count(Q: int, d: int) -> int:
    return math.comb(Q + d, d)


def my_scale(x_train: Array, x_new: Array) -> Array:
    return (x_new - x_train.mean(axis=0)) / x_train.std(axis=0)


def my_ridge(Z: Array, y: Array, lam: float) -> Array:
    penalty = lam * np.eye(Z.shape[1])
    penalty[0, 0] = 0
    return np.linalg.solve(Z.T @ Z + penalty, Z.T @ y)


def my_cv_error(Z: Array, y: Array, fold: Array) -> np.floating:
    predictions = np.empty(len(y))
    for i in np.unique(fold):
        held = fold == i
        predictions[held] = Z[held] @ least_squares(Z[~held], y[~held]).w
    return np.mean((predictions - y) ** 2)


def scale_cases(rng: np.random.Generator) -> Cases:
    return [
        (rng.normal(50, 20, (N, d)).round(), rng.normal(60, 30, (new, d)).round())
        for N, new, d in [(3, 2, 1), (5, 3, 2), (12, 5, 3), (30, 8, 4)]
    ]


def ridge_cases(rng: np.random.Generator) -> Cases:
    return [(Z, y, lam) for (Z, y, _), lam in zip(regression_cases(rng), (2.0, 0.5, 3.0, 10.0, 0.1), strict=True)]


def fold_cases(rng: np.random.Generator) -> Cases:
    return [
        (add_intercept(rng.normal(1, 2, (N, d)).round(2)), rng.normal(2, 3, N).round(1), rng.permutation(N) % k)
        for N, d, k in [(6, 1, 2), (11, 2, 3), (9, 1, 9), (23, 3, 5)]
    ]


def fold_errors(Z: Array, y: Array, fold: Array, *, swapped: bool = False) -> list[Array]:
    """The squared errors of each fold's held-out rows."""
    parts = [(fold == i) != swapped for i in np.unique(fold)]
    return [(Z[held] @ least_squares(Z[~held], y[~held]).w - y[held]) ** 2 for held in parts]


@lab(
    "Your ridge beside the right one",
    lam=Slider("penalty λ", [1e-4, 0.001, 0.01, 0.1, 0.3, 1, 3, 10, 100, 1000], 1),
    Q=Slider("degree Q", range(1, TOP + 1), 12),
    presets={"light": {"lam": 0.001}, "heavy": {"lam": 1000}},
)
def ridge_lab(yours: Function, lam: float, Q: int) -> Frame:
    x, y = sample(20, 0.3, 0)
    Z = legendre_features(x, Q)
    right, mine = my_ridge(Z, y, lam), yours(Z, y, lam)
    curves = curve_panel(x, y)
    weights = Panel("j", "weight wⱼ", (-0.5, TOP + 0.5), (-1.5, 1.5), title="The weights", xticks=range(0, TOP + 1, 3))
    for w, style, label in (right, "fit", "right"), (mine, "yours", "yours"):
        curves.line(GRID, AT_GRID[:, : Q + 1] @ w, style, label)
        weights.points(range(Q + 1), w, style, label, pin=True)
    verdict = "The two fits are the same." if np.allclose(mine, right, atol=1e-6) else "The fits differ."
    ours, theirs = (number(float(np.linalg.norm(w[1:]))) for w in (right, mine))
    return Frame(f"{verdict} The penalised weights should have length {ours}; yours have {theirs}.", curves, weights)


EXERCISES = [
    Exercise(
        "column_count",
        "09",
        my_count,
        lambda rng: [(2, 2), (3, 1), (1, 5), (50, 2), (3, 64), *map(tuple, rng.integers(3, 9, (2, 2)).tolist())],
        hints=[
            "A term is a row of Q stars and d bars. Count the ways to place the bars.",
            "`math.comb(n, k)` is the number of ways to choose k places out of n.",
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                lambda Q, d: my_count(Q, d) - 1,
                "That is one too few. Count the column of ones too.",
            ),
            Mistake(
                "top degree only",
                lambda Q, d: my_count(Q, d - 1),
                "That counts the terms of degree exactly Q. Those of lower degree are columns too.",
            ),
            Mistake(
                "each power up to Q",
                lambda Q, d: (Q + 1) ** d,
                "That lets every feature have a power up to Q. It is the sum of the powers that is at most Q.",
            ),
            Mistake(
                "no cross terms",
                lambda Q, d: Q * d + 1,
                "That counts the powers of single features, and leaves out products such as x₁x₂.",
            ),
            Mistake(
                "order of growth", lambda Q, d: Q**d, "Qᵈ is how fast the count grows with Q, not the count itself."
            ),
        ],
    ),
    Exercise(
        "held_out_scaling",
        "09",
        my_scale,
        scale_cases,
        hints=[
            "The mean and the standard deviation are learnt, so they come from the training rows.",
            "`x_train.mean(axis=0)` and `x_train.std(axis=0)` have one entry for each feature.",
        ],
        mistakes=[
            Mistake(
                "own statistics",
                lambda x_train, x_new: my_scale(x_new, x_new),
                "You scale the new rows by their own mean and spread. The weights belong to the training scale, so "
                "the same car would get a different prediction in different company.",
            ),
            Mistake(
                "leak",
                lambda x_train, x_new: my_scale(np.vstack([x_train, x_new]), x_new),
                "Your mean and spread come from all the rows, so the held-out ones have leaked into the training.",
            ),
            Mistake(
                "one mean for all features",
                lambda x_train, x_new: (x_new - x_train.mean()) / x_train.std(),
                "You use one mean and one spread for the whole table. Each feature needs its own: `axis=0`.",
            ),
            Mistake(
                "variance",
                lambda x_train, x_new: my_scale(x_train, x_new) / x_train.std(axis=0),
                "You divide by the variance. Divide by its square root.",
            ),
            Mistake(
                "N − 1",
                lambda x_train, x_new: my_scale(x_train, x_new) * np.sqrt(1 - 1 / len(x_train)),
                "Nearly: your standard deviation divides by N − 1, as pandas does. `Scaler` and numpy divide by N.",
            ),
        ],
    ),
    Exercise(
        "ridge_fit",
        "09",
        my_ridge,
        ridge_cases,
        hints=[
            "Solve (ZᵀZ + Λ)w = Zᵀy, where Λ is a diagonal matrix.",
            "Start from `lam * np.eye(Z.shape[1])`, set its top left entry to 0, and use `np.linalg.solve`.",
        ],
        mistakes=[
            Mistake(
                "penalised intercept",
                lambda Z, y, lam: least_squares(Z, y, lam=lam).w,
                "You penalise the intercept too, which pulls the whole curve towards 0. The first entry of Λ is 0.",
            ),
            Mistake(
                "flipped sign",
                lambda Z, y, lam: my_ridge(Z, y, -lam),
                "You subtract the penalty, which rewards large weights. Add it.",
            ),
            Mistake(
                "sum for mean",
                lambda Z, y, lam: my_ridge(Z, y, lam * len(y)),
                "Your penalty is N times too strong. Both terms of J are divided by N, so N cancels.",
            ),
            Mistake(
                "divided by N",
                lambda Z, y, lam: my_ridge(Z, y, lam / len(y)),
                "Your penalty is N times too weak. Both terms of J are divided by N, so N cancels.",
            ),
            Mistake(
                "factor of 2",
                lambda Z, y, lam: my_ridge(Z, y, 2 * lam),
                "Your penalty is twice too strong. The 2 from the square is cancelled by the ½ in J.",
            ),
            Mistake(
                "added everywhere",
                lambda Z, y, lam: np.linalg.solve(Z.T @ Z + lam, Z.T @ y),
                "`Z.T @ Z + lam` adds λ to every entry. It belongs on the diagonal only.",
            ),
            Mistake(
                "no penalty", lambda Z, y, lam: my_ridge(Z, y, 0), "That is plain least squares: `lam` has no effect."
            ),
        ],
        lab=ridge_lab,
    ),
    Exercise(
        "cross_validation_error",
        "09",
        my_cv_error,
        fold_cases,
        hints=[
            "For each fold i, `held = fold == i` marks the rows to predict, and `~held` the rows to fit.",
            "Collect the predictions in one array of length N, and take the mean squared error at the end.",
        ],
        mistakes=[
            Mistake(
                "trained on every row",
                lambda Z, y, fold: np.mean((Z @ least_squares(Z, y).w - y) ** 2),
                "That is the training error: each row is predicted by a fit that has seen it. Refit without each fold.",
            ),
            Mistake(
                "sum for mean",
                lambda Z, y, fold: my_cv_error(Z, y, fold) * len(y),
                "That is the sum of the squared errors. Divide by N.",
            ),
            Mistake(
                "factor of 2",
                times(0.5, my_cv_error),
                "That is half the error. The ½ belongs to J, and not to an error.",
            ),
            Mistake(
                "mean of the folds' means",
                lambda *args: np.mean([errors.mean() for errors in fold_errors(*args)]),
                "Nearly: you average over folds, so a row in a small one counts for more. Average over the rows.",
            ),
            Mistake(
                "last fold only",
                lambda *args: fold_errors(*args)[-1].mean(),
                "Only the last fold counts. Keep the results of each pass through the loop.",
            ),
            Mistake(
                "parts swapped",
                lambda *args: np.concatenate(fold_errors(*args, swapped=True)).mean(),
                "You fit to one fold and predict the others. It is the other way round.",
            ),
        ],
    ),
]
