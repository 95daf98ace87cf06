"""How code that knows no screen has something shown: it names the job, and the package in use does it."""

from importlib import import_module
from typing import Any

PACKAGE = "course_utils.display"  # Jupyter's. Another host, such as a web page, puts its own here


def screen(job: str) -> Any:
    """The module that does this job, such as "widget" or "stills". It is loaded only when something is shown."""
    return import_module(f"{PACKAGE}.{job}")
