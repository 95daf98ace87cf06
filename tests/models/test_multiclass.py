"""one_vs_all and one_vs_one."""

from datetime import date
from functools import partial
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier

from course_utils import (
    CROSS_ENTROPY,
    Fit,
    add_intercept,
    gradient_descent,
    least_squares,
    newton,
    one_vs_all,
    one_vs_one,
    pla,
    pocket,
)
from course_utils.datasets import digits, penguins

both = pytest.mark.parametrize("scheme", [one_vs_all, one_vs_one])
CORNERS = add_intercept([[0, 0], [0, 1], [9, 0], [9, 1], [4, 9], [5, 9]])  # three tight classes of two rows


def logistic(X, y):
    return newton(CROSS_ENTROPY, X, y, lam=[0] + [1] * (X.shape[1] - 1))


def random_problem(seed):
    rng = np.random.default_rng(seed)
    K, d = rng.integers(2, 7), rng.integers(1, 5)
    y = rng.permutation(np.repeat(np.arange(K), rng.integers(5, 15, K)))
    X = add_intercept(rng.normal(size=(K, d))[y] + rng.normal(size=(len(y), d)))
    return rng, X, y, add_intercept(rng.normal(0, 2, (200, d)))


@pytest.fixture(scope="module", params=["penguins", "digits"])
def table(request):
    if request.param == "digits":
        images = digits()
        return images.drop(columns="digit").to_numpy() / 16, images.digit.to_numpy()
    birds = penguins().dropna(subset="bill_length_mm")
    return birds[["bill_length_mm", "bill_depth_mm"]].to_numpy(), birds.species.to_numpy(dtype=str)


@pytest.mark.parametrize(("scheme", "wrapper"), [(one_vs_all, OneVsRestClassifier), (one_vs_one, OneVsOneClassifier)])
def test_agrees_with_scikit_learn(table, scheme, wrapper):
    features, y = table
    ours = scheme(logistic, add_intercept(features[::2]), y[::2])
    theirs = wrapper(LogisticRegression(C=1, solver="newton-cholesky", tol=1e-11)).fit(features[::2], y[::2])
    X = add_intercept(features)
    assert ours.classes.tolist() == theirs.classes_.tolist()
    assert ours.predict(X).tolist() == theirs.predict(features).tolist()
    scores = np.column_stack([one.decision_function(features) for one in theirs.estimators_])
    if scheme is one_vs_all:
        assert np.abs(ours.scores(X) - scores).max() < 1e-5
        assert (ours.claims(X) == np.column_stack([one.predict(features) for one in theirs.estimators_])).all()
    else:  # scikit-learn makes the second class of a pair positive, and adds less than ⅓ to each vote to break ties
        assert np.abs(ours.scores(X) + scores).max() < 1e-5
        assert (ours.votes(X) == theirs.decision_function(features).round()).all()


@both
@pytest.mark.parametrize(
    "names",
    [
        ["b", "c", "a"],
        ["企鹅", "", "ä"],
        [7, -1, 100],
        [0.5, -2.25, 1e300],
        [2, 0.5, 1],
        [2**63 + 1, -1, 2**63 + 2],
        [10**30, 10**30 + 1, 0],
        ["a", "a\0", "b"],
        [(1, "x"), (0, "y"), (1, "a")],
        [date(2020, 1, 2), date(1999, 5, 5), date(2020, 1, 1)],
    ],
    ids=repr,
)
def test_labels_come_back_as_given(scheme, names):
    y = [name for name in names for _ in range(2)]
    model = scheme(least_squares, CORNERS, y)
    assert model.classes.tolist() == sorted(names)
    assert list(map(repr, model.predict(CORNERS).tolist())) == list(map(repr, y))


@both
@pytest.mark.parametrize(
    "container",
    [
        tuple,
        iter,
        np.array,
        pd.Categorical,
        pd.DataFrame,
        lambda y: pd.Series(y, index=range(6, 0, -1)),
        lambda y: np.array(y)[:, None],
        lambda y: [[label] for label in y],
    ],
)
def test_labels_in_any_container(scheme, container):
    y = list("ccaabb")
    assert scheme(least_squares, pd.DataFrame(CORNERS), container(y)).predict(CORNERS.tolist()).tolist() == y


@both
@pytest.mark.parametrize(
    "learner",
    [
        partial(pla, steps=1000),
        partial(pocket, steps=1000),
        partial(gradient_descent, CROSS_ENTROPY, lr=0.1, steps=300),
        partial(newton, CROSS_ENTROPY),
        lambda X, y: Fit(np.linalg.pinv(X) @ y),
    ],
)
@pytest.mark.filterwarnings("ignore:.*separable")
def test_any_binary_learner(scheme, learner):
    assert scheme(learner, CORNERS, list("ccaabb")).predict(CORNERS).tolist() == list("ccaabb")


def test_what_the_learner_is_handed():
    def handed(scheme):
        calls = []
        scheme(
            lambda X, y: calls.append((X[:, 0].tolist(), y.tolist())) or Fit([0]), [[0], [1], [2], [3]], list("cabc")
        )
        return calls

    assert [y for _, y in handed(one_vs_all)] == [[-1, 1, -1, -1], [-1, -1, 1, -1], [1, -1, -1, 1]]
    assert handed(one_vs_one) == [([1, 2], [1, -1]), ([0, 1, 3], [-1, 1, -1]), ([0, 2, 3], [-1, 1, -1])]


def test_hard_scheme_has_unclaimed_and_contested_points():
    model = one_vs_all(logistic, CORNERS, list("aabbcc"))
    assert model.claims([[1, 0, 0], [1, 4.5, -40]]).tolist() == [[True, False, False], [True, True, False]]
    row = add_intercept([-3, -2, 0, 0, 2, 3])
    assert one_vs_all(logistic, row, list("aabbcc")).claims([[1, 0]]).tolist() == [[False] * 3]


@pytest.mark.parametrize("names", list(permutations("ABC")), ids="".join)
@pytest.mark.parametrize(("wins", "goals", "winner"), [((0.2, 0.4, 1.5), [-1.3, 0.2, 1.1], 2), ((1, 1, 1), [0] * 3, 0)])
def test_a_circle_is_broken_by_goal_differences_whatever_the_names(names, wins, goals, winner):
    """Row 0's class beats row 1's, which beats row 2's, which beats row 0's. A dead heat goes to the first row."""
    beats = dict(zip([(0, 1), (1, 2), (2, 0)], wins, strict=True))

    def rigged(X, y):
        pair = int(X[y > 0, 1][0]), int(X[y < 0, 1][0])
        return Fit([beats.get(pair) or -beats[pair[::-1]], 0])

    model = one_vs_one(rigged, add_intercept([0, 1, 2]), names)
    assert model.votes([[1, 0]]).tolist() == [[1, 1, 1]]
    assert model.goal_differences([[1, 0]])[0, [sorted(names).index(name) for name in names]] == approx(goals)
    assert model.predict([[1, 0]]).tolist() == [names[winner]]


def test_votes_come_before_goal_differences_and_a_draw_is_shared():
    def league(*scores):
        results = iter(scores)
        return one_vs_one(lambda X, y: Fit([next(results)]), np.ones((3, 1)), list("ABC"))

    assert league(0.1, 0.1, 100).predict([[1]]).tolist() == ["A"]
    assert league(0, 1, -1).votes([[1]]).tolist() == [[1.5, 0.5, 1]]


@pytest.mark.parametrize("seed", range(20))
def test_votes_and_goal_differences_are_those_of_a_league_played_by_hand(seed):
    _, X, y, new = random_problem(seed)
    model, K = one_vs_one(least_squares, X, y), y.max() + 1
    assert model.pairs == list(combinations(range(K), 2))
    votes, goals = np.zeros((2, K, len(new)))
    for (a, b), fit in zip(model.pairs, model.fits, strict=True):
        s = new @ fit.w
        votes[[a, b]] += s > 0, s < 0
        goals[[a, b]] += s, -s
    assert (model.votes(new) == votes.T).all() and np.allclose(model.goal_differences(new), goals.T)
    assert (model.predict(new) == np.lexsort((goals, votes), axis=0)[-1]).all()


@both
@pytest.mark.parametrize("seed", range(20))
def test_renaming_classes_and_shuffling_rows_change_nothing(scheme, seed):
    rng, X, y, new = random_problem(seed)
    names, order = rng.permutation(list("uvwxyz")), rng.permutation(len(y))
    X.flags.writeable = y.flags.writeable = False
    before = scheme(least_squares, X, y).predict(new)
    assert (scheme(least_squares, X[order], names[y][order]).predict(new) == names[before]).all()


@both
@pytest.mark.parametrize("seed", range(5))
def test_two_classes_are_the_binary_learner(scheme, seed):
    _, X, y, new = random_problem(seed)
    assert (scheme(logistic, X, y == 0).predict(new) == (new @ logistic(X, 1.0 * (y == 0)).w > 0)).all()


@both
@pytest.mark.parametrize(
    ("y", "message"),
    [
        (list("aabbc"), "5 labels, but X has 6 rows"),
        (list("aaaaaa"), "only one class, a"),
        ([0, 0, 1, np.nan, 2, 2], "missing label in row 3"),
        (np.array([0, 0, 1, 1, np.nan, 2]), "missing label in row 4"),
        (["a", None, "b", "b", "c", "c"], "missing label in row 1"),
        (pd.array([0, 0, None, 1, 2, 2], dtype="Int64"), "missing label in row 2"),
        ([0, 0, "b", "b", 2, 2], "of one kind"),
        (np.eye(6), r"shape \(6, 6\)"),
        ("aabbcc", "one label per row"),
        (set(range(6)), "one label per row"),
        (3, "one label per row"),
    ],
)
def test_bad_labels_are_named(scheme, y, message):
    with pytest.raises(ValueError, match=message):
        scheme(least_squares, CORNERS, y)


@both
def test_bad_learners_and_inputs_are_named(scheme):
    y = list("aabbcc")
    with pytest.raises(TypeError, match=r"Fit\(w\)"):
        scheme(lambda X, y: np.zeros(3), CORNERS, y)
    with pytest.raises(ValueError, match="3 weights, but X has 2 columns"):
        scheme(lambda X, y: least_squares(add_intercept(X), y), CORNERS[:, 1:], y)
    with pytest.raises(ValueError, match="2 columns, but the model was fitted on 3"):
        scheme(least_squares, CORNERS, y).predict(CORNERS[:, 1:])
    with pytest.raises(ValueError, match="row 1"):
        scheme(least_squares, CORNERS, y).predict([[1, 0, 0], [1, np.nan, 0]])
