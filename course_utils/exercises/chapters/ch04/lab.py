"""The lab that draws a learner's answer in chapter 04."""

import numpy as np

from course_utils.exercises.chapters.ch04.solutions import my_log_likelihood
from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.likelihood import SLOPES, slope_problem
from course_utils.locale import Phrase, say
from course_utils.locale.numbers import number
from course_utils.scene.controls import evenly
from course_utils.scene.looks import look


@lab(
    Phrase("Your log-likelihood and the correct one"),
    slope=Slider(Phrase("slope w"), evenly(0.5, 2.5, 0.02), 1.3),
    sigma=Slider(Phrase("assumed noise σ"), evenly(0.5, 3, 0.1), 1.5),
    presets={Phrase("true values"): {"slope": 1.5, "sigma": 1}, Phrase("too steep"): {"slope": 1.9}},
)
def log_likelihood_lab(yours: Function, slope: float, sigma: float) -> Frame:
    x, y = slope_problem(20, 0)
    slopes, sigmas = SLOPES[::10], np.geomspace(0.5, 3, 12)
    ylabel = say("log-likelihood ℓ")
    by_slope = Panel(say("slope w"), ylabel, (0.5, 2.5), (-100, 10), title=say("As the slope changes"))
    by_sigma = Panel(say("assumed noise σ"), ylabel, (0.5, 3), (-100, 10), title=say("As σ changes"))
    by_slope.vline(slope).handle(lambda slope: (slope, 0))
    by_sigma.vline(sigma).handle(lambda sigma: (sigma, 0))
    here = []
    for function, style, label in (
        (my_log_likelihood, look("fit", width=4, size=10), say("correct")),
        (yours, look("yours", width=2), say("yours")),
    ):
        settings = [(slope, sigma), *((w, sigma) for w in slopes), *((slope, size) for size in sigmas)]
        value, *values = (float(function(x[:, None], y, np.array([w]), size)) for w, size in settings)
        by_slope.line(slopes, values[: len(slopes)], style, label).points(slope, value, style, pin=True)
        by_sigma.line(sigmas, values[len(slopes) :], style, label).points(sigma, value, style, pin=True)
        here.append(number(value, 4))
    sentence = say("For these 20 examples, ℓ should be {right}; yours is {yours}.", right=here[0], yours=here[1])
    return Frame(sentence, by_slope, by_sigma)
