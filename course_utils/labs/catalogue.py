"""Finds every lab by itself, for the sweep and the benchmarks."""

import pkgutil
from importlib import import_module

from course_utils import labs
from course_utils.scene.lab import Lab


def lesson_labs() -> dict[str, Lab]:
    """By module and name, as in "descent.race_lab". A lab that several modules hold is listed once."""
    found: dict[Lab, str] = {}
    for module in pkgutil.walk_packages(labs.__path__, f"{labs.__name__}."):
        for name, value in vars(import_module(module.name)).items():
            if isinstance(value, Lab):
                found.setdefault(value, f"{module.name.split('.')[2]}.{name}")
    return {name: lab for lab, name in found.items()}
