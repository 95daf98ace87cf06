"""Panels as plain data. Scaling, ticks and clipping are decided here, once, so that every renderer shows the same.

Places are whole numbers, from 0 at a panel's lower left corner to UNIT at its upper right one.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

import numpy as np

from course_utils.locale.lines import width
from course_utils.models.checks import Array
from course_utils.scene.clipping import MARGIN, clipped
from course_utils.scene.looks import DARK, SHADES, Look
from course_utils.scene.panel import Mark, Panel, Stage
from course_utils.scene.ticks import Axis, labelled

UNIT = 10_000
LINE, LONE_LINE, BESIDE = 106, 66, 7  # in letters: a frame, a lone panel, and a plot's margins without its ticks

Plain = dict[str, Any]
Index = Callable[[Look], int]


def plain(panels: Sequence[Panel]) -> Plain:
    looks: dict[Look, int] = {}

    def index(look: Look) -> int:
        return looks.setdefault(look, len(looks))

    stages = [panel.stage() for panel in panels]
    total = sum(stage.width for stage in stages)
    line = (LINE if total > 1 else LONE_LINE) / total
    with np.errstate(all="ignore"):
        shown = [_panel(*pair, line, index) for pair in zip(panels, stages, strict=True)]
    return {"panels": shown, "looks": [dict(_look(look)) for look in looks]}


def _panel(panel: Panel, stage: Stage, line: float, index: Index) -> Plain:
    y = _axis(stage.y, 6, math.inf)
    letters = max(line * stage.width - BESIDE - max([4, *(width(name) for _, name in y["ticks"])]), 1)
    return {
        "title": stage.title,
        "width": float(stage.width),
        "aspect": abs(np.ptp(stage.x.limits) / np.ptp(stage.y.limits)).item() if stage.equal else None,
        "bare": bool(stage.bare),
        "x": dict(_axis(stage.x, 4 if letters < 30 else 6, letters)),
        "y": dict(y),
        "legend": [
            {"label": label, "swatch": swatch, "looks": [*map(index, SHADES if swatch == "shades" else [look])]}
            for label, swatch, look in stage.legend
        ],
        "marks": [one for mark in panel.marks if len(mark.xy) for one in _marks(mark, stage, index)],
        "handles": [
            {
                "xy": _whole(np.clip(_fractions(handle.at, stage), 0, 1)),
                "tracks": {name: _whole(_near(_fractions(xy, stage))) for name, xy in handle.tracks.items()},
            }
            for handle in panel.handles
            if handle.at is not None and not np.isnan(handle.at).any()
        ],
    }


@lru_cache(maxsize=256)
def _axis(axis: Axis, most: int, letters: float) -> Plain:
    ticks = [[round(place * UNIT), name] for place, name in labelled(axis, most, letters)]
    return {"label": axis.label, "limits": [*axis.limits], "log": bool(axis.log), "named": axis.named, "ticks": ticks}


@lru_cache(maxsize=1024)
def _look(look: Look) -> Plain:
    sizes = {name: round(float(getattr(look, name)), 3) for name in ("width", "size", "alpha", "fill", "outline")}
    edge = look.edge or look.color
    colours = {"edge": edge, "dark": {"color": DARK.get(look.color, look.color), "edge": DARK.get(edge, edge)}}
    shown = asdict(look) | sizes | colours | {"dashes": [*look.dashes], "hatch": bool(look.hatch)}
    del shown["learners"]
    return shown


def _marks(mark: Mark, stage: Stage, index: Index) -> Iterator[Plain]:
    at, extra = _fractions(mark.xy, stage), mark.extra
    if (across := extra.get("across")) is not None:
        at[:, across] = mark.xy[:, across]
    common = {"kind": mark.kind, "look": index(mark.look)}
    if mark.kind == "points":
        yield from _points(mark, at, index)
    elif mark.kind == "text":
        if abs(at[0, 0] - 0.5) <= 0.6 and abs(at[0, 1] - 0.5) <= 0.6:
            words = {
                "text": extra["text"],
                "at": extra["at"],
                "size": float(extra["size"]),
                "halo": bool(extra["halo"]),
            }
            yield common | words | {"xy": _whole(at)}
    elif mark.kind == "cells":
        shades = np.clip(np.nan_to_num(extra["values"]), 0, 1).round(3)
        yield common | {"xy": _whole(_near(at)), "shades": shades.tolist()}
    else:
        if mark.kind == "arrow" and not (np.abs(at[1] - 0.5) <= 0.5 + MARGIN).all():
            common["kind"] = "line"  # its head is out of sight
        at, starts = clipped(at, extra.get("starts", [0]), closed=mark.kind == "area")
        if len(at):
            yield common | {"xy": _whole(at), "starts": starts.tolist()}


def _points(mark: Mark, at: Array, index: Index) -> Iterator[Plain]:
    """Where a marker's place does not give away its values, they go with it."""
    values = mark.extra.get("actual")

    def some(rows: Any, look: Look, places: Array, values: Array | None) -> Plain:
        shown = {
            "kind": "points",
            "look": index(look),
            "xy": _whole(places[rows]),
            "label": mark.extra.get("label", ""),
        }
        if values is not None:
            shown["values"] = np.clip(np.nan_to_num(values[rows]), -1e300, 1e300).ravel().tolist()
        return shown

    reach = np.abs(at - 0.5)
    if reach.max() <= 0.5 + 1e-9:
        yield some(slice(None), mark.look, at, values)
        return
    farthest = reach.max(axis=1)
    if (inside := farthest <= 0.5 + 1e-9).any():
        yield some(inside, mark.look, at, values)
    if mark.extra.get("pin"):
        sides = np.where(reach[:, 0] > reach[:, 1], at[:, 0] > 0.5, 2 + (at[:, 1] > 0.5))
        for side, shape in enumerate("<>v^"):
            if (rows := (farthest > 0.5 + 1e-9) & (sides == side)).any():
                arrowhead = replace(mark.look, marker=shape, size=8.5)
                yield some(rows, arrowhead, np.clip(at, 0, 1), mark.xy if values is None else values)


def _fractions(xy: Array, stage: Stage) -> Array:
    at = np.empty(xy.shape)
    at[:, 0], at[:, 1] = stage.x.fractions(xy[:, 0]), stage.y.fractions(xy[:, 1])
    return at


def _near(at: Array) -> Array:
    return np.clip(np.nan_to_num(at, nan=1000), -1000, 1000)


def _whole(at: Array) -> list[int]:
    return np.rint(at * UNIT).astype(np.int32).ravel().tolist()
