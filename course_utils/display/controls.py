"""The controls of a lab. Each has a finite list of values, so that every setting reads well and can be tested."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets
import numpy as np

from course_utils.display.wording import number


def evenly(low: float, high: float, step: float) -> list[float]:
    """low, low + step, …, high, as round numbers."""
    return [round(low + k * step, 10) + 0.0 for k in range(round((high - low) / step) + 1)]


def decades(low: float, high: float, *, fine: bool = False) -> list[float]:
    """Round numbers from low to high on a log scale: ten to a decade, or 32 if `fine`."""
    marks = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80]
    if fine:
        marks = [*range(10, 20), *range(20, 40, 2), *range(40, 100, 5)]
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 1)
    return [value for power in powers for mark in marks if low <= (value := float(f"{mark}e{power}")) <= high]


def counts(low: int, high: int) -> list[int]:
    """Whole numbers from low to high on a log scale."""
    return sorted({low, high, *(int(value) for value in decades(max(low, 1), high) if value.is_integer())})


class Control:
    """`values` is a list, or a mapping from what the learner reads to what the lab receives."""

    def __init__(self, label: str, values: Iterable[Any] | Mapping[str, Any], start: Any = None) -> None:
        listed = list(values.values() if isinstance(values, Mapping) else values)
        self.values = [value.item() if isinstance(value, np.generic) else value for value in listed]
        self.names = [*map(str, values)] if isinstance(values, Mapping) else [*map(_name, self.values)]
        self.label = label
        if not self.values:
            raise ValueError(f"The control {label!r} has no values.")
        self.start = self.checked(self.values[0] if start is None else start)

    def checked(self, value: Any) -> Any:
        for own in self.values:
            if own == value or (isinstance(own, float) and isinstance(value, float) and math.isclose(own, value)):
                return own
        raise ValueError(f"{value!r} is not among the values of {self.label!r}: {', '.join(self.names)}.")

    def shown(self, value: Any) -> str:
        return self.names[self.values.index(value)]

    def extremes(self) -> list[Any]:
        """The settings that the lab sweep combines."""
        return self.values

    def widget(self) -> Any:
        return widgets.Dropdown(options=self._options(), value=self.start, description=self.label)

    def _options(self) -> list[tuple[str, Any]]:
        return list(zip(self.names, self.values, strict=True))


class Choice(Control):
    """A drop-down list: Choice("learner", ["pocket", "least squares"])."""


class Slider(Control):
    """Slider("examples N", range(10, 201), 50). With `play`, it has buttons that step it along."""

    def __init__(
        self, label: str, values: Iterable[Any] | Mapping[str, Any], start: Any = None, *, play: bool = False
    ) -> None:
        super().__init__(label, values, start)
        self.play = play

    def extremes(self) -> list[Any]:
        return [self.values[0], self.values[-1]]

    def widget(self) -> Any:
        return widgets.SelectionSlider(options=self._options(), value=self.start, description=self.label)


class Toggle(Control):
    """A tick box: Toggle("scale the feature", True)."""

    def __init__(self, label: str, start: bool = False) -> None:
        super().__init__(label, {"off": False, "on": True}, start)

    def widget(self) -> Any:
        return widgets.Checkbox(self.start, description=self.label)


def _name(value: Any) -> str:
    return number(value, 6) if isinstance(value, int | float) and not isinstance(value, bool) else str(value)
