"""A disc in x-space, and the same points after each coordinate is squared."""

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, sentences
from course_utils.models.checks import Array
from course_utils.models.descent import newton
from course_utils.models.features import add_intercept
from course_utils.models.losses import CROSS_ENTROPY
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import look


def logistic(Z: Array, y: Array) -> Array:
    """The penalty is just enough to give separable data a minimum."""
    return newton(CROSS_ENTROPY, Z, y, lam=1e-6, tol=1e-6).w


@lab(
    Phrase("A circle becomes a line"),
    radius=Slider(Phrase("radius"), evenly(0.4, 1, 0.05), 0.75),
    N=Slider(Phrase("examples N"), counts(10, 400), 120),
    shift=Slider(Phrase("centre moved by"), evenly(0, 0.5, 0.05)),
    presets={
        Phrase("small circle"): {"radius": 0.5},
        Phrase("large circle"): {"radius": 1},
        Phrase("few points"): {"N": 10},
        Phrase("off centre"): {"radius": 0.6, "shift": 0.4},
    },
)
def circle_lab(radius: float, N: int, shift: float, seed: int) -> Frame:
    x = streams(seed, 1)[0].uniform(-1, 1, (N, 2))
    y = np.where(np.hypot(x[:, 0] - shift, x[:, 1]) < radius, 1.0, -1.0)
    X, Z = add_intercept(x), add_intercept(x**2)
    w = logistic(Z, y)
    in_x, in_z = int((y * (X @ logistic(X, y)) <= 0).sum()), int((y * (Z @ w) <= 0).sum())

    left = Panel("x₁", "x₂", (-1.05, 1.05), (-1.05, 1.05), title=say("x-space"), equal=True)
    right = Panel("z₁ = x₁²", "z₂ = x₂²", (-0.03, 1.05), (-0.03, 1.05), title=say("z-space"), equal=True)
    scores, angle = add_intercept(left.grid(60) ** 2) @ w, np.linspace(0, 2 * np.pi, 90)
    tint = look("positive", fill=0.12)
    left.region(scores, tint).contour(scores, 0, "boundary", say("fitted boundary"))
    left.line(shift + radius * np.cos(angle), radius * np.sin(angle), look("truth", width=1.2), say("true circle"))
    left.classes(x, y, ("", "")).handle(lambda shift: (shift, 0)).handle(lambda radius: (shift, radius))
    right.region(add_intercept(right.grid(2)) @ w, tint).classes(x**2, y, (say("inside, +1"), say("outside, −1")))
    right.boundary(w, "boundary", say("fitted line"))

    sentence = say(
        "A line fitted in x-space misclassifies {in_x} of the {N} points. A line fitted in z-space misclassifies "
        "{in_z}.",
        in_x=in_x,
        N=N,
        in_z=in_z,
    )
    if np.ptp(y) == 0:
        sentence = say("All {N} points are on one side of the circle, so there is nothing to separate. Raise N.", N=N)
    elif not in_z:
        sentence = sentences(sentence, say("In x-space, the second boundary is a curve."))
    elif shift:
        sentence = sentences(sentence, say("Squaring loses the sign of x₁, but the label depends on that sign."))
    else:
        sentence = sentences(sentence, say("A line with no mistakes exists, but the fit does not find it exactly."))
    return Frame(sentence, left, right, w=w, in_x=in_x, in_z=in_z, inside=int((y > 0).sum()))
