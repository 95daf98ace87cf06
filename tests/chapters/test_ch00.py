"""What chapter 00 claims."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar

from course_utils import SQUARED
from course_utils.datasets import auto_mpg
from course_utils.labs.start import BIN_COUNTS, bins_lab


def test_two_classes_are_coarse_and_forty_are_nearly_regression():
    assert bins_lab.frame("cold or warm").facts["error"] == approx(3, abs=0.3)
    assert bins_lab.frame("almost the curve").facts["error"] < 0.2


def test_with_ten_examples_more_than_eight_classes_gain_nothing():
    errors = [bins_lab.frame("too few examples", K=K).facts["error"] for K in BIN_COUNTS if K >= 8]
    assert min(errors) > 0.95 * errors[0]
    assert "gaps between the examples" in bins_lab.frame("too few examples").sentence


@pytest.mark.parametrize(("constant", "rate"), [(1 / 14, 1), (1 / 7, 2), (1 / 2, 7), (1, 14)])
def test_the_table_of_learning_rates(constant, rate):
    rng = np.random.default_rng(0)
    X, y, w = rng.normal(size=(7, 2)), rng.normal(size=7), rng.normal(size=2)
    theirs = [constant * (np.sum((X @ (w + e) - y) ** 2) - np.sum((X @ (w - e) - y) ** 2)) / 2 for e in np.eye(2)]
    assert theirs == approx(rate * SQUARED.gradient(X, y, w))


def test_the_best_constant_is_the_mean_and_its_error_is_the_variance():
    y = auto_mpg().mpg.to_numpy()
    best = minimize_scalar(lambda c: np.mean((y - c) ** 2))
    assert (best.x, best.fun) == approx((y.mean(), y.var())) and round(best.fun, 1) == 60.8
