from fractions import Fraction
from itertools import cycle, product

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.stats import chisquare
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

from course_utils import add_intercept, pla, pocket

XOR = add_intercept([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, 1, 1, -1])
each_seed = pytest.mark.parametrize("seed", range(8))
each_solver = pytest.mark.parametrize("solve", [pla, pocket])


def problem(seed, noise=0.0, N=40):
    """Without noise, a plane separates the classes with room to spare."""
    rng = np.random.default_rng(seed)
    X = add_intercept(rng.normal(size=(N, 1 + seed % 4)))
    s = X[:, 1:].sum(axis=1) + 0.3
    return X[abs(s) > 0.2], np.sign(s + noise * rng.normal(size=N))[abs(s) > 0.2]


def mistakes(path, X, y):
    return np.sum(np.sign(path @ X.T) != y, axis=-1)


@each_seed
@pytest.mark.parametrize("noise", [0, 2])
def test_pla_passes_through_scikit_learns_weights_at_the_end_of_each_pass(seed, noise):
    X, y = problem(seed, noise)
    path = pla(X, y, steps=4 * len(y)).path
    for passes in 1, 2, 4:
        theirs = Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=passes).fit(X, y).coef_[0]
        assert np.abs(path - theirs).max(axis=1).min() < 1e-12


@each_seed
def test_pla_makes_the_textbooks_updates_in_exact_arithmetic_ties_included(seed):
    rng = np.random.default_rng(seed)
    X, y, w0 = add_intercept(rng.integers(-2, 3, (15, 2)) / 2), rng.choice([-1, 1], 15), rng.integers(-2, 3, 3)
    X[0], y[0] = X[1], -y[1]  # so that a mistake always remains
    rows = cycle([Fraction(entry) for entry in row] for row in y[:, None] * X)
    path = [[Fraction(int(weight)) for weight in w0]]
    while len(path) <= 60:
        row = next(rows)
        if sum(a * b for a, b in zip(row, path[-1], strict=True)) <= 0:
            path.append([a + b for a, b in zip(row, path[-1], strict=True)])
    assert pla(X, y, steps=60, w0=w0).path.tolist() == path


@each_solver
@each_seed
def test_separable_data_is_separated_within_the_mistake_bound(solve, seed):
    X, y = problem(seed)
    widest = SVC(kernel="linear", C=1e6).fit(X[:, 1:], y)
    u = np.r_[widest.intercept_, widest.coef_[0]]
    margin, radius = (y * (X @ u)).min() / np.linalg.norm(u), np.linalg.norm(X, axis=1).max()
    fit = solve(X, y, steps=100_000)
    assert fit.status == "converged" and mistakes(fit.w, X, y) == 0
    assert 0 < fit.steps <= (radius / margin) ** 2


@each_solver
def test_it_converges_exactly_when_a_linear_program_finds_a_separator(solve):
    X = add_intercept(list(product([0, 1], repeat=3))[:6])
    verdicts = set()
    for y in map(np.array, product([-1, 1], repeat=len(X))):
        separable = linprog(np.zeros(4), -y[:, None] * X, -np.ones(len(X)), bounds=(None, None)).success
        assert solve(X, y, steps=150).status == ("converged" if separable else "max_steps")
        verdicts.add(separable)
    assert verdicts == {True, False}


@each_solver
def test_xor_runs_out_of_steps(solve):
    fit = solve(*XOR, steps=500)
    assert (fit.status, fit.steps) == ("max_steps", 500) and np.isfinite(fit.visited).all()


def test_on_xor_the_pockets_error_never_rises_and_reaches_the_best_possible():
    errors = mistakes(pocket(*XOR, steps=500).path, *XOR)
    assert (np.diff(errors) <= 0).all() and errors[-1] == 1


@each_seed
def test_the_pocket_holds_the_earliest_best_of_what_it_visited(seed):
    X, y = problem(seed, noise=2)
    fit = pocket(X, y, steps=150, seed=seed, w0=np.ones(X.shape[1]))
    errors = mistakes(fit.visited, X, y)
    assert (np.diff(errors) > 0).any()
    assert np.array_equal(fit.path, [fit.visited[errors[: k + 1].argmin()] for k in range(151)])
    assert np.array_equal(fit.w, fit.path[-1])


@each_solver
@each_seed
def test_each_update_adds_a_row_that_was_a_mistake(solve, seed):
    X, y = problem(seed, noise=2)
    visited, signed = solve(X, y, steps=60).visited, y[:, None] * X
    for before, after in zip(visited, visited[1:], strict=False):
        assert np.isclose(signed[signed @ before <= 0], after - before).all(axis=1).any()


def test_the_pocket_picks_each_mistake_equally_often():
    X, y, w0 = np.eye(5), np.ones(5), [1, 0, -1, 1, -1]
    picks = sum(pocket(X, y, steps=1, seed=seed, w0=w0).visited[1] - w0 for seed in range(600))
    assert picks[[0, 3]].tolist() == [0, 0] and chisquare(picks[[1, 2, 4]]).pvalue > 0.01


def test_the_seed_fixes_the_pockets_run_and_more_steps_extend_it():
    X, y = problem(1, noise=2)
    short, long, other = (pocket(X, y, steps=steps, seed=seed).visited for steps, seed in [(20, 3), (50, 3), (20, 4)])
    assert np.array_equal(short, long[:21]) and not np.array_equal(short, other)


@each_solver
def test_the_status_is_right_at_the_last_allowed_step_and_with_none(solve):
    X, y = problem(2)
    done = solve(X, y, steps=10_000)
    assert solve(X, y, steps=done.steps).status == "converged"
    assert solve(X, y, steps=done.steps - 1).status == solve(X, y, steps=0).status == "max_steps"
    again = solve(X, y, steps=10, w0=done.w)
    assert (again.status, again.steps) == ("converged", 0)


@each_solver
def test_label_convention_and_a_common_scale_change_nothing_and_no_input_is_changed(solve):
    X, y = problem(3, noise=2)
    w0 = np.ones(X.shape[1])
    for array in X, y, w0:
        array.flags.writeable = False
    path = solve(X, y, steps=40, w0=w0).path
    assert np.array_equal(solve(X.tolist(), y > 0, steps=40, w0=w0).path, path)
    assert np.array_equal(solve(X, -y, steps=40, w0=-w0).path, -path)
    assert np.array_equal(solve(1024 * X, y, steps=40, w0=1024 * w0).path, 1024 * path)


@each_solver
def test_other_labels_are_named_in_the_error(solve):
    with pytest.raises(ValueError, match="holds 1, 2"):
        solve(XOR[0], [1, 2, 2, 1], steps=5)
