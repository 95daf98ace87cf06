"""Bayesian logistic regression, against scikit-learn, finite differences and quadrature."""

import numpy as np
import pytest
from pytest import approx
from scipy.integrate import quad
from scipy.special import expit, log_expit
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression
from statsmodels.api import Logit
from statsmodels.tools.numdiff import approx_hess

from course_utils import add_intercept, bayesian_logistic


def sample(N=50):
    rng = np.random.default_rng(0)
    X = add_intercept(rng.normal(size=(N, 2)) @ [[1, 0.7], [0, 1]])
    return X, np.where(rng.random(N) < expit(X @ [0.5, 1, -1]), 1, -1)


@pytest.mark.parametrize("lam", [0.01, 1, 50])
def test_the_peak_agrees_with_scikit_learn(lam):
    X, y = sample()
    theirs = LogisticRegression(C=1 / lam, fit_intercept=False, solver="newton-cg", tol=1e-10).fit(X, y)
    for labels in y, y > 0:
        posterior = bayesian_logistic(X, labels, lam=lam)
        assert posterior.status == "converged" and posterior.w == approx(theirs.coef_[0], abs=1e-6)


def test_the_covariance_inverts_the_curvature_of_the_log_posterior():
    (X, y), lam = sample(), np.array([0.1, 2, 5])
    posterior = bayesian_logistic(X, y, lam=lam)
    hessian = approx_hess(posterior.w, lambda w: log_expit(y * (X @ w)).sum() + norm.logpdf(w, 0, lam**-0.5).sum())
    assert posterior.covariance == approx(np.linalg.inv(-hessian), abs=1e-6)


def test_a_flat_prior_gives_the_classical_standard_errors():
    X, y = sample()
    assert bayesian_logistic(X, y, lam=1e-9).covariance == approx(Logit(y > 0, X).fit(disp=0).cov_params(), abs=1e-6)


def test_a_direction_that_the_data_cannot_see_keeps_its_prior():
    X, y = sample()
    covariance = bayesian_logistic(np.c_[X, X[:, 1]], y, lam=1e-6).covariance
    unseen = np.array([0, 1, 0, -1]) / np.sqrt(2)
    assert unseen @ covariance @ unseen == approx(1e6, rel=1e-6)
    with pytest.raises(ValueError, match="nearly dependent. Raise lam"):
        bayesian_logistic(np.c_[X, X[:, 1]], y, lam=1e-14)


def test_units_change_no_probability():
    (X, y), units = sample(), np.array([1, 1e9, 1e-9])
    expected = bayesian_logistic(X, y, lam=1).probability(X)
    assert bayesian_logistic(X * units, y, lam=units**2).probability(X * units) == approx(expected)


def test_separable_data_has_a_posterior():
    posterior = bayesian_logistic(add_intercept([-2, -1, 1, 2]), [0, 0, 1, 1], lam=1e-4)
    assert posterior.status == "converged" and np.linalg.eigvalsh(posterior.covariance).min() > 0


def test_draws_have_its_mean_and_covariance_and_follow_the_seed():
    posterior = bayesian_logistic(*sample(), lam=1)
    draws = posterior.draws(100_000)
    assert draws.mean(axis=0) == approx(posterior.w, abs=0.01)
    assert np.cov(draws.T) == approx(posterior.covariance, abs=0.004)
    assert posterior.draws(3) == approx(draws[:3]) and posterior.draws(3, seed=1) != approx(draws[:3])


@pytest.mark.parametrize("N, lam", [(1, 0.01), (5, 0.1), (50, 1), (2000, 1)])
def test_probability_is_the_average_over_the_gaussian(N, lam):
    posterior = bayesian_logistic(*sample(N), lam=lam)
    new = add_intercept(np.random.default_rng(1).normal(size=(20, 2)) * np.geomspace(0.1, 30, 20)[:, None])
    for x, p in zip(new, posterior.probability(new), strict=True):
        mean, sd = x @ posterior.w, np.sqrt(x @ posterior.covariance @ x)
        exact = quad(lambda z, m, s: expit(m + s * z) * np.exp(-z * z / 2), -9, 9, (mean, sd))[0] / np.sqrt(2 * np.pi)
        assert p == approx(exact, abs=0.02)


def test_running_out_of_steps_is_reported():
    assert bayesian_logistic(*sample(), lam=1, steps=1).status == "max_steps"


@pytest.mark.parametrize(
    "change, message",
    [
        ({"X": [[1, 0], [1, np.nan]]}, "X has NaN .* row 1"),
        ({"X": [], "y": []}, "no rows"),
        ({"y": [1, 2]}, "holds 1, 2"),
        ({"y": [1]}, "y has shape"),
        ({"lam": 0}, "lam must be above 0"),
        ({"lam": [0, 1]}, "lam must be above 0"),
        ({"lam": -1}, "lam must not be negative"),
        ({"steps": 1.5}, "steps must be"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        bayesian_logistic(**{"X": [[1, 0], [1, 1]], "y": [-1, 1], "lam": 1} | change)


def test_bad_requests_to_the_posterior_are_named():
    posterior = bayesian_logistic(*sample(), lam=1)
    with pytest.raises(ValueError, match="X has 2 columns, but the model was fitted on 3"):
        posterior.probability([[1, 2]])
    with pytest.raises(ValueError, match="count must be"):
        posterior.draws(0)
