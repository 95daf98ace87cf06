"""The lab that draws a learner's answer in chapter 03."""

import numpy as np

from course_utils.exercises.chapters.ch03.solutions import my_errors
from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Slider, lab
from course_utils.labs.learning_curves import IN, MOST_FEATURES, OUT, curves_panel, simulated
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look


@lab(
    Phrase("Your formulas and the simulation"),
    d=Slider(Phrase("features d"), range(1, MOST_FEATURES + 1), 5),
    sigma=Slider(Phrase("noise σ"), evenly(0.2, 0.6, 0.05), 0.5),
    presets={Phrase("one feature"): {"d": 1}, Phrase("little noise"): {"sigma": 0.3}},
)
def errors_lab(yours: Function, d: int, sigma: float) -> Frame:
    sizes = range(d + 1, 83)
    mine, right = (np.array([errors(d, N, sigma) for N in sizes]) for errors in (yours, my_errors))
    panel = curves_panel(sigma, "σ²")
    for column, (kind, style, name) in enumerate([("in", "E_in", IN), ("same", "E_out", OUT)]):
        panel.points(*simulated(kind, d, sigma, 0), look(style, size=6.5), say("{error}: simulated", error=name))
        panel.line(sizes, mine[:, column], look(style, width=1.8, learners=True), say("{error}: yours", error=name))
    same = np.allclose(mine, right)
    verdict = say("Your curves are the right ones.") if same else say("Your curves differ from the right ones.")
    (E_in, E_out), (right_in, right_out) = mine[sizes.index(20)], right[sizes.index(20)]
    numbers = say(
        "At N = 20 the errors should be {right_in} and {right_out}; yours are {E_in} and {E_out}.",
        right_in=number(right_in),
        right_out=number(right_out),
        E_in=number(E_in),
        E_out=number(E_out),
    )
    return Frame(sentences(verdict, numbers), panel)
