"""least_absolute, against linear programming and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import linprog

from course_utils import add_intercept, least_absolute
from course_utils.datasets import auto_mpg


def lowest_cost(X, y):
    """Split each residual into its positive and negative parts, and minimise their sum."""
    N, D = X.shape
    parts, bounds = np.c_[X, np.eye(N), -np.eye(N)], [(None, None)] * D + [(0, None)] * 2 * N
    return linprog(np.r_[np.zeros(D), np.ones(2 * N)], A_eq=parts, b_eq=y, bounds=bounds).fun / N


def problem(seed, N=41):
    rng = np.random.default_rng(seed)
    X = add_intercept(rng.normal(size=(N, 1 + seed % 4)))
    return X, X @ rng.normal(size=X.shape[1]), rng.normal(size=N)


KINDS = {
    "gaussian noise": lambda X, clean, noise: (X, clean + noise),
    "heavy tails": lambda X, clean, noise: (X, clean + noise / noise[::-1]),
    "ties": lambda X, clean, noise: (X.round(), (clean + noise).round()),
    "zeros and ones": lambda X, clean, noise: (1.0 * (X > 0), 1.0 * (noise > 0.5)),
    "most rows exact": lambda X, clean, noise: (X, clean + noise * (noise > 0.5)),
    "every row exact": lambda X, clean, noise: (X, clean),
    "dependent columns": lambda X, clean, noise: (np.c_[X, 3 * X[:, -1]], clean + noise),
    "fewer rows than columns": lambda X, clean, noise: (X[:1], noise[:1]),
    "all zero": lambda X, clean, noise: (X, 0 * noise),
}


@pytest.mark.parametrize("kind", KINDS)
def test_it_reaches_the_minimum_of_the_linear_programme_in_a_few_rounds(kind):
    for seed in range(8):
        X, y = KINDS[kind](*problem(seed))
        fit = least_absolute(X, y)
        assert np.abs(X @ fit.w - y).mean() == approx(lowest_cost(X, y), abs=1e-9)
        assert fit.status == "converged" and fit.steps < 40


def test_the_dual_variables_along_its_path_are_feasible_and_end_as_the_signs_of_the_residuals():
    X, clean, noise = problem(1)
    y, g = clean + noise, np.zeros(len(X))
    for w in least_absolute(X, y, tol=1e-6).path[:-1]:
        room, r = 1 - np.abs(g), y - X @ w
        g += 0.9 * room**2 * r / np.abs(room * r).max()
        assert X.T @ g == approx(0, abs=1e-6) and np.abs(g).max() < 1
    off_line = np.abs(r) > 1e-3
    assert off_line.sum() == len(X) - X.shape[1] and g[off_line] == approx(np.sign(r[off_line]), abs=1e-3)


def test_it_agrees_with_statsmodels_on_the_cars():
    cars = auto_mpg()
    X, y = add_intercept(cars[["weight", "year"]]), cars.mpg.to_numpy()
    assert least_absolute(X, y).w == approx(sm.QuantReg(y, X).fit(p_tol=1e-9, max_iter=5000).params, rel=1e-4)


def test_a_constant_model_gives_the_median():
    assert least_absolute(np.ones((5, 1)), [3, 1, 1000, 2, 7]).w == approx([3])
    assert 2 <= least_absolute(np.ones((4, 1)), [3, 1, 1000, 2]).w[0] <= 3


@pytest.mark.parametrize("size", [1e3, 1e6, 1e9])
def test_the_size_of_an_outlier_does_not_matter(size):
    for seed in range(8):
        X, clean, noise = problem(seed)
        first = np.arange(len(X)) == 0
        near, far = (least_absolute(X, clean + noise + first * shift).w for shift in (20, size))
        assert far == approx(near, abs=1e-5)


@pytest.mark.parametrize("unit", [1e-30, 1e30])
def test_units_do_not_matter(unit):
    X, clean, noise = problem(1)
    w = least_absolute(X, clean + noise).w
    assert least_absolute(X, unit * (clean + noise)).w / unit == approx(w)
    assert least_absolute(X * [1, unit, 1], clean + noise).w * [1, unit, 1] == approx(w)


def test_it_starts_from_least_squares_and_says_when_it_runs_out_of_steps():
    X, clean, noise = problem(2)
    y = clean + noise
    fit = least_absolute(X, y, steps=3)
    assert (fit.status, fit.steps) == ("max_steps", 3)
    assert fit.path[0] == approx(np.linalg.lstsq(X, y)[0]) and (fit.path[-1] == fit.w).all()
    assert least_absolute(X, y, tol=0).w == approx(least_absolute(X, y).w)
