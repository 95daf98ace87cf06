"""Exercises of 03_learning_curves."""

from collections.abc import Sequence

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake, regression_cases, times
from course_utils.labs import Frame, Slider, lab
from course_utils.labs.learning_curves import IN, MOST_FEATURES, OUT, curves_panel, simulated, theory
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.regression import least_squares
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look


def my_hat(X: Array) -> Array:
    return X @ np.linalg.pinv(X)


def my_errors(d: int, N: int, sigma: float) -> tuple[float, float]:
    share = (d + 1) / N
    return sigma**2 * (1 - share), sigma**2 * (1 + share)


def my_forecast(X: Array, y: Array) -> float:
    N, weights = X.shape
    E_in = np.mean((X @ least_squares(X, y).w - y) ** 2)
    noise = E_in / (1 - weights / N)
    return noise * (1 + weights / N)


def my_curve(X: Array, y: Array, X_new: Array, y_new: Array, sizes: Sequence[int]) -> Array:
    rows = []
    for N in sizes:
        w = least_squares(X[:N], y[:N]).w
        rows.append([np.mean((X[:N] @ w - y[:N]) ** 2), np.mean((X_new @ w - y_new) ** 2)])
    return np.array(rows)


def error(w: Array, X: Array, y: Array) -> float:
    return float(np.mean((X @ w - y) ** 2))


def training_error(X: Array, y: Array) -> float:
    return error(least_squares(X, y).w, X, y)


def curve_cases(rng: np.random.Generator) -> Cases:
    def examples(N: int, d: int) -> tuple[Array, Array]:
        return add_intercept(rng.normal(1, 2, (N, d)).round(1)), rng.normal(2, 3, N).round(1)

    shapes = [(6, 1, [3, 4, 5]), (12, 2, [5, 8, 12]), (30, 4, [8, 12, 20, 25])]
    return [(*examples(N, d), *examples(N // 2 + 1, d), sizes) for N, d, sizes in shapes]


def curve_with(pair: Function) -> Function:
    """A learning curve whose two errors are pair(w, used rows, all rows, new rows)."""
    return lambda X, y, X_new, y_new, sizes: np.array(
        [pair(least_squares(X[:N], y[:N]).w, (X[:N], y[:N]), (X, y), (X_new, y_new)) for N in sizes]
    )


@lab(
    "Your formulas against the simulation",
    d=Slider("features d", range(1, MOST_FEATURES + 1), 5),
    sigma=Slider("noise σ", evenly(0.2, 0.6, 0.05), 0.5),
    presets={"one feature": {"d": 1}, "little noise": {"sigma": 0.3}},
)
def errors_lab(yours: Function, d: int, sigma: float) -> Frame:
    sizes = range(d + 1, 83)
    mine, right = (np.array([errors(d, N, sigma) for N in sizes]) for errors in (yours, my_errors))
    panel = curves_panel(sigma, "σ²")
    for column, (kind, style, name) in enumerate([("in", "E_in", IN), ("same", "E_out", OUT)]):
        panel.points(*simulated(kind, d, sigma, 0), look(style, size=6.5), f"{name}: simulated")
        panel.line(sizes, mine[:, column], look(style, width=1.8, learners=True), f"{name}: yours")
    verdict = "Your curves run through the simulation." if np.allclose(mine, right) else "Your curves miss."
    (E_in, E_out), (true_in, true_out) = mine[sizes.index(20)], right[sizes.index(20)]
    numbers = f"At N = 20 the errors should be {true_in:.3f} and {true_out:.3f}; yours are {E_in:.3f} and {E_out:.3f}."
    return Frame(f"{verdict} {numbers}", panel)


HALVED = "That is half of what it should be. J has a ½ in it, but the errors do not: E_in is 2J."

EXERCISES = [
    Exercise(
        "hat_matrix",
        "03",
        my_hat,
        lambda rng: [(X,) for X, _, _ in regression_cases(rng)],
        hints=[
            "H takes the labels to the weights, and then the weights to the predictions. It is N × N.",
            "The weights are `np.linalg.pinv(X) @ y`, and the predictions are X times those. Leave off the y.",
        ],
        mistakes=[
            Mistake(
                "the Hessian",
                lambda X: X.T @ X / len(X),
                "That is chapter 02's H, the Hessian. The hat matrix is N × N, and turns labels into predictions.",
            ),
            Mistake(
                "stops at the weights",
                lambda X: np.linalg.pinv(X),
                "That matrix turns the labels into the weights. Multiply by X, on the left, to get the predictions.",
            ),
            Mistake(
                "wrong order",
                lambda X: np.linalg.pinv(X) @ X,
                "X⁺X is the small identity matrix. The hat matrix has the factors the other way round.",
            ),
            Mistake(
                "the complement",
                lambda X: np.eye(len(X)) - my_hat(X),
                "That is I − H, which gives what the fit leaves over. H gives the predictions.",
            ),
            Mistake("no inverse", lambda X: X @ X.T, "(XᵀX)⁻¹ is missing from between X and Xᵀ."),
        ],
    ),
    Exercise(
        "expected_errors",
        "03",
        my_errors,
        lambda rng: [(1, 5, 0.5), (5, 20, 0.3), (3, 100, 2.5), (10, 16, 3.0)],
        hints=[
            "The two errors lie equally far from σ², one below it and one above.",
            "That distance is σ² times the number of weights over the number of examples. Count the intercept.",
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                lambda d, N, sigma: my_errors(d - 1, N, sigma),
                "You count d weights, but there are d + 1. The intercept fits noise like any other weight.",
            ),
            Mistake(
                "sigma not squared",
                lambda d, N, sigma: my_errors(d, N, sigma**0.5),
                "`sigma` is a standard deviation, and these are squared errors. Square it.",
            ),
            Mistake(
                "gap without sigma",
                lambda d, N, sigma: (sigma**2 - (d + 1) / N, sigma**2 + (d + 1) / N),
                "σ² must multiply (d + 1)/N too. With no noise there is nothing to overfit, and the gap is zero.",
            ),
            Mistake(
                "missing brackets",
                lambda d, N, sigma: (sigma**2 * (1 - d + 1 / N), sigma**2 * (1 + d + 1 / N)),
                "`d + 1 / N` divides only the 1 by N. Write `(d + 1) / N`.",
            ),
            Mistake(
                "fresh inputs",
                lambda d, N, sigma: (my_errors(d, N, sigma)[0], theory("fresh", d, N, sigma)),
                "Your E_out is for fresh Gaussian inputs. On the same inputs it is as far above σ² as E_in is below.",
            ),
            Mistake(
                "swapped",
                lambda d, N, sigma: my_errors(d, N, sigma)[::-1],
                "The two are swapped. E_in comes first, and is the one below σ².",
            ),
            Mistake(
                "whole gap on each side",
                lambda d, N, sigma: my_errors(2 * d + 1, N, sigma),
                "2σ²(d + 1)/N is the whole gap. Each error is only half of that from σ².",
            ),
        ],
        lab=errors_lab,
    ),
    Exercise(
        "forecast_out_of_sample",
        "03",
        my_forecast,
        lambda rng: [(X, y) for X, y, _ in regression_cases(rng)[1:]],  # in the first, a miscount divides by 0
        hints=[
            "Fit, and measure E_in. Then solve the formula for the mean E_in for σ², and put that into the other one.",
            "`X.shape[1]` is already d + 1. The result is E_in × (N + d + 1) / (N − d − 1).",
        ],
        mistakes=[
            Mistake("training error", training_error, "That is E_in itself, which is too low. Correct it."),
            Mistake(
                "stops at the noise",
                lambda X, y: training_error(X, y) / (1 - X.shape[1] / len(y)),
                "That estimates σ², the error of the true weights. Fitted weights do worse: one factor is missing.",
            ),
            Mistake(
                "training error for the noise",
                lambda X, y: training_error(X, y) * (1 + X.shape[1] / len(y)),
                "You use E_in as σ², but it is too low by the factor 1 − (d + 1)/N. Divide by that first.",
            ),
            Mistake(
                "forgotten intercept",
                lambda X, y: training_error(X, y) * (len(y) + X.shape[1] - 1) / (len(y) - X.shape[1] + 1),
                "You count one weight too few. Every column of X has a weight, the ones included.",
            ),
            Mistake(
                "intercept counted twice",
                lambda X, y: training_error(X, y) * (len(y) + X.shape[1] + 1) / (len(y) - X.shape[1] - 1),
                "You count one weight too many. X includes the ones, so `X.shape[1]` is already d + 1.",
            ),
            Mistake("cost for error", times(0.5, my_forecast), HALVED),
            Mistake(
                "sum for mean",
                lambda X, y: len(y) * my_forecast(X, y),
                "That is N times too large. E_in is the mean of the squared residuals, not their sum.",
            ),
        ],
    ),
    Exercise(
        "measured_learning_curve",
        "03",
        my_curve,
        curve_cases,
        hints=[
            "Loop over `sizes`. Each time, fit once, to `X[:N]` and `y[:N]`, and measure the same weights twice.",
            "An error is `np.mean((X @ w - y) ** 2)`: on the first N rows for E_in, and on all the new ones for E_out.",
        ],
        mistakes=[
            Mistake(
                "refitted to the new examples",
                curve_with(lambda w, used, given, new: [error(w, *used), training_error(*new)]),
                "You fit again to the new examples, so that is another E_in. Test the weights that you already have.",
            ),
            Mistake(
                "unused rows in the training error",
                curve_with(lambda w, used, given, new: [error(w, *given), error(w, *new)]),
                "Your E_in is measured on every row of X. It should use only the N rows that were fitted.",
            ),
            Mistake(
                "fitted to every row",
                lambda X, y, X_new, y_new, sizes: my_curve(X, y, X_new, y_new, [len(y)] * len(sizes)),
                "Every fit uses all of X, so your curve is flat. Use only the first N rows.",
            ),
            Mistake(
                "new rows cut short",
                curve_with(lambda w, used, given, new: [error(w, *used), error(w, *(a[: len(used[1])] for a in new))]),
                "You test on only the first N new rows. Use all of them, whatever N is.",
            ),
            Mistake(
                "swapped",
                lambda *args: my_curve(*args)[:, ::-1],
                "The two are swapped. In each row, E_in comes first.",
            ),
            Mistake("cost for error", times(0.5, my_curve), HALVED),
            Mistake(
                "sum for mean",
                curve_with(lambda w, used, given, new: [len(y) * error(w, X, y) for X, y in (used, new)]),
                "You add up the squared misses. Take their mean, or sets of different sizes cannot be compared.",
            ),
            Mistake(
                "root taken",
                lambda *args: np.sqrt(my_curve(*args)),
                "Those are the typical misses. The errors are mean squares, so leave out the root.",
            ),
        ],
    ),
]
