"""Chapter 03: the same experiment on many training sets, and the mean of its two errors."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import look

TRUTH = np.array([0.5, 1.5])
LINES, LINES_DRAWN = 300, 40

TRIALS, TRIALS_DRAWN = 1000, 200
MOST_FEATURES = 10
SIZES = [2, 4, 6, 8, 11, 13, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80]
SPARE = 5  # with fresh inputs E_out has a finite variance, and so a steady average, only from N = d + 5 on
TOP = 0.8  # of the error axes

IN, OUT = "Eᵢₙ", "Eₒᵤₜ"


@lab(
    Phrase("Many training sets, one target function"),
    N=Slider(Phrase("examples N"), counts(2, 200), 10),
    sigma=Slider(Phrase("noise σ"), evenly(0.1, 1.5, 0.1), 0.5),
    presets={
        Phrase("five examples"): {"N": 5},
        Phrase("a hundred"): {"N": 100},
        Phrase("twice the noise"): {"sigma": 1},
        Phrase("two examples"): {"N": 2},
    },
)
def many_fits_lab(N: int, sigma: float, seed: int) -> Frame:
    inputs, noise = streams(seed, 2)
    x = inputs.uniform(-1, 1, (N, LINES)).T  # one training set per row
    y = TRUTH[0] + TRUTH[1] * x + sigma * noise.normal(size=(N, LINES)).T
    centred = x - x.mean(axis=1, keepdims=True)
    w1 = (centred * y).sum(axis=1) / (centred**2).sum(axis=1)
    w0 = y.mean(axis=1) - w1 * x.mean(axis=1)
    E_in = ((w0[:, None] + w1[:, None] * x - y) ** 2).mean(axis=1)
    E_out = sigma**2 + (w0 - TRUTH[0]) ** 2 + (w1 - TRUTH[1]) ** 2 / 3  # exact: x has mean 0, and x² has mean 1/3

    ends = np.array([-1.0, 1.0])
    heights = w0[:LINES_DRAWN, None] + w1[:LINES_DRAWN, None] * ends
    lines = Panel("x", "y", (-1, 1), (-3, 4), title=say("Lines fitted to {count} training sets", count=LINES_DRAWN))
    lines.line(ends, heights[1:], look("many fits", alpha=0.35), say("other fits"))
    lines.points(x[0], y[0], look("data", alpha=0.8), say("first training set"), pin=True)
    lines.line(ends, heights[0], look("here", width=2.6), say("first fit"))
    lines.line(ends, TRUTH[0] + TRUTH[1] * ends, look("truth", width=2.4), say("true line"))

    across, up = E_in / sigma**2, E_out / sigma**2
    title = say("The errors of {count} fits", count=LINES)
    errors = Panel(f"{IN} ÷ σ²", f"{OUT} ÷ σ²", (-0.05, 2.5), (0.75, 3), title=title)
    errors.hline(1, "guide", "σ²").vline(1, "guide")
    errors.points(across[1:], up[1:], look("first", size=3.6, alpha=0.4), say("other fits"), pin=True)
    errors.points(across[0], up[0], "here", say("first fit"), pin=True)
    errors.points(across.mean(), up.mean(), "best", say("mean"), pin=True)

    smaller = (E_in < E_out).mean()
    sentence = sentences(
        say("The true line has Eₒᵤₜ = σ² = {variance}.", variance=number(sigma**2)),
        say(
            "On average, the fitted lines have Eᵢₙ = {E_in:.3f} and Eₒᵤₜ = {E_out}.",
            E_in=E_in.mean(),
            E_out=number(E_out.mean()),
        ),
        say("For {share:.0%} of the fits, Eᵢₙ is below Eₒᵤₜ.", share=1 if smaller == 1 else min(smaller, 0.99)),
    )
    return Frame(sentence, lines, errors, x=x, y=y, w=np.column_stack([w0, w1]), E_in=E_in, E_out=E_out)


def projection_picture() -> Frame:
    """The hat matrix as a projection: of the labels on the left, and of the noise alone on the right."""
    origin, truth, fit, labels = (1.3, 1.2), (4.3, 2.5), (7.2, 1.5), (7.2, 6.0)

    def plane(title: str, tail: tuple[float, float]) -> Panel:
        panel = Panel("", "", (0, 10.6), (-0.2, 7), title=title, bare=True)
        panel.polygon([0, 8.4, 10.6, 2.2], [0, 0, 3.4, 3.4], look("data", fill=0.12))
        rise = 0.6 * (tail[1] - fit[1]) / (fit[0] - tail[0])  # the right angle rests on the arrow from `tail`
        panel.line([6.6, 6.6, 7.2], [1.5 + rise, 2.1 + rise, 2.1], look("note", width=1))
        panel.text(4.3, 0.35, say("column space: all vectors Xw"), look("data"), size=16, halo=False)
        return panel.points(*origin, look("note", size=5)).text(*origin, "0", at="left", size=17, halo=False)

    left = plane(say("H projects y onto the column space"), origin)
    left.arrow(*origin, *labels, look("note", width=2.2)).text(*labels, "y", at="above", size=18)
    left.arrow(*origin, *fit, "fit").text(*fit, "ŷ = Hy", "fit", at="right", size=18, halo=False)
    left.arrow(*fit, *labels, look("E_out", dashes=())).text(7.2, 4.3, "(I − H)y", "E_out", at="right", size=18)

    right = plane(say("H splits the noise into two parts"), truth)
    right.arrow(*origin, *truth, "truth").text(3.9, 2.75, "Xw*", at="left", size=18, halo=False)
    right.arrow(*truth, *labels, look("note", width=2.2)).text(5.6, 4.4, say("noise ε"), at="left", size=18)
    right.arrow(*truth, *fit, "fit").text(5.3, 1.6, "Hε", "fit", size=18, halo=False)
    right.arrow(*fit, *labels, look("E_out", dashes=())).text(7.2, 4.3, "(I − H)ε", "E_out", at="right", size=18)
    right.text(*labels, "y", at="above", size=18).text(*fit, "ŷ", "fit", at="right", size=18, halo=False)
    sentence = say(
        "The fitted values ŷ are the point of the column space that is nearest to y. "
        "They differ from Xw* by Hε, the part of the noise that lies in the column space."
    )
    return Frame(sentence, left, right)


def data_sets(seed: int) -> tuple[Array, Array]:
    """Design matrices and noise of size 1, one per trial. A smaller problem takes the first rows and columns."""
    inputs, noise = streams(seed, 2)
    X = inputs.normal(size=(TRIALS, SIZES[-1], MOST_FEATURES + 1))
    X[..., 0] = 1
    return X, noise.normal(size=(TRIALS, SIZES[-1], 1))


def nested_fits(gram: Array, D: int) -> tuple[Array, Array]:
    """The squared lengths of the residuals and of the weights, for the fits on the first 1, 2, …, D columns of X.

    `gram` is [X y]ᵀ[X y], with the trials on its last axis. Gauss-Jordan elimination solves the normal equation. After
    j columns, the last row holds the weights of the fit on those, and its corner the sum of squared residuals.
    """
    table, residuals, weights = gram.copy(), np.empty((D, TRIALS)), np.empty((D, TRIALS))
    for j in range(D):
        for k in range(j + 1, len(table)):
            multiple = table[k, j] / table[j, j]
            table[k] -= multiple * table[j]
            table[k, j] = multiple
        residuals[j], weights[j] = table[-1, -1], (table[-1, : j + 1] ** 2).sum(axis=0)
    return residuals, weights


@lru_cache(maxsize=8)
def experiments(seed: int) -> dict[int, dict[str, Array]]:
    """For each N, the errors of every fit, by trial and by d, when σ = 1.

    The true weights are zero: any others would be added to each fit and leave its residuals as they are. Another σ
    multiplies every residual by σ. Each E_out is that fit's exact mean over all new examples.
    """
    rows = np.concatenate(data_sets(seed), axis=-1)
    found, gram = {}, np.zeros((rows.shape[-1], rows.shape[-1], TRIALS))
    for before, N in pairwise([0, *SIZES]):
        added = rows[:, before:N]
        gram += np.moveaxis(added.mT.copy() @ added, 0, -1)
        residuals, weights = nested_fits(gram, min(N, MOST_FEATURES + 1))  # no more weights than examples
        residuals[N - 1 :] = 0  # N weights fit N examples exactly; the rest is rounding
        found[N] = {"in": residuals.T / N, "same": 1 + (gram[-1, -1] - residuals).T / N, "fresh": 1 + weights.T}
    return found


def simulated(kind: str, d: int, sigma: float, seed: int) -> tuple[Array, Array]:
    """The sizes at which this kind of error can be averaged, and its mean at each."""
    sizes = [N for N in SIZES if d + (SPARE if kind == "fresh" else 1) <= N]
    return np.array(sizes), sigma**2 * np.array([experiments(seed)[N][kind][:, d].mean() for N in sizes])


def theory(kind: str, d: int, N: float | Array, sigma: float) -> float | Array:
    """The mean of E_in ("in"), or of E_out at the "same" inputs or at "fresh" Gaussian ones, for which N > d + 2."""
    if kind == "fresh":
        return sigma**2 * (1 + 1 / N) * (N - 2) / (N - d - 2)
    return sigma**2 * (1 + (d + 1) / N * (1 if kind == "same" else -1))


def curves_panel(sigma: float, label: str = "") -> Panel:
    panel = Panel(
        say("examples N"), say("mean squared error"), (0, 82), (0, TOP), title=say("The learning curves"), width=2
    )
    return panel.hline(sigma**2, "guide", label)


@lab(
    Phrase("Learning curves"),
    d=Slider(Phrase("features d"), range(1, MOST_FEATURES + 1), 5),
    N=Slider(Phrase("examples N"), [N for N in SIZES if N > MOST_FEATURES], 20),
    sigma=Slider(Phrase("noise σ"), evenly(0.2, 0.6, 0.05), 0.5),
    inputs=Choice(Phrase("test on"), {Phrase("the same inputs"): "same", Phrase("fresh inputs"): "fresh"}),
    presets={
        Phrase("one feature"): {"d": 1},
        Phrase("half the noise"): {"sigma": 0.25},
        Phrase("fresh inputs"): {"inputs": "fresh"},
        Phrase("a perfect fit"): {"d": 10, "N": 11},
    },
)
def learning_curve_lab(d: int, N: int, sigma: float, inputs: str, seed: int) -> Frame:
    E_in, E_out = (sigma**2 * experiments(seed)[N][kind][:, d] for kind in ("in", inputs))
    steady = inputs == "same" or d + SPARE <= N

    curves = curves_panel(sigma).vline(N, look("contour", width=1.4)).handle(lambda N: (N, sigma**2))
    spread = Panel("", "", (-0.6, 1.6), (0, TOP), title=say("Single fits at this N"), xticks={0: IN, 1: OUT})
    spread.hline(sigma**2, "guide", "σ²")
    jitter = np.linspace(-0.3, 0.3, TRIALS_DRAWN)
    for place, (kind, errors, style, name) in enumerate([("in", E_in, "E_in", IN), (inputs, E_out, "E_out", OUT)]):
        sizes = np.geomspace(d + (2.2 if kind == "fresh" else 1), 82, 120)
        curves.line(sizes, theory(kind, d, sizes, sigma), look(style, width=1.8), say("{error}: theory", error=name))
        curves.points(*simulated(kind, d, sigma, seed), look(style, size=6), say("{error}: simulated", error=name))
        drawn = errors[:TRIALS_DRAWN]
        spread.points(place + jitter, drawn, look(style, size=3, alpha=0.45), pin=True, actual=(place, drawn))
        ends = np.array([-0.42, 0.42] if kind == "in" or steady else [])
        spread.line(place + ends, errors.mean() + 0 * ends, "boundary", say("mean"))

    fields = {"weights": d + 1, "N": N, "fits": TRIALS, "E_in": E_in.mean(), "in_theory": theory("in", d, N, sigma)}
    if steady:
        averages = say(
            "With {weights} weights and {N} examples, the means over {fits:,} fits are Eᵢₙ = {E_in:.3f} "
            "(theory {in_theory:.3f}) and Eₒᵤₜ = {E_out:.3f} (theory {out_theory:.3f}).",
            E_out=E_out.mean(),
            out_theory=theory(inputs, d, N, sigma),
            **fields,
        )
        shown = round(float(E_out.mean()), 3) - round(float(E_in.mean()), 3)  # so that the numbers shown add up
        gap = say("The gap is {gap:.3f}, and σ² is {variance}.", gap=shown, variance=number(sigma**2))
        sentence = sentences(averages, gap)
    else:
        average = say(
            "With {weights} weights and {N} examples, the mean over {fits:,} fits is Eᵢₙ = {E_in:.3f} "
            "(theory {in_theory:.3f}).",
            **fields,
        )
        wild = say(
            "Eₒᵤₜ varies too much for a reliable mean. Half of its values are above {median}, "
            "and the largest is {worst}.",
            median=number(float(np.median(E_out)), 2),
            worst=number(E_out.max(), 2),
        )
        if d + 2 < N:
            mean = say("Its expectation is {mean:.2f}.", mean=theory(inputs, d, N, sigma))
        else:
            mean = say("Its expectation is infinite.")
        sentence = sentences(average, wild, mean)
    return Frame(sentence, curves, spread, E_in=E_in, E_out=E_out)
