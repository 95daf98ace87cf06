"""Primer A: what numpy does with two arrays of different shapes."""

import math

import numpy as np

from course_utils.labs import Choice, Frame, Panel, lab
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.scene.looks import look

Shape = tuple[int, ...]
SHAPES = {str(shape): shape for shape in [(3,), (4,), (3, 1), (1, 4), (3, 4), (4, 3)]}
OPERATIONS = {"a - b": np.subtract, "a * b": np.multiply, "a @ b": np.matmul}
LEFT, MIDDLE, RIGHT, WIDTH = 0, 7, 14, 1.25  # where the three arrays are centred, and the width of an entry


def draw_array(panel: Panel, centre: float, name: str, array: Array, shape: Shape, style: str) -> None:
    """The array repeated to this shape. Its own entries are shaded."""
    entries = np.atleast_2d(np.broadcast_to(array, shape))
    rows, columns = np.indices(entries.shape).reshape(2, -1)
    x, y = centre + WIDTH * (columns - (entries.shape[1] - 1) / 2), (len(entries) - 1) / 2 - rows
    height, length = np.atleast_2d(array).shape
    own = (rows < height) & (columns < length)
    across = x[:, None] + WIDTH / 2 * np.array([-1, 1, 1, -1, -1])
    up = y[:, None] + np.array([-1, -1, 1, 1, -1]) / 2
    panel.polygon(across[own], up[own], look(style, fill=0.25)).line(across, up, "contour")
    for k, entry in enumerate(entries.flat):
        panel.text(x[k], y[k], number(float(entry), 4), "note" if own[k] else "guide", size=17, halo=False)
    panel.text(centre, 2.6, say("{array}: shape {shape}", array=name, shape=array.shape), size=18, halo=False)


def why_not(a: Shape, b: Shape, operation: str) -> str:
    if operation == "a @ b":
        return say(
            "The last axis of a has length {left}, and the first axis of b has length {right}. They must be equal.",
            left=a[-1],
            right=b[0],
        )
    left, right = next(pair for pair in zip(a[::-1], b[::-1], strict=False) if len({1, *pair}) == 3)
    return say(
        "Broadcasting compares the length {left} in a with the length {right} in b. They differ, and neither is 1.",
        left=left,
        right=right,
    )


def how(a: Array, b: Array, result: Array, operation: str) -> str:
    if operation == "a @ b":
        return say("@ multiplies and adds along the two axes of length {length}, and removes both.", length=len(b))
    if min(a.size, b.size) == result.size:
        return say("No entry is repeated.")
    repeated = say("Broadcasting fills the unshaded boxes of an array by repeating its own entries.")
    larger = say("The result has more entries than a, and more than b.") if result.size > max(a.size, b.size) else ""
    return sentences(repeated, larger)


@lab(
    Phrase("The shape of the result"),
    a=Choice(Phrase("shape of a"), SHAPES, (3, 4)),
    operation=Choice(Phrase("operation"), list(OPERATIONS)),
    b=Choice(Phrase("shape of b"), SHAPES, (4,)),
    presets={
        Phrase("vector minus vector"): {"a": (3,), "b": (3,)},
        Phrase("vector minus column"): {"a": (3,), "b": (3, 1)},
        Phrase("shapes do not fit"): {"b": (3,)},
        Phrase("matrix times vector"): {"operation": "a @ b"},
    },
)
def shapes_of_arrays_lab(a: Shape, operation: str, b: Shape) -> Frame:
    first, second = (np.arange(1.0, math.prod(shape) + 1).reshape(shape) for shape in (a, b))
    panel = Panel(xlim=(LEFT - 3, RIGHT + 3), ylim=(-2.4, 3.2), bare=True, width=2)
    try:
        result = np.asarray(OPERATIONS[operation](first, second))
    except ValueError:
        panel.text(RIGHT, 0, say("an error"), "negative", size=20, halo=False)
        sentence = sentences(say("numpy gives an error."), why_not(a, b, operation))
    else:
        draw_array(panel, RIGHT, operation, result, result.shape, "second")
        shape = say("The result has the shape {shape}.", shape=result.shape) if result.ndim else ""
        sentence = sentences(shape or say("The result is one number."), how(first, second, result, operation))
        a, b = (a, b) if operation == "a @ b" else (result.shape, result.shape)
    draw_array(panel, LEFT, "a", first, a, "first")
    draw_array(panel, MIDDLE, "b", second, b, "fourth")
    panel.text((LEFT + MIDDLE) / 2, 0, operation.split()[1], size=26, halo=False)
    return Frame(sentence, panel.text((MIDDLE + RIGHT) / 2, 0, "=", size=26, halo=False))
