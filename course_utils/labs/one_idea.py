"""Chapter 10: the margin, four classifiers on the same data, and a posterior over boundaries."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.locale.numbers import counted, number
from course_utils.models.bayesian import Posterior, bayesian_logistic
from course_utils.models.checks import Array
from course_utils.models.descent import newton
from course_utils.models.features import add_intercept
from course_utils.models.fit import Fit
from course_utils.models.generative import GaussianClasses, gaussian_discriminant, gaussian_naive_bayes
from course_utils.models.losses import CROSS_ENTROPY, sigmoid
from course_utils.models.svm import linear_svm
from course_utils.scene.controls import counts, decades, evenly
from course_utils.scene.looks import BLUE, GREY, INK, RED, look

CIRCLE = np.column_stack([np.cos(angles := np.linspace(0, 2 * np.pi, 61)), np.sin(angles)])
FRESH = 3000  # inputs on which Eₒᵤₜ is measured
FAR, FAR_SPREAD = np.array([7.0, 3.0]), 0.6  # the far cluster
TRUE_W = np.array([2.0, 1.0])  # of the posterior lab


def ellipse(centre: Array, covariance: Array) -> Array:
    """The points two standard deviations from the centre of a Gaussian, one per row."""
    variances, axes = np.linalg.eigh(covariance)
    return centre + 2 * (CIRCLE * np.sqrt(np.maximum(variances, 0))) @ axes.T


@lru_cache(maxsize=4)
def raw_draws(N: int, seed: int, stream: int) -> tuple[Array, Array]:
    noise, strays = streams(seed, 2 * stream + 2)[-2:]
    return noise.normal(size=(N, 2)), strays.random(N)


@dataclass(frozen=True)
class World:
    """Two equally common classes around (±1, 0). The positive one is `spread` times as wide, and a share `far` of
    it lies in a cluster of its own."""

    far: float = 0
    correlation: float = 0
    spread: float = 1

    def sample(self, N: int, seed: int, stream: int = 0) -> tuple[Array, Array]:
        """A design matrix and its labels, which alternate so that both classes are always there."""
        z, coins = raw_draws(N, seed, stream)
        y, r = 1.0 - 2 * (np.arange(N) % 2), self.correlation
        x = z @ [[1, r], [0, math.sqrt(1 - r * r)]]
        x[::2] *= self.spread
        x[:, 0] += y
        stray = (y > 0) & (coins < self.far)
        x[stray] = FAR + FAR_SPREAD * z[stray]
        return add_intercept(x), y

    def log_odds(self, X: Array) -> Array:
        """The true ln P(+1 | x) − ln P(−1 | x). Its sign is the best possible classifier."""

        def log_density(a: Array, b: Array, width: float, r: float) -> Array:
            squares = (a * a - 2 * r * a * b + b * b) / (1 - r * r) / width**2
            return -squares / 2 - math.log(width**2 * math.sqrt(1 - r * r))

        a, b = X[:, 1], X[:, 2]
        positive = math.log(1 - self.far) + log_density(a - 1, b, self.spread, self.correlation)
        if self.far:
            positive = np.logaddexp(positive, math.log(self.far) + log_density(a - FAR[0], b - FAR[1], FAR_SPREAD, 0))
        return positive - log_density(a + 1, b, 1, self.correlation)


def draw_margin(panel: Panel, w: Array, label: str = "") -> Panel:
    return panel.contour(add_intercept(panel.grid(2)) @ w, [-1, 1], "guide", label)


@lab(
    "The margin",
    lam=Slider("penalty λ", decades(0.01, 100), 1),
    gap=Slider("distance of classes", evenly(1, 6, 0.25), 3),
    N=Slider("examples N", counts(6, 200), 40),
    presets={"clear gap": {"gap": 6, "lam": 0.01}, "overlap": {"gap": 2}, "strong penalty": {"gap": 6, "lam": 50}},
)
def margin_lab(lam: float, gap: float, N: int, seed: int) -> Frame:
    y = 1.0 - 2 * (np.arange(N) % 2)
    X = add_intercept(0.9 * streams(seed, 1)[0].normal(size=(N, 2)) + np.outer(y, [0.45, 0.218]) * gap)
    fit = linear_svm(X, y, lam=[0, lam, lam], tol=1e-4)
    ys = y * (X @ fit.w)
    support = ys < 1.0007  # those on the edge are there only to within the solver's tolerance

    data = Panel("x₁", "x₂", (-6, 6), (-4.2, 4.2), title="The boundary and its margin", equal=True, width=1.3)
    s = add_intercept(data.grid(2)) @ fit.w
    data.region(s - 1, look("positive", fill=0.08)).region(-s - 1, look("negative", fill=0.08))
    draw_margin(data, fit.w, "s = ±1").classes(X[:, 1:], y).boundary(fit.w)
    ring = look("mistake", size=10, width=1)
    data.points(X[support, 1], X[support, 2], ring)
    losses = Panel("ys", "loss", (-2, 4), (-0.25, 3.1), title="What each example costs")
    losses.line([-2, 1, 4], [3, 0, 0], look("note", color=GREY, width=2), "hinge")
    hinge = np.maximum(0, 1 - ys)
    losses.points(ys[::2], hinge[::2], "positive", pin=True).points(ys[1::2], hinge[1::2], "negative", pin=True)
    losses.points(ys[support], hinge[support], ring, "support vector")

    width, wrong = 1 / max(float(np.hypot(*fit.w[1:])), 1e-9), int((ys <= 0).sum())
    reach = f"reaches {number(width, 2)} to each side" if width < 20 else "covers the whole picture"
    mistakes = f", {wrong} of them misclassified" if wrong else ""
    rest = "Every example has a say" if support.all() else "The rest cost nothing, and have no say"
    sentence = f"The margin {reach}. Of {N} examples, {support.sum()} are support vectors{mistakes}. {rest}."
    return Frame(sentence, data, losses, X=X, y=y, fit=fit, support=support, width=width, wrong=wrong)


METHODS = ("logistic", "SVM", "GDA", "naive Bayes")
ASSUMES = {
    "logistic": "Logistic regression fits only P(y | x), with a straight boundary.",
    "SVM": "The SVM places a straight boundary by its support vectors alone.",
    "GDA": "GDA fits two Gaussians of the same shape, so its boundary is straight.",
    "naive Bayes": "Naive Bayes fits two Gaussians that may differ in size but cannot tilt.",
}


def fit_all(X: Array, y: Array) -> dict[str, Fit | GaussianClasses]:
    lam = [0, 0.1, 0.1]  # just enough for separable samples to have an answer
    fits = newton(CROSS_ENTROPY, X, y, lam=lam, tol=1e-6), linear_svm(X, y, lam=lam, tol=0.003)
    return dict(zip(METHODS, (*fits, gaussian_discriminant(X, y), gaussian_naive_bayes(X, y)), strict=True))


def score(model: Fit | GaussianClasses, X: Array) -> Array:
    return X @ model.w if isinstance(model, Fit) else model.scores(X) @ [-1, 1]


@lab(
    "Four classifiers, one sample",
    method=Choice("method drawn", METHODS, "GDA"),
    N=Slider("examples N", counts(6, 400), 200),
    far=Slider("share in far cluster", evenly(0, 0.5, 0.05), 0),
    correlation=Slider("correlation", evenly(0, 0.9, 0.1), 0.3),
    spread=Slider("spread of class +1", evenly(0.3, 2, 0.1), 1),
    presets={
        "Gaussian": {"correlation": 0},
        "far cluster": {"far": 0.4, "correlation": 0},
        "correlated": {"correlation": 0.8, "method": "naive Bayes"},
        "unequal spread": {"spread": 2, "correlation": 0, "method": "naive Bayes"},
    },
)
def methods_lab(method: str, N: int, far: float, correlation: float, spread: float, seed: int) -> Frame:
    world = World(far, correlation, spread)
    (X, y), (fresh, _) = world.sample(N, seed), world.sample(FRESH, seed, stream=1)
    models, p = fit_all(X, y), sigmoid(world.log_odds(fresh))
    # The chance of a mistake at each fresh input is known. Averaging it is less noisy than counting mistakes.
    errors = {name: float(np.where(score(model, fresh) > 0, 1 - p, p).mean()) for name, model in models.items()}
    best, model = float(np.minimum(p, 1 - p).mean()), models[method]

    title = "The chosen method's boundary"
    data = Panel("x₁", "x₂", (-5, 9), (-4.5, 5), title=title, xticks=range(-4, 9, 2), equal=True, width=1.5)
    grid = add_intercept(data.grid(50))
    for sign, name, label in (1, "positive", "y = +1"), (-1, "negative", "y = −1"):
        data.points(X[y == sign, 1], X[y == sign, 2], look(name, alpha=0.5, size=5), label)
    if isinstance(model, GaussianClasses):
        for mean, covariance, colour in zip(model.means, model.covariances, (RED, BLUE), strict=True):
            outline = ellipse(mean[1:], covariance[1:, 1:])
            data.line(outline[:, 0], outline[:, 1], look("fit", color=colour, width=1.2))
    elif method == "SVM":
        draw_margin(data, model.w)
    data.contour(world.log_odds(grid), 0, "truth", "best possible").contour(score(model, grid), 0, "boundary", "fitted")

    ticks = dict(enumerate(METHODS))
    bars = Panel("Eₒᵤₜ, %", "", (0, 40), (3.6, -0.6), title="Error on new examples", yticks=ticks)
    for place, name in ticks.items():
        style = look("note", color=INK if name == method else GREY, fill=0.55, width=0)
        bars.bars(place, 100 * errors[name], style, width=0.6, sideways=True)
        bars.text(min(100 * errors[name], 33), place, f"{100 * errors[name]:.1f}", at="right")
    bars.vline(100 * best, "truth")

    rival = min((name for name in METHODS if name != method), key=errors.__getitem__)
    lead = errors[rival] - errors[method]
    verdict = "No other method is a full point better"
    if abs(lead) >= 0.01:
        verdict = f"It {'beats' if lead > 0 else 'loses to'} {rival}, which gets {errors[rival]:.1%}"
    sentence = f"{ASSUMES[method]} Its Eₒᵤₜ is {errors[method]:.1%}; the best possible is {best:.1%}. {verdict}."
    return Frame(sentence, data, bars, errors=errors, best=best, models=models)


def exact_contour(X: Array, y: Array, lam: float, posterior: Posterior) -> Array:
    """Where the true log-posterior is 2 below its peak, as the approximation's is on its ellipse.

    Along each ray from the peak the cost is convex and rising, so Newton's root-finder is safe.
    """
    rays = ellipse(np.zeros(2), posterior.covariance)
    signed = y[:, None] * X
    start, along, one = signed @ posterior.w, rays @ signed.T, np.ones(1)
    level = CROSS_ENTROPY.value(start, one).sum() + lam * posterior.w @ posterior.w / 2 + 2
    length = np.ones((len(rays), 1))
    for _ in range(20):
        w, ys = posterior.w + length * rays, start + length * along
        loss = CROSS_ENTROPY.value(ys, one)
        excess = loss.sum(axis=1) + lam * (w * w).sum(axis=1) / 2 - level
        if np.abs(excess).max() < 0.01:
            break
        slope = ((np.exp(-loss) - 1) * along).sum(axis=1) + lam * (w * rays).sum(axis=1)
        length = length - (excess / slope)[:, None]
    return w


@lab(
    "The posterior over boundaries",
    width=Slider("prior width τ", decades(0.1, 5), 2),
    N=Slider("examples N", counts(1, 300), 20),
    presets={
        "one example": {"N": 1},
        "many examples": {"N": 300},
        "narrow prior": {"width": 0.3},
        "wide, separable": {"N": 6, "width": 4},
    },
)
def posterior_lab(width: float, N: int, seed: int) -> Frame:
    inputs, coins = streams(seed, 2)
    X = 1.3 * inputs.normal(size=(N, 2))
    y = np.where(coins.random(N) < sigmoid(X @ TRUE_W), 1.0, -1.0)
    posterior = bayesian_logistic(X, y, lam=1 / width**2)
    w, draws = posterior.w, posterior.draws(30, seed=seed)

    data = Panel("x₁", "x₂", (-4.5, 4.5), (-4, 4), title="30 boundaries from the posterior", equal=True)
    ends = 7 * draws[:, ::-1] * [-1, 1] / np.hypot(*draws.T)[:, None]
    data.segments(-ends[:, 0], -ends[:, 1], ends[:, 0], ends[:, 1], look("second", dashes=(), width=1, alpha=0.4))
    data.classes(X, y).boundary(np.r_[0, TRUE_W], "truth", "truth").boundary(np.r_[0, w], "boundary", "MAP")

    title, ticks = "Prior and posterior", range(-4, 11, 2)
    weights = Panel("w₁", "w₂", (-5, 10), (-5.5, 7), title=title, xticks=ticks, yticks=ticks[:6], equal=True)
    prior, laplace = 2 * width * CIRCLE, ellipse(w, posterior.covariance)
    exact = exact_contour(X, y, 1 / width**2, posterior)
    weights.polygon(exact[:, 0], exact[:, 1], look("fourth", fill=0.4), "exact")
    weights.line(laplace[:, 0], laplace[:, 1], look("second", dashes=(), width=1.8), "Laplace")
    weights.line(prior[:, 0], prior[:, 1], "guide", "prior")
    weights.points(draws[:, 0], draws[:, 1], look("second", marker="o", size=3, alpha=0.7))
    weights.points(TRUE_W[0], TRUE_W[1], look("note", marker="P", size=7), "truth")

    errors = np.sqrt(posterior.covariance.diagonal())
    left = float(np.trace(posterior.covariance) / (2 * width**2))  # the share of the prior's variance that remains
    separable = np.ptp(np.angle((signed := y * (X @ [1, 1j])) / signed[0])) < np.pi  # every yx in one half-plane
    if left > 0.5:
        verdict = "The prior has the upper hand: over half of its variance is still there."
    elif separable:
        verdict = "The examples are separable, so only the prior keeps the weights finite."
    else:
        verdict = f"The data has removed {min(1 - left, 0.99):.0%}{' or more' * (left < 0.01)} of the prior's variance."
    estimates = " and ".join(f"w{j} = {w[k]:z.2f} ± {errors[k]:.2f}".replace("-", "−") for k, j in enumerate("₁₂"))
    sentence = f"With λ = 1/τ² = {number(1 / width**2, 2)} and {counted(N, 'example')}, {estimates}. {verdict}"
    return Frame(sentence, data, weights, X=X, y=y, posterior=posterior, errors=errors, exact=exact, draws=draws)
