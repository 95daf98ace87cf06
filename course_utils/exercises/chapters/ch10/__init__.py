"""Exercises of 10_losses_and_likelihoods: their hints, and the usual mistakes."""

from functools import partial

import numpy as np

from course_utils.exercises.chapters.ch10.lab import discriminant_lab
from course_utils.exercises.chapters.ch10.solutions import (
    covariance_cases,
    hinge_cases,
    labelled,
    my_covariance,
    my_gda,
    my_hinge,
    my_svm,
    svm_cases,
)
from course_utils.exercises.exercise import Exercise, Function, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array
from course_utils.models.losses import sigmoid


def covariance_with(X: Array, curvature: Array | float, lam: Array | float) -> Array:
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
    X: Array,
    y: Array,
    lam: float | Array,
    lr: float,
    steps: int,
    active: Function = lambda ys: ys < 1,
    over_short: bool = False,
) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        short = active(y * (X @ w))
        w = w - lr * (lam * w / len(y) - y[short] @ X[short] / (max(short.sum(), 1) if over_short else len(y)))
    return w


def svm_by_rows(X: Array, y: Array, lam: float, lr: float, steps: int, share: bool) -> Array:
    """SGD. With `share`, each row's hinge loss is divided by N."""
    w = np.zeros(X.shape[1])
    for n in list(range(len(y))) * steps:
        hinge = -y[n] * X[n] * (y[n] * X[n] @ w < 1)
        w = w - lr * (lam * w / len(y) + hinge / (len(y) if share else 1))
    return w


BY_ROWS = Phrase(
    "Your result equals that of updating after every row, as SGD does. Batch descent makes one update in each step, "
    "with the gradient of all the rows."
)


EXERCISES = [
    Exercise(
        "hinge_cost",
        "10",
        my_hinge,
        hinge_cases,
        hints=[
            Phrase("Find ys for every row, and then how far it is below 1. A row with ys ≥ 1 has no loss."),
            Phrase("`np.maximum(0, v)` replaces each negative entry of `v` by 0. `np.max` does something else."),
        ],
        mistakes=[
            Mistake(
                "sum for mean",
                lambda X, y, w: my_hinge(X, y, w) * len(y),
                Phrase("Your result is the sum of the losses. Their mean is that sum divided by N."),
            ),
            Mistake(
                "flipped sign",
                lambda X, y, w: my_hinge(X, -y, w),
                Phrase(
                    "Your result is the mean of max(0, 1 + ys), which is large for a correct score. The loss falls as "
                    "ys grows: it is max(0, 1 − ys)."
                ),
            ),
            Mistake(
                "no floor",
                lambda X, y, w: (1 - y * (X @ w)).mean(),
                Phrase(
                    "Your result is the mean of 1 − ys, so rows with ys > 1 have a negative loss. Each row's loss is "
                    "max(0, 1 − ys)."
                ),
            ),
            Mistake(
                "no margin",
                lambda X, y, w: np.maximum(0, -y * (X @ w)).mean(),
                Phrase(
                    "Your result is the mean of max(0, −ys), so only mistakes have a loss, and w = 0 would have "
                    "none. The hinge loss is positive until ys reaches 1."
                ),
            ),
            Mistake(
                "label convention",
                lambda X, y, w: my_hinge(X, (y + 1) / 2, w),
                Phrase(
                    "In your result, every row with label −1 has a loss of 1, as if its label were 0. The hinge loss "
                    "max(0, 1 − ys) needs labels of −1 and +1."
                ),
            ),
            Mistake(
                "mistakes only",
                lambda X, y, w: np.mean((1 - (ys := y * (X @ w))) * (ys <= 0)),
                Phrase(
                    "In your result, only the misclassified rows have a loss. A correct row inside the margin, with "
                    "0 < ys < 1, has the loss 1 − ys."
                ),
            ),
            Mistake(
                "maximum after the mean",
                lambda X, y, w: max(0, np.mean(1 - y * (X @ w))),
                Phrase(
                    "Your result equals max(0, the mean of 1 − ys), so rows beyond the margin cancel the losses of "
                    "others. Take max(0, 1 − ys) for each row, before the mean."
                ),
            ),
            Mistake(
                "mean over too few",
                lambda X, y, w: my_hinge(X, y, w) / np.mean(y * (X @ w) < 1),
                Phrase(
                    "Your result is the mean over the rows with ys < 1 only. The other rows have a loss of 0, but "
                    "still count in N."
                ),
            ),
            Mistake(
                "signs for scores",
                lambda X, y, w: np.mean(1 - y * np.sign(X @ w)),
                Phrase(
                    "Your result is twice the share of mistakes, so it depends only on the signs of the scores. The "
                    "hinge loss uses the score itself."
                ),
            ),
            Mistake(
                "labels ignored",
                lambda X, y, w: my_hinge(X, np.ones_like(y), w),
                Phrase(
                    "Your result is the mean of max(0, 1 − s), whatever the labels are. The hinge loss depends on the "
                    "signed score ys."
                ),
            ),
            Mistake(
                "squared hinge",
                lambda X, y, w: np.mean(np.maximum(0, 1 - y * (X @ w)) ** 2),
                Phrase(
                    "Your result is the mean of the squared hinge losses. The hinge loss is max(0, 1 − ys), with no "
                    "square."
                ),
            ),
        ],
    ),
    Exercise(
        "laplace_covariance",
        "10",
        my_covariance,
        covariance_cases,
        hints=[
            Phrase(
                "Build NH, the Hessian of the negative log-posterior. The rows give one term, and the prior another."
            ),
            Phrase("With `p = sigmoid(X @ w)`, the rows give `(X.T * p * (1 - p)) @ X`, and the prior gives I / τ²."),
        ],
        mistakes=[
            Mistake(
                "mean for sum",
                lambda X, w, tau: my_covariance(X, w, tau) * len(X),
                Phrase(
                    "Your result is H⁻¹, which is N times too large. The log-posterior is −NJ, so the covariance is "
                    "the inverse of NH."
                ),
            ),
            Mistake(
                "mean of the rows only",
                lambda X, w, tau: covariance_with(X, bend(X, w) / len(X), tau**-2),
                Phrase(
                    "Your result equals the formula with the mean of the rows' curvatures, so all N rows count as one "
                    "example. The log-likelihood is a sum over the rows."
                ),
            ),
            Mistake(
                "not inverted",
                lambda X, w, tau: np.linalg.inv(my_covariance(X, w, tau)),
                Phrase(
                    "Your result is the curvature, NH. A large curvature means a small variance, so the covariance is "
                    "its inverse."
                ),
            ),
            Mistake(
                "no prior",
                lambda X, w, tau: covariance_with(X, bend(X, w), 0),
                Phrase(
                    "Your result is the covariance without the prior. The prior adds 1/τ² to each diagonal entry of "
                    "the curvature, before it is inverted."
                ),
            ),
            Mistake(
                "prior on every entry",
                lambda X, w, tau: np.linalg.inv((X.T * bend(X, w)) @ X + tau**-2),
                Phrase(
                    "Your result equals that of adding 1/τ² to every entry of the curvature. It belongs on the "
                    "diagonal only: the prior's term is I/τ²."
                ),
            ),
            Mistake(
                "inverted entry by entry",
                lambda X, w, tau: 1 / np.linalg.inv(my_covariance(X, w, tau)),
                Phrase(
                    "Your result holds the reciprocal of each entry of the curvature. That is not the inverse of the "
                    "matrix, which `np.linalg.inv` gives."
                ),
            ),
            Mistake(
                "variance for penalty",
                lambda X, w, tau: my_covariance(X, w, 1 / tau),
                Phrase(
                    "Your result equals the formula with τ² in place of 1/τ². A wider prior is a weaker penalty: λ = "
                    "1/τ²."
                ),
            ),
            Mistake(
                "width not squared",
                lambda X, w, tau: my_covariance(X, w, tau**0.5),
                Phrase(
                    "Your result equals the formula with 1/τ in place of 1/τ². `tau` is a standard deviation, and the "
                    "penalty is 1 divided by the variance."
                ),
            ),
            Mistake(
                "squared loss",
                lambda X, w, tau: covariance_with(X, 1, tau**-2),
                Phrase(
                    "Your result uses XᵀX, the curvature of the squared loss. For the cross-entropy, each row has the "
                    "factor θ(s)(1 − θ(s))."
                ),
            ),
            Mistake(
                "prior divided by N",
                lambda X, w, tau: covariance_with(X, bend(X, w), tau**-2 / len(X)),
                Phrase(
                    "Your result is the one for a prior term N times too small. In NH, the rows give a sum and the "
                    "prior gives I/τ²."
                ),
            ),
            Mistake(
                "prior for each row",
                lambda X, w, tau: covariance_with(X, bend(X, w), tau**-2 * len(X)),
                Phrase(
                    "Your result is the one for a prior term N times too large. The prior counts once, however many "
                    "rows there are."
                ),
            ),
            Mistake(
                "free intercept",
                lambda X, w, tau: covariance_with(X, bend(X, w), np.sign(np.arange(len(w))) / tau**2),
                Phrase("Your result has no prior on the intercept. In this exercise every weight has the prior."),
            ),
            Mistake(
                "probability for curvature",
                lambda X, w, tau: covariance_with(X, sigmoid(X @ w), tau**-2),
                Phrase(
                    "Your result gives each row the factor p = θ(s). The second derivative of the loss is p(1 − p)."
                ),
            ),
            Mistake(
                "covariances added",
                lambda X, w, tau: covariance_with(X, bend(X, w), 0) + tau**2 * np.eye(len(w)),
                Phrase(
                    "Your result is the covariance from the rows plus that of the prior. A prior reduces the "
                    "uncertainty: add the two curvatures, and then invert the sum."
                ),
            ),
            Mistake(
                "variances only",
                lambda X, w, tau: my_covariance(X, w, tau).diagonal(),
                Phrase("Your result is the diagonal of the covariance matrix, the variances. Return the whole matrix."),
            ),
            Mistake(
                "negative",
                times(-1, my_covariance),
                Phrase(
                    "Your result is the negative of the covariance. The Hessian of the log-posterior is negative at "
                    "its maximum. Invert the Hessian of the negative log-posterior."
                ),
            ),
            Mistake(
                "prior only",
                lambda X, w, tau: tau**2 * np.eye(len(w)),
                Phrase(
                    "Your result is τ²I, the covariance of the prior. The posterior also has the curvature of the "
                    "log-likelihood, which makes it narrower."
                ),
            ),
            Mistake(
                "one curvature for all rows",
                lambda X, w, tau: covariance_with(X, bend(X, w).mean(), tau**-2),
                Phrase(
                    "Your result gives every row the same factor, the mean of p(1 − p). Each row has its own factor, "
                    "from its own score."
                ),
            ),
        ],
    ),
    Exercise(
        "discriminant_weights",
        "10",
        my_gda,
        lambda rng: [(X[:, 1:], y) for X, y, _ in labelled(rng)],
        hints=[
            Phrase("Find the two means, and subtract from each row the mean of its own class. Call the result R."),
            Phrase(
                "Σ is `R.T @ R / N`. The features' weights v solve Σv = μ₊ − μ₋, and the intercept is ln(N₊/N₋) − "
                "vᵀ(μ₊ + μ₋)/2."
            ),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_gda),
                Phrase(
                    "The boundary is right, but every weight has the opposite sign. The score is the log-odds of +1 "
                    "against −1."
                ),
            ),
            Mistake(
                "no shares",
                lambda x, y: my_gda(x, y) - log_shares(y) * np.eye(x.shape[1] + 1)[0],
                Phrase("Your intercept is the one for equally common classes. It lacks the term ln(N₊/N₋)."),
            ),
            Mistake(
                "no midpoint",
                lambda x, y: np.r_[log_shares(y), my_gda(x, y)[1:]],
                Phrase(
                    "Your intercept is only ln(N₊/N₋). It also needs the term −vᵀ(μ₊ + μ₋)/2, where v holds the "
                    "features' weights."
                ),
            ),
            Mistake(
                "midpoint not halved",
                lambda x, y: np.r_[2 * my_gda(x, y)[0] - log_shares(y), my_gda(x, y)[1:]],
                Phrase(
                    "Your intercept equals the formula with μ₊ + μ₋ as the midpoint. The midpoint of the two means is "
                    "half of that."
                ),
            ),
            Mistake(
                "intercept last",
                lambda x, y: np.roll(my_gda(x, y), -1),
                Phrase("The numbers are right, but the intercept comes last. Put it first."),
            ),
            Mistake(
                "np.cov of all the rows",
                lambda x, y: gda_with(x, y, scatter(x) * len(y) / (len(y) - 1)),
                Phrase(
                    "Your weights are those for the sample covariance of all the rows, measured from their common "
                    "mean. Measure each row from the mean of its own class, and divide by N."
                ),
            ),
            Mistake(
                "one mean for all",
                lambda x, y: gda_with(x, y, scatter(x)),
                Phrase(
                    "Your weights are those for a Σ measured from the mean of all the rows, which includes the "
                    "distance between the classes. Measure each row from the mean of its own class."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda x, y: gda_with(x, y, pooled(x, y) * len(y)),
                Phrase(
                    "Your features' weights are N times too small. Σ is the mean of the matrices rₙrₙᵀ, not their sum."
                ),
            ),
            Mistake(
                "divided by N − 1",
                lambda x, y: gda_with(x, y, pooled(x, y) * len(y) / (len(y) - 1)),
                Phrase(
                    "Your weights are those for a Σ with the divisor N − 1, as in a sample covariance. Maximum "
                    "likelihood divides by N."
                ),
            ),
            Mistake(
                "divided by N − 2",
                lambda x, y: gda_with(x, y, pooled(x, y) * len(y) / (len(y) - 2)),
                Phrase(
                    "Your weights are those for a Σ with the divisor N − 2. That Σ is unbiased, but this exercise uses "
                    "maximum likelihood, which divides by N."
                ),
            ),
            Mistake(
                "np.cov of each class",
                lambda x, y: gda_with(x, y, np.atleast_2d(np.cov(x[y == 1].T) + np.cov(x[y == -1].T)) / 2),
                Phrase(
                    "Your weights are those for the plain average of the two classes' sample covariances. Each "
                    "covariance should have its class's size as its divisor, and be weighted by its class's share of "
                    "the rows."
                ),
            ),
            Mistake(
                "classes weighted alike",
                lambda x, y: gda_with(x, y, (scatter(x[y == 1]) + scatter(x[y == -1])) / 2),
                Phrase(
                    "Your weights are those for the plain average of the two classes' covariances. Weight each by its "
                    "class's share of the rows."
                ),
            ),
            Mistake(
                "no correlation",
                lambda x, y: gda_with(x, y, np.diag(pooled(x, y).diagonal())),
                Phrase(
                    "Your weights are those for a Σ with only the variances, as in naive Bayes. GDA uses the whole "
                    "covariance matrix."
                ),
            ),
            Mistake(
                "no covariance",
                lambda x, y: gda_with(x, y, np.eye(x.shape[1])),
                Phrase(
                    "Your features' weights are μ₊ − μ₋, as if Σ were the identity matrix. They should be Σ⁻¹(μ₊ − μ₋)."
                ),
            ),
            Mistake(
                "covariance not inverted",
                lambda x, y: gda_with(x, y, np.linalg.inv(pooled(x, y))),
                Phrase(
                    "Your features' weights are Σ(μ₊ − μ₋). The Gaussian density has the inverse of Σ, so they should "
                    "be Σ⁻¹(μ₊ − μ₋)."
                ),
            ),
            Mistake(
                "covariances added",
                lambda x, y: gda_with(x, y, scatter(x[y == 1]) + scatter(x[y == -1])),
                Phrase(
                    "Your weights are those for the sum of the two classes' covariances. Σ is their average, with each "
                    "weighted by its class's share of the rows."
                ),
            ),
            Mistake(
                "sample covariances weighted",
                lambda x, y: gda_with(
                    x, y, np.sum([np.mean(y == k) * np.atleast_2d(np.cov(x[y == k].T)) for k in (1, -1)], axis=0)
                ),
                Phrase(
                    "Your weights are those for sample covariances, whose divisor is the class's size minus 1. Maximum "
                    "likelihood divides by the class's size."
                ),
            ),
            Mistake(
                "shares inverted",
                lambda x, y: my_gda(x, y) - 2 * log_shares(y) * np.eye(x.shape[1] + 1)[0],
                Phrase("Your intercept contains ln(N₋/N₊). The score is the log-odds of +1, so the term is ln(N₊/N₋)."),
            ),
            Mistake(
                "mean of all rows as midpoint",
                lambda x, y: np.r_[log_shares(y) - (v := my_gda(x, y)[1:]) @ x.mean(axis=0), v],
                Phrase(
                    "Your intercept equals the formula with the mean of all the rows, which is nearer to the larger "
                    "class. It needs the midpoint (μ₊ + μ₋)/2."
                ),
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
            Phrase("In each step, find the rows with ys < 1. Only they add to the gradient of the hinge loss."),
            Phrase("With `short = y * (X @ w) < 1`, the gradient is `(lam * w - y[short] @ X[short]) / len(y)`."),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda X, y, lam, lr, steps: my_svm(X, y, lam, -lr, steps),
                Phrase(
                    "Each of your steps has the opposite sign to the correct step. The gradient of 1 − ys is −yx, "
                    "and descent subtracts the gradient."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda X, y, lam, lr, steps: my_svm(X, y, lam, lr * len(y), steps),
                Phrase("Your steps are N times too long. Both parts of the gradient are divided by N."),
            ),
            Mistake(
                "penalty not divided by N",
                lambda X, y, lam, lr, steps: my_svm(X, y, lam * len(y), lr, steps),
                Phrase(
                    "Your weights are those for a penalty N times too strong. The penalty is λ‖w‖²/(2N), whose "
                    "gradient is λw/N."
                ),
            ),
            Mistake(
                "no penalty",
                lambda X, y, lam, lr, steps: my_svm(X, y, 0, lr, steps),
                Phrase("Your weights are those for λ = 0, whatever `lam` is. The penalty adds λw/N to the gradient."),
            ),
            Mistake(
                "free intercept",
                lambda X, y, lam, lr, steps: svm_with(X, y, lam * np.sign(np.arange(X.shape[1])), lr, steps),
                Phrase(
                    "Your weights are those for a penalty that leaves out the intercept. That is common, but here λ "
                    "applies to every weight."
                ),
            ),
            Mistake(
                "mistakes only",
                partial(svm_with, active=lambda ys: ys <= 0),
                Phrase(
                    "Only mistakes change your weights, as in PLA. A correct row with 0 < ys < 1 also has a hinge "
                    "loss, and adds to the gradient."
                ),
            ),
            Mistake(
                "mean over too few",
                partial(svm_with, over_short=True),
                Phrase(
                    "Your result equals that of dividing the hinge's gradient by the number of rows with ys < 1. The "
                    "other rows add 0 to the sum, but still count in N."
                ),
            ),
            Mistake(
                "every row",
                partial(svm_with, active=np.isfinite),
                Phrase(
                    "In your result, every row adds −yx to the gradient in every step. Only the rows with ys < 1 for "
                    "the newest weights should do so."
                ),
            ),
            Mistake(
                "never starts",
                lambda X, y, lam, lr, steps: np.zeros(X.shape[1]),
                Phrase(
                    "Your weights are still all zeros. At w = 0 every row has ys = 0, which is below 1, so every row "
                    "adds to the first step."
                ),
            ),
            Mistake(
                "penalty doubled",
                lambda X, y, lam, lr, steps: my_svm(X, y, 2 * lam, lr, steps),
                Phrase(
                    "Your weights are those for a penalty twice as strong. The gradient of λ‖w‖²/(2N) is λw/N: the two "
                    "factors of 2 cancel."
                ),
            ),
            Mistake("stochastic", partial(svm_by_rows, share=False), BY_ROWS),
            Mistake("stochastic, divided by N", partial(svm_by_rows, share=True), BY_ROWS),
        ],
    ),
]
