"""The quick half of a picture: marks, painted by Agg straight onto a copy of the cached background."""

import threading
from functools import cache, lru_cache

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from PIL import Image

from course_utils.display.background import Box, Pixels, background, lettering
from course_utils.display.looks import Look
from course_utils.display.panel import Mark, Panel, Stage
from course_utils.models.checks import Array

# matplotlib is not thread-safe, and JupyterLab may run a slider's callback beside a cell. Whoever draws holds this.
DRAWING = threading.RLock()

FAR = 1e5  # in panel widths. Agg loses precision on points much farther out, so they are pulled in along their ray
SIDES = {"center": (0, 0), "left": (-1, 0), "right": (1, 0), "above": (0, 1), "below": (0, -1)}
IDENTITY = IdentityTransform()


def paint(panels: tuple[Panel, ...], scale: int) -> Image.Image:
    stages = tuple(panel.stage() for panel in panels)
    with DRAWING:
        ground = background(stages)
        height, width, _ = ground.pixels[scale].shape
        renderer = _renderer(width, height, scale)
        np.asarray(renderer.buffer_rgba())[...] = ground.pixels[scale]
        for panel, stage, box in zip(panels, stages, ground.boxes, strict=True):
            brush = Brush(renderer, stage, box, scale)
            for mark in panel.marks:
                if len(mark.xy):
                    getattr(brush, mark.kind)(mark, brush.fractions(mark))
        return Image.frombytes("RGB", (width, height), renderer.buffer_rgba().cast("B"), "raw", "RGBX")


@cache
def _renderer(width: int, height: int, scale: int) -> RendererAgg:
    return RendererAgg(width, height, 100 * scale)


@lru_cache(maxsize=256)
def _marker(shape: str, pixels: float) -> tuple[Path, Affine2D]:
    marker = MarkerStyle(shape)
    return marker.get_path(), Affine2D(marker.get_transform().get_matrix()).scale(pixels)


class Brush:
    """Paints the marks of one panel. `at` is always in fractions of the plotting area."""

    def __init__(self, renderer: RendererAgg, stage: Stage, box: Box, scale: int) -> None:
        self.renderer, self.stage, self.scale = renderer, stage, scale
        self.corner, self.size = np.array(box[:2]) * scale, np.array(box[2:]) * scale
        self.clip = Bbox([self.corner, self.corner + self.size])
        self.loose_clip = self.clip.padded(6 * scale)  # a marker on the edge is drawn whole

    def fractions(self, mark: Mark) -> Array:
        at = np.clip(mark.xy, -1e150, 1e150)
        for k, axis in enumerate((self.stage.x, self.stage.y)):
            if mark.extra.get("across") != k:
                low, high = np.log(axis.limits) if axis.log else axis.limits
                values = np.log(np.maximum(at[:, k], 1e-300)) if axis.log else at[:, k]
                at[:, k] = (values - low) / (high - low)
        if mark.kind != "points" and not np.abs(at).max() <= FAR:
            at /= np.maximum(np.abs(at).max(axis=1, keepdims=True) / FAR, 1)
        return at

    def points(self, mark: Mark, at: Array) -> None:
        look, inside = mark.look, (np.abs(at - 0.5) <= 0.5 + 1e-9).all(axis=1)
        self._markers(at[inside], look.marker, look.size, look)
        if mark.extra.get("pin") and not inside.all():
            out = at[~inside] - 0.5
            side = np.where(np.abs(out[:, 0]) > np.abs(out[:, 1]), out[:, 0] > 0, 2 + (out[:, 1] > 0))
            for k, shape in enumerate("<>v^"):
                self._markers(np.clip(out[side == k] + 0.5, 0, 1), shape, 8.5, look)

    def line(self, mark: Mark, at: Array) -> None:
        look, starts = mark.look, mark.extra["starts"]
        pen = self._pen(look.color, look.alpha, look.width)
        if look.dashes:
            pen.set_dashes(0, [length * look.width for length in look.dashes])
        path = Path(at * self.size + self.corner) if len(starts) == 1 else self._path(at, starts)
        self.renderer.draw_path(pen, path, IDENTITY)

    def area(self, mark: Mark, at: Array) -> None:
        look = mark.look
        pen = self._pen(look.color, 1, 0)
        if look.hatch:
            pen.set_hatch(look.hatch)
            pen.set_hatch_color(to_rgba(look.color, 0.55))
        self.renderer.draw_path(pen, self._path(at, mark.extra["starts"]), IDENTITY, to_rgba(look.color, look.fill))

    def arrow(self, mark: Mark, at: Array) -> None:
        look, (tail, tip) = mark.look, at * self.size + self.corner
        length = np.hypot(*(tip - tail))
        if length > 0:
            back = (tail - tip) / length * min((7 + 2.5 * look.width) * self.scale, length)
            side = np.array([-back[1], back[0]]) * 0.38
            shaft = Mark("line", mark.xy, look, {"starts": [0]})
            self.line(shaft, (np.array([tail, tip + 0.9 * back]) - self.corner) / self.size)
            head = Path([tip, tip + back + side, tip + back - side])
            self.renderer.draw_path(self._pen(look.color, 1, 0), head, IDENTITY, to_rgba(look.color, look.alpha))

    def text(self, mark: Mark, at: Array) -> None:
        if not (np.abs(at - 0.5) <= 0.6).all():
            return
        image = lettering(mark.extra["text"], mark.extra["size"], mark.look.color, mark.extra["halo"])[self.scale]
        size = np.array(image.shape[1::-1])
        centre = at[0] * self.size + self.corner + np.array(SIDES[mark.extra["at"]]) * (size / 2 + 4 * self.scale)
        corner = np.maximum(np.minimum(centre - size / 2, self.loose_clip.max - size), self.corner - 3 * self.scale)
        self._image(image, corner, None)

    def cells(self, mark: Mark, at: Array) -> None:
        (left, first), (right, last) = np.rint(at * self.size + self.corner).astype(int)
        shades = np.clip(np.nan_to_num(mark.extra["values"]), 0, 1)[..., None]
        colours = 255 * (1 + shades * (np.array(to_rgba(mark.look.color)) - 1))
        image = Image.fromarray(colours.astype(np.uint8)[:: 1 if first > last else -1])
        image = image.resize((max(right - left, 1), max(abs(last - first), 1)), Image.Resampling.NEAREST)
        self._image(np.asarray(image), np.array([left, min(first, last)]), self.clip)

    def _image(self, image: Pixels, corner: Array, clip: Bbox | None) -> None:
        pen = self.renderer.new_gc()
        pen.set_clip_rectangle(clip)
        self.renderer.draw_image(pen, round(corner[0]), round(corner[1]), image[::-1])

    def _markers(self, at: Array, shape: str, size: float, look: Look) -> None:
        if len(at):
            pen = self._pen(look.edge or look.color, look.alpha, look.outline)
            pen.set_clip_rectangle(self.loose_clip)
            face = None if look.hollow else to_rgba(look.color, look.alpha)
            marker = _marker(shape, self.renderer.points_to_pixels(size))
            self.renderer.draw_markers(pen, *marker, Path(at * self.size + self.corner), IDENTITY, face)

    def _path(self, at: Array, starts: list[int]) -> Path:
        codes = np.full(len(at), Path.LINETO)
        codes[starts] = Path.MOVETO
        path = Path(at * self.size + self.corner, codes)
        path.should_simplify = False
        return path

    def _pen(self, color: str, alpha: float, width: float) -> GraphicsContextBase:
        pen = self.renderer.new_gc()
        pen.set_clip_rectangle(self.clip)
        pen.set_foreground(to_rgba(color, alpha), isRGBA=True)
        pen.set_linewidth(width)
        pen.set_snap(False)
        return pen
