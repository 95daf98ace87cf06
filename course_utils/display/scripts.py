"""The JavaScript and CSS in static/, in the form that anywidget takes."""

import base64
import re
from functools import cache
from importlib.resources import files

STATIC = files(__package__) / "static"


@cache
def static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def module(name: str) -> str:
    """anywidget loads one text, which has no folder to import from. So each import carries its module with it."""

    def carried(found: re.Match[str]) -> str:
        return f'from "data:text/javascript;base64,{base64.b64encode(module(found[1]).encode()).decode()}"'

    return re.sub(r'from "\./(\w+\.js)"', carried, static(name))
