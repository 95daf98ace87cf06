"""The map of a multiclass model. Its borders are straight, so it is cut into exact polygons, not sampled on a grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.labs import Panel
from course_utils.locale import say
from course_utils.models.checks import Array
from course_utils.models.multiclass import OneVsAll, OneVsOne
from course_utils.scene.looks import look

Polygon = list[tuple[float, float]]  # the corners of a convex shape, anticlockwise

UNCLAIMED = look("note", fill=0.0)  # left blank
CONTESTED = look("note", fill=0.0, hatch="xxx")
BORDER = look("boundary", width=1.5)
TINTS = [look("note", color=look(f"class {k}").color, fill=0.2) for k in range(10)]


def split(polygon: Polygon, w: Sequence[float]) -> tuple[Polygon, Polygon]:
    """The parts in which w₀ + w₁x + w₂y is positive, and is not. Either may be empty."""
    if not polygon:
        return [], []
    w0, w1, w2 = w
    scores = [w0 + w1 * x + w2 * y for x, y in polygon]
    low, high = min(scores), max(scores)
    rounding = 1e-9 * (high - low)  # a second cut along an edge must leave no sliver
    if high <= rounding:
        return [], polygon
    if low >= -rounding:
        return polygon, []
    above: Polygon = []
    below: Polygon = []
    for (p, s), (q, t) in pairwise(zip(polygon + polygon[:1], scores + scores[:1], strict=True)):
        (above if s > 0 else below).append(p)
        if (s > 0) != (t > 0):
            crossing = (p[0] + (q[0] - p[0]) * s / (s - t), p[1] + (q[1] - p[1]) * s / (s - t))
            above.append(crossing)
            below.append(crossing)
    return above, below


def pieces(polygons: list[Polygon], lines: Array) -> list[Polygon]:
    """What is left after cutting along each line. Within a piece, no score changes its sign."""
    for w in lines.tolist():
        polygons = [part for piece in polygons for part in split(piece, w) if part]
    return polygons


def carve(polygons: list[Polygon], lines: Array) -> tuple[list[Polygon], list[Polygon]]:
    """The parts in which every score is positive, and the rest."""
    inside, rest = [], []
    for polygon in polygons:
        part, offcuts = polygon, []
        for w in lines.tolist():
            part, offcut = split(part, w)
            offcuts += [offcut] if offcut else []
        inside += [part] if part else []
        rest += offcuts if part else [polygon]
    return inside, rest


def stacked(polygons: list[Polygon]) -> Array:
    """One closed polygon per row, padded by repeating its first corner."""
    length = 1 + max(map(len, polygons), default=1)
    return np.array([one + one[:1] * (length - len(one)) for one in polygons]).reshape(-1, length, 2)


def inner_points(polygons: list[Polygon]) -> Array:
    """A design matrix with one point from inside each polygon."""
    return np.array([[1, *(sum(axis) / len(one) for axis in zip(*one, strict=True))] for one in polygons])


def shared_edges(groups: list[list[Polygon]]) -> Array:
    """Where polygons of different groups touch, as rows of x₀, y₀, x₁, y₁. Points are complex numbers at first."""
    edges = [(k, *p, *q) for k, group in enumerate(groups) for one in group for p, q in pairwise(one + one[:1])]
    owner, x0, y0, x1, y1 = np.array([edge for edge in edges if math.dist(edge[1:3], edge[3:]) > 0]).T
    start, along = x0 + 1j * y0, x1 - x0 + 1j * (y1 - y0)
    angle = np.angle(along * np.exp(1j))  # turned, so that no level edge lies where the angle jumps from π to −π
    up, down = np.flatnonzero(angle > 0), np.flatnonzero(angle <= 0)
    opposite = np.nonzero((np.abs(angle[up, None] - np.pi - angle[down]) < 1e-6) & (owner[up, None] != owner[down]))
    i, j = up[opposite[0]], down[opposite[1]]
    first, last = (start[j] + along[j] - start[i]) / along[i], (start[j] - start[i]) / along[i]  # edge i is 0 to 1
    low, high = np.maximum(first.real, 0), np.minimum(last.real, 1)
    a, b = start[i] + low * along[i], start[i] + high * along[i]
    return np.column_stack([a.real, a.imag, b.real, b.imag])[(np.abs(last.imag) < 1e-6) & (high - low > 1e-9)]


@dataclass
class Territory:
    """Polygons: those of each class, those of none, and those that several classes claim or tie for."""

    owned: list[list[Polygon]]
    unclaimed: list[Polygon]
    contested: list[Polygon]
    hard: bool = False  # if not, each contested polygon is also shared out among the classes

    def share_out(self, polygon: Polygon, rivals: Sequence[int], merits: Array) -> None:
        """Give each rival the part in which its row of `merits` scores highest."""
        for k in rivals:
            self.owned[k] += carve([polygon], merits[k] - merits[[other for other in rivals if other != k]])[0]

    def draw(self, panel: Panel, unclaimed: str = "", contested: str = "", *, borders: bool = True) -> Panel:
        for polygons, tint in zip(self.owned, TINTS, strict=False):
            x, y = stacked(polygons).transpose(2, 0, 1)
            panel.polygon(x, y, tint)
        for polygons, style, label in (self.unclaimed, UNCLAIMED, unclaimed), (self.contested, CONTESTED, contested):
            x, y = stacked(polygons).transpose(2, 0, 1)
            panel.polygon(x, y, style, label)
        if borders:
            nobodys = self.unclaimed + self.contested if self.hard else []
            x0, y0, x1, y1 = shared_edges([*self.owned, nobodys]).T
            panel.segments(x0, y0, x1, y1, BORDER)
        return panel


def territory(panel: Panel, model: OneVsAll | OneVsOne, hard: bool = False) -> Territory:
    """How a model of two features divides the panel. `hard` asks one-versus-all for claims, not for the best score."""
    (left, right), (low, high) = panel.limits(0), panel.limits(1)
    whole, K = [(left, low), (right, low), (right, high), (left, high)], len(model.classes)
    found = Territory([[] for _ in range(K)], [], [], hard and isinstance(model, OneVsAll))
    lines = model.scores(np.eye(3)).T
    if isinstance(model, OneVsAll) and not hard:
        found.share_out(whole, range(K), lines)
        return found
    rest, goals = [whole], None
    if isinstance(model, OneVsOne):  # where a class is unbeaten, the other matches need not be looked at
        goals, (first, second) = model.goal_differences(np.eye(3)).T, np.triu_indices(K, 1)
        for k in range(K):
            found.owned[k], rest = carve(rest, np.vstack([lines[first == k], -lines[second == k]]))
    parts = pieces(rest, lines)
    for part, row in zip(parts, contenders(model, inner_points(parts)).tolist() if parts else [], strict=True):
        rivals = [k for k in range(K) if row[k]]
        (found.contested if rivals[1:] else found.owned[rivals[0]] if rivals else found.unclaimed).append(part)
        if rivals[1:] and goals is not None:
            found.share_out(part, rivals, goals)
    return found


def contenders(model: OneVsAll | OneVsOne, X: ArrayLike) -> NDArray[np.bool_]:
    """For each row, which classes claim it, or have the most votes."""
    if isinstance(model, OneVsAll):
        return model.claims(X)
    votes = model.votes(X)
    return votes == votes.max(axis=1, keepdims=True)


def area(polygons: list[Polygon]) -> float:
    return sum(p[0] * q[1] - p[1] * q[0] for one in polygons for p, q in pairwise(one + one[:1])) / 2


def undecided_labels(model: OneVsAll | OneVsOne, hard: bool) -> tuple[str, str]:
    """For the legend: what the scheme calls the parts that no class wins, and those that several do."""
    if isinstance(model, OneVsOne):
        return "", say("tied")
    return (say("unclaimed"), say("contested")) if hard else ("", "")


def draw_regions(panel: Panel, model: OneVsAll | OneVsOne, *, hard: bool = False) -> Panel:
    """Tint a panel of two features with the model's answers. The panel needs its xlim and ylim."""
    if len(model.fits[0].w) != 3 or len(model.classes) > len(TINTS):
        message = say(
            "A map shows at most {most} classes, on two features and the intercept. "
            "This model has {classes} classes and {weights} weights a fit.",
            most=len(TINTS),
            classes=len(model.classes),
            weights=len(model.fits[0].w),
        )
        raise ValueError(message)
    return territory(panel, model, hard).draw(panel, *undecided_labels(model, hard))
