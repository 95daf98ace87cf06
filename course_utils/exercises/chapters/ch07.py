"""Exercises of 07_multiclass."""

from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake, times
from course_utils.labs import Choice, Frame, Slider, lab
from course_utils.labs.multiclass.plane import NAMES, draw_classes, empty_map
from course_utils.labs.multiclass.schemes import clouds, logistic
from course_utils.labs.multiclass.territory import draw_regions
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.losses import sigmoid
from course_utils.models.multiclass import Indices, one_vs_all
from course_utils.models.regression import least_squares
from course_utils.scene.looks import look


def my_labels(y: NDArray[Any], name: Any) -> Array:
    return np.where(y == name, 1.0, -1.0)


def my_predict(X: Array, W: Array) -> Indices:
    scores = X @ W
    return scores.argmax(axis=1)


def my_pairs(X: Array, y: Indices, K: int) -> Array:
    weights = []
    for a, b in combinations(range(K), 2):
        rows = (y == a) | (y == b)
        labels = np.where(y[rows] == a, 1, -1)
        weights.append(least_squares(X[rows], labels).w)
    return np.column_stack(weights)


def my_votes(scores: Array, K: int) -> Array:
    votes = np.zeros(K)
    for (a, b), s in zip(combinations(range(K), 2), scores, strict=True):
        votes[a if s > 0 else b] += 1
    return votes


def my_softmax(S: Array) -> Array:
    powers = np.exp(S - S.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def label_cases(rng: np.random.Generator) -> Cases:
    species = np.array(["Adelie", "Chinstrap", "Gentoo"])
    return [
        (np.array([2, 0, 1, 2]), 2),
        (rng.permutation(12) % 4, 0),
        (species[rng.permutation(9) % 3], "Gentoo"),
        (rng.permutation(30) % 10, 7),
    ]


def predict_cases(rng: np.random.Generator) -> Cases:
    """The last has scores so large that their sigmoids round to 1. No two scores of a row are equal."""
    return [
        (add_intercept(rng.normal(0, 2, (N, d)).round(1)), size * rng.normal(0, 2, (d + 1, K)).round(3))
        for N, d, K, size in [(4, 1, 3, 1), (9, 2, 4, 1), (20, 3, 5, 1), (30, 2, 6, 100)]
    ]


def pair_cases(rng: np.random.Generator) -> Cases:
    return [
        (add_intercept(rng.normal(0, 2, (N, d)).round(1)), rng.permutation(N) % K, K)
        for N, d, K in [(6, 1, 3), (17, 2, 4), (40, 3, 5)]
    ]


def vote_cases(rng: np.random.Generator) -> Cases:
    sizes = [(K * (K - 1) // 2, K) for K in (3, 4, 4, 5, 6, 10)]
    return [(rng.choice([-1, 1], count) * rng.uniform(0.1, 3, count).round(1), K) for count, K in sizes]


def softmax_cases(rng: np.random.Generator) -> Cases:
    mild = [(rng.normal(0, 2, shape).round(1),) for shape in [(2, 3), (5, 4), (4, 4), (12, 10)]]
    return [*mild, (np.array([[1000.0, 999, 0], [-1000, -1001, -1002], [-1000, 1000, -1000]]),)]


def pairs_with(labels: Function, X: Array, y: Indices, K: int, all_rows: bool = False) -> Array:
    """One-versus-one in which `labels(y, a)` gives the targets."""
    matches = [(a, all_rows | (y == a) | (y == b)) for a, b in combinations(range(K), 2)]
    return np.column_stack([least_squares(X[rows], labels(y[rows], a)).w for a, rows in matches])


def both_ways(X: Array, y: Indices, K: int) -> Array:
    matches = [(a, (y == a) | (y == b)) for a, b in permutations(range(K), 2)]
    return np.column_stack([least_squares(X[rows], my_labels(y[rows], a)).w for a, rows in matches])


def tally(to_first: Array, to_second: Array, K: int) -> Array:
    first, second = np.triu_indices(K, 1)
    return to_first @ np.eye(K)[first] + to_second @ np.eye(K)[second]


def shares(values: Array, axis: int | None = 1) -> Array:
    return values / values.sum(axis=axis, keepdims=True)


@lab(
    "Your map beside the right one",
    layout=Choice("layout", ["ring", "row", "pinwheel"]),
    K=Slider("classes K", range(3, len(NAMES) + 1), 4),
    presets={"ring": {}, "in a row": {"layout": "row", "K": 3}},
)
def map_lab(yours: Function, layout: str, K: int) -> Frame:
    X, y = clouds(layout, K, 120, 0)
    model = one_vs_all(logistic, X, y)
    right, mine = draw_classes(draw_regions(empty_map("Soft OVA", 1), model), X, y), empty_map("Your answers", 1)
    grid = add_intercept(0.95 * mine.grid(20))
    answers = yours(grid, np.column_stack([fit.w for fit in model.fits]))
    for k in range(K):
        mine.points(grid[answers == k, 1], grid[answers == k, 2], look(f"class {k}", size=5, learners=True))
    wrong, no_class = answers != model.predict(grid), ~np.isin(answers, range(K))
    mine.points(grid[wrong, 1], grid[wrong, 2], look("mistake", size=9, learners=True), "not the highest score")
    sentence = f"Your function picks the class with the highest score at {(~wrong).sum()} of these {len(grid)} points."
    if no_class.any():
        sentence += f" At {no_class.sum()} of them, its answer is not a class number from 0 to {K - 1}."
    return Frame(sentence, right, mine)


EXERCISES = [
    Exercise(
        "one_vs_all_labels",
        "07",
        my_labels,
        label_cases,
        hints=[
            "`y == name` is True for the examples of that class, whether the labels are numbers or text.",
            "`np.where(condition, a, b)` takes `a` where the condition holds, and `b` elsewhere.",
        ],
        mistakes=[
            Mistake(
                "label convention",
                lambda y, name: y == name,
                "Those labels are 0 and 1. The others must be −1, or a least-squares fit's boundary is not at s = 0.",
            ),
            Mistake(
                "flipped sign",
                times(-1, my_labels),
                "The signs are swapped. The named class is +1, so that a high score means 'mine'.",
            ),
        ],
    ),
    Exercise(
        "highest_score",
        "07",
        my_predict,
        predict_cases,
        hints=[
            "`X @ W` has one row per example and one column per class.",
            "You want the place of each row's largest entry: `argmax`, along the axis that runs over the classes.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda X, W: my_predict(X, -W),
                "You pick the lowest score: the class that is surest that the example is not its own.",
            ),
            Mistake(
                "score for class",
                lambda X, W: (X @ W).max(axis=1),
                "That is the highest score itself. `argmax` says which class it belongs to.",
            ),
            Mistake(
                "wrong axis",
                lambda X, W: (X @ W).argmax(axis=0),
                "You found the best example for each class. For the best class of each example, use `axis=1`.",
            ),
            Mistake(
                "counting from 1",
                lambda X, W: my_predict(X, W) + 1,
                "You number the classes from 1. They start at 0, like the columns of `W`.",
            ),
            Mistake(
                "first claim",
                lambda X, W: (X @ W > 0).argmax(axis=1),
                "You keep only the signs, so the first class that says yes wins, and class 0 if none does. "
                "Compare the scores themselves.",
            ),
            Mistake(
                "size of the score",
                lambda X, W: np.abs(X @ W).argmax(axis=1),
                "You pick the score farthest from 0, but a very negative score is a firm no. Drop the `abs`.",
            ),
            Mistake(
                "forgotten intercept",
                lambda X, W: my_predict(X[:, 1:], W[1:]),
                "You leave out the intercepts. They differ from class to class, so they help to decide the winner.",
            ),
            Mistake(
                "saturated sigmoid",
                lambda X, W: sigmoid(X @ W).argmax(axis=1),
                "Right on paper, but θ(s) rounds to exactly 1 above s ≈ 37, so large scores tie. "
                "θ keeps the order, so leave it out and compare the scores.",
            ),
        ],
        lab=map_lab,
    ),
    Exercise(
        "one_vs_one_weights",
        "07",
        my_pairs,
        pair_cases,
        hints=[
            "Loop over `combinations(range(K), 2)`. For each pair: choose the rows, make their labels, fit.",
            "The rows are `(y == a) | (y == b)`. Collect each fit's `.w`, and finish with `np.column_stack`.",
        ],
        mistakes=[
            Mistake(
                "all rows",
                lambda X, y, K: pairs_with(my_labels, X, y, K, all_rows=True),
                "You fit every row, which is class a against all the rest. Keep only the rows of a and b.",
            ),
            Mistake(
                "flipped sign",
                times(-1, my_pairs),
                "Every weight has the wrong sign. The first class of a pair is +1, and the second −1.",
            ),
            Mistake(
                "label convention",
                lambda X, y, K: pairs_with(lambda y, a: 1.0 * (y == a), X, y, K),
                "Your labels are 0 and 1, which puts the boundary at s = ½. With ±1, the sign of s names the winner.",
            ),
            Mistake(
                "class numbers as targets",
                lambda X, y, K: pairs_with(lambda y, a: y, X, y, K),
                "You regress on the class numbers themselves. Relabel each pair's rows as +1 and −1 first.",
            ),
            Mistake(
                "second intercept",
                lambda X, y, K: my_pairs(add_intercept(X), y, K),
                "Each fit has one weight too many. `X` already has its column of ones, so do not add another.",
            ),
            Mistake(
                "each pair twice",
                both_ways,
                "You play both a against b and b against a. The second only negates the first: keep to a < b.",
            ),
            Mistake(
                "transposed",
                lambda X, y, K: my_pairs(X, y, K).T,
                "The weights are right, but each fit should be a column, so that `X @ W` gives the scores.",
            ),
        ],
    ),
    Exercise(
        "round_robin_votes",
        "07",
        my_votes,
        vote_cases,
        hints=[
            "Start from K zeros, and walk through `zip(combinations(range(K), 2), scores)`.",
            "Each match hands out exactly one vote: to `a` if its score is positive, and otherwise to `b`.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda scores, K: my_votes(-scores, K),
                "You count defeats. A positive score is a win for the first class of the pair.",
            ),
            Mistake(
                "first class only",
                lambda scores, K: tally(scores > 0, 0 * scores, K),
                "Only the first class of a pair ever gets a vote. A negative score is a win for the second.",
            ),
            Mistake(
                "goal differences",
                lambda scores, K: tally(scores, -scores, K),
                "Those are the goal differences, which only break ties. A win is one vote, however large its score.",
            ),
            Mistake(
                "wins minus defeats",
                lambda scores, K: tally(np.sign(scores), -np.sign(scores), K),
                "You take a vote from the loser. That keeps the ranking, but the count of wins gives the loser 0.",
            ),
            Mistake(
                "winner for votes",
                lambda scores, K: my_votes(scores, K).argmax(),
                "That is the winner. Return all K counts, so that a tie can be seen.",
            ),
        ],
    ),
    Exercise(
        "softmax_probabilities",
        "07",
        my_softmax,
        softmax_cases,
        hints=[
            "Exponentiate, then divide each row by its sum. `keepdims=True` keeps the sums as a column.",
            "Adding one number to a whole row changes none of its probabilities. Make each row's largest score 0.",
        ],
        mistakes=[
            Mistake(
                "no shift",
                lambda S: shares(np.exp(S)),
                "The formula is right, but e¹⁰⁰⁰ overflows. Subtract each row's largest score first: it cancels.",
            ),
            Mistake(
                "one shift for all rows",
                lambda S: shares(np.exp(S - S.max())),
                "You subtract the largest score of the whole matrix, so a row far below it becomes 0/0. "
                "Subtract each row's own, with `axis=1, keepdims=True`.",
            ),
            Mistake(
                "wrong axis",
                lambda S: my_softmax(S.T).T,
                "Your columns add up to 1. It is each example's row that should: use `axis=1`.",
            ),
            Mistake(
                "one sum for all rows",
                lambda S: shares(np.exp(S - S.max(axis=1, keepdims=True)), axis=None),
                "Your whole matrix adds up to 1. Divide each row by its own sum, with `axis=1, keepdims=True`.",
            ),
            Mistake(
                "sigmoids",
                sigmoid,
                "Those are one-versus-all's separate sigmoids, which do not add up to 1. Divide eˢ by its row's sum.",
            ),
            Mistake(
                "flipped sign",
                lambda S: my_softmax(-S),
                "The lowest score gets the highest probability. The exponent is s, not −s.",
            ),
        ],
        overflow="Subtract each row's largest score before you exponentiate: it cancels.",
    ),
]
