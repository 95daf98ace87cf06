"""Exercises of 04_maximum_likelihood: their hints, and the usual mistakes."""

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.chapters.ch04.lab import log_likelihood_lab
from course_utils.exercises.chapters.ch04.solutions import (
    likelihood_cases,
    my_estimates,
    my_laplace,
    my_log_likelihood,
    my_robust_fit,
    my_unequal_noise_fit,
    my_uniform_estimates,
    robust_cases,
    unequal_cases,
    uniform_cases,
)
from course_utils.exercises.exercise import Exercise, Function, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array
from course_utils.models.regression import least_squares


def reweighted(
    scale: Function, *, labels_too: bool = True, size: Function = lambda r: np.maximum(np.abs(r), 0.001)
) -> Function:
    """The solver with each row multiplied by scale(size(r)), where r is its label minus its prediction."""

    def fit(X: Array, y: Array, rounds: int) -> Array:
        w = least_squares(X, y).w
        for _ in range(rounds):
            factor = scale(size(y - X @ w))
            w = least_squares(X * factor[:, None], y * factor if labels_too else y).w
        return w

    return fit


def compounded(X: Array, y: Array, rounds: int) -> Array:
    """The solver with each round's scaling left in X and y."""
    w = least_squares(X, y).w
    for _ in range(rounds):
        root = 1 / np.sqrt(np.maximum(np.abs(y - X @ w), 0.001))
        X, y = X * root[:, None], y * root
        w = least_squares(X, y).w
    return w


def with_noise(size: Function) -> Function:
    """The right weights, with size(residuals, number of weights) as σ."""
    return lambda X, y: (w := least_squares(X, y).w, size(y - X @ w, X.shape[1]))


def with_rows_times(factor: Function, *, labels_too: bool = True) -> Function:
    """Least squares with each row multiplied by factor(its σ)."""
    return lambda X, y, sigmas: least_squares(X * factor(sigmas)[:, None], y * factor(sigmas) if labels_too else y).w


def densities(log_likelihood: Function, X: Array, y: Array, w: Array, width: float) -> Array:
    return np.exp([log_likelihood(X[n : n + 1], y[n : n + 1], w, width) for n in range(len(y))])


USE_LOGS = Phrase(
    "A very small density, or a product of many, rounds to 0. Simplify the logarithm of one density on paper, "
    "and add those logarithms."
)


NEGATIVE = Phrase(
    "Your result is −ℓ, the negative log-likelihood. The log-likelihood itself falls as the residuals grow."
)


MEAN = Phrase(
    "Your result is ℓ divided by N. The densities are multiplied, so ℓ is the sum of their logarithms, not the mean."
)


CANCEL = Phrase(
    "Your result equals the formula with the sum of the signed residuals, in which positive and negative ones cancel. "
    "Take the absolute value of each."
)


LIKELIHOOD = Phrase(
    "Your result is the likelihood L, the product of the densities. We need its logarithm: the sum of the logarithms "
    "of the densities."
)


DENSITIES_ADDED = Phrase(
    "Your result is the logarithm of the sum of the densities. For independent examples the densities are multiplied, "
    "so their logarithms are added."
)


NO_LOGARITHM = Phrase("Your result is the sum of the densities. The log-likelihood is the sum of their logarithms.")


SQUARES = Phrase(
    "Your result depends on the squares of the residuals, as for Gaussian noise. The Laplace density has −|r|/b in its "
    "exponent."
)


SAME_OPTIMUM = Phrase(
    "Your result is a negative multiple of the cost J, and does not depend on σ. It is highest at the same w as ℓ, but "
    "it is not ℓ. Add up the logarithms of the examples' densities."
)

EXERCISES = [
    Exercise(
        "gaussian_log_likelihood",
        "04",
        my_log_likelihood,
        likelihood_cases,
        hints=[
            Phrase(
                "Write the logarithm of one example's density, as a function of its residual. Then add over the "
                "examples."
            ),
            Phrase("One example gives −ln(√(2π) σ) − r² / (2σ²). In numpy, ln is `np.log`."),
        ],
        mistakes=[
            Mistake("flipped sign", times(-1, my_log_likelihood), NEGATIVE),
            Mistake("mean for sum", lambda X, y, w, sigma: my_log_likelihood(X, y, w, sigma) / len(y), MEAN),
            Mistake(
                "no constant",
                lambda X, y, w, sigma: -np.sum((y - X @ w) ** 2) / (2 * sigma**2),
                Phrase(
                    "Your result lacks the term −N ln(√(2π) σ). That term does not affect the best w, but without it a "
                    "larger σ would always seem better."
                ),
            ),
            Mistake(
                "constant counted once",
                lambda X, y, w, sigma: (
                    my_log_likelihood(X, y, w, sigma) + (len(y) - 1) * np.log(2 * np.pi * sigma**2) / 2
                ),
                Phrase(
                    "Your result contains −ln(√(2π) σ) once. Every example's density has that factor, so ℓ contains "
                    "the term N times."
                ),
            ),
            Mistake(
                "cost without N",
                lambda X, y, w, sigma: my_log_likelihood(X / len(y) ** 0.5, y / len(y) ** 0.5, w, sigma),
                Phrase(
                    "Your result equals the formula with the mean of the squared residuals. ℓ needs their sum: the "
                    "term is −NJ/σ²."
                ),
            ),
            Mistake(
                "sigma for variance",
                lambda X, y, w, sigma: my_log_likelihood(X, y, w, sigma**0.5),
                Phrase(
                    "Your result equals the formula with σ in place of σ². `sigma` is the standard deviation, and the "
                    "variance is its square."
                ),
            ),
            Mistake(
                "factor of 2",
                lambda X, y, w, sigma: my_log_likelihood(2**0.5 * X, 2**0.5 * y, w, sigma),
                Phrase("The term of the squared residuals is twice as large as it should be. They are divided by 2σ²."),
            ),
            Mistake("likelihood", lambda X, y, w, sigma: np.exp(my_log_likelihood(X, y, w, sigma)), LIKELIHOOD),
            Mistake(
                "densities added", lambda *args: np.log(densities(my_log_likelihood, *args).sum()), DENSITIES_ADDED
            ),
            Mistake("no logarithm", lambda *args: densities(my_log_likelihood, *args).sum(), NO_LOGARITHM),
            Mistake(
                "no 2π",
                lambda X, y, w, sigma: my_log_likelihood(X, y, w, sigma) + len(y) * np.log(2 * np.pi) / 2,
                Phrase(
                    "Your result lacks the term −N ln √(2π). It does not affect the best w or σ, but this exercise "
                    "asks for ℓ with its constants."
                ),
            ),
            Mistake(
                "no root in the constant",
                lambda X, y, w, sigma: my_log_likelihood(X, y, w, sigma) - len(y) * np.log(2 * np.pi * sigma**2) / 2,
                Phrase(
                    "Your constant term equals −N ln(2πσ²), which is twice the right one. The density is divided by "
                    "the square root of 2πσ²."
                ),
            ),
            Mistake(
                "labels for residuals",
                lambda X, y, w, sigma: my_log_likelihood(X, y, 0 * w, sigma),
                Phrase(
                    "Your result is the log-likelihood for a Gaussian with mean 0, whatever `w` is. The mean of each "
                    "label is its prediction, so the density is that of the residual."
                ),
            ),
            Mistake(
                "estimated sigma",
                lambda X, y, w, sigma: my_log_likelihood(X, y, w, np.sqrt(np.mean((y - X @ w) ** 2))),
                Phrase(
                    "Your result is the log-likelihood with σ estimated from the residuals. Use the `sigma` that is "
                    "given."
                ),
            ),
            Mistake("negative cost", lambda X, y, w, sigma: -np.mean((y - X @ w) ** 2) / 2, SAME_OPTIMUM),
            Mistake("negative sum of losses", lambda X, y, w, sigma: -np.sum((y - X @ w) ** 2) / 2, SAME_OPTIMUM),
            Mistake("negative sum of squares", lambda X, y, w, sigma: -np.sum((y - X @ w) ** 2), SAME_OPTIMUM),
            Mistake(
                "sum before square",
                lambda X, y, w, sigma: (
                    my_log_likelihood(X, y, w, sigma) + (np.sum((r := y - X @ w) ** 2) - r.sum() ** 2) / (2 * sigma**2)
                ),
                Phrase(
                    "Your result equals the formula with the square of the residuals' sum, in which positive and "
                    "negative ones cancel. Square each residual first."
                ),
            ),
            Mistake(
                "logarithms multiplied",
                lambda X, y, w, sigma: np.prod(-np.log(np.sqrt(2 * np.pi) * sigma) - (y - X @ w) ** 2 / (2 * sigma**2)),
                Phrase(
                    "Your result is the product of the logarithms of the densities. The logarithm of a product is the "
                    "sum of the logarithms."
                ),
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
            Phrase("No search is needed. The best w does not depend on σ, so find it first, with `least_squares`."),
            Phrase("The likelihood is highest when σ² is the mean of the squared residuals. Return `w, sigma`."),
        ],
        mistakes=[
            Mistake(
                "variance for sigma",
                with_noise(lambda r, weights: np.mean(r**2)),
                Phrase("The weights are right, but your second result is σ². Return its square root."),
            ),
            Mistake(
                "unbiased estimate",
                with_noise(lambda r, weights: np.sqrt(r @ r / (len(r) - weights))),
                Phrase(
                    "Your σ² is the sum of the squared residuals divided by N − d − 1. That estimate is unbiased, but "
                    "the likelihood is highest with the divisor N."
                ),
            ),
            Mistake(
                "sample standard deviation",
                with_noise(lambda r, weights: np.std(r, ddof=1)),
                Phrase(
                    "Your σ² is the sum of the squared residuals divided by N − 1, as in a sample variance. The "
                    "likelihood is highest with the divisor N."
                ),
            ),
            Mistake(
                "sum for mean",
                with_noise(lambda r, weights: np.sqrt(r @ r)),
                Phrase("Your σ is √N times too large. σ² is the mean of the squared residuals, not their sum."),
            ),
            Mistake(
                "cost for error",
                with_noise(lambda r, weights: np.sqrt(np.mean(r**2) / 2)),
                Phrase("Your σ² equals the cost J. J has a factor ½, so σ² is 2J."),
            ),
            Mistake(
                "spread of the labels",
                lambda X, y: (least_squares(X, y).w, y.std()),
                Phrase(
                    "Your σ is the standard deviation of the labels, which includes the part that the features "
                    "explain. To estimate the noise, use the residuals."
                ),
            ),
            Mistake(
                "spread of the predictions",
                lambda X, y: (w := least_squares(X, y).w, np.std(X @ w)),
                Phrase(
                    "Your σ is the standard deviation of the predictions. The noise is the difference between the "
                    "labels and the predictions: use the residuals."
                ),
            ),
            Mistake(
                "mean absolute residual",
                with_noise(lambda r, weights: np.mean(np.abs(r))),
                Phrase(
                    "Your σ is the mean absolute residual, which is the estimate for Laplace noise. For Gaussian "
                    "noise, σ² is the mean of the squared residuals."
                ),
            ),
            Mistake(
                "swapped",
                lambda X, y: my_estimates(X, y)[::-1],
                Phrase("Both estimates are right, but in the wrong order. Return the weights first, and then σ."),
            ),
        ],
    ),
    Exercise(
        "laplace_log_likelihood",
        "04",
        my_laplace,
        likelihood_cases,
        hints=[
            Phrase("The density is exp(−|r| / b) / (2b). Take its logarithm, and add over the examples."),
            Phrase("One example gives −ln(2b) − |r| / b."),
        ],
        mistakes=[
            Mistake("flipped sign", times(-1, my_laplace), NEGATIVE),
            Mistake("mean for sum", lambda X, y, w, b: my_laplace(X, y, w, b) / len(y), MEAN),
            Mistake("no absolute value", lambda X, y, w, b: -len(y) * np.log(2 * b) + np.sum(y - X @ w) / b, CANCEL),
            Mistake(
                "no absolute value, other sign",
                lambda X, y, w, b: -len(y) * np.log(2 * b) - np.sum(y - X @ w) / b,
                CANCEL,
            ),
            Mistake(
                "constant counted once",
                lambda X, y, w, b: my_laplace(X, y, w, b) + (len(y) - 1) * np.log(2 * b),
                Phrase(
                    "Your result contains −ln(2b) once. Every example's density has that factor, so ℓ contains the "
                    "term N times."
                ),
            ),
            Mistake(
                "no constant",
                lambda X, y, w, b: -np.sum(np.abs(y - X @ w)) / b,
                Phrase(
                    "Your result lacks the term −N ln(2b). It is needed to choose b, or to compare this model with "
                    "another."
                ),
            ),
            Mistake(
                "one side only",
                lambda X, y, w, b: my_laplace(X, y, w, b) + len(y) * np.log(2),
                Phrase(
                    "Your result equals the formula for a density with the factor 1/b. The factor is 1/(2b), because "
                    "the density has two sides, each with area ½."
                ),
            ),
            Mistake(
                "absolute value of the sum",
                lambda X, y, w, b: -len(y) * np.log(2 * b) - abs(np.sum(y - X @ w)) / b,
                CANCEL,
            ),
            Mistake(
                "squared residuals", lambda X, y, w, b: -len(y) * np.log(2 * b) - np.sum((y - X @ w) ** 2) / b, SQUARES
            ),
            Mistake(
                "squared residuals, as for a Gaussian",
                lambda X, y, w, b: -len(y) * np.log(2 * b) - np.sum((y - X @ w) ** 2) / (2 * b**2),
                SQUARES,
            ),
            Mistake(
                "mean absolute residual",
                lambda X, y, w, b: -len(y) * np.log(2 * b) - np.mean(np.abs(y - X @ w)) / b,
                Phrase(
                    "Your result equals the formula with the mean of the absolute residuals. Every example adds its "
                    "own term to ℓ, so it needs their sum."
                ),
            ),
            Mistake("likelihood", lambda X, y, w, b: np.exp(my_laplace(X, y, w, b)), LIKELIHOOD),
            Mistake("densities added", lambda *args: np.log(densities(my_laplace, *args).sum()), DENSITIES_ADDED),
            Mistake("no logarithm", lambda *args: densities(my_laplace, *args).sum(), NO_LOGARITHM),
            Mistake(
                "Gaussian",
                my_log_likelihood,
                Phrase(
                    "Your result is the log-likelihood for Gaussian noise with σ = b. The Laplace density is "
                    "exp(−|r|/b) / (2b)."
                ),
            ),
            Mistake(
                "Gaussian constant",
                lambda X, y, w, b: my_laplace(X, y, w, b) - len(y) * np.log(np.pi / 2) / 2,
                Phrase(
                    "Your constant term is −N ln(√(2π) b), that of the Gaussian. The Laplace density has the factor "
                    "1/(2b), which gives −N ln(2b)."
                ),
            ),
        ],
        overflow=USE_LOGS,
    ),
    Exercise(
        "reweighted_least_squares",
        "04",
        my_robust_fit,
        robust_cases,
        hints=[
            Phrase("In each round, compute c from the latest residuals. Multiply each row and its label by √c."),
            Phrase(
                "With `root = 1 / np.sqrt(np.maximum(np.abs(y - X @ w), 0.001))`, fit `X * root[:, None]` to `y * "
                "root`."
            ),
        ],
        mistakes=[
            Mistake(
                "no root",
                reweighted(lambda size: 1 / size),
                Phrase(
                    "In your fits the factor of each squared residual is 1/r², not 1/|r|. Multiplying a row by k "
                    "multiplies its squared residual by k². So multiply the row by √c, not by c."
                ),
            ),
            Mistake(
                "upside down",
                reweighted(np.sqrt),
                Phrase(
                    "In your fits the factor of each squared residual is |r|, so rows far from the line have more "
                    "effect. They should have less: the factor is 1/|r|."
                ),
            ),
            Mistake(
                "labels not scaled",
                reweighted(lambda size: size**-0.5, labels_too=False),
                Phrase(
                    "Your result equals that of scaling the rows of X but not the labels. To scale a residual, scale "
                    "both the row and its label."
                ),
            ),
            Mistake(
                "scaling piles up",
                compounded,
                Phrase(
                    "Your result equals that of scaling, in each round, rows that were already scaled. Each round "
                    "should start from the original X and y."
                ),
            ),
            Mistake(
                "one round",
                lambda X, y, rounds: my_robust_fit(X, y, 1),
                Phrase(
                    "Your result is the fit after one round, whatever `rounds` is. Each round needs new residuals, "
                    "from the newest weights."
                ),
            ),
            Mistake(
                "one round short",
                lambda X, y, rounds: my_robust_fit(X, y, rounds - 1),
                Phrase(
                    "Your result is the fit after one round too few. The least-squares fit at the start does not count "
                    "as a round."
                ),
            ),
            Mistake(
                "no reweighting",
                lambda X, y, rounds: my_robust_fit(X, y, 0),
                Phrase(
                    "Your result is the plain least-squares fit, in which all factors are equal. In each round, "
                    "every row needs its own factor, from its own residual."
                ),
            ),
            Mistake(
                "rows times residuals",
                reweighted(lambda size: size),
                Phrase(
                    "In your fits the factor of each squared residual is r², so rows far from the line have more "
                    "effect. The factor should be c = 1/|r|. Multiply each row and its label by √c."
                ),
            ),
            Mistake(
                "no root, labels not scaled",
                reweighted(lambda size: 1 / size, labels_too=False),
                Phrase(
                    "Your result equals that of multiplying the rows of X, but not the labels, by 1/|r|. For the "
                    "factor c = 1/|r|, multiply both the row and its label by √c."
                ),
            ),
            Mistake(
                "no lower limit",
                reweighted(lambda size: size**-0.5, size=np.abs),
                Phrase(
                    "Your result equals that of using the factor 1/|r|, even for a very small |r|. A residual of 0 "
                    "would give an infinite factor. Use 1/max(|r|, 0.001)."
                ),
            ),
            Mistake(
                "limit added",
                reweighted(lambda size: size**-0.5, size=lambda r: np.abs(r) + 0.001),
                Phrase(
                    "Your result equals that of using the factor 1/(|r| + 0.001). That method also works, but "
                    "this exercise asks for 1/max(|r|, 0.001)."
                ),
            ),
            Mistake(
                "signed residuals",
                reweighted(lambda size: size**-0.5, size=lambda r: np.maximum(r, 0.001)),
                Phrase(
                    "Your result equals that of using the signed residual, so every negative one is treated as 0.001. "
                    "A row's factor depends on the absolute value |r|."
                ),
            ),
        ],
    ),
    Exercise(
        "unequal_noise_fit",
        "04",
        my_unequal_noise_fit,
        unequal_cases,
        hints=[
            Phrase("Example n adds −ln(√(2π) σₙ) − rₙ² / (2σₙ²) to ℓ. Only the second term depends on w."),
            Phrase("This is weighted least squares with the factors cₙ = 1/σₙ². What is √cₙ?"),
        ],
        mistakes=[
            Mistake(
                "plain least squares",
                with_rows_times(np.ones_like),
                Phrase(
                    "Your result is the ordinary least-squares fit. That maximises ℓ when all the examples have the "
                    "same σ. Here each squared residual is divided by its own σₙ²."
                ),
            ),
            Mistake(
                "sigma for variance",
                with_rows_times(lambda sigmas: sigmas**-0.5),
                Phrase("Your result minimises Σ rₙ²/σₙ. In ℓ, each squared residual is divided by the variance, σₙ²."),
            ),
            Mistake(
                "no root",
                with_rows_times(lambda sigmas: sigmas**-2),
                Phrase(
                    "Your result minimises Σ rₙ²/σₙ⁴. The factor is c = 1/σₙ², and a row is multiplied by √c, not by c."
                ),
            ),
            Mistake(
                "upside down",
                with_rows_times(lambda sigmas: sigmas),
                Phrase(
                    "Your result minimises Σ σₙ²rₙ², so the noisiest labels have the most effect. They should have "
                    "the least: minimise Σ rₙ²/σₙ²."
                ),
            ),
            Mistake(
                "labels not scaled",
                with_rows_times(lambda sigmas: 1 / sigmas, labels_too=False),
                Phrase("Your result equals that of dividing the rows of X by σₙ, but not the labels. Divide both."),
            ),
        ],
    ),
    Exercise(
        "uniform_noise_estimates",
        "04",
        my_uniform_estimates,
        uniform_cases,
        hints=[
            Phrase("If any label is outside the interval from w₀ − a to w₀ + a, then L = 0. Otherwise L = 1/(2a)ᴺ."),
            Phrase("So a should be as small as possible. Which is the shortest interval that contains every label?"),
        ],
        mistakes=[
            Mistake(
                "mean",
                lambda y: (y.mean(), np.abs(y - y.mean()).max()),
                Phrase(
                    "Your w₀ is the mean, which is the estimate for Gaussian noise. Here another w₀ allows a smaller "
                    "a, and so a larger likelihood."
                ),
            ),
            Mistake(
                "median",
                lambda y: (np.median(y), np.abs(y - np.median(y)).max()),
                Phrase(
                    "Your w₀ is the median, which is the estimate for Laplace noise. Here another w₀ allows a smaller "
                    "a, and so a larger likelihood."
                ),
            ),
            Mistake(
                "mean with the right width",
                lambda y: (y.mean(), np.ptp(y) / 2),
                Phrase(
                    "Your a is right, but your w₀ is the mean. Then a label lies outside the interval from w₀ − a to "
                    "w₀ + a, and the likelihood is 0."
                ),
            ),
            Mistake(
                "whole width",
                lambda y: (my_uniform_estimates(y)[0], np.ptp(y)),
                Phrase("Your a is the length of the whole interval. The interval from w₀ − a to w₀ + a has length 2a."),
            ),
            Mistake(
                "ends of the interval",
                lambda y: (y.min(), y.max()),
                Phrase("Your results are the two ends of the right interval. Return its centre and half its length."),
            ),
        ],
    ),
]
