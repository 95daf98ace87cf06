import numpy as np
import pytest
import sympy as sp
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.metrics import log_loss, mean_squared_error

from course_utils import CROSS_ENTROPY, SQUARED, add_intercept, sigmoid

s, y = sp.symbols("s y", real=True)


def problem(seed):
    rng = np.random.default_rng(seed)
    N, d = rng.integers(3, 30), rng.integers(1, 5)
    return add_intercept(rng.normal(size=(N, d))), rng.choice([-1, 1], N), rng.normal(size=d + 1)


@pytest.mark.parametrize(
    ("loss", "formula"), [(SQUARED, (s - y) ** 2 / 2), (CROSS_ENTROPY, sp.log(1 + sp.exp(-y * s)))], ids=str
)
@pytest.mark.parametrize("label", [-1, 1])
def test_value_slope_and_curvature_match_exact_derivatives_far_into_the_tails(loss, formula, label):
    scores = np.array([-200.0, -30, -2, 0, 0.5, 30, 200])
    for order, method in enumerate([loss.value, loss.slope, loss.curvature]):
        exact = [float(formula.diff(s, order).subs({y: label, s: sp.Rational(one)}).evalf(200)) for one in scores]
        np.testing.assert_allclose(method(scores, np.full(7, label)), exact, rtol=1e-12)


@pytest.mark.parametrize("loss", [SQUARED, CROSS_ENTROPY], ids=str)
@pytest.mark.parametrize("seed", range(10))
def test_gradient_and_hessian_match_finite_differences(loss, seed):
    X, y, w = problem(seed)
    np.testing.assert_allclose(loss.gradient(X, y, w), approx_fprime(w, lambda v: loss.cost(X, y, v)), atol=1e-5)
    np.testing.assert_allclose(loss.hessian(X, y, w), approx_fprime(w, lambda v: loss.gradient(X, y, v)), atol=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_costs_are_scikit_learns_under_either_label_convention(seed):
    X, y, w = problem(seed)
    assert SQUARED.cost(X, y, w) == pytest.approx(mean_squared_error(y, X @ w) / 2)
    assert SQUARED.cost(X, y > 0, w) == pytest.approx(mean_squared_error(y > 0, X @ w) / 2)  # never recoded
    for labels in (y, (y + 1) // 2, y > 0):
        assert CROSS_ENTROPY.cost(X, labels, w) == pytest.approx(log_loss(y, expit(X @ w), labels=[-1, 1]))


def test_huge_scores_neither_overflow_nor_get_clipped():
    assert [CROSS_ENTROPY.cost([[1]], [1], [w]) for w in (-1000, 1000)] == [1000, 0]
    assert [CROSS_ENTROPY.gradient([[1]], [1], [w])[0] for w in (-1000, 1000)] == [-1, 0]
    scores = np.linspace(-700, 700, 57)
    np.testing.assert_allclose(sigmoid(scores), expit(scores), rtol=1e-14)


def test_a_column_of_targets_does_not_broadcast():
    assert SQUARED.cost(add_intercept([1, 2, 3]), [[1], [2], [3]], [0, 1]) == 0


def test_a_negative_label_means_the_same_as_zero():
    assert CROSS_ENTROPY.cost([[1]], [-1], [-5]) == CROSS_ENTROPY.cost([[1]], [0], [-5]) == pytest.approx(0.0067, 0.01)


@pytest.mark.parametrize(("labels", "named"), [([1, 2, 2], "holds 1, 2"), ([-1, 0, 1], "holds -1, 0, 1")])
def test_other_labels_are_named_in_the_error(labels, named):
    with pytest.raises(ValueError, match=named):
        CROSS_ENTROPY.cost(np.ones((3, 1)), labels, [0])
