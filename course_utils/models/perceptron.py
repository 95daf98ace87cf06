"""Learning from mistakes. A row is a mistake when ys ≤ 0, so a point on the boundary is one."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.fit import Fit


def pla(X: ArrayLike, y: ArrayLike, *, steps: int, w0: ArrayLike | None = None) -> Fit:
    """Cycle through the rows, and at each mistake set w ← w + yx, at most `steps` times."""
    X, y, w, steps = checked(X, y, w0, steps)
    path, n = [w], -1
    mistakes = np.flatnonzero(y * (X @ w) <= 0)
    while len(mistakes) and len(path) <= steps:
        later = mistakes[mistakes > n]
        n = later[0] if len(later) else mistakes[0]  # the next mistake, going round if need be
        w = w + y[n] * X[n]
        path.append(w)
        mistakes = np.flatnonzero(y * (X @ w) <= 0)
    return Fit(w, path=path, status="max_steps" if len(mistakes) else "converged")


def pocket(X: ArrayLike, y: ArrayLike, *, steps: int, seed: int = 0, w0: ArrayLike | None = None) -> Fit:
    """Correct a random mistake `steps` times, and keep the weights that made the fewest."""
    X, y, w, steps = checked(X, y, w0, steps)
    rng, path, visited = np.random.default_rng(seed), [w], [w]
    mistakes = np.flatnonzero(y * (X @ w) <= 0)
    best, fewest = w, len(mistakes)
    while fewest and len(path) <= steps:
        n = mistakes[rng.integers(len(mistakes))]
        w = w + y[n] * X[n]
        mistakes = np.flatnonzero(y * (X @ w) <= 0)
        if len(mistakes) < fewest:
            best, fewest = w, len(mistakes)  # into the pocket
        path.append(best)
        visited.append(w)
    return Fit(best, path=path, visited=visited, status="max_steps" if fewest else "converged")


def checked(X: ArrayLike, y: ArrayLike, w0: ArrayLike | None, steps: int) -> tuple[Array, Array, Array, int]:
    X, y = checks.examples(X, y)
    return X, checks.signs(y), checks.weights("w0", w0, X), checks.whole("steps", steps)
