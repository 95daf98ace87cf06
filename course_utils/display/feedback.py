"""What the learner sees under an exercise in a notebook: the verdict, and hints on request."""

from collections import Counter
from dataclasses import replace

import anywidget
import ipywidgets as widgets

from course_utils.display.feedback_html import Help, verdict_html, verdict_text
from course_utils.display.live import classed, show_live
from course_utils.display.scripts import static
from course_utils.exercises.exercise import Exercise
from course_utils.exercises.verdict import Verdict

_opened: Counter[str] = Counter()  # hints that were asked for stay open when the cell is run again


def show(exercise: Exercise, verdict: Verdict) -> None:
    feedback = Feedback(exercise, verdict)
    show_live(feedback.box, feedback.still, {}, {"exercise": exercise.name, "status": verdict.status})


class InView(anywidget.AnyWidget):
    """Shows nothing, and keeps the verdict on the screen while the outputs below it arrive."""

    _esm = static("verdict.js")


class Feedback:
    """The hints and the repair are sent from the kernel one by one, so a saved notebook holds none."""

    def __init__(self, exercise: Exercise, verdict: Verdict) -> None:
        self.exercise = exercise
        html = verdict_html(verdict)
        self.still = {"text/html": html, "text/plain": verdict_text(verdict)}
        self.help = widgets.HTML()
        self.button = widgets.Button(layout={"width": "16em"})
        self.button.on_click(self.open_next)
        self.box = classed(widgets.VBox([widgets.HTML(html), self.help, self.button, InView()]), "feedback")
        # A repair belongs to this version of the code, so each run hides it again.
        self._render(Help(exercise, _opened[exercise.name], verdict.repair))

    def open_next(self, _: object = None) -> None:
        self._render(replace(self._shown, opened=_opened[self.exercise.name]).more())

    def _render(self, shown: Help) -> None:
        self._shown, _opened[self.exercise.name] = shown, shown.opened
        self.help.value = shown.html()
        self.button.description = shown.offer()
        self.button.layout.display = None if shown.offer() else "none"
