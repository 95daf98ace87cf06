"""The curves that the six weights of Φ₂ can draw, and their names."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import numpy as np

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.features import polynomial_features
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look

TERMS = ("", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²")
REACH = 2.5
SENTENCES = {
    "a straight line": Phrase("{formula} = 0 is a straight line."),  # not shown
    "a circle": Phrase("{formula} = 0 is a circle."),
    "an ellipse": Phrase("{formula} = 0 is an ellipse."),
    "a parabola": Phrase("{formula} = 0 is a parabola."),
    "a hyperbola": Phrase("{formula} = 0 is a hyperbola."),
    "two crossing lines": Phrase("{formula} = 0 is two crossing lines."),  # not shown
    "two parallel lines": Phrase("{formula} = 0 is two parallel lines."),  # not shown
    "a single point": Phrase("{formula} = 0 is a single point."),  # not shown
    "a doubled line": Phrase("{formula} = 0 is a doubled line."),  # not shown
    "the whole plane": Phrase("{formula} = 0 is the whole plane."),  # not shown
    "nothing": Phrase("{formula} = 0 has no solution. There is no curve, and every x gets the label {label}."),
}
TOUCHING = ("a single point", "a doubled line")  # not shown


def conic_name(w: Sequence[float]) -> str:
    """What the solutions of wᵀΦ₂(x) = 0 look like. The arithmetic is exact, since the cases turn on zeros."""
    f, d, e, a, b, c = (Fraction(str(weight)) for weight in w)
    if not (a or b or c):
        return "a straight line" if d or e else "nothing" if f else "the whole plane"  # not shown
    discriminant = b * b - 4 * a * c
    determinant = b * d * e - a * e * e - c * d * d - f * discriminant  # zero if the score factorises
    if discriminant > 0:
        return "a hyperbola" if determinant else "two crossing lines"  # not shown
    if discriminant < 0:
        if determinant * a >= 0:
            return "nothing" if determinant else "a single point"  # not shown
        return "a circle" if a == c and not b else "an ellipse"
    if determinant:
        return "a parabola"
    gap = d * d + e * e - 4 * f * (a + c)
    return "two parallel lines" if gap > 0 else "nothing" if gap else "a doubled line"  # not shown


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


def draw_conic(panel: Panel, w: Array, name: str) -> bool:
    """Whether any of it shows. A contour needs a change of sign, so what only touches zero comes from the gradient."""
    scores = plane_features() @ w
    slope, hessian = w[1:3], np.array([[2 * w[3], w[4]], [w[4], 2 * w[5]]])
    panel.region(scores, look("positive", fill=0.16), say("score > 0")).line([], [], "boundary", say("score = 0"))
    if name == "a single point":  # not shown
        x1, x2 = np.linalg.solve(hessian, -slope)
        panel.points(x1, x2, look("boundary", size=8))
    elif name == "a doubled line":  # not shown
        k = np.abs(hessian.diagonal()).argmax()
        panel.boundary([slope[k], *hessian[k]])
    else:
        panel.contour(scores)
    return bool((np.abs(panel.marks[-1].xy) <= REACH).all(axis=1).any())


def weight(label: Phrase, start: float) -> Slider:
    return Slider(label, evenly(-2, 2, 0.25), start)


@lab(
    Phrase("Six weights, many curves"),
    w0=weight(Phrase("w₀ (constant)"), 2),
    w1=weight(Phrase("w₁ (for x₁)"), 0),
    w2=weight(Phrase("w₂ (for x₂)"), 0),
    w3=weight(Phrase("w₃ (for x₁²)"), -1),
    w4=weight(Phrase("w₄ (for x₁x₂)"), 0),
    w5=weight(Phrase("w₅ (for x₂²)"), -1),
    presets={
        Phrase("ellipse"): {"w1": 0.5, "w4": 1},
        Phrase("hyperbola"): {"w0": 1, "w5": 1},
        Phrase("parabola"): {"w0": 1, "w2": 1, "w5": 0},
        Phrase("two lines"): {"w0": 0, "w5": 1},
        Phrase("nothing"): {"w0": -0.75},
    },
)
def conic_lab(w0: float, w1: float, w2: float, w3: float, w4: float, w5: float) -> Frame:
    w = [w0, w1, w2, w3, w4, w5]
    name = conic_name(w)
    crossings = np.roots([w3, w1, w0]).real if w1**2 >= 4 * w0 * w3 else np.empty(0)

    left, axis_look = plane(say("x-space")), look("second", dashes=(), width=2)
    left.hline(0, axis_look)
    shows = draw_conic(left, np.array(w), name)
    left.points(crossings, 0 * crossings, "here")
    right = Panel("z₁ = x₁", "z₃ = x₁²", (-REACH, REACH), (-2.5, 5), title=say("z-space, along x₂ = 0"))
    along = np.linspace(-REACH, REACH, 60)
    right.region(w0 + right.grid(2) @ [w1, w3], look("positive", fill=0.16))
    right.line(along, along**2, axis_look, say("the x₁ axis")).boundary([w0, w1, w3], "boundary", say("hyperplane"))
    right.points(crossings, crossings**2, "here", say("they meet"))
    if w3:
        right.handle(lambda w0: (0, -w0 / w3))

    unseen = not shows and name not in ("nothing", "the whole plane")  # not shown
    sentence = sentences(
        str(SENTENCES[name]).format(formula=formula(w), label="+1" if w0 > 0 else "−1"),
        say("The score is 0 there, but it does not change its sign.") if name in TOUCHING else "",
        say("It is outside the picture, or too small to see.") if unseen else "",
        say("The discriminant w₄² − 4w₃w₅ is {value}.", value=number(w4**2 - 4 * w3 * w5, 6)) if w3 or w4 or w5 else "",
    )
    return Frame(sentence, left, right, name=name, crossings=crossings)
