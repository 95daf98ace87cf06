"""The JavaScript and CSS in static/, in the form that anywidget takes."""

import json
import re
from functools import cache
from importlib.resources import files

STATIC = files(__package__) / "static"


@cache
def static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def module(name: str) -> str:
    """That ES module and all that it imports, as one text."""
    return f"{static('loader.js')}\nexport default await load({json.dumps(_sources(name))});"  # not shown


def _sources(name: str) -> dict[str, str]:
    imported = re.findall(r'^import .*"\./(.+)";$', static(name), re.MULTILINE)
    return {file: text for other in imported for file, text in _sources(other).items()} | {name: static(name)}
