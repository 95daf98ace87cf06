"""Exercises of 09_overfitting: their hints, and the usual mistakes."""

import math

import numpy as np

from course_utils.exercises.chapters.ch09.lab import ridge_lab
from course_utils.exercises.chapters.ch09.solutions import (
    fold_cases,
    my_count,
    my_cv_error,
    my_ridge,
    my_scale,
    ridge_cases,
    scale_cases,
)
from course_utils.exercises.exercise import Exercise, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array
from course_utils.models.multiclass import Indices
from course_utils.models.regression import least_squares


def fold_errors(Z: Array, y: Array, fold: Indices, *, swapped: bool = False) -> list[Array]:
    """The squared residuals of each fold's held-out rows."""
    parts = [(fold == i) != swapped for i in np.unique(fold)]
    return [(Z[held] @ least_squares(Z[~held], y[~held]).w - y[held]) ** 2 for held in parts]


SHRUNK = Phrase(
    "Your features' weights are those of least squares without a penalty, divided by 1 + λ. That equals ridge "
    "regression only if ZᵀZ is the identity matrix. In general, λ is added to the diagonal of ZᵀZ before solving."
)


EXERCISES = [
    Exercise(
        "column_count",
        "09",
        my_count,
        lambda rng: [(2, 2), (3, 1), (1, 5), (50, 2), (3, 64), *map(tuple, rng.integers(3, 9, (2, 2)).tolist())],
        hints=[
            Phrase("Each term is a sequence of Q stars and d bars. Count the ways to place the bars."),
            Phrase("`math.comb(n, k)` is the number of ways to choose k places out of n."),
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                lambda Q, d: my_count(Q, d) - 1,
                Phrase("Your result is one too few. The column of ones counts too."),
            ),
            Mistake(
                "top degree only",
                lambda Q, d: my_count(Q, d - 1),
                Phrase(
                    "Your result is the number of terms of degree exactly Q. The terms of lower degree are columns too."
                ),
            ),
            Mistake(
                "each power up to Q",
                lambda Q, d: (Q + 1) ** d,
                Phrase(
                    "Your result is (Q + 1)ᵈ, which lets every feature have a power up to Q. In Φ_Q, the sum of the "
                    "powers is at most Q."
                ),
            ),
            Mistake(
                "no cross terms",
                lambda Q, d: Q * d + 1,
                Phrase(
                    "Your result is Qd + 1, which counts only the ones and the powers of single features. Products "
                    "such as x₁x₂ are columns too."
                ),
            ),
            Mistake(
                "order of growth",
                lambda Q, d: Q**d,
                Phrase("Your result is Qᵈ. That describes how fast the count grows with Q, but it is not the count."),
            ),
            Mistake(
                "ones counted twice",
                lambda Q, d: my_count(Q, d) + 1,
                Phrase(
                    "Your result is one too many. C(Q + d, d) already includes the column of ones, as the term of "
                    "degree 0."
                ),
            ),
            Mistake(
                "ordered products",
                lambda Q, d: sum(d**q for q in range(Q + 1)),
                Phrase(
                    "Your result is 1 + d + d² + …, which counts x₁x₂ and x₂x₁ as two columns. They are the same "
                    "column."
                ),
            ),
            Mistake(
                "ordered products of top degree",
                lambda Q, d: d**Q,
                Phrase(
                    "Your result is d to the power Q. That counts x₁x₂ and x₂x₁ as two columns, and leaves out the "
                    "lower degrees."
                ),
            ),
            Mistake(
                "no repeated features",
                lambda Q, d: sum(math.comb(d, q) for q in range(Q + 1)),
                Phrase(
                    "Your result counts only the products of different features. A feature can also be repeated, as in "
                    "x₁²."
                ),
            ),
            Mistake(
                "ordered places",
                lambda Q, d: math.perm(Q + d, d),
                Phrase(
                    "Your result is (Q + d)!/Q!, which is d! times too large. The order in which the d places are "
                    "chosen does not matter."
                ),
            ),
            Mistake(
                "two features",
                lambda Q, d: my_count(Q, 2),
                Phrase(
                    "Your result is the count for two features, whatever d is. For d features, count the ways to "
                    "arrange Q stars and d bars."
                ),
            ),
        ],
    ),
    Exercise(
        "held_out_scaling",
        "09",
        my_scale,
        scale_cases,
        hints=[
            Phrase("The mean and the standard deviation are learnt, so they come from the training rows."),
            Phrase("`x_train.mean(axis=0)` and `x_train.std(axis=0)` have one entry for each feature."),
        ],
        mistakes=[
            Mistake(
                "own statistics",
                lambda x_train, x_new: my_scale(x_new, x_new),
                Phrase(
                    "Your result is the new rows standardised by their own mean and standard deviation. The weights "
                    "were fitted on the training scale, so both must come from `x_train`."
                ),
            ),
            Mistake(
                "leak",
                lambda x_train, x_new: my_scale(np.vstack([x_train, x_new]), x_new),
                Phrase(
                    "Your result uses the mean and standard deviation of both tables together. Then the held-out rows "
                    "affect the training, which is data leakage. Both must come from `x_train` alone."
                ),
            ),
            Mistake(
                "one mean for all features",
                lambda x_train, x_new: (x_new - x_train.mean()) / x_train.std(),
                Phrase(
                    "Your result uses one mean and one standard deviation for the whole table. Each feature needs its "
                    "own, which `axis=0` gives."
                ),
            ),
            Mistake(
                "variance",
                lambda x_train, x_new: my_scale(x_train, x_new) / x_train.std(axis=0),
                Phrase(
                    "Your result is the centred rows divided by the variance. The divisor should be its square root, "
                    "the standard deviation."
                ),
            ),
            Mistake(
                "N − 1",
                lambda x_train, x_new: my_scale(x_train, x_new) * np.sqrt(1 - 1 / len(x_train)),
                Phrase(
                    "Your result uses a standard deviation with the divisor N − 1, as pandas does. `Scaler` and numpy "
                    "divide by N."
                ),
            ),
            Mistake(
                "own standard deviation",
                lambda x_train, x_new: (x_new - x_train.mean(axis=0)) / x_new.std(axis=0),
                Phrase(
                    "Your result uses the training mean, but the standard deviation of the new rows. Both must come "
                    "from `x_train`."
                ),
            ),
            Mistake(
                "own mean",
                lambda x_train, x_new: (x_new - x_new.mean(axis=0)) / x_train.std(axis=0),
                Phrase(
                    "Your result uses the training standard deviation, but the mean of the new rows. Both must come "
                    "from `x_train`."
                ),
            ),
            Mistake(
                "training rows",
                lambda x_train, x_new: my_scale(x_train, x_train),
                Phrase(
                    "Your result is the standardised training rows. Take the mean and the standard deviation from "
                    "them, and apply both to `x_new`."
                ),
            ),
            Mistake(
                "centred only",
                lambda x_train, x_new: x_new - x_train.mean(axis=0),
                Phrase(
                    "Your result is centred, but not scaled. Divide each feature by its standard deviation in "
                    "`x_train`."
                ),
            ),
            Mistake(
                "scaled only",
                lambda x_train, x_new: x_new / x_train.std(axis=0),
                Phrase("Your result is scaled, but not centred. First subtract each feature's mean in `x_train`."),
            ),
            Mistake(
                "range for standard deviation",
                lambda x_train, x_new: (x_new - x_train.min(axis=0)) / np.ptp(x_train, axis=0),
                Phrase(
                    "Your result is min–max scaling, which maps the training rows to the range 0 to 1. To standardise, "
                    "subtract the mean and divide by the standard deviation."
                ),
            ),
        ],
    ),
    Exercise(
        "ridge_fit",
        "09",
        my_ridge,
        ridge_cases,
        hints=[
            Phrase("Solve (ZᵀZ + Λ)w = Zᵀy, where Λ is a diagonal matrix."),
            Phrase("Start from `lam * np.eye(Z.shape[1])`, set its top left entry to 0, and use `np.linalg.solve`."),
        ],
        mistakes=[
            Mistake(
                "penalised intercept",
                lambda Z, y, lam: least_squares(Z, y, lam=lam).w,
                Phrase(
                    "Your weights are those for a penalty that includes the intercept, which moves the whole curve "
                    "towards 0. The first diagonal entry of the penalty matrix should be 0."
                ),
            ),
            Mistake(
                "flipped sign",
                lambda Z, y, lam: my_ridge(Z, y, -lam),
                Phrase(
                    "Your weights are those for a penalty of −λ, which prefers large weights. The penalty is added to "
                    "ZᵀZ."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda Z, y, lam: my_ridge(Z, y, lam * len(y)),
                Phrase(
                    "Your weights are those for a penalty N times too strong. Both terms of J are divided by N, so N "
                    "cancels."
                ),
            ),
            Mistake(
                "divided by N",
                lambda Z, y, lam: my_ridge(Z, y, lam / len(y)),
                Phrase(
                    "Your weights are those for a penalty N times too weak. Both terms of J are divided by N, so N "
                    "cancels."
                ),
            ),
            Mistake(
                "factor of 2",
                lambda Z, y, lam: my_ridge(Z, y, 2 * lam),
                Phrase(
                    "Your weights are those for a penalty twice as strong. The 2 from the square cancels the ½ in J."
                ),
            ),
            Mistake(
                "added everywhere",
                lambda Z, y, lam: np.linalg.solve(Z.T @ Z + lam, Z.T @ y),
                Phrase(
                    "Your weights are those from adding λ to every entry of ZᵀZ. It belongs on the diagonal only, and "
                    "not in the intercept's place."
                ),
            ),
            Mistake(
                "no penalty",
                lambda Z, y, lam: my_ridge(Z, y, 0),
                Phrase(
                    "Your weights have no penalty, whatever `lam` is. Ridge adds λ to each diagonal "
                    "entry of ZᵀZ except the first."
                ),
            ),
            Mistake(
                "shrunk afterwards",
                lambda Z, y, lam: my_ridge(Z, y, 0) / np.r_[1, [1 + lam] * (Z.shape[1] - 1)],
                SHRUNK,
            ),
            Mistake("all shrunk afterwards", lambda Z, y, lam: my_ridge(Z, y, 0) / (1 + lam), SHRUNK),
            Mistake(
                "no intercept",
                lambda Z, y, lam: least_squares(Z[:, 1:], y, lam=lam).w,
                Phrase(
                    "Your weights are those of a fit without the column of ones. The intercept is still fitted: it "
                    "only has no penalty."
                ),
            ),
            Mistake(
                "mean label as intercept",
                lambda Z, y, lam: np.r_[y.mean(), least_squares(Z[:, 1:], y - y.mean(), lam=lam).w],
                Phrase(
                    "Your intercept is the mean label. That is right only when every other column has mean 0. Fit all "
                    "the weights together, with no penalty on the first."
                ),
            ),
            Mistake(
                "intercept reset",
                lambda Z, y, lam: np.r_[my_ridge(Z, y, 0)[0], least_squares(Z, y, lam=lam).w[1:]],
                Phrase(
                    "Your intercept is that of a fit with no penalty, and your other weights come from a fit that "
                    "penalises every weight. The weights depend on each other, so they must come from one equation."
                ),
            ),
            Mistake(
                "penalty squared",
                lambda Z, y, lam: my_ridge(Z, y, lam**2),
                Phrase(
                    "Your weights are those for a penalty of λ². The diagonal of ZᵀZ gets λ itself, not its square."
                ),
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
            Phrase("For each fold i, `held = fold == i` marks the rows to predict, and `~held` the rows to fit."),
            Phrase("Collect the predictions in one array of length N, and take the mean squared error at the end."),
        ],
        mistakes=[
            Mistake(
                "trained on every row",
                lambda Z, y, fold: np.mean((Z @ least_squares(Z, y).w - y) ** 2),
                Phrase(
                    "Your result is the training error: each row is predicted by a fit that used that row. Each fold "
                    "needs its own fit, to the other rows."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda Z, y, fold: my_cv_error(Z, y, fold) * len(y),
                Phrase("Your result is the sum of the squared residuals. Their mean is that sum divided by N."),
            ),
            Mistake(
                "factor of 2",
                times(0.5, my_cv_error),
                Phrase("Your result is half the error. The factor ½ belongs to the cost J, not to an error."),
            ),
            Mistake(
                "mean of the folds' means",
                lambda *args: np.mean([errors.mean() for errors in fold_errors(*args)]),
                Phrase(
                    "Your result is the mean of the folds' mean errors, in which a row of a small fold counts more. "
                    "This exercise asks for the mean over all the rows."
                ),
            ),
            Mistake(
                "last fold only",
                lambda *args: fold_errors(*args)[-1].mean(),
                Phrase(
                    "Your result is the error on the last fold only. Every fold is held out once, and all their rows "
                    "count."
                ),
            ),
            Mistake(
                "parts swapped",
                lambda *args: np.concatenate(fold_errors(*args, swapped=True)).mean(),
                Phrase(
                    "Your result equals that of fitting to one fold and predicting the others. Cross-validation fits "
                    "to the others, and predicts the one fold."
                ),
            ),
            Mistake(
                "first fold only",
                lambda *args: fold_errors(*args)[0].mean(),
                Phrase(
                    "Your result is the error on the first fold only. Every fold is held out once, and all their rows "
                    "count."
                ),
            ),
            Mistake(
                "best fold",
                lambda *args: min(errors.mean() for errors in fold_errors(*args)),
                Phrase(
                    "Your result is the error of the best fold, which is too small. Take the mean over all the rows."
                ),
            ),
            Mistake(
                "sum of the folds' means",
                lambda *args: sum(errors.mean() for errors in fold_errors(*args)),
                Phrase(
                    "Your result is the sum of the folds' mean errors. Add the squared residuals of all the rows, and "
                    "divide by N."
                ),
            ),
            Mistake(
                "leave one out",
                lambda Z, y, fold: my_cv_error(Z, y, np.arange(len(y))),
                Phrase(
                    "Your result is the leave-one-out error, whatever `fold` is. All the rows with the same number in "
                    "`fold` are held out together."
                ),
            ),
            Mistake(
                "blocks for folds",
                lambda Z, y, fold: my_cv_error(Z, y, np.sort(fold)),
                Phrase(
                    "Your result equals that of holding out blocks of neighbouring rows. Fold i consists of the rows n "
                    "with `fold[n] == i`, wherever they are."
                ),
            ),
            Mistake(
                "root taken",
                lambda *args: np.sqrt(my_cv_error(*args)),
                Phrase(
                    "Your result is the root mean squared error (RMSE). This exercise asks for the mean squared error, "
                    "with no root."
                ),
            ),
        ],
    ),
]
