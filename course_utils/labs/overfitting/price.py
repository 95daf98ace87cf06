"""How many columns a polynomial transform makes, and the memory that they fill."""

import math

import numpy as np

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale.numbers import counted, number
from course_utils.scene.controls import counts
from course_utils.scene.looks import look

DEGREES = range(1, 51)
LAPTOP = 16e9  # bytes
UNITS = ("bytes", "kB", "MB", "GB", "TB", "PB")


def memory(size: float) -> str:
    step = int(math.log10(size) // 3)
    return f"{number(size / 1000**step)} {UNITS[step]}" if step < len(UNITS) else f"{number(size, 2)} bytes"


@lab(
    "The price in columns",
    Q=Slider("degree Q", DEGREES, 5),
    d=Slider("features d", sorted({*counts(1, 100), 7, 9, 64}), 6),
    N=Slider("examples N", counts(100, 100_000), 1000),
    presets={
        "two features, Q = 50": {"Q": 50, "d": 2},
        "64 pixels, Q = 3": {"Q": 3, "d": 64},
        "30 features, Q = 30": {"Q": 30, "d": 30},
    },
)
def columns_lab(Q: int, d: int, N: int) -> Frame:
    D = math.comb(Q + d, d)
    columns = np.array([float(math.comb(q + d, d)) for q in DEGREES])
    ticks = [1, 2, 5, 10, 20, 50]

    left = Panel("degree Q", "columns D", (1, 50), (1, 1e12), title="Columns", xlog=True, ylog=True, xticks=ticks)
    left.hline(N, "truth", "as many as examples").line(DEGREES, columns, "fit", "your d").points(Q, D, "here", pin=True)
    sizes = {1000.0**k: f"1 {UNITS[k]}" for k in range(1, 6)}
    right = Panel(
        "degree Q", "", (1, 50), (1e3, 1e16), title="Memory for Z", xlog=True, ylog=True, xticks=ticks, yticks=sizes
    )
    right.hline(LAPTOP, look("guide", width=2), "a 16 GB laptop").line(DEGREES, 8 * N * columns, "fit", "8ND bytes")
    right.points(Q, 8 * N * D, "here", "your Q", pin=True)

    verdict = (
        "There are enough weights to fit every example exactly, noise and all."
        if D >= N
        else f"That leaves {number(N / D, 2)} examples for each weight."
    )
    shown = f"{D:,}" if D < 10**9 else number(float(D), 2)
    sentence = (
        f"Degree {Q} in {counted(d, 'feature')} makes {shown} columns. "
        f"With {N:,} rows, Z takes {memory(8.0 * N * D)}. {verdict}"
    )
    return Frame(sentence, left, right, columns=D, size=8 * N * D)
