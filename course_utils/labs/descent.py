"""Chapter 02: the learning rate, and a race between three solvers."""

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, Toggle, lab
from course_utils.labs.bowl import Bowl
from course_utils.labs.regression import cars
from course_utils.locale.numbers import counted, number
from course_utils.models.checks import Array
from course_utils.models.descent import gradient_descent, newton, sgd
from course_utils.models.features import add_intercept
from course_utils.models.losses import SQUARED
from course_utils.models.scaling import Scaler
from course_utils.scene.controls import counts, decades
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
    weights = Panel("intercept w₀", "slope w₁", (-14, 62), (-31, 25), title="The path of the weights", equal=True)
    costs = Panel("step", "J − lowest J", (0, MOST_STEPS), (FLOOR, 1e6), ylog=True, title="Cost above the bottom")
    return bowl.draw(weights, np.arange(1, 9) ** 2 * 18), costs


@lab(
    "The learning rate",
    lr=Slider("learning rate η", decades(0.01, 3, fine=True), 0.1),
    steps=Slider("steps", range(1, MOST_STEPS + 1), 30),
    N=Slider("cars N", counts(10, 392), 392),
    scaled=Toggle("standardise the feature", True),
    presets={
        "crawls": {"lr": 0.01},
        "good": {"lr": 0.5},
        "zigzags": {"lr": 0.85, "scaled": False},
        "diverges": {"lr": 1, "steps": 12, "scaled": False},
    },
)
def learning_rate_lab(lr: float, steps: int, N: int, scaled: bool) -> Frame:
    X, y = car_problem(N, scaled)
    bowl, fit = Bowl(X, y), gradient_descent(SQUARED, X, y, lr=lr, steps=steps, tol=0)
    excess = bowl.excess(fit.path)

    weights, costs = descent_panels(bowl)
    bowl.mark_bottom(weights.trail(fit.path[:, 0], fit.path[:, 1], "path", "steps").points(0, 0, "start", "start"))
    weights.points(fit.w[0], fit.w[1], look("here", size=7), "end", pin=True)
    shown = np.minimum(np.flatnonzero((excess < FLOOR) | (excess > 1e6)), fit.steps).min(initial=fit.steps)
    costs.hline(excess[0], "guide", "cost at the start").trail(range(len(excess)), excess, "path", "after each step")
    costs.points(shown, excess[shown], look("here", size=7), pin=True)

    pace = lr * bowl.curvatures[0]
    progress = f"After {counted(fit.steps, 'step')}, J is {number(excess[-1])} above the bottom"
    limit = f"the limit 2/λₘₐₓ = {number(bowl.limit)}"
    if np.isclose(lr, bowl.limit):
        sentence = f"Bouncing: η is exactly {limit}. Each step lands as high on the far side, and J never changes."
    elif lr > bowl.limit:
        sentence = (
            f"Diverged: η = {number(lr)} is above {limit}, so each step overshoots by more than it corrects. "
            f"{progress}; it began {number(excess[0])} above."
        )
    elif excess[-1] < FLOOR:
        sentence = f"Converged: J came within 10⁻⁶ of the bottom in {counted(shown, 'step')}. η is below {limit}."
    elif lr > 0.55 * bowl.limit:
        sentence = f"Zigzagging: η is over half of {limit}, so each step overshoots and turns back. {progress}."
    elif pace < CRAWL:
        where = "" if scaled else "along the valley, "
        sentence = (
            f"Crawling: {where}each step covers only {number(100 * pace, 2)}% of the remaining way. {progress}. "
            f"η is below {limit}."
        )
    else:
        sentence = f"Descending: η is safely below {limit}. {progress}."
    return Frame(sentence, weights, costs, fit=fit, limit=bowl.limit, excess=excess)


def stretched_problem(N: int, condition: float, seed: int) -> tuple[Array, Array]:
    """Two correlated features, whose bowl has curvatures of about 1 and 1/condition."""
    draws = streams(seed, 1)[0].normal(size=(N, 3))
    along, across = draws[:, 0] / np.sqrt(2 * condition), draws[:, 1] / np.sqrt(2)
    X = np.column_stack([across + along, across - along])
    return X, X @ [4, 1] + 0.5 * draws[:, 2]


def staircase(panel: Panel, touched: int, excess: Array, style: Look, label: str) -> None:
    """The cost of a method that reads `touched` examples before each step, until it reaches the floor."""
    heights = excess[: np.flatnonzero(excess <= FLOOR).min(initial=len(excess)) + 1]
    work = touched * np.arange(len(heights))
    panel.line(work.repeat(2)[1:], heights.repeat(2)[:-1], style).points(work, heights, style)
    panel.trail([], [], style, label)


@lab(
    "Three solvers race",
    lr=Slider("learning rate η", decades(0.005, 1.5), 0.1),
    batch=Slider("SGD batch size", counts(1, 50), 5),
    N=Slider("examples N", counts(50, 1000), 100),
    condition=Slider("condition κ", counts(1, 100), 3),
    presets={
        "much data": {"N": 1000},
        "noisy": {"batch": 1, "lr": 0.3},
        "little data, long steps": {"N": 50, "lr": 1, "batch": 10},
        "narrow valley": {"condition": 100},
    },
)
def race_lab(lr: float, batch: int, N: int, condition: int, seed: int) -> Frame:
    X, y = stretched_problem(N, condition, seed)
    bowl = Bowl(X, y)
    fits = {
        "SGD": sgd(SQUARED, X, y, lr=lr, steps=BUDGET // batch, batch_size=batch, seed=seed),
        "batch": gradient_descent(SQUARED, X, y, lr=lr, steps=BUDGET // N, tol=0),
        "Newton": newton(SQUARED, X, y),
    }
    excess = {name: np.maximum(bowl.excess(fit.path), FLOOR) for name, fit in fits.items()}
    ends = {"batch": excess["batch"][-1], "SGD": np.median(excess["SGD"][-len(excess["SGD"]) // 4 :])}  # SGD jitters

    weights = Panel("weight w₁", "weight w₂", (-0.7, 5.7), (-1.2, 3.7), title="The paths of the weights", equal=True)
    costs = Panel(
        "examples touched", "J − lowest J", (0, BUDGET), (FLOOR, 100), ylog=True, title="Cost above the bottom"
    )
    bowl.draw(weights, np.arange(1, 8) ** 2 * 0.125)
    thin = look("third", dashes=(), width=1.1)
    weights.line(fits["SGD"].path[:, 0], fits["SGD"].path[:, 1], thin)
    costs.line(batch * np.arange(len(excess["SGD"])), excess["SGD"], thin, "SGD")
    for name, style in ("batch", look("path")), ("Newton", look("second", width=2)):
        weights.trail(fits[name].path[:, 0], fits[name].path[:, 1], style)
        staircase(costs, N, excess[name], style, name)
    bowl.mark_bottom(weights.points(0, 0, "start", "start"))

    def result(name: str) -> str:
        if fits[name].status == "diverged":
            return "diverges"
        gap = "less than 10⁻⁶" if ends[name] == FLOOR else f"about {number(ends[name], 1)}"
        return f"makes {counted(fits[name].steps, 'step')} and ends {gap} above the bottom"

    sentence = (
        f"With {BUDGET:,} examples to touch, batch descent {result('batch')}; SGD {result('SGD')}. "
        f"Newton gets there in {counted(fits['Newton'].steps, 'step')}, after touching {N * fits['Newton'].steps:,}."
    )
    return Frame(sentence, weights, costs, fits=fits, excess=excess, ends=ends)
