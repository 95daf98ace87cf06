"""Fonts for figures: matplotlib's own, and an installed one for Chinese."""

import re
import warnings
from functools import cache
from pathlib import Path

from matplotlib import font_manager, rcParams

from course_utils.locale import Phrase

CJK_FAMILIES = (
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Noto Sans CJK JP",  # the name under which matplotlib may list the whole Noto collection
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "SimHei",
    "Arial Unicode MS",
)
HOW_TO_GET_ONE = Phrase(
    "No font with Chinese characters is installed, so figures show them as boxes. Install Noto Sans CJK "
    "(Debian or Ubuntu: sudo apt install fonts-noto-cjk), then restart the kernel."
)
_CJK = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef]")
_state = {"needed": False, "told": False}


def families(text: str) -> list[str]:
    """The fonts to draw this text with, in order."""
    if not _CJK.search(text):
        return ["DejaVu Sans"]
    found = installed_cjk()
    _state["needed"] |= not found
    return ["DejaVu Sans", *found]


def prepare(sample: str) -> None:
    """Let the learner's own matplotlib figures show text like this, or say how to get a font that can."""
    rcParams["font.family"] += [family for family in families(sample)[1:] if family not in rcParams["font.family"]]
    if advice := notice():
        print(advice)
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # one for each character of each figure


@cache
def installed_cjk() -> list[str]:
    # matplotlib's list of fonts is cached on disk, and so misses one that was installed on our advice.
    known = {font.fname for font in font_manager.fontManager.ttflist}
    for file in set(font_manager.findSystemFonts()) - known:
        if re.match(r"NotoSans(CJK|SC)", Path(file).name):
            font_manager.fontManager.addfont(file)
    names = set(font_manager.get_font_names())
    return [family for family in CJK_FAMILIES if family in names][:1]


def notice() -> str:
    """How to get a Chinese font: said once, after one has been missed."""
    if _state["told"] or not _state["needed"]:
        return ""
    _state["told"] = True
    return str(HOW_TO_GET_ONE)
