"""The solvers against scikit-learn, and against themselves at ten times N."""

import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression

import course_utils as cu
from benchmarks.report import table
from course_utils.models.checks import Array

TOL = 1e-8  # on the largest entry of the mean gradient, which is checked for every contestant


def problem(N: int, d: int) -> tuple[Array, Array, Array]:
    """A design matrix, real targets, and ±1 labels that no line separates."""
    rng = np.random.default_rng(0)
    X = cu.add_intercept(rng.normal(size=(N, d)))
    s = X @ rng.normal(size=d + 1) / np.sqrt(d)
    return X, s + rng.normal(size=N), np.where(rng.random(N) < cu.sigmoid(s), 1.0, -1.0)


def seconds(*calls: Callable[[], Any]) -> Array:
    """They take turns, so that a change in the machine's speed affects all alike. Each gets its median round."""
    numbers = [max(1, round(0.05 / timeit.timeit(call, number=1))) for call in calls]
    rounds = [[timeit.timeit(call, number=n) / n for call, n in zip(calls, numbers, strict=True)] for _ in range(25)]
    return np.median(rounds, axis=0)


def peak_bytes(call: Callable[[], Any]) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def against_scikit_learn(N: int, d: int) -> Iterator[tuple[str, ...]]:
    X, y, labels = problem(N, d)
    logistic = partial(LogisticRegression, C=np.inf, fit_intercept=False, tol=TOL)
    contests: list[Any] = [
        ("least_squares", cu.least_squares, "LinearRegression", LinearRegression(fit_intercept=False), cu.SQUARED, y),
        *(
            (
                "newton",
                partial(cu.newton, cu.CROSS_ENTROPY, tol=TOL),
                name,
                logistic(solver=name),
                cu.CROSS_ENTROPY,
                labels,
            )
            for name in ("newton-cholesky", "lbfgs")
        ),
    ]
    for name, solve, rival, model, loss, target in contests:
        ours, theirs = seconds(partial(solve, X, target), partial(model.fit, X, target))
        left = [np.abs(loss.gradient(X, target, w)).max() for w in (solve(X, target).w, model.coef_.ravel())]
        assert left[0] <= TOL
        times = f"{1000 * ours:.3g}", f"{1000 * theirs:.3g}", f"{theirs / ours:.2f}"
        yield f"`{name}`", f"`{rival}`", f"{N:,} × {d}", *times, "yes" if left[1] <= TOL else f"no, {left[1]:.0e}"


def each_solver(N: int) -> dict[str, Callable[[], Any]]:
    X, y, labels = problem(N, 10)
    classes = np.digitize(y, [-1, 0, 1])
    return {
        "normal_equation": lambda: cu.normal_equation(X, y),
        "least_squares": lambda: cu.least_squares(X, y),
        "least_absolute": lambda: cu.least_absolute(X, y),
        "gradient_descent": lambda: cu.gradient_descent(cu.SQUARED, X, y, lr=0.1, steps=50, tol=0),
        "sgd": lambda: cu.sgd(cu.SQUARED, X, y, lr=0.01, steps=N // 100, batch_size=100),
        "newton": lambda: cu.newton(cu.CROSS_ENTROPY, X, labels),
        "pla": lambda: cu.pla(X, labels, steps=50),
        "pocket": lambda: cu.pocket(X, labels, steps=50),
        "one_vs_all": lambda: cu.one_vs_all(cu.least_squares, X, classes),
        "one_vs_one": lambda: cu.one_vs_one(cu.least_squares, X, classes),
    }


def growth(N: int) -> Iterator[tuple[str, ...]]:
    small, large = each_solver(N), each_solver(10 * N)
    for name in small:
        before, after = seconds(small[name], large[name])
        yield f"`{name}`", f"{after / before:.1f}", f"{peak_bytes(large[name]) / peak_bytes(small[name]):.1f}"


def sgd_step(N: int) -> float:
    """In microseconds. Taking the difference of two runs leaves out the check of the input, which reads every row."""
    X, y, _ = problem(N, 10)
    short, long = seconds(*(partial(cu.sgd, cu.SQUARED, X, y, lr=0.01, steps=n) for n in (1000, 51_000)))
    return 1e6 * (long - short) / 50_000


def main() -> None:
    table(
        ("Ours", "scikit-learn's", "N × d", "Our ms", "Its ms", "Times as fast", "It reaches the tolerance"),
        (row for size in ((200, 5), (200_000, 20)) for row in against_scikit_learn(*size)),
    )
    table(("From N = 5,000 to 50,000", "Time grows by", "Memory grows by"), growth(5000))
    table(("N", "One SGD step, µs"), ((f"{N:,}", f"{sgd_step(N):.1f}") for N in (1000, 10_000, 100_000, 1_000_000)))
