"""A drill in a notebook. The answer and the working stay in the kernel until they are asked for."""

import re
from html import escape
from typing import Any

import anywidget
import traitlets

from course_utils.display.live import show_live
from course_utils.display.scripts import module, static
from course_utils.exercises.drills.problem import Drill, Problem
from course_utils.locale import Phrase, say

# The sign and the word carry the verdict. Colour only repeats it.
HEADINGS = {"passed": Phrase("✓ Correct."), "wrong": Phrase("✗ Not yet."), "unread": Phrase("○ Not checked.")}


class DrillWidget(anywidget.AnyWidget):
    _esm = module("drill.js")
    _css = static("drill.css")
    words = traitlets.Dict().tag(sync=True)
    statement = traitlets.Unicode().tag(sync=True)  # these three are HTML
    verdict = traitlets.Unicode().tag(sync=True)
    working = traitlets.Unicode().tag(sync=True)

    def __init__(self, drill: Drill, problem: Problem) -> None:
        words = {
            "answer": say("Your answer"),
            "check": say("Check"),
            "working": say("Show the working"),
            "new": say("New numbers"),
            "silent": say("Python has not answered. If it is not busy, run this cell again."),
        }
        super().__init__(words=words, statement=statement(drill, problem))
        self.drill, self.problem = drill, problem
        self.on_msg(self._reply)

    def _reply(self, _: object, request: dict[str, Any], buffers: object) -> None:
        if request["action"] == "check":
            status, message = self.problem.judge(request["text"])
            self.verdict = f'<p class="hml-drill-{status}"><b>{HEADINGS[status]}</b> {_html(message)}</p>'
        elif request["action"] == "working":
            steps = "".join(
                f"<li>{_html(why)}<br><b>{_html(formula)}</b></li>" for why, formula in self.problem.working
            )
            self.working = (
                f"<ol>{steps}</ol><p>{_html(say('The answer is {result}.', result=self.problem.result()))}</p>"
            )
        else:
            while (problem := self.drill.problem()).data() == self.problem.data():
                pass
            with self.hold_sync():
                self.problem, self.statement, self.verdict, self.working = (
                    problem,
                    statement(self.drill, problem),
                    "",
                    "",
                )
        self.send({"done": request["action"]})


def show(drill: Drill, seed: int | None) -> None:
    """The saved half has fixed numbers, so that a lesson is stored the same on every run."""
    example = drill.problem(seed or 0)
    remedy = say("To type an answer and to get new numbers, choose Run > Run All Cells in JupyterLab.")
    still = {
        "text/plain": "\n".join([_title(drill), example.task, *example.data(), example.request(), remedy]),
        "text/html": f"<div>{statement(drill, example)}<p><i>{_html(remedy)}</i></p></div>",
    }
    show_live(DrillWidget(drill, drill.problem(seed)), still, {}, {"drill": drill.name})


def statement(drill: Drill, problem: Problem) -> str:
    data = " ".join(
        f'<span style="display: inline-block; margin-right: 2em">{_html(line)}</span>' for line in problem.data()
    )
    parts = f"<b>{_html(_title(drill))}</b>", _html(problem.task), f"<b>{data}</b>", _html(problem.request())
    return "".join(f"<p>{part}</p>" for part in parts)


def _title(drill: Drill) -> str:
    return say("Drill: {title}", title=drill.title)


def _html(text: str) -> str:
    return re.sub(r"(?<=\bE)_(in|out)\b", r"<sub>\1</sub>", escape(text))
