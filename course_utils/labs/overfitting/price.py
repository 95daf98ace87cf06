"""How many columns a polynomial transform makes, and the memory that they fill."""

import math

import numpy as np

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.locale.numbers import number
from course_utils.scene.controls import counts
from course_utils.scene.looks import look

DEGREES = range(1, 51)
LAPTOP = 16e9  # bytes
UNITS = (
    Phrase("{size} bytes"),
    Phrase("{size} kB"),
    Phrase("{size} MB"),
    Phrase("{size} GB"),
    Phrase("{size} TB"),
    Phrase("{size} PB"),
)


def memory(size: float) -> str:
    step = int(math.log10(size) // 3)
    if step >= len(UNITS):
        return str(UNITS[0]).format(size=number(size, 2))
    return str(UNITS[step]).format(size=number(size / 1000**step))


@lab(
    Phrase("The number of columns"),
    Q=Slider(Phrase("degree Q"), DEGREES, 5),
    d=Slider(Phrase("features d"), sorted({*counts(1, 100), 7, 9, 64}), 6),
    N=Slider(Phrase("examples N"), counts(100, 100_000), 1000),
    presets={
        Phrase("two features, Q = 50"): {"Q": 50, "d": 2},
        Phrase("64 pixels, Q = 3"): {"Q": 3, "d": 64},
        Phrase("30 features, Q = 30"): {"Q": 30, "d": 30},
    },
)
def columns_lab(Q: int, d: int, N: int) -> Frame:
    D = math.comb(Q + d, d)
    columns = np.array([float(math.comb(q + d, d)) for q in DEGREES])
    ticks = [1, 2, 5, 10, 20, 50]

    left = Panel(
        say("degree Q"), say("columns D"), (1, 50), (1, 1e12), title=say("Columns"), xlog=True, ylog=True, xticks=ticks
    )
    left.hline(N, "truth", say("D = N")).line(DEGREES, columns, "fit", say("your d")).points(Q, D, "here", pin=True)
    sizes = {1000.0**k: str(UNITS[k]).format(size=1) for k in range(1, 6)}
    right = Panel(
        say("degree Q"),
        "",
        (1, 50),
        (1e3, 1e16),
        title=say("Memory for Z"),
        xlog=True,
        ylog=True,
        xticks=ticks,
        yticks=sizes,
    )
    right.hline(LAPTOP, look("guide", width=2), say("a 16 GB laptop")).line(
        DEGREES, 8 * N * columns, "fit", say("8ND bytes")
    )
    right.points(Q, 8 * N * D, "here", say("your Q"), pin=True)
    left.handle(lambda Q: (Q, min(columns[Q - 1], 1e12)))
    right.handle(lambda Q: (Q, min(8 * N * columns[Q - 1], 1e16)))

    shown = f"{D:,}" if D < 10**9 else number(float(D), 2)
    sentence = sentences(
        say_n(
            "Degree {Q} in {n} feature makes {D} columns.",
            "Degree {Q} in {n} features makes {D} columns.",
            d,
            Q=Q,
            D=shown,
        ),
        say("With {N:,} rows, Z needs {memory}.", N=N, memory=memory(8.0 * N * D)),
        say("There are enough weights to fit every example exactly, including its noise.")
        if D >= N
        else say("There are {ratio} examples for each weight.", ratio=number(N / D, 2 if N > 1.1 * D else 4)),
    )
    return Frame(sentence, left, right, columns=D, size=8 * N * D)
