"""Maximum likelihood under Laplace noise."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.fit import Fit
from course_utils.models.regression import least_squares


# This is affine scaling on the dual linear programme: maximise pullᵀy, with Xᵀpull = 0 and every |pull| ≤ 1.
# Weighting by 1/|r| is simpler, but can take a thousand rounds, and stalls on a row that it has fitted by chance.
def least_absolute(X: ArrayLike, y: ArrayLike, *, steps: int = 200, tol: float = 1e-11) -> Fit:
    """Minimise the mean of |wᵀx − y| by repeated weighted least squares. If many w do, return one of them."""
    X, y = checks.examples(X, y)
    steps, tol = checks.whole("steps", steps), checks.positive("tol", tol, or_zero=True)
    negligible = tol * (np.median(np.abs(y)) or np.abs(y).mean())
    path = [least_squares(X, y).w]
    miss, pull, room = y - X @ path[0], np.zeros(len(y)), np.ones(len(y))
    while (worst := np.abs(room * miss).max()) > negligible:  # some row is neither on the line nor at full pull
        if len(path) > steps:
            return Fit(path[-1], path=path, status="max_steps")
        pull += 0.9 * room * (room * miss / worst)  # the pulls stay in balance, and between −1 and 1
        room = 1 - np.abs(pull)
        move = least_squares(X * room[:, None], miss * room).w  # a row at full pull has no further say
        path.append(path[-1] + move)
        miss = miss - X @ move
    return Fit(path[-1], path=path)
