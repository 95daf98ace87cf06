"""Exercises of 10_losses_and_likelihoods."""

from functools import partial

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Function, Mistake, times
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.one_idea import World
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.losses import sigmoid
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import GREEN, look


def my_hinge(X: Array, y: Array, w: Array) -> float:
    return np.maximum(0, 1 - y * (X @ w)).mean()


def my_covariance(X: Array, w: Array, tau: float) -> Array:
    p = sigmoid(X @ w)
    NH = (X.T * p * (1 - p)) @ X + np.eye(len(w)) / tau**2
    return np.linalg.inv(NH)


def my_gda(x: Array, y: Array) -> Array:
    plus, minus = x[y == 1], x[y == -1]
    mu_plus, mu_minus = plus.mean(axis=0), minus.mean(axis=0)
    offsets = np.vstack([plus - mu_plus, minus - mu_minus])
    slopes = np.linalg.solve(offsets.T @ offsets / len(y), mu_plus - mu_minus)
    intercept = np.log(len(plus) / len(minus)) - slopes @ (mu_plus + mu_minus) / 2
    return np.concatenate([[intercept], slopes])


def my_svm(X: Array, y: Array, lam: float, lr: float, steps: int) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        short = y * (X @ w) < 1
        w = w - lr * (lam * w - y[short] @ X[short]) / len(y)
    return w


def labelled(rng: np.random.Generator) -> list[tuple[Array, Array, Array]]:
    """(X, y, w), with classes of unequal size that overlap."""
    cases: list[tuple[Array, Array, Array]] = []
    for N, d in (5, 1), (7, 2), (13, 2), (30, 4):
        y = np.where(np.arange(N) % 3, 1.0, -1.0)
        x = rng.normal(0.7, 1.5, (N, d)) + y[:, None]
        cases.append((add_intercept(x.round(2)), y, rng.normal(0.3, 0.6, d + 1).round(1)))
    return cases


def covariance_cases(rng: np.random.Generator) -> Cases:
    return [(X, w, tau) for (X, _, w), tau in zip(labelled(rng), (2.0, 0.5, 3.0, 1.5), strict=True)]


def svm_cases(rng: np.random.Generator) -> Cases:
    """The rates are not round, so that no ys lands exactly on the corner."""
    settings = (0.5, 0.371, 3), (2.0, 0.293, 6), (0.7, 0.417, 10), (3.0, 0.131, 20)
    return [(X, y, *setting) for (X, y, _), setting in zip(labelled(rng), settings, strict=True)]


def covariance_with(X: Array, curvature: Array | float, lam: float) -> Array:
    return np.linalg.inv((X.T * curvature) @ X + lam * np.eye(X.shape[1]))


def bend(X: Array, w: Array) -> Array:
    return sigmoid(X @ w) * sigmoid(-X @ w)


def log_shares(y: Array) -> float:
    return np.log((y == 1).sum() / (y == -1).sum())


def scatter(rows: Array) -> Array:
    return np.atleast_2d(np.cov(rows.T, bias=True))


def gda_with(x: Array, y: Array, covariance: Array) -> Array:
    plus, minus = x[y == 1].mean(axis=0), x[y == -1].mean(axis=0)
    slopes = np.linalg.solve(covariance, plus - minus)
    return np.r_[log_shares(y) - slopes @ (plus + minus) / 2, slopes]


def pooled(x: Array, y: Array) -> Array:
    return scatter(x - np.where(y[:, None] == 1, x[y == 1].mean(axis=0), x[y == -1].mean(axis=0)))


def svm_with(
    X: Array, y: Array, lam: float | Array, lr: float, steps: int, edge: float = 1, over_short: bool = False
) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        short = y * (X @ w) <= edge
        w = w - lr * (lam * w / len(y) - y[short] @ X[short] / (max(short.sum(), 1) if over_short else len(y)))
    return w


@lab(
    "Your discriminant beside the right one",
    N=Slider("examples N", counts(20, 400), 200),
    share=Slider("share of class +1", evenly(0.1, 0.9, 0.1), 0.3),
    correlation=Slider("correlation", evenly(0, 0.9, 0.1), 0.6),
    presets={"equal classes": {"share": 0.5}, "rare class": {"share": 0.1, "correlation": 0}},
)
def discriminant_lab(yours: Function, N: int, share: float, correlation: float, seed: int) -> Frame:
    X, y = World(correlation=correlation).sample(2 * N, seed)  # its labels alternate, from +1
    positives = round(share * N)
    rows = np.r_[0 : 2 * positives : 2, 1 : 2 * (N - positives) : 2]
    X, y = X[rows], y[rows]
    X[:, 1:] += [1, 0.5]  # off the origin, so that a wrong intercept shows
    right, mine = my_gda(X[:, 1:], y), yours(X[:, 1:], y)

    data = Panel("x₁", "x₂", (-4, 6), (-3.5, 4.5), title="The boundary", equal=True).classes(X[:, 1:], y)
    style = look("yours", color=GREEN)  # red is taken by the negative class
    data.boundary(right).boundary(mine, style)
    x1 = np.linspace(-4, 6, 101)
    across = add_intercept(np.column_stack([x1, 0 * x1]))
    curve = Panel("x₁", "P(y = +1 | x)", (-4, 6), (-0.05, 1.05), title="The probability along x₂ = 0")
    curve.line(x1, sigmoid(across @ right), "boundary", "right").line(x1, sigmoid(across @ mine), style, "yours")
    verdict = "The two models are the same." if np.allclose(mine, right) else "The models differ."
    ours, theirs = (", ".join(number(float(weight)) for weight in w) for w in (right, mine))
    return Frame(f"{verdict} The weights should be ({ours}); yours are ({theirs}).", data, curve)


EXERCISES = [
    Exercise(
        "hinge_cost",
        "10",
        my_hinge,
        labelled,
        hints=[
            "Work out ys for every row, then how far each falls short of 1. A row that is past 1 costs nothing.",
            "`np.maximum(0, v)` replaces each negative entry of `v` by 0. `np.max` does something else.",
        ],
        mistakes=[
            Mistake(
                "sum for mean",
                lambda X, y, w: my_hinge(X, y, w) * len(y),
                "That is the sum of the losses. Divide it by N.",
            ),
            Mistake(
                "flipped sign",
                lambda X, y, w: my_hinge(X, -y, w),
                "You charge for being right. The loss falls as ys grows: it is 1 − ys, not 1 + ys.",
            ),
            Mistake(
                "no floor",
                lambda X, y, w: (1 - y * (X @ w)).mean(),
                "Rows beyond the margin are earning a negative loss. Raise each row's loss to 0 before the mean.",
            ),
            Mistake(
                "no margin",
                lambda X, y, w: np.maximum(0, -y * (X @ w)).mean(),
                "You charge only for mistakes, so w = 0 would cost nothing. The hinge charges until ys reaches 1.",
            ),
            Mistake(
                "label convention",
                lambda X, y, w: my_hinge(X, (y + 1) / 2, w),
                "You turned the labels into 0 and 1. With y = 0, ys is always 0. The hinge needs −1 and +1.",
            ),
        ],
    ),
    Exercise(
        "laplace_covariance",
        "10",
        my_covariance,
        covariance_cases,
        hints=[
            "Build NH, the curvature of the negative log-posterior: one part from the rows, one from the prior.",
            "With `p = sigmoid(X @ w)`, the rows give `(X.T * p * (1 - p)) @ X`, and the prior gives I / τ².",
        ],
        mistakes=[
            Mistake(
                "mean for sum",
                lambda X, w, tau: my_covariance(X, w, tau) * len(X),
                "That is H⁻¹, which is N times too large. Evidence adds up: the log-posterior is −NJ, so invert NH.",
            ),
            Mistake(
                "mean of the rows only",
                lambda X, w, tau: covariance_with(X, bend(X, w) / len(X), tau**-2),
                "The rows' part is a mean, so all N count as one example. It should be their sum.",
            ),
            Mistake(
                "not inverted",
                lambda X, w, tau: np.linalg.inv(my_covariance(X, w, tau)),
                "That is the curvature, NH. A sharp peak means a small variance, so return its inverse.",
            ),
            Mistake(
                "no prior",
                lambda X, w, tau: covariance_with(X, bend(X, w), 0),
                "The prior is missing. It adds 1/τ² to each entry of the diagonal, before you invert.",
            ),
            Mistake(
                "prior on every entry",
                lambda X, w, tau: np.linalg.inv((X.T * bend(X, w)) @ X + tau**-2),
                "You added 1/τ² to every entry. It belongs on the diagonal only: multiply it by `np.eye(len(w))`.",
            ),
            Mistake(
                "inverted entry by entry",
                lambda X, w, tau: 1 / np.linalg.inv(my_covariance(X, w, tau)),
                "`1 / A` and `A ** -1` invert each entry by itself. The inverse of a matrix is `np.linalg.inv(A)`.",
            ),
            Mistake(
                "variance for penalty",
                lambda X, w, tau: my_covariance(X, w, 1 / tau),
                "You added τ². A wider prior is a weaker penalty: λ = 1/τ².",
            ),
            Mistake(
                "width not squared",
                lambda X, w, tau: my_covariance(X, w, tau**0.5),
                "You added 1/τ. The penalty is one over the variance, 1/τ².",
            ),
            Mistake(
                "squared loss",
                lambda X, w, tau: covariance_with(X, 1, tau**-2),
                "XᵀX is the curvature of the squared loss. Here each row counts θ(s)(1 − θ(s)) times.",
            ),
        ],
    ),
    Exercise(
        "discriminant_weights",
        "10",
        my_gda,
        lambda rng: [(X[:, 1:], y) for X, y, _ in labelled(rng)],
        hints=[
            "Find the two means, and subtract from each row the mean of its own class. Call the result R.",
            "Σ is `R.T @ R / N`. The slopes solve Σv = μ₊ − μ₋, and the intercept is ln(N₊/N₋) − vᵀ(μ₊ + μ₋)/2.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_gda),
                "The boundary is right, but the classes have changed sides. The score is the log-odds of +1 to −1.",
            ),
            Mistake(
                "no shares",
                lambda x, y: my_gda(x, y) - log_shares(y) * np.eye(x.shape[1] + 1)[0],
                "Your intercept takes the classes to be equally common. Add ln(N₊/N₋) to it.",
            ),
            Mistake(
                "no midpoint",
                lambda x, y: np.r_[log_shares(y), my_gda(x, y)[1:]],
                "Your intercept has only the shares in it. Subtract the slopes times the midpoint of the two means.",
            ),
            Mistake(
                "midpoint not halved",
                lambda x, y: np.r_[2 * my_gda(x, y)[0] - log_shares(y), my_gda(x, y)[1:]],
                "Your intercept uses μ₊ + μ₋. The midpoint of the two means is half of that.",
            ),
            Mistake(
                "intercept last",
                lambda x, y: np.roll(my_gda(x, y), -1),
                "The numbers are right, but the intercept comes last. Put it first.",
            ),
            Mistake(
                "np.cov of all the rows",
                lambda x, y: gda_with(x, y, scatter(x) * len(y) / (len(y) - 1)),
                "`np.cov(x.T)` measures each row from the mean of all. Use the mean of its own class, and divide by N.",
            ),
            Mistake(
                "one mean for all",
                lambda x, y: gda_with(x, y, scatter(x)),
                "Your Σ includes the distance between the classes. Measure each row from the mean of its own class.",
            ),
            Mistake(
                "sum for mean",
                lambda x, y: gda_with(x, y, pooled(x, y) * len(y)),
                "Your slopes are N times too small: Σ is the mean of the products of the offsets, not their sum.",
            ),
            Mistake(
                "divided by N − 1",
                lambda x, y: gda_with(x, y, pooled(x, y) * len(y) / (len(y) - 1)),
                "You divide by N − 1, as `np.cov` does unless `bias=True`. Maximum likelihood divides by N.",
            ),
            Mistake(
                "divided by N − 2",
                lambda x, y: gda_with(x, y, pooled(x, y) * len(y) / (len(y) - 2)),
                "Dividing by N − 2 gives the unbiased Σ, which is sound. Here we want maximum likelihood: divide by N.",
            ),
            Mistake(
                "np.cov of each class",
                lambda x, y: gda_with(x, y, np.atleast_2d(np.cov(x[y == 1].T) + np.cov(x[y == -1].T)) / 2),
                "You averaged two results of `np.cov` equally. Pass `bias=True`, and weight each by its class's share.",
            ),
            Mistake(
                "classes weighted alike",
                lambda x, y: gda_with(x, y, (scatter(x[y == 1]) + scatter(x[y == -1])) / 2),
                "You averaged the two classes' covariances equally. Weight each by its share of the rows.",
            ),
            Mistake(
                "no correlation",
                lambda x, y: gda_with(x, y, np.diag(pooled(x, y).diagonal())),
                "You kept only the variances, as naive Bayes does. GDA uses the whole covariance matrix.",
            ),
        ],
        lab=discriminant_lab,
    ),
    Exercise(
        "svm_descent",
        "10",
        my_svm,
        svm_cases,
        hints=[
            "On each step, find the rows with ys < 1. Only they have a slope.",
            "With `short = y * (X @ w) < 1`, the gradient is `(lam * w - y[short] @ X[short]) / len(y)`.",
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda X, y, lam, lr, steps: my_svm(X, y, lam, -lr, steps),
                "You are walking uphill. The gradient of 1 − ys is −yx, and descent subtracts the gradient.",
            ),
            Mistake(
                "sum for mean",
                lambda X, y, lam, lr, steps: my_svm(X, y, lam, lr * len(y), steps),
                "Your steps are N times too long. Divide both parts of the gradient by N.",
            ),
            Mistake(
                "penalty not divided by N",
                lambda X, y, lam, lr, steps: my_svm(X, y, lam * len(y), lr, steps),
                "Your penalty is N times too strong. It is λ‖w‖²/(2N), whose gradient is λw/N.",
            ),
            Mistake(
                "no penalty",
                lambda X, y, lam, lr, steps: my_svm(X, y, 0, lr, steps),
                "The penalty is missing. Add λw/N to the gradient.",
            ),
            Mistake(
                "free intercept",
                lambda X, y, lam, lr, steps: svm_with(X, y, lam * np.sign(np.arange(X.shape[1])), lr, steps),
                "You leave the intercept out of the penalty. That is sound, but here λ applies to every weight.",
            ),
            Mistake(
                "mistakes only",
                partial(svm_with, edge=0),
                "Only mistakes move your weights, as in PLA. The hinge also has a slope where 0 < ys < 1.",
            ),
            Mistake(
                "mean over too few",
                partial(svm_with, over_short=True),
                "You divide by the number of rows with ys < 1. The others add 0 to the sum, but still count in N.",
            ),
        ],
    ),
]
