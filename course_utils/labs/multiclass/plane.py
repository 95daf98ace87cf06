"""The plane in which the made-up classes lie."""

from collections.abc import Iterable

import numpy as np

from course_utils.labs import Panel
from course_utils.locale import listed, say
from course_utils.models.checks import Array
from course_utils.models.fit import Fit
from course_utils.models.multiclass import Indices
from course_utils.scene.looks import Look, look

NAMES = "ABCDEF"
WIDE, HIGH = 6.0, 3.6  # the map reaches this far from the origin


def empty_map(title: str, width: float = 1.65) -> Panel:
    return Panel("x₁", "x₂", (-WIDE, WIDE), (-HIGH, HIGH), title=title, width=width)


def draw_classes(panel: Panel, X: Array, y: Indices, alpha: float = 0.85) -> Panel:
    """The examples, with each class's letter at its centre."""
    classes = [X[y == k, 1:] for k in range(y.max() + 1)]
    for k, own in enumerate(classes):
        panel.points(own[:, 0], own[:, 1], look(f"class {k}", size=4.8, alpha=alpha))
    centres = np.array([own.mean(axis=0) for own in classes])
    panel.points(centres[:, 0], centres[:, 1], look("note", color="white", size=16, edge="black"))
    for name, (across, up) in zip(NAMES, centres, strict=False):
        panel.text(across, up, name, size=16, halo=False)
    return panel


def named(classes: Iterable[int]) -> str:
    """A; A and B; A, B and C."""
    *others, last = (NAMES[k] for k in classes)
    # Translators: the end of a list of classes, as in "A, B and C".
    return say("{others} and {last}", others=listed(others), last=last) if others else last


def draw_lines(panel: Panel, fits: Iterable[Fit], style: str | Look, label: str = "") -> Panel:
    """Each fit's s = 0, as a piece long enough to cross the map. As complex numbers, times i is a quarter turn."""
    w = np.array([fit.w for fit in fits])
    normal = w[:, 1] + 1j * w[:, 2]
    nearest, along = -w[:, 0] / normal.conj(), 1j * normal / abs(normal) * np.hypot(WIDE, HIGH)
    ends = np.column_stack([nearest - along, nearest + along])
    return panel.line(ends.real, ends.imag, style, label)
