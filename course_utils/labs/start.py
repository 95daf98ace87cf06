"""Chapter 00: the learning diagram, and regression as classification."""

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.scene.controls import counts
from course_utils.scene.looks import look

COLDEST, WARMEST = 8.0, 28.0
HOURS = np.linspace(0, 24, 721)
BIN_COUNTS = counts(2, 60)


def learning_diagram() -> Frame:
    """Training set → learning algorithm → hypothesis."""
    panel = Panel(xlim=(0, 18), ylim=(0, 7.4), bare=True, width=2)
    boxes = [
        (2.7, 5.6, say("training set"), say("392 cars, with their mpg"), "data"),
        (9, 5.6, say("learning algorithm"), say("chooses one hypothesis"), "second"),
        (15.3, 5.6, say("hypothesis set"), say("all straight lines"), "data"),
        (2.7, 1.6, say("new input x"), say("150 horsepower"), "data"),
        (9, 1.6, say("hypothesis h"), say("one straight line"), "fit"),
        (15.3, 1.6, say("prediction h(x)"), say("about 16 mpg"), "data"),
    ]
    for x, y, name, example, style in boxes:
        panel.polygon(x + 2.35 * np.array([-1, 1, 1, -1]), y + np.array([-1, -1, 1, 1]), look(style, fill=0.16))
        panel.text(x, y + 0.35, name, size=20, halo=False).text(x, y - 0.4, example, size=15, halo=False)
    for arrow in [
        (5.2, 5.6, 6.5, 5.6),
        (12.8, 5.6, 11.5, 5.6),
        (9, 4.45, 9, 2.75),
        (5.2, 1.6, 6.5, 1.6),
        (11.5, 1.6, 12.8, 1.6),
    ]:
        panel.arrow(*arrow, look("note", width=2.2))
    return Frame(
        say("The learning algorithm uses the training set to choose one hypothesis, which then predicts."), panel
    )


def temperature(hour: Array) -> Array:
    angle = 2 * np.pi * (hour - 9) / 24
    return 18 + 8.5 * np.sin(angle) - 1.5 * np.cos(2 * angle + 1)


def bin_centre(degrees: Array, K: int | Array) -> Array:
    width = (WARMEST - COLDEST) / K
    return COLDEST + width * (np.floor((degrees - COLDEST) / width) + 0.5)


@lab(
    Phrase("Cutting a number into classes"),
    K=Slider(Phrase("classes K"), BIN_COUNTS, 4),
    N=Slider(Phrase("examples N"), counts(5, 500), 50),
    presets={
        Phrase("cold or warm"): {"K": 2},
        Phrase("almost the curve"): {"K": 40, "N": 500},
        Phrase("too few examples"): {"K": 40, "N": 10},
    },
)
def bins_lab(K: int, N: int, seed: int) -> Frame:
    hours = np.sort(streams(seed, 1)[0].uniform(0, 24, N))
    nearest = hours[np.searchsorted((hours[1:] + hours[:-1]) / 2, HOURS)]
    truth = temperature(HOURS)
    steps = bin_centre(temperature(nearest), np.array(BIN_COUNTS)[:, None])  # one staircase for each K
    errors = np.sqrt(np.mean((steps - truth) ** 2, axis=1))
    now = BIN_COUNTS.index(K)

    day = Panel(
        say("hour of the day"),
        say("temperature (°C)"),
        (0, 24),
        (COLDEST, WARMEST),
        xticks=range(0, 25, 6),
        yticks=range(8, 29, 5),
    )
    edges = np.linspace(COLDEST, WARMEST, K + 1)[1:-1]
    day.segments(0, edges, 24, edges, look("contour", width=0.7), say("bin edges"))
    day.line(HOURS, truth, look("truth", width=1.2), say("true curve")).points(
        [], [], look("data", size=6), say("examples")
    )
    day.points(hours, temperature(hours), look("data", size=6 if N <= 100 else 3))  # a crowd would hide the steps
    day.line(HOURS, steps[now], look("fit", width=2), say("classifier"))
    by_K = Panel(
        say("classes K"),
        say("RMSE (°C)"),
        (1.8, 66),
        (0.05, 12),
        xlog=True,
        ylog=True,
        yticks=[0.1, 0.3, 1, 3, 10],
    )
    by_K.line(BIN_COUNTS, errors, "E_out", say("RMSE at each K")).points(K, errors[now], "here", say("your K"))
    by_K.handle(lambda K: (K, errors[now]))

    from_gaps = np.sqrt(np.mean((temperature(nearest) - truth) ** 2))
    from_bins = np.sqrt(np.mean((bin_centre(truth, K) - truth) ** 2))
    result = say(
        "With {K} classes, each {width} °C wide, the RMSE between the steps and the true curve is {error} °C.",
        K=K,
        width=number((WARMEST - COLDEST) / K, 2),
        error=number(errors[now], 2),
    )
    if from_bins > from_gaps:
        cause = say("The error comes mainly from the width of the bins.")
    else:
        cause = say("The error comes mainly from the gaps between the examples.")
    return Frame(sentences(result, cause), day, by_K, error=errors[now])
