"""An axis: where a value falls along it, and which values are labelled."""

import math
from dataclasses import dataclass
from itertools import count

import numpy as np

from course_utils.locale.numbers import exponent_of, number
from course_utils.models.checks import Array

Limits = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    label: str
    limits: Limits
    log: bool
    ticks: tuple[tuple[float, str | None], ...] | None  # None: chosen here. A name of None: the number itself

    @property
    def named(self) -> bool:
        return any(name is not None for _, name in self.ticks or ())

    def fractions(self, values: Array) -> Array:
        """0 at its first limit and 1 at its second. On a log axis, 0 and less lie far below."""
        low, high = map(math.log, self.limits) if self.log else self.limits
        return ((np.log(np.maximum(values, 1e-300)) if self.log else values) - low) / (high - low)


def labelled(axis: Axis, most: int, letters: float) -> list[tuple[float, str]]:
    """Each tick's fraction and label: at most `most` intervals, and fewer if the axis has not `letters` enough."""
    if axis.ticks is None:
        low, high = sorted(axis.limits)
        for intervals in range(most, 0, -1):
            powers = _powers(low, high, intervals) if axis.log else []
            values = powers or _steps(low, high, intervals)
            names = _power_names(powers) if powers else _step_names(values)
            if len(values) <= 3 or (max(map(len, names)) + 1.5) / letters <= _closest(axis, values):
                break
        if len(values) == 3 and max(map(len, names)) / letters > _closest(axis, values):
            values, names = values[::2], names[::2]
    else:
        values = [value for value, _ in axis.ticks]
        names = [number(value, 6) if name is None else name for value, name in axis.ticks]
    places = axis.fractions(np.array(values, dtype=float)).tolist()
    return [(place, name) for place, name in zip(places, names, strict=True) if -1e-6 <= place <= 1 + 1e-6]


def _steps(low: float, high: float, intervals: int) -> list[float]:
    """Multiples of the smallest round step that makes no more than so many intervals."""
    least = (high - low) / intervals
    power = 10.0 ** math.floor(math.log10(least))
    step = next(size * power for size in (1, 2, 2.5, 5, 10) if size * power >= least * (1 - 1e-9))
    return [k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _powers(low: float, high: float, intervals: int) -> list[float]:
    """Powers of ten, with 2 and 5 between them on a short axis. None at all if fewer than two would show."""
    first, last = math.log10(low), math.log10(high)
    stride = next(k for k in count(1) if (last - first) / k <= intervals + 1e-9)
    sizes = (1, 2, 5) if last - first <= min(2, intervals / 2) else (1,)
    values = [
        size * 10.0**k for k in range(math.floor(first), math.ceil(last) + 1) if k % stride == 0 for size in sizes
    ]
    shown = [value for value in values if low * (1 - 1e-9) <= value <= high * (1 + 1e-9)]
    return shown if len(shown) > 1 else []


def _power_names(values: list[float]) -> list[str]:
    """If one needs an exponent, all get one."""
    if values[0] >= 1e-4 and values[-1] < 1e6:
        return [*map(number, values)]
    parts = (f"{value:.0e}".split("e") for value in values)
    return [f"{size}×10{exponent_of(int(power))}".removeprefix("1×") for size, power in parts]


def _step_names(values: list[float]) -> list[str]:
    """With as many digits as it takes for each label to be its tick's value. Whole ones are written out."""
    if values and all(abs(value) < 1e12 and value.is_integer() for value in values):
        return [f"{value:z,.0f}".replace("-", "−") for value in values]
    gap = min(np.diff(values), default=math.inf)
    exact = (d for d in range(6, 16) if all(abs(float(f"{value:.{d - 1}e}") - value) < gap / 100 for value in values))
    digits = next(exact, 16)
    return [number(value, digits) for value in values]


def _closest(axis: Axis, values: list[float]) -> float:
    return float(np.abs(np.diff(axis.fractions(np.array(values)))).min())
