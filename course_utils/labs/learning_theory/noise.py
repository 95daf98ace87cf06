"""Degrees 2 and 10 compared on random polynomial targets, with stochastic and deterministic noise."""

from functools import cache, lru_cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.learning_theory.basis import basis
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look

SIMPLE, COMPLEX, TOP = 2, 10, 20  # the degrees of the two models, and the highest of a target
SIZES = range(20, 121, 5)  # as many as there are degrees of a target, since a panel's grid is square
EXPERIMENTS = 200
ROUNDING = 1e-12

GRID = np.linspace(-1, 1, 241)
AT_GRID = basis(GRID, TOP)


def experiments(count: int, seed: int) -> tuple[Array, Array, Array]:
    """Inputs, noise of size 1, and a target's weights, with a row for each experiment.

    A target of a lower degree has the first of these weights. Each target is then scaled to a mean square of 1.
    """
    weights, inputs, noise = streams(seed, 3)
    shape, sizes = (count, SIZES[-1]), 1 / np.sqrt(2 * np.arange(TOP + 1) + 1)
    return inputs.uniform(-1, 1, shape), noise.normal(size=shape), sizes * weights.normal(size=(count, TOP + 1))


@cache
def error_polynomials(Q: int) -> Array:
    """E_out − σ² of degree Q is a + bσ + cσ². Here are a, b and c, each by target degree, N and experiment."""
    x, noise, weights = experiments(EXPERIMENTS, 12)
    L, lengths = basis(x, TOP), np.sqrt(np.cumsum(weights**2, axis=1))
    Z, beyond = L[..., : Q + 1], weights * (np.arange(TOP + 1) > Q)  # the fit reproduces the other terms exactly
    noises = np.dstack([np.cumsum(L * beyond[:, None], axis=2) / lengths[:, None], noise])
    unfitted = np.cumsum(beyond**2, axis=1) / lengths**2
    terms = []
    for N in SIZES:
        Zt = Z[:, :N].swapaxes(1, 2)
        w = np.linalg.inv(Zt @ Z[:, :N]) @ (Zt @ noises[:, :N])
        squares, products = (w**2).sum(axis=1), (w[..., :-1] * w[..., -1:]).sum(axis=1)
        terms.append(np.broadcast_arrays(unfitted + squares[:, :-1], 2 * products, squares[:, -1:]))
    return np.array(terms).transpose(1, 3, 0, 2)


@lru_cache(maxsize=32)
def share_lost(sigma: float) -> Array:
    """How often the complex model has the higher E_out, by target degree and N."""
    a, b, c = error_polynomials(COMPLEX) - error_polynomials(SIMPLE)
    return np.asarray((a + b * sigma + c * sigma**2 > 0).mean(axis=2))


def map_panel(sigma: float, N: int, degree: int) -> Panel:
    title = say("Where Q = 10 usually loses")
    panel = Panel(
        say("examples N"),
        say("degree of the target"),
        (SIZES[0], SIZES[-1]),
        (0, TOP),
        title=title,
        yticks=range(0, TOP + 1, 5),
    )
    over_half = share_lost(sigma) - 0.501
    panel.region(over_half, look("negative", fill=0.25, hatch="//"), say("loses in over 50%")).contour(over_half)
    return panel.points(N, degree, "here").handle(lambda N, degree: (N, degree))


@lab(
    Phrase("Two kinds of noise"),
    N=Slider(Phrase("examples N"), SIZES, 25),
    sigma=Slider(Phrase("noise σ"), evenly(0, 1.5, 0.1), 0.5),
    degree=Slider(Phrase("degree of the target"), range(TOP + 1), 10),
    presets={
        Phrase("no noise"): {"sigma": 0},
        Phrase("complex target"): {"sigma": 0, "degree": 20},
        Phrase("more data"): {"sigma": 0, "degree": 20, "N": 120},
    },
)
def noise_lab(N: int, sigma: float, degree: int, seed: int) -> Frame:
    (x,), (noise,), (f,) = experiments(1, seed)
    f[degree + 1 :] = 0
    f /= np.linalg.norm(f)
    L = basis(x[:N], TOP)
    y = L @ f + sigma * noise[:N]

    left = Panel("x", "y", (-1, 1), (-4, 4), title=say("One experiment")).line(
        GRID, AT_GRID @ f, "truth", say("target")
    )
    E_out = []
    for Q, style in (SIMPLE, "second"), (COMPLEX, "fit"):
        g = np.r_[np.linalg.lstsq(L[:, : Q + 1], y)[0], np.zeros(TOP - Q)]
        left.line(GRID, AT_GRID @ g, style, f"Q = {Q}")
        E_out.append(sigma**2 + np.sum((g - f) ** 2))
    left.points(x[:N], y, look("data", alpha=0.9), pin=True)

    share, deterministic = share_lost(sigma)[degree, SIZES.index(N)], np.sum(f[COMPLEX + 1 :] ** 2)
    simple, rich = (number(error, 2) if error > ROUNDING else "0" for error in E_out)
    sentence = sentences(
        say("Here Eₒᵤₜ is {simple} for Q = 2, and {rich} for Q = 10.", simple=simple, rich=rich),
        say(
            "The mean square of the noise for Q = 10 is {stochastic} (stochastic) plus {fixed} (deterministic).",
            stochastic=number(sigma**2),
            fixed=number(deterministic, 2),
        ),
        say("Q = 10 loses in {lost} of {count} such experiments.", lost=round(share * EXPERIMENTS), count=EXPERIMENTS),
    )
    return Frame(sentence, left, map_panel(sigma, N, degree), E_out=E_out, share=share)
