"""The lab that draws a learner's answer in chapter 09."""

import numpy as np

from course_utils.exercises.chapters.ch09.solutions import my_ridge
from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.overfitting.degree import AT_GRID, GRID, TOP, curve_panel, sample
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.features import legendre_features


@lab(
    Phrase("Your ridge fit and the correct fit"),
    lam=Slider(Phrase("penalty λ"), [1e-4, 0.001, 0.01, 0.1, 0.3, 1, 3, 10, 100, 1000], 1),
    Q=Slider(Phrase("degree Q"), range(1, TOP + 1), 12),
    presets={Phrase("light"): {"lam": 0.001}, Phrase("heavy"): {"lam": 1000}},
)
def ridge_lab(yours: Function, lam: float, Q: int) -> Frame:
    x, y = sample(20, 0.3, 0)
    Z = legendre_features(x, Q)
    right, mine = my_ridge(Z, y, lam), yours(Z, y, lam)
    curves = curve_panel(x, y)
    weights = Panel(
        "j", say("weight wⱼ"), (-0.5, TOP + 0.5), (-1.5, 1.5), title=say("The weights"), xticks=range(0, TOP + 1, 3)
    )
    for w, style, label in (right, "fit", say("correct")), (mine, "yours", say("yours")):
        curves.line(GRID, AT_GRID[:, : Q + 1] @ w, style, label)
        weights.points(range(Q + 1), w, style, label, pin=True)
    verdict = say("The two fits are the same.") if np.allclose(mine, right, atol=1e-6) else say("The fits differ.")
    ours, theirs = (number(float(np.linalg.norm(w[1:]))) for w in (right, mine))
    numbers = say("The penalised weights should have the norm {right}. Yours have {yours}.", right=ours, yours=theirs)
    intercepts = say(
        "The intercept should be {right}. Yours is {yours}.", right=number(right[0]), yours=number(mine[0])
    )
    return Frame(sentences(verdict, numbers, intercepts), curves, weights)
