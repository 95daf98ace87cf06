"""The lab that draws a learner's answer in chapter 05."""

import numpy as np

from course_utils.exercises.chapters.ch05.solutions import my_gradient
from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Slider, lab
from course_utils.labs.logistic import cloud_panels, costs_along, two_clouds
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.locale.numbers import number
from course_utils.scene.controls import decades, evenly
from course_utils.scene.looks import look

MOST_STEPS = 40


@lab(
    Phrase("Descent with your gradient"),
    lr=Slider(Phrase("learning rate η"), decades(0.01, 3), 0.5),
    steps=Slider(Phrase("steps"), range(1, MOST_STEPS + 1), 20),
    overlap=Slider(Phrase("overlap"), evenly(0.2, 2, 0.1), 1),
    presets={Phrase("first step"): {"steps": 1}, Phrase("long steps"): {"lr": 2, "steps": MOST_STEPS}},
)
def gradient_lab(yours: Function, lr: float, steps: int, overlap: float) -> Frame:
    X, y = two_clouds(100, overlap, 0)
    right, mine = np.zeros((2, steps + 1, 3))
    plane, curve = cloud_panels(say("Where p = ½"), MOST_STEPS)
    plane.classes(X[:, 1:], y)
    ends = []
    for path, gradient, style, label in (
        (right, my_gradient, look("second", dashes=(), width=4), say("correct")),
        (mine, yours, look("yours"), say("yours")),
    ):
        for step in range(steps):
            path[step + 1] = path[step] - lr * gradient(X, y, path[step])
        costs = costs_along(path, X, y)
        plane.boundary(path[-1], style)
        curve.line(range(steps + 1), costs, style, label).points(steps, costs[-1], style, pin=True)
        ends.append(number(costs[-1]))
    verdict = say("The two descents are the same.") if np.allclose(mine, right) else say("The two descents differ.")
    numbers = say_n(
        "After {n} step the cost should be {right}; yours is {yours}.",
        "After {n} steps the cost should be {right}; yours is {yours}.",
        steps,
        right=ends[0],
        yours=ends[1],
    )
    return Frame(sentences(verdict, numbers), plane, curve)
