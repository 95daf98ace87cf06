"""What every solver returns."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from course_utils.locale import Phrase
from course_utils.models.checks import Array, numbers

Status = Literal["converged", "diverged", "max_steps", "separable", "stalled"]

ADVICE: dict[Status, str] = {
    "converged": "",
    "diverged": Phrase("The cost grew. Lower lr, or scale the features with Scaler."),
    "max_steps": Phrase("It ran out of steps before it could confirm a solution."),
    "separable": Phrase(
        "These weights classify every row, so longer ones always cost less. A penalty (lam) gives a minimum."
    ),
    "stalled": Phrase(
        "Rounding errors hide the minimum, so these weights may be far from it. "
        "Scale the features with Scaler, and do so before you take their powers."
    ),
}


class Fit:
    """The weights `w`, and how the solver came by them. `Fit(w)` wraps weights of your own.

    path     the weights after each update, one row each, from w0 on
    steps    the number of updates made
    status   "converged", "diverged", "max_steps", "separable" or "stalled"
    advice   what that status means, in a sentence
    visited  the weights tried; it differs from `path` only for `pocket`, whose path is its best so far
    """

    def __init__(
        self,
        w: ArrayLike,
        *,
        path: ArrayLike | None = None,
        status: Status = "converged",
        visited: ArrayLike | None = None,
    ) -> None:
        self.w: Array = numbers("w", w).flatten()
        self.path: Array = np.array([self.w] if path is None else path, dtype=float)
        self.visited: Array = self.path if visited is None else np.array(visited, dtype=float)
        self.steps = len(self.path) - 1
        self.status = status
        self.advice = ADVICE[status]
        self._open_ended = visited is not None  # pocket, like sgd, normally ends by using all its steps

    @property
    def advice(self) -> str:
        return str(self._advice)

    @advice.setter
    def advice(self, advice: str) -> None:
        self._advice = advice

    def __repr__(self) -> str:
        w = np.array2string(self.w, formatter={"float_kind": "{:.4g}".format}, separator=", ", threshold=12)
        return f"Fit(w={w}, steps={self.steps}, status={self.status!r})" + (self.advice and f"\n{self.advice}")
