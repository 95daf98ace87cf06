"""Exercises of 06_three_linear_models: their hints, and the usual mistakes."""

import numpy as np

from course_utils.exercises.chapters.ch06.lab import pass_lab
from course_utils.exercises.chapters.ch06.solutions import (
    my_bounds,
    my_error,
    my_nearest_point,
    my_pass,
    my_pocket,
    noisy_cases,
    pocket_cases,
    point_cases,
    signed_score_cases,
)
from course_utils.exercises.exercise import Exercise, Function, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array


def pass_with(update: Function = lambda s, x, y: y * x, wrong: Function = lambda s, y: y * s <= 0) -> Function:
    """One pass of PLA, with another update or another test for a mistake."""

    def one_pass(X: Array, y: Array, w: Array) -> Array:
        for x_n, y_n in zip(X, y, strict=True):
            s = x_n @ w
            w = w + update(s, x_n, y_n) if wrong(s, y_n) else w
        return w

    return one_pass


def first_mistake_only(X: Array, y: Array, w: Array) -> Array:
    first = np.flatnonzero(y * (X @ w) <= 0)[:1]
    return w + y[first] @ X[first]


def pocket_with(choose: Function, *, rows: Function = lambda N: slice(None)) -> Function:
    """The weights that `choose` picks by their mistakes, from these `rows` of PLA's weights after each example."""

    def solve(X: Array, y: Array, passes: int) -> Array:
        path: list[Array] = [np.zeros(X.shape[1])]
        for n in list(range(len(y))) * passes:
            path.append(my_pass(X[n : n + 1], y[n : n + 1], path[-1]))
        seen = np.array(path[rows(len(y))])
        return seen[choose(np.sum(seen @ X.T * y <= 0, axis=1))]

    return solve


def fewest_updates(X: Array, y: Array, passes: int) -> Array:
    w: Array = np.zeros(X.shape[1])
    ends = []
    for _ in range(passes):
        updates = 0
        for x_n, y_n in zip(X, y, strict=True):
            if y_n * (x_n @ w) <= 0:
                w, updates = w + y_n * x_n, updates + 1
        ends.append((updates, w))
    return min(ends, key=lambda end: end[0])[1]


def only_improving(X: Array, y: Array, passes: int) -> Array:
    w: Array = np.zeros(X.shape[1])
    for n in list(range(len(y))) * passes:
        moved = my_pass(X[n : n + 1], y[n : n + 1], w)
        w = moved if my_error(X, y, moved) < my_error(X, y, w) else w
    return w


def moved_by(factor: Function) -> Function:
    """The point a + tv, where `factor` makes t from the score and the weights."""
    return lambda a, w: a + factor(w[0] + w[1:] @ a, w) * w[1:]


BOUNDARY = Phrase(
    "Your result treats a score of exactly 0 as correct for one of the labels. Here it is a mistake for both: the test "
    "is ys ≤ 0."
)


EXERCISES = [
    Exercise(
        "zero_one_error",
        "06",
        my_error,
        noisy_cases,
        hints=[
            Phrase("An example is a mistake when its signed score ys is not positive."),
            Phrase("`y * (X @ w) <= 0` is an array of True and False, and its mean is the share of True."),
        ],
        mistakes=[
            Mistake(
                "accuracy",
                lambda X, y, w: 1 - my_error(X, y, w),
                Phrase(
                    "Your result is the accuracy: the share that is classified correctly. The error is 1 minus the "
                    "accuracy."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: len(y) * my_error(X, y, w),
                Phrase("Your result is the number of mistakes. The share is that number divided by N."),
            ),
            Mistake(
                "boundary counted as right",
                lambda X, y, w: np.mean(y * (X @ w) < 0),
                Phrase(
                    "Your result counts a score of exactly 0 as correct. Here ys ≤ 0 is a mistake. Otherwise w = 0 "
                    "would be a perfect classifier."
                ),
            ),
            Mistake(
                "boundary given to a class",
                lambda X, y, w: np.mean(np.where(X @ w > 0, 1, -1) != y),
                Phrase(
                    "Your result treats a score of exactly 0 as a prediction of −1. Here that score is a mistake for "
                    "both labels: the test is ys ≤ 0."
                ),
            ),
            Mistake(
                "label convention",
                lambda X, y, w: np.mean((X @ w > 0) != y),
                Phrase(
                    "Your result counts every example with label −1 as a mistake. A comparison of predictions of 0 and "
                    "1 with labels of ±1 has this effect. The test for a mistake is ys ≤ 0."
                ),
            ),
            Mistake(
                "boundary given to the positive class",
                lambda X, y, w: np.mean(np.where(X @ w >= 0, 1, -1) != y),
                Phrase(
                    "Your result treats a score of exactly 0 as a prediction of +1. Here that score is a mistake for "
                    "both labels: the test is ys ≤ 0."
                ),
            ),
            Mistake(
                "scores for labels",
                lambda X, y, w: np.mean(X @ w != y),
                Phrase(
                    "Your result is the share of the scores that are not exactly equal to their labels. Only the sign "
                    "of a score matters: it is a mistake when ys ≤ 0."
                ),
            ),
            Mistake(
                "labels ignored",
                lambda X, y, w: np.mean(X @ w <= 0),
                Phrase(
                    "Your result is the share of the scores that are not positive, whatever the labels are. A negative "
                    "score is correct for label −1: the test is ys ≤ 0."
                ),
            ),
            Mistake(
                "threshold of a half",
                lambda X, y, w: np.mean(np.where(X @ w > 0.5, 1, -1) != y),
                Phrase(
                    "Your result equals that of predicting +1 only for scores above ½. That threshold is for "
                    "probabilities. For scores it is 0, and ys ≤ 0 is a mistake."
                ),
            ),
            Mistake(
                "size of the mistakes",
                lambda X, y, w: np.mean(np.maximum(0, -y * (X @ w))),
                Phrase(
                    "Your result is the mean of max(0, −ys), so a large wrong score has a larger loss. The 0/1 loss "
                    "is 1 for every mistake."
                ),
            ),
            Mistake(
                "percentage",
                times(100, my_error),
                Phrase("Your result is a percentage. Return the share as a number from 0 to 1."),
            ),
        ],
    ),
    Exercise(
        "error_bounds",
        "06",
        my_bounds,
        signed_score_cases,
        hints=[
            Phrase("Each loss must be scaled so that it equals 1 at ys = 0."),
            Phrase("They are the means of `(ys - 1) ** 2` and of `np.log2(1 + np.exp(-ys))`."),
        ],
        mistakes=[
            Mistake(
                "natural logarithm",
                lambda ys: (my_bounds(ys)[0], my_bounds(ys)[1] * np.log(2)),
                Phrase(
                    "Your second result is the cross-entropy with the natural logarithm. Then the loss at ys = 0 is "
                    "only 0.69, so it is not an upper bound. Divide it by ln 2."
                ),
            ),
            Mistake(
                "kept the half",
                lambda ys: (my_bounds(ys)[0] / 2, my_bounds(ys)[1]),
                Phrase(
                    "Your first result is half of what it should be. With a factor ½, the loss at ys = 0 is only 0.5,"
                    " so it is not an upper bound. Use (ys − 1)²."
                ),
            ),
            Mistake(
                "neither rescaled",
                lambda ys: (my_bounds(ys)[0] / 2, my_bounds(ys)[1] * np.log(2)),
                Phrase(
                    "Your results are the two costs that the solvers minimise. To be upper bounds, both losses must be "
                    "scaled to equal 1 at ys = 0."
                ),
            ),
            Mistake(
                "flipped sign",
                lambda ys: (my_bounds(ys)[0], my_bounds(-ys)[1]),
                Phrase(
                    "Your second result is the mean of log₂(1 + e^(ys)), which is large for a correct score. The "
                    "exponent is −ys."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda ys: tuple(len(ys) * bound for bound in my_bounds(ys)),
                Phrase(
                    "Your results are N times too large: they bound the number of mistakes. For the share of mistakes, "
                    "take means."
                ),
            ),
            Mistake(
                "swapped",
                lambda ys: my_bounds(ys)[::-1],
                Phrase("The two bounds are in the wrong order. The one from the squared loss comes first."),
            ),
            Mistake(
                "loss of the mean",
                lambda ys: my_bounds(ys.mean(keepdims=True)),
                Phrase(
                    "Your results are the losses of the mean score, in which correct and wrong scores cancel. Find "
                    "each example's loss first, and then take the mean."
                ),
            ),
            Mistake(
                "no mean",
                lambda ys: ((ys - 1) ** 2, np.log2(1 + np.exp(-ys))),
                Phrase(
                    "Your results hold a bound for each example. The bounds on the share of mistakes are their two "
                    "means."
                ),
            ),
            Mistake(
                "multiplied by ln 2",
                lambda ys: (my_bounds(ys)[0], my_bounds(ys)[1] * np.log(2) ** 2),
                Phrase(
                    "Your second result is the cross-entropy multiplied by ln 2. It equals ln 2 at ys = 0, and must "
                    "equal 1 there, so divide it by ln 2."
                ),
            ),
            Mistake(
                "distance from zero",
                lambda ys: (np.mean(ys**2), my_bounds(ys)[1]),
                Phrase(
                    "Your first result is the mean of (ys)². The squared error is (s − y)², which for labels of ±1 "
                    "equals (ys − 1)²."
                ),
            ),
            Mistake(
                "mistakes only",
                lambda ys: tuple(np.mean(loss * (ys <= 0)) for loss in ((ys - 1) ** 2, np.log2(1 + np.exp(-ys)))),
                Phrase(
                    "Your results add up the losses of the mistakes only. This chapter's bounds are the mean losses of "
                    "all the examples, also the correct ones."
                ),
            ),
            Mistake(
                "largest loss",
                lambda ys: (np.max((ys - 1) ** 2), np.max(np.log2(1 + np.exp(-ys)))),
                Phrase(
                    "Your results are the largest losses of any example. Each example's loss is a bound on its own "
                    "0/1 loss, so the mean loss is a bound on the share of mistakes."
                ),
            ),
            Mistake(
                "signs for scores",
                lambda ys: my_bounds(np.sign(ys)),
                Phrase(
                    "Your results depend only on the signs of the scores. Both losses use the signed score ys itself."
                ),
            ),
            Mistake(
                "probability for loss",
                lambda ys: (my_bounds(ys)[0], np.mean(1 / (1 + np.exp(ys)))),
                Phrase(
                    "Your second result is the mean probability of the wrong label, θ(−ys). The cross-entropy is minus "
                    "the logarithm of the probability of the true label, here to base 2."
                ),
            ),
        ],
    ),
    Exercise(
        "perceptron_pass",
        "06",
        my_pass,
        noisy_cases,
        hints=[
            Phrase(
                "Loop over the rows. Test each row with the newest weights, and change them only if the row is a "
                "mistake."
            ),
            Phrase("Row n is a mistake if `y[n] * (X[n] @ w) <= 0`. The update is `w = w + y[n] * X[n]`."),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                pass_with(lambda s, x, y: -y * x),
                Phrase(
                    "At a mistake your weights change by −yx, which makes the mistake worse. Add yx: that raises this "
                    "example's ys by ‖x‖²."
                ),
            ),
            Mistake(
                "never starts",
                pass_with(wrong=lambda s, y: y * s < 0),
                Phrase(
                    "Your weights do not change at a score of exactly 0. Here ys ≤ 0 is a mistake. Otherwise PLA would "
                    "never leave w = 0."
                ),
            ),
            Mistake(
                "forgotten label",
                pass_with(lambda s, x, y: x),
                Phrase(
                    "At a mistake your weights change by x, for both labels. For label −1 the score must fall, so the "
                    "update is yx."
                ),
            ),
            Mistake(
                "forgotten intercept",
                pass_with(lambda s, x, y: y * np.r_[0, x[1:]]),
                Phrase("Your intercept never changes. It is updated like any other weight, with x₀ = 1."),
            ),
            Mistake(
                "every row",
                pass_with(wrong=lambda s, y: True),
                Phrase("Your weights change by yx at every row. PLA changes them only when the row is a mistake."),
            ),
            Mistake(
                "all at once",
                lambda X, y, w: w + (y * (y * (X @ w) <= 0)) @ X,
                Phrase(
                    "Your result equals that of finding all the mistakes with the starting weights. PLA tests each row "
                    "with the newest weights."
                ),
            ),
            Mistake(
                "first mistake only",
                first_mistake_only,
                Phrase(
                    "Your result has the update for the first mistake only. A pass continues to the last row, and "
                    "updates at every mistake."
                ),
            ),
            Mistake(
                "correct rows",
                pass_with(wrong=lambda s, y: y * s > 0),
                Phrase(
                    "Your weights change at the rows that are classified correctly. PLA changes them at the mistakes, "
                    "where ys ≤ 0."
                ),
            ),
            Mistake(
                "scores for labels",
                pass_with(wrong=lambda s, y: s != y),
                Phrase(
                    "Your weights change whenever the score is not exactly equal to the label. Only the sign of the "
                    "score matters: a mistake is ys ≤ 0."
                ),
            ),
            Mistake(
                "labels ignored",
                pass_with(wrong=lambda s, y: s <= 0),
                Phrase(
                    "Your weights change whenever the score is not positive. A negative score is correct for label −1: "
                    "a mistake is ys ≤ 0."
                ),
            ),
            Mistake("boundary given to a class", pass_with(wrong=lambda s, y: (s > 0) != (y > 0)), BOUNDARY),
            Mistake(
                "boundary given to the positive class", pass_with(wrong=lambda s, y: (s >= 0) != (y > 0)), BOUNDARY
            ),
            Mistake(
                "label without the row",
                pass_with(lambda s, x, y: y + 0 * x),
                Phrase(
                    "At a mistake, each of your weights changes by y. The update is y times the row x, so each weight "
                    "changes by its own amount."
                ),
            ),
            Mistake(
                "residual for label",
                pass_with(lambda s, x, y: (y - s) * x),
                Phrase(
                    "At a mistake your weights change by (y − s)x, as in SGD for the squared cost. PLA's update is yx, "
                    "whatever the size of the score."
                ),
            ),
            Mistake(
                "label minus prediction",
                pass_with(lambda s, x, y: (y - np.sign(s)) * x),
                Phrase(
                    "Your weights change by (y − sign(s))x, which is 2yx at most mistakes. This course's PLA adds yx."
                ),
            ),
        ],
        lab=pass_lab,
    ),
    Exercise(
        "nearest_boundary_point",
        "06",
        my_nearest_point,
        point_cases,
        hints=[
            Phrase(
                "The shortest path to the boundary is perpendicular to it. So the answer is a + tv, with `v = w[1:]`."
            ),
            Phrase("If a has the score s, then a + tv has the score s + t‖v‖². Choose t so that this score is 0."),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                moved_by(lambda s, w: s / (w[1:] @ w[1:])),
                Phrase(
                    "Your point is twice as far from the boundary as a is. If the score is positive, move in the "
                    "direction −v."
                ),
            ),
            Mistake(
                "side ignored",
                moved_by(lambda s, w: -abs(s) / (w[1:] @ w[1:])),
                Phrase(
                    "Your point is correct only when the score is not negative. For a negative score, move in the "
                    "direction +v."
                ),
            ),
            Mistake(
                "length not squared",
                moved_by(lambda s, w: -s / np.linalg.norm(w[1:])),
                Phrase(
                    "Your result is a − sv/‖v‖. The distance to move is |s|/‖v‖, and it must multiply a vector of "
                    "length 1, which is v/‖v‖."
                ),
            ),
            Mistake(
                "no length",
                moved_by(lambda s, w: -s),
                Phrase("Your result is a − sv. This move changes the score by −s‖v‖², but the change must be −s."),
            ),
            Mistake(
                "intercept in the length",
                moved_by(lambda s, w: -s / (w @ w)),
                Phrase(
                    "Your result is a − sv/‖w‖². The normal vector v does not include the intercept, so divide by ‖v‖²."
                ),
            ),
            Mistake(
                "forgotten intercept",
                moved_by(lambda s, w: (w[0] - s) / (w[1:] @ w[1:])),
                Phrase(
                    "Your point is on the parallel hyperplane through the origin. The score must include the "
                    "intercept `w[0]`."
                ),
            ),
            Mistake(
                "distance",
                lambda a, w: np.linalg.norm(my_nearest_point(a, w) - a),
                Phrase("Your result is the distance to the boundary. Return the nearest point itself, with d entries."),
            ),
        ],
    ),
    Exercise(
        "pocket_algorithm",
        "06",
        my_pocket,
        pocket_cases,
        hints=[
            Phrase("Keep two sets of weights: `w`, which PLA updates, and `best`, the best that it has visited."),
            Phrase(
                "After each update, count the mistakes of `w` on all the rows. If there are fewer than ever "
                "before, store `w`."
            ),
        ],
        mistakes=[
            Mistake(
                "last weights",
                pocket_with(lambda mistakes: -1),
                Phrase(
                    "Your result is PLA's last weights, not its best. The pocket must keep its own copy of the best "
                    "weights, which later updates do not change, and that copy is the result."
                ),
            ),
            Mistake(
                "never starts",
                lambda X, y, passes: np.zeros(X.shape[1]),
                Phrase(
                    "Your result is always the starting weights, all zeros. Their scores are all 0, and ys ≤ 0 is a "
                    "mistake. So they get every example wrong, and better weights should replace them."
                ),
            ),
            Mistake(
                "latest of equals",
                pocket_with(lambda mistakes: -1 - mistakes[::-1].argmin()),
                Phrase(
                    "Of the weights with the fewest mistakes, your result is the latest. Those weights are as good, "
                    "but this exercise asks for the earliest."
                ),
            ),
            Mistake(
                "once a pass",
                pocket_with(np.argmin, rows=lambda N: slice(None, None, N)),
                Phrase(
                    "Your result is the best of the weights at the ends of the passes. Better weights can occur within "
                    "a pass, so count the mistakes after every update."
                ),
            ),
            Mistake(
                "only improving updates",
                only_improving,
                Phrase(
                    "Your result equals that of keeping an update only when it reduces the mistakes. PLA makes every "
                    "update, also one that is worse. Only the pocket keeps the best."
                ),
            ),
            Mistake(
                "one pass",
                lambda X, y, passes: my_pocket(X, y, 1),
                Phrase(
                    "Your result is the best weights of the first pass, whatever `passes` is. Each pass should "
                    "continue from PLA's last weights, and keep the same pocket."
                ),
            ),
            Mistake(
                "last pass only",
                pocket_with(np.argmin, rows=lambda N: slice(-N, None)),
                Phrase(
                    "Your result is the best weights of the last pass only. The pocket and its number of mistakes must "
                    "be kept from one pass to the next."
                ),
            ),
            Mistake(
                "weights before the update",
                pocket_with(lambda mistakes: max(mistakes.argmin() - 1, 0)),
                Phrase(
                    "Your result is the weights from just before the best update. The pocket must store the same "
                    "weights whose mistakes were counted."
                ),
            ),
            Mistake(
                "most mistakes",
                pocket_with(lambda mistakes: 1 + mistakes[1:].argmax()),
                Phrase(
                    "Your result is the weights with the most mistakes after an update. The pocket keeps those with "
                    "the fewest."
                ),
            ),
            Mistake(
                "record never lowered",
                pocket_with(lambda mistakes: np.flatnonzero(mistakes < mistakes[0])[-1]),
                Phrase(
                    "Your result is the latest weights that make fewer mistakes than the starting weights. New weights "
                    "must be compared with the best so far, so that number of mistakes must fall whenever the pocket "
                    "changes."
                ),
            ),
            Mistake(
                "better than the one before",
                pocket_with(lambda mistakes: np.flatnonzero(np.diff(mistakes) < 0)[-1] + 1),
                Phrase(
                    "Your result is the latest weights that make fewer mistakes than the weights just before them. "
                    "They must be compared with the best so far."
                ),
            ),
            Mistake(
                "mistakes during the pass",
                fewest_updates,
                Phrase(
                    "Your result is the weights at the end of the pass with the fewest updates. The weights change "
                    "during a pass, so that number is not their error. After each update, count the mistakes on all "
                    "the rows."
                ),
            ),
        ],
    ),
]
