"""Polynomials of every degree, fitted to one noisy sample of a curve."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.features import legendre_features
from course_utils.models.linear_algebra import EPS
from course_utils.models.regression import least_squares
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look

TOP = 15  # the highest degree
STRIPS = 5
HELD_OUT = 30  # validation examples, besides the N
DEGREES = np.arange(TOP + 1)
ROUNDING = 1e-10  # a mean squared error below this is an exact fit
CLOSE = 1.25  # errors within this ratio are about as good as each other
WIDE, VERY_WIDE = 3, 10  # ratios of E_out to E_in
ERRORS = (1e-3, 100)  # the limits of the error axis
PENALTIES = [0, 1e-6, 1e-5, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]

GRID = np.linspace(-1, 1, 400)
NODES, SHARES = np.polynomial.legendre.leggauss(40)  # these integrate the squared error over [−1, 1] to rounding
AT_GRID, AT_NODES = legendre_features(GRID, TOP), legendre_features(NODES, TOP)


def target(x: Array) -> Array:
    return np.sin(np.pi * x)


def sample(N: int, sigma: float, seed: int, *, held_out: bool = False) -> tuple[Array, Array]:
    """Each x is uniform, but every run of STRIPS points has one in each strip of [−1, 1].

    Independent inputs now and then huddle so closely that even Legendre columns are dependent to rounding.
    """
    inputs, noise = streams(seed, 4)[2:] if held_out else streams(seed, 2)
    order, within = inputs.random((-(-N // STRIPS), 2, STRIPS)).swapaxes(0, 1)
    x = 2 * (order.argsort(axis=1) + within).ravel()[:N] / STRIPS - 1
    return x, target(x) + sigma * noise.normal(size=N)


@dataclass(frozen=True)
class Fits:
    """Entry Q of each error, and column Q of W, belong to degree Q. W holds weights of Legendre polynomials."""

    training: tuple[Array, Array]
    validation: tuple[Array, Array]
    W: Array
    E_in: Array
    E_val: Array
    E_out: Array


def ridge(Z: Array, y: Array, lam: float) -> Array:
    return least_squares(Z, y, lam=lam * (np.arange(Z.shape[1]) > 0)).w


def true_errors(W: Array, sigma: float) -> Array:
    """E_out of each column of weights."""
    return sigma**2 + SHARES / 2 @ (AT_NODES[:, : len(W)] @ W - target(NODES)[:, None]) ** 2


@lru_cache(maxsize=64)
def every_degree(N: int, sigma: float, lam: float, seed: int) -> Fits:
    (x, y), (x_val, y_val) = sample(N, sigma, seed), sample(HELD_OUT, sigma, seed, held_out=True)
    Z, W = legendre_features(x, TOP), np.zeros((TOP + 1, TOP + 1))
    for Q in DEGREES:
        W[: Q + 1, Q] = ridge(Z[:, : Q + 1], y, lam)
    E_in = np.mean((Z @ W - y[:, None]) ** 2, axis=0)
    E_val = np.mean((legendre_features(x_val, TOP) @ W - y_val[:, None]) ** 2, axis=0)
    exact = E_in < ROUNDING + (10 * EPS * np.abs(W).sum(axis=0)) ** 2  # huge weights round their scores more coarsely
    return Fits((x, y), (x_val, y_val), W, np.where(exact, 0, E_in), E_val, true_errors(W, sigma))


def least_error_with_smaller_penalty(fits: Fits, Q: int, sigma: float, lam: float) -> float:
    x, y = fits.training
    Z, smaller = legendre_features(x, Q), np.array([penalty for penalty in PENALTIES if 0 < penalty <= lam])
    W = np.linalg.solve(Z.T @ Z + smaller[:, None, None] * np.diag(DEGREES[: Q + 1] > 0), Z.T @ y)
    return float(true_errors(W.T, sigma).min())


def verdict(fits: Fits, Q: int, sigma: float, lam: float) -> str:
    """Underfitting needs two high errors, and a freer model that does better. Overfitting needs a gap between them.

    With few examples E_out rises and falls with Q by chance, so the best degree alone cannot tell the two apart.
    """
    E_in, E_out = fits.E_in[Q], fits.E_out[Q]
    errors = {"E_in": small(E_in), "E_out": small(E_out)}
    both_high, worse = sigma**2 < E_in and E_out < WIDE * E_in, E_out / max(fits.E_out.min(), ROUNDING)
    if E_out < ERRORS[0]:
        return say("About equal to the target: Eᵢₙ = {E_in} and Eₒᵤₜ = {E_out}.", **errors)
    if lam and both_high and E_out > CLOSE * least_error_with_smaller_penalty(fits, Q, sigma, lam):
        return say("Underfitting, because λ is too large: Eᵢₙ = {E_in} and Eₒᵤₜ = {E_out}.", **errors)
    if worse <= CLOSE:
        return say("About as good as the best degree: Eᵢₙ = {E_in} and Eₒᵤₜ = {E_out}.", **errors)
    best_is_higher, slight = fits.E_out.argmin() > Q, worse <= 1.6 and E_out < WIDE * E_in
    if both_high and best_is_higher:
        if slight:
            return say("Underfitting a little: Eᵢₙ = {E_in} and Eₒᵤₜ = {E_out}.", **errors)
        return say("Underfitting: Eᵢₙ = {E_in} and Eₒᵤₜ = {E_out}.", **errors)
    looser_and_better = ((fits.E_in >= E_in) & (CLOSE * fits.E_out < E_out))[:Q].any()
    if (looser_and_better and E_out > CLOSE * E_in) or (E_in <= sigma**2 and E_out > VERY_WIDE * E_in):
        if slight:
            return say("Overfitting a little: Eᵢₙ = {E_in} and Eₒᵤₜ = {E_out}.", **errors)
        return say("Overfitting: Eᵢₙ = {E_in} and Eₒᵤₜ = {E_out}.", **errors)
    if best_is_higher:
        return say("A higher degree is better: this degree has Eᵢₙ = {E_in} and Eₒᵤₜ = {E_out}.", **errors)
    return say("A lower degree is better: this degree has Eᵢₙ = {E_in} and Eₒᵤₜ = {E_out}.", **errors)


def curve_panel(x: Array, y: Array) -> Panel:
    panel = Panel("x", "y", (-1, 1), (-2.6, 2.6), title=say("The fit")).line(GRID, target(GRID), "truth", say("target"))
    return panel.points(x, y, look("data", size=6, alpha=0.9), say("training"), pin=True)


@lab(
    Phrase("Underfitting and overfitting"),
    Q=Slider(Phrase("degree Q"), range(TOP + 1), 3),
    N=Slider(Phrase("examples N"), [*range(5, 21), 25, 30, 40, 50, 60, 80, 100, 150, 200], 20),
    sigma=Slider(Phrase("noise σ"), evenly(0, 1, 0.05), 0.3),
    lam=Slider(Phrase("penalty λ"), PENALTIES),
    presets={
        Phrase("too stiff"): {"Q": 1},
        Phrase("too free"): {"Q": 15},
        Phrase("exact fit"): {"Q": 15, "N": 16},
        Phrase("more data"): {"Q": 15, "N": 200},
        Phrase("penalised"): {"Q": 15, "lam": 1},
    },
)
def degree_lab(Q: int, N: int, sigma: float, lam: float, seed: int) -> Frame:
    fits = every_degree(N, sigma, lam, seed)
    best, picked = (int(np.maximum(errors, ROUNDING).argmin()) for errors in (fits.E_out, fits.E_val))

    left = curve_panel(*fits.training).points(*fits.validation, "held out", say("validation"), pin=True)
    left.line(GRID, AT_GRID @ fits.W[:, Q], "fit", say("fit"))
    right = Panel(
        say("degree Q"),
        say("mean squared error"),
        (-0.5, TOP + 0.5),
        ERRORS,
        title=say("Every degree"),
        ylog=True,
        xticks=range(0, TOP + 1, 3),
    )
    right.bars(Q, ERRORS[1], look("contour", fill=0.3), bottom=ERRORS[0]).hline(sigma**2, "guide", "σ²")
    for errors, style, label in (
        (fits.E_in, "E_in", "Eᵢₙ"),
        (fits.E_val, "E_val", say("validation")),
        (fits.E_out, "E_out", "Eₒᵤₜ"),
    ):
        beyond = (errors < ERRORS[0]) | (errors > ERRORS[1])
        right.trail(DEGREES, errors, style, label).points(DEGREES[beyond], errors[beyond], style, label, pin=True)
    right.handle(lambda Q: (Q, np.clip(fits.E_out[Q], *ERRORS)))

    E_in, E_out = fits.E_in[Q], fits.E_out[Q]
    sentence = sentences(
        verdict(fits, Q, sigma, lam),
        say("Eₒᵤₜ is above the top of the chart.") if E_out > ERRORS[1] else "",
        say("{weights} weights fit {N} examples exactly.", weights=Q + 1, N=N) if Q + 1 >= N and not lam else "",
        say("Eₒᵤₜ is lowest at Q = {best}. The validation error is lowest at Q = {picked}.", best=best, picked=picked),
    )
    return Frame(sentence, left, right, fits=fits, E_in=E_in, E_out=E_out, best=best, picked=picked)


def small(error: float) -> str:
    return number(error, 2) if error >= ROUNDING else "0"
