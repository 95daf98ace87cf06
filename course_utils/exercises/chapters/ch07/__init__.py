"""Exercises of 07_multiclass: their hints, and the usual mistakes."""

from itertools import combinations, permutations

import numpy as np

from course_utils.exercises.chapters.ch07.lab import map_lab
from course_utils.exercises.chapters.ch07.solutions import (
    claim_cases,
    label_cases,
    my_hard_ova,
    my_labels,
    my_pairs,
    my_predict,
    my_softmax,
    my_votes,
    pair_cases,
    predict_cases,
    softmax_cases,
    vote_cases,
)
from course_utils.exercises.exercise import Exercise, Function, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.losses import sigmoid
from course_utils.models.multiclass import Indices
from course_utils.models.regression import least_squares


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


CLIPPED = Phrase(
    "Your result gives the scores 1000 and 999 the same probability, as a limit on the scores would. Softmax depends "
    "on the differences within a row. Subtracting the row's largest score keeps them."
)


RESCALED = Phrase(
    "Your result is the softmax of rescaled scores. Dividing the scores changes the probabilities. Subtracting one "
    "number from a whole row does not."
)


EXERCISES = [
    Exercise(
        "one_vs_all_labels",
        "07",
        my_labels,
        label_cases,
        hints=[
            Phrase("`y == name` is True for the examples of that class, whether the labels are numbers or text."),
            Phrase("`np.where(condition, a, b)` takes `a` where the condition holds, and `b` elsewhere."),
        ],
        mistakes=[
            Mistake(
                "label convention",
                lambda y, name: y == name,
                Phrase(
                    "Your labels are 1 for the class and 0 for the others. The others must be −1, so that the boundary "
                    "of a least-squares fit is at s = 0."
                ),
            ),
            Mistake(
                "flipped sign",
                times(-1, my_labels),
                Phrase(
                    "Your labels have the opposite signs. The named class is +1, so that a high score is evidence for "
                    "that class."
                ),
            ),
            Mistake(
                "own rows only",
                lambda y, name: np.ones(np.sum(y == name)),
                Phrase(
                    "Your result has a label only for the rows of the named class. One-versus-all uses every row: the "
                    "others get −1."
                ),
            ),
            Mistake(
                "all negative",
                lambda y, name: -np.ones(len(y)),
                Phrase(
                    "All your labels are −1. Each entry of `y` must be compared with `name`, and those that are equal "
                    "get +1."
                ),
            ),
            Mistake(
                "all positive",
                lambda y, name: np.ones(len(y)),
                Phrase(
                    "All your labels are +1. Each entry of `y` must be compared with `name`, and those that differ get "
                    "−1."
                ),
            ),
        ],
    ),
    Exercise(
        "highest_score",
        "07",
        my_predict,
        predict_cases,
        hints=[
            Phrase("`X @ W` has one row per example and one column per class."),
            Phrase(
                "You want the place of each row's largest entry: `argmax`, along the axis that runs over the classes."
            ),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda X, W: my_predict(X, -W),
                Phrase("Your result is the class with the lowest score. Soft OVA chooses the class with the highest."),
            ),
            Mistake(
                "score for class",
                lambda X, W: (X @ W).max(axis=1),
                Phrase(
                    "Your result is the highest score itself. We need the number of its class, which `argmax` gives."
                ),
            ),
            Mistake(
                "wrong axis",
                lambda X, W: (X @ W).argmax(axis=0),
                Phrase(
                    "Your result is the best example for each class. We need the best class for each example: the "
                    "largest entry in each row of `X @ W`."
                ),
            ),
            Mistake(
                "counting from 1",
                lambda X, W: my_predict(X, W) + 1,
                Phrase("Your class numbers are all 1 too high. They start at 0, like the columns of `W`."),
            ),
            Mistake(
                "first claim",
                lambda X, W: (X @ W > 0).argmax(axis=1),
                Phrase(
                    "Your result is the first class with a positive score, or class 0 if there is none. That uses only "
                    "the signs. Soft OVA compares the scores themselves."
                ),
            ),
            Mistake(
                "size of the score",
                lambda X, W: np.abs(X @ W).argmax(axis=1),
                Phrase(
                    "Your result is the class whose score is farthest from 0. A very negative score is strong evidence "
                    "against a class. Choose the highest score, with its sign."
                ),
            ),
            Mistake(
                "forgotten intercept",
                lambda X, W: my_predict(X[:, 1:], W[1:]),
                Phrase(
                    "Your result is the best class for scores without the intercepts. The intercepts differ from class "
                    "to class, so they affect which score is highest."
                ),
            ),
            Mistake(
                "saturated sigmoid",
                lambda X, W: sigmoid(X @ W).argmax(axis=1),
                Phrase(
                    "Your result is right except where several scores are very large. It equals the class with the "
                    "highest θ(s), and θ(s) rounds to exactly 1 above s ≈ 37. θ keeps the order, so compare the scores "
                    "themselves."
                ),
            ),
            Mistake(
                "last claim",
                lambda X, W: ((X @ W > 0) * np.arange(W.shape[1])).max(axis=1),
                Phrase(
                    "Your result is the last class with a positive score, or class 0 if there is none. That uses only "
                    "the signs. Soft OVA compares the scores themselves."
                ),
            ),
            Mistake(
                "positive scores only",
                lambda X, W: np.maximum(X @ W, 0).argmax(axis=1),
                Phrase(
                    "Your result is class 0 whenever all the scores of a row are negative, and right elsewhere. The "
                    "highest score gives the class, even if it is negative."
                ),
            ),
            Mistake(
                "one winner for all rows",
                lambda X, W: (X @ W).argmax(),
                Phrase(
                    "Your result is one number, the place of the largest score in the whole matrix. Each row needs its "
                    "own answer: `argmax` takes `axis=1`."
                ),
            ),
            Mistake(
                "all the scores",
                lambda X, W: X @ W,
                Phrase(
                    "Your result is the matrix of all the scores. For each row, return the number of the column with "
                    "the highest score."
                ),
            ),
            Mistake(
                "nearest boundary",
                lambda X, W: np.abs(X @ W).argmin(axis=1),
                Phrase(
                    "Your result is the class whose score is nearest to 0, where its classifier is least certain. Soft "
                    "OVA chooses the highest score."
                ),
            ),
        ],
        lab=map_lab,
    ),
    Exercise(
        "single_claim",
        "07",
        my_hard_ova,
        claim_cases,
        hints=[
            Phrase("First count the positive scores in each row. The count decides which of the three cases it is."),
            Phrase("If exactly one score of a row is positive, it is also the highest. So `argmax` finds its class."),
        ],
        mistakes=[
            Mistake(
                "soft OVA",
                lambda S: S.argmax(axis=1),
                Phrase(
                    "Your result is the class with the highest score in every row, which is soft OVA. Hard OVA gives "
                    "−1 if no score is positive, and −2 if several are."
                ),
            ),
            Mistake(
                "contested not marked",
                lambda S: np.where(S.max(axis=1) > 0, S.argmax(axis=1), -1),
                Phrase("Your result gives a class to rows with several positive scores. These are contested: give −2."),
            ),
            Mistake(
                "one code for both",
                lambda S: np.maximum(my_hard_ova(S), -1),
                Phrase("Your result is −1 for both unclaimed and contested rows. A contested row gets −2."),
            ),
            Mistake(
                "zero claims",
                lambda S: my_hard_ova(np.where(S == 0, 1e-9, S)),
                Phrase("Your result counts a score of exactly 0 as a claim. A claim needs a score greater than 0."),
            ),
            Mistake(
                "threshold of a half",
                lambda S: my_hard_ova(S - 0.5),
                Phrase(
                    "Your result counts only scores above ½ as claims. That threshold is for probabilities. For scores "
                    "it is 0."
                ),
            ),
        ],
    ),
    Exercise(
        "one_vs_one_weights",
        "07",
        my_pairs,
        pair_cases,
        hints=[
            Phrase("Loop over `combinations(range(K), 2)`. For each pair: choose the rows, make their labels, fit."),
            Phrase("The rows are `(y == a) | (y == b)`. Collect each fit's `.w`, and finish with `np.column_stack`."),
        ],
        mistakes=[
            Mistake(
                "all rows",
                lambda X, y, K: pairs_with(my_labels, X, y, K, all_rows=True),
                Phrase(
                    "Your weights are those of class a against all the other classes. The fit for the pair (a, b) uses "
                    "only the rows of a and b."
                ),
            ),
            Mistake(
                "flipped sign",
                times(-1, my_pairs),
                Phrase("Every weight has the wrong sign. The first class of a pair is +1, and the second is −1."),
            ),
            Mistake(
                "label convention",
                lambda X, y, K: pairs_with(lambda y, a: 1.0 * (y == a), X, y, K),
                Phrase(
                    "Your weights are those for labels of 1 and 0, which put the boundary at s = ½. With labels of ±1, "
                    "the sign of s gives the winner."
                ),
            ),
            Mistake(
                "class numbers as targets",
                lambda X, y, K: pairs_with(lambda y, a: y, X, y, K),
                Phrase(
                    "Your weights are those of a fit to the class numbers themselves. For each pair, the labels must "
                    "be +1 and −1."
                ),
            ),
            Mistake(
                "second intercept",
                lambda X, y, K: my_pairs(add_intercept(X), y, K),
                Phrase(
                    "Each of your fits has one weight too many, as if there were two columns of ones. `X` already has "
                    "its column of ones."
                ),
            ),
            Mistake(
                "each pair twice",
                both_ways,
                Phrase(
                    "Your result has a column for a against b, and another for b against a. The second is only the "
                    "negative of the first, so keep the pairs with a < b."
                ),
            ),
            Mistake(
                "transposed",
                lambda X, y, K: my_pairs(X, y, K).T,
                Phrase("The weights are right, but each fit should be a column, so that `X @ W` gives the scores."),
            ),
            Mistake(
                "other classes as 0",
                lambda X, y, K: np.column_stack(
                    [least_squares(X, 1.0 * (y == a) - (y == b)).w for a, b in combinations(range(K), 2)]
                ),
                Phrase(
                    "Your weights are those of a fit to all the rows, with label 0 for the other classes. Least "
                    "squares also fits those zeros. Use only the rows of the two classes."
                ),
            ),
            Mistake(
                "one-versus-all",
                lambda X, y, K: np.column_stack([least_squares(X, my_labels(y, k)).w for k in range(K)]),
                Phrase(
                    "Your weights are those of one-versus-all, with one fit for each class. One-versus-one has one fit "
                    "for each pair of classes, on the rows of that pair only."
                ),
            ),
            Mistake(
                "neighbours only",
                lambda X, y, K: my_pairs(X, y, K)[:, np.subtract(*np.triu_indices(K, 1)) == -1],
                Phrase(
                    "Your result has only the pairs (0, 1), (1, 2), and so on. Every class is paired with every other, "
                    "which gives K(K − 1)/2 fits."
                ),
            ),
        ],
    ),
    Exercise(
        "round_robin_votes",
        "07",
        my_votes,
        vote_cases,
        hints=[
            Phrase("Start from K zeros, and loop over `zip(combinations(range(K), 2), scores)`."),
            Phrase("Each pair gives exactly one vote: to `a` if its score is positive, and otherwise to `b`."),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda scores, K: my_votes(-scores, K),
                Phrase(
                    "Your result counts the pairs that each class loses. A positive score is a win for the first "
                    "class of the pair."
                ),
            ),
            Mistake(
                "first class only",
                lambda scores, K: tally(scores > 0, 0 * scores, K),
                Phrase(
                    "In your result, only the first class of a pair ever gets a vote. A negative score is a win for "
                    "the second class."
                ),
            ),
            Mistake(
                "goal differences",
                lambda scores, K: tally(scores, -scores, K),
                Phrase(
                    "Your result adds up each class's scores, which we use only to decide ties. A win is one vote, "
                    "however large its score."
                ),
            ),
            Mistake(
                "wins minus defeats",
                lambda scores, K: tally(np.sign(scores), -np.sign(scores), K),
                Phrase(
                    "Your result is each class's wins minus its defeats. That gives the same ranking, but we count "
                    "only the wins."
                ),
            ),
            Mistake(
                "winner for votes",
                lambda scores, K: my_votes(scores, K).argmax(),
                Phrase("Your result is the class with the most votes. Return all K counts, so that a tie can be seen."),
            ),
            Mistake(
                "votes weighted by score",
                lambda scores, K: tally(np.maximum(scores, 0), np.maximum(-scores, 0), K),
                Phrase(
                    "In your result, the winner of a pair gets the size of the score. A win is one vote, however "
                    "large its score."
                ),
            ),
            Mistake(
                "threshold of a half",
                lambda scores, K: my_votes(scores - 0.5, K),
                Phrase(
                    "In your result, the first class wins only with a score above ½. That threshold is for "
                    "probabilities. For scores it is 0."
                ),
            ),
            Mistake(
                "soft votes",
                lambda scores, K: tally(sigmoid(scores), sigmoid(-scores), K),
                Phrase(
                    "Your result shares each vote between the two classes, by their probabilities. Here the winner "
                    "gets the whole vote."
                ),
            ),
        ],
    ),
    Exercise(
        "softmax_probabilities",
        "07",
        my_softmax,
        softmax_cases,
        hints=[
            Phrase("Apply `np.exp`, then divide each row by its sum. `keepdims=True` keeps the sums as a column."),
            Phrase(
                "Adding one number to a whole row changes none of its probabilities. Make each row's largest score 0."
            ),
        ],
        mistakes=[
            Mistake(
                "no shift",
                lambda S: shares(np.exp(S)),
                Phrase(
                    "Your result is right for small scores, but is undefined for scores of ±1000: e¹⁰⁰⁰ is too large "
                    "for a float. Subtract each row's largest score first. That changes no probability."
                ),
            ),
            Mistake(
                "one shift for all rows",
                lambda S: shares(np.exp(S - S.max())),
                Phrase(
                    "Your result is undefined for a row whose scores are all far below the largest score of the "
                    "matrix: every eˢ rounds to 0, which gives 0/0. Subtract from each row its own largest score."
                ),
            ),
            Mistake(
                "wrong axis",
                lambda S: my_softmax(S.T).T,
                Phrase(
                    "Your columns add up to 1. Each row is one example, so each row should add up to 1: the sums are "
                    "along `axis=1`."
                ),
            ),
            Mistake(
                "one sum for all rows",
                lambda S: shares(np.exp(S - S.max(axis=1, keepdims=True)), axis=None),
                Phrase(
                    "Your whole matrix adds up to 1. Each row should add up to 1, so divide each row by its own sum."
                ),
            ),
            Mistake(
                "sigmoids",
                sigmoid,
                Phrase(
                    "Your result is the sigmoid of each score, as in one-versus-all. Those do not add up to 1. Softmax "
                    "divides eˢ by the sum of eˢ over its row."
                ),
            ),
            Mistake(
                "flipped sign",
                lambda S: my_softmax(-S),
                Phrase("In your result, the lowest score has the highest probability. The exponent is s, not −s."),
            ),
            Mistake("clipped scores", lambda S: my_softmax(S.clip(-500, 500)), CLIPPED),
            Mistake("clipped from above", lambda S: shares(np.exp(np.minimum(S, 500))), CLIPPED),
            Mistake(
                "no exponential",
                shares,
                Phrase(
                    "Your result is each score divided by the sum of its row, which can be negative. Softmax first "
                    "makes every score positive, with eˢ."
                ),
            ),
            Mistake(
                "not normalised",
                lambda S: np.exp(S - S.max(axis=1, keepdims=True)),
                Phrase(
                    "In your result, the largest entry of each row is 1. Divide each row by its sum, so that it adds "
                    "up to 1."
                ),
            ),
            Mistake(
                "normalised sigmoids",
                lambda S: shares(sigmoid(S)),
                Phrase(
                    "Your result is the sigmoids of the scores, divided by their sum in each row. Softmax uses eˢ, not "
                    "the sigmoid."
                ),
            ),
            Mistake("divided by the largest", lambda S: my_softmax(S / S.max(axis=1, keepdims=True)), RESCALED),
            Mistake("divided by the largest size", lambda S: my_softmax(S / np.abs(S).max()), RESCALED),
        ],
        overflow=Phrase("Subtract each row's largest score before you apply `np.exp`. That changes no probability."),
    ),
]
