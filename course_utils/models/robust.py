"""Maximum likelihood under Laplace noise."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.fit import Fit
from course_utils.models.regression import least_squares


def least_absolute(X: ArrayLike, y: ArrayLike, *, steps: int = 1000, tol: float = 1e-9) -> Fit:
    """Minimise the mean of |wᵀx − y| by repeated least squares, since |r| = r² / |r|."""
    X, y = checks.examples(X, y)
    steps, tol = checks.whole("steps", steps), checks.positive("tol", tol, or_zero=True)
    path = [least_squares(X, y).w]
    r = np.abs(X @ path[0] - y)
    floor = np.median(r) or r.max() or 1.0  # residuals below the floor count alike; it sinks as the fit settles
    lowest = 1e-9 * floor
    for _ in range(steps):
        root = 1 / np.sqrt(np.maximum(r, floor))  # row n gets the weight 1/|rₙ|
        path.append(least_squares(X * root[:, None], y * root).w)
        before, r = r, np.abs(X @ path[-1] - y)
        if floor == lowest and before.sum() - r.sum() < tol * before.sum() + lowest:
            return Fit(path[-1], path=path)
        floor = max(0.6 * floor, lowest)
    return Fit(path[-1], path=path, status="max_steps")
