"""Exercises of 12_learning_theory: their hints, and the usual mistakes."""

import math

import numpy as np

from course_utils.exercises.chapters.ch12.lab import decomposition_lab
from course_utils.exercises.chapters.ch12.solutions import (
    decomposition_cases,
    dichotomy_cases,
    my_best_ray,
    my_decomposition,
    my_deterministic_noise,
    my_dichotomies,
    my_sample_size,
    ray_cases,
    size_cases,
    target_cases,
)
from course_utils.exercises.exercise import Exercise, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array


def ray_errors(y: Array, positive: Array) -> Array:
    """E_in of each row of predictions."""
    return np.asarray((positive != (y > 0)).mean(axis=1))


EXERCISES = [
    Exercise(
        "finite_sample_size",
        "12",
        my_sample_size,
        size_cases,
        hints=[
            Phrase("Take the logarithm of both sides of 2M exp(−2ε²N) ≤ δ, and solve for N."),
            Phrase("N must be at least ln(2M/δ) / (2ε²). `math.ceil` rounds up."),
        ],
        mistakes=[
            Mistake(
                "not rounded",
                lambda M, epsilon, delta: math.log(2 * M / delta) / (2 * epsilon**2),
                Phrase("Your result is not a whole number. Round it up."),
            ),
            Mistake(
                "rounded down",
                lambda M, epsilon, delta: my_sample_size(M, epsilon, delta) - 1,
                Phrase("Your result is one too few, so the bound is still above δ. Round up."),
            ),
            Mistake(
                "one hypothesis",
                lambda M, epsilon, delta: my_sample_size(1, epsilon, delta),
                Phrase("Your result is for one hypothesis. The union bound multiplies the probability by M."),
            ),
            Mistake(
                "one direction",
                lambda M, epsilon, delta: my_sample_size(M, epsilon, 2 * delta),
                Phrase("Your result has M/δ in the logarithm. It should be 2M/δ, since the gap can have either sign."),
            ),
            Mistake(
                "tolerance not squared",
                lambda M, epsilon, delta: my_sample_size(M, epsilon**0.5, delta),
                Phrase("Your result is divided by 2ε. The exponent of the bound has ε²."),
            ),
            Mistake(
                "base 10",
                lambda M, epsilon, delta: math.ceil(math.log10(2 * M / delta) / (2 * epsilon**2)),
                Phrase("Your result uses the logarithm to base 10. The inverse of exp is the natural logarithm."),
            ),
        ],
    ),
    Exercise(
        "count_dichotomies",
        "12",
        my_dichotomies,
        dichotomy_cases,
        hints=[
            Phrase("`W @ X.T` has a row of N scores for each hypothesis. Turn the scores into labels."),
            Phrase("Count the different rows. `np.unique(rows, axis=0)` keeps one of each, as does a set of tuples."),
        ],
        mistakes=[
            Mistake(
                "hypotheses",
                lambda X, W: len(W),
                Phrase("Your result is the number of hypotheses. Those that give the same N labels count only once."),
            ),
            Mistake(
                "all labellings",
                lambda X, W: 2 ** len(X),
                Phrase("Your result is 2ᴺ, the number of all labellings. Count only those that a row of W produces."),
            ),
            Mistake(
                "different scores",
                lambda X, W: len(np.unique(W @ X.T, axis=0)),
                Phrase("Your result counts the different rows of scores. A dichotomy is a row of labels."),
            ),
            Mistake(
                "entries for rows",
                lambda X, W: len(np.unique(W @ X.T > 0)),
                Phrase(
                    "Your result is the number of different labels, not of different rows of labels. Without "
                    "`axis=0`, `np.unique` compares single entries."
                ),
            ),
            Mistake(
                "three labels",
                lambda X, W: len(np.unique(np.sign(W @ X.T), axis=0)),
                Phrase("Your result treats a score of 0 as a third label, as `np.sign` does. Its label should be −1."),
            ),
            Mistake(
                "zero is positive",
                lambda X, W: my_dichotomies(X, -W),
                Phrase("Your result gives a score of 0 the label +1. In this exercise, its label is −1."),
            ),
            Mistake(
                "points for hypotheses",
                lambda X, W: my_dichotomies(W, X),
                Phrase(
                    "Your result counts the points that are labelled differently from each other. A dichotomy is the "
                    "labels that one hypothesis gives to all N points."
                ),
            ),
        ],
    ),
    Exercise(
        "best_positive_ray",
        "12",
        my_best_ray,
        ray_cases,
        hints=[
            Phrase("There are at most N + 1 dichotomies. One threshold for each is enough."),
            Phrase("Try each input as the threshold a, and also one threshold below all the inputs."),
        ],
        mistakes=[
            Mistake(
                "no threshold below",
                lambda x, y: ray_errors(y, x > x[:, None]).min(),
                Phrase("Your result leaves out one dichotomy. A threshold below all the inputs labels every input +1."),
            ),
            Mistake(
                "no threshold above",
                lambda x, y: ray_errors(y, x >= x[:, None]).min(),
                Phrase("Your result leaves out one dichotomy. A threshold above all the inputs labels every input −1."),
            ),
            Mistake(
                "only between inputs",
                lambda x, y: ray_errors(y, x > x[x < x.max(), None]).min(),
                Phrase("Your result uses only thresholds between inputs. Also try one below them all, and one above."),
            ),
            Mistake(
                "number of mistakes",
                lambda x, y: len(y) * my_best_ray(x, y),
                Phrase("Your result is the number of mistakes. The training error is that number divided by N."),
            ),
            Mistake(
                "negative rays",
                lambda x, y: my_best_ray(x, -y),
                Phrase("Your result is for rays that predict +1 below the threshold. They should predict +1 above it."),
            ),
            Mistake(
                "equal inputs separated",
                lambda x, y: my_best_ray(np.argsort(np.argsort(x, kind="stable")).astype(float), y),
                Phrase("Your result gives different labels to two equal inputs. No threshold can do that."),
            ),
        ],
    ),
    Exercise(
        "error_decomposition",
        "12",
        my_decomposition,
        decomposition_cases,
        hints=[
            Phrase("First find the average hypothesis ḡ. It is the mean of the rows, with one value for each input."),
            Phrase("bias² compares ḡ with f. The variance compares every row of G with ḡ. Both are mean squares."),
        ],
        mistakes=[
            Mistake(
                "variance about the target",
                lambda G, f: (my_decomposition(G, f)[0], np.mean((G - f) ** 2)),
                Phrase("Your variance compares the fits with f, so it includes bias². Compare them with their mean ḡ."),
            ),
            Mistake(
                "bias of each fit",
                lambda G, f: (np.mean((G - f) ** 2), my_decomposition(G, f)[1]),
                Phrase("Your bias² compares each fit with f, so it includes the variance. Average the fits first."),
            ),
            Mistake(
                "squared after the mean",
                lambda G, f: (np.mean(G - f) ** 2, my_decomposition(G, f)[1]),
                Phrase(
                    "Your bias² is the square of the mean of ḡ − f, in which positive and negative differences cancel. "
                    "Square at each input, and then take the mean."
                ),
            ),
            Mistake(
                "variance of all entries",
                lambda G, f: (my_decomposition(G, f)[0], G.var()),
                Phrase("Your variance uses one mean for the whole of G. Each input has its own mean, ḡ(x)."),
            ),
            Mistake(
                "variance over inputs",
                lambda G, f: (my_decomposition(G, f)[0], G.var(axis=1).mean()),
                Phrase("Your variance measures how one fit changes with x. It should compare different fits at one x."),
            ),
            Mistake(
                "one fit fewer",
                lambda G, f: (my_decomposition(G, f)[0], G.var(axis=0, ddof=1).mean()),
                Phrase("Your variance divides by one less than the number of fits. Divide by the number of fits."),
            ),
        ],
        lab=decomposition_lab,
    ),
    Exercise(
        "deterministic_noise",
        "12",
        my_deterministic_noise,
        target_cases,
        hints=[
            Phrase("The best approximation h* is the hypothesis with the smallest mean squared difference from f."),
            Phrase("`least_squares(Z, f).w` gives the weights of h*. The deterministic noise is f − h*."),
        ],
        mistakes=[
            Mistake(
                "half",
                times(0.5, my_deterministic_noise),
                Phrase("Your result is half the mean square, like the cost J. A mean square has no factor ½."),
            ),
            Mistake(
                "sum for mean",
                lambda Z, f: len(f) * my_deterministic_noise(Z, f),
                Phrase("Your result is the sum of the squares. Divide it by the number of inputs."),
            ),
            Mistake(
                "root",
                lambda Z, f: my_deterministic_noise(Z, f) ** 0.5,
                Phrase("Your result is the root of the mean square. Return the mean square, which corresponds to σ²."),
            ),
            Mistake(
                "best constant",
                lambda Z, f: f.var(),
                Phrase("Your result is the variance of f, which is right only if h* is a constant. Use all of Z."),
            ),
        ],
    ),
]
