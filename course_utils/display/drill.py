"""A drill in a notebook. The answer and the working stay in the kernel until they are asked for."""

import json
import re
from html import escape

import traitlets

from course_utils.display.channel import Answering
from course_utils.display.live import show_live
from course_utils.display.scripts import module, static
from course_utils.exercises.drills.problem import Drill, Problem
from course_utils.locale import Phrase, say

# The sign and the word carry the verdict. Colour only repeats it.
HEADINGS = {"passed": Phrase("✓ Correct."), "wrong": Phrase("✗ Not yet."), "unread": Phrase("○ Not checked.")}


class DrillWidget(Answering):
    _esm = module("drill.js")
    _css = static("drill.css")
    words = traitlets.Dict().tag(sync=True)
    statement = traitlets.Unicode().tag(sync=True)  # HTML

    def __init__(self, drill: Drill, problem: Problem) -> None:
        words = {
            "answer": say("Your answer"),
            "check": say("Check"),
            "working": say("Show the working"),
            "new": say("New numbers"),
            "silent": say("Python has not answered. If it is not busy, choose Run > Run All Cells."),
        }
        super().__init__(words=words, statement=statement(drill, problem))
        self.drill, self.problem = drill, problem

    def answer(self, request: dict[str, str]) -> str:
        """The parts that change, as HTML by name."""
        if request["action"] == "check":
            status, message = self.problem.judge(request["text"])
            return json.dumps(
                {"verdict": f'<p class="hml-drill-{status}"><b>{HEADINGS[status]}</b> {_html(message)}</p>'}
            )
        if request["action"] == "working":
            steps = "".join(f"<li>{_html(why)}<br><b>{_html(step)}</b></li>" for why, step in self.problem.working)
            result = say("The answer is {result}.", result=self.problem.result())
            return json.dumps({"working": f"<ol>{steps}</ol><p>{_html(result)}</p>"})
        while (problem := self.drill.problem()).data() == self.problem.data():
            pass
        self.problem, self.statement = problem, statement(self.drill, problem)
        return json.dumps({"statement": self.statement, "verdict": "", "working": ""})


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
