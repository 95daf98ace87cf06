"""Exercises of 03_learning_curves: their hints, and the usual mistakes."""

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.chapters.ch03.lab import errors_lab
from course_utils.exercises.chapters.ch03.solutions import (
    curve_cases,
    my_bias_variance,
    my_curve,
    my_errors,
    my_forecast,
    my_hat,
    target_cases,
)
from course_utils.exercises.exercise import Exercise, Function, Mistake, times
from course_utils.labs.learning_curves import theory
from course_utils.locale import Phrase
from course_utils.models.checks import Array
from course_utils.models.regression import least_squares


def error(w: Array, X: Array, y: Array) -> float:
    return float(np.mean((y - X @ w) ** 2))


def training_error(X: Array, y: Array) -> float:
    return error(least_squares(X, y).w, X, y)


def curve_with(pair: Function) -> Function:
    """A learning curve whose two errors are pair(w, used rows, all rows, new rows)."""
    return lambda X, y, X_new, y_new, sizes: np.array(
        [pair(least_squares(X[:N], y[:N]).w, (X[:N], y[:N]), (X, y), (X_new, y_new)) for N in sizes]
    )


def with_parts(bias: Function = lambda right, *_: right, variance: Function = lambda right, *_: right) -> Function:
    """The squared bias and the variance, each computed from its right value and (X, f, sigma)."""
    return lambda *args: (bias(my_bias_variance(*args)[0], *args), variance(my_bias_variance(*args)[1], *args))


HALVED = Phrase(
    "Your result is half of what it should be. The cost J has a factor ½, but the errors do not: E_in is 2J."
)


LABELS_FOR_NOISE = Phrase(
    "Your result equals the formula for E_out with the variance of the labels as σ². That variance includes the part "
    "that the features explain. Estimate σ² from the residuals of a fit."
)


EXERCISES = [
    Exercise(
        "hat_matrix",
        "03",
        my_hat,
        lambda rng: [(X,) for X, _, _ in regression_cases(rng)],
        hints=[
            Phrase("H does two steps: from the labels to the weights, then to the fitted values. It is N × N."),
            Phrase(
                "The weights are `np.linalg.pinv(X) @ y`, and the fitted values are X times those. "
                "H is this product without y."
            ),
        ],
        mistakes=[
            Mistake(
                "the Hessian",
                lambda X: X.T @ X / len(X),
                Phrase(
                    "Your result is chapter 02's H, the Hessian. The hat matrix is N × N, and turns labels into "
                    "predictions."
                ),
            ),
            Mistake(
                "stops at the weights",
                lambda X: np.linalg.pinv(X),
                Phrase(
                    "Your result is the pseudo-inverse X⁺, which turns the labels into the weights. Multiply by X, on "
                    "the left, to get the predictions."
                ),
            ),
            Mistake(
                "wrong order",
                lambda X: np.linalg.pinv(X) @ X,
                Phrase(
                    "Your result is the (d + 1) × (d + 1) identity matrix, which equals X⁺X. The hat matrix is XX⁺, "
                    "and is N × N."
                ),
            ),
            Mistake(
                "the complement",
                lambda X: np.eye(len(X)) - my_hat(X),
                Phrase(
                    "Your result is I − H, which turns the labels into the residuals. H turns them into the "
                    "predictions."
                ),
            ),
            Mistake(
                "no inverse",
                lambda X: X @ X.T,
                Phrase("Your result equals XXᵀ. The hat matrix has the inverse (XᵀX)⁻¹ between X and Xᵀ."),
            ),
            Mistake(
                "not inverted",
                lambda X: X @ X.T @ X @ X.T,
                Phrase("Your result equals X(XᵀX)Xᵀ. The matrix in the middle should be the inverse of XᵀX."),
            ),
            Mistake(
                "inverted entry by entry",
                lambda X: X @ (1 / (X.T @ X)) @ X.T,
                Phrase(
                    "Your result equals the formula with the reciprocal of each entry of XᵀX. That is not the inverse "
                    "of the matrix, which `np.linalg.inv` gives."
                ),
            ),
            Mistake(
                "identity",
                lambda X: np.eye(len(X)),
                Phrase(
                    "Your result is the N × N identity matrix, which would predict every label exactly. X is not "
                    "square and has no inverse, so the factors of X(XᵀX)⁻¹Xᵀ do not cancel."
                ),
            ),
            Mistake(
                "diagonal only",
                lambda X: my_hat(X).diagonal(),
                Phrase("Your result is only the diagonal of the hat matrix. Return the whole N × N matrix."),
            ),
        ],
    ),
    Exercise(
        "expected_errors",
        "03",
        my_errors,
        lambda rng: [(1, 5, 0.5), (5, 20, 0.3), (3, 100, 2.5), (10, 16, 3.0)],
        hints=[
            Phrase("The two errors are equally far from σ². One is below it, and one is above it."),
            Phrase("That distance is σ² times the number of weights, divided by N. The intercept is also a weight."),
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                lambda d, N, sigma: my_errors(d - 1, N, sigma),
                Phrase(
                    "Your results equal the formulas with d in place of d + 1. The intercept is also a weight, so "
                    "there are d + 1 weights."
                ),
            ),
            Mistake(
                "sigma not squared",
                lambda d, N, sigma: my_errors(d, N, sigma**0.5),
                Phrase(
                    "Your results equal the formulas with σ in place of σ². `sigma` is a standard deviation, and these "
                    "are squared errors."
                ),
            ),
            Mistake(
                "gap without sigma",
                lambda d, N, sigma: (sigma**2 - (d + 1) / N, sigma**2 + (d + 1) / N),
                Phrase(
                    "Your results are σ² − (d + 1)/N and σ² + (d + 1)/N. The second term needs the factor σ² too: with "
                    "no noise, both errors are 0."
                ),
            ),
            Mistake(
                "missing brackets",
                lambda d, N, sigma: (sigma**2 * (1 - d + 1 / N), sigma**2 * (1 + d + 1 / N)),
                Phrase(
                    "Your results are σ²(1 − d + 1/N) and σ²(1 + d + 1/N). The whole of d + 1 must be divided by N."
                ),
            ),
            Mistake(
                "fresh inputs",
                lambda d, N, sigma: (my_errors(d, N, sigma)[0], theory("fresh", d, N, sigma)),
                Phrase(
                    "Your E_out is the one for fresh Gaussian inputs. On the same inputs it is as far above σ² as E_in "
                    "is below."
                ),
            ),
            Mistake(
                "swapped",
                lambda d, N, sigma: my_errors(d, N, sigma)[::-1],
                Phrase("The two errors are in the wrong order. E_in comes first, and is the one below σ²."),
            ),
            Mistake(
                "whole gap on each side",
                lambda d, N, sigma: my_errors(2 * d + 1, N, sigma),
                Phrase(
                    "Each of your errors is 2σ²(d + 1)/N from σ². That is the whole gap between the two. Each is only "
                    "half as far from σ²."
                ),
            ),
            Mistake(
                "sums for means",
                lambda d, N, sigma: tuple(N * part for part in my_errors(d, N, sigma)),
                Phrase(
                    "Your results are N times too large: they are the expected sums of the squared errors. E_in and "
                    "E_out are means over the N examples."
                ),
            ),
            Mistake(
                "noise as E_out",
                lambda d, N, sigma: (my_errors(d, N, sigma)[0], sigma**2),
                Phrase(
                    "Your E_out is σ², the error of the true weights. Fitted weights contain some of the training "
                    "noise, so their E_out is larger."
                ),
            ),
            Mistake(
                "noise as E_in",
                lambda d, N, sigma: (sigma**2, my_errors(d, N, sigma)[1]),
                Phrase(
                    "Your E_in is σ², the error of the true weights. The fit follows part of the noise, so "
                    "its E_in is smaller."
                ),
            ),
            Mistake(
                "noise for both",
                lambda d, N, sigma: (sigma**2, sigma**2),
                Phrase(
                    "Both of your errors are σ², the error of the true weights. The fitted values contain part of the "
                    "noise, which lowers E_in and raises E_out."
                ),
            ),
            Mistake(
                "no noise term",
                lambda d, N, sigma: (my_errors(d, N, sigma)[0], sigma**2 * (d + 1) / N),
                Phrase(
                    "Your E_out is only σ²(d + 1)/N, the part that comes from errors in the weights. New labels also "
                    "have their own noise, which adds σ²."
                ),
            ),
            Mistake(
                "absorbed noise as E_in",
                lambda d, N, sigma: (sigma**2 * (d + 1) / N, my_errors(d, N, sigma)[1]),
                Phrase(
                    "Your E_in is σ²(d + 1)/N, the part of the noise in the fitted values. E_in is the part that "
                    "remains in the residuals."
                ),
            ),
        ],
        lab=errors_lab,
    ),
    Exercise(
        "forecast_out_of_sample",
        "03",
        my_forecast,
        lambda rng: [(X, y) for X, y, _ in regression_cases(rng)[1:]],
        hints=[
            Phrase(
                "Fit, and measure E_in. Solve the formula for the expected E_in to get σ². Put this σ² into the "
                "formula for the expected E_out."
            ),
            Phrase("`X.shape[1]` is already d + 1. The result is E_in × (N + d + 1) / (N − d − 1)."),
        ],
        mistakes=[
            Mistake(
                "training error",
                training_error,
                Phrase(
                    "Your result is E_in itself, which is lower than E_out on average. Use it to estimate σ², and then "
                    "use σ² to estimate E_out."
                ),
            ),
            Mistake(
                "stops at the noise",
                lambda X, y: training_error(X, y) / (1 - X.shape[1] / len(y)),
                Phrase(
                    "Your result is the estimate of σ², the error of the true weights. Fitted weights have a larger "
                    "error: multiply by 1 + (d + 1)/N."
                ),
            ),
            Mistake(
                "training error for the noise",
                lambda X, y: training_error(X, y) * (1 + X.shape[1] / len(y)),
                Phrase(
                    "Your result equals the formula for E_out with E_in in place of σ². But E_in is lower than σ², by "
                    "the factor 1 − (d + 1)/N. Divide by that first."
                ),
            ),
            Mistake(
                "forgotten intercept",
                lambda X, y: training_error(X, y) * (len(y) + X.shape[1] - 1) / (len(y) - X.shape[1] + 1),
                Phrase(
                    "Your result equals the formula with one weight too few. Every column of X has a weight, the "
                    "column of ones too."
                ),
            ),
            Mistake(
                "intercept counted twice",
                lambda X, y: training_error(X, y) * (len(y) + X.shape[1] + 1) / (len(y) - X.shape[1] - 1),
                Phrase(
                    "Your result equals the formula with one weight too many. X includes the ones, so its number of "
                    "columns is already d + 1."
                ),
            ),
            Mistake("cost for error", times(0.5, my_forecast), HALVED),
            Mistake(
                "sum for mean",
                lambda X, y: len(y) * my_forecast(X, y),
                Phrase("Your result is N times too large. E_in is the mean of the squared residuals, not their sum."),
            ),
            Mistake("variance of the labels", lambda X, y: y.var() * (1 + X.shape[1] / len(y)), LABELS_FOR_NOISE),
            Mistake(
                "sample variance of the labels",
                lambda X, y: y.var(ddof=1) * (1 + X.shape[1] / len(y)),
                LABELS_FOR_NOISE,
            ),
            Mistake(
                "gap from the training error",
                lambda X, y: training_error(X, y) * (1 + 2 * X.shape[1] / len(y)),
                Phrase(
                    "Your result equals E_in plus the gap 2σ²(d + 1)/N, with E_in in place of σ². But E_in is lower "
                    "than σ², by the factor 1 − (d + 1)/N."
                ),
            ),
            Mistake(
                "ratio inverted",
                lambda X, y: training_error(X, y) ** 2 / my_forecast(X, y),
                Phrase(
                    "Your result equals E_in × (N − d − 1)/(N + d + 1), which is below E_in. On average E_out is above "
                    "E_in: exchange the numerator and the denominator."
                ),
            ),
            Mistake(
                "root taken",
                lambda X, y: np.sqrt(my_forecast(X, y)),
                Phrase("Your result is the square root of E_out. E_out is a mean squared error, with no root."),
            ),
        ],
    ),
    Exercise(
        "measured_learning_curve",
        "03",
        my_curve,
        curve_cases,
        hints=[
            Phrase("Loop over `sizes`. For each N, fit `X[:N]` and `y[:N]`. Compute both errors with those weights."),
            Phrase(
                "An error is `np.mean((y - X @ w) ** 2)`: on the first N rows for E_in, and on all the new ones "
                "for E_out."
            ),
        ],
        mistakes=[
            Mistake(
                "refitted to the new examples",
                curve_with(lambda w, used, given, new: [error(w, *used), training_error(*new)]),
                Phrase(
                    "Your E_out is the error of a fit to the new examples, so it is another training error. Fit "
                    "the first N rows, and compute the error of those weights on the new examples."
                ),
            ),
            Mistake(
                "unused rows in the training error",
                curve_with(lambda w, used, given, new: [error(w, *given), error(w, *new)]),
                Phrase("Your E_in is the error on every row of X. It should use only the N rows that were fitted."),
            ),
            Mistake(
                "fitted to every row",
                lambda X, y, X_new, y_new, sizes: my_curve(X, y, X_new, y_new, [len(y)] * len(sizes)),
                Phrase(
                    "Your errors are those of a fit to all of X, so they are the same for every N. Fit only the first "
                    "N rows."
                ),
            ),
            Mistake(
                "new rows cut short",
                curve_with(lambda w, used, given, new: [error(w, *used), error(w, *(a[: len(used[1])] for a in new))]),
                Phrase("Your E_out is the error on the first N new rows only. Use all the new rows for every N."),
            ),
            Mistake(
                "swapped",
                lambda *args: my_curve(*args)[:, ::-1],
                Phrase("The two errors are in the wrong order. In each row, E_in comes first."),
            ),
            Mistake("cost for error", times(0.5, my_curve), HALVED),
            Mistake(
                "sum for mean",
                curve_with(lambda w, used, given, new: [len(y) * error(w, X, y) for X, y in (used, new)]),
                Phrase(
                    "Your results are the sums of the squared residuals. Take their means, so that sets of different "
                    "sizes can be compared."
                ),
            ),
            Mistake(
                "root taken",
                lambda *args: np.sqrt(my_curve(*args)),
                Phrase(
                    "Your results are root mean squared errors (RMSE). E_in and E_out are mean squared errors, with no "
                    "root."
                ),
            ),
            Mistake(
                "one fit for every size",
                curve_with(lambda w, used, given, new: [error(least_squares(*given).w, *rows) for rows in (used, new)]),
                Phrase(
                    "Your errors are those of one fit to all of X, so your E_out never changes. Each size needs its "
                    "own fit, to the first N rows."
                ),
            ),
            Mistake(
                "transposed",
                lambda *args: my_curve(*args).T,
                Phrase(
                    "The numbers are right, but you have one row for E_in and one for E_out. Return one row for each "
                    "size."
                ),
            ),
        ],
    ),
    Exercise(
        "least_squares_bias_variance",
        "03",
        my_bias_variance,
        target_cases,
        hints=[
            Phrase("ŷ = H(f + ε) = Hf + Hε. The noise has mean 0, so the expectation of ŷ is Hf."),
            Phrase("The vector of biases is Hf − f. The variance is the expected squared length of Hε, divided by N."),
        ],
        mistakes=[
            Mistake(
                "swapped",
                lambda *args: my_bias_variance(*args)[::-1],
                Phrase("The two numbers are in the wrong order. The squared bias comes first."),
            ),
            Mistake(
                "no bias",
                with_parts(bias=lambda *_: 0),
                Phrase(
                    "Your squared bias is 0, but f need not be in the column space of X. Square each entry of Hf − f, "
                    "and then take the mean."
                ),
            ),
            Mistake(
                "bias not squared",
                with_parts(bias=lambda right, *_: np.sqrt(right)),
                Phrase("Your first number is the square root of the mean squared bias. Return it without the root."),
            ),
            Mistake(
                "sums for means",
                lambda X, f, sigma: len(f) * np.array(my_bias_variance(X, f, sigma)),
                Phrase("Both numbers are N times too large. Each should be a mean over the N inputs, not a sum."),
            ),
            Mistake(
                "noise as variance",
                with_parts(variance=lambda right, X, f, sigma: sigma**2),
                Phrase(
                    "Your variance is σ², the variance of a label. The fitted values contain only Hε, a part of the "
                    "noise. Its expected squared length is (d + 1)σ²."
                ),
            ),
            Mistake(
                "noise included",
                with_parts(variance=lambda right, X, f, sigma: right + sigma**2),
                Phrase("Your variance is too large by σ². The irreducible error σ² is a separate, third term."),
            ),
            Mistake(
                "variance across the inputs",
                with_parts(variance=lambda right, X, f, sigma: np.var(my_hat(X) @ f)),
                Phrase(
                    "Your variance measures how the predictions differ between inputs. We need how the prediction at "
                    "one input differs between training sets. That depends on σ."
                ),
            ),
            Mistake(
                "forgotten intercept",
                with_parts(variance=lambda right, X, f, sigma: right - sigma**2 / len(f)),
                Phrase("Your variance is σ²d/N. The intercept is also a weight, so there are d + 1 weights."),
            ),
            Mistake(
                "intercept counted twice",
                with_parts(variance=lambda right, X, f, sigma: right + sigma**2 / len(f)),
                Phrase("Your variance counts one weight too many. X includes the ones, so it has d + 1 columns."),
            ),
        ],
    ),
]
