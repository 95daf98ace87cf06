"""What the two schemes cost, by counting."""

import numpy as np

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.locale.numbers import number
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import look

CLASSES = np.arange(2, 101)
WEIGHTS = 65  # of one fit to the digits
K_TICKS = (2, 5, 10, 20, 50, 100)


@lab(
    Phrase("Work and storage"),
    K=Slider(Phrase("classes K"), counts(2, 100), 10),
    N=Slider(Phrase("examples N"), counts(200, 100_000), 1000),
    p=Slider(Phrase("cost exponent p"), evenly(0.5, 3, 0.25), 2),
    setup=Slider(Phrase("set-up work per fit"), [0, *counts(10, 10_000)], 100),
    presets={
        Phrase("cubic"): {"p": 3, "setup": 0},
        Phrase("linear"): {"p": 1, "setup": 0},
        Phrase("many small fits"): {"p": 1, "K": 100},
    },
)
def cost_lab(K: int, N: int, p: float, setup: int) -> Frame:
    fits = {"OVA": CLASSES, "OVO": CLASSES * (CLASSES - 1) // 2}
    rows = {"OVA": np.full(len(CLASSES), N), "OVO": 2 * N / CLASSES}
    curves = {name: fits[name] * (rows[name] ** float(p) + setup) / (N**p + setup) for name in fits}
    at = K - 2

    def axes(title: str, ylabel: str, ylim: tuple[float, float]) -> Panel:
        return Panel(say("classes K"), ylabel, (1.85, 108), ylim, title=title, xlog=True, ylog=True, xticks=K_TICKS)

    work = axes(say("Work to train"), say("work (one OVA fit = 1)"), (0.02, 1e4))
    storage = axes(say("Storage"), say("weights ({count} for each fit)", count=WEIGHTS), (40, 6e5))
    for name, style in (Phrase("OVA"), look("fifth", width=2.2)), (Phrase("OVO"), look("fourth", dashes=())):
        for panel, values in (work, curves[name]), (storage, WEIGHTS * fits[name]):
            panel.vline(K).line(CLASSES, values, style, name).points(K, values[at], look(style, size=9))
    work.handle(lambda K: (K, curves["OVO"][K - 2]))
    storage.handle(lambda K: (K, WEIGHTS * fits["OVO"][K - 2]))

    spent = {name: curves[name][at] for name in fits}
    sentence = sentences(
        say("OVA makes {K} fits to {N:,} examples each.", K=K, N=N),
        say_n(
            "OVO makes {n:,} fit to {rows:,.0f} examples.",
            "OVO makes {n:,} fits to {rows:,.0f} examples.",
            fits["OVO"][at],
            rows=rows["OVO"][at],
        ),
        say(
            "OVO does {ratio} times OVA's work ({work} against {K}), and stores {ovo:,} weights against {ova:,}.",
            ratio=number(spent["OVO"] / spent["OVA"]),
            work=number(spent["OVO"]),
            K=K,
            ovo=WEIGHTS * fits["OVO"][at],
            ova=WEIGHTS * K,
        ),
    )
    return Frame(sentence, work, storage, work=spent, curves=curves)
