"""Chapter 06: three errors of one score, the perceptron and its pocket, and a cluster that misleads least squares."""

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, Toggle, lab
from course_utils.locale.numbers import counted, number
from course_utils.models.checks import Array
from course_utils.models.descent import newton
from course_utils.models.features import add_intercept
from course_utils.models.losses import CROSS_ENTROPY, SQUARED
from course_utils.models.perceptron import pocket
from course_utils.models.regression import least_squares
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import look

MOST_UPDATES = 60
POCKET_UPDATES = 200  # in the lab with the far cluster
NORMAL, OFFSET = np.array([0.8, 0.6]), -0.2  # the true boundary of `banded_square`


def three_errors(ys: Array, scaled: bool) -> tuple[Array, Array, Array]:
    """The 0/1, squared and cross-entropy errors. Unscaled, the last two are the losses that the solvers minimise."""
    squared, entropy = SQUARED.value(ys, np.ones(1)), CROSS_ENTROPY.value(ys, np.ones(1))
    return 1.0 * (ys <= 0), squared * (2 if scaled else 1), entropy / (np.log(2) if scaled else 1)


@lab(
    "Three errors of one score",
    ys=Slider("signed score ys", evenly(-3, 4, 0.05), 0.5),
    scaled=Toggle("rescale the errors"),
    presets={
        "badly wrong": {"ys": -1.5},
        "very right": {"ys": 3.5},
        "just wrong": {"ys": -0.15},
        "just wrong, rescaled": {"ys": -0.15, "scaled": True},
    },
)
def errors_lab(ys: float, scaled: bool) -> Frame:
    grid = np.linspace(-3, 4, 281)
    _, squared, entropy = three_errors(grid, scaled)
    here = np.ravel(three_errors(np.array([ys]), scaled))

    curves = Panel("signed score ys", "error", (-3, 4), (-0.1, 4), title="← wrong side  ·  right side →", width=1.5)
    curves.line([-3, 0, 0, 4], [1, 1, 0, 0], "third", "0/1").line(grid, squared, "first", "squared")
    curves.line(grid, entropy, "second", "cross-entropy").vline(ys, "guide")
    names = {0: "0/1", 1: "squared", 2: "cross-\nentropy"}
    bars = Panel("", "error", (-0.6, 2.6), (-0.1, 4), title="At this score", xticks=names)
    bars.hline(here[0], "guide", "level of the 0/1 error")
    for k, (style, error) in enumerate(zip(("third", "first", "second"), here, strict=True)):
        curves.points(ys, error, look(style, size=9), pin=True)
        bars.bars(k, error, style).text(k, float(np.clip(error, here[0], 3.6)), f"{error:.2f}", at="above", size=16)

    below = [name for name, error in (("squared", here[1]), ("cross-entropy", here[2])) if error < here[0] - 1e-12]
    if below:
        which = "both smooth errors charge" if len(below) == 2 else f"the {below[0]} error charges"
        verdict = f"A mistake, yet {which} less than 1. Unscaled, neither is an upper bound on the 0/1 error."
    elif ys <= 0:
        verdict = "A mistake. The 0/1 error charges 1 however bad it is; here the other two charge at least as much."
    elif ys <= 1:
        verdict = "Correct. The 0/1 error is satisfied; the other two fall as the score rises towards 1."
    else:
        verdict = "Correct, with room to spare. The cross-entropy keeps falling, but the squared error is rising again."
    return Frame(f"ys = {number(ys)}. {verdict}", curves, bars, errors=here)


def banded_square(N: int, noise: float, margin: float, seed: int) -> tuple[Array, Array]:
    """Points on both sides of a line, none closer to it than `margin`. Each label is flipped with chance `noise`."""
    draws = streams(seed, 1)[0].random((N, 3))
    points = 4 * draws[:, :2] - 2
    y = np.where(points @ NORMAL + OFFSET > 0, 1.0, -1.0)
    return add_intercept(points + margin * np.outer(y, NORMAL)), np.where(draws[:, 2] < noise, -y, y)


def square_panel(title: str) -> Panel:
    return Panel("feature x₁", "feature x₂", (-3, 3), (-2.5, 2.5), title=title)


def mistakes_along(path: Array, X: Array, y: Array) -> Array:
    """How many examples each row of `path` gets wrong."""
    return np.sum(~(path @ X.T * y > 0), axis=-1)


@lab(
    "The perceptron and its pocket",
    update=Slider("update", range(1, MOST_UPDATES + 1), 12, play=True),
    N=Slider("examples N", counts(10, 300), 150),
    noise=Slider("label noise", {f"{share:.0%}": share for share in evenly(0, 0.3, 0.02)}),
    margin=Slider("margin", evenly(0, 0.5, 0.02), 0.04),
    presets={
        "from the start": {"update": 1},
        "wide margin": {"update": MOST_UPDATES, "margin": 0.4},
        "narrow margin": {"update": MOST_UPDATES, "margin": 0},
        "noisy labels": {"update": MOST_UPDATES, "noise": 0.1},
    },
)
def perceptron_lab(update: int, N: int, noise: float, margin: float, seed: int) -> Frame:
    X, y = banded_square(N, noise, margin, seed)
    fit = pocket(X, y, steps=update, seed=seed)
    now, kept = mistakes_along(fit.visited, X, y), mistakes_along(fit.path, X, y)
    before, w = fit.visited[-2:]
    corrected = (w - before)[1:] / (w - before)[0]  # the update is yx, and x₀ = 1

    plane = square_panel("The latest update")
    plane.region(w[0] + plane.grid(2) @ w[1:], look("positive", fill=0.08))
    plane.boundary(fit.w, "pocket", "pocket")
    plane.boundary(before, "guide", "PLA before").boundary(w, "third", "PLA now")
    plane.classes(X[:, 1:], y).points(corrected[0], corrected[1], look("mistake", size=15), "just used")
    curve = Panel("update", "share misclassified", (0, MOST_UPDATES), (-0.02, 0.8), title="Training error Eᵢₙ")
    updates = np.arange(1, len(now))  # w = 0, before the first update, draws no line
    curve.line(np.repeat(updates, 2)[1:], np.repeat(kept[1:], 2)[:-1] / N, "pocket", "pocket")
    curve.trail(updates, now[1:] / N, look("third", dashes=(), width=1.2, size=4), "PLA")

    if now[-1] == 0:
        sentence = f"PLA stopped after {counted(fit.steps, 'update')}: no mistake is left, so nothing moves the line."
    else:
        worse = int((np.diff(now) > 0).sum())
        sentence = (
            f"After {counted(update, 'update')}, PLA gets {now[-1]} of {N} wrong. The pocket holds the weights of "
            f"update {kept.argmin()}, which get {kept[-1]} wrong."
        ) + (f" So far, {counted(worse, 'update')} made PLA worse." if worse else "")
    return Frame(sentence, plane, curve, fit=fit, now=now, kept=kept)


def with_far_cluster(N: int, distance: float, seed: int) -> tuple[Array, Array]:
    """Two slanting clouds that barely overlap, and a fifth of the examples in a positive cluster to their right."""
    y = np.resize([1.0, -1.0], N)
    far = np.resize([False, False, True, False, False, False, True, False, False, False], N)
    draws = streams(seed, 1)[0].normal(size=(N, 2))
    clouds = np.outer(1.5 * draws[:, 0], [-0.7, 0.7]) + np.outer(0.8 * y + 0.42 * draws[:, 1], [0.7, 0.7])
    cluster = 0.35 * draws + [2.5 + distance, 0]
    return add_intercept(np.where(far[:, None], cluster, clouds)), y


@lab(
    "A far cluster",
    distance=Slider("cluster's distance", evenly(0, 10, 0.25), 5),
    N=Slider("examples N", counts(20, 400), 150),
    presets={"near": {"distance": 0}, "far away": {"distance": 10}, "more data": {"distance": 10, "N": 400}},
)
def far_cluster_lab(distance: float, N: int, seed: int) -> Frame:
    X, y = with_far_cluster(N, distance, seed)
    weights = {
        "least squares": least_squares(X, y).w,
        "logistic": newton(CROSS_ENTROPY, X, y, tol=1e-5).w,
        "pocket": pocket(X, y, steps=POCKET_UPDATES, seed=seed).w,
    }
    wrong = {name: int(mistakes_along(w, X, y)) for name, w in weights.items()}

    plane = Panel("feature x₁", "feature x₂", (-4.5, 14), (-3.6, 3.6), title="Three boundaries", width=2)
    plane.classes(X[:, 1:], y)
    names = {k: name.replace(" ", "\n") for k, name in enumerate(weights)}
    bars = Panel("", "share misclassified", (-0.6, 2.6), (0, 0.3), title="Training error Eᵢₙ", xticks=names)
    logistic, squares = (look(style, width=3, fill=0.75) for style in ("second", "first"))
    looks = {"pocket": look("pocket"), "logistic": logistic, "least squares": squares}
    for name, style in looks.items():  # the pocket first, so that it hides neither of the others
        plane.boundary(weights[name], style, name)
    for k, name in enumerate(weights):
        share = wrong[name] / N
        bars.bars(k, share, looks[name]).text(k, min(share, 0.26), f"{share:.0%}", at="above", size=16)

    near, _ = with_far_cluster(N, 0, seed)
    extra = wrong["least squares"] - int(mistakes_along(least_squares(near, y).w, near, y))
    verdict = f" Moving the cluster out has cost least squares {counted(extra, 'more mistake')}." if extra > 0 else ""
    sentence = (
        f"Of {N} examples, least squares gets {wrong['least squares']} wrong, logistic regression {wrong['logistic']} "
        f"and the pocket {wrong['pocket']}.{verdict}"
    )
    return Frame(sentence, plane, bars, weights=weights, wrong=wrong)
