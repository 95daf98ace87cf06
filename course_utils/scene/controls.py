"""The controls of a lab. Each has a finite list of values, so that every setting reads well and can be tested."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from course_utils.locale import Phrase, listed, say
from course_utils.locale.numbers import number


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
    """`values` is a list, or a mapping from what the learner reads to what the lab receives.

    A screen knows a value only by its place in that list.
    """

    kind = "choice"

    def __init__(self, label: str, values: Iterable[Any] | Mapping[str, Any], start: Any = None) -> None:
        given = list(values.values() if isinstance(values, Mapping) else values)
        self.values = [value.item() if isinstance(value, np.generic) else value for value in given]
        self.label, self._names = label, list(values) if isinstance(values, Mapping) else None
        if not self.values:
            raise ValueError(say("The control '{label}' has no values.", label=label))
        self.start = self.checked(self.values[0] if start is None else start)

    @property
    def names(self) -> list[str]:
        return [*map(_name, self.values)] if self._names is None else [*map(str, self._names)]

    def checked(self, value: Any) -> Any:
        if value in self.values:
            return self.values[self.values.index(value)]
        for own in self.values:
            if isinstance(own, float) and isinstance(value, float) and math.isclose(own, value):
                return own
        fields = {"value": value, "label": self.label, "names": listed(self.names)}
        raise ValueError(say("{value!r} is not among the values of '{label}': {names}.", **fields))

    def place(self, value: Any) -> Any:
        return self.values.index(value)

    def at(self, place: Any) -> Any:
        return self.values[place]

    def shown(self, value: Any) -> str:
        return self.names[self.place(value)]

    def extremes(self) -> list[Any]:
        """The settings that the lab sweep combines."""
        return self.values

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "label": str(self.label), "names": self.names}


class Choice(Control):
    """A drop-down list: Choice("learner", ["pocket", "least squares"])."""


class Slider(Control):
    """Slider("examples N", range(10, 201), 50). With `play`, it has a button that steps it along."""

    kind = "slider"

    def __init__(
        self, label: str, values: Iterable[Any] | Mapping[str, Any], start: Any = None, *, play: bool = False
    ) -> None:
        super().__init__(label, values, start)
        self.play = play

    def extremes(self) -> list[Any]:
        return [self.values[0], self.values[-1]]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"play": bool(self.play)}


class Toggle(Control):
    """A tick box: Toggle("scale the feature", True)."""

    kind = "toggle"

    def __init__(self, label: str, start: bool = False) -> None:
        super().__init__(label, {Phrase("off"): False, Phrase("on"): True}, start)


class Several(Control):
    """Tick boxes for any number of `options`, which map a name to what it stands for. Its value is a tuple of those.

    Its `values` are only `examples`, which the lab sweep tries. The first is the start.
    """

    kind = "several"

    def __init__(self, label: str, options: Mapping[str, Any], examples: Sequence[Sequence[Any]]) -> None:
        self.label, self.options, self._options = label, list(options.values()), list(options)
        super().__init__(label, [*dict.fromkeys(map(self.checked, examples))])

    @property
    def names(self) -> list[str]:
        return [*map(str, self._options)]

    def checked(self, value: Any) -> tuple[Any, ...]:
        if isinstance(value, str) or not set(value) <= set(self.options):
            fields = {"label": self.label, "names": _first(self.names, 8), "value": value}
            raise ValueError(say("{label} must be a list of some of: {names}. It is {value!r}.", **fields))
        return tuple(option for option in self.options if option in value)

    def place(self, value: Any) -> list[int]:
        return [*map(self.options.index, value)]

    def at(self, place: list[int]) -> tuple[Any, ...]:
        return tuple(self.options[k] for k in place)

    def shown(self, value: Any) -> str:
        if len(value) == len(self.options):
            return say("all")
        return _first([self.names[k] for k in self.place(value)], 4) or say("none")


def _first(names: list[str], most: int) -> str:
    return listed([*names[:most], "…" * (len(names) > most)])


def _name(value: Any) -> str:
    return number(value, 6) if isinstance(value, int | float) and not isinstance(value, bool) else str(value)
