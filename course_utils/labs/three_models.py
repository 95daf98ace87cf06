"""Chapter 06: three losses of one score, the perceptron and its pocket, and a cluster that misleads least squares."""

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, Toggle, lab
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.descent import newton
from course_utils.models.features import add_intercept
from course_utils.models.losses import CROSS_ENTROPY, SQUARED
from course_utils.models.perceptron import pocket
from course_utils.models.regression import least_squares
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import DASHED, look

MOST_UPDATES = 60
HIGHEST = 0.5  # the top of the axis of PLA's error
POCKET_UPDATES = 200  # in the lab with the far cluster
NEAREST = 2.5  # the far cluster's x₁ at distance 0
NORMAL, OFFSET = np.array([0.8, 0.6]), -0.2  # the true boundary of `banded_square`


def three_errors(ys: Array, scaled: bool) -> tuple[Array, Array, Array]:
    """The 0/1, squared and cross-entropy losses. Unscaled, the last two are those that the solvers minimise."""
    squared, entropy = SQUARED.value(ys, np.ones(1)), CROSS_ENTROPY.value(ys, np.ones(1))
    return 1.0 * (ys <= 0), squared * (2 if scaled else 1), entropy / (np.log(2) if scaled else 1)


def errors_verdict(ys: float, squared: float, entropy: float) -> str:
    if ys > 1:
        return say("Correct, and ys > 1. As ys grows, the cross-entropy loss falls, but the squared loss rises.")
    if ys == 1:
        return say("Correct. The squared loss is at its minimum, 0. The cross-entropy loss falls further as ys grows.")
    if ys > 0:
        return say("Correct. The 0/1 loss is 0. The other two losses fall as ys rises towards 1.")
    if entropy >= 1 - 1e-12:
        return say("A mistake. The 0/1 loss is 1 for every mistake. Here the other two losses are at least 1.")
    if squared >= 1:
        return say(
            "A mistake, but the cross-entropy loss is below 1. With the natural logarithm, it is not an upper"
            " bound on the 0/1 loss."
        )
    return say(
        "A mistake, but both smooth losses are below 1. To be upper bounds on the 0/1 loss, the squared "
        "loss must be multiplied by 2, and the cross-entropy loss divided by ln 2."
    )


@lab(
    Phrase("Three losses of one score"),
    ys=Slider(Phrase("signed score ys"), evenly(-3, 4, 0.05), 0.5),
    scaled=Toggle(Phrase("rescale the losses")),
    presets={
        Phrase("badly wrong"): {"ys": -1.5},
        Phrase("very right"): {"ys": 3.5},
        Phrase("just wrong"): {"ys": -0.15},
        Phrase("just wrong, rescaled"): {"ys": -0.15, "scaled": True},
    },
)
def errors_lab(ys: float, scaled: bool) -> Frame:
    grid = np.linspace(-3, 4, 281)
    _, squared, entropy = three_errors(grid, scaled)
    here = np.ravel(three_errors(np.array([ys]), scaled))

    curves = Panel(
        say("signed score ys"), say("loss"), (-3, 4), (-0.1, 4), title=say("← mistake  ·  correct →"), width=1.5
    )
    curves.line([-3, 0, 0, 4], [1, 1, 0, 0], "third", "0/1").line(grid, squared, "first", say("squared"))
    curves.line(grid, entropy, "second", say("cross-entropy")).vline(ys, "guide")
    names = {0: "0/1", 1: say("squared"), 2: say("cross-\nentropy")}
    bars = Panel("", say("loss"), (-0.6, 2.6), (-0.1, 4), title=say("At this score"), xticks=names)
    bars.hline(here[0], "guide", say("level of the 0/1 loss"))
    for k, (style, error) in enumerate(zip(("third", "first", "second"), here, strict=True)):
        curves.points(ys, error, look(style, size=9), pin=True)
        bars.bars(k, error, style).text(k, float(np.clip(error, here[0], 3.6)), f"{error:.2f}", at="above", size=16)

    curves.handle(lambda ys: (ys, 2.5))
    sentence = sentences(say("ys = {ys}.", ys=number(ys)), errors_verdict(ys, *here[1:]))
    return Frame(sentence, curves, bars, errors=here)


def update_picture() -> Frame:
    """One update of PLA as arrows, for a mistake with each label."""
    w, panels = np.array([3.0, 0]), []
    for y, x, title, sum_name in (
        (1, np.array([-1.0, 2]), say("y = +1: w turns towards x"), "w + x"),
        (-1, np.array([1.0, 2]), say("y = −1: w turns away from x"), "w − x"),
    ):
        new, example = w + y * x, look("positive" if y > 0 else "negative", alpha=1)
        panel = Panel("", "", (-2, 4), (-2.7, 2.7), title=title, equal=True, bare=True)
        panel.segments(w[0], w[1], new[0], new[1], look(example, dashes=DASHED, width=1.5))
        for tip, name, style, side in (
            (w, "w", look("note", width=2.2), "right"),
            (x, "x", example, "above"),
            (new, sum_name, look("third", dashes=(), width=3.4), "above" if y > 0 else "below"),
        ):
            panel.arrow(0, 0, tip[0], tip[1], style).text(tip[0], tip[1], name, at=side, size=20)
        panels.append(panel)
    return Frame(say("The dashed line is the update yx. The thick arrow shows the new weights."), *panels)


def banded_square(N: int, noise: float, margin: float, seed: int) -> tuple[Array, Array]:
    """Points on both sides of a line, none closer to it than `margin`. Each label is flipped with chance `noise`."""
    draws = streams(seed, 1)[0].random((N, 3))
    points = 4 * draws[:, :2] - 2
    y = np.where(points @ NORMAL + OFFSET > 0, 1.0, -1.0)
    return add_intercept(points + margin * np.outer(y, NORMAL)), np.where(draws[:, 2] < noise, -y, y)


def square_panel(title: str) -> Panel:
    return Panel(say("feature x₁"), say("feature x₂"), (-3, 3), (-2.5, 2.5), title=title)


def mistakes_along(path: Array, X: Array, y: Array) -> Array:
    """How many examples each row of `path` gets wrong."""
    return np.sum(~(path @ X.T * y > 0), axis=-1)


def progress(now: Array, kept: Array, N: int) -> str:
    """`now` and `kept` count the mistakes of PLA and of the pocket, from w = 0 on."""
    updates, worse = len(now) - 1, int((np.diff(now) > 0).sum())
    if now[-1] == 0:
        return say_n(
            "PLA stopped after {n} update: no mistake is left.",
            "PLA stopped after {n} updates: no mistake is left.",
            updates,
        )
    return sentences(
        say_n(
            "After {n} update, PLA misclassifies {wrong} of the {N} examples.",
            "After {n} updates, PLA misclassifies {wrong} of the {N} examples.",
            updates,
            wrong=now[-1],
            N=N,
        ),
        say("The pocket holds the weights of update {k}, which misclassify {wrong}.", k=kept.argmin(), wrong=kept[-1]),
        say_n("So far, {n} update raised the training error.", "So far, {n} updates raised the training error.", worse)
        if worse
        else "",
    )


@lab(
    Phrase("The perceptron and its pocket"),
    update=Slider(Phrase("update"), range(1, MOST_UPDATES + 1), 12, play=True),
    N=Slider(Phrase("examples N"), counts(10, 300), 150),
    noise=Slider(Phrase("label noise"), {f"{share:.0%}": share for share in evenly(0, 0.3, 0.02)}),
    margin=Slider(Phrase("margin"), evenly(0, 0.5, 0.02), 0.04),
    presets={
        Phrase("from the start"): {"update": 1},
        Phrase("wide margin"): {"update": MOST_UPDATES, "margin": 0.4},
        Phrase("narrow margin"): {"update": MOST_UPDATES, "margin": 0},
        Phrase("noisy labels"): {"update": MOST_UPDATES, "noise": 0.1},
    },
)
def perceptron_lab(update: int, N: int, noise: float, margin: float, seed: int) -> Frame:
    X, y = banded_square(N, noise, margin, seed)
    fit = pocket(X, y, steps=update, seed=seed)
    now, kept = mistakes_along(fit.visited, X, y), mistakes_along(fit.path, X, y)
    before, w = fit.visited[-2:]
    corrected = (w - before)[1:] / (w - before)[0]  # the update is yx, and x₀ = 1

    plane = square_panel(say("The latest update"))
    plane.region(w[0] + plane.grid(2) @ w[1:], look("positive", fill=0.08))
    plane.boundary(fit.w, "pocket", say("pocket"))
    plane.boundary(before, "guide", say("PLA before")).boundary(w, "third", say("PLA now"))
    plane.classes(X[:, 1:], y).points(corrected[0], corrected[1], look("mistake", size=15), say("example used"))
    curve = Panel(
        say("update"), say("share of mistakes"), (0, MOST_UPDATES), (-0.02, HIGHEST), title=say("Training error Eᵢₙ")
    )
    updates = np.arange(1, len(now))  # w = 0, before the first update, draws no line
    curve.line(np.repeat(updates, 2)[1:], np.repeat(kept[1:], 2)[:-1] / N, "pocket", say("pocket"))
    shares, style = now[1:] / N, look("third", dashes=(), width=1.2, size=4)
    curve.trail(updates, shares, style, say("PLA"))
    curve.points(updates[shares > HIGHEST], shares[shares > HIGHEST], style, say("PLA"), pin=True)

    sentence = progress(now, kept, N)
    return Frame(sentence, plane, curve, fit=fit, now=now, kept=kept).ends_play(now[-1] == 0 or update == MOST_UPDATES)


def with_far_cluster(N: int, distance: float, seed: int) -> tuple[Array, Array]:
    """Two slanting clouds that barely overlap, and a fifth of the examples in a positive cluster to their right."""
    y = np.resize([1.0, -1.0], N)
    far = np.resize([False, False, True, False, False, False, True, False, False, False], N)
    draws = streams(seed, 1)[0].normal(size=(N, 2))
    clouds = np.outer(1.5 * draws[:, 0], [-0.7, 0.7]) + np.outer(0.8 * y + 0.42 * draws[:, 1], [0.7, 0.7])
    cluster = 0.35 * draws + [NEAREST + distance, 0]
    return add_intercept(np.where(far[:, None], cluster, clouds)), y


@lab(
    Phrase("A far cluster"),
    distance=Slider(Phrase("cluster's distance"), evenly(0, 10, 0.25), 5),
    N=Slider(Phrase("examples N"), counts(20, 400), 150),
    presets={
        Phrase("near"): {"distance": 0},
        Phrase("far away"): {"distance": 10},
        Phrase("more data"): {"distance": 10, "N": 400},
    },
)
def far_cluster_lab(distance: float, N: int, seed: int) -> Frame:
    X, y = with_far_cluster(N, distance, seed)
    weights: dict[str, Array] = {
        Phrase("least squares"): least_squares(X, y).w,
        Phrase("logistic"): newton(CROSS_ENTROPY, X, y, tol=1e-5).w,
        Phrase("pocket"): pocket(X, y, steps=POCKET_UPDATES, seed=seed).w,
    }
    wrong = {name: int(mistakes_along(w, X, y)) for name, w in weights.items()}

    plane = Panel(say("feature x₁"), say("feature x₂"), (-4.5, 14), (-3.6, 3.6), title=say("Three boundaries"), width=2)
    plane.classes(X[:, 1:], y).handle(lambda distance: (NEAREST + distance, 0))
    names = {0: say("least\nsquares"), 1: say("logistic"), 2: say("pocket")}
    title, shares = say("Training error Eᵢₙ"), {share: f"{share:.0%}" for share in (0, 0.1, 0.2, 0.3)}
    bars = Panel("", say("share of mistakes"), (-0.6, 2.6), (0, 0.3), title=title, xticks=names, yticks=shares)
    logistic, squares = (look(style, width=3, fill=0.75) for style in ("second", "first"))
    looks = {"pocket": look("pocket"), "logistic": logistic, "least squares": squares}
    for name in reversed(weights):  # the pocket first, so that it hides neither of the others
        plane.boundary(weights[name], looks[name], name)
    for k, name in enumerate(weights):
        share = wrong[name] / N
        bars.bars(k, share, looks[name]).text(k, min(share, 0.26), f"{share:.1%}", at="above", size=15)

    near, _ = with_far_cluster(N, 0, seed)
    extra = wrong["least squares"] - int(mistakes_along(least_squares(near, y).w, near, y))
    sentence = say(
        "Of {N} examples, least squares misclassifies {squares}, logistic regression {logistic} and the "
        "pocket {pocket}.",
        N=N,
        squares=wrong["least squares"],
        logistic=wrong["logistic"],
        pocket=wrong["pocket"],
    )
    if extra > 0:
        cost = say_n(
            "Least squares makes {n} more mistake than with the cluster at distance 0.",
            "Least squares makes {n} more mistakes than with the cluster at distance 0.",
            extra,
        )
        sentence = sentences(sentence, cost)
    return Frame(sentence, plane, bars, weights=weights, wrong=wrong)
