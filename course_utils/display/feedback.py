"""What the learner sees under an exercise: the verdict, hints on request, and a lab."""

import re
from collections import Counter
from html import escape

import ipywidgets as widgets

from course_utils.display.live import classed, show_live
from course_utils.display.source import readable
from course_utils.exercises.exercise import Exercise
from course_utils.exercises.judge import Verdict

# The sign and the word carry the verdict. Colour only repeats it, and text keeps the theme's own.
HEADINGS = {
    "passed": ("✓ Passed.", "#009E73"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "not attempted": ("○ Not attempted.", "#8A929B"),
}
_opened: Counter[str] = Counter()  # hints that were asked for stay open when the cell is run again


def show(exercise: Exercise, verdict: Verdict) -> None:
    feedback = Feedback(exercise, verdict)
    show_live(feedback.box, feedback.still, {}, {"exercise": exercise.name, "status": verdict.status})


class Feedback:
    """The hints are sent from the kernel one by one, so a saved notebook holds none."""

    def __init__(self, exercise: Exercise, verdict: Verdict) -> None:
        self.exercise = exercise
        heading, color = HEADINGS[verdict.status]
        html = _note(heading, verdict.message, verdict.evidence, color)
        self.still = {"text/html": html, "text/plain": f"{heading} {verdict.message}\n{verdict.evidence}".strip()}
        self.help = widgets.HTML()
        self.button = widgets.Button(layout={"width": "14em"})
        self.button.on_click(self.open_next)
        self.box = classed(widgets.VBox([widgets.HTML(html), self.help, self.button]), "feedback")
        self._render()

    def open_next(self, _: object = None) -> None:
        _opened[self.exercise.name] += 1
        self._render()

    def _render(self) -> None:
        hints, opened = self.exercise.hints, _opened[self.exercise.name]
        notes = [_note(f"Hint {k}.", hint) for k, hint in enumerate(hints[:opened], 1)]
        if opened > len(hints):
            notes.append(_note("A worked solution.", "", readable(self.exercise.solution)))
            self.button.layout.display = "none"
        self.help.value = "".join(notes)
        self.button.description = (
            f"Show hint {opened + 1} of {len(hints)}" if opened < len(hints) else "Show a solution"
        )


def _note(heading: str, message: str, code: str = "", color: str = "#56B4E9") -> str:
    text = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(message))
    block = code and f'<pre style="margin: 0.5em 0 0; line-height: 1.35; overflow-x: auto">{escape(code)}</pre>'
    style = f"border-left: 4px solid {color}; padding: 0.3em 0.8em; margin: 0.3em 0; line-height: 1.5; font-size: 14px"
    return f'<div style="{style}"><b>{heading}</b> {text}{block}</div>'
