"""Exercises of 08_nonlinear_transform: their hints, and the usual mistakes."""

import numpy as np

from course_utils.exercises.chapters.ch08.lab import circle_weights_lab
from course_utils.exercises.chapters.ch08.solutions import (
    circle_cases,
    classifier_cases,
    my_centre_and_radius,
    my_circle,
    my_classifier,
    my_powers,
    power_cases,
    weight_cases,
)
from course_utils.exercises.exercise import Exercise, Function, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept, polynomial_features
from course_utils.models.regression import least_squares


def unconverted_powers(x: Array, Q: int) -> Array:
    return x[:, None] ** np.arange(Q + 1)


def misarranged(name: str, change: Function, diagnosis: Phrase) -> list[Mistake]:
    """A slip alone, and with integer overflow, which a first attempt usually has as well."""
    return [
        Mistake(name, lambda x, Q: change(my_powers(x, Q)), diagnosis),
        Mistake(f"{name}, in integers", lambda x, Q: change(unconverted_powers(x, Q)), diagnosis),
    ]


def scores_through(transform: Function, x: Array, y: Array, x_new: Array) -> Array:
    return np.asarray(transform(x_new) @ least_squares(transform(x), y).w)


def quadratic(x: Array) -> Array:
    return polynomial_features(x, 2)


def signs_through(transform: Function) -> Function:
    return lambda x, y, x_new: np.sign(scores_through(transform, x, y, x_new))


EXERCISES = [
    Exercise(
        "columns_of_powers",
        "08",
        my_powers,
        power_cases,
        hints=[
            Phrase("`x[:, None]` is a column, and `np.arange(Q + 1)` is a row of exponents. Combine them with `**`."),
            Phrase(
                "One of the test inputs holds large integers. Convert with `x.astype(float)` before you take powers."
            ),
        ],
        mistakes=[
            Mistake(
                "integer overflow",
                unconverted_powers,
                Phrase(
                    "Your result is right for floats, but not for large integers. Powers of numpy's integers overflow "
                    "without a warning: 2104⁶ does not fit in 64 bits. Convert `x` to floats first."
                ),
            ),
            Mistake(
                "one power short",
                lambda x, Q: my_powers(x, Q - 1),
                Phrase("Your last column is the power Q − 1. The powers go from 0 to Q, so there are Q + 1 columns."),
            ),
            *misarranged(
                "forgotten intercept",
                lambda Z: Z[:, 1:],
                Phrase("Your result has no column of ones. The powers start at 0, and x⁰ = 1."),
            ),
            *misarranged(
                "highest power first",  # not shown
                lambda Z: Z[:, ::-1],
                Phrase("Your columns are in reverse order. The ones come first, and the power Q comes last."),
            ),
            *misarranged(
                "transposed",
                np.transpose,
                Phrase("Your result has a row for each power. A design matrix has a row for each example."),
            ),
            Mistake(
                "repeated squares",
                lambda x, Q: x.astype(float)[:, None] ** np.r_[0, 2 ** np.arange(Q)],
                Phrase(
                    "Your columns are 1, x, x², x⁴, x⁸, and so on: each is the square of the one before. The next "
                    "power is the one before times x."
                ),
            ),
            Mistake(
                "multiples",
                lambda x, Q: x[:, None] * np.arange(Q + 1),
                Phrase(
                    "Your columns are 0, x, 2x, and so on. We need the powers 1, x, x², and so on. Python writes a "
                    "power with `**`."
                ),
            ),
            Mistake(
                "same power throughout",
                lambda x, Q: x.astype(float)[:, None] ** np.r_[0, [Q] * Q],
                Phrase("After the ones, all your columns hold the power Q. Column j should hold the power j."),
            ),
        ],
    ),
    Exercise(
        "circle_weights",
        "08",
        my_circle,
        circle_cases,
        hints=[
            Phrase("Expand both squares, and collect the terms in the order 1, x₁, x₂, x₁², x₁x₂, x₂²."),
            Phrase("−(x₁ − a)² is −a² + 2ax₁ − x₁², so it adds to three of the weights. No term contains x₁x₂."),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_circle),
                Phrase(
                    "The circle is right, but your score is negative inside it. Every weight has the opposite sign to "
                    "the right one."
                ),
            ),
            Mistake(
                "mirrored centre",
                lambda a, b, r: my_circle(-a, -b, r),
                Phrase(
                    "Your circle has its centre at (−a, −b). In −(x₁ − a)², the minus in front turns −2ax₁ into +2ax₁."
                ),
            ),
            Mistake(
                "factor of 2",
                lambda a, b, r: my_circle(a, b, r) / [1, 2, 2, 1, 1, 1],
                Phrase("The weights of x₁ and x₂ are half what they should be: (x₁ − a)² has the middle term −2ax₁."),
            ),
            Mistake(
                "forgotten intercept",
                lambda a, b, r: np.r_[r**2, my_circle(a, b, r)[1:]],
                Phrase("Your constant term is r². Expanding the squares also gives −a² − b²."),
            ),
            Mistake(
                "radius not squared",
                lambda a, b, r: my_circle(a, b, r**0.5),
                Phrase(
                    "Your constant term has r in place of r². The squared distance from the centre is compared with r²."
                ),
            ),
            Mistake(
                "order of terms",
                lambda a, b, r: my_circle(a, b, r)[[0, 1, 2, 3, 5, 4]],
                Phrase("The last two weights are swapped. In Φ₂, x₁x₂ comes before x₂²."),
            ),
            Mistake(
                "no linear terms",
                lambda a, b, r: my_circle(a, b, r) * [1, 0, 0, 1, 1, 1],
                Phrase(
                    "Your weights of x₁ and x₂ are 0. But (x₁ − a)² is x₁² − 2ax₁ + a²: its middle term gives x₁ a "
                    "weight."
                ),
            ),
            Mistake(
                "difference of squares",
                lambda a, b, r: np.array([r**2 + a**2 + b**2, 0, 0, -1, 0, -1]),
                Phrase("Your weights equal those from x₁² − a² in place of (x₁ − a)². The square is x₁² − 2ax₁ + a²."),
            ),
            Mistake(
                "centred at the origin",
                lambda a, b, r: my_circle(0, 0, r),
                Phrase(
                    "Your circle has its centre at the origin, whatever a and b are. Expand (x₁ − a)² and (x₂ − "
                    "b)²: they change the constant, and give x₁ and x₂ weights."
                ),
            ),
            Mistake(
                "minus on the first term only",
                lambda a, b, r: np.array([r**2 + a**2 + b**2, -2 * a, -2 * b, -1, 0, -1]),
                Phrase(
                    "Your weights have the wrong sign for a², b², 2a and 2b. The minus in front of (x₁ − a)² applies "
                    "to all three of its terms."
                ),
            ),
            Mistake(
                "no cross term",
                lambda a, b, r: np.delete(my_circle(a, b, r), 4),
                Phrase(
                    "Your result has five weights. Φ₂ also has the term x₁x₂, between x₁² and x₂². Its weight here is "
                    "0."
                ),
            ),
            Mistake(
                "weight on the cross term",
                lambda a, b, r: my_circle(a, b, r) - np.eye(6)[4],
                Phrase("Your weight of x₁x₂ is −1. Neither square contains that product, so its weight is 0."),
            ),
        ],
        lab=circle_weights_lab,
    ),
    Exercise(
        "quadratic_classifier",
        "08",
        my_classifier,
        classifier_cases,
        hints=[
            Phrase("Transform `x` and fit. Transform `x_new` in the same way, and take the sign of its scores."),
            Phrase("`polynomial_features(x, 2)` includes the ones, and `least_squares(Z, y).w` gives the weights."),
        ],
        mistakes=[
            Mistake(
                "no transform",
                signs_through(add_intercept),
                Phrase(
                    "Your labels are those of a linear fit to x itself, whose boundary is a straight line. Transform "
                    "both `x` and `x_new` with Φ₂."
                ),
            ),
            Mistake(
                "no cross term",
                signs_through(lambda x: quadratic(x)[:, [0, 1, 2, 3, 5]]),
                Phrase(
                    "Your labels are those of a fit without the product x₁x₂, whose curves cannot be rotated. Φ₂ is 1, "
                    "x₁, x₂, x₁², x₁x₂, x₂²."
                ),
            ),
            Mistake(
                "forgotten intercept",
                signs_through(lambda x: quadratic(x)[:, 1:]),
                Phrase(
                    "Your labels are those of a fit without the column of ones, whose boundary must pass through the "
                    "origin. Φ₂ is 1, x₁, x₂, x₁², x₁x₂, x₂²."
                ),
            ),
            Mistake(
                "scores for labels",
                lambda *args: scores_through(quadratic, *args),
                Phrase("Your result holds the scores. The labels are their signs."),
            ),
            Mistake(
                "label convention",
                lambda *args: my_classifier(*args) > 0,
                Phrase("Your labels are 0 and 1, or False and True. The labels here are −1 and +1."),
            ),
            Mistake(
                "threshold of a half",
                lambda *args: np.sign(scores_through(quadratic, *args) - 0.5),
                Phrase(
                    "Your labels are +1 only for scores above ½. That threshold is for labels of 0 and 1. For labels "
                    "of −1 and +1 it is 0."
                ),
            ),
            Mistake(
                "squares only",
                signs_through(lambda x: quadratic(x)[:, [0, 3, 5]]),
                Phrase(
                    "Your labels are those of a fit to 1, x₁² and x₂², whose curves are centred on the origin. Φ₂ also "
                    "has x₁, x₂ and x₁x₂."
                ),
            ),
            Mistake(
                "degree two only",
                signs_through(lambda x: quadratic(x)[:, [0, 3, 4, 5]]),
                Phrase(
                    "Your labels are those of a fit without x₁ and x₂, whose curves are centred on the origin. Φ₂ has "
                    "every term of degree 2 or less."
                ),
            ),
            Mistake(
                "no squares",
                signs_through(lambda x: quadratic(x)[:, [0, 1, 2, 4]]),
                Phrase("Your labels are those of a fit without x₁² and x₂². Φ₂ is 1, x₁, x₂, x₁², x₁x₂, x₂²."),
            ),
            Mistake(
                "training rows",
                lambda x, y, x_new: my_classifier(x, y, x),
                Phrase(
                    "Your labels are the predictions for the training rows `x`. Fit to `x`, and then predict for "
                    "`x_new`."
                ),
            ),
            Mistake(
                "weights for labels",
                lambda x, y, x_new: least_squares(quadratic(x), y).w,
                Phrase(
                    "Your result holds the six weights. Use them to find the scores of the transformed `x_new`, and "
                    "return their signs."
                ),
            ),
        ],
    ),
    Exercise(
        "centre_and_radius",
        "08",
        my_centre_and_radius,
        weight_cases,
        hints=[
            Phrase("Dividing all the weights by one number does not change the curve. Divide them so that w₃ is −1."),
            Phrase("Then compare them with the weights of Exercise 2. Find a and b first, and then r from w₀."),
        ],
        mistakes=[
            Mistake(
                "not rescaled",
                lambda w: my_centre_and_radius(np.r_[w[:3], -1, 0, -1]),
                Phrase("Your result is correct only if w₃ is −1. First divide all the weights by −w₃."),
            ),
            Mistake(
                "mirrored centre",
                lambda w: my_centre_and_radius(w) * [-1, -1, 1],
                Phrase("Your centre is (−a, −b). If the weight of x₁² is −1, the weight of x₁ is +2a."),
            ),
            Mistake(
                "squared radius",
                lambda w: my_centre_and_radius(w) ** [1, 1, 2],
                Phrase("Your third number is r². Take its square root."),
            ),
            Mistake(
                "factor of 2",
                lambda w: my_centre_and_radius(w * [1, 2, 2, 1, 1, 1]),
                Phrase("Your a and b are twice the correct values. If the weight of x₁² is −1, that of x₁ is 2a."),
            ),
        ],
    ),
]
