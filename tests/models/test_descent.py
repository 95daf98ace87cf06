import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge, SGDRegressor

from course_utils import CROSS_ENTROPY, SQUARED, Scaler, add_intercept, gradient_descent, newton, sgd

HOUSES, PRICES = [1000, 2000, 3000], [200, 400, 600]
SOLVERS = {
    "batch": lambda *args, **options: gradient_descent(*args, lr=0.5, steps=5000, **options),
    "sgd": lambda *args, **options: sgd(*args, lr=0.5, steps=1500, batch_size=len(args[1]), **options),
    "newton": newton,
}
each_solver = pytest.mark.parametrize("solve", SOLVERS.values(), ids=SOLVERS)


def problem(seed, N=80, d=3):
    """A design matrix, real targets and noisy 0/1 labels."""
    rng = np.random.default_rng(seed)
    X = add_intercept(rng.normal(size=(N, d)))
    s = X @ rng.normal(0, 0.7, d + 1)
    return X, s + rng.normal(size=N), (rng.random(N) < expit(s)).astype(int)


@each_solver
@pytest.mark.parametrize("seed", range(3))
def test_it_reaches_the_minimum_that_statsmodels_finds(solve, seed):
    X, y, labels = problem(seed)
    fits = [solve(SQUARED, X, y), solve(CROSS_ENTROPY, X, labels), solve(CROSS_ENTROPY, X, 2 * labels - 1)]
    logit = sm.Logit(labels, X).fit(disp=False).params
    np.testing.assert_allclose([fit.w for fit in fits], [sm.OLS(y, X).fit().params, logit, logit], atol=1e-7)
    assert {fit.status for fit in fits} == {"converged"}


@each_solver
def test_lam_is_scikit_learns_penalty(solve):
    X, y, labels = problem(0)
    ridge = Ridge(4, fit_intercept=False).fit(X, y)
    logistic = LogisticRegression(C=1 / 4, solver="newton-cholesky", tol=1e-12).fit(X[:, 1:], labels)
    np.testing.assert_allclose(solve(SQUARED, X, y, lam=4).w, ridge.coef_, atol=1e-7)
    w = solve(CROSS_ENTROPY, X, labels, lam=[0, 4, 4, 4]).w
    np.testing.assert_allclose(w, np.r_[logistic.intercept_, logistic.coef_[0]], atol=1e-7)


@each_solver
def test_the_path_runs_from_w0_to_w_and_no_input_is_changed(solve):
    X, y, _ = problem(0)
    w0 = np.ones(4)
    for array in (X, y, w0):
        array.flags.writeable = False
    fit = solve(SQUARED, X, y, w0=w0)
    assert fit.path.shape == (fit.steps + 1, 4)
    assert (fit.path[0].tolist(), fit.path[-1].tolist()) == (w0.tolist(), fit.w.tolist())


@pytest.mark.parametrize("seed", range(10))
def test_batch_descent_follows_its_closed_form_and_diverges_just_past_the_limit(seed):
    X, y, _ = problem(seed)
    H, best = X.T @ X / len(y), np.linalg.pinv(X) @ y
    limit = 2 / np.linalg.eigvalsh(H)[-1]
    for share, status in [(0.01, "max_steps"), (0.5, "converged"), (0.995, "max_steps"), (1.02, "diverged")]:
        fit = gradient_descent(SQUARED, X, y, lr=share * limit, steps=150, tol=0)
        expected = best - np.linalg.matrix_power(np.eye(4) - share * limit * H, 150) @ best
        np.testing.assert_allclose(fit.w, expected, atol=1e-9)
        assert (fit.steps, fit.status) == (150, status)


@pytest.mark.parametrize("solve", [gradient_descent, sgd])
@pytest.mark.parametrize("steps", [3, 1000])
def test_unscaled_houses_diverge_with_a_finite_path_and_advice(solve, steps):
    fit = solve(SQUARED, add_intercept(HOUSES), PRICES, lr=0.01, steps=steps)
    assert fit.status == "diverged" and np.isfinite(fit.path).all() and "scale" in repr(fit)


@pytest.mark.parametrize("lr", [1e-7, 1e-15, 1e-300])
def test_a_stalled_descent_has_not_converged(lr):
    assert gradient_descent(SQUARED, add_intercept(HOUSES), [300, 400, 600], lr=lr, steps=300).status == "max_steps"


def test_scaled_houses_converge_and_convert_back():
    scaler = Scaler(HOUSES)
    fit = gradient_descent(SQUARED, add_intercept(scaler.transform(HOUSES)), PRICES, lr=0.5, steps=100)
    assert add_intercept(scaler.transform(1650)) @ fit.w == pytest.approx([330])
    assert scaler.unscale(fit.w) == pytest.approx([0, 0.2], abs=1e-6)


def test_unshuffled_sgd_takes_scikit_learns_steps():
    X, y, _ = problem(0)
    theirs = SGDRegressor(
        penalty=None, fit_intercept=False, learning_rate="constant", eta0=0.02, max_iter=3, tol=None, shuffle=False
    )
    np.testing.assert_allclose(sgd(SQUARED, X, y, lr=0.02, steps=3 * len(y), shuffle=False).w, theirs.fit(X, y).coef_)


def test_shuffled_sgd_sees_each_row_once_a_pass_in_an_order_set_by_the_seed():
    def rows(seed):  # with X = I, a step moves only the weight of its own row
        path = sgd(SQUARED, np.eye(9), np.ones(9), lr=0.5, steps=18, seed=seed).path
        return np.diff(path, axis=0).argmax(axis=1).tolist()

    assert sorted(rows(0)[:9]) == sorted(rows(0)[9:]) == list(range(9))
    assert rows(0) == rows(0) != rows(1) and rows(0)[:9] != rows(0)[9:]


@pytest.mark.parametrize("seed", range(10))
def test_newton_ignores_units_and_needs_one_step_on_a_bowl(seed):
    X, y, labels = problem(seed)
    units = 10.0 ** np.random.default_rng(seed).integers(-12, 12, 4)
    bowl, logistic = newton(SQUARED, X * units, y), newton(CROSS_ENTROPY, X * units, labels)
    assert (bowl.steps, bowl.status, logistic.status) == (1, "converged", "converged")
    np.testing.assert_allclose(logistic.w * units, sm.Logit(labels, X).fit(disp=False).params, atol=1e-7)


@pytest.mark.parametrize("size", [5, 100, 10_000])
@pytest.mark.parametrize("seed", range(4))
def test_newton_never_climbs_from_a_poor_start(size, seed):
    X, _, labels = problem(seed)
    fit = newton(CROSS_ENTROPY, X, labels, w0=np.random.default_rng(seed).normal(0, size, 4))
    assert np.diff([CROSS_ENTROPY.cost(X, labels, w) for w in fit.path]).max() < 1e-12
    np.testing.assert_allclose(fit.w, sm.Logit(labels, X).fit(disp=False).params, atol=1e-7)


def test_newton_needs_one_step_on_a_bowl_of_many_rows():
    X, y, _ = problem(0, N=2500)  # the Hessian is summed in blocks
    np.testing.assert_allclose(newton(SQUARED, X, y, steps=1).w, sm.OLS(y, X).fit().params)


def test_newton_copes_with_a_repeated_column_and_a_column_of_zeros():
    X, _, labels = problem(0)
    wide = np.c_[X, 0.1 * X[:, 1] + 0.3, np.zeros(len(X))]
    fit = newton(CROSS_ENTROPY, wide, labels)
    np.testing.assert_allclose(wide @ fit.w, X @ sm.Logit(labels, X).fit(disp=False).params, atol=1e-7)
    assert fit.status == "converged" and np.abs(fit.w).max() < 10


@each_solver
def test_separable_data_is_reported_and_a_penalty_cures_it(solve):
    X, y = add_intercept([-2, -1, 1, 2]), [0, 0, 1, 1]
    fit = solve(CROSS_ENTROPY, X, y)
    assert fit.status == "separable" and np.isfinite(fit.w).all()
    assert solve(CROSS_ENTROPY, X, y, lam=1).status == "converged"


def test_separable_cuts_no_descent_short():
    assert gradient_descent(CROSS_ENTROPY, add_intercept([-2, -1, 1, 2]), [0, 0, 1, 1], lr=1, steps=70).steps == 70
