"""The linear SVM, against libsvm and a linear programme."""

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy.optimize import linprog
from sklearn.svm import SVC

from course_utils import add_intercept, linear_svm
from course_utils.models.svm import RoundedHinge


def sample(seed, N=60, d=3, noise=1.0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(N, d))
    return add_intercept(x), np.where(x[:, 0] + noise * rng.normal(size=N) > 0.3, 1, -1)


def cost(X, y, w, lam):
    return np.maximum(0, 1 - y * (X @ w)).mean() + np.sum(lam * w**2) / (2 * len(y))


@pytest.mark.parametrize("lam", [0.03, 1, 10])
@pytest.mark.parametrize("N, d, noise", [(60, 3, 1), (60, 3, 0), (300, 10, 1), (12, 20, 1)])
def test_it_agrees_with_libsvm(lam, N, d, noise):
    X, y = sample(N + d, N, d, noise)
    penalties = np.r_[0, [lam] * d]
    fit, theirs = linear_svm(X, y, lam=penalties), SVC(kernel="linear", C=1 / lam, tol=1e-7).fit(X[:, 1:], y)
    w = np.r_[theirs.intercept_, theirs.coef_[0]]
    assert fit.status == "converged"
    assert fit.w[1:] == approx(w[1:], abs=1e-3)  # the intercept need not be unique
    assert cost(X, y, fit.w, penalties) <= cost(X, y, w, penalties) + 1e-6


@pytest.mark.parametrize("tol", [1, 1e-2, 1e-4, 1e-6])
@pytest.mark.parametrize("seed", range(3))
def test_without_a_penalty_it_solves_a_linear_programme_to_within_tol(seed, tol):
    X, y = sample(seed)
    N, D = X.shape
    constraints = np.hstack([-y[:, None] * X, -np.eye(N)])
    best = linprog([0] * D + [1 / N] * N, constraints, -np.ones(N), bounds=[(None, None)] * D + [(0, None)] * N)
    assert -1e-9 < cost(X, y, linear_svm(X, y, lam=0, tol=tol).w, 0) - best.fun <= tol


def test_a_weak_penalty_gives_the_widest_margin():
    fit = linear_svm(add_intercept([-3, 1, 5, 9, 20]), [0, 0, 1, 1, 1], lam=[0, 0.01])
    assert fit.w == approx([-1.5, 0.5], abs=1e-4)


def test_a_number_penalises_the_intercept_too():
    assert linear_svm([[1], [1], [1]], [1, 1, 0], lam=4).w == approx([1 / 4], abs=1e-5)


def test_labels_units_and_repeated_columns_change_no_score():
    X, y = sample(0)
    scores, units = X @ linear_svm(X, y, lam=1).w, np.array([1, 1e6, 1e-6, 1])
    assert X @ linear_svm(X.tolist(), y > 0, lam=1).w == approx(scores)
    assert X * units @ linear_svm(X * units, y, lam=units**2).w == approx(scores, abs=1e-5)
    assert np.tile(X, 2) @ linear_svm(np.tile(X, 2), y, lam=2).w == approx(scores, abs=1e-5)


@pytest.mark.parametrize("steps", [0, 1, 7])
def test_steps_limits_all_the_stages_together(steps):
    fit = linear_svm(*sample(0), lam=1, steps=steps)
    assert (fit.status, fit.steps) == ("max_steps", steps)
    assert not fit.path[0].any() and (fit.path[-1] == fit.w).all()


@pytest.mark.parametrize("label", [1, -1])
def test_the_rounded_hinge_and_its_derivatives(label):
    s, loss, scores = sp.Symbol("s"), RoundedHinge(0.25), np.linspace(-3, 3, 13)
    formula = sp.log(1 + sp.exp(4 * (1 - label * s))) / 4
    for order, method in enumerate([loss.value, loss.slope, loss.curvature]):
        assert method(scores, label) == approx([float(formula.diff(s, order).subs(s, at)) for at in scores])
    above = loss.value(scores, label) - np.maximum(0, 1 - label * scores)
    assert above.min() >= 0 and above.max() == approx(0.25 * np.log(2))


def test_the_rounded_hinge_does_not_overflow():
    loss, s, y = RoundedHinge(1e-9), np.array([-1e6, 1e6]), np.ones(2)
    assert np.array([loss.value(s, y), loss.slope(s, y), loss.curvature(s, y)]).T.tolist() == [
        [1e6 + 1, -1, 0],
        [0] * 3,
    ]


@pytest.mark.parametrize(
    "change, message",
    [
        ({"X": [[1, 0], [1, np.nan]]}, "X has NaN .* row 1"),
        ({"X": [0, 1]}, "X has shape"),
        ({"X": [], "y": []}, "no rows"),
        ({"y": [1, 2]}, "holds 1, 2"),
        ({"y": [1]}, "y has shape"),
        ({"lam": -1}, "lam must not be negative"),
        ({"lam": [1, 1, 1]}, "lam has shape"),
        ({"steps": -1}, "steps must be"),
        ({"tol": 0}, "tol must be"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        linear_svm(**{"X": [[1, 0], [1, 1]], "y": [-1, 1], "lam": 1} | change)
