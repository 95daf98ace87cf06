"""Exercises of 08_nonlinear_transform."""

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake, times
from course_utils.labs import Frame, Slider, lab
from course_utils.labs.transform.conics import plane, plane_features
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept, polynomial_features
from course_utils.models.regression import least_squares
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look


def my_powers(x: Array, Q: int) -> Array:
    return x.astype(float)[:, None] ** np.arange(Q + 1)


def my_circle(a: float, b: float, r: float) -> Array:
    return np.array([r**2 - a**2 - b**2, 2 * a, 2 * b, -1, 0, -1])


def my_classifier(x: Array, y: Array, x_new: Array) -> Array:
    w = least_squares(polynomial_features(x, 2), y).w
    return np.where(polynomial_features(x_new, 2) @ w > 0, 1, -1)


def power_cases(rng: np.random.Generator) -> Cases:
    small = [(rng.normal(1, 2, N).round(1), Q) for N, Q in [(2, 2), (3, 1), (6, 4), (9, 3)]]
    return [*small, (np.array([2104, 1600, 3000], dtype=np.int64), 6)]


def unconverted_powers(x: Array, Q: int) -> Array:
    return x[:, None] ** np.arange(Q + 1)


def misarranged(name: str, change: Function, diagnosis: str) -> list[Mistake]:
    """A slip alone, and with integer overflow, which a first attempt usually has as well."""
    return [
        Mistake(name, lambda x, Q: change(my_powers(x, Q)), diagnosis),
        Mistake(
            f"{name}, in integers",
            lambda x, Q: change(unconverted_powers(x, Q)),
            f"{diagnosis} Convert `x` to floats too, since powers of integers wrap around.",
        ),
    ]


def circle_cases(rng: np.random.Generator) -> Cases:
    return [
        (1.0, 3.0, 2.0),
        *((float(a), float(b), abs(float(r)) + 0.5) for a, b, r in rng.normal(0, 2, (4, 3)).round(1)),
    ]


def classifier_cases(rng: np.random.Generator) -> Cases:
    cases = []
    for N, new in (8, 4), (20, 30), (40, 50), (60, 60):
        x, x_new = rng.uniform(-2, 2, (N, 2)).round(1), rng.uniform(-2, 2, (new, 2)).round(2)
        a, b = x.T
        cases.append((x, np.where((a - 0.4) ** 2 + a * b + b**2 < 1.6, 1, -1), x_new))
    return cases


def scores_through(transform: Function, x: Array, y: Array, x_new: Array) -> Array:
    return np.asarray(transform(x_new) @ least_squares(transform(x), y).w)


def quadratic(x: Array) -> Array:
    return polynomial_features(x, 2)


def signs_through(transform: Function) -> Function:
    return lambda x, y, x_new: np.sign(scores_through(transform, x, y, x_new))


@lab(
    "Your circle beside the right one",
    a=Slider("centre a", evenly(-1.5, 1.5, 0.1), 0.8),
    b=Slider("centre b", evenly(-1.5, 1.5, 0.1), 0.4),
    r=Slider("radius r", evenly(0.3, 2, 0.1), 1.4),
    presets={"at the origin": {"a": 0, "b": 0, "r": 1}, "in a corner": {"a": -1.4, "b": 1.2, "r": 0.7}},
)
def circle_weights_lab(yours: Function, a: float, b: float, r: float) -> Frame:
    right, mine = (plane_features() @ f(a, b, r) for f in (my_circle, yours))
    panel = plane("x-space").region(mine, look("yours", fill=0.15), "your score > 0")
    panel.contour(right, 0, "fit", "right circle").contour(mine, 0, "yours", "your curve").points(a, b, "best")
    differ = np.mean((right > 0) != (mine > 0))
    if np.allclose(right, mine):
        return Frame("Your weights draw the right circle, and the score is positive inside it.", panel)
    return Frame(
        f"Your scores differ from the right ones. They have the wrong sign on {differ:.0%} of the picture.", panel
    )


EXERCISES = [
    Exercise(
        "columns_of_powers",
        "08",
        my_powers,
        power_cases,
        hints=[
            "`x[:, None]` is a column, and `np.arange(Q + 1)` is a row of exponents. Let them broadcast.",
            "One of the test inputs holds large integers. Convert with `x.astype(float)` before you take powers.",
        ],
        mistakes=[
            Mistake(
                "integer overflow",
                unconverted_powers,
                "This is right for floats, but powers of integers wrap around without a warning: 2104⁶ comes out "
                "negative. Convert `x` to floats first.",
            ),
            Mistake(
                "one power short",
                lambda x, Q: my_powers(x, Q - 1),
                "You stop at the power Q − 1. `range(Q)` leaves out Q itself.",
            ),
            *misarranged(
                "forgotten intercept", lambda Z: Z[:, 1:], "The column of ones is missing. Start the exponents at 0."
            ),
            *misarranged(
                "highest power first",
                lambda Z: Z[:, ::-1],
                "The columns are in reverse order. The ones come first; `np.vander` needs `increasing=True`.",
            ),
            *misarranged(
                "transposed", np.transpose, "You have a row for each power. A design matrix has a row for each example."
            ),
        ],
    ),
    Exercise(
        "circle_weights",
        "08",
        my_circle,
        circle_cases,
        hints=[
            "Multiply out both squares, and collect the terms in the order 1, x₁, x₂, x₁², x₁x₂, x₂².",
            "−(x₁ − a)² is −a² + 2ax₁ − x₁², so it adds to three of the weights. Nothing adds to that of x₁x₂.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_circle),
                "The circle is right, but your score is negative inside it. Change the sign of every weight.",
            ),
            Mistake(
                "mirrored centre",
                lambda a, b, r: my_circle(-a, -b, r),
                "Your centre is at (−a, −b). The minus in front of the square turns −2ax₁ into +2ax₁.",
            ),
            Mistake(
                "factor of 2",
                lambda a, b, r: my_circle(a, b, r) / [1, 2, 2, 1, 1, 1],
                "The weights of x₁ and x₂ are half what they should be: (x₁ − a)² has the middle term −2ax₁.",
            ),
            Mistake(
                "forgotten intercept",
                lambda a, b, r: np.r_[r**2, my_circle(a, b, r)[1:]],
                "The constant is more than r². Multiplying out the squares also leaves −a² − b².",
            ),
            Mistake(
                "radius not squared",
                lambda a, b, r: my_circle(a, b, r**0.5),
                "You compare a squared distance with r. Compare it with r².",
            ),
            Mistake(
                "order of terms",
                lambda a, b, r: my_circle(a, b, r)[[0, 1, 2, 3, 5, 4]],
                "The last two weights are swapped. In Φ₂, x₁x₂ comes before x₂².",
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
            "Transform `x` and fit. Transform `x_new` in the same way, and take the sign of its scores.",
            "`polynomial_features(x, 2)` includes the ones, and `least_squares(Z, y).w` gives the weights.",
        ],
        mistakes=[
            Mistake(
                "no transform",
                signs_through(add_intercept),
                "Your boundary is a straight line: you fit to x itself. Transform both `x` and `x_new`.",
            ),
            Mistake(
                "new inputs not transformed",
                lambda x, y, x_new: np.sign(x_new @ least_squares(quadratic(x), y).w),
                "Your code raises an error, most likely because six weights meet a matrix of another width. `x_new` "
                "must go through the same transform as `x`.",
            ),
            Mistake(
                "no cross term",
                signs_through(lambda x: quadratic(x)[:, [0, 1, 2, 3, 5]]),
                "The product x₁x₂ is missing, so your curves cannot tilt.",
            ),
            Mistake(
                "forgotten intercept",
                signs_through(lambda x: quadratic(x)[:, 1:]),
                "The column of ones is missing, which forces the boundary through the origin.",
            ),
            Mistake(
                "scores for labels",
                lambda *args: scores_through(quadratic, *args),
                "Those are the scores. Return their signs.",
            ),
            Mistake(
                "label convention",
                lambda *args: my_classifier(*args) > 0,
                "You return 0 and 1, or False and True. The labels here are −1 and +1.",
            ),
            Mistake(
                "threshold of a half",
                lambda *args: np.sign(scores_through(quadratic, *args) - 0.5),
                "You cut the scores at ½, which suits labels of 0 and 1. Halfway between −1 and +1 is 0.",
            ),
        ],
    ),
]
