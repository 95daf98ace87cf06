"""Exercises of 05_logistic_regression."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake, regression_cases, times
from course_utils.labs import Frame, Slider, lab
from course_utils.labs.logistic import cloud_panels, costs_along, two_clouds
from course_utils.locale.numbers import counted, number
from course_utils.models.checks import Array
from course_utils.models.descent import gradient_descent
from course_utils.models.losses import CROSS_ENTROPY, sigmoid
from course_utils.scene.controls import decades, evenly
from course_utils.scene.looks import look

MOST_STEPS = 40


def my_risk(features: Array, w: Array) -> Array:
    s = w[0] + features @ w[1:]
    return 1 / (1 + np.exp(-s))


def my_cost(X: Array, y: Array, w: Array) -> np.floating:
    p = sigmoid(X @ w)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def my_safe_loss(s: Array, y: Array) -> Array:
    t = -y * s
    return np.maximum(t, 0) + np.log(1 + np.exp(-np.abs(t)))


def my_gradient(X: Array, y: Array, w: Array) -> Array:
    slopes = -y * sigmoid(-y * (X @ w))
    return X.T @ slopes / len(y)


def my_newton(X: Array, y: Array, lam: float) -> Array:
    N, D = X.shape
    w = np.zeros(D)
    for _ in range(20):
        p = sigmoid(X @ w)
        gradient = (X.T @ (p - y) + lam * w) / N
        H = ((X.T * (p * (1 - p))) @ X + lam * np.eye(D)) / N
        w = w - np.linalg.solve(H, gradient)
    return w


def labelled_cases(rng: np.random.Generator, negative: float) -> list[tuple[Array, Array, Array]]:
    """(X, y, w) with both labels in every y, and scores too small to overflow."""
    return [
        (X, rng.permutation(np.resize([1.0, negative, negative], len(X))), (w / 4).round(1))
        for X, _, w in regression_cases(rng)
    ]


def score_cases(rng: np.random.Generator) -> Cases:
    ordinary = [(rng.normal(0, 2, N).round(1), np.resize([1.0, -1.0], N)) for N in (3, 6)]
    extreme = [(np.array([size, size, -size, -size]), np.array([1.0, -1, 1, -1])) for size in (1000.0, 1e6)]
    return [*ordinary, *extreme]


def patched_loss(constant: float) -> Function:
    return lambda s, y: -np.log(sigmoid(y * s) + constant)


def newton_cases(rng: np.random.Generator) -> Cases:
    return [(X, y, lam) for (X, y, _), lam in zip(labelled_cases(rng, 0), (2.0, 3.0, 0.5, 1.0, 5.0), strict=True)]


def newton_with(
    *, steps: int = 20, pull: float = 1, bend: Callable[[Array], Array] = lambda p: p * (1 - p)
) -> Function:
    """The solution, with another number of steps, another factor on the gradient's penalty or another curvature."""

    def solve(X: Array, y: Array, lam: float) -> Array:
        w = np.zeros(X.shape[1])
        for _ in range(steps):
            p = sigmoid(X @ w)
            w = w - np.linalg.solve((X.T * bend(p)) @ X + lam * np.eye(len(w)), X.T @ (p - y) + pull * lam * w)
        return w

    return solve


@lab(
    "Descent with your gradient",
    lr=Slider("learning rate η", decades(0.01, 3), 0.5),
    steps=Slider("steps", range(1, MOST_STEPS + 1), 20),
    overlap=Slider("overlap", evenly(0.2, 2, 0.1), 1),
    presets={"first step": {"steps": 1}, "long steps": {"lr": 2, "steps": MOST_STEPS}},
)
def gradient_lab(yours: Function, lr: float, steps: int, overlap: float) -> Frame:
    X, y = two_clouds(100, overlap, 0)
    right, mine = gradient_descent(CROSS_ENTROPY, X, y, lr=lr, steps=steps, tol=0).path, np.zeros((steps + 1, 3))
    for step in range(steps):
        mine[step + 1] = mine[step] - lr * yours(X, y, mine[step])
    plane, curve = cloud_panels("Where p = ½", MOST_STEPS)
    plane.classes(X[:, 1:], y)
    ends = []
    for path, style, label in (right, look("second", dashes=(), width=4), "right"), (mine, look("yours"), "yours"):
        costs = costs_along(path, X, y)
        plane.boundary(path[-1], style)
        curve.line(range(steps + 1), costs, style, label).points(steps, costs[-1], style, pin=True)
        ends.append(number(costs[-1]))
    verdict = "The two descents are the same." if np.allclose(mine, right) else "The descents part."
    sentence = f"{verdict} After {counted(steps, 'step')} the cost should be {ends[0]}; yours is {ends[1]}."
    return Frame(sentence, plane, curve)


EXERCISES = [
    Exercise(
        "logistic_probability",
        "05",
        my_risk,
        lambda rng: [(X[:, 1:], w) for X, _, w in labelled_cases(rng, 0)],
        hints=[
            "First the score of each row, then the sigmoid of it.",
            "The score is `w[0] + features @ w[1:]`, and the sigmoid is `1 / (1 + np.exp(-s))`.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda features, w: my_risk(features, -w),
                "That is the probability of the other label. A high score means a high risk, so the exponent is −s.",
            ),
            Mistake(
                "forgotten intercept",
                lambda features, w: sigmoid(features @ w[1:]),
                "The intercept is missing. `features` has no column of ones, so add `w[0]` to each score yourself.",
            ),
            Mistake(
                "intercept outside",
                lambda features, w: w[0] + sigmoid(features @ w[1:]),
                "The intercept is part of the score, so it goes inside the sigmoid.",
            ),
            Mistake(
                "minus on the intercept only",
                lambda features, w: sigmoid(w[0] - features @ w[1:]),
                "Your minus sign reaches only the intercept. Put brackets round the whole score: `np.exp(-(…))`.",
            ),
            Mistake(
                "score",
                lambda features, w: w[0] + features @ w[1:],
                "That is the score, or log-odds. Put it through the sigmoid to get a probability.",
            ),
            Mistake(
                "odds",
                lambda features, w: np.exp(w[0] + features @ w[1:]),
                "Those are the odds. The probability is odds / (1 + odds).",
            ),
        ],
    ),
    Exercise(
        "cross_entropy_cost",
        "05",
        my_cost,
        lambda rng: labelled_cases(rng, 0),
        hints=[
            "Each example costs minus the logarithm of the probability that was given to its own label.",
            "With `p = sigmoid(X @ w)`, that logarithm is `y * np.log(p) + (1 - y) * np.log(1 - p)`.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_cost),
                "That is the mean log-likelihood, which we want high. The cost is its negative.",
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: len(y) * my_cost(X, y, w),
                "That is N times too large: J is the mean of the losses, not their sum.",
            ),
            Mistake(
                "label convention",
                lambda X, y, w: np.mean(np.logaddexp(0, -y * (X @ w))),
                "You used ln(1 + e^(−ys)), which needs labels of ±1. Here a 0 label always costs ln 2. Convert the "
                "labels with `2 * y - 1`, or use the 0/1 formula.",
            ),
            Mistake(
                "positives only",
                lambda X, y, w: -np.mean(y * np.log(sigmoid(X @ w))),
                "Examples with label 0 cost you nothing. They need a term of their own, with ln(1 − p).",
            ),
            Mistake(
                "minus on one term",
                lambda X, y, w: np.mean(y * np.logaddexp(0, -X @ w) - (1 - y) * np.logaddexp(0, X @ w)),
                "Your minus sign reaches only the first term, so examples with label 0 lower the cost. Both terms "
                "need it.",
            ),
            Mistake(
                "swapped classes",
                lambda X, y, w: my_cost(X, 1 - y, w),
                "The classes are swapped: ln p goes with label 1, and ln(1 − p) with label 0.",
            ),
        ],
    ),
    Exercise(
        "overflow_safe_loss",
        "05",
        my_safe_loss,
        score_cases,
        hints=[
            "Write t = −ys. If t ≤ 0, ln(1 + eᵗ) is safe as it stands. If t > 0, take a factor eᵗ out of the bracket.",
            "For t > 0 that gives t + ln(1 + e^(−t)). `np.maximum(t, 0)` and `np.abs(t)` cover both cases at once.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda s, y: my_safe_loss(s, -y),
                "You charge for being right. The exponent is −ys, so that a large ys costs little.",
            ),
            Mistake(
                "ignored label",
                lambda s, y: my_safe_loss(s, np.ones_like(y)),
                "You never use `y`, so every example is treated as positive. The exponent is −ys.",
            ),
            Mistake(
                "lost the large part",
                lambda s, y: np.log1p(np.exp(-np.abs(s))),
                "Nothing overflows, but a wrong score now costs as little as a right one. When you take eᵗ out of the "
                "logarithm, it leaves a term t outside.",
            ),
            Mistake(
                "mean",
                lambda s, y: my_safe_loss(s, y).mean(),
                "That is the mean. Return one loss for each example.",
            ),
            *(
                Mistake(
                    f"added 1e-{digits}",
                    patched_loss(10.0**-digits),
                    f"The constant inside your logarithm caps the loss at {digits * np.log(10):.1f}, however wrong the "
                    "score is. Leave it out, and for t = −ys > 0 use ln(1 + eᵗ) = t + ln(1 + e^(−t)).",
                )
                for digits in (8, 9, 10, 12, 15)
            ),
        ],
        overflow="For t > 0, use ln(1 + eᵗ) = t + ln(1 + e^(−t)), so that no exponent is positive.",
    ),
    Exercise(
        "logistic_gradient",
        "05",
        my_gradient,
        lambda rng: labelled_cases(rng, -1),
        hints=[
            "Find the slope of each example's loss with respect to its score. The gradient is the mean of slope × x.",
            "For labels of ±1 the slopes are `-y * sigmoid(-y * s)`. Then `X.T @ slopes` sums slope × x over the rows.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_gradient),
                "That points downhill: it is the gradient of the mean log-likelihood. The cost's is its negative.",
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: len(y) * my_gradient(X, y, w),
                "That is N times too large: the gradient of J is a mean over the examples.",
            ),
            Mistake(
                "label convention",
                lambda X, y, w: X.T @ (sigmoid(X @ w) - y) / len(y),
                "p − y is the slope for labels of 0 and 1, but these are ±1. Convert them with `(y + 1) / 2`, or use "
                "−y θ(−ys).",
            ),
            Mistake(
                "sign inside the sigmoid",
                lambda X, y, w: my_gradient(X, y, -w),
                "You weight each example by θ(ys), the probability of its own label. It should pull by θ(−ys), the "
                "probability of the wrong one.",
            ),
            Mistake(
                "no sigmoid",
                lambda X, y, w: X.T @ (X @ w - y) / len(y),
                "That is the gradient of the squared cost. Here the score goes through the sigmoid first.",
            ),
        ],
        lab=gradient_lab,
    ),
    Exercise(
        "penalised_logistic_fit",
        "05",
        my_newton,
        newton_cases,
        hints=[
            "In each step find p, then the gradient and the Hessian, then solve H v = gradient and subtract v from w.",
            "The penalty adds `lam * w / N` to the gradient, and `lam * np.eye(len(w)) / N` to the Hessian.",
            "`(X.T * (p * (1 - p))) @ X / N` is the Hessian of the cross-entropy.",
        ],
        mistakes=[
            Mistake(
                "penalty not divided by N",
                lambda X, y, lam: my_newton(X, y, lam * len(y)),
                "Your penalty is N times too strong. It is λ‖w‖²/(2N): divide it by N, like the loss.",
            ),
            Mistake(
                "factor of 2",
                lambda X, y, lam: my_newton(X, y, 2 * lam),
                "Your penalty is twice too strong. The 2 from the square is cancelled by the 2 in λ‖w‖²/(2N).",
            ),
            Mistake(
                "penalty only in the Hessian",
                newton_with(pull=0),
                "The penalty is in your Hessian but not in your gradient, so nothing pulls the weights towards 0.",
            ),
            Mistake(
                "one step",
                newton_with(steps=1),
                "That is one step. Unlike the squared cost, this one needs several: work out p afresh in each.",
            ),
            Mistake(
                "squared Hessian",
                newton_with(bend=np.ones_like),
                "You used XᵀX, the Hessian of the squared cost, so your steps are too short. Weight each example by "
                "p(1 − p).",
            ),
        ],
    ),
]
