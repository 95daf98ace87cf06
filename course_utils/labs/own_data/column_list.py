"""A control that picks any number of columns."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from course_utils.display.controls import Control
from course_utils.labs.own_data.names import listed, short


class Columns(Control):
    """Its value is a tuple of names. `examples` are the selections that the lab sweep tries; the first is the start."""

    def __init__(self, label: str, columns: Sequence[Any], examples: Sequence[Sequence[Any]]) -> None:
        self.columns = list(columns)
        super().__init__(label, [*dict.fromkeys(map(self.checked, examples))])

    def checked(self, value: Any) -> tuple[Any, ...]:
        if isinstance(value, str) or not set(value) <= set(self.columns):
            raise ValueError(f"{self.label} must be a list of some of: {listed(self.columns)}. It is {value!r}.")
        return tuple(name for name in self.columns if name in value)

    def shown(self, value: Any) -> str:
        return "all" if len(value) == len(self.columns) else listed(map(short, value), 4) or "none"

    def widget(self) -> Any:
        options = [(short(name, 40), name) for name in self.columns]
        layout = {"grid_area": "1 / -2 / span 4"}  # beside the other four controls
        return widgets.SelectMultiple(options=options, value=self.start, description=self.label, rows=4, layout=layout)
