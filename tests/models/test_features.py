import math
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.special import eval_legendre
from sklearn.preprocessing import PolynomialFeatures

from course_utils import add_intercept, least_squares, legendre_features, polynomial_features

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
each_transform = pytest.mark.parametrize("transform", [polynomial_features, legendre_features])
SEEDS = st.integers(0, 10_000)


def training_error(Z, y):
    return np.mean((Z @ least_squares(Z, y).w - y) ** 2)


def test_the_ones_come_first():
    assert add_intercept([5, 7]).tolist() == [[1, 5], [1, 7]]
    assert add_intercept(pd.DataFrame({"a": [2], "b": [3]})).tolist() == [[1, 2, 3]]
    assert polynomial_features([[2, 3]], 2).tolist() == [[1, 2, 3, 4, 6, 9]]


@seeded
@given(st.integers(1, 8), st.integers(1, 5), st.integers(0, 6), SEEDS)
def test_polynomials_agree_with_scikit_learn(N, d, Q, seed):
    X = np.random.default_rng(seed).normal(0, 3, (N, d))
    Z = polynomial_features(X, Q)
    assert Z.shape == (N, math.comb(Q + d, d))
    np.testing.assert_allclose(Z, PolynomialFeatures(Q).fit_transform(X), rtol=1e-13)


@seeded
@given(st.integers(1, 3), st.integers(0, 6), SEEDS)
def test_legendre_columns_replace_each_power(d, Q, seed):
    X = np.random.default_rng(seed).uniform(-1, 1, (6, d))
    powers = PolynomialFeatures(Q).fit(X).powers_
    np.testing.assert_allclose(legendre_features(X, Q), eval_legendre(powers, X[:, None]).prod(axis=2), atol=1e-13)


@seeded
@given(st.integers(1, 3), st.integers(0, 4), SEEDS)
def test_both_transforms_give_the_same_fit(d, Q, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.uniform(-1, 1, (80, d)), rng.normal(size=80)
    A, B = polynomial_features(X, Q), legendre_features(X, Q)
    np.testing.assert_allclose(A @ least_squares(A, y).w, B @ least_squares(B, y).w, atol=1e-9)


@each_transform
def test_a_lower_degree_is_the_first_columns_and_the_input_is_left_alone(transform):
    X = np.random.default_rng(0).normal(size=(5, 3))
    before, Z = X.copy(), transform(X, 4)
    assert np.array_equal(Z[:, :20], transform(X, 3))
    Z[:] = 0
    assert np.array_equal(X, before)


@pytest.mark.parametrize("dtype", [np.int16, np.int32, np.int64])
def test_powers_of_integers_do_not_wrap_around(dtype):
    assert polynomial_features(np.array([2104], dtype=dtype), 6)[0, 6] == approx(2104**6, rel=1e-15)


@pytest.mark.parametrize("seed", range(5))
def test_training_error_never_rises_on_thirty_points_up_to_a_hundred(seed):
    x = np.linspace(0, 100, 30)
    y = np.sin(x / 10) + 0.1 * np.random.default_rng(seed).normal(size=30)
    raw = [training_error(polynomial_features(x, Q), y) for Q in range(1, 16)]
    assert (np.diff(raw) <= 0).all()
    assert raw == approx([np.mean((np.polynomial.Chebyshev.fit(x, y, Q)(x) - y) ** 2) for Q in range(1, 16)], rel=1e-4)


@seeded
@given(st.integers(2, 30), SEEDS)
def test_training_error_never_rises_with_more_columns_than_rows(N, seed):
    x, y = np.linspace(-1, 1, N), np.random.default_rng(seed).normal(size=N)
    errors = np.array([training_error(legendre_features(x, Q), y) for Q in range(N + 5)])
    assert (np.diff(errors) <= 1e-14).all() and errors[N - 1 :].max() < 1e-14


@each_transform
@pytest.mark.parametrize(
    ("shape", "Q", "message"),
    [
        ((100, 30), 30, "118,264,581,564,861,424 columns.*limit is 20,000"),
        ((10_000, 2), 150, "11,476 columns, of 10,000 rows.*100,000,000 entries"),
        ((2, 1000), 1000, r"2.05e\+600 columns"),
        ((2, 1), 1001, "limit on Q is 1,000"),
    ],
)
def test_too_large_a_transform_is_refused_before_it_is_allocated(transform, shape, Q, message):
    X = np.ones(shape)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            transform(X, Q)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@each_transform
@pytest.mark.parametrize(
    ("X", "Q", "message"),
    [
        ([1, 2], -1, "^Q must be a whole number"),
        ([1, 2], 1.5, "^Q must be a whole number"),
        ([1, np.nan], 2, "X has NaN .* row 1"),
        ([], 2, "X has no rows"),
        ([1, 1e200], 4, "Row 1 of X overflows"),
    ],
)
def test_bad_input_is_named(transform, X, Q, message):
    with pytest.raises(ValueError, match=message):
        transform(X, Q)
