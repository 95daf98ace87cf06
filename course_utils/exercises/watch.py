"""An exercise's lab, driven by the learner's function."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from course_utils.exercises.attempt import attempt, shaped_like
from course_utils.exercises.exercise import Exercise, Function
from course_utils.exercises.judge import shape_problem
from course_utils.scene.frame import Frame
from course_utils.scene.lab import Lab


class Undrawable(Exception):
    """The learner's function gave nothing that the lab could draw."""


def watched(exercise: Exercise, lab: Lab, function: Function) -> Lab:
    """Wrong numbers are drawn as they are. If there are none to draw, the lab says why and shows the right ones."""

    def yours(*arguments: Any) -> Any:
        result, want = attempt(function, arguments), attempt(exercise.solution, arguments).value
        if result.error:
            raise Undrawable(f"Your function raised {result.raised}" + (result.line and f" ({result.line})") + ".")
        if (shaped := shaped_like(result.value, want)) is None:
            raise Undrawable(shape_problem(result.value, want, arguments))
        return shaped

    def draw(**values: Any) -> Frame:
        try:
            with np.errstate(all="ignore"):
                frame = lab.draw(yours, **values)
        except Undrawable as problem:
            frame = lab.draw(exercise.solution, **values)
            for panel in frame.panels:
                panel.marks = [mark for mark in panel.marks if not mark.look.learners]
            return Frame(f"Only the right answer is drawn. {problem}", *frame.panels)
        if re.search(r"\b(nan|inf)\b", frame.sentence):
            frame.sentence = "Your numbers overflow or are undefined at this setting, so some cannot be drawn."
        return frame

    return replace(lab, draw=draw, ahead=False)
