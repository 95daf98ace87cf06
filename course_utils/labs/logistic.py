"""Chapter 05: labels as coin flips, fitting a probability, the penalty, and the threshold."""

from functools import cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.datasets.shipped import heart
from course_utils.labs import Frame, Panel, Slider, Toggle, lab
from course_utils.locale.numbers import counted, number
from course_utils.models.checks import Array
from course_utils.models.descent import gradient_descent, newton
from course_utils.models.features import add_intercept
from course_utils.models.losses import CROSS_ENTROPY, sigmoid
from course_utils.models.validation import split_rows
from course_utils.scene.controls import counts, decades, evenly
from course_utils.scene.looks import look
from course_utils.scene.matrix import confusion_panel

MOST_STEPS = 100
FEATURES = ["age", "male", "cholesterol", "max_heart_rate", "exercise_angina", "st_depression", "vessels"]


@lab(
    "Labels are coin flips",
    N=Slider("patients N", counts(20, 3000), 200),
    steepness=Slider("steepness", evenly(0, 8, 0.25), 1.5),
    groups=Slider("groups", range(2, 31), 10),
    presets={
        "few patients": {"N": 30},
        "many patients": {"N": 3000, "groups": 20},
        "pure chance": {"steepness": 0},
        "nearly certain": {"steepness": 8},
    },
)
def coin_lab(N: int, steepness: float, groups: int, seed: int) -> Frame:
    x, luck, jitter = streams(seed, 1)[0].random((N, 3)).T
    x = 6 * x - 3
    hidden = sigmoid(steepness * x)
    ill = luck < hidden
    group = ((x + 3) / 6 * groups).astype(int)
    size = np.bincount(group)
    centre, share = (np.bincount(group, values)[size > 0] / size[size > 0] for values in (x, ill))
    label_miss = np.sqrt(np.mean((ill - hidden) ** 2))
    group_miss = np.sqrt(np.average((share - sigmoid(steepness * centre)) ** 2, weights=size[size > 0]))

    panel = Panel("risk factor x", "label, or probability", (-3, 3), (-0.1, 1.1), xticks=[-3, 0, 3], width=2)
    edges = np.linspace(-3, 3, groups + 1)
    panel.segments(edges, -1, edges, 2, "contour")
    height, faint = ill + 0.1 * (jitter - 0.5), min(0.85, 12 / np.sqrt(N))
    panel.points([], [], "positive", "ill: label 1").points([], [], "negative", "healthy: label 0")
    panel.points(x[ill], height[ill], look("positive", alpha=faint))
    panel.points(x[~ill], height[~ill], look("negative", alpha=faint))
    grid = np.linspace(-3, 3, 241)
    panel.line(grid, sigmoid(steepness * grid), "truth", "hidden probability")
    panel.points(centre, share, look("best", marker="D", size=8), "average label in a group")
    sentence = (
        f"A single label misses the hidden probability by {label_miss:.2f} (root mean square). The average of a group, "
        f"with about {counted(max(round(N / groups), 1), 'patient')} in it, misses by {group_miss:.2f}."
    )
    return Frame(sentence, panel, label_miss=label_miss, group_miss=group_miss)


def two_clouds(N: int, overlap: float, seed: int) -> tuple[Array, Array]:
    """A design matrix and ±1 labels. `overlap` is the standard deviation of each cloud."""
    y = np.resize([1.0, -1.0], N)
    centres = np.outer(y, [1.0, 0.5]) + [0.7, 0.6]
    return add_intercept(centres + overlap * streams(seed, 1)[0].normal(size=(N, 2))), y


def costs_along(path: Array, X: Array, y: Array) -> Array:
    """The cross-entropy cost of each row of `path`."""
    return CROSS_ENTROPY.value(path @ X.T, y).mean(axis=1)


def cloud_panels(title: str, steps: int) -> tuple[Panel, Panel]:
    """Empty axes for the two clouds, and for the cost of a descent on them."""
    plane = Panel("feature x₁", "feature x₂", (-4.3, 5.7), (-2.9, 4.1), title=title)
    return plane, Panel("step", "cost J", (0, steps), (0, 1), title="Cross-entropy")


@lab(
    "Fitting a probability",
    lr=Slider("learning rate η", decades(0.01, 30), 0.5),
    steps=Slider("steps", range(MOST_STEPS + 1), 30),
    N=Slider("examples N", counts(10, 500), 100),
    overlap=Slider("overlap", evenly(0.2, 2, 0.1), 1),
    presets={
        "first step": {"steps": 1},
        "settled": {"lr": 2, "steps": 100},
        "η too large": {"lr": 15, "steps": 100},
        "much overlap": {"lr": 1, "steps": 100, "overlap": 2},
        "no overlap": {"lr": 2, "steps": 100, "overlap": 0.3},
    },
)
def probability_lab(lr: float, steps: int, N: int, overlap: float, seed: int) -> Frame:
    X, y = two_clouds(N, overlap, seed)
    fit = gradient_descent(CROSS_ENTROPY, X, y, lr=lr, steps=steps, tol=0)
    best = newton(CROSS_ENTROPY, X, y, tol=1e-4)
    costs, separable = costs_along(fit.path, X, y), best.status == "separable"
    lowest = 0.0 if separable else CROSS_ENTROPY.cost(X, y, best.w)

    plane, curve = cloud_panels("Predicted probability of +1", MOST_STEPS)
    plane.shade(sigmoid(fit.w[0] + plane.grid() @ fit.w[1:]), "p, from 0 to 1")
    plane.boundary(fit.w, "boundary", "p = ½").classes(X[:, 1:], y)
    curve.hline(lowest, "guide", "floor").line(range(len(costs)), costs, look("second", dashes=(), width=2), "descent")
    curve.points(fit.steps, costs[-1], "here", "now", pin=True)

    state = f"After {counted(steps, 'step')}, J = {number(costs[-1])} and ‖w‖ = {number(np.hypot.reduce(fit.w))}."
    if steps == 0:
        verdict = "With w = 0, every example gets p = ½, and costs ln 2."
    elif fit.status == "separable":
        verdict = "The line separates the classes, so longer weights always cost less: J has no minimum."
    elif separable:
        verdict = "Some line separates these classes, so J can be brought as near to 0 as you like."
    elif costs[-1] - lowest < 1e-3:
        verdict = "Settled: J is within 0.001 of its floor. The classes overlap, so the floor is above 0."
    elif (np.diff(costs) > 1e-9).any():
        verdict = f"Overshooting: η is so large that some steps raise the cost. Its floor is {number(lowest)}."
    else:
        verdict = f"Still descending, towards a floor of {number(lowest)}."
    return Frame(f"{state} {verdict}", plane, curve, fit=fit, costs=costs, lowest=lowest)


@lab(
    "Separable data and the penalty",
    slope=Slider("slope w₁", evenly(0, 8, 0.1), 2),
    lam=Slider("penalty λ", [0, *decades(0.01, 10)], 0),
    swapped=Toggle("swap two labels"),
    presets={
        "no minimum": {"slope": 8},
        "light penalty": {"lam": 0.1, "slope": 2.3},
        "heavy penalty": {"lam": 3, "slope": 0.6},
        "not separable": {"swapped": True, "slope": 0.4},
    },
)
def penalty_lab(slope: float, lam: float, swapped: bool) -> Frame:
    """The four points are symmetric about 0, so the best intercept is 0 and the slope is the only weight."""
    x = np.array([-2.0, -1, 1, 2])
    y = np.array([-1.0, 1, -1, 1] if swapped else [-1.0, -1, 1, 1])
    slopes = np.r_[np.linspace(0, 8, 161), slope]
    loss, penalty = costs_along(slopes[:, None], x[:, None], y), lam * slopes**2 / (2 * len(y))
    costs = loss + penalty
    best = newton(CROSS_ENTROPY, x[:, None], y, lam=lam).w if lam or swapped else np.empty(0)

    grid = np.linspace(-3, 3, 241)
    left = Panel("x", "probability of label 1", (-3, 3), (-0.06, 1.06), title="The hypothesis θ(w₁x)")
    left.line(grid, sigmoid(slope * grid), look("second", dashes=()), "prediction")
    left.points(x[y > 0], 1, look("positive", size=10), "label 1")
    left.points(x[y < 0], 0, look("negative", size=11), "label 0")
    right = Panel("slope w₁", "cost", (0, 8), (-0.05, 1.2), title="The cost of each slope")
    right.line(slopes[:-1], costs[:-1], look("second", dashes=(), width=4), "total J")
    right.line(slopes[:-1], loss[:-1], "truth", "mean loss").line(slopes[:-1], penalty[:-1], "guide", "penalty")
    bottom = costs_along(best[:, None], x[:, None], y) + lam * best**2 / (2 * len(y))
    right.points(best, bottom, look("best", size=19), "minimum")
    right.points(slope, costs[-1], look("here", size=6.5), "you", pin=True)

    if lam:
        verdict = f"The penalty grows with the slope, and J has its minimum at w₁ = {best[0]:.2f}."
    elif swapped:
        verdict = f"A steep curve would be confidently wrong about two points, so J has a minimum, at {best[0]:.2f}."
    else:
        verdict = "The points are separable and nothing is penalised, so a steeper curve always costs less."
    return Frame(f"At w₁ = {number(slope)}, J = {number(costs[-1])}. {verdict}", left, right, best=best, costs=costs)


@cache
def held_out_patients() -> tuple[Array, Array]:
    """The lesson's model on the lesson's held-out patients: its probabilities, and their 0/1 labels."""
    patients = heart().dropna()
    patients["male"] = patients.sex == "male"
    X, y = add_intercept(patients[FEATURES]), patients.disease.to_numpy(dtype=float)
    train, held = split_rows(len(y), held_out=1 / 3)
    return sigmoid(X[held] @ newton(CROSS_ENTROPY, X[train], y[train]).w), y[held]


@lab(
    "The threshold",
    threshold=Slider("threshold", evenly(0, 1, 0.01), 0.5),
    presets={
        "flag everyone": {"threshold": 0},
        "miss few": {"threshold": 0.1},
        "even odds": {"threshold": 0.5},
        "only when sure": {"threshold": 0.9},
    },
)
def threshold_lab(threshold: float) -> Frame:
    p, y = held_out_patients()
    ill, flagged = y == 1, p > threshold
    missed, alarms = int((ill & ~flagged).sum()), int((~ill & flagged).sum())

    rows = {0: "healthy", 1: "ill"}
    title = f"{len(y)} held-out patients"
    strip = Panel("predicted probability", "true", (-0.02, 1.02), (1.5, -0.5), title=title, yticks=rows, width=1.5)
    height = y + 0.7 * (np.argsort(np.argsort(p)) * 0.618 % 1 - 0.5)  # neighbours in p land far apart
    strip.band([-0.02, threshold], 0.5, 1.5, look("third", fill=0.25), "misses")
    strip.band([threshold, 1.02], -0.5, 0.5, look("fourth", fill=0.2), "false alarms")
    strip.vline(threshold, "boundary", "threshold")
    strip.points(p[ill], height[ill], "positive").points(p[~ill], height[~ill], "negative")
    sentence = (
        f"Flagging everyone above {number(threshold)} misses {missed} of the {ill.sum()} ill patients, and raises a "
        f"false alarm for {alarms} of the {(~ill).sum()} healthy ones: {counted(missed + alarms, 'mistake')} in all."
    )
    matrix = confusion_panel(ill, flagged, list(rows.values()), "Confusion matrix")
    return Frame(sentence, strip, matrix, missed=missed, alarms=alarms)
