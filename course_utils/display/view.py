"""A lab on the screen: its widgets, and what happens when one moves."""

import asyncio
from collections.abc import Callable
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from traitlets import Unicode

from course_utils.display import fonts
from course_utils.display.background import HEIGHT
from course_utils.display.lab import Lab, Values
from course_utils.display.live import classed, close_all, show_live
from course_utils.display.painter import DRAWING

REST = 0.25  # seconds without a move, after which the quick picture is replaced by the fine one
CSS = files(__package__).joinpath("lab.css").read_text(encoding="utf-8")


class Picture(widgets.Image):
    """An image whose tooltip is its text alternative. The front end crashes on a tooltip without a description."""

    description = Unicode("").tag(sync=True)


class LabView:
    def __init__(self, lab: Lab, preset: str | None = None) -> None:
        self.lab, self.preset = lab, preset
        values = lab.values(preset)
        self.frame = lab.frame(preset)  # a failure here fails the cell, and so the tests
        self.still = self.frame.still(self._settings(values))
        self.seed = values.get("seed", 0) if lab.random else 0
        self.timer: asyncio.TimerHandle | None = None
        self.links: list[Any] = []
        self.applying = False

        self.inputs = {name: control.widget() for name, control in lab.controls.items()}
        for name, widget in self.inputs.items():
            widget.value = values[name]
            widget.observe(self.refresh, "value")
        self.buttons = {name: self._button(name, lambda name=name: self.apply(name)) for name in lab.presets}
        if lab.random:
            self.buttons["New sample"] = classed(self._button("New sample", self.resample), "action")
        self.buttons["Reset"] = classed(self._button("Reset", lambda: self.apply(self.preset)), "action")

        width = self.still[1]["image/png"]["width"]
        self.picture = classed(Picture(value=self.frame.fine(), width=width, height=HEIGHT), "picture")
        self.picture.tooltip = self.frame.sentence
        self.sentence = classed(widgets.HTML(_status(self.frame.sentence)), "sentence")
        self.notice = widgets.HTML(escape(fonts.notice()))
        rows = [
            classed(widgets.HTML(f"<style>{CSS}</style>"), "style"),
            classed(widgets.HBox(list(self.buttons.values())), "buttons"),
            classed(widgets.GridBox([self._row(name) for name in self.inputs]), "controls"),
            self.picture,
            self.sentence,
        ]
        self.box = classed(widgets.VBox([*rows, self.notice]), "lab")

    def show(self) -> None:
        data, metadata = self.still
        text = f"Lab: {self.lab.title}. Run this cell in JupyterLab to move its controls."
        show_live(self.box, {**data, "text/plain": text}, metadata, {"lab": self.lab.title}, self.close)

    def close(self) -> None:
        self._cancel()
        for widget in (*self.links, self.box):
            close_all(widget)

    def apply(self, preset: str | None) -> None:
        """Move every control at once, and draw once."""
        values = self.lab.values(preset)
        self.seed, self.applying = values["seed"] if self.lab.random else 0, True
        try:
            for name, widget in self.inputs.items():
                widget.value = values[name]
        finally:
            self.applying = False
        self.refresh()

    def resample(self) -> None:
        self.seed += 1
        self.refresh()

    def refresh(self, _: object = None) -> None:
        if self.applying:
            return
        with DRAWING:
            self._cancel()
            values = {name: widget.value for name, widget in self.inputs.items()}
            try:
                self.frame = self.lab.frame(**values, **({"seed": self.seed} if self.lab.random else {}))
                self._put(self.frame.quick(), "jpeg")
            except Exception as error:  # a callback's traceback would go to a log that nobody reads
                self.box.add_class("hml-failed")
                self.sentence.value = _status(f"The lab failed at this setting. {type(error).__name__}: {error}")
                return
            self.box.remove_class("hml-failed")
            self.sentence.value = _status(self.frame.sentence)
            self.notice.value = self.notice.value or escape(fonts.notice())
            try:
                self.timer = asyncio.get_running_loop().call_later(REST, self.settle)
            except RuntimeError:  # no event loop, so nothing can be put off
                self.settle()

    def settle(self) -> None:
        with DRAWING:
            self._put(self.frame.fine(), "png")

    def _put(self, image: bytes, kind: str) -> None:
        with self.picture.hold_sync():
            self.picture.format, self.picture.value, self.picture.tooltip = kind, image, self.frame.sentence

    def _cancel(self) -> None:
        if self.timer:
            self.timer.cancel()

    def _button(self, name: str, action: Callable[..., None]) -> Any:
        button = widgets.Button(description=name)
        button.on_click(lambda _: action())
        return button

    def _row(self, name: str) -> Any:
        control, widget = self.lab.controls[name], self.inputs[name]
        if not getattr(control, "play", False):
            return widget
        play = widgets.Play(value=widget.index, max=len(control.values) - 1, interval=200, show_repeat=False)
        self.links.append(widgets.jslink((widget, "index"), (play, "value")))
        return classed(widgets.HBox([widget, play]), "playing")

    def _settings(self, values: Values) -> str:
        shown = "; ".join(
            f"{control.label}: {control.shown(values[name])}" for name, control in self.lab.controls.items()
        )
        return f"A still picture: run the cell for the live lab. {shown}."


def _status(sentence: str) -> str:
    return f'<div role="status">{escape(sentence)}</div>'
