"""Exercises of 02_gradient_descent: their hints, and the usual mistakes."""

import numpy as np

from course_utils.exercises.chapters import regression_cases
from course_utils.exercises.chapters.ch02.lab import step_lab
from course_utils.exercises.chapters.ch02.solutions import (
    my_limit,
    my_sgd,
    my_step,
    my_unscale,
    scaling_cases,
    sgd_cases,
    step_cases,
)
from course_utils.exercises.exercise import Exercise, Function, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array
from course_utils.models.losses import SQUARED


def step_in_turn(X: Array, y: Array, w: Array, lr: float) -> Array:
    w = w.copy()
    for j in range(len(w)):
        w[j] = my_step(X, y, w, lr)[j]
    return w


def passes_of(step: Function, X: Array, y: Array, lr: float, passes: int, start: Array | None = None) -> Array:
    w = np.zeros(X.shape[1]) if start is None else start
    for n in list(range(len(y))) * passes:
        w = step(X[n : n + 1], y[n : n + 1], w, lr)
    return w


def passes_in_batch(X: Array, y: Array, lr: float, passes: int) -> Array:
    w: Array = np.zeros(X.shape[1])
    for _ in range(passes):
        w = my_step(X, y, w, lr)
    return w


UPHILL = Phrase(
    "Each of your steps has the wrong sign, so it raises the cost. Descent subtracts the gradient, "
    "and the gradient contains the prediction minus the label."
)


DOUBLED = Phrase(
    "Your steps are twice as long as they should be. In the gradient, the 2 from the square cancels the ½ in the loss."
)


IN_TURN = Phrase(
    "Your result equals that of updating the weights one after another, each with the earlier ones already changed. "
    "Compute the whole gradient first, and then change all the weights together."
)


EXERCISES = [
    Exercise(
        "descent_step",
        "02",
        my_step,
        step_cases,
        hints=[
            Phrase("You need two lines. Compute the gradient at `w`, and then the new weights."),
            Phrase("The gradient is `X.T @ (X @ w - y) / len(y)`. The cost rises in that direction."),
        ],
        mistakes=[
            Mistake("flipped sign", lambda X, y, w, lr: my_step(X, y, w, -lr), UPHILL),
            Mistake(
                "sum for mean",
                lambda X, y, w, lr: my_step(X, y, w, lr * len(y)),
                Phrase("Your step is N times too long: the gradient of J is a mean over the examples, not a sum."),
            ),
            Mistake("factor of 2", lambda X, y, w, lr: my_step(X, y, w, 2 * lr), DOUBLED),
            Mistake(
                "half left in",
                lambda X, y, w, lr: my_step(X, y, w, lr / 2),
                Phrase(
                    "Your step is half as long as it should be. The ½ in the loss is cancelled by the 2 from the "
                    "square."
                ),
            ),
            Mistake("one at a time", step_in_turn, IN_TURN),
            Mistake(
                "no learning rate",
                lambda X, y, w, lr: my_step(X, y, w, 1),
                Phrase(
                    "Your step is the whole gradient, as if the learning rate were 1. The step is `lr` times the "
                    "gradient."
                ),
            ),
            Mistake(
                "returns the move",
                lambda X, y, w, lr: my_step(X, y, w, lr) - w,
                Phrase("Your result is the step, −η∇J. The new weights are `w` plus that step."),
            ),
            Mistake(
                "cost for gradient",
                lambda X, y, w, lr: w - lr * SQUARED.cost(X, y, w),
                Phrase(
                    "Every weight falls by η times the cost J. The cost is one number and gives no direction. Descent "
                    "uses its gradient, which has one entry for each weight."
                ),
            ),
            Mistake(
                "residual for gradient",
                lambda X, y, w, lr: w - lr * np.mean(X @ w - y),
                Phrase(
                    "Every weight changes by the same amount, η times the mean residual. For weight j, the update "
                    "multiplies each residual by feature j."
                ),
            ),
            Mistake(
                "returns the gradient",
                lambda X, y, w, lr: w - my_step(X, y, w, 1),
                Phrase("Your result is the gradient. The new weights are `w` minus `lr` times the gradient."),
            ),
            Mistake(
                "fixed length",
                lambda X, y, w, lr: my_step(X, y, w, lr / np.linalg.norm(w - my_step(X, y, w, 1))),
                Phrase(
                    "Your step has the right direction, but its length is always η. Here the step is η times the "
                    "gradient, so it becomes shorter near the minimum."
                ),
            ),
            Mistake(
                "stochastic pass",
                lambda X, y, w, lr: passes_of(my_step, X, y, lr, 1, w),
                Phrase(
                    "Your result equals a pass of SGD, with an update after each row. Batch descent makes one update, "
                    "with the mean gradient of all the rows."
                ),
            ),
            Mistake(
                "Newton step",
                lambda X, y, w, lr: w - lr * (w - np.linalg.lstsq(X, y)[0]),
                Phrase(
                    "Your step points directly at the least-squares weights, as Newton's method does. Gradient "
                    "descent uses only the gradient at `w`, with no inverse."
                ),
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
            Phrase(
                "The limit depends on the largest curvature of the cost. The curvatures are the eigenvalues of the "
                "Hessian."
            ),
            Phrase("H is `X.T @ X / len(X)`, and `np.linalg.eigvalsh(H)` gives its eigenvalues, smallest first."),
        ],
        mistakes=[
            Mistake(
                "sum for mean",
                lambda X: my_limit(X) / len(X),
                Phrase(
                    "Your result is N times too small. It is the limit for a cost that is a sum. J is a mean, so its "
                    "Hessian is XᵀX divided by N."
                ),
            ),
            Mistake(
                "factor of 2",
                times(0.5, my_limit),
                Phrase(
                    "Your result is half the limit. At this rate the steps begin to overshoot the minimum, but "
                    "descent still converges up to twice this rate."
                ),
            ),
            Mistake(
                "returns the curvature",
                lambda X: 2 / my_limit(X),
                Phrase("Your result is the largest eigenvalue of the Hessian. The limit is 2 divided by it."),
            ),
            Mistake(
                "largest entry",
                lambda X: 2 / (X.T @ X / len(X)).max(),
                Phrase(
                    "Your result is 2 divided by the largest entry of the Hessian. The curvatures are its eigenvalues, "
                    "not its entries: see `np.linalg.eigvalsh`."
                ),
            ),
            Mistake(
                "smallest eigenvalue",
                lambda X: 2 / np.linalg.eigvalsh(X.T @ X / len(X))[0],
                Phrase(
                    "Your result is 2 divided by the smallest eigenvalue of the Hessian. Descent diverges first along "
                    "the direction of largest curvature, so use the largest."
                ),
            ),
            Mistake(
                "trace",
                lambda X: 2 * len(X) / np.sum(X**2),
                Phrase(
                    "Your result is 2 divided by the sum of the Hessian's eigenvalues, its trace. That rate is safe, "
                    "but the limit depends on the largest eigenvalue alone."
                ),
            ),
            Mistake(
                "fastest rate",
                lambda X: 2 / np.linalg.eigvalsh(X.T @ X / len(X))[[0, -1]].sum(),
                Phrase(
                    "Your result is 2 divided by the sum of the smallest and the largest eigenvalue. That rate "
                    "converges fastest. The limit depends on the largest eigenvalue alone."
                ),
            ),
            Mistake(
                "singular value",
                lambda X: 2 / np.linalg.norm(X, 2),
                Phrase(
                    "Your result is 2 divided by the largest singular value of X. The curvatures are the eigenvalues "
                    "of XᵀX/N: the squared singular values, divided by N."
                ),
            ),
            Mistake(
                "singular value over N",
                lambda X: 2 * len(X) / np.linalg.norm(X, 2),
                Phrase(
                    "Your result is 2N divided by the largest singular value of X. The eigenvalues of XᵀX are the "
                    "squares of the singular values."
                ),
            ),
            Mistake(
                "condition number",
                lambda X: 2 / np.linalg.cond(X.T @ X),
                Phrase(
                    "Your result is 2 divided by the condition number of the Hessian. That number says how slow "
                    "descent is. The limit depends on the largest eigenvalue alone."
                ),
            ),
        ],
    ),
    Exercise(
        "original_units",
        "02",
        my_unscale,
        scaling_cases,
        hints=[
            Phrase("Put z = (x − mean) / scale into v₀ + v₁z, and collect the terms with x and those without."),
            Phrase(
                "Each feature's weight is divided by its scale. Then subtract from the intercept each new weight "
                "times its feature's mean."
            ),
        ],
        mistakes=[
            Mistake(
                "forgotten intercept",
                lambda v, mean, scale: np.r_[v[0], v[1:] / scale],
                Phrase(
                    "The features' weights are right, but your intercept is still v₀. That is the prediction at the "
                    "mean. The new intercept is the prediction at x = 0."
                ),
            ),
            Mistake(
                "flipped sign",
                lambda v, mean, scale: my_unscale(v, -mean, scale),
                Phrase(
                    "The correction to your intercept has the wrong sign. z contains x minus the mean, so the "
                    "correction is subtracted."
                ),
            ),
            Mistake(
                "old slopes in the intercept",
                lambda v, mean, scale: np.r_[v[0] - v[1:] @ mean, v[1:] / scale],
                Phrase(
                    "The features' weights are right, but your intercept equals v₀ − Σ vⱼ × meanⱼ. Each vⱼ in that sum "
                    "must be divided by its scale too."
                ),
            ),
            Mistake(
                "multiplied by the scale",
                lambda v, mean, scale: my_unscale(v, mean, 1 / scale),
                Phrase(
                    "Your features' weights are vⱼ times the scale. z is x − mean divided by the scale, so the weight "
                    "of x is vⱼ divided by the scale."
                ),
            ),
            Mistake(
                "weights treated as data",
                lambda v, mean, scale: np.r_[v[0], v[1:] * scale + mean],
                Phrase(
                    "Your features' weights are vⱼ × scale + mean. That converts standardised data, but not weights. "
                    "Put z = (x − mean) / scale into the prediction, and collect the terms."
                ),
            ),
            Mistake(
                "weights standardised",
                lambda v, mean, scale: np.r_[v[0], (v[1:] - mean) / scale],
                Phrase(
                    "Your features' weights are (vⱼ − mean) / scale. That standardises data, but not weights. Put z = "
                    "(x − mean) / scale into the prediction, and collect the terms."
                ),
            ),
            Mistake(
                "multiplied, intercept kept",
                lambda v, mean, scale: np.r_[v[0], v[1:] * scale],
                Phrase(
                    "Your features' weights are vⱼ times the scale, and your intercept is still v₀. Put z = (x − mean) "
                    "/ scale into the prediction: the scale divides, and the mean changes the intercept."
                ),
            ),
            Mistake(
                "no weights in the intercept",
                lambda v, mean, scale: np.r_[v[0] - np.sum(mean / scale), v[1:] / scale],
                Phrase(
                    "The features' weights are right, but your intercept equals v₀ − Σ meanⱼ / scaleⱼ. Each term of "
                    "that sum must be multiplied by its weight vⱼ."
                ),
            ),
        ],
    ),
    Exercise(
        "stochastic_descent",
        "02",
        my_sgd,
        sgd_cases,
        hints=[
            Phrase(
                "You need two loops: over the passes, and inside it over the rows. `w` is set to zeros once, "
                "before both."
            ),
            Phrase(
                "For one example the residual is a number, `y[n] - w @ X[n]`. The update adds `lr` times the "
                "residual times `X[n]`."
            ),
        ],
        mistakes=[
            Mistake("flipped sign", lambda X, y, lr, passes: my_sgd(X, y, -lr, passes), UPHILL),
            Mistake("factor of 2", lambda X, y, lr, passes: my_sgd(X, y, 2 * lr, passes), DOUBLED),
            Mistake(
                "divided by N",
                lambda X, y, lr, passes: my_sgd(X, y, lr / len(y), passes),
                Phrase(
                    "Your steps are N times too short. Each step uses the gradient of one example's loss, so it has no "
                    "factor 1/N."
                ),
            ),
            Mistake(
                "one pass",
                lambda X, y, lr, passes: my_sgd(X, y, lr, 1),
                Phrase(
                    "Your result is the weights after one pass, whatever `passes` is. Each pass should continue from "
                    "the weights of the pass before."
                ),
            ),
            Mistake(
                "residual for gradient",
                lambda *args: passes_of(lambda X, y, w, lr: w - lr * (X @ w - y), *args),
                Phrase(
                    "Every weight changes by the same amount. The gradient of one example's loss is minus its "
                    "residual times its row of `X`."
                ),
            ),
            Mistake("one at a time", lambda *args: passes_of(step_in_turn, *args), IN_TURN),
            Mistake(
                "batch descent",
                passes_in_batch,
                Phrase("Your result equals batch descent, with one update in each pass. SGD updates after every row."),
            ),
            Mistake(
                "summed batch",
                lambda X, y, lr, passes: passes_in_batch(X, y, lr * len(y), passes),
                Phrase(
                    "Your result equals that of computing every residual of a pass with the weights from the start of"
                    " that pass. In SGD, each row uses the weights from the update before it."
                ),
            ),
            Mistake(
                "whole gradient for each row",
                lambda X, y, lr, passes: passes_in_batch(X, y, lr, passes * len(y)),
                Phrase(
                    "Your result equals N steps of batch descent in each pass. A step of SGD uses the gradient of one "
                    "row only."
                ),
            ),
            Mistake(
                "one row in each pass",
                lambda X, y, lr, passes: my_sgd(X[:passes], y[:passes], lr, 1),
                Phrase("Your result equals `passes` updates in all. One pass visits every row, so it has N updates."),
            ),
            Mistake(
                "loops exchanged",
                lambda X, y, lr, passes: my_sgd(X.repeat(passes, axis=0), y.repeat(passes), lr, 1),
                Phrase(
                    "Your result equals that of using each row `passes` times before the next row. A pass visits every "
                    "row once, and then the next pass starts."
                ),
            ),
        ],
    ),
]
