"""Primer B: a symmetric matrix A times a vector, and the function ½wᵀAw whose Hessian it is."""

import numpy as np

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.scene.controls import evenly
from course_utils.scene.looks import DASHED, ORANGE, Look, look

ENTRIES, LIMITS, ZERO = evenly(-2, 2, 0.25), (-3.4, 3.4), 1e-9
LEVELS = np.arange(0.5, 8) + ZERO  # so that none passes exactly through a point of the grid


def unit(degrees: float | Array) -> Array:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def about_vector(v: Array, product: Array) -> str:
    along, across = round(float(v @ product), 9), abs(v[0] * product[1] - v[1] * product[0])
    if across < ZERO:
        return say("v is an eigenvector, with the eigenvalue {value}.", value=number(along))
    angle = np.degrees(np.arctan2(across, abs(along)))
    return say("v is not an eigenvector: Av is at {angle}° to the line through v.", angle=number(angle, 2))


def about_function(low: float, high: float) -> str:
    if low > 0:
        return say("So f is convex, with one minimum.")
    if low == 0:
        return say("So A is singular, and f is convex, with infinitely many minima.")
    if high > 0:
        return say("So f is not convex, and the origin is a saddle point.")
    return say("So f is not convex, and the origin is a maximum.")


@lab(
    Phrase("A matrix times a vector"),
    angle=Slider(Phrase("angle of v (°)"), range(0, 360, 5), 0),
    a11=Slider(Phrase("entry A₁₁"), ENTRIES, 2),
    a12=Slider(Phrase("entries A₁₂ = A₂₁"), ENTRIES, 1),
    a22=Slider(Phrase("entry A₂₂"), ENTRIES, 2),
    presets={
        Phrase("an eigenvector"): {"angle": 45},
        Phrase("singular"): {"a11": 1, "a22": 1},
        Phrase("saddle point"): {"a11": 1, "a12": 2, "a22": 1},
    },
)
def eigenvector_lab(angle: int, a11: float, a12: float, a22: float) -> Frame:
    A, v, circle = np.array([[a11, a12], [a12, a22]]), unit(angle), unit(np.arange(0.0, 361, 5))
    eigenvalues, eigenvectors = np.linalg.eigh(A)
    (low, high), product = eigenvalues.round(9), A @ v
    reach = (-4.2, 4.2) if max(-low, high) > 3.3 else LIMITS

    left = Panel(say("first entry"), say("second entry"), reach, reach, title=say("v and Av"), equal=True)
    if low != high:  # or else every vector is one
        x, y = 7 * eigenvectors * np.sign(eigenvectors[0] + np.pi * eigenvectors[1])  # the same signs on any machine
        left.segments(-x, -y, x, y, "guide", say("eigenvectors"))
    ellipse = A @ circle
    left.line(circle[0], circle[1], "contour").line(ellipse[0], ellipse[1], Look(ORANGE, width=1.4))
    left.arrow(0, 0, product[0], product[1], Look(ORANGE, width=4), "Av").arrow(
        0, 0, v[0], v[1], look("note", width=2), "v"
    )
    left.handle(lambda angle: tuple(unit(angle)))

    right = Panel("w₁", "w₂", reach, reach, title=say("Contours of f(w) = ½wᵀAw"), equal=True)
    grid = right.grid(45)
    f = np.sum(grid @ A * grid, axis=1) / 2
    for sign, style, label in (1, look("contour"), "f > 0"), (-1, look("first", dashes=DASHED, width=1), "f < 0"):
        if max(sign * f) > LEVELS[0]:
            right.contour(sign * f, LEVELS, style, label)
    right.arrow(v[0], v[1], v[0] + product[0], v[1] + product[1], Look(ORANGE, width=3), say("gradient"))
    right.points(v[0], v[1], "here", "v")

    values = say("The eigenvalues of A are {low} and {high}.", low=number(low), high=number(high))
    return Frame(sentences(about_vector(v, product), values, about_function(low, high)), left, right)
