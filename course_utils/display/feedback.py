"""What the learner sees under an exercise: the verdict, and hints on request."""

import re
from collections import Counter
from collections.abc import Sequence
from html import escape

import anywidget
import ipywidgets as widgets

from course_utils.display.live import classed, show_live
from course_utils.display.scripts import static
from course_utils.display.source import readable
from course_utils.exercises.exercise import Exercise
from course_utils.exercises.verdict import Verdict
from course_utils.locale import Phrase, say

# The sign and the word carry the verdict. Colour only repeats it, and text keeps the theme's own.
HEADINGS = {
    "passed": (Phrase("✓ Passed."), "#009E73"),
    "wrong": (Phrase("✗ Not yet."), "#D55E00"),
    "not attempted": (Phrase("○ Not attempted."), "#8A929B"),
}
MOST_LINES = 20  # of what the function printed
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
        self.exercise, self.repair = exercise, verdict.repair
        self.repair_open = False  # it belongs to this version of the code, so each run hides it again
        heading, color = HEADINGS[verdict.status]
        blocks = _blocks(verdict)
        html = _note(str(heading), verdict.message, blocks, color)
        text = "\n".join([f"{heading} {verdict.message}", *(part for block in blocks for part in block if part)])
        self.still = {"text/html": html, "text/plain": text}
        self.help = widgets.HTML()
        self.button = widgets.Button(layout={"width": "16em"})
        self.button.on_click(self.open_next)
        self.box = classed(widgets.VBox([widgets.HTML(html), self.help, self.button, InView()]), "feedback")
        self._render()

    @property
    def _repair_is_next(self) -> bool:
        return bool(self.repair) and not self.repair_open and _opened[self.exercise.name] >= len(self.exercise.hints)

    def open_next(self, _: object = None) -> None:
        if self._repair_is_next:
            self.repair_open = True
        else:
            _opened[self.exercise.name] += 1
        self._render()

    def _render(self) -> None:
        hints, opened = self.exercise.hints, _opened[self.exercise.name]
        notes = [_note(say("Hint {k}.", k=k), str(hint)) for k, hint in enumerate(hints[:opened], 1)]
        if self.repair_open:
            notes.append(_note(say("A repair."), say("With this change, your code passes."), [("", self.repair)]))
        if opened > len(hints):
            notes.append(_note(say("A worked solution."), "", [("", readable(self.exercise.solution))]))
        self.help.value = "".join(notes)
        self.button.layout.display = "none" if opened > len(hints) and not self._repair_is_next else None
        if opened < len(hints):
            self.button.description = say("Show hint {k} of {count}", k=opened + 1, count=len(hints))
        else:
            self.button.description = say("Show my code repaired") if self._repair_is_next else say("Show a solution")


def _blocks(verdict: Verdict) -> list[tuple[str, str]]:
    """What stands under the message: each a caption, and text in a fixed font."""
    lines = verdict.printed.rstrip().splitlines()
    printed = "\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES))
    blocks = [
        (say("Your line {number}:", number=verdict.number), verdict.line),
        (say("A test that fails:"), verdict.evidence),
        (say("Your function printed this on the first test input:"), printed),
    ]
    return [(caption, text) for caption, text in blocks if text]


def _note(heading: str, message: str, blocks: Sequence[tuple[str, str]] = (), color: str = "#56B4E9") -> str:
    text = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(message))
    below = "".join(
        f'<div style="margin-top: 0.5em; opacity: 0.75">{escape(caption)}</div>'
        f'<pre style="margin: 0; line-height: 1.35; overflow-x: auto">{escape(code)}</pre>'
        for caption, code in blocks
    )
    style = f"border-left: 4px solid {color}; padding: 0.3em 0.8em; margin: 0.3em 0; line-height: 1.5; font-size: 14px"
    return f'<div style="{style}"><b>{heading}</b> {text}{below}</div>'
