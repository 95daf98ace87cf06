"""The lab that draws a learner's answer in chapter 10."""

import numpy as np

from course_utils.exercises.chapters.ch10.solutions import my_gda
from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.one_idea import World
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.features import add_intercept
from course_utils.models.losses import sigmoid
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import GREEN, look


@lab(
    Phrase("Your GDA model and the correct model"),
    N=Slider(Phrase("examples N"), counts(20, 400), 200),
    share=Slider(Phrase("share of class +1"), evenly(0.1, 0.9, 0.1), 0.3),
    correlation=Slider(Phrase("correlation"), evenly(0, 0.9, 0.1), 0.6),
    presets={Phrase("equal classes"): {"share": 0.5}, Phrase("rare class"): {"share": 0.1, "correlation": 0}},
)
def discriminant_lab(yours: Function, N: int, share: float, correlation: float, seed: int) -> Frame:
    X, y = World(correlation=correlation).sample(2 * N, seed)  # its labels alternate, from +1
    positives = round(share * N)
    rows = np.r_[0 : 2 * positives : 2, 1 : 2 * (N - positives) : 2]
    X, y = X[rows], y[rows]
    X[:, 1:] += [1, 0.5]  # off the origin, so that a wrong intercept shows
    right, mine = my_gda(X[:, 1:], y), yours(X[:, 1:], y)

    data = Panel("x₁", "x₂", (-4, 6), (-3.5, 4.5), title=say("The boundary"), equal=True).classes(X[:, 1:], y)
    style = look("yours", color=GREEN)  # red is taken by the negative class
    data.boundary(right).boundary(mine, style)
    x1 = np.linspace(-4, 6, 101)
    across = add_intercept(np.column_stack([x1, 0 * x1]))
    curve = Panel("x₁", "P(y = +1 | x)", (-4, 6), (-0.05, 1.05), title=say("The probability along x₂ = 0"))
    curve.line(x1, sigmoid(across @ right), "boundary", say("correct"))
    curve.line(x1, sigmoid(across @ mine), style, say("yours"))
    verdict = say("The two models are the same.") if np.allclose(mine, right) else say("The models differ.")
    ours, theirs = (", ".join(number(float(weight)) for weight in w) for w in (right, mine))
    numbers = say("The weights should be ({right}). Yours are ({yours}).", right=ours, yours=theirs)
    return Frame(sentences(verdict, numbers), data, curve)
