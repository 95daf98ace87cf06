"""Maximum likelihood under Laplace noise."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.fit import Fit, Status
from course_utils.models.regression import least_squares


def least_absolute(X: ArrayLike, y: ArrayLike, *, steps: int = 200, tol: float = 1e-11) -> Fit:
    """Minimise the mean of |y − wᵀx| by repeated weighted least squares. If many w do, return one of them."""
    X, y = checks.examples(X, y)
    run = Reweighting(y, steps, tol)  # chooses the factors, and decides when to stop
    start = least_squares(X, y)
    w, residuals = start.w, y - X @ start.w
    while run.continues(w, residuals):
        root = run.root_factors(residuals)  # √c for each row: small if the row is far from the fit
        change = least_squares(X * root[:, None], residuals * root).w  # a weighted fit to the residuals
        w = w + change
        residuals = residuals - X @ change
    return run.result(start)


class Reweighting:
    """The row factors of affine scaling on the dual linear programme: maximise gᵀy, with Xᵀg = 0 and every |g| ≤ 1.

    g is the derivative of each row's loss. It starts at 0, and ends as the sign of the residual in each row that the
    fit does not pass through. A row's factor is room², where room = 1 − |g|. The factor 1/|r| is simpler, but can take
    a thousand rounds, and stalls on a row that it has fitted by chance.
    """

    def __init__(self, y: Array, steps: int, tol: float) -> None:
        self.steps = checks.whole("steps", steps)
        size = np.median(np.abs(y)) or np.abs(y).mean()  # one outlier does not change it; 0 only if every label is
        self.negligible = checks.positive("tol", tol, or_zero=True) * float(size)
        self.g, self.room = np.zeros(len(y)), np.ones(len(y))
        self.path: list[Array] = []
        self.unmet = np.inf

    def continues(self, w: Array, residuals: Array) -> bool:
        """Record w. At the minimum, every row has either no residual or no room."""
        self.path.append(w)
        self.unmet = np.abs(self.room * residuals).max()
        return self.unmet > self.negligible and len(self.path) <= self.steps

    def root_factors(self, residuals: Array) -> Array:
        """Xᵀ(room² r) = 0 is the latest fit's normal equation, so Xᵀg stays 0. No row uses over 90% of its room."""
        self.g += 0.9 * (self.room**2 * residuals) / self.unmet
        self.room = 1 - np.abs(self.g)
        return self.room

    def result(self, start: Fit) -> Fit:
        status: Status = "max_steps" if self.unmet > self.negligible else start.status
        return Fit(self.path[-1], path=self.path, status=status)
