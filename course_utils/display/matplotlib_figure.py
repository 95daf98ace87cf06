"""A frame's plain data as an ordinary matplotlib figure. Sizes are in CSS pixels, at 100 to the inch."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerTuple
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from course_utils.locale import lines
from course_utils.scene.looks import INK, SLATE
from course_utils.scene.plain import UNIT, Plain

HEIGHT, WIDE, NARROW = 380, 900, 560
SHARPNESS = 2  # dots to a pixel
POINTS = 0.72  # to a pixel
SIDES = {"center": (0, 0), "left": (-1, 0), "right": (1, 0), "above": (0, 1), "below": (0, -1)}

STYLE = {
    "font.size": 14 * POINTS,
    "axes.labelsize": 15.5 * POINTS,
    "axes.titlesize": 16 * POINTS,
    "axes.titley": 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#555555",
    "text.color": INK,
    "text.parse_math": False,  # "$5 to $10" is a column's name
    "lines.solid_capstyle": "butt",
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.columnspacing": 1.1,
    "legend.handletextpad": 0.45,
    "legend.labelspacing": 0.25,
}


def figure_of(frame: Plain, caption: tuple[str, str] | None = None) -> Figure:
    """Call it under STYLE. A lab's `caption` is its sentence, and a note in smaller letters."""
    panels, looks = frame["panels"], frame["looks"]
    shares = np.array([panel["width"] for panel in panels])
    width = WIDE if shares.sum() > 1 else NARROW
    figure = Figure(figsize=(width / 100, HEIGHT / 100), dpi=100 * SHARPNESS)
    FigureCanvasAgg(figure)
    base = _caption(figure, *caption) if caption else 0
    figure.set_figheight((HEIGHT + base) / 100)

    edges = np.r_[0, shares.cumsum()] / shares.sum() * width
    tiles = list(zip(panels, edges[:-1], edges[1:], strict=True))
    legends = [_legend(figure, looks, *tile, base) for tile in tiles]
    floor = base + 4 + max(_size(legend)[1] + 6 if legend else 0 for legend in legends)
    ceiling = base + HEIGHT - (30 if any(panel["title"] for panel in panels) else 12)
    for panel, left, right in tiles:
        axes = _axes(figure, panel, left, right, floor, ceiling)
        for order, mark in enumerate(panel["marks"]):
            artist = DRAW[mark["kind"]](axes, mark, np.reshape(mark["xy"], (-1, 2)), looks[mark["look"]])
            artist.set_zorder(3 + order)
    return figure


def _size(artist: Any) -> Any:
    return artist.get_window_extent().size / SHARPNESS


def _caption(figure: Figure, sentence: str, note: str) -> int:
    """Written from the bottom up. Returns its height."""
    height = 8.0
    for words, size, color in (note, 12.5, SLATE), (sentence, 15, INK):
        place: Plain = {"transform": figure.dpi_scale_trans, "va": "bottom"}
        text = figure.text(0.06, height / 100, "", size=size * POINTS, color=color, linespacing=1.35, **place)
        text.set_text(lines.wrapped(words, partial(_fits, text, figure.get_figwidth() * 100 - 12)))
        height += _size(text)[1] + 5
    return round(height)


def _fits(text: Text, room: float, line: str) -> bool:
    if lines.width(line) * text.get_fontproperties().get_size_in_points() / POINTS * 0.6 < room:  # too short to measure
        return True
    text.set_text(line)
    return bool(_size(text)[0] <= room)


def _axes(figure: Figure, panel: Plain, left: float, right: float, floor: float, ceiling: float) -> Axes:
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, UNIT), ylim=(0, UNIT), title=panel["title"], autoscale_on=False)
    beside = below = after = 8.0
    if panel["bare"]:
        axes.set_axis_off()
    else:
        sizes = []
        for axis, spec in (axes.xaxis, panel["x"]), (axes.yaxis, panel["y"]):
            axis.set_ticks([place for place, _ in spec["ticks"]], [name for _, name in spec["ticks"]])
            axis.set_label_text(spec["label"])
            if not spec["named"]:
                axis.grid(color="#EBEDF0")
            sizes.append(np.max([(0, 0), *map(_size, axis.get_ticklabels())], axis=0))
        below, beside, after = max(46, sizes[0][1] + 31), max(66, sizes[1][0] + 38), max(26, sizes[0][0] / 2)
        axes.set_axisbelow(True)
    x, y = left + beside, floor + below
    width, height = max(right - x - after, 20), max(ceiling - y, 20)
    if aspect := panel["aspect"]:
        fitted = min(height, width / aspect)
        x, y, width, height = x + (width - fitted * aspect) / 2, y + (height - fitted) / 2, fitted * aspect, fitted
    if not panel["bare"]:  # left to itself, matplotlib would measure every tick label again
        axes.xaxis.set_label_coords(0.5, -(sizes[0][1] + 13) / height)
        axes.yaxis.set_label_coords(-(sizes[1][0] + 15) / width, 0.5)
    axes.set_position(tuple(np.array([x, y, width, height]) * SHARPNESS / np.tile(figure.bbox.size, 2)))
    return axes


def _legend(figure: Figure, looks: list[Plain], panel: Plain, left: float, right: float, base: int) -> Legend | None:
    """Under the panel, where it covers no data, in as few rows as fit."""
    keys, count = panel["legend"], len(panel["legend"])
    for columns in sorted({-(-count // rows) for rows in range(1, count + 1)}, reverse=True):
        entries = [keys[k] for column in range(columns) for k in range(column, count, columns)]  # row by row
        swatches: list[Any] = [tuple(_swatch(key["swatch"], looks[k]) for k in key["looks"]) for key in entries]
        legend = figure.legend(
            swatches,
            [f"\u200b{key['label']}" for key in entries],  # some matplotlibs drop a label that starts with "_"
            ncols=columns,
            handlelength=1.0 if all(key["swatch"] in ("points", "area") for key in entries) else 2.3,
            handler_map={tuple: HandlerTuple(ndivide=None, pad=0)},
            loc="lower center",
        )
        width = _size(legend)[0]
        if width <= right - left - 16 or columns == 1:
            centre = min((left + right) / 2 + (0 if panel["bare"] else 23), right - 8 - width / 2)
            legend.set_bbox_to_anchor((centre / 100, (base + 5) / 100), figure.dpi_scale_trans)
            return legend
        legend.remove()
    return None


def _swatch(swatch: str, look: Plain) -> Any:
    if swatch in ("area", "shades"):
        rim: Plain = {"linewidth": 0.6 if look["width"] else 0, "edgecolor": look["color"]}
        return Patch(**_fill(look) | rim)
    pen = {"linestyle": ""} if swatch == "points" else _pen(look)
    marker = {} if swatch == "line" else _marker(look) | {"markersize": min(max(look["size"], 5), 12)}
    return Line2D([], [], **pen | marker | {"alpha": max(look["alpha"], 0.5)})


def _pen(look: Plain) -> Plain:
    dashes = (0, look["dashes"]) if look["dashes"] and look["width"] else "-"
    return {"color": look["color"], "alpha": look["alpha"], "linewidth": look["width"], "linestyle": dashes}


def _marker(look: Plain) -> Plain:
    face = "none" if look["hollow"] else look["color"]
    shape = {"marker": look["marker"], "markersize": look["size"], "alpha": look["alpha"]}
    return shape | {"markerfacecolor": face, "markeredgecolor": look["edge"], "markeredgewidth": look["outline"]}


def _fill(look: Plain) -> Plain:
    hatch = {"hatch": "///", "edgecolor": to_rgba(look["color"], 0.55)} if look["hatch"] else {}
    return {"facecolor": to_rgba(look["color"], look["fill"]), "linewidth": 0, **hatch}


def _points(axes: Axes, mark: Plain, xy: Any, look: Plain) -> Any:
    return axes.plot(*xy.T, linestyle="", clip_on=False, **_marker(look))[0]  # one on the edge is drawn whole


def _line(axes: Axes, mark: Plain, xy: Any, look: Plain) -> Any:
    return axes.plot(*np.insert(xy.astype(float), mark["starts"][1:], np.nan, axis=0).T, snap=False, **_pen(look))[0]


def _area(axes: Axes, mark: Plain, xy: Any, look: Plain) -> Any:
    codes = np.full(len(xy), Path.LINETO)
    codes[mark["starts"]] = Path.MOVETO
    return axes.add_artist(PathPatch(Path(xy, codes), snap=False, **_fill(look)))


def _arrow(axes: Axes, mark: Plain, xy: Any, look: Plain) -> Any:
    (tail, tip), head = axes.transData.transform(xy[[0, -1]]), (7 + 2.5 * look["width"]) * SHARPNESS
    length = max(np.hypot(*(tip - tail)), 1e-9)
    back = (tail - tip) / length * min(head, length)
    side = np.array([-back[1], back[0]]) * 0.38
    corners = axes.transData.inverted().transform([tail, tip + 0.9 * back, tip, tip + back + side, tip + back - side])
    _line(axes, mark, corners[:2], look).set_zorder(3 + len(axes.get_children()))
    return axes.fill(*corners[2:].T, color=look["color"], alpha=look["alpha"], linewidth=0)[0]


def _text(axes: Axes, mark: Plain, xy: Any, look: Plain) -> Text:
    """Moved in from the edge, if it would stick out."""
    halo = [withStroke(linewidth=3, foreground="white", alpha=0.9)] if mark["halo"] else []
    style = {"size": mark["size"] * POINTS, "color": look["color"], "path_effects": halo}
    text = axes.text(0, 0, mark["text"], ha="center", va="center", **style)
    half = (_size(text) / 2 + 3) * SHARPNESS
    centre = axes.transData.transform(xy[0]) + np.array(SIDES[mark["at"]]) * (half + 4 * SHARPNESS)
    low, high = axes.bbox.get_points()
    centre = np.maximum(np.minimum(centre, high + 6 * SHARPNESS - half), low - 3 * SHARPNESS + half)
    text.set_position(tuple(axes.transData.inverted().transform(centre)))
    return text


def _cells(axes: Axes, mark: Plain, xy: Any, look: Plain) -> Any:
    shades = np.array(mark["shades"])
    colours = np.broadcast_to(to_rgba(look["color"]), (*shades.shape, 4)).copy()
    colours[..., 3] = shades
    across, down = (np.linspace(xy[0, k], xy[1, k], shades.shape[1 - k] + 1) for k in (0, 1))
    return axes.pcolormesh(across, down, colours)


DRAW = {"points": _points, "line": _line, "area": _area, "arrow": _arrow, "text": _text, "cells": _cells}
