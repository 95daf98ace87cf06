"""Exercises of 05_logistic_regression: their hints, and the usual mistakes."""

import numpy as np

from course_utils.exercises.chapters.ch05.lab import gradient_lab
from course_utils.exercises.chapters.ch05.solutions import (
    auc_cases,
    cost_cases,
    labelled_cases,
    my_auc,
    my_cost,
    my_gradient,
    my_newton,
    my_risk,
    my_safe_loss,
    newton_cases,
    risk_cases,
    score_cases,
)
from course_utils.exercises.exercise import Exercise, Function, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array
from course_utils.models.losses import sigmoid
from course_utils.models.regression import least_squares


def patched_loss(constant: float) -> Function:
    return lambda s, y: -np.log(sigmoid(y * s) + constant)


def newton_with(
    *,
    steps: int = 20,
    pull: float = 1,
    bend: Function = lambda p: p * (1 - p),
    probability: Function = sigmoid,
    penalised: Function = np.ones,
    step: Function = np.linalg.solve,
) -> Function:
    """The solution with one part replaced. `pull` multiplies the gradient's penalty, and `bend` is the curvature."""

    def solve(X: Array, y: Array, lam: float) -> Array:
        w, penalty = np.zeros(X.shape[1]), lam * penalised(X.shape[1])
        for _ in range(steps):
            p = probability(X @ w)
            H, gradient = (X.T * bend(p)) @ X + np.diag(penalty), X.T @ (p - y) + pull * penalty * w
            w = w - step(H / len(y), gradient / len(y))
        return w

    return solve


def capped_loss(most: float) -> Function:
    return lambda s, y: np.logaddexp(0, np.minimum(-y * s, most))


def guarded_cost(guard: Function, constant: float) -> Function:
    return lambda X, y, w: -np.mean(np.log(guard(sigmoid((2 * y - 1) * (X @ w)), constant)))


def gradient_with(derivative: Function) -> Function:
    return lambda X, y, w: X.T @ derivative(X @ w, y) / len(y)


def pairs_with(count: Function) -> Function:
    """The mean of `count` over the pairs of an ill patient's probability and a healthy patient's."""
    return lambda p, y: np.mean(count(p[y == 1][:, None], p[y == 0]))


CLASSES = Phrase(
    "Your result is the predicted class, 0 or 1. Return the probability itself, without comparing it with a threshold."
)


SQUARED_ERROR = Phrase(
    "Your result measures the squared difference between p and the label. The cross-entropy loss is minus the "
    "logarithm of the probability of the example's own label."
)


GUARDED = Phrase(
    "Your result is too low when a prediction is confident and wrong. It equals the cost with every probability kept "
    "away from 0 by a small constant. That changes the loss, so use the probabilities as they are."
)


CAPPED = Phrase(
    "Your loss stops growing at a fixed value, however wrong the score is. The true loss continues to grow. For t = "
    "−ys > 0, use ln(1 + eᵗ) = t + ln(1 + e^(−t)), which needs no limit and no small constant."
)


EXTRA_DERIVATIVE = Phrase(
    "Each example's term in your result has a factor p(1 − p), the derivative of the sigmoid. In the cross-entropy "
    "that factor cancels. The whole derivative with respect to the score is −y θ(−ys)."
)


INNER_DERIVATIVE = Phrase(
    "Each example's term in your result lacks the factor y. The loss depends on −ys, so the chain rule gives −y θ(−ys) "
    "x."
)


EXERCISES = [
    Exercise(
        "logistic_probability",
        "05",
        my_risk,
        risk_cases,
        hints=[
            Phrase("Compute the score of each row. Then apply the sigmoid's formula to it."),
            Phrase("The score is `w[0] + features @ w[1:]`, and the sigmoid is `1 / (1 + np.exp(-s))`."),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda features, w: my_risk(features, -w),
                Phrase(
                    "Your result is 1 − p, the probability of the other label. A high score means a high probability, "
                    "so the exponent in the sigmoid is −s."
                ),
            ),
            Mistake(
                "forgotten intercept",
                lambda features, w: sigmoid(features @ w[1:]),
                Phrase(
                    "Your result is the sigmoid of a score without the intercept. `features` has no column of ones, so "
                    "`w[0]` must be added to each score."
                ),
            ),
            Mistake(
                "intercept outside",
                lambda features, w: w[0] + sigmoid(features @ w[1:]),
                Phrase(
                    "Your result equals the intercept plus a sigmoid. The intercept is part of the score, so it "
                    "belongs inside the sigmoid."
                ),
            ),
            Mistake(
                "minus on the intercept only",
                lambda features, w: sigmoid(w[0] - features @ w[1:]),
                Phrase(
                    "In your probabilities the intercept has the correct sign, but the features' weights have the "
                    "opposite sign. In 1/(1 + e^(−s)), the minus applies to the whole score."
                ),
            ),
            Mistake(
                "score",
                lambda features, w: w[0] + features @ w[1:],
                Phrase("Your result is the score, or log-odds. The probability is the sigmoid of the score."),
            ),
            Mistake(
                "odds",
                lambda features, w: np.exp(w[0] + features @ w[1:]),
                Phrase("Your result is the odds. The probability is odds / (1 + odds)."),
            ),
            Mistake("classes", lambda features, w: my_risk(features, w) >= 0.5, CLASSES),
            Mistake("classes, strictly", lambda features, w: my_risk(features, w) > 0.5, CLASSES),
            Mistake(
                "intercept last",
                lambda features, w: my_risk(features, np.roll(w, 1)),
                Phrase(
                    "Your probabilities use the last weight as the intercept. In this course the intercept is the "
                    "first: `w[0]`."
                ),
            ),
            Mistake(
                "shares of the patients",
                lambda features, w: (odds := np.exp(w[0] + features @ w[1:])) / odds.sum(),
                Phrase(
                    "Your probabilities add up to 1 over the patients. Each patient has their own probability, 1/(1 + "
                    "e^(−s)), which does not depend on the others."
                ),
            ),
        ],
    ),
    Exercise(
        "cross_entropy_cost",
        "05",
        my_cost,
        cost_cases,
        hints=[
            Phrase("An example's loss is minus the logarithm of the probability of its own label."),
            Phrase("With `p = sigmoid(X @ w)`, that logarithm is `y * np.log(p) + (1 - y) * np.log(1 - p)`."),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_cost),
                Phrase(
                    "Your result is the mean log-likelihood, which is higher for a better fit. The cost is its "
                    "negative."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: len(y) * my_cost(X, y, w),
                Phrase("Your result is N times too large. J is the mean of the losses, not their sum."),
            ),
            Mistake(
                "label convention",
                lambda X, y, w: np.mean(np.logaddexp(0, -y * (X @ w))),
                Phrase(
                    "Your result is the mean of ln(1 + e^(−ys)), which needs labels of ±1. Here the loss for a label "
                    "of 0 is always ln 2. Convert the labels with `2 * y - 1`, or use the formula for 0 and 1."
                ),
            ),
            Mistake(
                "positives only",
                lambda X, y, w: -np.mean(y * np.log(sigmoid(X @ w))),
                Phrase("In your result, examples with label 0 have no loss. Their loss should be −ln(1 − p)."),
            ),
            Mistake(
                "minus on one term",
                lambda X, y, w: np.mean(y * np.logaddexp(0, -X @ w) - (1 - y) * np.logaddexp(0, X @ w)),
                Phrase(
                    "In your result, examples with label 0 lower the cost: their term has the wrong sign. Their loss "
                    "should be −ln(1 − p), which is positive."
                ),
            ),
            Mistake(
                "swapped classes",
                lambda X, y, w: my_cost(X, 1 - y, w),
                Phrase(
                    "Your result is the cost with the two classes exchanged. The loss is −ln p for label 1, and −ln(1"
                    " − p) for label 0, where p = 1/(1 + e^(−s))."
                ),
            ),
            Mistake(
                "half",
                times(0.5, my_cost),
                Phrase(
                    "Your result is half the cost. The factor ½ belongs to the squared loss. The cross-entropy has "
                    "none."
                ),
            ),
            Mistake(
                "in bits",
                times(1 / np.log(2), my_cost),
                Phrase(
                    "Your result is the cross-entropy with logarithms to base 2. J uses the natural logarithm, "
                    "`np.log`."
                ),
            ),
            Mistake("squared error", lambda X, y, w: np.mean((sigmoid(X @ w) - y) ** 2), SQUARED_ERROR),
            Mistake("half the squared error", lambda X, y, w: np.mean((sigmoid(X @ w) - y) ** 2) / 2, SQUARED_ERROR),
            Mistake(
                "one minus the logarithm",
                lambda X, y, w: -np.mean(y * np.log(p := sigmoid(X @ w)) + (1 - y) * (1 - np.log(p))),
                Phrase(
                    "Your result equals the formula with 1 − ln p for label 0. The probability of label 0 is 1 − p, so "
                    "its term is ln(1 − p)."
                ),
            ),
            Mistake(
                "logarithm of the mean",
                lambda X, y, w: -np.log(np.mean(sigmoid((2 * y - 1) * (X @ w)))),
                Phrase(
                    "Your result is minus the logarithm of the mean probability of the true labels. Take the logarithm "
                    "for each example first, and then the mean."
                ),
            ),
            *(Mistake(f"added 1e-{k}", guarded_cost(np.add, 10.0**-k), GUARDED) for k in (5, 6, 7, 8, 9, 10, 12)),
            *(Mistake(f"clipped at 1e-{k}", guarded_cost(np.maximum, 10.0**-k), GUARDED) for k in (5, 6, 7, 8, 9, 10)),
            Mistake(
                "error rate",
                lambda X, y, w: np.mean((X @ w >= 0) != y),
                Phrase(
                    "Your result is the share of mistakes. The cross-entropy uses the probabilities: each example's "
                    "loss is minus the logarithm of the probability of its own label."
                ),
            ),
            Mistake(
                "labels ignored",
                lambda X, y, w: -np.mean(np.log(sigmoid(X @ w))),
                Phrase(
                    "Your result is the mean of −ln p, whatever the labels are. That is the loss for label 1. For "
                    "label 0, the loss is −ln(1 − p)."
                ),
            ),
            Mistake(
                "both terms for every example",
                lambda X, y, w: my_cost(X, y, w) + my_cost(X, 1 - y, w),
                Phrase(
                    "In your result, every example's loss includes both −ln p and −ln(1 − p), whatever its label. The"
                    " label chooses one of the two."
                ),
            ),
            Mistake(
                "no logarithm",
                lambda X, y, w: -np.mean(sigmoid((2 * y - 1) * (X @ w))),
                Phrase(
                    "Your result is minus the mean probability of the true labels. The loss is minus the logarithm of "
                    "that probability, for each example."
                ),
            ),
        ],
    ),
    Exercise(
        "overflow_safe_loss",
        "05",
        my_safe_loss,
        score_cases,
        hints=[
            Phrase(
                "Write t = −ys. If t ≤ 0, ln(1 + eᵗ) cannot overflow. If t > 0, write 1 + eᵗ as a product with "
                "the factor eᵗ."
            ),
            Phrase(
                "For t > 0 that gives t + ln(1 + e^(−t)). `np.maximum(t, 0)` and `np.abs(t)` cover both cases at once."
            ),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                lambda s, y: my_safe_loss(s, -y),
                Phrase(
                    "Your result equals ln(1 + e^(ys)), which is large for a correct score. The exponent is −ys, so "
                    "that a large ys has a small loss."
                ),
            ),
            Mistake(
                "ignored label",
                lambda s, y: my_safe_loss(s, np.ones_like(y)),
                Phrase("Your result is the loss for a label of +1, whatever `y` is. The exponent is −ys."),
            ),
            Mistake(
                "lost the large part",
                lambda s, y: np.log1p(np.exp(-np.abs(s))),
                Phrase(
                    "Your result equals ln(1 + e^(−|s|)), so a wrong score has the same small loss as a correct one. "
                    "For t = −ys > 0, the loss is t + ln(1 + e^(−t)): the term t is missing."
                ),
            ),
            Mistake(
                "mean",
                lambda s, y: my_safe_loss(s, y).mean(),
                Phrase("Your result is the mean of the losses. Return one loss for each example."),
            ),
            Mistake(
                "large part only",
                lambda s, y: np.maximum(0, -y * s),
                Phrase(
                    "Your result equals max(0, −ys). That is close to the loss only for large scores. Add the rest: "
                    "ln(1 + e^(−|s|))."
                ),
            ),
            Mistake(
                "nothing at zero",
                lambda s, y: my_safe_loss(s, y) * (s != 0),
                Phrase(
                    "Your loss is 0 for a score of exactly 0, and correct elsewhere. At s = 0 the loss is ln(1 + 1) ="
                    " ln 2."
                ),
            ),
            Mistake(
                "formula for 0 and 1",
                lambda s, y: np.logaddexp(0, s) - y * s,
                Phrase(
                    "Your result equals ln(1 + eˢ) − ys, the loss for labels of 0 and 1. These labels are ±1, and the "
                    "loss is ln(1 + e^(−ys))."
                ),
            ),
            *(Mistake(f"added 1e-{k}", patched_loss(10.0**-k), CAPPED) for k in (7, 8, 9, 10, 12, 15, 16)),
            *(
                Mistake(f"capped at {most}", capped_loss(most), CAPPED)
                for most in (20, 30, 50, 100, 250, 500, 700, 709)
            ),
        ],
        overflow=Phrase(
            "No exponent may be positive. With t = −ys, use t + ln(1 + e^(−t)) for t > 0, and ln(1 + eᵗ) for t ≤ 0."
        ),
    ),
    Exercise(
        "logistic_gradient",
        "05",
        my_gradient,
        lambda rng: labelled_cases(rng, -1),
        hints=[
            Phrase(
                "Find the derivative of each example's loss with respect to its score. The gradient is the mean of "
                "derivative × x."
            ),
            Phrase(
                "For labels of ±1 the derivatives are `-y * sigmoid(-y * s)`. Multiplying by `X.T` sums derivative "
                "× x over the rows."
            ),
        ],
        mistakes=[
            Mistake(
                "flipped sign",
                times(-1, my_gradient),
                Phrase(
                    "Your result is the negative of the gradient, so it points towards lower costs. It is the "
                    "gradient of the mean log-likelihood, and the cost is the negative of that."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda X, y, w: len(y) * my_gradient(X, y, w),
                Phrase("Your result is N times too large. The gradient of J is a mean over the examples."),
            ),
            Mistake(
                "label convention",
                lambda X, y, w: X.T @ (sigmoid(X @ w) - y) / len(y),
                Phrase(
                    "Your result is the mean of (p − y)x, the gradient for labels of 0 and 1. These labels are ±1. "
                    "Convert them with `(y + 1) / 2`, or use −y θ(−ys) in place of p − y."
                ),
            ),
            Mistake(
                "sign inside the sigmoid",
                lambda X, y, w: my_gradient(X, y, -w),
                Phrase(
                    "Your result multiplies each example by θ(ys), the probability of its own label. The factor "
                    "should be θ(−ys), the probability of the other label."
                ),
            ),
            Mistake(
                "no sigmoid",
                lambda X, y, w: X.T @ (X @ w - y) / len(y),
                Phrase(
                    "Your result is the gradient of the squared cost. For the cross-entropy, the derivative of the "
                    "loss with respect to the score is −y θ(−ys)."
                ),
            ),
            Mistake(
                "chain rule twice",
                gradient_with(lambda s, y: -y * sigmoid(-y * s) * sigmoid(s) * sigmoid(-s)),
                EXTRA_DERIVATIVE,
            ),
            Mistake(
                "squared error of the probability",
                gradient_with(lambda s, y: (sigmoid(s) - y) * sigmoid(s) * sigmoid(-s)),
                EXTRA_DERIVATIVE,
            ),
            Mistake("no inner derivative", gradient_with(lambda s, y: -sigmoid(-y * s)), INNER_DERIVATIVE),
            Mistake("no inner derivative, other sign", gradient_with(lambda s, y: sigmoid(-y * s)), INNER_DERIVATIVE),
            Mistake(
                "no label in the sigmoid",
                gradient_with(lambda s, y: -y * sigmoid(-s)),
                Phrase(
                    "Your result multiplies each example by θ(−s), which is correct only for label +1. The factor is "
                    "θ(−ys), the probability of the other label."
                ),
            ),
            Mistake(
                "no features",
                lambda X, y, w: my_gradient(X, y, w)[0],
                Phrase(
                    "Your result is one number, the derivative for the intercept. For weight j, the chain rule "
                    "multiplies each example's term by feature j."
                ),
            ),
        ],
        lab=gradient_lab,
    ),
    Exercise(
        "penalised_logistic_fit",
        "05",
        my_newton,
        newton_cases,
        hints=[
            Phrase(
                "In each step, compute p, the gradient and the Hessian H. Then solve Hv = gradient with "
                "`np.linalg.solve`, and subtract v from w."
            ),
            Phrase("The penalty adds `lam * w / N` to the gradient, and `lam * np.eye(len(w)) / N` to the Hessian."),
            Phrase("`(X.T * (p * (1 - p))) @ X / N` is the Hessian of the cross-entropy."),
        ],
        mistakes=[
            Mistake(
                "penalty not divided by N",
                lambda X, y, lam: my_newton(X, y, lam * len(y)),
                Phrase(
                    "Your weights are those for a penalty N times too strong. The penalty is λ‖w‖²/(2N), so it is "
                    "divided by N, like the sum of the losses."
                ),
            ),
            Mistake(
                "factor of 2",
                lambda X, y, lam: my_newton(X, y, 2 * lam),
                Phrase(
                    "Your weights are those for a penalty twice as strong. The gradient of λ‖w‖²/(2N) is λw/N: the two "
                    "factors of 2 cancel."
                ),
            ),
            Mistake(
                "penalty only in the Hessian",
                newton_with(pull=0),
                Phrase(
                    "Your result equals Newton's method with the penalty in the Hessian but not in the gradient. The "
                    "gradient decides where the method stops, so it needs the term λw/N."
                ),
            ),
            Mistake(
                "one step",
                newton_with(steps=1),
                Phrase(
                    "Your result is the weights after one step. The cross-entropy is not quadratic, so Newton's method "
                    "needs several steps, each with new probabilities."
                ),
            ),
            Mistake(
                "squared Hessian",
                newton_with(bend=np.ones_like),
                Phrase(
                    "Your result equals Newton's method with XᵀX, the Hessian of the squared cost, so the steps are "
                    "too short. In the Hessian of the cross-entropy, each example has the factor p(1 − p)."
                ),
            ),
            Mistake(
                "penalty divided twice",
                lambda X, y, lam: my_newton(X, y, lam / len(y)),
                Phrase(
                    "Your weights are those for a penalty N times too weak. The sum of the losses and λ‖w‖²/2 are both "
                    "divided by N, once."
                ),
            ),
            Mistake(
                "free intercept",
                newton_with(penalised=lambda size: np.arange(size) > 0),
                Phrase(
                    "Your weights are those for a penalty that leaves out the intercept. That is common, but this "
                    "exercise penalises every weight."
                ),
            ),
            Mistake(
                "gradient descent",
                newton_with(step=lambda H, gradient: gradient),
                Phrase(
                    "Your result equals 20 steps of gradient descent with a learning rate of 1. Newton's step is H⁻¹ "
                    "times the gradient, where H is the Hessian."
                ),
            ),
            Mistake(
                "multiplied by the Hessian",
                newton_with(step=np.matmul),
                Phrase(
                    "Your steps equal the Hessian times the gradient. Newton's step has the inverse of the Hessian: "
                    "solve Hv = gradient."
                ),
            ),
            Mistake(
                "probabilities never updated",
                newton_with(probability=lambda s: 0 * s + 0.5),
                Phrase(
                    "Your result equals Newton's method with p = ½ in every step, its value at w = 0. The "
                    "probabilities depend on w, so each step needs new ones."
                ),
            ),
            Mistake(
                "formula for ±1",
                lambda X, y, lam: my_newton(X[y == 1], y[y == 1], lam),
                Phrase(
                    "Your weights are those of a fit to the examples with label 1 only. The formula −y θ(−ys) x has "
                    "this effect, because it needs labels of ±1. For labels of 0 and 1, use (p − y)x."
                ),
            ),
            Mistake(
                "diagonal of the Hessian",
                newton_with(step=lambda H, gradient: gradient / H.diagonal()),
                Phrase(
                    "Your steps divide each entry of the gradient by a diagonal entry of the Hessian. Newton's step "
                    "uses the whole matrix: solve Hv = gradient."
                ),
            ),
            Mistake(
                "scores for probabilities",
                lambda X, y, lam: least_squares(X, y, lam=lam).w,
                Phrase(
                    "Your weights are those of penalised least squares on the labels 0 and 1. Logistic regression uses "
                    "the probabilities p = θ(Xw) in the gradient and in the Hessian."
                ),
            ),
        ],
    ),
    Exercise(
        "area_under_roc",
        "05",
        my_auc,
        auc_cases,
        hints=[
            Phrase(
                "`p[y == 1]` holds the probabilities of the ill patients. Compare each with every healthy patient's."
            ),
            Phrase("Use two loops, one inside the other. Add 1 or ½ to a total, and divide by the number of pairs."),
        ],
        mistakes=[
            Mistake(
                "ties as nothing",
                pairs_with(np.greater),
                Phrase("In your result, a pair with equal probabilities counts as 0. It should count as ½."),
            ),
            Mistake(
                "ties as one",
                pairs_with(np.greater_equal),
                Phrase("In your result, a pair with equal probabilities counts as 1. It should count as ½."),
            ),
            Mistake(
                "swapped classes",
                lambda p, y: 1 - my_auc(p, y),
                Phrase(
                    "Your result is 1 − AUC. Count the pairs in which the patient with label 1 has the higher "
                    "probability."
                ),
            ),
            Mistake(
                "sum for mean",
                lambda p, y: my_auc(p, y) * y.sum() * (1 - y).sum(),
                Phrase(
                    "Your result is a count of pairs. Divide it by the number of all pairs of an ill and a healthy "
                    "patient."
                ),
            ),
            Mistake(
                "all pairs",
                lambda p, y: my_auc(p, y) * y.mean() * (1 - y).mean(),
                Phrase(
                    "Your result is the count divided by N². The number of pairs is the number of ill patients times"
                    " the number of healthy patients."
                ),
            ),
            Mistake(
                "accuracy",
                lambda p, y: np.mean((p > 0.5) == y),
                Phrase(
                    "Your result is the accuracy at the threshold ½. The AUC uses no threshold: it compares the "
                    "probabilities of two patients."
                ),
            ),
        ],
    ),
]
