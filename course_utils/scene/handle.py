"""A place in a panel that can be dragged, and the one or two sliders that it moves."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from course_utils.locale import say
from course_utils.models.checks import Array
from course_utils.scene.controls import Control, Slider


class Handle:
    """`place` says where it stands, given the sliders that its parameters are named after."""

    def __init__(self, place: Callable[..., tuple[Any, Any]]) -> None:
        self.place = place
        self.at: Array | None = None  # known once a lab has tied it
        self.tracks: dict[str, Array] = {}  # slider → where each of its values would put the handle

    def tie(self, controls: Mapping[str, Control], values: Mapping[str, Any]) -> None:
        names = list(inspect.signature(self.place).parameters)
        if not 1 <= len(names) <= 2 or not all(isinstance(controls.get(name), Slider) for name in names):
            raise ValueError(say("A handle's function takes one or two of the lab's sliders, not {it}.", it=names))
        now = {name: values[name] for name in names}
        self.at = np.array([self.place(**now)], dtype=float)
        self.tracks = {
            name: np.array([self.place(**now | {name: value}) for value in controls[name].values], dtype=float)
            for name in names
        }
