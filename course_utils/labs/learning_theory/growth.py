"""The dichotomies of four hypothesis sets, drawn and counted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.labs.overfitting.shattering import labellings
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.models.checks import Array
from course_utils.scene.looks import INK, look

MOST_POINTS = 6
SIZES = np.arange(1, 11)  # the N of the chart
WIDTH, HEIGHT = 2, 1.4  # of the gallery
RADIUS = 0.34  # of a ring of points, in a tile of size 1


def runs(Y: Array, before: Array | float) -> Array:
    """How many runs of +1 begin in each row, if this label stands before the first."""
    return np.asarray((np.diff(Y, prepend=before) > 0).sum(axis=1))


def tint_runs(panel: Panel, dots: Array, Y: Array, size: Array) -> None:
    """The stretch of the axis on which each hypothesis says +1."""
    for row, y in zip(dots, Y, strict=True):
        if len(inside := row[y > 0]):
            across = inside[[0, -1, -1, 0], 0] + 0.42 * size[0] / len(y) * np.array([-1, 1, 1, -1])
            up = row[0, 1] + min(0.3 * size[1], 0.06) * np.array([-1, -1, 1, 1])
            panel.polygon(across, up, look("positive", fill=0.25))


def cut_rings(panel: Panel, dots: Array, Y: Array, size: Array) -> None:
    """Each hypothesis's line, half way between the two classes. With one class, the line is outside the tile."""
    mixed, points = np.ptp(Y, axis=1) > 0, RADIUS * ring(Y.shape[1])
    normal = Y[mixed] @ points
    normal /= np.linalg.norm(normal, axis=1, keepdims=True)
    scores, positive = normal @ points.T, Y[mixed] > 0
    level = (np.where(positive, scores, 1).min(axis=1) + np.where(positive, -1, scores).max(axis=1))[:, None] / 2
    middle = dots[mixed].mean(axis=1) + size.min() * level * normal
    along = size.min() * np.sqrt(0.45**2 - level**2) * normal[:, ::-1] * [1, -1]
    ends = np.stack([middle - along, middle + along], axis=1)
    panel.line(ends[..., 0], ends[..., 1], look("boundary", width=1.2))


def tint_hulls(panel: Panel, dots: Array, Y: Array, size: Array) -> None:
    """The polygon whose corners are the points labelled +1."""
    for count in range(2, Y.shape[1] + 1):
        alike = (Y > 0).sum(axis=1) == count
        corners = dots[alike][Y[alike] > 0].reshape(-1, count, 2)[:, [*range(count), 0]]
        panel.polygon(corners[..., 0], corners[..., 1], look("positive", fill=0.25))
        panel.line(corners[..., 0], corners[..., 1], look("positive", width=1))


@dataclass(frozen=True)
class HypothesisSet:
    in_plane: bool  # its points are then on a ring, where it has the most dichotomies
    produces: Callable[[Array], NDArray[Any]]  # which rows of labels are dichotomies
    growth: Callable[[NDArray[Any]], NDArray[Any]]
    draw: Callable[[Panel, Array, Array, Array], None]


SETS: dict[str, HypothesisSet] = {
    Phrase("positive rays"): HypothesisSet(
        False, lambda Y: (np.diff(Y) < 0).sum(axis=1) == 0, lambda N: N + 1, tint_runs
    ),
    Phrase("positive intervals"): HypothesisSet(
        False, lambda Y: runs(Y, -1) <= 1, lambda N: N * (N + 1) // 2 + 1, tint_runs
    ),
    Phrase("lines"): HypothesisSet(True, lambda Y: runs(Y, Y[:, -1:]) <= 1, lambda N: N**2 - N + 2, cut_rings),
    Phrase("convex sets"): HypothesisSet(True, lambda Y: np.full(len(Y), True), lambda N: 2**N, tint_hulls),
}


def ring(N: int) -> Array:
    angles = 2 * np.pi * np.arange(N) / N
    return np.column_stack([np.sin(angles), np.cos(angles)])


def gallery(H: HypothesisSet, Y: Array, possible: NDArray[np.bool_]) -> Panel:
    """A tile for each labelling."""
    N, limits = Y.shape[1], ((-0.02, WIDTH + 0.02), (-0.02, HEIGHT + 0.02))
    panel = Panel("", "", *limits, title=say("Every labelling"), bare=True, equal=True, width=1.5)
    across = ((2, 2, 4, 6, 7, 10) if H.in_plane else (1, 2, 2, 2, 4, 4))[N - 1]
    size = np.array([WIDTH / across, HEIGHT / -(-len(Y) // across)])
    row, column = np.divmod(np.arange(len(Y)), across)
    centres = np.column_stack([(column + 0.5) * size[0], HEIGHT - (row + 0.5) * size[1]])
    xs, ys = (centres[:, None] + (size / 2 - 0.008) * [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]).transpose(2, 0, 1)
    panel.polygon(xs[~possible], ys[~possible], look("contour", color=INK, fill=0.3), say("impossible"))
    panel.line(xs, ys, "contour")

    in_a_row = np.outer((np.arange(N) + 0.5) / N - 0.5, [0.84 * size[0], 0])
    dots = centres[:, None] + (RADIUS * size.min() * ring(N) if H.in_plane else in_a_row)
    H.draw(panel, dots[possible], Y[possible], size)
    for sign, name, label in (1, "positive", "+1"), (-1, "negative", "−1"):
        style = look(name, size=min(10, 16 - 1.9 * N), alpha=1)
        tile, point = np.nonzero(sign * Y > 0)
        panel.points(dots[tile, point, 0], dots[tile, point, 1], style, label, actual=(point + 1, sign))
    return panel


@lab(
    Phrase("Counting dichotomies"),
    hypotheses=Choice(Phrase("hypothesis set"), SETS.keys()),
    N=Slider(Phrase("points N"), range(1, MOST_POINTS + 1), 4),
    presets={
        Phrase("intervals"): {"hypotheses": "positive intervals"},
        Phrase("lines"): {"hypotheses": "lines"},
        Phrase("convex sets"): {"hypotheses": "convex sets", "N": 5},
    },
)
def growth_lab(hypotheses: str, N: int) -> Frame:
    H, Y = SETS[hypotheses], labellings(N)
    possible, growth = H.produces(Y), H.growth(SIZES)
    break_points = SIZES[growth < 2**SIZES]

    right = Panel(
        say("points N"),
        say("count"),
        (0.5, 10.5),
        (1, 1500),
        title=say("Growth function"),
        ylog=True,
        xticks=SIZES.tolist(),
    )
    right.trail(SIZES, growth, "first", say("dichotomies")).line(SIZES, 2**SIZES, "truth", "2ᴺ")
    right.points(N, growth[N - 1], "here").handle(lambda N: (N, growth[N - 1]))

    sentence = sentences(
        say_n(
            "On {n} point, {some} of the {count} labellings are dichotomies of this hypothesis set.",
            "On {n} points, {some} of the {count} labellings are dichotomies of this hypothesis set.",
            N,
            some=possible.sum(),
            count=2**N,
        ),
        say("Its smallest break point is {k}, so its VC dimension is {d}.", k=break_points[0], d=break_points[0] - 1)
        if len(break_points)
        else say("It has no break point, so its VC dimension is infinite."),
    )
    return Frame(sentence, gallery(H, Y, possible), right, dichotomies=Y[possible])
