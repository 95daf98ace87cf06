"""Exercises of 06_three_linear_models."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.three_models import banded_square, mistakes_along, square_panel
from course_utils.locale.numbers import counted
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look

MOST_PASSES = 8
LAB_ROWS = 30


def my_error(X: Array, y: Array, w: Array) -> np.floating:
    return np.mean(y * (X @ w) <= 0)


def my_bounds(ys: Array) -> tuple[np.floating, np.floating]:
    return np.mean((ys - 1) ** 2), np.mean(np.log2(1 + np.exp(-ys)))


def my_pass(X: Array, y: Array, w: Array) -> Array:
    for n in range(len(y)):
        if y[n] * (X[n] @ w) <= 0:
            w = w + y[n] * X[n]
    return w


def my_pocket(X: Array, y: Array, passes: int) -> Array:
    w = np.zeros(X.shape[1])
    best, fewest = w, len(y)
    for _ in range(passes):
        for n in range(len(y)):
            if y[n] * (X[n] @ w) <= 0:
                w = w + y[n] * X[n]
                mistakes = np.sum(y * (X @ w) <= 0)
                if mistakes < fewest:
                    best, fewest = w, mistakes
    return best


def noisy_cases(rng: np.random.Generator) -> list[tuple[Array, Array, Array]]:
    """(X, y, w) in whole numbers, so that a score of 0 is exactly 0. The last w is all zeros."""
    cases = []
    for N, d in (5, 1), (7, 2), (12, 2), (20, 3), (40, 3), (25, 2):
        X = add_intercept(rng.integers(-4, 5, (N, d)))
        y = np.where(X[:, 1] + rng.normal(0, 3, N) > 0, 1.0, -1.0)
        cases.append((X, y, rng.integers(-3, 4, d + 1) * float(N != 25) + 0.0))
    return cases


def pocket_cases(rng: np.random.Generator) -> Cases:
    return [(X, y, passes) for (X, y, _), passes in zip(noisy_cases(rng), (1, 2, 3, 5, 8, 8), strict=True)]


def pass_with(
    update: Callable[[Array, float], Array] = lambda x, y: y * x, wrong: Callable[[float], bool] = lambda ys: ys <= 0
) -> Function:
    """One pass of PLA, with another update or another test for a mistake."""

    def one_pass(X: Array, y: Array, w: Array) -> Array:
        for x_n, y_n in zip(X, y, strict=True):
            w = w + update(x_n, y_n) if wrong(y_n * (x_n @ w)) else w
        return w

    return one_pass


def first_mistake_only(X: Array, y: Array, w: Array) -> Array:
    first = np.flatnonzero(y * (X @ w) <= 0)[:1]
    return w + y[first] @ X[first]


def pocket_with(choose: Callable[[Array], int | np.integer], *, by_pass: bool = False) -> Function:
    """The weights that `choose` picks, given the mistakes made after each row or after each pass."""

    def solve(X: Array, y: Array, passes: int) -> Array:
        path: list[Array] = [np.zeros(X.shape[1])]
        for n in list(range(len(y))) * passes:
            path.append(my_pass(X[n : n + 1], y[n : n + 1], path[-1]))
        seen = np.array(path[:: len(y) if by_pass else 1])
        return seen[choose(mistakes_along(seen, X, y))]

    return solve


def only_improving(X: Array, y: Array, passes: int) -> Array:
    w: Array = np.zeros(X.shape[1])
    for n in list(range(len(y))) * passes:
        moved = my_pass(X[n : n + 1], y[n : n + 1], w)
        w = moved if my_error(X, y, moved) < my_error(X, y, w) else w
    return w


@lab(
    "Your perceptron beside the right one",
    passes=Slider("passes", range(1, MOST_PASSES + 1), 4),
    margin=Slider("margin", evenly(0, 0.5, 0.02), 0.04),
    presets={"one pass": {"passes": 1}, "wide margin": {"margin": 0.5}},
)
def pass_lab(yours: Function, passes: int, margin: float, seed: int) -> Frame:
    X, y = banded_square(LAB_ROWS, 0, margin, seed)
    plane = square_panel("The boundary after the last pass").classes(X[:, 1:], y)
    curve = Panel("pass", "mistakes", (0, MOST_PASSES), (-1, LAB_ROWS + 1), title="Mistakes after each pass")
    paths = []
    for one_pass, style, label in (
        (my_pass, look("third", dashes=(), width=4.5, size=11), "right"),
        (yours, look("yours", width=2), "yours"),
    ):
        path = np.zeros((passes + 1, 3))
        for k in range(passes):
            path[k + 1] = one_pass(X, y, path[k])
        plane.boundary(path[-1], style)
        curve.trail(range(passes + 1), mistakes_along(path, X, y), style, label)
        paths.append(path)
    right, mine = (int(mistakes_along(path[-1], X, y)) for path in paths)
    verdict = "The weights are the same." if np.allclose(paths[0], paths[1]) else "The weights differ."
    done = counted(passes, "pass", "passes")
    return Frame(f"{verdict} After {done}, PLA gets {right} of {LAB_ROWS} wrong; yours gets {mine}.", plane, curve)


ON_THE_LINE = "A score of exactly 0 counts as a mistake, so test `<= 0` and not `< 0`."

EXERCISES = [
    Exercise(
        "zero_one_error",
        "06",
        my_error,
        noisy_cases,
        hints=[
            "An example is a mistake when its signed score ys is not positive.",
            "`y * (X @ w) <= 0` is an array of True and False, and its mean is the share of True.",
        ],
        mistakes=[
            Mistake(
                "accuracy",
                lambda X, y, w: 1 - my_error(X, y, w),
                "That is the share that is classified correctly. The error is the rest.",
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: len(y) * my_error(X, y, w),
                "That is the number of mistakes. Divide it by N.",
            ),
            Mistake(
                "boundary counted as right",
                lambda X, y, w: np.mean(y * (X @ w) < 0),
                f"{ON_THE_LINE} Otherwise w = 0 would be a perfect classifier.",
            ),
            Mistake(
                "boundary given to a class",
                lambda X, y, w: np.mean(np.where(X @ w > 0, 1, -1) != y),
                "You predict −1 for a score of exactly 0. Here that is a mistake whatever the label: test ys ≤ 0.",
            ),
            Mistake(
                "label convention",
                lambda X, y, w: np.mean((X @ w > 0) != y),
                "You compare True and False, which are 1 and 0, with labels of ±1. No −1 can ever match.",
            ),
        ],
    ),
    Exercise(
        "error_bounds",
        "06",
        my_bounds,
        lambda rng: [(rng.normal(0.5, 1.5, N).round(1),) for N in (3, 5, 12, 30)],
        hints=[
            "Each error must be scaled so that it equals 1 at ys = 0.",
            "They are the means of `(ys - 1) ** 2` and of `np.log2(1 + np.exp(-ys))`.",
        ],
        mistakes=[
            Mistake(
                "natural logarithm",
                lambda ys: (my_bounds(ys)[0], my_bounds(ys)[1] * np.log(2)),
                "With the natural logarithm, a mistake at ys = 0 costs only 0.69, so it is no bound. Divide by ln 2.",
            ),
            Mistake(
                "kept the half",
                lambda ys: (my_bounds(ys)[0] / 2, my_bounds(ys)[1]),
                "With the ½, a mistake at ys = 0 costs only 0.5, so the squared error is no bound. Leave the ½ out.",
            ),
            Mistake(
                "neither rescaled",
                lambda ys: (my_bounds(ys)[0] / 2, my_bounds(ys)[1] * np.log(2)),
                "Those are the costs that the solvers minimise. To be bounds, both errors must equal 1 at ys = 0.",
            ),
            Mistake(
                "flipped sign",
                lambda ys: (my_bounds(ys)[0], my_bounds(-ys)[1]),
                "Your cross-entropy charges for being right. The exponent is −ys.",
            ),
            Mistake(
                "sum for mean",
                lambda ys: tuple(len(ys) * bound for bound in my_bounds(ys)),
                "Those bound the number of mistakes. For the share of mistakes, take means.",
            ),
        ],
    ),
    Exercise(
        "perceptron_pass",
        "06",
        my_pass,
        noisy_cases,
        hints=[
            "Loop over the rows. Test each with the weights as they are by then, and leave them alone if it is right.",
            "Row n is a mistake if `y[n] * (X[n] @ w) <= 0`. The update is `w = w + y[n] * X[n]`.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                pass_with(lambda x, y: -y * x),
                "Your update makes the mistake worse. Add yx: that raises this example's ys by ‖x‖².",
            ),
            Mistake(
                "never starts",
                pass_with(wrong=lambda ys: ys < 0),
                f"{ON_THE_LINE} Otherwise PLA never leaves w = 0.",
            ),
            Mistake(
                "forgotten label",
                pass_with(lambda x, y: x),
                "You always add x. For a negative example the score must fall, so multiply x by its label.",
            ),
            Mistake(
                "forgotten intercept",
                pass_with(lambda x, y: y * np.r_[0, x[1:]]),
                "The intercept never moves. It is updated like any weight, with x₀ = 1.",
            ),
            Mistake(
                "every row",
                pass_with(wrong=lambda ys: True),
                "You update on every row. PLA moves only when the row is a mistake.",
            ),
            Mistake(
                "all at once",
                lambda X, y, w: w + (y * (y * (X @ w) <= 0)) @ X,
                "You find all the mistakes with the old weights. Test each row with the weights as they are by then.",
            ),
            Mistake(
                "first mistake only",
                first_mistake_only,
                "You stop at the first mistake. Look for a `return` or a `break` inside the loop.",
            ),
        ],
        lab=pass_lab,
    ),
    Exercise(
        "pocket_algorithm",
        "06",
        my_pocket,
        pocket_cases,
        hints=[
            "Keep two sets of weights: `w`, which PLA moves, and `best`, which only watches.",
            "After each update, count the mistakes of `w` on all the rows. If they are fewer than ever, store `w`.",
        ],
        mistakes=[
            Mistake(
                "last weights",
                pocket_with(lambda mistakes: -1),
                "Those are PLA's last weights. Either you return `w`, or `w += …` is changing the very array that is "
                "in the pocket: write `w = w + …`, or store `w.copy()`.",
            ),
            Mistake(
                "never starts",
                lambda X, y, passes: np.zeros(X.shape[1]),
                f"Those are the starting weights. {ON_THE_LINE} Otherwise w = 0 looks perfect, and is never replaced.",
            ),
            Mistake(
                "latest of equals",
                pocket_with(lambda mistakes: -1 - mistakes[::-1].argmin()),
                "You replace the pocket on a tie. Those weights are as good, but this exercise keeps the earliest.",
            ),
            Mistake(
                "once a pass",
                pocket_with(np.argmin, by_pass=True),
                "You look only at the end of each pass, and miss better weights on the way. Count after every update.",
            ),
            Mistake(
                "only improving updates",
                only_improving,
                "You undo every update that does not help, and so get stuck. PLA must wander on; only the pocket is "
                "choosy.",
            ),
        ],
    ),
]
