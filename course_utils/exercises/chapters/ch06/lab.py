"""The lab that draws a learner's answer in chapter 06."""

import numpy as np

from course_utils.exercises.chapters.ch06.solutions import my_pass
from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.three_models import banded_square, mistakes_along, square_panel
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look

MOST_PASSES = 8
LAB_ROWS = 30


@lab(
    Phrase("Your perceptron and the correct one"),
    passes=Slider(Phrase("passes"), range(1, MOST_PASSES + 1), 4),
    margin=Slider(Phrase("margin"), evenly(0, 0.5, 0.02), 0.04),
    presets={Phrase("one pass"): {"passes": 1}, Phrase("wide margin"): {"margin": 0.5}},
)
def pass_lab(yours: Function, passes: int, margin: float, seed: int) -> Frame:
    X, y = banded_square(LAB_ROWS, 0, margin, seed)
    plane = square_panel(say("The boundary after the last pass")).classes(X[:, 1:], y)
    title = say("Mistakes after each pass")
    # Translators: a pass visits every example once.
    curve = Panel(say("pass"), say("mistakes"), (0, MOST_PASSES), (-1, LAB_ROWS + 1), title=title)
    paths = []
    for one_pass, style, label in (
        (my_pass, look("third", dashes=(), width=4.5, size=11), say("correct")),
        (yours, look("yours", width=2), say("yours")),
    ):
        path = np.zeros((passes + 1, 3))
        for k in range(passes):
            path[k + 1] = one_pass(X, y, path[k])
        plane.boundary(path[-1], style)
        curve.trail(range(passes + 1), mistakes_along(path, X, y), style, label)
        paths.append(path)
    right, mine = (int(mistakes_along(path[-1], X, y)) for path in paths)
    verdict = say("The two paths are the same.") if np.allclose(paths[0], paths[1]) else say("The two paths differ.")
    numbers = say_n(
        "After {n} pass, PLA misclassifies {right} of the {rows} examples. Your function misclassifies {yours}.",
        "After {n} passes, PLA misclassifies {right} of the {rows} examples. Your function misclassifies {yours}.",
        passes,
        right=right,
        rows=LAB_ROWS,
        yours=mine,
    )
    return Frame(sentences(verdict, numbers), plane, curve)
