"""The best-looking of many features, when all of them are noise."""

from functools import lru_cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, Toggle, lab
from course_utils.locale import Phrase, say, sentences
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
    Phrase("The best of many useless features"),
    M=Slider(Phrase("features tried"), counts(1, MOST_FEATURES), 1),
    N=Slider(Phrase("examples N"), counts(10, MOST_EXAMPLES), 15),
    new=Toggle(Phrase("show new examples")),
    presets={
        Phrase("look at 1,000"): {"M": 1000},
        Phrase("then test it"): {"M": 1000, "new": True},
        Phrase("more data"): {"M": 1000, "N": 200},
    },
)
def snooping_lab(M: int, N: int, new: bool, seed: int) -> Frame:
    features, labels, fresh = noise(seed)
    X, y = features[:N], labels[:N]
    intercept, slope, E_in = one_line_each(X, y)
    E_out = 1 + intercept**2 + slope**2  # the mean of (w₀ + w₁x − y)² for independent x and y of mean 0 and variance 1
    lowest = np.minimum.accumulate(E_in)
    leaders = np.flatnonzero(E_in[:M] == lowest[:M])
    best = leaders[-1]

    left, ends = (
        Panel(say("the chosen feature"), "y", (-2, 2), (-2, 2), title=say("The feature with the lowest Eᵢₙ")),
        np.array([-4, 4]),
    )
    if new:
        left.points(fresh[0], fresh[1], "held out", say("new examples"))
    left.points(X[:, best], y, look("data", size=6.5, alpha=0.9), say("training"))
    left.line(ends, intercept[best] + slope[best] * ends, "fit", say("fit"))
    right = Panel(
        say("features tried"),
        say("mean squared error"),
        (0.9, 1100),
        (0, 2.5),
        title=say("Errors of the chosen feature"),
        xlog=True,
    )
    right.hline(1, "guide", say("always predict 0"))
    stairs = np.c_[leaders + 1, np.r_[leaders[1:] + 1, M]].ravel()
    for errors, style, label in (E_in, "E_in", "Eᵢₙ"), (E_out, "E_out", "Eₒᵤₜ"):
        right.line(stairs, errors[leaders].repeat(2), style, label)
        right.points(M, errors[best], look(style, size=8), pin=True)
    right.handle(lambda M: (M, lowest[M - 1]))

    explained = 1 - E_in[best] / y.var()
    seen = {"share": explained, "E_in": number(E_in[best], 2)}
    sentence = sentences(
        say("This feature seems to explain {share:.0%} of the variance of y, with Eᵢₙ = {E_in}.", **seen)
        if M == 1
        else say(
            "The best of {M:,} features seems to explain {share:.0%} of the variance of y, with Eᵢₙ = {E_in}.",
            M=M,
            **seen,
        ),
        say("On new examples, Eₒᵤₜ = {E_out:.2f}. Always predicting 0 gives 1.", E_out=E_out[best]),
    )
    w = np.array([intercept[best], slope[best]])
    return Frame(sentence, left, right, best=best, w=w, explained=explained, E_in=E_in[best], E_out=E_out[best])
