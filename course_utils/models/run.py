"""The bookkeeping of an iterative solver: its path, when it stops, and its verdict."""

import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.fit import Fit, Status
from course_utils.models.linear_algebra import column_sizes
from course_utils.models.objective import Objective

TOL = 1e-9
BLOWN_UP = 1e200  # ‖w‖² beyond this ends a run, while the cost of every w on its path is still finite
NOISY_RISE = 100  # SGD's cost jitters, so it has diverged only if it ends this many times too high


class Run:
    """Use it in a `with` block, which keeps a diverging run from raising overflow warnings."""

    def __init__(self, J: Objective, steps: int, w0: ArrayLike | None, tol: float = 0, *, noisy: bool = False) -> None:
        self.J = J
        self.steps = checks.whole("steps", steps)
        self.tol = checks.positive("tol", tol, or_zero=True)
        self.w0 = checks.weights("w0", w0, J.X)
        self.path = [self.w0]
        self.noisy = noisy
        self.stopped: Status | None = None
        # ∂J/∂wⱼ has the units of column j times those of y. Measuring it in them makes `tol` free of units.
        slopes = J.loss.slope(np.zeros(J.N), J.y)
        spread = slopes - slopes.sum() / J.N
        size = math.sqrt(max(spread @ spread, 1e-10 * (slopes @ slopes)) / J.N) or 1.0
        self.flat = (self.tol or TOL) * size / math.sqrt(J.N) * column_sizes(J.X)

    def __enter__(self) -> Self:
        self._quiet = np.errstate(over="ignore", invalid="ignore")
        self._quiet.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._quiet.__exit__(None, None, None)

    def unfinished(self) -> bool:
        return self.stopped is None and len(self.path) <= self.steps

    def converged(self, gradient: Array) -> bool:
        """Judged by the gradient, not by the step: a tiny lr takes tiny steps anywhere."""
        if self.tol and (np.abs(gradient) <= self.flat).all():
            self.stopped = "converged"
        return self.stopped == "converged"

    def record(self, w: Array) -> None:
        if w.dot(w) < BLOWN_UP:
            self.path.append(w)
        else:
            self.stopped = "diverged"

    def fit(self) -> Fit:
        return Fit(self.path[-1], path=self.path, status=self._status())

    def _status(self) -> Status:
        J, w = self.J, self.path[-1]
        if not J.penalised and J.loss.separates(J.scores(w), J.y):
            return "separable"
        if self.stopped:
            return self.stopped
        if (np.abs(J.gradient(w)) <= self.flat).all():
            return "converged"
        end, start, origin = J(w), J(self.w0), J(np.zeros_like(w))
        if self.noisy:
            too_high = NOISY_RISE * max(start, origin)
        else:
            before = min(start, J(self.path[-2])) if J.loss.quadratic and len(self.path) > 1 else start
            too_high = before + 1e-12 * math.sqrt(before) * math.sqrt(max(before, origin))  # allow for rounding
        return "max_steps" if end <= too_high else "diverged"
