"""A panel is a description of one plot: its axes, and a list of marks. It draws nothing itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from course_utils.display.looks import BLUE, RED, Look, look
from course_utils.models.checks import Array

Limits = tuple[float, float]
Ticks = Sequence[float] | Mapping[float, str] | Mapping[int, str] | None
Swatch = Literal["points", "line", "trail", "area", "shades"]

SHADES = [Look(RED if k < 5 else BLUE, fill=0.075 * abs(k - 4.5), width=0) for k in range(10)]


@dataclass(frozen=True)
class Axis:
    label: str
    limits: Limits
    log: bool
    ticks: tuple[tuple[float, str | None], ...] | None


@dataclass(frozen=True)
class Stage:
    """All of a panel that is slow to draw. It is drawn once and cached, so it should not change with a slider."""

    x: Axis
    y: Axis
    title: str
    legend: tuple[tuple[str, Swatch, Look], ...]
    width: float
    equal: bool
    bare: bool


@dataclass
class Mark:
    kind: Literal["points", "line", "area", "arrow", "text", "cells"]
    xy: Array  # one (x, y) per row, in the units of the axes
    look: Look
    extra: dict[str, Any] = field(default_factory=dict)


class Panel:
    """One plot. Each method adds to it and returns it, so calls can be chained.

    `look` names a style, such as "data", "fit" or "truth"; `label` adds an entry to the legend. Limits left out are
    taken from the marks. `width` is relative to the other panels; `equal` keeps circles round; `bare` hides the axes.
    """

    def __init__(
        self,
        xlabel: str = "",
        ylabel: str = "",
        xlim: Limits | None = None,
        ylim: Limits | None = None,
        *,
        title: str = "",
        xlog: bool = False,
        ylog: bool = False,
        xticks: Ticks = None,
        yticks: Ticks = None,
        width: float = 1,
        equal: bool = False,
        bare: bool = False,
    ) -> None:
        x, y = Axis(str(xlabel), (0, 1), xlog, _ticks(xticks)), Axis(str(ylabel), (0, 1), ylog, _ticks(yticks))
        self._stage = Stage(x, y, str(title), (), width, equal, bare)
        self._limits = (xlim, ylim)
        self._legend: dict[str, tuple[str, Swatch, Look]] = {}
        self.marks: list[Mark] = []

    def points(
        self, x: ArrayLike, y: ArrayLike, look: str | Look = "data", label: str = "", *, pin: bool = False
    ) -> Self:
        """Markers. With `pin`, one that lies outside the panel shows as an arrowhead on its edge."""
        return self._add("points", _pairs(x, y), look, label, "points", pin=pin)

    def line(self, x: ArrayLike, y: ArrayLike, look: str | Look = "fit", label: str = "") -> Self:
        """A curve. If x or y is a matrix, each row is a curve of its own."""
        xy = _pairs(x, y)
        return self._add("line", xy, look, label, "line", starts=_row_starts(x, y, len(xy)))

    def trail(self, x: ArrayLike, y: ArrayLike, look: str | Look = "path", label: str = "") -> Self:
        """A curve with a marker at each point."""
        return self.line(x, y, look)._add("points", _pairs(x, y), look, label, "trail")

    def segments(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, look: str | Look = "residual", label: str = ""
    ) -> Self:
        """Straight pieces from each (x0, y0) to its (x1, y1)."""
        ends = np.array(np.broadcast_arrays(x0, x1, y0, y1), dtype=float).reshape(4, -1)
        return self.line(ends[:2].T, ends[2:].T, look, label)

    def hline(self, y: float, look: str | Look = "guide", label: str = "") -> Self:
        return self._add("line", _pairs([0, 1], y), look, label, "line", starts=[0], across=0)

    def vline(self, x: float, look: str | Look = "guide", label: str = "") -> Self:
        return self._add("line", _pairs(x, [0, 1]), look, label, "line", starts=[0], across=1)

    def arrow(self, x0: float, y0: float, x1: float, y1: float, look: str | Look = "note", label: str = "") -> Self:
        return self._add("arrow", _pairs([x0, x1], [y0, y1]), look, label, "line")

    def text(
        self,
        x: float,
        y: float,
        text: str,
        look: str | Look = "note",
        *,
        at: str = "center",
        size: float = 14,
        halo: bool = True,
    ) -> Self:
        """Plain text, `size` pixels high, on the point or `at` its "left", "right", "above" or "below"."""
        return self._add("text", _pairs(x, y), look, text=str(text), at=at, size=size, halo=halo)

    def polygon(self, x: ArrayLike, y: ArrayLike, look: str | Look = "fit", label: str = "") -> Self:
        """A filled shape. If x or y is a matrix, each row is a shape of its own."""
        xy = _pairs(x, y)
        return self._add("area", xy, look, label, "area", starts=_row_starts(x, y, len(xy)))

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, look: str | Look = "fit", label: str = "") -> Self:
        xs, lows, highs = np.broadcast_arrays(x, low, high)
        return self.polygon(np.r_[xs, xs[::-1]], np.r_[lows, highs[::-1]], look, label)

    def bars(
        self,
        x: ArrayLike,
        top: ArrayLike,
        look: str | Look = "first",
        label: str = "",
        *,
        width: float = 0.8,
        bottom: float = 0,
        sideways: bool = False,
    ) -> Self:
        """Bars centred on x. `sideways` lays them along the horizontal axis."""
        centres, tops = _pairs(x, top).T
        across = centres[:, None] + np.array([-1, 1, 1, -1]) * width / 2
        along = np.where([False, False, True, True], tops[:, None], bottom)
        solid = _look(look, fill=0.75) if isinstance(look, str) else look
        return self.polygon(along, across, solid, label) if sideways else self.polygon(across, along, solid, label)

    def cells(self, values: ArrayLike, look: str | Look = "fit", *, left: float = 0, top: float = 0) -> Self:
        """A matrix of shades from 0 to 1. Entry (i, j) is centred on x = left + j, y = top + i."""
        shades = np.asarray(values, dtype=float)
        rows, columns = shades.shape
        corners = _pairs([left - 0.5, left + columns - 0.5], [top - 0.5, top + rows - 0.5])
        return self._add("cells", corners, look, values=shades)

    def grid(self, n: int = 80) -> Array:
        """n × n points that cover the panel, one per row. The next three methods take one value for each."""
        xs, ys = self._grid_lines(n)
        return np.column_stack([np.tile(xs, n), np.repeat(ys, n)])

    def contour(self, values: ArrayLike, levels: ArrayLike = 0, look: str | Look = "boundary", label: str = "") -> Self:
        """The curves on which the values over `grid` equal each level."""
        tracer = self._tracer(values)
        return self._add_pieces("line", [c for v in np.ravel(levels) for c in tracer.lines(v)], look, label, "line")

    def region(self, values: ArrayLike, look: str | Look = "positive", label: str = "") -> Self:
        """Tint the part of the panel in which the values over `grid` are positive."""
        return self._fill(self._tracer(values), 0, np.inf, look, label)

    def shade(self, probabilities: ArrayLike, label: str = "") -> Self:
        """Colour the probabilities over `grid` in tenths, from the negative class's colour to the positive one's."""
        tracer = self._tracer(probabilities)
        for k, shade in enumerate(SHADES):
            self._fill(tracer, k / 10 if k else -1, (k + 1) / 10 if k < 9 else 2, shade, "")
        return self._key(label, "shades", SHADES[0])

    def boundary(self, w: ArrayLike, look: str | Look = "boundary", label: str = "") -> Self:
        """The line w₀ + w₁x + w₂y = 0."""
        weights = np.asarray(w, dtype=float)
        return self.contour(weights[0] + self.grid(2) @ weights[1:], 0, look, label)

    def classes(self, X: ArrayLike, y: ArrayLike, labels: tuple[str, str] = ("y = +1", "y = −1")) -> Self:
        """Points with two features, in the looks of the positive and the negative class."""
        xy, positive = np.asarray(X, dtype=float), np.asarray(y) > 0
        self.points(xy[positive, 0], xy[positive, 1], "positive", labels[0])
        return self.points(xy[~positive, 0], xy[~positive, 1], "negative", labels[1])

    def stage(self) -> Stage:
        x, y = replace(self._stage.x, limits=self.limits(0)), replace(self._stage.y, limits=self.limits(1))
        return replace(self._stage, x=x, y=y, legend=tuple(self._legend.values()))

    def limits(self, axis: int) -> Limits:
        if (given := self._limits[axis]) is not None:
            return float(given[0]), float(given[1])
        log = (self._stage.x, self._stage.y)[axis].log
        values = np.concatenate([[], *(m.xy[:, axis] for m in self.marks if m.extra.get("across") != axis)])
        values = np.log10(values[values > 0]) if log else values
        values = values[np.isfinite(values)]
        low, high = (values.min(), values.max()) if len(values) else (0.0, 1.0)
        margin = 0.05 * (high - low) or 0.1 * abs(high) or 1.0
        low, high = float(low - margin), float(high + margin)
        return (10**low, 10**high) if log else (low, high)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        from course_utils.display.frame import Frame

        described = self._stage.title or f"{self._stage.y.label} against {self._stage.x.label}"
        return Frame(described, self)._repr_mimebundle_()

    def _grid_lines(self, n: int) -> tuple[Array, Array]:
        xlim, ylim = self._limits
        if xlim is None or ylim is None:
            raise ValueError("A grid covers the panel, so give the Panel its xlim and ylim.")
        return np.linspace(*xlim, n), np.linspace(*ylim, n)

    def _tracer(self, values: ArrayLike) -> Any:
        flat = np.asarray(values, dtype=float)
        n = round(flat.size**0.5)
        if n * n != flat.size:
            raise ValueError(f"Give one value for each point of panel.grid(), not {flat.size} values.")
        if np.isnan(flat).any():  # a contour would pass over them in silence
            self._add("points", _pairs(np.nan, np.nan), "data")
        return contour_generator(*self._grid_lines(n), flat.reshape(n, n), line_type="Separate")

    def _fill(self, tracer: Any, low: float, high: float, look: str | Look, label: str) -> Self:
        shapes, offsets = tracer.filled(low, high)
        rings = [ring for xy, cuts in zip(shapes, offsets, strict=True) for ring in np.split(xy, cuts[1:-1])]
        return self._add_pieces("area", rings, look, label, "area")

    def _add_pieces(self, kind: Any, pieces: list[Array], look: str | Look, label: str, swatch: Swatch) -> Self:
        starts = np.cumsum([0, *map(len, pieces)])[:-1]
        return self._add(kind, np.concatenate([np.empty((0, 2)), *pieces]), look, label, swatch, starts=starts)

    def _add(
        self, kind: Any, xy: Array, look: str | Look, label: str = "", swatch: Swatch = "line", **extra: Any
    ) -> Self:
        style = _look(look)
        self.marks.append(Mark(kind, xy, style, extra))
        return self._key(label, swatch, style)

    def _key(self, label: str, swatch: Swatch, style: Look) -> Self:
        if label != "":
            self._legend.setdefault(str(label), (str(label), swatch, style))
        return self


_look = look  # the methods above have a parameter of that name


def _pairs(x: ArrayLike, y: ArrayLike) -> Array:
    xs, ys = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    if {xs.ndim, ys.ndim} == {1, 2} and (len(xs), 1) in (xs.shape, ys.shape) and len(xs) == len(ys):
        xs, ys = xs.ravel(), ys.ravel()  # a column against a flat vector means N points, not N × N
    try:
        xy = np.empty((*np.broadcast_shapes(xs.shape, ys.shape), 2))
    except ValueError:
        raise ValueError(f"x and y must be equally long, but have shapes {xs.shape} and {ys.shape}.") from None
    xy[..., 0], xy[..., 1] = xs, ys
    return xy.reshape(-1, 2)


def _row_starts(x: ArrayLike, y: ArrayLike, count: int) -> ArrayLike:
    length = max((1, *np.shape(x)[-1:], *np.shape(y)[-1:]))
    return np.arange(0, count, length if length > 1 else max(count, 1))


def _ticks(ticks: Ticks) -> tuple[tuple[float, str | None], ...] | None:
    if isinstance(ticks, Mapping):
        return tuple((float(place), str(name)) for place, name in ticks.items())
    return None if ticks is None else tuple((float(place), None) for place in ticks)
