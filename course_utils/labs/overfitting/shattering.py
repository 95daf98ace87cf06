"""Which labellings of a few points a polynomial boundary can produce, decided by linear programming."""

from functools import cache

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import coo_array

from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.locale.numbers import counted
from course_utils.models.checks import Array
from course_utils.models.features import polynomial_features
from course_utils.scene.looks import INK, look

MOST_POINTS = 7
LEAST_MARGIN = 1e-6  # on these layouts a margin is either zero to rounding, or thousands of times this

_angles = 2 * np.pi / MOST_POINTS * np.array([0, 2, 4, 5, 1, 3, 6]) + 0.6
_places = np.array([-0.9, 0, 0.9, 0.3, -0.6, 0.6, -0.3])
LAYOUTS: dict[str, Array] = {
    "scattered": np.array(
        [[-0.7, 0.6], [0.8, 0.7], [0.6, -0.8], [-0.8, -0.6], [0.1, 0.25], [-0.2, -0.3], [0.85, -0.1]]
    ),
    "on a circle": 0.8 * np.column_stack([np.cos(_angles), np.sin(_angles)]),
    "in a row": np.column_stack([_places, _places / 2]),
}


def labellings(N: int) -> Array:
    """All 2ᴺ of them. In row k, point n is +1 if binary digit n of k is 1."""
    return 2.0 * (np.arange(2**N)[:, None] >> np.arange(N) & 1) - 1


def widest_margins(Z: Array, Y: Array) -> tuple[Array, Array]:
    """For each row y of Y, the largest t with every yₙwᵀzₙ ≥ t and every |wⱼ| ≤ 1, and its w.

    t is positive exactly when y can be produced. The programs share no variable, so they are solved as one.
    """
    (N, D), count = Z.shape, len(Y)
    blocks = np.concatenate([-Y[:, :, None] * Z, np.ones((count, N, 1))], axis=2)  # t − yₙwᵀzₙ ≤ 0
    k, n, j = np.indices(blocks.shape).reshape(3, -1)
    A = coo_array((blocks.ravel(), (k * N + n, k * (D + 1) + j)))
    gains = np.tile(np.r_[np.zeros(D), 1], count)
    result = linprog(-gains, A_ub=A, b_ub=np.zeros(count * N), bounds=(-1, 1), options={"presolve": False})
    if not result.success:
        raise RuntimeError(f"The linear program was not solved: {result.message}")
    solution = result.x.reshape(count, D + 1)
    return solution[:, -1], solution[:, :-1]


@cache
def decided(layout: str, N: int, Q: int) -> tuple[Array, Array]:
    """The margin and the weights of every labelling. The second half are the first with every sign flipped."""
    margins, W = widest_margins(polynomial_features(LAYOUTS[layout][:N], Q), labellings(N)[: 2 ** (N - 1)])
    return np.r_[margins, margins[::-1]], np.r_[W, -W[::-1]]


def square() -> Panel:
    return Panel("x₁", "x₂", (-1.1, 1.1), (-1.1, 1.1), title="One labelling", equal=True, width=0.8)


@cache
def grid_features(Q: int) -> Array:
    return polynomial_features(square().grid(70), Q)


def gallery(x: Array, margins: Array, chosen: int) -> Panel:
    """A tile for each labelling."""
    panel = Panel("", "", (-0.02, 2.02), (-0.02, 1.27), title="Every labelling", bare=True, equal=True, width=1.2)
    Y = labellings(len(x))
    across = 2 ** (len(x) // 2 + 1) if len(x) % 2 else 3 * 2 ** (len(x) // 2 - 1)
    down = -(-len(Y) // across)
    side = min(2 / across, 1.25 / down)
    row, column = np.divmod(np.arange(len(Y)), across)
    centres = np.column_stack([1 + side * (column - (across - 1) / 2), 0.625 - side * (row - (down - 1) / 2)])
    xs = centres[:, :1] + 0.46 * side * np.array([-1, 1, 1, -1, -1])
    ys = centres[:, 1:] + 0.46 * side * np.array([-1, -1, 1, 1, -1])
    possible = margins > LEAST_MARGIN
    panel.polygon(xs[possible], ys[possible], look("contour", fill=0), "possible")
    panel.polygon(xs[~possible], ys[~possible], look("contour", color=INK, fill=0.42), "impossible").line(
        xs, ys, "contour"
    )
    panel.line(xs[chosen], ys[chosen], look("boundary", width=2.4), "on the left")
    dots = centres[:, None] + 0.34 * side * x
    for sign, name in (1, "positive"), (-1, "negative"):
        alike = dots[sign == Y]
        panel.points(alike[:, 0], alike[:, 1], look(name, size=min(9, 1.4 + 17 * side), alpha=1))
    return panel


@lab(
    "What can be shattered",
    N=Slider("points N", range(1, MOST_POINTS + 1), 3),
    labelling=Slider("labelling", range(2**MOST_POINTS), 5, play=True),
    Q=Slider("degree Q", range(1, 4)),
    layout=Choice("layout", LAYOUTS.keys()),
    presets={
        "four points": {"N": 4},
        "three in a row": {"layout": "in a row"},
        "six points, Q = 2": {"N": 6, "Q": 2, "labelling": 21},
        "seven points, Q = 2": {"N": 7, "Q": 2, "labelling": 28},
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
    if not possible[chosen]:
        left.text(0, -1, "impossible", size=18)

    curve = ("line", "curve of degree 2", "curve of degree 3")[Q - 1]
    this = f"{'A' if possible[chosen] else 'No'} {curve} produces this labelling."
    total = (
        f"All {2**N} labellings of {counted(N, 'point')} are possible: shattered."
        if possible.all()
        else f"{possible.sum()} of the {2**N} labellings are possible: not shattered."
    )
    sentence = f"{this} {total} The model has {W.shape[1]} weights."
    return Frame(sentence, left, gallery(x, margins, chosen), possible=possible, chosen=chosen, w=W[chosen])
