"""The lab that draws a learner's answer in chapter 02."""

import numpy as np

from course_utils.exercises.chapters.ch02.solutions import my_step
from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Slider, Toggle, lab
from course_utils.labs.bowl import Bowl
from course_utils.labs.descent import MOST_STEPS, car_problem, descent_panels
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.locale.numbers import number
from course_utils.scene.controls import decades
from course_utils.scene.looks import look


@lab(
    Phrase("Your descent beside the correct one"),
    lr=Slider(Phrase("learning rate η"), decades(0.01, 2), 0.4),
    steps=Slider(Phrase("steps"), range(1, MOST_STEPS + 1), 20),
    scaled=Toggle(Phrase("standardise the feature")),
    presets={Phrase("short steps"): {"lr": 0.05}, Phrase("long steps"): {"lr": 0.8}},
)
def step_lab(yours: Function, lr: float, steps: int, scaled: bool) -> Frame:
    X, y = car_problem(392, scaled)
    bowl = Bowl(X, y)
    right, mine = paths = np.zeros((2, steps + 1, 2))
    for path, step in zip(paths, (my_step, yours), strict=True):
        for k in range(steps):
            path[k + 1] = step(X, y, path[k], lr)
    weights, costs = descent_panels(bowl)
    for path, style, label in (
        (right, look("path", size=7), say("correct steps")),
        (mine, look("yours", size=5, width=1.4), say("your steps")),
    ):
        weights.trail(path[:, 0], path[:, 1], style)
        costs.trail(range(len(path)), bowl.excess(path), style, label)
    bowl.mark_minimum(weights.points(0, 0, "start", say("start")))
    verdict = say("The two paths are the same.") if np.allclose(mine, right) else say("The two paths differ.")
    ours, theirs = (number(float(bowl.lowest + bowl.excess(path[-1]))) for path in paths)
    numbers = say_n(
        "After {n} step the cost should be {right}; yours is {yours}.",
        "After {n} steps the cost should be {right}; yours is {yours}.",
        steps,
        right=ours,
        yours=theirs,
    )
    return Frame(sentences(verdict, numbers), weights, costs)
