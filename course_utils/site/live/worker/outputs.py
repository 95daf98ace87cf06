"""What a cell has asked to show. The page decides what to do with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from course_utils import screen


class Output(NamedTuple):
    job: str  # "widget", "feedback" or "drill"
    thing: Any  # the lab, the exercise or the drill
    detail: Any  # its preset, its verdict or its seed


shown: list[Output] = []


@contextmanager
def collected() -> Iterator[list[Output]]:
    """Meanwhile this package is the screen. The list is filled at the end."""
    outputs: list[Output] = []
    usual, screen.PACKAGE = screen.PACKAGE, __package__
    try:
        yield outputs
    finally:
        screen.PACKAGE = usual
        outputs += shown
        shown.clear()
