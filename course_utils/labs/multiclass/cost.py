"""What the two schemes cost, by counting."""

import numpy as np

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale.numbers import counted, number
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import look

CLASSES = np.arange(2, 101)
WEIGHTS = 65  # of one fit to the digits
K_TICKS = (2, 5, 10, 20, 50, 100)


@lab(
    "Work and storage",
    K=Slider("classes K", counts(2, 100), 10),
    N=Slider("examples N", counts(200, 100_000), 1000),
    p=Slider("cost exponent p", evenly(0.5, 3, 0.25), 2),
    setup=Slider("set-up work per fit", [0, *counts(10, 10_000)], 100),
    presets={
        "cubic": {"p": 3, "setup": 0},
        "linear": {"p": 1, "setup": 0},
        "many small fits": {"p": 1, "K": 100},
    },
)
def cost_lab(K: int, N: int, p: float, setup: int) -> Frame:
    fits = {"OVA": CLASSES, "OVO": CLASSES * (CLASSES - 1) // 2}
    rows = {"OVA": np.full(len(CLASSES), N), "OVO": 2 * N / CLASSES}
    curves = {name: fits[name] * (rows[name] ** float(p) + setup) / (N**p + setup) for name in fits}
    at = K - 2

    def axes(title: str, ylabel: str, ylim: tuple[float, float]) -> Panel:
        return Panel("classes K", ylabel, (1.85, 108), ylim, title=title, xlog=True, ylog=True, xticks=K_TICKS)

    work = axes("Work to train", "work (a fit to N rows = 1)", (0.02, 1e4))
    storage = axes("Storage", f"weights ({WEIGHTS} for each fit)", (40, 6e5))
    for name, style in ("OVA", look("fifth", width=2.2)), ("OVO", look("fourth", dashes=())):
        for panel, values in (work, curves[name]), (storage, WEIGHTS * fits[name]):
            panel.vline(K).line(CLASSES, values, style, name).points(K, values[at], look(style, size=9))

    spent = {name: curves[name][at] for name in fits}
    sentence = (
        f"OVA makes {K} fits to {N:,} rows each; OVO makes {counted(fits['OVO'][at], 'fit')} to "
        f"{rows['OVO'][at]:,.0f} rows. OVO does {number(spent['OVO'] / spent['OVA'])} times OVA's work "
        f"({number(spent['OVO'])} against {K}), "
        f"and stores {WEIGHTS * fits['OVO'][at]:,} weights against {WEIGHTS * K:,}."
    )
    return Frame(sentence, work, storage, work=spent, curves=curves)
