"""Which labellings of a few points a polynomial boundary can produce."""

from functools import cache

import numpy as np

from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.models.checks import Array
from course_utils.models.features import polynomial_features
from course_utils.scene.looks import INK, look

MOST_POINTS = 7
LEAST_MARGIN = 1e-6  # on these layouts a margin is either zero to rounding, or thousands of times this

_angles = 2 * np.pi / MOST_POINTS * np.array([0, 2, 4, 5, 1, 3, 6]) + 0.6
_places = np.array([-0.9, 0, 0.9, 0.3, -0.6, 0.6, -0.3])
LAYOUTS: dict[str, Array] = {
    Phrase("scattered"): np.array(
        [[-0.7, 0.6], [0.8, 0.7], [0.6, -0.8], [-0.8, -0.6], [0.1, 0.25], [-0.2, -0.3], [0.85, -0.1]]
    ),
    Phrase("on a circle"): 0.8 * np.column_stack([np.cos(_angles), np.sin(_angles)]),
    Phrase("in a row"): np.column_stack([_places, _places / 2]),
}


def labellings(N: int) -> Array:
    """All 2ᴺ of them. In row k, point n is +1 if binary digit n of k is 1."""
    return 2.0 * (np.arange(2**N)[:, None] >> np.arange(N) & 1) - 1


@cache
def signs(N: int) -> tuple[str, ...]:
    """The name of each labelling: its labels, in the order of the points."""
    return tuple(" ".join("+" if label > 0 else "−" for label in y) for y in labellings(N).tolist())


def widest_margins(Z: Array, Y: Array) -> tuple[Array, Array]:
    """For each row y of Y, the largest t with every yₙwᵀzₙ ≥ t and ‖w‖ ≤ 1, and its w. If y cannot be produced, t = 0.

    The best w is parallel to the shortest solution of wᵀzₙ = yₙ on its support vectors. With so few points, every
    subset can be tried as the support vectors.
    """
    subsets = labellings(len(Z)) > 0
    subsets = subsets[subsets.sum(axis=1) <= Z.shape[1]]  # the first is empty, and gives w = 0
    W = np.linalg.pinv(subsets[:, :, None] * Z, 1e-10) * subsets[:, None] @ Y.T  # by subset, weight and labelling
    W /= np.maximum(np.linalg.norm(W, axis=1, keepdims=True), 1e-300)
    margins = (Z @ W * Y.T).min(axis=1)
    return margins.max(axis=0), W[margins.argmax(axis=0), :, np.arange(len(Y))]


@cache
def decided(layout: str, N: int, Q: int) -> tuple[Array, Array]:
    """The margin and the weights of every labelling. The second half are the first with every sign flipped."""
    margins, W = widest_margins(polynomial_features(LAYOUTS[layout][:N], Q), labellings(N)[: 2 ** (N - 1)])
    return np.r_[margins, margins[::-1]], np.r_[W, -W[::-1]]


def square() -> Panel:
    return Panel("x₁", "x₂", (-1.1, 1.1), (-1.1, 1.1), title=say("One labelling"), equal=True, width=0.8)


@cache
def grid_features(Q: int) -> Array:
    return polynomial_features(square().grid(70), Q)


def gallery(x: Array, margins: Array, chosen: int) -> Panel:
    """A tile for each labelling."""
    panel = Panel("", "", (-0.02, 2.02), (-0.02, 1.27), title=say("Every labelling"), bare=True, equal=True, width=1.2)
    Y = labellings(len(x))
    across = 2 ** (len(x) // 2 + 1) if len(x) % 2 else 3 * 2 ** (len(x) // 2 - 1)
    down = -(-len(Y) // across)
    side = min(2 / across, 1.25 / down)
    row, column = np.divmod(np.arange(len(Y)), across)
    centres = np.column_stack([1 + side * (column - (across - 1) / 2), 0.625 - side * (row - (down - 1) / 2)])
    xs = centres[:, :1] + 0.46 * side * np.array([-1, 1, 1, -1, -1])
    ys = centres[:, 1:] + 0.46 * side * np.array([-1, -1, 1, 1, -1])
    possible = margins > LEAST_MARGIN
    panel.polygon(xs[possible], ys[possible], look("contour", fill=0), say("possible"))
    panel.polygon(xs[~possible], ys[~possible], look("contour", color=INK, fill=0.42), say("impossible")).line(
        xs, ys, "contour"
    )
    panel.line(xs[chosen], ys[chosen], look("boundary", width=2.4), say("chosen"))
    dots = centres[:, None] + 0.34 * side * x
    for sign, name in (1, "positive"), (-1, "negative"):
        alike, own = dots[sign == Y], np.broadcast_to(x, dots.shape)[sign == Y]
        style = look(name, size=min(9, 1.4 + 17 * side), alpha=1)
        panel.points(alike[:, 0], alike[:, 1], style, actual=(own[:, 0], own[:, 1]))
    return panel.handle(lambda labelling: (xs[labelling % len(Y), 2], ys[labelling % len(Y), 2]))


def this_one(possible: bool, Q: int) -> str:
    if Q == 1:
        return say("A line produces this labelling.") if possible else say("No line produces this labelling.")
    if possible:
        return say("A curve of degree {Q} produces this labelling.", Q=Q)
    return say("No curve of degree {Q} produces this labelling.", Q=Q)


@lab(
    Phrase("What can be shattered"),
    N=Slider(Phrase("points N"), range(1, MOST_POINTS + 1), 3),
    labelling=Slider(Phrase("labelling"), {name: k for k, name in enumerate(signs(MOST_POINTS))}, 5, play=True),
    Q=Slider(Phrase("degree Q"), range(1, 4)),
    layout=Choice(Phrase("layout"), LAYOUTS.keys()),
    presets={
        Phrase("four points"): {"N": 4},
        Phrase("three in a row"): {"layout": "in a row"},
        Phrase("six points, Q = 2"): {"N": 6, "Q": 2, "labelling": 21},
        Phrase("seven points, Q = 2"): {"N": 7, "Q": 2, "labelling": 28},
    },
)
def shatter_lab(N: int, labelling: int, Q: int, layout: str) -> Frame:
    x, chosen = LAYOUTS[layout][:N], labelling % 2**N
    margins, W = decided(layout, N, Q)
    possible = margins > LEAST_MARGIN

    left, y = square(), labellings(N)[chosen]
    scores = grid_features(Q) @ W[chosen] if possible[chosen] else -np.ones(4)
    left.region(scores, look("positive", fill=0.14)).contour(scores)
    left.points(x[y > 0, 0], x[y > 0, 1], look("positive", size=12), "+1")
    left.points(x[y < 0, 0], x[y < 0, 1], look("negative", size=13), "−1")
    for n, (across, up) in enumerate(x):
        left.text(across, up + 0.06, str(n + 1), at="above")
    if not possible[chosen]:
        left.text(0, -1, say("impossible"), size=18)

    sentence = sentences(
        this_one(bool(possible[chosen]), Q),
        say_n(
            "All {count} labellings of {n} point are possible: shattered.",
            "All {count} labellings of {n} points are possible: shattered.",
            N,
            count=2**N,
        )
        if possible.all()
        else say("{some} of the {count} labellings are possible: not shattered.", some=possible.sum(), count=2**N),
        say("The model has {count} weights.", count=W.shape[1]),
    )
    frame = Frame(sentence, left, gallery(x, margins, chosen), possible=possible, chosen=chosen, w=W[chosen])
    return frame.renames(labelling=signs(N)).ends_play(chosen == 2**N - 1)
