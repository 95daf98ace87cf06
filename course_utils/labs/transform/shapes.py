"""Three linear learners on polynomial features, against targets of several shapes."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say
from course_utils.models.checks import Array
from course_utils.models.descent import newton
from course_utils.models.features import polynomial_features
from course_utils.models.losses import CROSS_ENTROPY
from course_utils.models.perceptron import pocket
from course_utils.models.regression import least_squares
from course_utils.scene.controls import counts
from course_utils.scene.looks import look

FLIPPED = 0.05  # the chance that a label is wrong
CELLS = 90  # along each side of the grid on which boundaries are traced and E_out is measured

SHAPES: dict[str, Callable[[Array, Array], Array]] = {
    Phrase("line"): lambda a, b: b - 0.6 * a - 0.1,
    Phrase("disc"): lambda a, b: 0.45 - (a - 0.2) ** 2 - (b + 0.1) ** 2,
    Phrase("quadrants"): lambda a, b: a * b,
    Phrase("wave"): lambda a, b: b - 3.2 * a**3 + 2.2 * a,
    Phrase("ring"): lambda a, b: (a**2 + b**2 - 0.2) * (0.8 - a**2 - b**2),
}
LEARNERS: dict[str, Callable[[Array, Array], Array]] = {
    Phrase("least squares"): lambda Z, y: least_squares(Z, y).w,
    Phrase("logistic regression"): lambda Z, y: newton(CROSS_ENTROPY, Z, y, lam=1e-4, tol=1e-6).w,
    Phrase("pocket"): lambda Z, y: pocket(Z, y, steps=400).w,
}


def square() -> Panel:
    return Panel("x₁", "x₂", (-1, 1), (-1, 1), title=say("The training set"), equal=True)


def grid_scores(w: Array, Q: int) -> Array:
    """The score at each point of the grid. Powers of its two sides are far quicker than features of all its points."""
    powers, table = np.vander(np.linspace(-1, 1, CELLS), Q + 1, increasing=True), np.zeros((Q + 1, Q + 1))
    degree, of_x2 = np.tril_indices(Q + 1)  # in the order of polynomial_features
    table[of_x2, degree - of_x2] = w
    return (powers @ table @ powers.T).ravel()


@cache
def grid_target(shape: str) -> Array:
    return SHAPES[shape](*square().grid(CELLS).T)


def sample(shape: str, N: int, seed: int) -> tuple[Array, Array]:
    inputs, noise = streams(seed, 2)
    x = inputs.uniform(-1, 1, (N, 2))
    return x, np.where((SHAPES[shape](*x.T) > 0) != (noise.random(N) < FLIPPED), 1.0, -1.0)


@lru_cache(maxsize=256)
def trained(Q: int, N: int, shape: str, learner: str, seed: int) -> tuple[Array, float, float]:
    """The weights, E_in and E_out. A new point is missed if the boundary or its label is wrong, but not both."""
    x, y = sample(shape, N, seed)
    Z = polynomial_features(x, Q)
    w = LEARNERS[learner](Z, y)
    wrong = (grid_scores(w, Q) * grid_target(shape) <= 0).reshape(CELLS, CELLS)
    share = np.r_[0.5, np.ones(CELLS - 2), 0.5] / (CELLS - 1)  # a grid point on the edge stands for half a cell
    area = float(share @ wrong @ share)
    return w, float(np.mean(y * (Z @ w) <= 0)), area * (1 - FLIPPED) + (1 - area) * FLIPPED


@lab(
    Phrase("Any linear learner, any degree"),
    Q=Slider(Phrase("degree Q"), range(1, 9), 2),
    N=Slider(Phrase("examples N"), counts(20, 400), 200),
    shape=Choice(Phrase("true shape"), SHAPES.keys(), "disc"),
    learner=Choice(Phrase("learner"), LEARNERS.keys(), "logistic regression"),
    presets={
        Phrase("quadrants"): {"shape": "quadrants"},
        Phrase("wave"): {"shape": "wave", "Q": 3},
        Phrase("ring, Q too low"): {"shape": "ring", "N": 400},
        Phrase("line, Q too high"): {"shape": "line", "Q": 8, "N": 50},
    },
)
def shapes_lab(Q: int, N: int, shape: str, learner: str, seed: int) -> Frame:
    w, E_in, E_out = trained(Q, N, shape, learner, seed)
    _, line_in, line_out = trained(1, N, shape, learner, seed)

    left, scores = square(), grid_scores(w, Q)
    left.region(scores, look("positive", fill=0.12)).classes(*sample(shape, N, seed), ("+1", "−1"))
    left.contour(grid_target(shape), 0, look("truth", width=1.2), say("true boundary")).contour(
        scores, 0, "boundary", say("fit")
    )
    right = Panel(
        "",
        say("misclassified (%)"),
        (-0.6, 1.6),
        (0, 70),
        title=say("Compared with a line"),
        xticks={0: "Q = 1", 1: say("your Q")},
        width=0.85,
    )
    for offset, errors, style, label in [
        (-0.19, (line_in, E_in), look("E_in", fill=0.75), "Eᵢₙ"),
        (0.19, (line_out, E_out), look("E_out", fill=0.35, hatch="//"), "Eₒᵤₜ"),
    ]:
        right.bars(np.arange(2) + offset, 100 * np.array(errors), style, label, width=0.36)
    right.hline(100 * FLIPPED, "guide", say("label noise"))

    sentence = say(
        "Q = {Q} makes {columns} columns. The fit misclassifies {E_in:.1%} of the training set, and {E_out:.1%} of "
        "new points. The true boundary would misclassify {noise:.0%} of new points.",
        Q=Q,
        columns=len(w),
        E_in=E_in,
        E_out=E_out,
        noise=FLIPPED,
    )
    return Frame(sentence, left, right, w=w, E_in=E_in, E_out=E_out)
