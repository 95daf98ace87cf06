"""The three schemes on made-up classes."""

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.labs.multiclass.plane import HIGH, NAMES, WIDE, draw_classes, draw_lines, empty_map, named
from course_utils.labs.multiclass.territory import area, contenders, territory, undecided_labels
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.models.checks import Array
from course_utils.models.descent import newton
from course_utils.models.features import add_intercept
from course_utils.models.fit import Fit
from course_utils.models.losses import CROSS_ENTROPY
from course_utils.models.multiclass import Indices, Learner, OneVsAll, OneVsOne, one_vs_all, one_vs_one
from course_utils.models.regression import least_squares
from course_utils.scene.controls import counts
from course_utils.scene.looks import GREY, look


def logistic(X: Array, y: Array) -> Fit:
    """Starting from the least-squares line, made steeper, halves Newton's steps. The tolerance is under a pixel."""
    return newton(CROSS_ENTROPY, X, y, w0=5 * np.linalg.solve(X.T @ X, X.T @ y), lam=[0, 0.5, 0.5], tol=1e-4)


LEARNERS: dict[str, Learner] = {Phrase("logistic"): logistic, Phrase("least squares"): least_squares}


def clouds(layout: str, K: int, N: int, seed: int) -> tuple[Array, Indices]:
    """A design matrix, and labels that go through the K classes in turn. Points are complex numbers at first."""
    y = np.arange(N) % K
    u, v = streams(seed, 1)[0].normal(size=(N, 2)).T
    turn = np.exp(-2j * np.pi * y / K)
    if layout == "row":
        z = (2 * y + 1 - K + 0.36 * u) * 5.4 / K + 0.9j * v
    elif layout == "ring":
        z = (2.2 + 0.45 * (u + 1j * v)) * turn * np.exp(1j * np.pi * (0.5 + (K % 2 == 0) / K))
    else:  # a pinwheel: each cloud is long and thin, and points past the next
        z = (1.9 + (0.8 * u + 0.2j * v) * np.exp(0.9j)) * turn * 1j
    return add_intercept(np.column_stack([z.real * (1 if layout == "row" else 1.6), z.imag])), y


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 - 1e-9 else f"{share:.0%}"


def rule(scheme: str, fits: int, unclaimed: float, contested: float) -> str:
    if scheme == "hard OVA":
        return say(
            "There are {fits} classifiers. {unclaimed} of the map is unclaimed, and {contested} is contested.",
            fits=fits,
            unclaimed=percent(unclaimed),
            contested=percent(contested),
        )
    if scheme == "soft OVA":
        return say("The highest of {fits} scores gives the class, so every point has a prediction.", fits=fits)
    if contested:
        return say(
            "{fits} classifiers vote. The votes are tied on {tied} of the map. There, the total scores decide.",
            fits=fits,
            tied=percent(contested),
        )
    return say("{fits} classifiers vote. No part of the map is tied.", fits=fits)


def warning(recall: Array) -> str:
    lost = np.flatnonzero(recall < 0.5)
    if recall[lost].any():
        return say("Most of the examples of {classes} are misclassified.", classes=named(lost))
    return say("All the examples of {classes} are misclassified.", classes=named(lost)) if len(lost) else ""


@lab(
    Phrase("Three schemes"),
    scheme=Choice(Phrase("scheme"), [Phrase("hard OVA"), Phrase("soft OVA"), Phrase("OVO")]),
    learner=Choice(Phrase("binary learner"), list(LEARNERS)),
    layout=Choice(Phrase("layout"), [Phrase("ring"), Phrase("row"), Phrase("pinwheel")]),
    K=Slider(Phrase("classes K"), range(3, len(NAMES) + 1), 4),
    N=Slider(Phrase("examples N"), counts(30, 600), 200),
    presets={
        Phrase("hard"): {},
        Phrase("soft"): {"scheme": "soft OVA"},
        Phrase("in a row"): {"layout": "row", "K": 3, "N": 600},
        Phrase("masked"): {"scheme": "soft OVA", "learner": "least squares", "layout": "row", "K": 3, "N": 600},
        Phrase("pairs"): {"scheme": "OVO", "learner": "least squares", "layout": "row", "K": 3, "N": 600},
    },
)
def schemes_lab(scheme: str, learner: str, layout: str, K: int, N: int, seed: int) -> Frame:
    X, y = clouds(layout, K, N, seed)
    hard, fit = scheme == "hard OVA", LEARNERS[learner]
    model: OneVsAll | OneVsOne = one_vs_one(fit, X, y) if scheme == "OVO" else one_vs_all(fit, X, y)
    right = (contenders(model, X) == np.eye(K)[y]).all(axis=1) if hard else model.predict(X) == y
    recall = np.bincount(y, right) / np.bincount(y)

    plane = empty_map(say("The prediction at each point"))
    land = territory(plane, model, hard)
    land.draw(plane, *undecided_labels(model, hard), borders=not hard)
    if scheme != "OVO":
        plane.line([], [], "truth", say("OVA boundary, s = 0"))
        for k, one in enumerate(model.fits):
            draw_lines(plane, [one], look("truth", color=look(f"class {k}").color))
    title, names = say("Classified correctly"), dict(enumerate(NAMES[:K]))
    bars = Panel(say("class"), say("% of its examples"), (-0.6, K - 0.4), (0, 104), title=title, xticks=names)
    bars.bars(range(K), 100, look("note", color=GREY, fill=0.25))
    for k in range(K):
        bars.bars(k, 100 * recall[k], look(f"class {k}", fill=1))

    unclaimed, contested = (area(part) / (4 * WIDE * HIGH) for part in (land.unclaimed, land.contested))
    correct = say_n(
        "Of the {N} training examples, {n} is classified correctly.",
        "Of the {N} training examples, {n} are classified correctly.",
        right.sum(),
        N=N,
    )
    sentence = sentences(rule(scheme, len(model.fits), unclaimed, contested), correct, warning(recall))
    facts = {"model": model, "recall": recall, "unclaimed": unclaimed, "contested": contested}
    return Frame(sentence, draw_classes(plane, X, y), bars, **facts)
