"""Logistic regression with a Gaussian prior, and a Gaussian approximation to its posterior."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.locale import say
from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.columns import Names, as_trained, names_of
from course_utils.models.descent import newton
from course_utils.models.fit import Fit
from course_utils.models.losses import CROSS_ENTROPY, sigmoid

WORST_CONDITION = 1e13  # beyond this, an inverse has fewer than three correct digits


def bayesian_logistic(X: ArrayLike, y: ArrayLike, *, lam: ArrayLike, steps: int = 100) -> "Posterior":
    """The MAP weights and the Laplace approximation around them. The prior on wⱼ has mean 0 and variance 1/λⱼ."""
    lam = proper_prior(lam, X)
    fit = newton(CROSS_ENTROPY, X, y, lam=lam, steps=steps)  # the peak of the posterior
    NH = np.size(y) * CROSS_ENTROPY.hessian(X, y, fit.w) + np.diag(lam)  # the curvature of its −ln there
    return Posterior(fit, NH, names_of(X))  # a Gaussian with mean fit.w and covariance (NH)⁻¹


def proper_prior(lam: ArrayLike, X: ArrayLike) -> Array:
    lam = checks.penalties(lam, checks.matrix("X", X))
    if not lam.all():
        problem = say(
            "lam must be above 0 for every weight, since the prior's variance is 1/lam. "
            "To leave a weight almost free, give it a small lam, such as 0.01."
        )
        raise ValueError(problem)
    return lam


class Posterior(Fit):
    """A Fit whose `w` is the MAP estimate, with the `covariance` of a Gaussian around it."""

    def __init__(self, fit: Fit, curvature: Array, names: Names = None) -> None:
        super().__init__(fit.w, path=fit.path, status=fit.status)
        self._names = names
        size = np.sqrt(curvature.diagonal())
        scaled = curvature / size / size[:, None]
        if not np.isfinite(scaled).all() or np.linalg.cond(scaled) > WORST_CONDITION:
            problem = say(
                "The posterior is too flat in some direction for its covariance to be computed: columns of X are "
                "nearly dependent. Raise lam, or scale the features with Scaler."
            )
            raise ValueError(problem)
        self._root = np.linalg.inv(np.linalg.cholesky(scaled)).T / size[:, None]
        self.covariance: Array = self._root @ self._root.T

    def draws(self, count: int, *, seed: int = 0) -> Array:
        """Weights drawn from that Gaussian, one set per row."""
        z = np.random.default_rng(seed).normal(size=(checks.whole("count", count, 1), len(self.w)))
        return self.w + z @ self._root.T

    def probability(self, X: ArrayLike) -> Array:
        """P(y = +1 | x), averaged over that Gaussian. The formula, MacKay's, is within 0.02 of the exact average."""
        X = as_trained(X, self._names, len(self.w))
        variance = ((X @ self._root) ** 2).sum(axis=1)  # of the score
        return sigmoid(X @ self.w / np.sqrt(1 + np.pi * variance / 8))
