"""Descent on any function of w, with no data set and no safeguard: the steps are those of the textbook."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_utils.locale import Phrase, say
from course_utils.models import checks
from course_utils.models.checks import Array, Rate
from course_utils.models.fit import Fit
from course_utils.models.objective import Verdict, usual
from course_utils.models.run import BLOWN_UP, fit_along
from course_utils.models.supplied import MOST_DIFFERENCES, SADDLE, Checked, downhill, estimated_hessian

Function = Callable[[Array], ArrayLike]

GREW = Phrase("The cost grew, or ceased to be a number. Lower lr, and check that the derivatives belong to this cost.")
SINGULAR = Phrase("The Hessian is singular at these weights, so Newton's step is not defined. Try another w0.")


def descend(
    cost: Function, gradient: Function, w0: ArrayLike, *, lr: Rate, steps: int, hessian: Function | None = None
) -> Fit:
    """Repeat w ← w − η∇E(w), `steps` times. With a Hessian, repeat w ← w − ηH⁻¹∇E(w)."""
    E, eta = Surface(cost, gradient, hessian, w0), checks.schedule(lr)
    with np.errstate(all="ignore"):  # the verdict reports an overflow
        path = [E.w0]
        for t in range(1, checks.whole("steps", steps) + 1):
            step = E.step(path[-1])  # ∇E, or H⁻¹∇E
            if step is None:
                return fit_along(path, ("stalled", SINGULAR))
            w = path[-1] - eta(t) * step
            if not w.dot(w) < BLOWN_UP:
                return fit_along(path, ("diverged", GREW))
            path.append(w)
        return fit_along(path, E.verdict(path))


class Surface:
    """The caller's functions, checked."""

    def __init__(self, cost: Function, gradient: Function, hessian: Function | None, w0: ArrayLike) -> None:
        self.cost, self.gradient = Checked("cost", cost, 0), Checked("gradient", gradient, 1)
        self.hessian = None if hessian is None else Checked("hessian", hessian, 2)
        given = np.atleast_1d(checks.numbers("w0", w0))
        if not given.size:
            raise ValueError(say("w0 must hold at least one number."))
        self.w0 = checks.vector("w0", given, given.size).copy()
        with np.errstate(all="ignore"):
            self.start = float(self.cost(self.w0))

    def step(self, w: Array) -> Array | None:
        g = self.gradient(w)
        if self.hessian is None or not g.any():
            return g
        try:
            return np.linalg.solve(self.hessian(w), g)
        except np.linalg.LinAlgError:
            return None

    def verdict(self, path: list[Array]) -> Verdict:
        """It has converged if Newton's step is tiny beside the weights. Unlike the gradient, that has no units of E."""
        w, end = path[-1], float(self.cost(path[-1]))
        g, reach = self.gradient(w), np.abs(path).max(axis=0)
        if not np.isfinite(end):
            return "diverged", GREW
        if self.hessian or len(w) <= MOST_DIFFERENCES:
            nearby = np.maximum(np.abs(w), 1e-3 * reach)
            H = self.hessian(w) if self.hessian else estimated_hessian(self.gradient, w, nearby)
            step, saddle = downhill(H, g)
            at_rest = (np.abs(step) <= 1e-8 * np.maximum(reach, 1e-6 * reach.max())).all()
            # In a valley with a level floor, rounding alone makes that step long.
            at_rest = at_rest or (np.abs(g) <= 1e-14 * (np.abs(H) @ np.abs(w))).all()
        else:
            at_rest, saddle = np.abs(g).max() <= 1e-9 * np.abs(self.gradient(self.w0)).max(), False
        grew = end > self.start + 1e-12 * abs(self.start)
        if at_rest and (saddle or not grew or self.hessian or g.any()):  # a leap onto a plateau is no solution
            return "converged", SADDLE if saddle else ""
        return ("diverged", GREW) if grew else usual("max_steps")
