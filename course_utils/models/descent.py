"""Three ways downhill. Each takes the loss as an argument, and so fits any model that has one."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.models import checks
from course_utils.models.checks import Array, Rate
from course_utils.models.fit import Fit
from course_utils.models.losses import Loss
from course_utils.models.objective import Objective, ScoreObjective
from course_utils.models.run import TOL, Run
from course_utils.models.supplied import AnyLoss, SuppliedObjective


def gradient_descent(
    loss: AnyLoss,
    X: ArrayLike,
    y: ArrayLike,
    *,
    lr: Rate,
    steps: int,
    w0: ArrayLike | None = None,
    lam: ArrayLike = 0,
    tol: float = TOL,
) -> Fit:
    """Repeat w ← w − η∇J(w), at most `steps` times. With tol=0 it runs every step."""
    J, eta = objective(loss, X, y, lam), checks.schedule(lr)
    with Run(J, steps, w0, tol) as run:  # keeps the path and sets the status
        w = run.w0
        while run.unfinished():
            g = J.gradient(w)
            if run.converged(g):
                break
            w = w - eta(run.t) * g  # eta(t) is lr, unless lr is a function of the step t
            run.record(w)
        return run.fit()


def sgd(
    loss: AnyLoss,
    X: ArrayLike,
    y: ArrayLike,
    *,
    lr: Rate,
    steps: int,
    batch_size: int = 1,
    shuffle: bool = True,
    seed: int = 0,
    w0: ArrayLike | None = None,
    lam: ArrayLike = 0,
) -> Fit:
    """Gradient descent in which each step sees only `batch_size` rows."""
    J, eta = objective(loss, X, y, lam), checks.schedule(lr)
    batches = endless_batches(J.N, checks.whole("batch_size", batch_size, 1), shuffle, seed)
    with Run(J, steps, w0, noisy=True) as run:
        w = run.w0
        while run.unfinished():
            w = w - eta(run.t) * J.gradient(w, rows=next(batches))
            run.record(w)
        return run.fit()


def newton(
    loss: AnyLoss,
    X: ArrayLike,
    y: ArrayLike,
    *,
    steps: int = 100,
    w0: ArrayLike | None = None,
    lam: ArrayLike = 0,
    tol: float = TOL,
) -> Fit:
    """Repeat w ← w − H⁻¹∇J(w): move to the minimum of the quadratic approximation of J at w."""
    J = objective(loss, X, y, lam, hessian=True)
    with Run(J, steps, w0, tol) as run:
        w = run.w0
        while run.unfinished():
            g = J.gradient(w)
            if run.converged(g):
                break
            step = J.solve(J.hessian(w), g)  # H⁻¹g
            w = backtrack(J, w, step, g)  # w − step, shortened if it would overshoot
            run.record(w)
        return run.fit()


def objective(loss: AnyLoss, X: ArrayLike, y: ArrayLike, lam: ArrayLike, *, hessian: bool = False) -> Objective:
    """J(w) on this data. A Loss is faster, unless it has formulas of its own in place of those that its score gives."""
    needs = ("cost", "gradient", "hessian") if hessian else ("cost", "gradient")
    if isinstance(loss, Loss) and all(getattr(type(loss), method) is getattr(Loss, method) for method in needs):
        return ScoreObjective(loss, X, y, lam)
    return SuppliedObjective(loss, X, y, lam, needs)


def backtrack(J: Objective, w: Array, step: Array, g: Array) -> Array:
    """Halve the step until the cost falls by a tenth of what the slope promises."""
    cost, promised = J(w), g.dot(step)
    rounding = 1e-14 * abs(cost)
    for _ in range(100):
        moved = w - step
        fall = cost - J(moved)
        if fall >= promised / 10 - rounding:
            J.stuck = fall <= rounding
            return moved
        step, promised = step / 2, promised / 2
    J.stuck = True
    return w


def endless_batches(N: int, size: int, shuffle: bool, seed: int) -> Iterator[NDArray[np.intp]]:
    """Row numbers, pass after pass. A batch at the end of one pass is filled up from the next."""
    rng, size = np.random.default_rng(seed), min(size, N)
    queue = np.empty(0, dtype=np.intp)
    while True:
        if len(queue) < size:
            queue = np.concatenate([queue, rng.permutation(N) if shuffle else np.arange(N)])
        batch, queue = queue[:size], queue[size:]
        yield batch
