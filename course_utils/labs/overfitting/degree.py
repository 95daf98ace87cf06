"""Polynomials of every degree, fitted to one noisy sample of a curve."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale.numbers import counted, number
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


def verdict(fits: Fits, Q: int, sigma: float, lam: float) -> str:
    """Judge a fit against a tenth of its penalty, and then against the other degrees."""
    (x, y), E_in, E_out = fits.training, fits.E_in[Q], fits.E_out[Q]

    def excess(over: float) -> float:
        return float((E_out + ERRORS[0]) / (over + ERRORS[0]))

    if lam and E_in > sigma**2:
        lighter = ridge(legendre_features(x, Q), y, lam / 10)
        if excess(true_errors(lighter[:, None], sigma)[0]) > CLOSE:
            return "Underfitting, as λ is too large"
    worse = excess(fits.E_out.min())
    if worse <= CLOSE:
        return "About as good as any degree here"
    too_stiff = E_in > 0 and fits.E_out.argmin() > Q
    return ("Underfitting" if too_stiff else "Overfitting") + " a little" * (worse <= 1.6)


def curve_panel(x: Array, y: Array) -> Panel:
    panel = Panel("x", "y", (-1, 1), (-2.6, 2.6), title="The fit").line(GRID, target(GRID), "truth", "target")
    return panel.points(x, y, look("data", size=6, alpha=0.9), "training", pin=True)


@lab(
    "Underfitting and overfitting",
    Q=Slider("degree Q", range(TOP + 1), 3),
    N=Slider("examples N", [*range(5, 21), 25, 30, 40, 50, 60, 80, 100, 150, 200], 20),
    sigma=Slider("noise σ", evenly(0, 1, 0.05), 0.3),
    lam=Slider("penalty λ", PENALTIES),
    presets={
        "too stiff": {"Q": 1},
        "too free": {"Q": 15},
        "exact fit": {"Q": 15, "N": 16},
        "more data": {"Q": 15, "N": 200},
        "penalised": {"Q": 15, "lam": 1},
    },
)
def degree_lab(Q: int, N: int, sigma: float, lam: float, seed: int) -> Frame:
    fits = every_degree(N, sigma, lam, seed)
    best, picked = (int(np.maximum(errors, ROUNDING).argmin()) for errors in (fits.E_out, fits.E_val))

    left = curve_panel(*fits.training).points(*fits.validation, "held out", "validation", pin=True)
    left.line(GRID, AT_GRID @ fits.W[:, Q], "fit", "fit")
    right = Panel(
        "degree Q",
        "mean squared error",
        (-0.5, TOP + 0.5),
        ERRORS,
        title="Every degree",
        ylog=True,
        xticks=range(0, TOP + 1, 3),
    )
    right.bars(Q, ERRORS[1], look("contour", fill=0.3), bottom=ERRORS[0]).hline(sigma**2, "guide", "σ²")
    for errors, style, label in (
        (fits.E_in, "E_in", "Eᵢₙ"),
        (fits.E_val, "E_val", "validation"),
        (fits.E_out, "E_out", "Eₒᵤₜ"),
    ):
        shown = np.clip(errors, ERRORS[0] / 1.1, ERRORS[1] * 1.1)  # just outside, so that it is pinned to the edge
        right.trail(DEGREES, shown, style, label).points(DEGREES, shown, style, pin=True)

    E_in, E_out = fits.E_in[Q], fits.E_out[Q]
    interpolates = Q + 1 >= N and not lam
    far = " (off the chart)" if E_out > ERRORS[1] else ""
    exact = f" {counted(Q + 1, 'weight')} fit {N} points exactly." if interpolates else ""
    sentence = (
        f"{verdict(fits, Q, sigma, lam)}: Eᵢₙ = {small(E_in)} and Eₒᵤₜ = {small(E_out)}{far}.{exact} "
        f"Eₒᵤₜ is lowest at Q = {best}; the validation points would pick Q = {picked}."
    )
    return Frame(sentence, left, right, fits=fits, E_in=E_in, E_out=E_out, best=best, picked=picked)


def small(error: float) -> str:
    return number(error, 2) if error >= ROUNDING else "0"
