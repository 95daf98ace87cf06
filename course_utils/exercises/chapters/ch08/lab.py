"""The lab that draws a learner's answer in chapter 08."""

import numpy as np

from course_utils.exercises.chapters.ch08.solutions import my_circle
from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Slider, lab
from course_utils.labs.transform.conics import plane, plane_features
from course_utils.locale import Phrase, say
from course_utils.locale.numbers import number
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look


@lab(
    Phrase("Your circle beside the correct one"),
    a=Slider(Phrase("centre a"), evenly(-1.5, 1.5, 0.1), 0.8),
    b=Slider(Phrase("centre b"), evenly(-1.5, 1.5, 0.1), 0.4),
    r=Slider(Phrase("radius r"), evenly(0.3, 2, 0.1), 1.4),
    presets={Phrase("at the origin"): {"a": 0, "b": 0, "r": 1}, Phrase("in a corner"): {"a": -1.4, "b": 1.2, "r": 0.7}},
)
def circle_weights_lab(yours: Function, a: float, b: float, r: float) -> Frame:
    right, mine = (plane_features() @ f(a, b, r) for f in (my_circle, yours))
    panel = plane(say("x-space")).region(mine, look("yours", fill=0.15), say("your score > 0"))
    panel.contour(right, 0, "fit", say("correct circle")).contour(mine, 0, "yours", say("your curve"))
    towards = -np.sign(a) or 1  # the middle of the picture, so that the radius's handle stays inside
    panel.handle(lambda a, b: (a, b)).handle(lambda r: (a + towards * r, b)).points(a, b, "best")
    differ = np.mean(np.sign(right) != np.sign(mine))
    if np.allclose(right, mine):
        sentence = say("Your weights give the correct circle, and the score is positive inside it.")
    elif differ == 0:
        sentence = say("Your scores have the correct signs in this picture, but not the correct values.")
    else:
        sentence = say(
            "Your scores differ from the correct ones. They have the wrong sign on {percent}% of the picture.",
            percent=number(100 * differ, 2),
        )
    return Frame(sentence, panel)
