"""Exercises of 01_linear_regression."""

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake, regression_cases, times
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.regression import cars, cars_with_line
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.losses import SQUARED
from course_utils.scene.controls import evenly


def my_predict(features: Array, w: Array) -> Array:
    return w[0] + features @ w[1:]


def my_cost(X: Array, y: Array, w: Array) -> float:
    residuals = X @ w - y
    return np.mean(residuals**2) / 2


def my_gradient(X: Array, y: Array, w: Array) -> Array:
    residuals = X @ w - y
    return X.T @ residuals / len(y)


def my_fit(features: Array, y: Array) -> Array:
    X = np.column_stack([np.ones(len(y)), features])
    return np.linalg.solve(X.T @ X, X.T @ y)


def prediction_cases(rng: np.random.Generator) -> Cases:
    return [(X[:, 1:], w) for X, _, w in regression_cases(rng)]


def fitting_cases(rng: np.random.Generator) -> Cases:
    return [(X[:, 1:], y) for X, y, _ in regression_cases(rng)]


def weights_of(X: Array, y: Array) -> Array:
    return np.linalg.lstsq(X, y)[0]


@lab(
    "Your cost beside the right one",
    w0=Slider("intercept w₀", evenly(30, 50, 0.5), 40),
    w1=Slider("slope w₁", evenly(-0.3, 0, 0.005), -0.1),
    presets={"best": {"w1": -0.16}, "too steep": {"w1": -0.25}},
)
def cost_lab(yours: Function, w0: float, w1: float) -> Frame:
    x, y = cars()
    X, slopes = add_intercept(x), np.linspace(-0.3, 0, 61)
    right, mine = SQUARED.cost(X, y, [w0, w1]), float(yours(X, y, np.array([w0, w1])))
    costs = Panel("slope w₁ (mpg per hp)", "cost J", (-0.3, 0), (0, 200), title="The cost of each slope")
    costs.line(slopes, [SQUARED.cost(X, y, [w0, slope]) for slope in slopes], "fit", "right cost").vline(w1)
    costs.points(
        slopes[::4], [yours(X, y, np.array([w0, slope])) for slope in slopes[::4]], "yours", "your cost", pin=True
    )
    verdict = "They agree." if np.isclose(mine, right) else f"Yours is {number(mine / right)} times the right one."
    return Frame(
        f"For this line J = {number(right)}, and you say {number(mine)}. {verdict}", cars_with_line(w0, w1), costs
    )


BROADCAST = (
    "One of `X @ w` and `y` became a column of shape (N, 1) while the other stayed flat, so their difference is an "
    "N × N table of every prediction minus every target. Leave both flat."
)

EXERCISES = [
    Exercise(
        "linear_prediction",
        "01",
        my_predict,
        prediction_cases,
        hints=[
            "`w` has one entry more than `features` has columns. Which entry has no feature to multiply?",
            "`features @ w[1:]` does the sum over j for every row at once. One term is still missing.",
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                lambda features, w: features @ w[1:],
                "The intercept is missing: every prediction is short of `w[0]`.",
            ),
            Mistake(
                "no column of ones",
                lambda features, w: features @ w,
                "The shapes do not fit. `features` is N × d, with no column of ones, and `w` has d + 1 entries. Check "
                "that the intercept `w[0]` is kept apart or has an N × 1 column of ones, and that in a product with "
                "`@` the matrix comes first.",
            ),
            Mistake(
                "intercept last",
                lambda features, w: features @ w[:-1] + w[-1],
                "You took the last weight as the intercept. In this course it comes first: `w[0]`.",
            ),
        ],
    ),
    Exercise(
        "squared_cost",
        "01",
        my_cost,
        regression_cases,
        hints=[
            "Start with the vector of all N residuals. `X @ w` gives the N predictions.",
            "Square the residuals, take `np.mean`, and remember the ½ in the loss.",
        ],
        mistakes=[
            Mistake(
                "factor of 2",
                times(2, my_cost),
                "Your result is twice the cost: it is the mean squared error. The loss has a ½ in front.",
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: len(y) * my_cost(X, y, w),
                "Your result is N times too large: you summed the losses. J is their mean.",
            ),
            Mistake(
                "plain sum of squares",
                lambda X, y, w: 2 * len(y) * my_cost(X, y, w),
                "That is the plain sum of squares, 2N times too large. J has both a ½ and a mean over the examples.",
            ),
            Mistake(
                "divided twice",
                lambda X, y, w: my_cost(X, y, w) / len(y),
                "Your result is N times too small. `np.mean` has already divided by N, so do not divide again.",
            ),
            Mistake(
                "multiplied by N",
                lambda X, y, w: len(y) ** 2 * my_cost(X, y, w),
                "Your result is N² times too large. Python reads `1 / 2 * N` as N/2: write `1 / (2 * N)`.",
            ),
            Mistake(
                "norm not squared",
                lambda X, y, w: np.linalg.norm(X @ w - y) / (2 * len(y)),
                "You used the length of the residual vector. The cost has the square of that length.",
            ),
            Mistake(
                "mean before square",
                lambda X, y, w: np.mean(X @ w - y) ** 2 / 2,
                "You averaged the residuals and then squared, so misses above and below cancel. Square first.",
            ),
            Mistake("broadcast", lambda X, y, w: np.mean(((X @ w)[:, None] - y) ** 2) / 2, BROADCAST),
            Mistake("broadcast, summed", lambda X, y, w: np.sum(((X @ w)[:, None] - y) ** 2) / 2 / len(y), BROADCAST),
        ],
        lab=cost_lab,
    ),
    Exercise(
        "squared_gradient",
        "01",
        my_gradient,
        regression_cases,
        hints=[
            "The result has one entry per weight. Entry j is the mean, over the examples, of residual times feature j.",
            "`X.T @ residuals` forms that sum for every j at once. `len(y)` is N.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_gradient),
                "The sign is flipped, so your vector points downhill. The residual is prediction minus target.",
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: X.T @ (X @ w - y),
                "Your result is N times too large: J is a mean over the examples, and so is its gradient.",
            ),
            Mistake(
                "factor of 2",
                times(2, my_gradient),
                "Your result is twice the gradient. The 2 from differentiating the square cancels the ½ in the loss.",
            ),
            Mistake(
                "divided by the weights",
                lambda X, y, w: X.T @ (X @ w - y) / len(w),
                "You divided by the number of weights. The mean is over the examples: divide by `len(y)`.",
            ),
            Mistake(
                "half left in",
                times(0.5, my_gradient),
                "Your result is half the gradient. The ½ in the loss is cancelled by the 2 from the square.",
            ),
            Mistake("broadcast", lambda X, y, w: X.T @ ((X @ w)[:, None] - y) / len(y), BROADCAST),
            Mistake("broadcast of y", lambda X, y, w: X.T @ (X @ w - y[:, None]) / len(y), BROADCAST),
        ],
    ),
    Exercise(
        "normal_equation_fit",
        "01",
        my_fit,
        fitting_cases,
        hints=[
            "First build the design matrix: `np.column_stack` can put `np.ones(N)` in front of the features.",
            "The normal equation has the form Aw = b, which `np.linalg.solve(A, b)` solves. What are A and b?",
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                weights_of,
                "One weight is missing: without a column of ones there is no intercept, and the fit is forced "
                "through the origin.",
            ),
            Mistake(
                "intercept last",
                lambda features, y: np.roll(my_fit(features, y), -1),
                "The numbers are right, but the intercept is last. Put the column of ones first.",
            ),
            Mistake(
                "solves Xw = y",
                lambda features, y: np.linalg.solve(add_intercept(features), y),
                "numpy could not solve or invert the matrix that you gave it. `X` itself is not square, and `X @ X.T` "
                "is singular. The normal equation has `X.T @ X` as its matrix, and `X.T @ y` on the right.",
            ),
        ],
    ),
]
