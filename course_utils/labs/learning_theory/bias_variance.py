"""Polynomials of every degree, fitted to many training sets from one target."""

from functools import lru_cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.learning_theory.basis import basis
from course_utils.labs.overfitting.degree import NODES, SHARES, target
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look

TOP = 7  # the highest degree
SETS, SHOWN = 400, 25  # training sets that are fitted, and drawn
TOO_VARIED = 4  # above this variance, the sampling error of the mean fit adds more than 0.01 to bias²

GRID = np.linspace(-1, 1, 61)
AT_GRID, AT_NODES = basis(GRID, TOP), basis(NODES, TOP)


def training_sets(N: int, seed: int) -> tuple[Array, Array]:
    """The inputs, and noise of size 1, with a row for each set."""
    inputs, noise = streams(seed, 2)
    return inputs.uniform(-1, 1, (N, SETS)).T, noise.normal(size=(N, SETS)).T


@lru_cache(maxsize=16)
def fits_to_parts(N: int, seed: int) -> Array:
    """Least squares is linear in y, so the target and the noise are fitted apart. By part, degree, set and weight.

    One factorisation Z = QR serves every degree, which takes the first columns of R⁻¹ and the first entries of Qᵀy.
    """
    (x, noise), D = training_sets(N, seed), min(TOP + 1, N)
    R = np.asarray(np.linalg.qr(np.dstack([basis(x, D - 1), target(x), noise]), mode="r"))[:, :D]
    return np.einsum("swq,sqp->pqsw", np.linalg.inv(R[..., :D]), R[..., D:]).cumsum(axis=1)


def fits(N: int, sigma: float, seed: int) -> Array:
    """By degree, set and weight, for the degrees that N examples determine."""
    of_target, of_noise = fits_to_parts(N, seed)
    return np.asarray(of_target + sigma * of_noise)


def fits_panel(curves: Array) -> Panel:
    """Each row of `curves` is a fit, over GRID."""
    panel = Panel("x", "y", (-1, 1), (-2.5, 2.5), title=say("{shown} of {sets} fits", shown=SHOWN, sets=len(curves)))
    panel.line(GRID, curves[:SHOWN], "many fits", say("fits g")).line(GRID, target(GRID), "truth", say("target f"))
    return panel.line(GRID, curves.mean(axis=0), "pocket", say("their mean ḡ"))


def parts_panel(parts: Array, Q: int, height: float) -> Panel:
    """Noise, variance and bias², stacked. bias² is on top, so that it is off the chart when it is uncertain."""
    panel = Panel(
        say("degree Q"),
        say("mean Eₒᵤₜ"),
        (-0.6, TOP + 0.6),
        (0, height),
        title=say("Every degree"),
        xticks=range(TOP + 1),
    )
    degrees, tops = np.arange(parts.shape[1]), parts.cumsum(axis=0)
    edges = np.minimum(np.vstack([0 * degrees, tops]), height)
    styles = look("contour", fill=0.6), look("first", fill=0.75), look("fourth", fill=0.6, hatch="//")
    for k, label in enumerate(["σ²", say("variance"), say("bias²")]):
        panel.polygon(degrees[:, None] + [-0.4, 0.4, 0.4, -0.4], edges[[k, k, k + 1, k + 1]].T, styles[k], label)
    last = degrees[-1]
    return panel.points(Q, tops[-1, Q], "here", pin=True).handle(lambda Q: (min(Q, last), edges[-1, min(Q, last)]))


@lab(
    Phrase("Bias and variance"),
    Q=Slider(Phrase("degree Q"), range(TOP + 1), 3),
    N=Slider(Phrase("examples N"), [2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50], 30),
    sigma=Slider(Phrase("noise σ"), evenly(0, 0.6, 0.05), 0.3),
    presets={
        Phrase("two points, constant"): {"Q": 0, "N": 2, "sigma": 0},
        Phrase("two points, line"): {"Q": 1, "N": 2, "sigma": 0},
        Phrase("high bias"): {"Q": 1},
        Phrase("high variance"): {"Q": 6},
    },
)
def bias_variance_lab(Q: int, N: int, sigma: float, seed: int) -> Frame:
    W = fits(N, sigma, seed)
    D, shown = len(W), min(Q, N - 1)
    bias2 = (W.mean(axis=1) @ AT_NODES[:, :D].T - target(NODES)) ** 2 @ SHARES / 2
    variance = W.var(axis=1).sum(axis=1)  # the basis is orthonormal
    parts = np.array([np.full(D, sigma**2), variance, bias2])
    E_out = parts.sum(axis=0)

    noise, spread, offset = (number(part, 2) for part in parts[:, shown])
    sentence = sentences(
        say("{N} examples determine at most degree {Q}, which is shown.", N=N, Q=shown) if shown < Q else "",
        say(
            "The variance is about {variance}: a few fits are so far away that ḡ and bias² are uncertain.",
            variance=spread,
        )
        if variance[shown] > TOO_VARIED
        else say(
            "Mean Eₒᵤₜ = {E_out}: bias² is {bias}, the variance is {variance}, and σ² is {noise}.",
            E_out=number(E_out[shown], 2),
            bias=offset,
            variance=spread,
            noise=noise,
        ),
        say("Mean Eₒᵤₜ is lowest at Q = {best}.", best=E_out.argmin()),
    )
    panels = fits_panel(W[shown] @ AT_GRID[:, :D].T), parts_panel(parts, shown, 2.5 if N < 6 else 1.1)
    return Frame(sentence, *panels, bias2=bias2, variance=variance, E_out=E_out)
