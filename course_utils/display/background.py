"""The slow half of a picture: axes, ticks, titles, legends and pieces of text, drawn once and cached.

Everything is drawn at twice the nominal size and halved for quick frames, so that the two line up exactly.
"""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerTuple
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from course_utils.display import fonts
from course_utils.display.looks import INK, Look
from course_utils.display.panel import SHADES, Axis, Stage, Swatch
from course_utils.display.wording import number

HEIGHT, WIDE, NARROW = 380, 900, 560  # in CSS pixels
FINE = 2  # device pixels to a CSS pixel, in a picture at rest
POINTS_PER_PIXEL = 0.72

STYLE = {
    "font.size": 14 * POINTS_PER_PIXEL,
    "axes.labelsize": 15.5 * POINTS_PER_PIXEL,
    "axes.titlesize": 16 * POINTS_PER_PIXEL,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#555555",
    "grid.color": "#EBEDF0",
    "text.color": INK,
    "text.parse_math": False,  # "$5 to $10" is a column's name; and mathtext is slow
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.columnspacing": 1.1,
    "legend.handletextpad": 0.45,
    "legend.labelspacing": 0.25,
}

Pixels = NDArray[np.uint8]
Box = tuple[float, float, float, float]  # left, bottom, width, height; in CSS pixels from the lower left corner


@dataclass(frozen=True)
class Background:
    pixels: dict[int, Pixels]  # by scale: 1 and FINE
    boxes: list[Box]  # each panel's plotting area
    clipped: list[str]  # titles and labels that do not fit; the lab sweep fails on any


@contextmanager
def course_style(text: str) -> Iterator[None]:
    """Our style, whatever the learner has done to matplotlib's, with fonts that can draw `text`."""
    style: list[Any] = ["default", STYLE, {"font.family": fonts.families(text)}]
    with matplotlib.style.context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # fonts.notice says it once, with the remedy
        yield


@lru_cache(maxsize=24)  # 7 MB each
def background(stages: tuple[Stage, ...]) -> Background:
    shares = np.array([stage.width for stage in stages], dtype=float)
    width = WIDE if shares.sum() > 1 else NARROW
    edges = np.r_[0, shares.cumsum()] / shares.sum() * width
    tiles = list(zip(stages, edges[:-1], edges[1:], strict=True))
    with course_style(repr(stages)):
        figure = Figure(figsize=(width / 100, HEIGHT / 100), dpi=100 * FINE)
        canvas = FigureCanvasAgg(figure)
        legends = [_legend(figure, *tile) for tile in tiles]
        floor = 4 + max(_extent(legend)[3] + 6 if legend else 0 for legend in legends)
        ceiling = HEIGHT - (30 if any(stage.title for stage in stages) else 12)
        placed = [_axes(figure, *tile, floor, ceiling) for tile in tiles]
        canvas.draw()
        clipped = [text for (axes, _), tile in zip(placed, tiles, strict=True) for text in _clipped(axes, *tile[1:])]
    fine = Image.fromarray(np.asarray(canvas.buffer_rgba()))
    return Background({FINE: np.array(fine), 1: np.array(fine.reduce(FINE))}, [box for _, box in placed], clipped)


@lru_cache(maxsize=1024)
def lettering(text: str, size: float, color: str, halo: bool) -> dict[int, Pixels]:
    """A piece of text on a clear ground, by scale. The white halo keeps it readable over lines."""
    font, pad = _font(fonts.families(text)[-1], size), 3 * FINE
    _, top, _, bottom = font.getbbox("lp", anchor="ls")  # so that all words share a baseline
    left, high, right, low = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, font, anchor="ls")
    top, bottom = min(top, high), max(bottom, low)
    ink = Image.new("L", (math.ceil(right - left) + 2 * pad, math.ceil(bottom - top) + 2 * pad))
    ImageDraw.Draw(ink).text((pad - left, pad - top), text, 255, font, anchor="ls")
    image = Image.new("RGBA", ink.size, color)
    image.putalpha(ink)
    if halo:
        ground = Image.new("RGBA", ink.size, "white")
        ground.putalpha(ink.filter(ImageFilter.BoxBlur(3)).point(lambda level: min(6 * level, 225)))
        image = Image.alpha_composite(ground, image)
    return {FINE: np.array(image), 1: np.array(image.reduce(FINE))}


@lru_cache(maxsize=32)
def _font(family: str, size: float) -> ImageFont.FreeTypeFont:
    plain = FontProperties(family=[family], style="normal", weight="normal", stretch="normal")
    return ImageFont.truetype(str(findfont(plain)), size * FINE, layout_engine=ImageFont.Layout.BASIC)


def _extent(artist: Any) -> Any:
    return np.array(artist.get_window_extent().bounds) / FINE


def _axes(figure: Figure, stage: Stage, left: float, right: float, floor: float, ceiling: float) -> tuple[Axes, Box]:
    axes = figure.add_axes((0, 0, 0.4, 0.7), xlim=stage.x.limits, ylim=stage.y.limits, title=stage.title)
    axes.set(xscale="log" if stage.x.log else "linear", yscale="log" if stage.y.log else "linear")
    _label(axes.xaxis, stage.x, 4 if right - left < 350 else 6)
    _label(axes.yaxis, stage.y, 6)
    if stage.bare:
        axes.set_axis_off()
        beside = below = 8.0
    else:
        # Margins are measured, but have a minimum, so that most changes of axes leave the plotting area in place.
        beside = max(66, _overhang(axes.yaxis, 0) + 8)
        below = max(46, _overhang(axes.xaxis, 1) + 2)
    x, y = left + beside, floor + below
    width, height = right - x - (8 if stage.bare else 26), ceiling - y
    if stage.equal:
        shape = np.ptp(stage.x.limits) / np.ptp(stage.y.limits)
        fitted = min(height, width / shape)
        x, y, width, height = x + (width - fitted * shape) / 2, y + (height - fitted) / 2, fitted * shape, fitted
    box = (round(x), round(y), round(width), round(height))
    axes.set_position(tuple(np.array(box) * FINE / np.tile(figure.bbox.size, 2)))
    return axes, box


def _overhang(axis: Any, direction: int) -> float:
    extent = axis.get_tightbbox()
    return -extent.bounds[direction] / FINE if extent else 0.0


def _label(axis: Any, spec: Axis, most_ticks: int) -> None:
    axis.set_label_text(spec.label)
    if spec.ticks is not None:
        axis.set_ticks(
            [at for at, _ in spec.ticks], [number(at, 6) if name is None else name for at, name in spec.ticks]
        )
    else:
        decades = abs(np.log10(spec.limits[1] / spec.limits[0])) if spec.log else 0
        axis.set_major_locator(
            LogLocator(subs=(1,) if decades > 2 else (1, 2, 5), numticks=most_ticks + 1 if decades > 2 else 99)
            if spec.log
            else MaxNLocator(most_ticks, steps=[1, 2, 2.5, 5, 10])
        )
        noise = 0 if spec.log else 1e-9 * np.ptp(spec.limits)
        axis.set_major_formatter(FuncFormatter(lambda at, _: number(at if abs(at) > noise else 0, 6)))
    axis.set_minor_locator(NullLocator())
    axis.grid(spec.ticks is None or all(name is None for _, name in spec.ticks))


def _legend(figure: Figure, stage: Stage, left: float, right: float) -> Legend | None:
    """Under the panel, where it covers no data, in as few rows as fit."""
    count = len(stage.legend)
    for columns in sorted({-(-count // rows) for rows in range(1, count + 1)}, reverse=True):
        entries = [stage.legend[k] for column in range(columns) for k in range(column, count, columns)]  # row by row
        legend = figure.legend(
            [_swatch(swatch, look) for _, swatch, look in entries],
            [f"\u200b{label}" for label, _, _ in entries],  # some matplotlibs drop a label that starts with "_"
            ncols=columns,
            handlelength=1.0 if all(swatch in ("points", "area") for _, swatch, _ in entries) else 2.3,
            handler_map={tuple: HandlerTuple(ndivide=None, pad=0)},
            loc="lower center",
        )
        width = _extent(legend)[2]
        if width <= right - left - 16 or columns == 1:
            centre = min((left + right) / 2 + (0 if stage.bare else 23), right - 8 - width / 2)
            legend.set_bbox_to_anchor((centre * FINE / figure.bbox.width, 5 / HEIGHT))
            return legend
        legend.remove()
    return None


def _swatch(swatch: Swatch, look: Look) -> Any:
    if swatch == "shades":
        return tuple(_swatch("area", shade) for shade in SHADES)
    if swatch == "area":
        face = to_rgba(look.color, look.fill)
        return Patch(facecolor=face, edgecolor=look.color, linewidth=0.6 if look.width else 0, hatch=look.hatch)
    return Line2D(
        [],
        [],
        color=look.color,
        alpha=max(look.alpha, 0.5),
        linewidth=0 if swatch == "points" else look.width,
        linestyle=(0, look.dashes) if look.dashes and swatch != "points" else "-",
        marker="" if swatch == "line" else look.marker,
        markersize=min(max(look.size, 5), 12),
        markerfacecolor="none" if look.hollow else look.color,
        markeredgecolor=look.edge or look.color,
        markeredgewidth=look.outline,
    )


def _clipped(axes: Axes, left: float, right: float) -> Iterator[str]:
    for text in (axes.title, axes.xaxis.label, axes.yaxis.label) if axes.axison else (axes.title,):
        x, y, width, height = _extent(text)
        if text.get_text() and not (left <= x and x + width <= right and y >= 0 and y + height <= HEIGHT):
            yield text.get_text()
