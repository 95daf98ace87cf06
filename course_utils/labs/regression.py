"""Chapter 01: a line fitted by hand, and features that repeat each other."""

from functools import cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.datasets.shipped import records
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.bowl import Bowl
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.losses import SQUARED
from course_utils.models.regression import least_squares
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import look

TRAINING_SETS, NOISE = 40, 1.0


@cache
def cars() -> tuple[Array, Array]:
    """Horsepower and mpg, shuffled once, so that the first N cars are a fair sample."""
    table = records("auto_mpg")
    order = np.random.default_rng(0).permutation(len(table))
    return table["horsepower"][order], table["mpg"][order]


def cars_with_line(w0: float, w1: float) -> Panel:
    x, y = cars()
    panel = Panel(say("horsepower"), say("fuel economy (mpg)"), (30, 240), (0, 50), title=say("The cars and your line"))
    panel.segments(x, y, x, w0 + w1 * x, look("residual", width=0.7, alpha=0.4), say("residuals"))
    return panel.points(x, y, "data", say("cars")).line(
        [30, 240], w0 + w1 * np.array([30, 240]), "fit", say("your line")
    )


@lab(
    Phrase("Fit a line by hand"),
    w0=Slider(Phrase("intercept w₀"), evenly(15, 55, 0.25), 32),
    w1=Slider(Phrase("slope w₁"), evenly(-0.3, 0.05, 0.002), -0.02),
    presets={
        Phrase("the average car"): {"w0": 23.5, "w1": 0},
        Phrase("along the valley"): {"w0": 45, "w1": -0.2},
        Phrase("across the valley"): {"w0": 45, "w1": -0.116},
        Phrase("best"): {"w0": 40, "w1": -0.158},
    },
)
def hand_fit_lab(w0: float, w1: float) -> Frame:
    x, y = cars()
    X = add_intercept(x)
    bowl, cost = Bowl(X, y), SQUARED.cost(X, y, [w0, w1])
    weights = Panel(
        say("intercept w₀ (mpg)"),
        say("slope w₁ (mpg per hp)"),
        (15, 55),
        (-0.3, 0.05),
        title=say("The cost J of every line"),
    )
    bowl.mark_minimum(bowl.draw(weights, np.array([13, 16, 25, 50, 100, 200, 400]) - bowl.lowest))
    weights.points(w0, w1, "here", say("your line")).handle(lambda w0, w1: (w0, w1))
    data = cars_with_line(w0, w1).handle(lambda w0: (55, w0 + 55 * w1)).handle(lambda w1: (185, w0 + 185 * w1))

    state = say("J = {cost:.2f}, so the RMSE is {rmse:.1f} mpg.", cost=cost, rmse=np.sqrt(2 * cost))
    if cost < 1.005 * bowl.lowest:
        verdict = say(
            "No line has a cost below {lowest:.2f}. Your line is at the minimum, or very near it.", lowest=bowl.lowest
        )
    else:
        verdict = say(
            "The lowest possible J is {lowest:.2f}. Your line passes above {above} of the {N} cars.",
            lowest=bowl.lowest,
            above=int((X @ [w0, w1] > y).sum()),
            N=len(y),
        )
    return Frame(sentences(state, verdict), data, weights, cost=cost)


def svd_picture() -> Frame:
    """A matrix with singular values 2 and 0.5 maps the unit circle to an ellipse."""
    angles = np.linspace(0, 2 * np.pi, 121)
    V, U = (np.array([[np.cos(a), -np.sin(a)], [np.sin(a), np.cos(a)]]) for a in np.radians([60, 20]))
    panels = []
    for axes, names, title in (
        (V, ("v₁", "v₂"), say("All vectors w of length 1")),
        (U * [2, 0.5], ("Xv₁ = 2u₁", "Xv₂ = 0.5u₂"), say("The vectors Xw")),
    ):
        panel = Panel(say("first entry"), say("second entry"), (-2.3, 2.7), (-1.6, 1.6), title=title, equal=True)
        outline = axes @ [np.cos(angles), np.sin(angles)]
        panel.line(outline[0], outline[1], "note")
        for tip, name, style in zip(axes.T, names, ("first", "E_out"), strict=True):
            panel.arrow(0, 0, tip[0], tip[1], look(style, dashes=())).text(tip[0] - 0.15, tip[1] + 0.35, name, size=14)
        panels.append(panel)
    return Frame(say("X maps a circle to an ellipse. The half-axes of the ellipse are the singular values."), *panels)


def twins(normal: Array, correlation: float) -> Array:
    """A design matrix whose two features have this correlation, from two independent ones."""
    first, other = normal[..., 0], normal[..., 1]
    return np.stack([np.ones_like(first), first, correlation * first + np.sqrt(1 - correlation**2) * other], axis=-1)


@lab(
    Phrase("Two correlated features"),
    correlation=Slider(
        Phrase("correlation"),
        [0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999, 0.9995, 0.9999, 0.99999, 1],
        0.99,
    ),
    N=Slider(Phrase("examples N"), counts(10, 500), 30),
    presets={
        Phrase("unrelated"): {"correlation": 0},
        Phrase("near twins"): {"correlation": 0.999},
        Phrase("near twins, more data"): {"correlation": 0.999, "N": 500},
        Phrase("exact twins"): {"correlation": 1},
    },
)
def twin_features_lab(correlation: float, N: int, seed: int) -> Frame:
    truth = np.array([0.0, 3, 1])
    training, testing = streams(seed, 2)
    draws = training.normal(size=(N, TRAINING_SETS, 3)).swapaxes(0, 1)
    Xs = twins(draws, correlation)
    ys = Xs @ truth + NOISE * draws[..., 2]
    others = (np.linalg.pinv(Xs[1:], rtol=1e-12) @ ys[1:, :, None])[..., 0]  # all the other training sets at once
    w = least_squares(Xs[0], ys[0]).w
    new = testing.normal(size=(200, 3))
    X_new = twins(new, correlation)
    y_new = X_new @ truth + NOISE * new[:, 2]
    rmse, noise = (np.sqrt(np.mean((X_new @ v - y_new) ** 2)) for v in (w, truth))

    title = say("Weights from {count} training sets", count=TRAINING_SETS)
    weights = Panel(say("weight w₁"), say("weight w₂"), (-7, 13), (-9, 11), title=title)
    weights.line([-10, 14], [14, -10], "guide", "w₁ + w₂ = 4")
    weights.points(others[:, 1], others[:, 2], "data", say("other fits"), pin=True)
    weights.points(truth[1], truth[2], "best", say("true weights")).points(
        w[1], w[2], "here", say("first fit"), pin=True
    )
    predictions = Panel(
        say("true y"), say("predicted y"), (-12, 12), (-12, 12), title=say("Predictions of the first fit")
    )
    predictions.points(y_new, X_new @ w, "held out", say("new examples")).line(
        [-12, 12], [-12, 12], "truth", say("no error")
    )

    condition = np.linalg.cond(Xs[0]) ** 2
    state = (
        say("XᵀX is singular, so the pseudo-inverse chooses the shortest weight vector.")
        if correlation == 1
        else say("The condition number of XᵀX is {condition}.", condition=number(condition, 2))
    )
    w1, w2 = w[1:].round(2)  # so that the sum shown is the sum of the numbers shown
    first, second, total = (number(round(value, 2), 7) for value in (w1, w2, w1 + w2))
    sentence = sentences(
        state,
        say("The first fit has w₁ = {w1} and w₂ = {w2}, which sum to {total}.", w1=first, w2=second, total=total),
        say(
            "On new examples its RMSE is {rmse:.2f}. The true weights have RMSE {noise:.2f}.",
            rmse=rmse,
            noise=noise,
        ),
    )
    return Frame(sentence, weights, predictions, w=w, miss=rmse, condition=condition, spread=others[:, 1].std())
