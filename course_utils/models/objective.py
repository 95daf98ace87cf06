"""J(w) for one data set: checked once, so that a solver's loop holds only arithmetic.

Products are written `a.dot(b)`: on a lab's small arrays, `a @ b` spends longer choosing a routine than multiplying.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.losses import Loss

# Far from the boundary the cross-entropy's curvature underflows to 0. A floor keeps Newton's direction defined there.
LEAST_CURVATURE = 1e-12
BLOCK = 1024  # rows of the Hessian's sum at a time: they stay in the processor's cache, which is three times as fast


class Objective:
    """J(w) = mean loss + Σ λⱼwⱼ² / (2N), with its gradient and Hessian."""

    def __init__(self, loss: Loss, X: ArrayLike, y: ArrayLike, lam: ArrayLike) -> None:
        if not isinstance(loss, Loss):
            raise TypeError(f"loss must be a loss such as SQUARED or CROSS_ENTROPY, not a {type(loss).__name__}.")
        self.loss = loss
        self.X, y = checks.examples(X, y)
        self.y = loss.labels(y)
        self.N = len(y)
        self.decay = checks.penalties(lam, self.X) / self.N
        self.penalised = bool(self.decay.any())
        self._w: Array | None = None

    def scores(self, w: Array) -> Array:
        """Xw. The cost, gradient and Hessian at one w share it; solvers never change a w in place."""
        if w is not self._w:
            self._w, self._scores = w, self.X.dot(w)
            self._cost: float | None = None
        return self._scores

    def __call__(self, w: Array) -> float:
        s = self.scores(w)
        if self._cost is None:
            penalty = self.decay @ w**2 / 2 if self.penalised else 0
            self._cost = float(self.loss.value(s, self.y).sum() / self.N + penalty)
        return self._cost

    def gradient(self, w: Array, rows: NDArray[np.intp] | None = None) -> Array:
        """∇J, or its estimate from some of the rows."""
        if rows is None:
            g = self.loss.slope(self.scores(w), self.y).dot(self.X) / self.N
        else:
            batch = self.X.take(rows, axis=0)
            g = self.loss.slope(batch.dot(w), self.y[rows]).dot(batch) / len(rows)
        return g + self.decay * w if self.penalised else g

    def hessian(self, w: Array) -> Array:
        curvature = np.maximum(self.loss.curvature(self.scores(w), self.y), LEAST_CURVATURE)
        H = (self.X[:BLOCK].T * curvature[:BLOCK]).dot(self.X[:BLOCK])
        for start in range(BLOCK, self.N, BLOCK):
            rows = slice(start, start + BLOCK)
            H += (self.X[rows].T * curvature[rows]).dot(self.X[rows])
        H /= self.N
        return H + np.diag(self.decay) if self.penalised else H
