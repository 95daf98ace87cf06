"""A frame is what a lab shows for one setting of its controls: panels side by side, and a sentence about them."""

import base64
import io
import textwrap
from typing import Any

from PIL import Image

from course_utils.display import fonts
from course_utils.display.background import FINE, lettering
from course_utils.display.looks import INK, SLATE
from course_utils.display.painter import DRAWING, paint
from course_utils.display.panel import Panel


class Frame:
    """Panels side by side, with the sentence that says what they show. As a cell's result it is a still figure.

    Keywords are kept in `facts`: the numbers behind the sentence, for tests.
    """

    def __init__(self, sentence: str, *panels: Panel, **facts: Any) -> None:
        if not isinstance(sentence, str) or not panels or not all(isinstance(panel, Panel) for panel in panels):
            raise TypeError("Frame takes a sentence and then one or more panels: Frame('…', left, right).")
        self.sentence, self.panels, self.facts = sentence, panels, facts

    def quick(self) -> bytes:
        """A JPEG at the nominal size, for while a slider moves."""
        return _encode(paint(self.panels, 1), "jpeg", quality=90, subsampling=0)

    def fine(self) -> bytes:
        """A PNG at twice the size, for a picture at rest."""
        return _encode(paint(self.panels, FINE), "png", compress_level=1)

    def still(self, settings: str | None = None) -> tuple[dict[str, Any], dict[str, Any]]:
        """The data and metadata of a stored picture. A lab's `settings` are written under it, with its sentence."""
        image = paint(self.panels, FINE)
        if settings is not None:
            image = _captioned(image, [(self.sentence, 15, INK), (settings, 12.5, SLATE)])
        png = base64.b64encode(_encode(_with_palette(image), "png")).decode("ascii")
        return {"image/png": png}, {"image/png": {"width": image.width // FINE, "alt": self.sentence}}

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.still()
        if notice := fonts.notice():
            print(notice)
        return {**data, "text/plain": f"Figure: {self.sentence}"}, metadata


def _encode(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _with_palette(image: Image.Image) -> Image.Image:
    """A third of the size as a file. Pale tints are spread out meanwhile, or the octree would merge them with white."""

    def bend(level: int, power: float) -> int:
        return round(255 - 255 * (1 - level / 255) ** power)

    image = image.point(lambda level: bend(level, 0.6)).quantize(256, Image.Quantize.FASTOCTREE)
    image.putpalette([bend(level, 1 / 0.6) for level in image.getpalette() or []])
    return image


def _captioned(image: Image.Image, paragraphs: list[tuple[str, float, str]]) -> Image.Image:
    with DRAWING:
        blocks = [
            (Image.fromarray(lettering(line, size, color, False)[FINE]), int(1.4 * size * FINE))
            for text, size, color in paragraphs
            for line in textwrap.wrap(text, int(image.width / FINE / size / 0.56))
        ]
    page = Image.new("RGB", (image.width, image.height + sum(height for _, height in blocks) + 14 * FINE), "white")
    page.paste(image)
    top = image.height + 6 * FINE
    for block, height in blocks:
        page.paste(block, (6 * FINE, top), block)
        top += height
    return page
