"""The curves that the six weights of Φ₂ can draw, and their names."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import numpy as np

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.features import polynomial_features
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look

TERMS = ("", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²")
REACH = 2.5


def conic_name(w: Sequence[float]) -> str:
    """What the solutions of wᵀΦ₂(x) = 0 look like. The arithmetic is exact, since the cases turn on zeros."""
    f, d, e, a, b, c = (Fraction(str(weight)) for weight in w)
    if not (a or b or c):
        return "a straight line" if d or e else "nothing" if f else "the whole plane"
    discriminant = b * b - 4 * a * c
    determinant = b * d * e - a * e * e - c * d * d - f * discriminant  # zero if the score factorises
    if discriminant > 0:
        return "a hyperbola" if determinant else "two crossing lines"
    if discriminant < 0:
        if determinant * a >= 0:
            return "nothing" if determinant else "a single point"
        return "a circle" if a == c and not b else "an ellipse"
    if determinant:
        return "a parabola"
    gap = d * d + e * e - 4 * f * (a + c)
    return "two parallel lines" if gap > 0 else "nothing" if gap else "a doubled line"


def formula(w: Sequence[float]) -> str:
    terms = [
        f"{'−' if weight < 0 else '+'} {'' if abs(weight) == 1 and term else number(abs(weight))}{term}"
        for weight, term in zip(w, TERMS, strict=True)
        if weight
    ]
    text = " ".join(terms) or "0"
    return f"−{text[2:]}" if text.startswith("−") else text.removeprefix("+ ")


def plane(title: str) -> Panel:
    return Panel("x₁", "x₂", (-REACH, REACH), (-REACH, REACH), title=title, equal=True)


@cache
def plane_features() -> Array:
    return polynomial_features(plane("").grid(100), 2)


def draw_conic(panel: Panel, w: Array, name: str) -> None:
    """A contour needs a change of sign, so a curve at which the score only touches zero is drawn from its gradient."""
    scores = plane_features() @ w
    slope, hessian = w[1:3], np.array([[2 * w[3], w[4]], [w[4], 2 * w[5]]])
    panel.region(scores, look("positive", fill=0.16), "score > 0").line([], [], "boundary", "score = 0")
    if name == "a single point":
        x1, x2 = np.linalg.solve(hessian, -slope)
        panel.points(x1, x2, look("boundary", size=8))
    elif name == "a doubled line":
        k = np.abs(hessian.diagonal()).argmax()
        panel.boundary([slope[k], *hessian[k]])
    else:
        panel.contour(scores)


def weight(k: int, start: float) -> Slider:
    return Slider(f"w{'₀₁₂₃₄₅'[k]}, of {TERMS[k] or '1'}", evenly(-2, 2, 0.25), start)


@lab(
    "Six weights, many curves",
    w0=weight(0, 2),
    w1=weight(1, 0),
    w2=weight(2, 0),
    w3=weight(3, -1),
    w4=weight(4, 0),
    w5=weight(5, -1),
    presets={
        "ellipse": {"w1": 0.5, "w4": 1},
        "hyperbola": {"w0": 1, "w5": 1},
        "parabola": {"w0": 1, "w2": 1, "w5": 0},
        "two lines": {"w0": 0, "w5": 1},
        "nothing": {"w0": -0.75},
    },
)
def conic_lab(w0: float, w1: float, w2: float, w3: float, w4: float, w5: float) -> Frame:
    w = [w0, w1, w2, w3, w4, w5]
    name = conic_name(w)
    crossings = np.roots([w3, w1, w0]).real if w1**2 >= 4 * w0 * w3 else np.empty(0)

    left, axis_look = plane("x-space"), look("second", dashes=(), width=2)
    left.hline(0, axis_look)
    draw_conic(left, np.array(w), name)
    left.points(crossings, 0 * crossings, "here")
    right = Panel("z₁ = x₁", "z₃ = x₁²", (-REACH, REACH), (-2.5, 5), title="z-space, along x₂ = 0")
    along = np.linspace(-REACH, REACH, 60)
    right.region(w0 + right.grid(2) @ [w1, w3], look("positive", fill=0.16))
    right.line(along, along**2, axis_look, "the x₁ axis").boundary([w0, w1, w3], "boundary", "the plane")
    right.points(crossings, crossings**2, "here", "they meet")

    scores = plane_features() @ w
    sentence = f"{formula(w)} = 0 is {name}."
    if name == "nothing":
        sentence = (
            f"{formula(w)} = 0 has no solution: nothing is drawn, and every x is called {'+1' if w0 > 0 else '−1'}."
        )
    elif name in ("a single point", "a doubled line"):
        sentence += " The score touches zero there without changing sign."
    elif scores.min() > 0 or scores.max() < 0:
        sentence += " It is outside the picture, or too small to see."
    if w3 or w4 or w5:
        sentence += f" The discriminant w₄² − 4w₃w₅ is {number(w4**2 - 4 * w3 * w5, 6)}."
    return Frame(sentence, left, right, name=name, crossings=crossings)
