"""The best-looking of many features, when all of them are noise."""

from functools import lru_cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, Toggle, lab
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.scene.controls import counts
from course_utils.scene.looks import look

MOST_FEATURES, MOST_EXAMPLES = 1000, 200
EDGE = 3**0.5


@lru_cache(maxsize=4)
def noise(seed: int) -> tuple[Array, Array, Array]:
    """Candidate features, labels, and new (x, y) pairs: all independent and uniform, with mean 0 and variance 1."""
    features, labels, new = streams(seed, 3)
    return (
        features.uniform(-EDGE, EDGE, (MOST_EXAMPLES, MOST_FEATURES)),
        labels.uniform(-EDGE, EDGE, MOST_EXAMPLES),
        new.uniform(-EDGE, EDGE, (2, 100)),
    )


def one_line_each(X: Array, y: Array) -> tuple[Array, Array, Array]:
    """The intercept, slope and E_in of least squares on each column alone."""
    mean = X.mean(axis=0)
    covariance, variance = (y - y.mean()) @ X / len(y), np.einsum("nm,nm->m", X, X) / len(y) - mean**2
    slope = covariance / variance
    return y.mean() - slope * mean, slope, y.var() - slope * covariance


@lab(
    "Picking a feature by eye",
    M=Slider("features looked at", counts(1, MOST_FEATURES), 1),
    N=Slider("examples N", counts(10, MOST_EXAMPLES), 15),
    new=Toggle("show new examples"),
    presets={
        "look at 1,000": {"M": 1000},
        "then test it": {"M": 1000, "new": True},
        "more data": {"M": 1000, "N": 200},
    },
)
def snooping_lab(M: int, N: int, new: bool, seed: int) -> Frame:
    features, labels, fresh = noise(seed)
    X, y = features[:N, :M], labels[:N]
    intercept, slope, E_in = one_line_each(X, y)
    E_out = 1 + intercept**2 + slope**2  # the mean of (w₀ + w₁x − y)² for independent x and y of mean 0 and variance 1
    leaders = np.flatnonzero(E_in == np.minimum.accumulate(E_in))
    best = leaders[-1]

    left, ends = (
        Panel("the chosen feature", "y", (-2, 2), (-2, 2), title="The best-looking feature"),
        np.array([-4, 4]),
    )
    x_new, y_new = fresh if new else fresh[:, :0]
    left.points(x_new, y_new, "held out", "new examples")
    left.points(X[:, best], y, look("data", size=6.5, alpha=0.9), "training")
    left.line(ends, intercept[best] + slope[best] * ends, "fit", "fit")
    right = Panel("features looked at", "mean squared error", (0.9, 1100), (0, 2.5), title="The best so far", xlog=True)
    right.hline(1, "guide", "always guess 0")
    stairs = np.c_[leaders + 1, np.r_[leaders[1:] + 1, M]].ravel()
    for errors, style, label in (E_in, "E_in", "Eᵢₙ"), (E_out, "E_out", "Eₒᵤₜ"):
        right.line(stairs, errors[leaders].repeat(2), style, label)
        right.points(M, errors[best], look(style, size=8), pin=True)

    explained = 1 - E_in[best] / y.var()
    winner = f"The best of {M:,} features" if M > 1 else "This feature"
    sentence = (
        f"{winner} seems to explain {explained:.0%} of the variance of y, with "
        f"Eᵢₙ = {number(E_in[best], 2)}. On new examples Eₒᵤₜ = {E_out[best]:.2f}; always guessing 0 gives 1."
    )
    w = np.array([intercept[best], slope[best]])
    return Frame(sentence, left, right, best=best, w=w, explained=explained, E_in=E_in[best], E_out=E_out[best])
