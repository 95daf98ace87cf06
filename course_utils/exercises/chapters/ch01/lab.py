"""The lab that draws a learner's answer in chapter 01."""

import numpy as np

from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.regression import cars, cars_with_line
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.features import add_intercept
from course_utils.models.losses import SQUARED
from course_utils.scene.controls import evenly

TOP = 200  # of the cost axis


@lab(
    Phrase("Your cost beside the correct one"),
    w0=Slider(Phrase("intercept w₀"), evenly(30, 50, 0.5), 40),
    w1=Slider(Phrase("slope w₁"), evenly(-0.3, 0, 0.005), -0.1),
    presets={Phrase("best"): {"w1": -0.16}, Phrase("too steep"): {"w1": -0.25}},
)
def cost_lab(yours: Function, w0: float, w1: float) -> Frame:
    x, y = cars()
    X, slopes = add_intercept(x), np.linspace(-0.3, 0, 61)
    right, mine = SQUARED.cost(X, y, [w0, w1]), float(yours(X, y, np.array([w0, w1])))
    costs = Panel(say("slope w₁ (mpg per hp)"), say("cost J"), (-0.3, 0), (0, TOP), title=say("The cost of each slope"))
    costs.line(slopes, [SQUARED.cost(X, y, [w0, slope]) for slope in slopes], "fit", say("correct cost")).vline(w1)
    tried = [yours(X, y, np.array([w0, slope])) for slope in slopes[::4]]
    costs.points(slopes[::4], tried, "yours", say("your cost"), pin=True).handle(lambda w1: (w1, 0.9 * TOP))
    line = cars_with_line(w0, w1).handle(lambda w0: (55, w0 + 55 * w1))
    if np.isclose(mine, right):
        verdict = say("They agree.")
    elif abs(mine / right - 1) < 0.01:
        verdict = say("They differ by less than 1%.")
    else:
        verdict = say("Yours is {ratio} times the correct one.", ratio=number(mine / right))
    numbers = say(
        "For this line J = {right}, and your function gives {yours}.", right=number(right), yours=number(mine)
    )
    return Frame(sentences(numbers, verdict), line, costs)
