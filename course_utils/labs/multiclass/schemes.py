"""The three schemes on made-up classes."""

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.labs.multiclass.plane import HIGH, NAMES, WIDE, draw_classes, draw_lines, empty_map, listed
from course_utils.labs.multiclass.territory import area, contenders, territory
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


LEARNERS: dict[str, Learner] = {"logistic": logistic, "least squares": least_squares}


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
    return "none" if share == 0 else "under 1%" if share < 0.01 else f"{share:.0%}"


@lab(
    "Three schemes",
    scheme=Choice("scheme", ["hard OVA", "soft OVA", "OVO"]),
    learner=Choice("binary learner", list(LEARNERS)),
    layout=Choice("layout", ["ring", "row", "pinwheel"]),
    K=Slider("classes K", range(3, len(NAMES) + 1), 4),
    N=Slider("examples N", counts(30, 600), 200),
    presets={
        "hard": {},
        "soft": {"scheme": "soft OVA"},
        "in a row": {"layout": "row", "K": 3, "N": 600},
        "masked": {"scheme": "soft OVA", "learner": "least squares", "layout": "row", "K": 3, "N": 600},
        "pairs": {"scheme": "OVO", "learner": "least squares", "layout": "row", "K": 3, "N": 600},
    },
)
def schemes_lab(scheme: str, learner: str, layout: str, K: int, N: int, seed: int) -> Frame:
    X, y = clouds(layout, K, N, seed)
    hard, fit = scheme == "hard OVA", LEARNERS[learner]
    model: OneVsAll | OneVsOne = one_vs_one(fit, X, y) if scheme == "OVO" else one_vs_all(fit, X, y)
    right = (contenders(model, X) == np.eye(K)[y]).all(axis=1) if hard else model.predict(X) == y
    recall = np.bincount(y, right) / np.bincount(y)

    plane = empty_map("Who gets each point")
    land = territory(plane, model, hard)
    land.draw(plane, "unclaimed", "contested, or tied", borders=not hard)
    plane.line([], [], look("truth"), "an OVA fit's s = 0")
    for k, one in enumerate(model.fits if scheme != "OVO" else ()):
        draw_lines(plane, [one], look("truth", color=look(f"class {k}").color))
    bars = Panel("class", "% of its examples", (-0.6, 5.6), (-11, 104), title="Classified correctly", xticks={})
    bars.bars(range(K), 100, look("note", color=GREY, fill=0.25))
    for k in range(K):
        bars.bars(k, 100 * recall[k], look(f"class {k}", fill=1)).text(k, -5.5, NAMES[k], size=16, halo=False)

    unclaimed, contested = (area(part) / (4 * WIDE * HIGH) for part in (land.unclaimed, land.contested))
    rule = {
        "hard OVA": f"{K} fits say yes or no: {percent(unclaimed)} of the map is unclaimed, and {percent(contested)} "
        "is contested.",
        "soft OVA": f"The highest of {K} scores wins, so every point has an answer.",
        "OVO": f"{len(model.fits)} fits vote. "
        + (
            f"They tie on {percent(contested)} of the map, and there the sizes of the scores decide."
            if contested
            else "No part of the map is tied."
        ),
    }[scheme]
    lost = np.flatnonzero(recall < 0.5)
    amount = "Most of" if recall[lost].any() else "All"
    warning = f" {amount} the examples of {listed(lost)} are lost." if len(lost) else ""
    sentence = f"{rule} Of the {N} training examples, {right.sum()} are classified correctly.{warning}"
    facts = {"model": model, "recall": recall, "unclaimed": unclaimed, "contested": contested}
    return Frame(sentence, draw_classes(plane, X, y), bars, **facts)
