"""Exercises of 04_maximum_likelihood."""

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake, regression_cases, times
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.likelihood import SLOPES, slope_problem
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.regression import least_squares
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look


def my_log_likelihood(X: Array, y: Array, w: Array, sigma: float) -> float:
    r = X @ w - y
    return np.sum(-np.log(np.sqrt(2 * np.pi) * sigma) - r**2 / (2 * sigma**2))


def my_estimates(X: Array, y: Array) -> tuple[Array, float]:
    w = least_squares(X, y).w
    return w, np.sqrt(np.mean((X @ w - y) ** 2))


def my_laplace(X: Array, y: Array, w: Array, b: float) -> float:
    return -len(y) * np.log(2 * b) - np.sum(np.abs(X @ w - y)) / b


def my_robust_fit(X: Array, y: Array, rounds: int) -> Array:
    w = least_squares(X, y).w
    for _ in range(rounds):
        root = 1 / np.sqrt(np.maximum(np.abs(X @ w - y), 0.001))
        w = least_squares(X * root[:, None], y * root).w
    return w


def likelihood_cases(rng: np.random.Generator) -> Cases:
    """In the last, the likelihood itself is too small for a float."""
    cases = [(*case, size) for case, size in zip(regression_cases(rng), (3.0, 2.5, 4.0, 5.0, 6.0), strict=True)]
    return [*cases, (*cases[-1][:3], 0.05)]


def reweighted(scale: Function, *, labels_too: bool = True) -> Function:
    """The solver with each row multiplied by scale(|r|)."""

    def fit(X: Array, y: Array, rounds: int) -> Array:
        w = least_squares(X, y).w
        for _ in range(rounds):
            factor = scale(np.maximum(np.abs(X @ w - y), 0.001))
            w = least_squares(X * factor[:, None], y * factor if labels_too else y).w
        return w

    return fit


def compounded(X: Array, y: Array, rounds: int) -> Array:
    """The solver with each round's scaling left in X and y."""
    w = least_squares(X, y).w
    for _ in range(rounds):
        root = 1 / np.sqrt(np.maximum(np.abs(X @ w - y), 0.001))
        X, y = X * root[:, None], y * root
        w = least_squares(X, y).w
    return w


def with_noise(size: Function) -> Function:
    """The right weights, with size(residuals, number of weights) as σ."""
    return lambda X, y: (w := least_squares(X, y).w, size(X @ w - y, X.shape[1]))


@lab(
    "Your log-likelihood beside the right one",
    slope=Slider("slope w", evenly(0.5, 2.5, 0.02), 1.3),
    sigma=Slider("assumed noise σ", evenly(0.5, 3, 0.1), 1.5),
    presets={"true values": {"slope": 1.5, "sigma": 1}, "too steep": {"slope": 1.9}},
)
def log_likelihood_lab(yours: Function, slope: float, sigma: float) -> Frame:
    x, y = slope_problem(20, 0)
    slopes, sigmas = SLOPES[::10], np.geomspace(0.5, 3, 12)
    by_slope = Panel("slope w", "log-likelihood ℓ", (0.5, 2.5), (-100, 10), title="As the slope changes")
    by_sigma = Panel("assumed noise σ", "log-likelihood ℓ", (0.5, 3), (-100, 10), title="As σ changes")
    here = []
    for function, style, label in (
        (my_log_likelihood, look("fit", width=4, size=10), "right"),
        (yours, look("yours", width=2), "yours"),
    ):
        settings = [(slope, sigma), *((w, sigma) for w in slopes), *((slope, size) for size in sigmas)]
        value, *values = (float(function(x[:, None], y, np.array([w]), size)) for w, size in settings)
        by_slope.line(slopes, values[: len(slopes)], style, label).points(slope, value, style, pin=True)
        by_sigma.line(sigmas, values[len(slopes) :], style, label).points(sigma, value, style, pin=True)
        here.append(number(value, 4))
    return Frame(f"For these 20 examples, ℓ should be {here[0]}; yours is {here[1]}.", by_slope, by_sigma)


USE_LOGS = "A product of many densities rounds to 0. Take the logarithm of each on paper, and add those up."
NEGATIVE = "That is −ℓ, the thing to minimise. The log-likelihood falls as the residuals grow."
MEAN = "That is ℓ divided by N. The densities are multiplied, so their logarithms are added: take the sum."
CANCEL = "Misses above and below the line cancel in your sum. Take the absolute value of each."

EXERCISES = [
    Exercise(
        "gaussian_log_likelihood",
        "04",
        my_log_likelihood,
        likelihood_cases,
        hints=[
            "Write the logarithm of one example's density, as a function of its residual. Then add over the examples.",
            "One example gives −ln(√(2π) σ) − r² / (2σ²). In numpy, ln is `np.log`.",
        ],
        mistakes=[
            Mistake("flipped sign", times(-1, my_log_likelihood), NEGATIVE),
            Mistake("mean for sum", lambda X, y, w, sigma: my_log_likelihood(X, y, w, sigma) / len(y), MEAN),
            Mistake(
                "no constant",
                lambda X, y, w, sigma: -np.sum((X @ w - y) ** 2) / (2 * sigma**2),
                "The term −N ln(√(2π) σ) is missing. It does not affect the best w, but without it a wider bell "
                "would always look better.",
            ),
            Mistake(
                "constant counted once",
                lambda X, y, w, sigma: (
                    my_log_likelihood(X, y, w, sigma) + (len(y) - 1) * np.log(2 * np.pi * sigma**2) / 2
                ),
                "You subtract ln(√(2π) σ) once. Every example has its own bell, so subtract it N times.",
            ),
            Mistake(
                "cost without N",
                lambda X, y, w, sigma: my_log_likelihood(X / len(y) ** 0.5, y / len(y) ** 0.5, w, sigma),
                "You take the mean of the squared residuals, as J does. ℓ needs their sum: the term is N J / σ².",
            ),
            Mistake(
                "sigma for variance",
                lambda X, y, w, sigma: my_log_likelihood(X, y, w, sigma**0.5),
                "You treat `sigma` as the variance. It is the standard deviation: the variance is `sigma**2`.",
            ),
            Mistake(
                "factor of 2",
                lambda X, y, w, sigma: my_log_likelihood(2**0.5 * X, 2**0.5 * y, w, sigma),
                "The squared residuals count double. Divide them by 2σ², not by σ².",
            ),
        ],
        lab=log_likelihood_lab,
        overflow=USE_LOGS,
    ),
    Exercise(
        "gaussian_estimates",
        "04",
        my_estimates,
        lambda rng: [(X, y) for X, y, _ in regression_cases(rng)],
        hints=[
            "No search is needed. The best w does not depend on σ, so find it first, with a solver that you know.",
            "The most likely σ² is the mean of the squared residuals. Return `w, sigma`.",
        ],
        mistakes=[
            Mistake(
                "variance for sigma",
                with_noise(lambda r, weights: np.mean(r**2)),
                "The weights are right, but that is σ². Take its square root.",
            ),
            Mistake(
                "unbiased estimate",
                with_noise(lambda r, weights: np.sqrt(r @ r / (len(r) - weights))),
                "Dividing by N − d − 1 removes the bias of σ², but the likelihood peaks where you divide by N.",
            ),
            Mistake(
                "sample standard deviation",
                with_noise(lambda r, weights: np.std(r, ddof=1)),
                "You divide by N − 1, as a sample standard deviation does. The likelihood peaks where you divide by N.",
            ),
            Mistake(
                "sum for mean",
                with_noise(lambda r, weights: np.sqrt(r @ r)),
                "Your σ is √N times too large. Take the mean of the squared residuals, not their sum.",
            ),
            Mistake(
                "cost for error",
                with_noise(lambda r, weights: np.sqrt(np.mean(r**2) / 2)),
                "You used J as σ². J has a ½ in it, so σ² is 2J.",
            ),
        ],
    ),
    Exercise(
        "laplace_log_likelihood",
        "04",
        my_laplace,
        likelihood_cases,
        hints=[
            "The density is exp(−|r| / b) / (2b). Take its logarithm, and add over the examples.",
            "One example gives −ln(2b) − |r| / b.",
        ],
        mistakes=[
            Mistake("flipped sign", times(-1, my_laplace), NEGATIVE),
            Mistake("mean for sum", lambda X, y, w, b: my_laplace(X, y, w, b) / len(y), MEAN),
            Mistake(
                "no absolute value",
                lambda X, y, w, b: -len(y) * np.log(2 * b) - np.sum(X @ w - y) / b,
                CANCEL,
            ),
            Mistake(
                "no absolute value, other sign",
                lambda X, y, w, b: -len(y) * np.log(2 * b) - np.sum(y - X @ w) / b,
                CANCEL,
            ),
            Mistake(
                "constant counted once",
                lambda X, y, w, b: my_laplace(X, y, w, b) + (len(y) - 1) * np.log(2 * b),
                "You subtract ln(2b) once. Every example has its own density, so subtract it N times.",
            ),
            Mistake(
                "no constant",
                lambda X, y, w, b: -np.sum(np.abs(X @ w - y)) / b,
                "The term −N ln(2b) is missing. You need it to choose b, or to compare this model with another.",
            ),
            Mistake(
                "one side only",
                lambda X, y, w, b: my_laplace(X, y, w, b) + len(y) * np.log(2),
                "The constant is 1/(2b), not 1/b. The density has two sides, each with an area of one half.",
            ),
        ],
        overflow=USE_LOGS,
    ),
    Exercise(
        "reweighted_least_squares",
        "04",
        my_robust_fit,
        lambda rng: [(X, y, rounds) for (X, y, _), rounds in zip(regression_cases(rng), (1, 2, 3, 5, 8), strict=True)],
        hints=[
            "Least squares squares each residual. To make a row count c times, multiply it, and its label, by √c.",
            "With `root = 1 / np.sqrt(np.maximum(np.abs(X @ w - y), 0.001))`, fit `X * root[:, None]` to `y * root`.",
        ],
        mistakes=[
            Mistake(
                "no root",
                reweighted(lambda size: 1 / size),
                "You multiply each row by 1/|r|, and least squares then squares that. Multiply by its square root.",
            ),
            Mistake(
                "upside down",
                reweighted(np.sqrt),
                "Your rows count for more the farther they are from the line. They should count for less: use 1/|r|.",
            ),
            Mistake(
                "labels not scaled",
                reweighted(lambda size: size**-0.5, labels_too=False),
                "You scale the rows of X but not y. To scale a residual, scale both the prediction and the label.",
            ),
            Mistake(
                "scaling piles up",
                compounded,
                "You overwrite X and y, so each round scales rows that are scaled already. Start from the originals.",
            ),
            Mistake(
                "one round",
                lambda X, y, rounds: my_robust_fit(X, y, 1),
                "Only one round counts. Work out the residuals inside the loop, from the newest weights.",
            ),
            Mistake(
                "one round short",
                lambda X, y, rounds: my_robust_fit(X, y, rounds - 1),
                "You make one round too few. The plain least-squares fit at the start is not one of them.",
            ),
        ],
    ),
]
