"""Three ways downhill. Each takes the loss as an argument, and so fits any model that has one."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.fit import Fit
from course_utils.models.linear_algebra import solve_symmetric
from course_utils.models.losses import Loss
from course_utils.models.objective import Objective
from course_utils.models.run import TOL, Run


def gradient_descent(
    loss: Loss,
    X: ArrayLike,
    y: ArrayLike,
    *,
    lr: float,
    steps: int,
    w0: ArrayLike | None = None,
    lam: ArrayLike = 0,
    tol: float = TOL,
) -> Fit:
    """Repeat w ← w − η∇J(w), at most `steps` times. With tol=0 it runs every step."""
    J, lr = Objective(loss, X, y, lam), checks.positive("lr", lr)
    with Run(J, steps, w0, tol) as run:  # keeps the path and gives the verdict
        w = run.w0
        while run.unfinished():
            g = J.gradient(w)
            if run.converged(g):
                break
            w = w - lr * g
            run.record(w)
        return run.fit()


def sgd(
    loss: Loss,
    X: ArrayLike,
    y: ArrayLike,
    *,
    lr: float,
    steps: int,
    batch_size: int = 1,
    shuffle: bool = True,
    seed: int = 0,
    w0: ArrayLike | None = None,
    lam: ArrayLike = 0,
) -> Fit:
    """Gradient descent in which each step sees only `batch_size` rows."""
    J, lr = Objective(loss, X, y, lam), checks.positive("lr", lr)
    batches = endless_batches(J.N, checks.whole("batch_size", batch_size, 1), shuffle, seed)
    with Run(J, steps, w0, noisy=True) as run:
        w = run.w0
        while run.unfinished():
            w = w - lr * J.gradient(w, rows=next(batches))
            run.record(w)
        return run.fit()


def newton(
    loss: Loss,
    X: ArrayLike,
    y: ArrayLike,
    *,
    steps: int = 100,
    w0: ArrayLike | None = None,
    lam: ArrayLike = 0,
    tol: float = TOL,
) -> Fit:
    """Repeat w ← w − H⁻¹∇J(w): jump to the bottom of the bowl that matches J at w."""
    J = Objective(loss, X, y, lam)
    with Run(J, steps, w0, tol) as run:
        w = run.w0
        while run.unfinished():
            g = J.gradient(w)
            if run.converged(g):
                break
            step = solve_symmetric(J.hessian(w), g)
            w = backtrack(J, w, step, g)  # w − step, shortened if it would overshoot
            run.record(w)
        return run.fit()


def backtrack(J: Objective, w: Array, step: Array, g: Array) -> Array:
    """Halve the step until the cost falls by a tenth of what the slope promises."""
    cost, promised = J(w) * (1 + 1e-14), g @ step  # the factor allows for rounding in J
    for _ in range(100):
        moved = w - step
        if J(moved) <= cost - promised / 10:
            return moved
        step, promised = step / 2, promised / 2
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
