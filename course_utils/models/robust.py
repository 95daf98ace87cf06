"""Maximum likelihood under Laplace noise."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.fit import Fit
from course_utils.models.regression import least_squares


def typical_size(y: Array) -> float:
    """A size for the labels that one wild label does not change. It is 0 only if they all are."""
    return float(np.median(np.abs(y)) or np.abs(y).mean())


# This is affine scaling on the dual linear programme: maximise pullᵀy, with Xᵀpull = 0 and every |pull| ≤ 1.
# Weighting by 1/|r| is simpler, but can take a thousand rounds, and stalls on a row that it has fitted by chance.
def least_absolute(X: ArrayLike, y: ArrayLike, *, steps: int = 200, tol: float = 1e-11) -> Fit:
    """Minimise the mean of |wᵀx − y| by repeated weighted least squares. If many w do, return one of them."""
    X, y = checks.examples(X, y)
    steps, tol = checks.whole("steps", steps), checks.positive("tol", tol, or_zero=True)
    negligible = tol * typical_size(y)
    pull, room = np.zeros(len(y)), np.ones(len(y))
    first = least_squares(X, y)  # 1. at first every row has the same room
    path, miss = [first.w], y - X @ first.w
    while np.abs(room * miss).max() > negligible:  # 4. some row is neither on the line nor at full pull
        if len(path) > steps:
            return Fit(path[-1], path=path, status="max_steps")
        balanced = room**2 * miss  # 2. Xᵀbalanced = 0 is the normal equation of the latest fit
        pull += 0.9 * balanced / np.abs(room * miss).max()  # 3. no row uses more than 90% of its room
        room = 1 - np.abs(pull)
        move = least_squares(X * room[:, None], miss * room).w  # 1. fit what the line still misses, and move by that
        path.append(path[-1] + move)
        miss = miss - X @ move
    return Fit(path[-1], path=path, status=first.status)
