"""The bookkeeping of an iterative solver: its path, when it stops, and its verdict."""

import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from course_utils.locale import Phrase
from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.fit import Fit
from course_utils.models.objective import Objective, Verdict, usual

TOL = 1e-9
BLOWN_UP = 1e200  # ‖w‖² beyond this ends a run, while the cost of every w on its path is still finite
NOISY_RISE = 100  # SGD's cost jitters, so it has diverged only if it ends this many times too high

VALLEY = Phrase(
    "It ran out of steps in a long, almost level valley: the gradient is small, but the cost can still fall. "
    "Scale the features with Scaler."
)


class Run:
    """Use it in a `with` block, which keeps a diverging run from raising overflow warnings."""

    def __init__(self, J: Objective, steps: int, w0: ArrayLike | None, tol: float = 0, *, noisy: bool = False) -> None:
        self.J = J
        self.steps = checks.whole("steps", steps)
        self.tol = checks.positive("tol", tol, or_zero=True)
        self.w0 = checks.weights("w0", w0, J.X)
        self.path = [self.w0]
        self.t = 1  # the number of the step that comes next
        self.noisy = noisy
        self.stopped: Verdict | None = None
        self._next_look = 0
        self.flat = (self.tol or TOL) * J.gradient_units(self.w0)
        self._flat_squared = sum(limit * limit for limit in self.flat.tolist())

    def __enter__(self) -> Self:
        self._quiet = np.errstate(over="ignore", invalid="ignore")
        self._quiet.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._quiet.__exit__(None, None, None)

    def unfinished(self) -> bool:
        return self.stopped is None and self.t <= self.steps

    def converged(self, gradient: Array) -> bool:
        """Whether to stop. Judged by the gradient, not by the step: a tiny lr takes tiny steps anywhere."""
        if self.tol and (self.J.stuck or (self._is_flat(gradient) and self.t >= self._next_look)):
            self.stopped = self.J.verdict(self.path[-1], gradient, self.tol)
            self._next_look = self.t + self.t // 16  # a verdict costs as much as many steps
        return self.stopped is not None

    def _is_flat(self, g: Array) -> bool:
        return g.dot(g) <= self._flat_squared and not np.count_nonzero(np.abs(g) > self.flat)  # the quick test first

    def record(self, w: Array) -> None:
        if w.dot(w) < BLOWN_UP:
            self.path.append(w)
            self.t += 1
        else:
            self.stopped = usual("diverged")

    def fit(self) -> Fit:
        fit = fit_along(self.path, self._verdict())
        fit._open_ended = not self.tol
        return fit

    def _verdict(self) -> Verdict:
        J, w, tol = self.J, self.path[-1], self.tol or TOL
        if self.stopped and self.stopped[0] != "diverged":
            return self.stopped
        if J.separates(w):
            return usual("separable")
        if self.stopped:
            return self.stopped
        if self._is_flat(g := J.gradient(w)):
            return J.verdict(w, g, tol) or ("max_steps", VALLEY)
        return usual("diverged") if self._rose() else J.last_word(w, tol) or usual("max_steps")

    def _rose(self) -> bool:
        J, w = self.J, self.path[-1]
        end, start = J(w), J(self.w0)
        if end <= start and (self.noisy or not J.quadratic):
            return False
        origin = J(np.zeros_like(w)) if self.w0.any() else start
        if self.noisy:
            return not end <= start + (NOISY_RISE - 1) * max(abs(start), origin)
        before = min(start, J(self.path[-2])) if J.quadratic and len(self.path) > 1 else start
        return not end <= before + 1e-12 * math.sqrt(abs(before)) * math.sqrt(max(abs(before), origin))  # rounding


def fit_along(path: list[Array], verdict: Verdict) -> Fit:
    fit = Fit(path[-1], path=path, status=verdict[0])
    fit.advice = verdict[1]
    return fit
