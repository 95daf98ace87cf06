"""The lab that draws a learner's answer in chapter 12."""

import numpy as np

from course_utils.exercises.chapters.ch12.solutions import my_decomposition
from course_utils.exercises.exercise import Function
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.learning_theory.bias_variance import AT_GRID, GRID, fits, fits_panel
from course_utils.labs.overfitting.degree import target
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number


@lab(
    Phrase("Your bias² and variance beside the right ones"),
    Q=Slider(Phrase("degree Q"), range(5), 1),
    N=Slider(Phrase("examples N"), [20, 25, 30, 40, 50]),
    presets={Phrase("high bias"): {"Q": 0}, Phrase("low bias"): {"Q": 4}},
)
def decomposition_lab(yours: Function, Q: int, N: int) -> Frame:
    G, f = fits(N, 0.5, 0)[Q, :40] @ AT_GRID.T, target(GRID)
    right, mine = my_decomposition(G, f), yours(G, f)
    names = {0: say("bias²"), 1: say("variance")}
    parts = Panel("", say("mean square"), (-0.6, 1.6), (0, 0.7), title=say("The two terms"), xticks=names, width=0.7)
    parts.bars([0, 1], right, "first", say("right"), width=0.6).points([0, 1], mine, "yours", say("yours"), pin=True)
    numbers = say(
        "bias² and the variance should be {bias} and {variance}; yours are {your_bias} and {your_variance}.",
        bias=number(float(right[0])),
        variance=number(float(right[1])),
        your_bias=number(mine[0]),
        your_variance=number(mine[1]),
    )
    verdict = say("They agree.") if np.allclose(mine, right, rtol=1e-6) else say("They differ.")
    return Frame(sentences(numbers, verdict), fits_panel(G), parts)
