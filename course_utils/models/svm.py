"""The linear support vector machine: the hinge loss, with a penalty."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.descent import newton
from course_utils.models.fit import Fit
from course_utils.models.losses import Loss, sigmoid


def linear_svm(X: ArrayLike, y: ArrayLike, *, lam: ArrayLike, steps: int = 1000, tol: float = 1e-6) -> Fit:
    """Minimise the mean of max(0, 1 − ys), plus the penalty, to within about `tol`. Scale the features first."""
    X, y = checks.examples(X, y)
    steps, tol = checks.whole("steps", steps), checks.positive("tol", tol)
    path, t = [np.zeros(X.shape[1])], 1.0
    while True:
        last = t * np.log(2) <= tol  # the rounded loss is never more than t ln 2 above the hinge
        left = steps + 1 - len(path)
        fit = newton(RoundedHinge(t), X, y, lam=lam, w0=path[-1], steps=left, tol=1e-8 if last else 1e-5)
        path.extend(fit.path[1:])
        if last or fit.status != "converged":
            return Fit(fit.w, path=path, status=fit.status)
        t = t / 4  # sharpen the corner, and go on from here


class RoundedHinge(Loss):
    """t ln(1 + e^((1 − ys)/t)): the hinge, with its corner rounded over a width of about t."""

    name = "RoundedHinge"

    def __init__(self, t: float) -> None:
        self.t = t

    def value(self, s: Array, y: Array) -> Array:
        short = 1 - y * s
        return np.maximum(short, 0) + self.t * np.log1p(np.exp(np.abs(short) / -self.t))

    def slope(self, s: Array, y: Array) -> Array:
        return -y * sigmoid((1 - y * s) / self.t)

    def curvature(self, s: Array, y: Array) -> Array:
        e = np.exp(np.abs(1 - y * s) / -self.t)
        return e / (1 + e) ** 2 / self.t

    def labels(self, y: Array) -> Array:
        return checks.signs(y)
