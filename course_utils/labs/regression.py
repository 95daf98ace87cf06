"""Chapter 01: a line fitted by hand, and features that repeat each other."""

from functools import cache

import numpy as np

from course_utils.datasets import auto_mpg
from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.bowl import Bowl
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.losses import SQUARED
from course_utils.models.regression import least_squares
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import look

SAMPLES, NOISE = 40, 1.0


@cache
def cars() -> tuple[Array, Array]:
    """Horsepower and mpg, shuffled once, so that the first N cars are a fair sample."""
    table = auto_mpg()
    order = np.random.default_rng(0).permutation(len(table))
    return table.horsepower.to_numpy(float)[order], table.mpg.to_numpy(float)[order]


def cars_with_line(w0: float, w1: float) -> Panel:
    x, y = cars()
    panel = Panel("horsepower", "fuel economy (mpg)", (30, 240), (0, 50), title="The cars and your line")
    panel.segments(x, y, x, w0 + w1 * x, look("residual", width=0.7, alpha=0.4), "residuals")
    return panel.points(x, y, "data", "cars").line([30, 240], w0 + w1 * np.array([30, 240]), "fit", "your line")


@lab(
    "Fit a line by hand",
    w0=Slider("intercept w₀", evenly(15, 55, 0.25), 32),
    w1=Slider("slope w₁", evenly(-0.3, 0.05, 0.002), -0.02),
    presets={
        "the average car": {"w0": 23.5, "w1": 0},
        "along the valley": {"w0": 45, "w1": -0.2},
        "across the valley": {"w0": 45, "w1": -0.116},
        "best": {"w0": 40, "w1": -0.158},
    },
)
def hand_fit_lab(w0: float, w1: float) -> Frame:
    x, y = cars()
    X = add_intercept(x)
    bowl, cost = Bowl(X, y), SQUARED.cost(X, y, [w0, w1])
    weights = Panel(
        "intercept w₀ (mpg)", "slope w₁ (mpg per hp)", (15, 55), (-0.3, 0.05), title="The cost J of every line"
    )
    bowl.mark_bottom(bowl.draw(weights, np.array([13, 16, 25, 50, 100, 200, 400]) - bowl.lowest))
    weights.points(w0, w1, "here", "your line")

    above = int((X @ [w0, w1] > y).sum())
    verdict = (
        f"No line does better than {bowl.lowest:.2f}: you are at the bottom, or very nearly."
        if cost < 1.005 * bowl.lowest
        else f"The lowest possible J is {bowl.lowest:.2f}. Your line passes above {above} of the {len(y)} cars."
    )
    sentence = f"J = {cost:.2f}, so a typical miss is {np.sqrt(2 * cost):.1f} mpg. {verdict}"
    return Frame(sentence, cars_with_line(w0, w1), weights, cost=cost)


def twins(normal: Array, correlation: float) -> Array:
    """A design matrix whose two features have this correlation, from two independent ones."""
    first, other = normal[..., 0], normal[..., 1]
    return np.stack([np.ones_like(first), first, correlation * first + np.sqrt(1 - correlation**2) * other], axis=-1)


@lab(
    "Two features that say the same thing",
    correlation=Slider(
        "correlation", [0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999, 0.9995, 0.9999, 0.99999, 1], 0.99
    ),
    N=Slider("examples N", counts(10, 500), 30),
    presets={
        "unrelated": {"correlation": 0},
        "near twins": {"correlation": 0.999},
        "near twins, more data": {"correlation": 0.999, "N": 500},
        "exact twins": {"correlation": 1},
    },
)
def twin_features_lab(correlation: float, N: int, seed: int) -> Frame:
    truth = np.array([0.0, 3, 1])
    training, testing = streams(seed, 2)
    draws = training.normal(size=(N, SAMPLES, 3)).swapaxes(0, 1)
    Xs = twins(draws, correlation)
    ys = Xs @ truth + NOISE * draws[..., 2]
    others = (np.linalg.pinv(Xs[1:], rtol=1e-12) @ ys[1:, :, None])[..., 0]  # all the other samples at once
    w = least_squares(Xs[0], ys[0]).w
    new = testing.normal(size=(200, 3))
    X_new = twins(new, correlation)
    y_new = X_new @ truth + NOISE * new[:, 2]
    miss, noise = (np.sqrt(np.mean((X_new @ v - y_new) ** 2)) for v in (w, truth))

    weights = Panel("weight w₁", "weight w₂", (-7, 13), (-9, 11), title=f"Weights from {SAMPLES} samples")
    weights.line([-10, 14], [14, -10], "guide", "w₁ + w₂ = 4")
    weights.points(others[:, 1], others[:, 2], "data", "other samples", pin=True)
    weights.points(truth[1], truth[2], "best", "truth").points(w[1], w[2], "here", "this sample", pin=True)
    predictions = Panel("true y", "predicted y", (-12, 12), (-12, 12), title="This sample's predictions")
    predictions.points(y_new, X_new @ w, "held out", "new examples").line([-12, 12], [-12, 12], "truth", "perfect")

    condition = np.linalg.cond(Xs[0]) ** 2
    state = (
        "XᵀX is singular, so the pseudo-inverse picks the shortest weights"
        if correlation == 1
        else f"The condition number of XᵀX is {number(condition, 2)}"
    )
    w1, w2 = w[1:].round(2)  # so that the sum shown is the sum of the numbers shown
    first, second, total = (number(round(value, 2), 7) for value in (w1, w2, w1 + w2))
    sentence = (
        f"{state}. This sample gives w₁ = {first} and w₂ = {second}, which sum to {total}. "
        f"Its predictions typically miss by {miss:.2f}, and those of the true weights by {noise:.2f}."
    )
    return Frame(sentence, weights, predictions, w=w, miss=miss, condition=condition, spread=others[:, 1].std())
