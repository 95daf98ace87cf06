"""Exercises of 01_linear_regression: their hints, and the usual mistakes."""

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.chapters.ch01.lab import cost_lab
from course_utils.exercises.chapters.ch01.solutions import (
    fitting_cases,
    gradient_cases,
    intercept_cases,
    my_cost,
    my_fit,
    my_fixed_intercept,
    my_gradient,
    my_predict,
    my_r_squared,
    prediction_cases,
    r_squared_cases,
)
from course_utils.exercises.exercise import Exercise, Function, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept


def weights_of(X: Array, y: Array) -> Array:
    return np.linalg.lstsq(X, y)[0]


def by_design(formula: Function) -> Function:
    return lambda features, y: formula(add_intercept(features), y)


def separately(features: Array, y: Array) -> Array:
    slopes = np.array([my_fit(column, y)[1] for column in features.T])
    return np.r_[y.mean() - slopes @ features.mean(axis=0), slopes]


BROADCAST = Phrase(
    "Your result equals the one from an N × N table that compares every prediction with every label. Each prediction "
    "should be compared with its own label only. numpy makes such a table when it subtracts arrays of shapes (N, 1) "
    "and (N,)."
)


MEAN_LABEL = Phrase(
    "Your intercept is the mean label. That is right only when every feature has mean 0. Fit the intercept together "
    "with the other weights, as the weight of a column of ones."
)


EXERCISES = [
    Exercise(
        "linear_prediction",
        "01",
        my_predict,
        prediction_cases,
        hints=[
            Phrase("`w` has one entry more than `features` has columns. Which entry has no feature to multiply?"),
            Phrase("`features @ w[1:]` does the sum over j for every row at once. One term is still missing."),
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                lambda features, w: features @ w[1:],
                Phrase(
                    "Every prediction differs from the right one by the intercept `w[0]`. A prediction is the "
                    "intercept plus the sum of weight times feature."
                ),
            ),
            Mistake(
                "intercept last",
                lambda features, w: features @ w[:-1] + w[-1],
                Phrase(
                    "Your predictions use the last weight as the intercept. In this course the intercept is the first: "
                    "`w[0]`."
                ),
            ),
            Mistake(
                "first feature only",
                lambda features, w: w[0] + w[1] * features[:, 0],
                Phrase(
                    "Your predictions depend only on the first feature. With d features, each one has its own weight, "
                    "and the d products are added."
                ),
            ),
            Mistake(
                "products not added",
                lambda features, w: w[0] + features * w[1:],
                Phrase(
                    "Your result has one number for each feature of each row. A row has one prediction: add its d "
                    "products, and add the intercept once."
                ),
            ),
            Mistake(
                "intercept for each feature",
                lambda features, w: (w[0] + features * w[1:]).sum(axis=1),
                Phrase(
                    "Each prediction contains the intercept d times, once for each feature. It should contain it once."
                ),
            ),
            Mistake(
                "intercept as a feature's weight",
                lambda features, w: features @ w[:-1],
                Phrase(
                    "Your predictions multiply the first feature by `w[0]`, and have no intercept. `w[0]` is the "
                    "intercept, and the features' weights are `w[1:]`."
                ),
            ),
        ],
    ),
    Exercise(
        "squared_cost",
        "01",
        my_cost,
        regression_cases,
        hints=[
            Phrase("Start with the vector of all N residuals. `X @ w` gives the N predictions."),
            Phrase("Square the residuals and take `np.mean`. The loss also has a factor ½."),
        ],
        mistakes=[
            Mistake(
                "factor of 2",
                times(2, my_cost),
                Phrase("Your result is twice the cost: it is the mean squared error. The loss has a factor ½."),
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: len(y) * my_cost(X, y, w),
                Phrase("Your result is N times too large: it equals the sum of the losses. J is their mean."),
            ),
            Mistake(
                "plain sum of squares",
                lambda X, y, w: 2 * len(y) * my_cost(X, y, w),
                Phrase(
                    "Your result is the sum of the squared residuals, which is 2N times too large. J has a factor ½, "
                    "and is a mean over the examples."
                ),
            ),
            Mistake(
                "divided twice",
                lambda X, y, w: my_cost(X, y, w) / len(y),
                Phrase("Your result is N times too small. J is the sum of the losses divided by N, once."),
            ),
            Mistake(
                "multiplied by N",
                lambda X, y, w: len(y) ** 2 * my_cost(X, y, w),
                Phrase(
                    "Your result is N² times too large: it equals the sum of the losses multiplied by N. J is that sum "
                    "divided by N."
                ),
            ),
            Mistake(
                "norm not squared",
                lambda X, y, w: np.linalg.norm(X @ w - y) / (2 * len(y)),
                Phrase(
                    "Your result equals the length of the residual vector, divided by 2N. The cost has the square of "
                    "that length."
                ),
            ),
            Mistake(
                "mean before square",
                lambda X, y, w: np.mean(X @ w - y) ** 2 / 2,
                Phrase(
                    "Your result is half the square of the mean residual, in which positive and negative residuals "
                    "cancel. Square each residual before the mean."
                ),
            ),
            Mistake("broadcast", lambda X, y, w: np.mean(((X @ w)[:, None] - y) ** 2) / 2, BROADCAST),
            Mistake("broadcast, summed", lambda X, y, w: np.sum(((X @ w)[:, None] - y) ** 2) / 2 / len(y), BROADCAST),
            Mistake(
                "sum before square",
                lambda X, y, w: np.sum(X @ w - y) ** 2 / (2 * len(y)),
                Phrase(
                    "Your result equals the square of the residuals' sum, divided by 2N. In that sum, positive and "
                    "negative residuals cancel. Square each residual first."
                ),
            ),
            Mistake(
                "lowest cost",
                lambda X, y, w: my_cost(X, y, weights_of(X, y)),
                Phrase(
                    "Your result is the lowest possible cost, that of the least-squares weights. J(w) is the cost of "
                    "the `w` that is given, good or bad. Nothing needs to be fitted."
                ),
            ),
            Mistake(
                "not squared",
                lambda X, y, w: np.mean(X @ w - y) / 2,
                Phrase(
                    "Your result is half the mean of ŷ − y, in which positive and negative values cancel. The loss is"
                    " half the square of the residual."
                ),
            ),
            Mistake(
                "absolute error",
                lambda X, y, w: np.mean(np.abs(X @ w - y)) / 2,
                Phrase(
                    "Your result is half the mean absolute error. The loss of this chapter is half the square of the "
                    "residual."
                ),
            ),
            Mistake(
                "root mean square",
                lambda X, y, w: np.sqrt(2 * my_cost(X, y, w)),
                Phrase(
                    "Your result is the root mean squared error (RMSE). The cost J has no root: it is half the mean of "
                    "the squared residuals."
                ),
            ),
            Mistake(
                "difference of squares",
                lambda X, y, w: np.mean((X @ w) ** 2 - y**2) / 2,
                Phrase(
                    "Your result equals half the mean of ŷ² − y². That is not (y − ŷ)²: subtract first, and then "
                    "square."
                ),
            ),
        ],
        lab=cost_lab,
    ),
    Exercise(
        "squared_gradient",
        "01",
        my_gradient,
        gradient_cases,
        hints=[
            Phrase(
                "The result has one entry per weight. Entry j is minus the mean, over the examples, of the "
                "residual times feature j."
            ),
            Phrase("The residuals are `y - X @ w`. `X.T @ residuals` computes the sum for every j. `len(y)` is N."),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_gradient),
                Phrase(
                    "Your result is the negative of the gradient, so it points in the direction in which J falls. The"
                    " gradient is −Xᵀr/N, with the residuals r = y − Xw."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: X.T @ (X @ w - y),
                Phrase("Your result is N times too large: J is a mean over the examples, and so is its gradient."),
            ),
            Mistake(
                "factor of 2",
                times(2, my_gradient),
                Phrase(
                    "Your result is twice the gradient. The 2 from differentiating the square cancels the ½ in the "
                    "loss."
                ),
            ),
            Mistake(
                "divided by the weights",
                lambda X, y, w: X.T @ (X @ w - y) / len(w),
                Phrase(
                    "Your result equals the right sum divided by the number of weights. The mean is over the examples, "
                    "so the divisor is N, which is `len(y)`."
                ),
            ),
            Mistake(
                "half left in",
                times(0.5, my_gradient),
                Phrase("Your result is half the gradient. The ½ in the loss is cancelled by the 2 from the square."),
            ),
            Mistake("broadcast", lambda X, y, w: X.T @ ((X @ w)[:, None] - y) / len(y), BROADCAST),
            Mistake("broadcast of y", lambda X, y, w: X.T @ (X @ w - y[:, None]) / len(y), BROADCAST),
            Mistake(
                "product of means",
                lambda X, y, w: np.mean(X @ w - y) * X.mean(axis=0),
                Phrase(
                    "Your result is the mean of ŷ − y times the mean of each feature. A mean of products is not the "
                    "product of the means: multiply each row by its own ŷ − y first."
                ),
            ),
            Mistake(
                "mean residual",
                lambda X, y, w: np.mean(X @ w - y),
                Phrase(
                    "Your result is the mean of ŷ − y, which is the derivative for the intercept only. For weight j, "
                    "the chain rule multiplies each ŷ − y by feature j."
                ),
            ),
            Mistake(
                "residuals only",
                lambda X, y, w: (X @ w - y) / len(y),
                Phrase(
                    "Your result has one entry for each example: it is the derivative of J with respect to the "
                    "predictions. For the weights, the chain rule multiplies it by Xᵀ."
                ),
            ),
            Mistake(
                "squared residuals",
                lambda X, y, w: X.T @ (X @ w - y) ** 2 / len(y),
                Phrase(
                    "Your result multiplies each row by its squared residual. The derivative of ½r² is r, so the "
                    "gradient has no square."
                ),
            ),
            Mistake(
                "no labels",
                lambda X, y, w: X.T @ X @ w / len(y),
                Phrase(
                    "Your result equals XᵀXw/N, which does not depend on the labels. The gradient has Xw − y in place"
                    " of Xw."
                ),
            ),
            Mistake(
                "mean over the weights",
                lambda X, y, w: np.mean(X.T @ (X @ w - y)),
                Phrase(
                    "Your result is one number, the mean of the entries of Xᵀ(Xw − y). That vector is already a sum "
                    "over the examples, with one entry for each weight. Divide it by N."
                ),
            ),
        ],
    ),
    Exercise(
        "normal_equation_fit",
        "01",
        my_fit,
        fitting_cases,
        hints=[
            Phrase("First build the design matrix: `np.column_stack` can put `np.ones(N)` in front of the features."),
            Phrase("The normal equation has the form Aw = b, which `np.linalg.solve(A, b)` solves. What are A and b?"),
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                weights_of,
                Phrase(
                    "Your weights are those of a fit with no intercept, which must pass through the origin. The design "
                    "matrix needs a column of ones in front of the features."
                ),
            ),
            Mistake(
                "intercept last",
                lambda features, y: np.roll(my_fit(features, y), -1),
                Phrase(
                    "The numbers are right, but the intercept is last. It comes first when the column of ones is the "
                    "first column."
                ),
            ),
            Mistake(
                "intercept dropped",
                lambda features, y: my_fit(features, y)[1:],
                Phrase(
                    "The features' weights are right, but the intercept is missing. Return all d + 1 weights, with the "
                    "intercept first."
                ),
            ),
            Mistake(
                "mean label as intercept", lambda features, y: np.r_[y.mean(), weights_of(features, y)], MEAN_LABEL
            ),
            Mistake(
                "mean label as intercept, centred",
                lambda features, y: np.r_[y.mean(), my_fit(features, y)[1:]],
                MEAN_LABEL,
            ),
            Mistake(
                "features fitted separately",
                separately,
                Phrase(
                    "Each of your weights is the one from a fit to that feature alone. That ignores the correlations "
                    "between the features. The normal equation finds all the weights together."
                ),
            ),
            Mistake(
                "no inverse",
                by_design(lambda X, y: X.T @ X @ X.T @ y),
                Phrase(
                    "Your result equals XᵀX times Xᵀy. To solve XᵀXw = Xᵀy for w, we need the inverse of XᵀX, or "
                    "`np.linalg.solve`."
                ),
            ),
            Mistake(
                "inverted entry by entry",
                by_design(lambda X, y: 1 / (X.T @ X) @ X.T @ y),
                Phrase(
                    "Your result equals the formula with the reciprocal of each entry of XᵀX. That is not the inverse "
                    "of the matrix. `np.linalg.solve(A, b)` solves Aw = b."
                ),
            ),
            Mistake(
                "predictions",
                by_design(lambda X, y: X @ weights_of(X, y)),
                Phrase("Your result holds the N predictions of the right fit. Return its d + 1 weights."),
            ),
            Mistake(
                "first rows only",
                by_design(lambda X, y: np.linalg.solve(X[: X.shape[1]], y[: X.shape[1]])),
                Phrase(
                    "Your weights fit the first d + 1 rows exactly, and ignore the others. Least squares uses every "
                    "row: solve XᵀXw = Xᵀy."
                ),
            ),
            Mistake(
                "columns fitted separately",
                by_design(lambda X, y: X.T @ y / np.sum(X**2, axis=0)),
                Phrase(
                    "Each of your weights is the one from a fit to that column of X alone. That uses only the diagonal "
                    "of XᵀX. The normal equation finds all the weights together."
                ),
            ),
            Mistake(
                "right-hand side only",
                by_design(lambda X, y: X.T @ y),
                Phrase(
                    "Your result is Xᵀy, the right-hand side of the normal equation. The weights are the solution of "
                    "XᵀXw = Xᵀy."
                ),
            ),
        ],
    ),
    Exercise(
        "r_squared_of_weights",
        "01",
        my_r_squared,
        r_squared_cases,
        hints=[
            Phrase("R² compares two sums of squared residuals: that of the given weights, and that of the baseline."),
            Phrase("The baseline predicts `np.mean(y)` for every example, so its residuals are `y - np.mean(y)`."),
        ],
        mistakes=[
            Mistake(
                "ratio only",
                lambda X, y, w: 1 - my_r_squared(X, y, w),
                Phrase("Your result is the ratio of the two sums of squares. R² is 1 minus that ratio."),
            ),
            Mistake(
                "zero baseline",
                lambda X, y, w: 1 - np.sum((y - X @ w) ** 2) / np.sum(y**2),
                Phrase("Your result uses a baseline that predicts 0. The baseline of R² predicts the mean label."),
            ),
            Mistake(
                "cost over variance",
                lambda X, y, w: 1 - my_cost(X, y, w) / np.var(y),
                Phrase(
                    "Your result has the factor ½ in the numerator only. Both sums of squares need the same factor."
                ),
            ),
            Mistake(
                "squared correlation",
                lambda X, y, w: np.corrcoef(X @ w, y)[0, 1] ** 2,
                Phrase(
                    "Your result is the squared correlation of the predictions and the labels. It equals R² for the "
                    "least-squares weights, but not for all weights."
                ),
            ),
            Mistake(
                "never negative",
                lambda X, y, w: max(my_r_squared(X, y, w), 0),
                Phrase("Your result is never below 0. R² is negative if the weights predict worse than the baseline."),
            ),
        ],
    ),
    Exercise(
        "fixed_intercept_fit",
        "01",
        my_fixed_intercept,
        intercept_cases,
        hints=[
            Phrase("Write the residual as (y − w₀) minus the weighted sum of the features. Which part is known?"),
            Phrase("This is least squares with the labels `y - w0`, and with no column of ones."),
        ],
        mistakes=[
            Mistake(
                "free intercept",
                lambda features, y, w0: my_fit(features, y)[1:],
                Phrase(
                    "Your weights are those of a fit that also chooses its own intercept. With a different intercept, "
                    "they are not the best weights. Fit without a column of ones."
                ),
            ),
            Mistake(
                "intercept ignored",
                lambda features, y, w0: weights_of(features, y),
                Phrase("Your weights are the best ones for the intercept 0. They should depend on `w0`."),
            ),
            Mistake(
                "intercept added",
                lambda features, y, w0: weights_of(features, y + w0),
                Phrase("Your weights fit y + w₀. The prediction already contains w₀, so the features must fit y − w₀."),
            ),
            Mistake(
                "intercept returned",
                lambda features, y, w0: np.r_[w0, my_fixed_intercept(features, y, w0)],
                Phrase("The weights are right, but your result also contains `w0`. Return only the other d weights."),
            ),
        ],
    ),
]
