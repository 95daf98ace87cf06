"""Chapter 02: the learning rate, and a race between three solvers."""

import math
from itertools import islice

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, Toggle, lab
from course_utils.labs.bowl import Bowl
from course_utils.labs.regression import cars
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.descent import endless_batches, gradient_descent, newton
from course_utils.models.features import add_intercept
from course_utils.models.fit import Fit
from course_utils.models.losses import SQUARED
from course_utils.models.scaling import Scaler
from course_utils.scene.controls import counts, decades, evenly
from course_utils.scene.looks import Look, look

MOST_STEPS = 50
BUDGET = 2000  # examples that each racer may touch
FLOOR = 1e-6  # the bottom of the cost axes
CRAWL = 0.049  # descent crawls if a step covers less than this share of the way


def car_problem(N: int, scaled: bool) -> tuple[Array, Array]:
    """Unscaled, power is in hundreds of horsepower: in single ones the valley is too thin to draw."""
    x, y = (column[:N] for column in cars())
    return add_intercept(Scaler(x).transform(x) if scaled else x / 100), y


def descent_panels(bowl: Bowl) -> tuple[Panel, Panel]:
    """The empty bowl of the cars, and axes for the cost."""
    weights = Panel(
        say("intercept w₀"), say("slope w₁"), (-14, 62), (-31, 25), title=say("The path of the weights"), equal=True
    )
    costs = Panel(
        say("step"),
        say("J − minimum of J"),
        (0, MOST_STEPS),
        (FLOOR, 1e6),
        ylog=True,
        title=say("Cost above its minimum"),
    )
    return bowl.draw(weights, np.arange(1, 9) ** 2 * 18), costs


def descent_verdict(bowl: Bowl, lr: float, path: Array) -> str:
    """What this path does. That depends on its start as well as on η: on the valley's floor, no step turns back."""
    excess, steps, limit = bowl.excess(path), len(path) - 1, number(bowl.limit)
    paces = lr * bowl.curvatures  # the share of the remaining way that a step covers, along the valley and across it
    offsets = (path - bowl.best) @ bowl.directions
    moves = paces * offsets
    turns = int(((moves[1:] * moves[:-1]).sum(axis=1) < 0).sum())
    covered = 1 - np.hypot(*(offsets - moves)[-1]) / (np.hypot(*offsets[-1]) or 1)  # by one more step
    gap, below = number(excess[-1]), say("η is below the limit 2/λₘₐₓ = {limit}.", limit=limit)
    progress = say_n(
        "After {n} step, J is {gap} above the minimum.",
        "After {n} steps, J is {gap} above the minimum.",
        steps,
        gap=gap,
    )

    if np.allclose(paces, 2):
        return say(
            "Bouncing: η is exactly the limit 2/λₘₐₓ = {limit}. Each step ends equally far on the other side "
            "of the minimum, so J never changes.",
            limit=limit,
        )
    if lr > bowl.limit and excess[-1] > excess[0]:
        cause = say(
            "Diverged: η = {lr} is above the limit 2/λₘₐₓ = {limit}, so each step overshoots by more than the"
            " step before.",
            lr=number(lr),
            limit=limit,
        )
        rise = say_n(
            "After {n} step, J is {gap} above the minimum. At the start it was {first} above.",
            "After {n} steps, J is {gap} above the minimum. At the start it was {first} above.",
            steps,
            gap=gap,
            first=number(excess[0]),
        )
        return sentences(cause, rise)
    if lr > bowl.limit:
        cause = say(
            "Unstable: η = {lr} is above the limit 2/λₘₐₓ = {limit}. J is still below its first value, but "
            "with more steps it will grow without limit.",
            lr=number(lr),
            limit=limit,
        )
        return sentences(cause, progress)
    if excess[-1] < FLOOR:
        arrival = say_n(
            "Converged: J came within 10⁻⁶ of the minimum in {n} step.",
            "Converged: J came within 10⁻⁶ of the minimum in {n} steps.",
            int(np.argmax(excess < FLOOR)),
        )
        return sentences(arrival, below)
    if turns == steps:
        cause = say(
            "Zigzagging: η is over half of the limit 2/λₘₐₓ = {limit}, so each step overshoots and turns back.",
            limit=limit,
        )
    elif turns > 1:
        cause = say_n(
            "Zigzagging: η is over half of the limit 2/λₘₐₓ = {limit}, and {n} of the steps overshoots and turns back.",
            "Zigzagging: η is over half of the limit 2/λₘₐₓ = {limit}, and {n} of the steps overshoot and turn back.",
            turns,
            limit=limit,
        )
    elif max(paces[0], covered) < CRAWL:
        share = f"{number(100 * paces[0], 2)}%"
        if np.isclose(*paces):
            cause = say("Crawling: each step covers only {share} of the remaining distance.", share=share)
        else:
            cause = say(
                "Crawling: along the valley, each step covers only {share} of the remaining distance.", share=share
            )
        return sentences(cause, progress, below)
    elif lr < 0.75 * bowl.limit:
        cause = say("Descending: η is safely below the limit 2/λₘₐₓ = {limit}.", limit=limit)
    else:
        cause = say("Descending: η is below the limit 2/λₘₐₓ = {limit}, but near it.", limit=limit)
    return sentences(cause, progress)


@lab(
    Phrase("The learning rate"),
    lr=Slider(Phrase("learning rate η"), decades(0.01, 3, fine=True), 0.1),
    steps=Slider(Phrase("steps"), range(1, MOST_STEPS + 1), 30),
    N=Slider(Phrase("cars N"), counts(10, 392), 392),
    scaled=Toggle(Phrase("standardise the feature"), True),
    # Translators: the weights from which descent starts
    start0=Slider(Phrase("start w₀"), evenly(-12, 60, 0.5), 0),
    start1=Slider(Phrase("start w₁"), evenly(-30, 24, 0.5), 0),
    presets={
        Phrase("crawls"): {"lr": 0.01},
        Phrase("good"): {"lr": 0.5},
        Phrase("zigzags"): {"lr": 0.85, "scaled": False},
        Phrase("diverges"): {"lr": 1, "steps": 12, "scaled": False},
    },
)
def learning_rate_lab(lr: float, steps: int, N: int, scaled: bool, start0: float = 0, start1: float = 0) -> Frame:
    X, y = car_problem(N, scaled)
    bowl, fit = Bowl(X, y), gradient_descent(SQUARED, X, y, lr=lr, steps=steps, w0=[start0, start1], tol=0)
    excess = bowl.excess(fit.path)

    weights, costs = descent_panels(bowl)
    bowl.mark_minimum(
        weights.trail(fit.path[:, 0], fit.path[:, 1], "path", say("path")).points(start0, start1, "start", say("start"))
    )
    weights.handle(lambda start0, start1: (start0, start1))
    weights.points(fit.w[0], fit.w[1], look("here", size=7), say("end"))  # pinned to an edge, it would leave the path
    shown = np.minimum(np.flatnonzero((excess < FLOOR) | (excess > 1e6)), fit.steps).min(initial=fit.steps)
    costs.hline(excess[0], "guide", say("cost at the start")).trail(
        range(len(excess)), excess, "path", say("after each step")
    )
    costs.points(shown, excess[shown], look("here", size=7), pin=True)

    return Frame(descent_verdict(bowl, lr, fit.path), weights, costs, fit=fit, limit=bowl.limit, excess=excess)


def eigenvector_picture() -> Frame:
    """The eigenvectors of the Hessian on the contours of the cars' cost, and the parts of w − ŵ along them."""
    X, y = car_problem(392, scaled=False)
    bowl, path = Bowl(X, y), gradient_descent(SQUARED, X, y, lr=0.85, steps=12, tol=0).path
    weights = descent_panels(bowl)[0].trail(path[:, 0], path[:, 1], look("guide", size=4), say("path"))
    parts = Panel(say("step"), say("component of w − ŵ"), (0, 12), (-45, 25), title=say("One factor for each axis"))
    axes = (bowl.directions * np.sign(bowl.directions[0])).T
    for k, (axis, style) in enumerate(zip(axes, ("first", "E_out"), strict=True)):
        tip, name = bowl.best + 13 * axis, "₁₂"[k]
        weights.arrow(bowl.best[0], bowl.best[1], tip[0], tip[1], look(style, dashes=(), width=2.6))
        weights.text(tip[0] + 3, tip[1] + 3, f"u{name}", size=15)
        label = say("{part}: factor {factor}", part="e" + name, factor=number(1 - 0.85 * bowl.curvatures[k], 2))
        parts.trail(range(13), (path - bowl.best) @ axis, style, label)
    caption = say("The eigenvectors are the axes of the contours. Each step multiplies each component by its factor.")
    return Frame(caption, bowl.mark_minimum(weights), parts.hline(0))


def stretched_problem(N: int, condition: float, seed: int) -> tuple[Array, Array]:
    """Two correlated features, whose bowl has curvatures of about 1 and 1/condition."""
    draws = streams(seed, 1)[0].normal(size=(N, 3))
    along, across = draws[:, 0] / np.sqrt(2 * condition), draws[:, 1] / np.sqrt(2)
    X = np.column_stack([across + along, across - along])
    return X, X @ [4, 1] + 0.5 * draws[:, 2]


def quick_sgd(X: Array, y: Array, lr: float, batch: int, seed: int) -> Fit:
    """The path of `sgd` on the race's budget. For two weights, plain floats are several times as quick as arrays."""
    passes = islice(endless_batches(len(y), len(y), True, seed), math.ceil(BUDGET / len(y)))
    rows = np.concatenate([*passes])[: BUDGET - BUDGET % batch].reshape(-1, batch)
    x1, x2, label = X[rows, 0], X[rows, 1], y[rows]
    terms = lr * np.mean([x1 * x1, x1 * x2, x2 * x2, x1 * label, x2 * label], axis=2)  # η∇J is (a b; b c)w − (p, q)
    w1 = w2 = 0.0
    path = [w1, w2]
    for a, b, c, p, q in zip(*terms.tolist(), strict=True):
        w1, w2 = w1 - (a * w1 + b * w2 - p), w2 - (b * w1 + c * w2 - q)
        if abs(w1) + abs(w2) > 1e100:
            break
        path += w1, w2
    return Fit(
        path[-2:], path=np.reshape(path, (-1, 2)), status="max_steps" if len(path) > 2 * len(rows) else "diverged"
    )


def batch_result(fit: Fit, gap: float) -> str:
    if fit.status == "diverged":
        return say("Batch descent diverges.")
    if gap <= FLOOR:
        return say_n(
            "Batch descent makes {n} step and ends within 10⁻⁶ of the minimum.",
            "Batch descent makes {n} steps and ends within 10⁻⁶ of the minimum.",
            fit.steps,
        )
    return say_n(
        "Batch descent makes {n} step and ends about {gap} above the minimum.",
        "Batch descent makes {n} steps and ends about {gap} above the minimum.",
        fit.steps,
        gap=number(gap, 1),
    )


def sgd_result(fit: Fit, gap: float) -> str:
    if fit.status == "diverged":
        return say("SGD diverges.")
    if gap <= FLOOR:
        return say_n(
            "SGD makes {n:,} step, and ends within 10⁻⁶ of the minimum.",
            "SGD makes {n:,} steps, and its last ones are typically within 10⁻⁶ of the minimum.",
            fit.steps,
        )
    return say_n(
        "SGD makes {n:,} step, and ends about {gap} above the minimum.",
        "SGD makes {n:,} steps, and its last ones are about {gap} above the minimum.",
        fit.steps,
        gap=number(gap, 1),
    )


def staircase(panel: Panel, touched: int, excess: Array, style: Look, label: str) -> None:
    """The cost of a method that reads `touched` examples before each step, until it reaches the floor."""
    heights = excess[: np.flatnonzero(excess <= FLOOR).min(initial=len(excess)) + 1]
    work = touched * np.arange(len(heights))
    panel.line(work.repeat(2)[1:], heights.repeat(2)[:-1], style).points(work, heights, style, pin=True)
    panel.trail([], [], style, label)


@lab(
    Phrase("Three solvers compared"),
    lr=Slider(Phrase("learning rate η"), decades(0.005, 1.5), 0.1),
    batch=Slider(Phrase("mini-batch size"), counts(1, 50), 5),
    N=Slider(Phrase("examples N"), counts(50, 1000), 100),
    condition=Slider(Phrase("condition number κ"), counts(1, 100), 3),
    presets={
        Phrase("much data"): {"N": 1000},
        Phrase("noisy"): {"batch": 1, "lr": 0.3},
        Phrase("little data, long steps"): {"N": 50, "lr": 1, "batch": 10},
        Phrase("narrow valley"): {"condition": 100},
    },
)
def race_lab(lr: float, batch: int, N: int, condition: int, seed: int) -> Frame:
    X, y = stretched_problem(N, condition, seed)
    bowl = Bowl(X, y)
    fits = {
        "SGD": quick_sgd(X, y, lr, batch, seed),
        "batch": gradient_descent(SQUARED, X, y, lr=lr, steps=BUDGET // N, tol=0),
        "Newton": newton(SQUARED, X, y),
    }
    excess = {name: bowl.excess(fit.path) for name, fit in fits.items()}
    ends = {"batch": excess["batch"][-1], "SGD": np.median(excess["SGD"][-len(excess["SGD"]) // 4 :])}  # SGD jitters
    if ends["SGD"] > 100 * excess["SGD"][0]:  # one wild step at the end does not count
        fits["SGD"].status = "diverged"

    weights = Panel(
        say("weight w₁"), say("weight w₂"), (-0.7, 5.7), (-1.2, 3.7), title=say("The paths of the weights"), equal=True
    )
    costs = Panel(
        say("examples read"),
        say("J − minimum of J"),
        (0, BUDGET),
        (FLOOR, 100),
        ylog=True,
        title=say("Cost above its minimum"),
    )
    bowl.draw(weights, np.arange(1, 8) ** 2 * 0.125)
    thin = look("third", dashes=(), width=1.1)
    weights.line(fits["SGD"].path[:, 0], fits["SGD"].path[:, 1], thin)
    costs.line(batch * np.arange(len(excess["SGD"])), excess["SGD"], thin, say("SGD"))
    for name, label, style in ("batch", say("batch"), look("path")), ("Newton", say("Newton"), look("second", width=2)):
        weights.trail(fits[name].path[:, 0], fits[name].path[:, 1], style)
        staircase(costs, N, excess[name], style, label)
    bowl.mark_minimum(weights.points(0, 0, "start", say("start")))

    arrival = say_n(
        "Newton's method needs {n} step, after reading {touched:,} examples.",
        "Newton's method needs {n} steps, after reading {touched:,} examples.",
        fits["Newton"].steps,
        touched=N * fits["Newton"].steps,
    )
    sentence = sentences(batch_result(fits["batch"], ends["batch"]), sgd_result(fits["SGD"], ends["SGD"]), arrival)
    return Frame(sentence, weights, costs, fits=fits, excess=excess, ends=ends)
