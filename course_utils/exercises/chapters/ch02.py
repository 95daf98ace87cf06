"""Exercises of 02_gradient_descent."""

from typing import Any

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake, regression_cases, times
from course_utils.labs import Frame, Slider, Toggle, lab
from course_utils.labs.bowl import Bowl
from course_utils.labs.descent import MOST_STEPS, car_problem, descent_panels
from course_utils.locale.numbers import counted, number
from course_utils.models.checks import Array
from course_utils.models.descent import gradient_descent
from course_utils.models.losses import SQUARED
from course_utils.scene.controls import decades
from course_utils.scene.looks import look


def my_step(X: Array, y: Array, w: Array, lr: float) -> Array:
    gradient = X.T @ (X @ w - y) / len(y)
    return w - lr * gradient


def my_limit(X: Array) -> float:
    H = X.T @ X / len(X)
    return 2 / np.linalg.eigvalsh(H).max()


def my_unscale(v: Array, mean: Array, scale: Array) -> Array:
    slopes = v[1:] / scale
    intercept = v[0] - slopes @ mean
    return np.concatenate([[intercept], slopes])


def my_sgd(X: Array, y: Array, lr: float, passes: int) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(passes):
        for x_n, y_n in zip(X, y, strict=True):
            w = w - lr * (w @ x_n - y_n) * x_n
    return w


def step_cases(rng: np.random.Generator) -> Cases:
    return [(*case, lr) for case, lr in zip(regression_cases(rng), (0.1, 0.05, 0.2, 0.01, 0.03), strict=True)]


def scaling_cases(rng: np.random.Generator) -> Cases:
    return [
        (rng.normal(0, 5, d + 1).round(1), rng.normal(50, 20, d).round(), rng.uniform(2, 9, d).round())
        for d in (1, 2, 3, 5)
    ]


def sgd_cases(rng: np.random.Generator) -> Cases:
    return [(X, y, 0.02, passes) for (X, y, _), passes in zip(regression_cases(rng), (1, 2, 3, 4, 2), strict=True)]


def step_in_turn(X: Array, y: Array, w: Array, lr: float) -> Array:
    w = w.copy()
    for j in range(len(w)):
        w[j] = my_step(X, y, w, lr)[j]
    return w


def passes_of(step: Any, X: Array, y: Array, lr: float, passes: int) -> Array:
    w = np.zeros(X.shape[1])
    for n in list(range(len(y))) * passes:
        w = step(X[n : n + 1], y[n : n + 1], w, lr)
    return w


@lab(
    "Your descent beside the right one",
    lr=Slider("learning rate η", decades(0.01, 2), 0.4),
    steps=Slider("steps", range(1, MOST_STEPS + 1), 20),
    scaled=Toggle("standardise the feature"),
    presets={"short steps": {"lr": 0.05}, "long steps": {"lr": 0.8}},
)
def step_lab(yours: Function, lr: float, steps: int, scaled: bool) -> Frame:
    X, y = car_problem(392, scaled)
    bowl, right = Bowl(X, y), gradient_descent(SQUARED, X, y, lr=lr, steps=steps, tol=0).path
    mine = [np.zeros(2)]
    for _ in range(steps):
        mine.append(yours(X, y, mine[-1], lr))
    weights, costs = descent_panels(bowl)
    for path, style, label in (
        (right, look("path", size=7), "right steps"),
        (np.array(mine), look("yours", size=5, width=1.4), "your steps"),
    ):
        weights.trail(path[:, 0], path[:, 1], style)
        costs.trail(range(len(path)), bowl.excess(path), style, label)
    bowl.mark_bottom(weights.points(0, 0, "start", "start"))
    verdict = "The two paths are the same." if np.allclose(mine, right) else "The paths part."
    ours, theirs = (number(float(bowl.lowest + bowl.excess(path[-1]))) for path in (right, mine))
    return Frame(
        f"{verdict} After {counted(steps, 'step')} the cost should be {ours}; yours is {theirs}.", weights, costs
    )


UPHILL = "You are walking uphill. Subtract the gradient, in which the residual is prediction minus target."
DOUBLED = "Your steps are twice as long as they should be. The 2 from the square is cancelled by the ½ in the loss."
IN_TURN = (
    "You update the weights one at a time, so each later one uses a residual that the earlier ones have already "
    "changed. Work out the whole gradient first, then move all the weights together."
)

EXERCISES = [
    Exercise(
        "descent_step",
        "02",
        my_step,
        step_cases,
        hints=[
            "Two lines will do: the gradient at w, then the move.",
            "The gradient is `X.T @ (X @ w - y) / len(y)`. It points uphill.",
        ],
        mistakes=[
            Mistake("flipped sign", lambda X, y, w, lr: my_step(X, y, w, -lr), UPHILL),
            Mistake(
                "sum for mean",
                lambda X, y, w, lr: my_step(X, y, w, lr * len(y)),
                "Your step is N times too long: the gradient of J is a mean over the examples, not a sum.",
            ),
            Mistake("factor of 2", lambda X, y, w, lr: my_step(X, y, w, 2 * lr), DOUBLED),
            Mistake(
                "half left in",
                lambda X, y, w, lr: my_step(X, y, w, lr / 2),
                "Your step is half as long as it should be. The ½ in the loss is cancelled by the 2 from the square.",
            ),
            Mistake("one at a time", step_in_turn, IN_TURN),
            Mistake("no learning rate", lambda X, y, w, lr: my_step(X, y, w, 1), "You never multiply by `lr`."),
            Mistake(
                "returns the move",
                lambda X, y, w, lr: my_step(X, y, w, lr) - w,
                "That is the move itself. Add it to `w`, and return the new weights.",
            ),
        ],
        lab=step_lab,
    ),
    Exercise(
        "learning_rate_limit",
        "02",
        my_limit,
        lambda rng: [(X,) for X, _, _ in regression_cases(rng)],
        hints=[
            "The limit is set by the steepest direction of the bowl, and the Hessian holds the curvatures.",
            "H is `X.T @ X / len(X)`, and `np.linalg.eigvalsh(H)` gives its eigenvalues, smallest first.",
        ],
        mistakes=[
            Mistake(
                "sum for mean",
                lambda X: my_limit(X) / len(X),
                "That is N times too small. It is the limit for the summed cost; our Hessian is XᵀX divided by N.",
            ),
            Mistake(
                "factor of 2",
                times(0.5, my_limit),
                "That is half the limit: the rate at which steps begin to overshoot. They converge up to twice it.",
            ),
            Mistake(
                "returns the curvature",
                lambda X: 2 / my_limit(X),
                "That is the largest curvature itself. The limit is 2 divided by it.",
            ),
            Mistake(
                "largest entry",
                lambda X: 2 / (X.T @ X / len(X)).max(),
                "You used the largest entry of H. The curvatures are its eigenvalues: see `np.linalg.eigvalsh`.",
            ),
            Mistake(
                "smallest eigenvalue",
                lambda X: 2 / np.linalg.eigvalsh(X.T @ X / len(X))[0],
                "You used the smallest eigenvalue. The steepest direction goes unstable first, so use the largest.",
            ),
        ],
    ),
    Exercise(
        "original_units",
        "02",
        my_unscale,
        scaling_cases,
        hints=[
            "Put z = (x − mean) / scale into v₀ + v₁z, and collect the terms with x and those without.",
            "Each slope is divided by its scale. The intercept then loses each new slope times its feature's mean.",
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                lambda v, mean, scale: np.r_[v[0], v[1:] / scale],
                "The slopes are right, but the intercept changes too: v₀ is the prediction at the mean, not at x = 0.",
            ),
            Mistake(
                "flipped sign",
                lambda v, mean, scale: my_unscale(v, -mean, scale),
                "The intercept moves the wrong way. z has x minus the mean in it, so the correction is subtracted.",
            ),
            Mistake(
                "old slopes in the intercept",
                lambda v, mean, scale: np.r_[v[0] - v[1:] @ mean, v[1:] / scale],
                "The intercept's correction uses the old slopes. Divide them by the scale first.",
            ),
            Mistake(
                "multiplied by the scale",
                lambda v, mean, scale: my_unscale(v, mean, 1 / scale),
                "You multiplied by the scale. A slope per standard deviation must be divided by it.",
            ),
        ],
    ),
    Exercise(
        "stochastic_descent",
        "02",
        my_sgd,
        sgd_cases,
        hints=[
            "You need two loops: over the passes, and inside it over the rows. `w` is set to zeros once, before both.",
            "For one example the residual is a number, `w @ X[n] - y[n]`, and the gradient is that times `X[n]`.",
        ],
        mistakes=[
            Mistake("flipped sign", lambda X, y, lr, passes: my_sgd(X, y, -lr, passes), UPHILL),
            Mistake("factor of 2", lambda X, y, lr, passes: my_sgd(X, y, 2 * lr, passes), DOUBLED),
            Mistake(
                "divided by N",
                lambda X, y, lr, passes: my_sgd(X, y, lr / len(y), passes),
                "Your steps are N times too short. Each uses one example, so there is no mean to take: drop the 1/N.",
            ),
            Mistake(
                "one pass",
                lambda X, y, lr, passes: my_sgd(X, y, lr, 1),
                "Only one pass counts. Look for a `return` inside the loop, or a `w` that is reset on each pass.",
            ),
            Mistake(
                "residual for gradient",
                lambda *args: passes_of(lambda X, y, w, lr: w - lr * (X @ w - y), *args),
                "Every weight moves by the same amount. The gradient is the residual times the row `X[n]`.",
            ),
            Mistake("one at a time", lambda *args: passes_of(step_in_turn, *args), IN_TURN),
            Mistake(
                "batch descent",
                lambda X, y, lr, passes: gradient_descent(SQUARED, X, y, lr=lr, steps=passes, tol=0).w,
                "That is batch descent, with one update a pass. SGD updates after every row.",
            ),
        ],
    ),
]
