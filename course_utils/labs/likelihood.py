"""Chapter 04: where Gaussian noise comes from, its likelihood, and what outliers do to it."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from course_utils.datasets.random import streams
from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.locale.numbers import exponent_of, number
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.regression import least_squares
from course_utils.models.robust import least_absolute
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import look

SUMS, COUNTS = 10_000, counts(1, 100)
QUARTILE = 0.6745  # half of a standard bell lies within this distance of 0
TAIL = 0.02275  # and this share of it lies above 2

TRUE_SLOPE, BELLS = 1.5, 5
SLOPES = np.linspace(0.5, 2.5, 201)

EXAMPLES = 40
TRUE_LINE = np.array([2.0, 1.0])


def bell(z: Array, sigma: float = 1) -> Array:
    return np.exp(-(z**2) / (2 * sigma**2)) / (np.sqrt(2 * np.pi) * sigma)


@lru_cache(maxsize=8)
def sums(shape: str, seed: int) -> dict[int, Array]:
    """Sums of so many effects, rescaled to variance 1. Wild ones have no variance: their quartiles are the bell's."""
    effect: Callable[[Array], Array] = {
        "coin flip": lambda u: 2.0 * (u >= 0.5) - 1,
        "flat": lambda u: np.sqrt(12) * (u - 0.5),
        "lopsided": lambda u: -np.log(1 - u) - 1,  # exponential
        "wild": lambda u: QUARTILE * np.tan(np.pi * (u - 0.5)),  # Cauchy
    }[shape]
    rng = streams(seed, 1)[0]
    totals = enumerate(accumulate(effect(rng.random(SUMS)) for _ in range(COUNTS[-1])), 1)
    return {count: total / (count if shape == "wild" else np.sqrt(count)) for count, total in totals if count in COUNTS}


def histogram(title: str, xlabel: str, shape: str, count: int, seed: int, style: str, label: str) -> Panel:
    """Coin flips add up to a few separate values, each of which gets a bar. Its height is its share ÷ their spacing."""
    step, first = (2 / np.sqrt(count), -np.sqrt(count)) if shape == "coin flip" else (0.2, -4.1)
    centres = first + step * np.arange(count + 1 if shape == "coin flip" else 42)
    tally, _ = np.histogram(sums(shape, seed)[count], len(centres), (first - step / 2, centres[-1] + step / 2))
    panel = Panel(xlabel, say("density"), (-4, 4), (0, 1), title=title)
    return panel.bars(centres, tally / SUMS / step, look(style, fill=0.6), label, width=0.18)


@lab(
    Phrase("Sums of random effects"),
    count=Slider(Phrase("effects added"), COUNTS, 2),
    shape=Choice(Phrase("shape of each"), [Phrase("lopsided"), Phrase("flat"), Phrase("coin flip"), Phrase("wild")]),
    presets={
        Phrase("two flat"): {"shape": "flat"},
        Phrase("30 coin flips"): {"shape": "coin flip", "count": 30},
        Phrase("100 lopsided"): {"count": 100},
        Phrase("100 wild"): {"shape": "wild", "count": 100},
    },
)
def summed_effects_lab(count: int, shape: str, seed: int) -> Frame:
    totals, grid = sums(shape, seed)[count], np.linspace(-4, 4, 161)
    one = histogram(
        say("One effect"), say("value of the effect"), shape, 1, seed, "data", say("{count:,} effects", count=SUMS)
    )
    many = histogram(
        say("Their sum"), say("sum, rescaled"), shape, count, seed, "first", say("{count:,} sums", count=SUMS)
    )
    many.line(grid, bell(grid), look("truth", width=2.2), say("Gaussian"))
    below, above = (totals < -2).mean(), (totals > 2).mean()
    sentence = sentences(
        say_n(
            "With {n} effect, {below:.1%} of the sums are below −2 and {above:.1%} are above 2.",
            "With {n} effects, {below:.1%} of the sums are below −2 and {above:.1%} are above 2.",
            count,
            below=below,
            above=above,
        ),
        say("A Gaussian has {share:.1%} in each of these tails.", share=TAIL),
        say("The largest absolute value of a sum is {distance}.", distance=number(np.abs(totals).max(), 2)),
    )
    return Frame(sentence, one, many, totals=totals, below=below, above=above)


def slope_problem(N: int, seed: int) -> tuple[Array, Array]:
    """A line through the origin, with noise of size 1. The first inputs are evenly spaced, to leave room for bells."""
    noise, inputs = streams(seed, 2)
    x = inputs.uniform(0, 5, N)
    x[:BELLS] = np.linspace(0.4, 4.4, BELLS)
    return x, TRUE_SLOPE * x + noise.normal(size=N)


def log_likelihood_panel() -> Panel:
    return Panel(say("slope w"), "ℓ ÷ N", (SLOPES[0], SLOPES[-1]), (-6, 0), title=say("Log-likelihood"))


def comparison(log_ratio: float) -> str:
    """The highest likelihood against the learner's. Their ratio may be far beyond the range of a float."""
    power = log_ratio / np.log(10)
    if log_ratio < 0.1:
        return say("The likelihood there is about the same as for your line.")
    if power < 6:
        return say("The likelihood there is {ratio} times that of your line.", ratio=number(10**power, 2))
    ratio = f"10{exponent_of(round(power))}"
    return say("The likelihood there is about {ratio} times that of your line.", ratio=ratio)


@lab(
    Phrase("The likelihood of a line"),
    slope=Slider(Phrase("slope w"), evenly(0.5, 2.5, 0.02), 1.1),
    sigma=Slider(Phrase("assumed noise σ"), evenly(0.5, 3, 0.1), 1),
    N=Slider(Phrase("examples N"), counts(BELLS, 200), BELLS),
    presets={
        Phrase("true slope"): {"slope": TRUE_SLOPE},
        Phrase("narrow bells"): {"sigma": 0.5},
        Phrase("wide bells"): {"sigma": 2.5},
        Phrase("more data"): {"N": 100},
    },
)
def likelihood_lab(slope: float, sigma: float, N: int, seed: int) -> Frame:
    x, y = slope_problem(N, seed)
    best = float(least_squares(x[:, None], y).w[0])
    residuals = y - np.r_[SLOPES, slope, best][:, None] * x
    log_likelihood = (-np.log(np.sqrt(2 * np.pi) * sigma) - residuals**2 / (2 * sigma**2)).sum(axis=1)
    cost = (residuals**2).mean(axis=1) / 2

    data = Panel("x", "y", (0, 5.6), (-3, 11), title=say("The line and its densities"), width=1.7)
    at, offsets, stretch = x[:BELLS, None], sigma * np.linspace(-3.5, 3.5, 61), 1.5
    outline = at + stretch * bell(offsets, sigma), slope * at + offsets
    data.polygon(*outline, look("fit", fill=0.16)).line(*outline, look("fit", width=1))
    data.points(x[BELLS:], y[BELLS:], look("data", size=4, alpha=0.45))
    data.line([0, 5.6], [0, 5.6 * slope], "fit", say("your line")).handle(lambda slope: (4.2, 4.2 * slope))
    reach = x[:BELLS] + stretch * bell(residuals[-2, :BELLS], sigma)
    data.segments(x[:BELLS], y[:BELLS], reach, y[:BELLS], look("residual", width=3.5, alpha=1), say("density at y"))
    data.points(x[:BELLS], y[:BELLS], look("data", size=6, alpha=1), say("examples"))

    heights, costs = (
        log_likelihood_panel(),
        Panel(say("slope w"), "J", (SLOPES[0], SLOPES[-1]), (0, 4.5), title=say("Cost")),
    )
    for panel, values, label in (heights, log_likelihood / N, say("maximum")), (costs, cost, say("minimum")):
        panel.vline(best, "guide").line(SLOPES, values[:-2], "boundary")
        panel.points(best, values[-1], "best", label, pin=True).points(
            slope, values[-2], "here", say("your w"), pin=True
        )
    heights.handle(lambda slope: (slope, log_likelihood[-2] / N))
    costs.handle(lambda slope: (slope, cost[-2]))

    behind = log_likelihood[-1] - log_likelihood[-2]
    sentence = sentences(
        say("Your line has ℓ = {height} and J = {cost:.2f}.", height=number(log_likelihood[-2]), cost=cost[-2]),
        say("ℓ is highest and J is lowest at w = {best:.2f}.", best=best),
        comparison(behind),
    )
    facts = {"log_likelihood": log_likelihood[-2], "heights": log_likelihood[:-2], "costs": cost[:-2]}
    return Frame(sentence, data, heights, costs, best=best, behind=behind, **facts)


def spoilt_problem(size: float, count: int, where: str, seed: int) -> tuple[Array, Array, NDArray[np.int64]]:
    """Inputs, labels and the rows whose labels have been raised by `size`."""
    noise, order = streams(seed, 2)
    x = np.linspace(0, 10, EXAMPLES)
    y = TRUE_LINE[0] + TRUE_LINE[1] * x + noise.normal(size=EXAMPLES)
    rows = (order.permutation(EXAMPLES) if where == "anywhere" else np.arange(EXAMPLES)[::-1])[:count]
    y[rows] += size
    return x, y, rows


def absolute_derivatives(X: Array, residuals: Array) -> Array:
    """±1 for a row off the line. The rows on it take the values that make the gradient zero."""
    on_line = np.abs(residuals) < 1e-7
    g = np.where(on_line, 0, np.sign(residuals))
    g[on_line] = np.linalg.lstsq(X[on_line].T, -X.T @ g)[0]
    return g


@lab(
    Phrase("The effect of outliers"),
    size=Slider(Phrase("outlier size"), range(21), 10),
    count=Slider(Phrase("number of outliers"), range(25), 7),
    where=Choice(Phrase("where"), [Phrase("anywhere"), Phrase("at the right end")]),
    presets={
        Phrase("none"): {"count": 0},
        Phrase("huge"): {"size": 20},
        Phrase("a majority"): {"count": 24},
        Phrase("all at one end"): {"count": 12, "where": "at the right end"},
    },
)
def outlier_lab(size: int, count: int, where: str, seed: int) -> Frame:
    x, y, rows = spoilt_problem(size, count, where, seed)
    X, ends = add_intercept(x), np.array([-0.3, 10.3])
    fits = {"Gaussian": least_squares(X, y).w, "Laplace": least_absolute(X, y).w}
    g = {"Gaussian": y - X @ fits["Gaussian"], "Laplace": absolute_derivatives(X, y - X @ fits["Laplace"])}

    good, outlier = np.delete(np.arange(EXAMPLES), rows), look("note", marker="X", size=7)
    data = Panel("x", "y", (-0.3, 10.3), (-2, 34), title=say("Two fits to the same examples"), width=1.7)
    data.points(x[good], y[good], "data").points(x[rows], y[rows], outlier, say("outliers"), pin=True)
    if count:
        middle = np.sort(rows)[count // 2]
        true_label = y[middle] - size
        data.handle(lambda size: (x[middle], true_label + size))
    data.line(ends, add_intercept(ends) @ TRUE_LINE, "truth", say("true line"))
    panels = [data]
    for name, label, style in [
        ("Gaussian", say("Gaussian"), look("first", width=3)),
        ("Laplace", say("Laplace"), look("fourth", width=3.4, dashes=(2.5, 0.8))),
    ]:
        data.line(ends, add_intercept(ends) @ fits[name], style, label)
        panel = Panel("x", say("derivative of the loss, g"), (-0.3, 10.3), (-16, 21), title=label, xticks=[0, 5, 10])
        panel.bars(x[good], g[name][good], look(style, fill=0.9), width=0.26)
        panel.bars(x[rows], g[name][rows], look(outlier, fill=0.9), say("outliers"), width=0.26)
        panels.append(panel)

    off = {name: float(np.sqrt(np.mean((X @ (w - TRUE_LINE)) ** 2))) for name, w in fits.items()}
    if count and size:
        changed = say_n("{n} label is raised by {size}.", "{n} labels are raised by {size}.", count, size=size)
    else:
        changed = say("There are no outliers.")
    errors = say(
        "Measured against the true line, the RMSE is {Gaussian:.2f} for the Gaussian fit (squared loss) "
        "and {Laplace:.2f} for the Laplace fit (absolute loss).",
        **off,
    )
    return Frame(sentences(changed, errors), *panels, fits=fits, pulls=g, off=off)
