"""Primer C: Bayes' rule, by counting people."""

import numpy as np

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.scene.looks import GREY, RED, look

ROWS, COLUMNS = 25, 40  # of people. The sliders' steps make every count a whole number
PRIORS = np.linspace(0.1, 100, 334)


def posterior(prior: float | Array, if_ill: int, if_healthy: int) -> float | Array:
    """All in per cent."""
    return 100 * prior * if_ill / (prior * if_ill + (100 - prior) * if_healthy)


@lab(
    Phrase("What a positive test means"),
    prior=Slider(Phrase("prior P(ill), %"), range(1, 100), 1),
    if_ill=Slider(Phrase("positive if ill, %"), range(10, 101, 10), 90),
    if_healthy=Slider(Phrase("positive if healthy, %"), range(0, 101, 10), 10),
    presets={
        Phrase("finds every ill person"): {"if_ill": 100},
        Phrase("common disease"): {"prior": 10},
        Phrase("useless test"): {"prior": 20, "if_ill": 50, "if_healthy": 50},
    },
)
def bayes_lab(prior: int, if_ill: int, if_healthy: int) -> Frame:
    ill = ROWS * COLUMNS * prior // 100
    found, alarmed = ill * if_ill // 100, (ROWS * COLUMNS - ill) * if_healthy // 100
    people = Panel(xlim=(-1, COLUMNS), ylim=(-1, ROWS), title=say("1,000 people"), bare=True, width=1.3)
    groups = np.split(np.arange(ROWS * COLUMNS), [ill - found, ill, ill + alarmed])
    kinds = [
        (look("data", color=RED, marker="^", size=4.5, alpha=1, hollow=True), say("ill, negative")),
        (look("data", color=RED, marker="^", size=6.5, alpha=1), say("ill, positive")),
        (look("positive", size=5.5), say("healthy, positive")),
        (look("data", color=GREY, size=3, alpha=1), say("healthy, negative")),
    ]
    for group, (style, label) in zip(groups, kinds, strict=True):
        people.points(group % COLUMNS, ROWS - 1 - group // COLUMNS, style, label)

    now = posterior(prior, if_ill, if_healthy)
    curve = Panel(say("prior P(ill), %"), say("P(ill | positive), %"), (-3, 103), (-4, 104))
    curve.line(PRIORS, posterior(PRIORS, if_ill, if_healthy), "fit", say("posterior"))
    curve.line([0, 100], [0, 100], "guide", say("equal to the prior")).points(prior, now, "here")
    curve.handle(lambda prior: (prior, posterior(prior, if_ill, if_healthy)))

    counts = say(
        "Positive tests: {positive:,}. Ill people among them: {ill}. So P(ill | positive) = {posterior}%.",
        positive=found + alarmed,
        ill=found,
        posterior=number(round(float(now), 1), 4),
    )
    if if_ill > if_healthy:
        verdict = say("The posterior is higher than the prior, which is {prior}%.", prior=prior)
    elif if_ill < if_healthy:
        verdict = say("The posterior is lower than the prior, which is {prior}%.", prior=prior)
    else:
        verdict = say("The posterior equals the prior: the result and the disease are independent.")
    return Frame(sentences(counts, verdict), people, curve)
