"""Exercises of C_probability."""

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Mistake
from course_utils.locale import Phrase
from course_utils.models.checks import Array


def my_distribution_summary(values: Array, probabilities: Array) -> tuple[float, float]:
    expectation = np.sum(values * probabilities)
    variance = np.sum((values - expectation) ** 2 * probabilities)
    return expectation, np.sqrt(variance)


def my_repeated_tests(prior: float, if_ill: float, if_healthy: float, results: Array) -> float:
    ill = prior * np.prod(np.where(results == 1, if_ill, 1 - if_ill))  # P(ill and these results)
    healthy = (1 - prior) * np.prod(np.where(results == 1, if_healthy, 1 - if_healthy))
    return ill / (ill + healthy)


def my_joint_covariance(y: Array, z: Array, joint: Array) -> float:
    mu_y = np.sum(y * joint.sum(axis=1))
    mu_z = np.sum(z * joint.sum(axis=0))
    return np.sum(y[:, None] * z * joint) - mu_y * mu_z


def chances(rng: np.random.Generator, shape: tuple[int, ...], digits: int) -> Array:
    """Probabilities with so many decimals, which add up to 1."""
    counts = rng.multinomial(10**digits, rng.dirichlet(np.full(np.prod(shape), 2)))
    return counts.reshape(shape) / 10**digits


def distribution_cases(rng: np.random.Generator) -> Cases:
    return [
        (np.array([0.0, 10]), np.array([0.8, 0.2])),
        (np.array([-6.0, -1, 3]), np.array([0.5, 0.3, 0.2])),
        (rng.normal(0, 0.2, 6).round(4), chances(rng, (6,), 4)),
        (np.array([2.0, 5]), np.array([1.0, 0])),
    ]


def result_cases(rng: np.random.Generator) -> Cases:
    return [
        (0.2, 0.9, 0.3, np.array([1, 1])),
        (0.1, 0.8, 0.1, np.array([1, 0, 1])),
        (0.7, 0.6, 0.25, np.array([0])),
        (0.01, 0.95, 0.02, rng.permutation([1, 1, 1, 0, 0, 0, 0, 1, 1])),
    ]


def joint_cases(rng: np.random.Generator) -> Cases:
    small = np.array([0.0, 2]), np.array([-1.0, 1, 3]), np.array([[0.1, 0.1, 0.4], [0.3, 0.1, 0]])
    return [small] + [
        (rng.normal(1, 3, m).round(digits), rng.normal(-1, 3, n).round(digits), chances(rng, (m, n), digits + 1))
        for m, n, digits in [(3, 3, 1), (4, 2, 1), (3, 5, 3)]
    ]


def deviation(values: Array, probabilities: Array) -> float:
    return my_distribution_summary(values, probabilities)[1]


EXERCISES = [
    Exercise(
        "distribution_summary",
        "C",
        my_distribution_summary,
        distribution_cases,
        hints=[
            Phrase("For the expectation, multiply the two vectors elementwise, and add the products."),
            Phrase(
                "The variance is the same kind of sum, with the squared distances from the expectation in place of "
                "the values. Return two numbers with `return first, second`."
            ),
        ],
        mistakes=[
            Mistake(
                "variance",
                lambda v, p: (v @ p, deviation(v, p) ** 2),
                Phrase("Your second number is the variance. The standard deviation is its square root."),
            ),
            Mistake(
                "probabilities ignored",
                lambda v, p: (v.mean(), v.std()),
                Phrase("Your result treats all values as equally probable. Multiply each term by its probability."),
            ),
            Mistake(
                "probabilities ignored in the variance",
                lambda v, p: (v @ p, v.std()),
                Phrase(
                    "Your standard deviation treats all values as equally probable. It needs the probabilities too."
                ),
            ),
            Mistake(
                "distances from zero",
                lambda v, p: (v @ p, np.sqrt(v**2 @ p)),
                Phrase("Your second number is the square root of 𝔼[Y²]. The variance is 𝔼[Y²] − μ²."),
            ),
        ],
    ),
    Exercise(
        "repeated_tests",
        "C",
        my_repeated_tests,
        result_cases,
        hints=[
            Phrase(
                "First find the probability of all the results for an ill person. It is a product, with one Bernoulli "
                "probability for each result. Do the same for a healthy person."
            ),
            Phrase(
                "For an ill person, a negative result has the probability `1 - if_ill`. `np.prod` multiplies the "
                "entries of a vector. Then use Bayes' rule, with all the results as the event B."
            ),
        ],
        mistakes=[
            Mistake(
                "prior ignored",
                lambda prior, ill, healthy, results: my_repeated_tests(0.5, ill, healthy, results),
                Phrase("Your result is right only for a prior of 0.5. Bayes' rule needs P(ill) and P(healthy)."),
            ),
            Mistake(
                "negative results ignored",
                lambda prior, ill, healthy, results: my_repeated_tests(prior, ill, healthy, results[results == 1]),
                Phrase("Your result uses only the positive results. Each negative result gives a factor too."),
            ),
            Mistake(
                "last result only",
                lambda prior, ill, healthy, results: my_repeated_tests(prior, ill, healthy, results[-1:]),
                Phrase("Your result uses only the last test. Multiply the probabilities of all the results."),
            ),
            Mistake(
                "results independent without the condition",
                lambda p, ill, healthy, results: (
                    p * np.prod(np.where(results, ill, 1 - ill) / np.abs(1 - results - p * ill - (1 - p) * healthy))
                ),
                Phrase(
                    "Your denominator multiplies the probabilities of the single results. They are independent only "
                    "if we know whether the person is ill. Multiply within each case, and then add the two cases."
                ),
            ),
            Mistake(
                "no denominator",
                lambda prior, ill, healthy, results: prior * np.prod(np.where(results, ill, 1 - ill)),
                Phrase("Your result is the numerator of Bayes' rule. Divide it by the probability of the results."),
            ),
            Mistake(
                "condition reversed",
                lambda prior, ill, healthy, results: np.prod(np.where(results, ill, 1 - ill)),
                Phrase("Your result is P(results | ill). The posterior is P(ill | results): use Bayes' rule."),
            ),
        ],
    ),
    Exercise(
        "joint_covariance",
        "C",
        my_joint_covariance,
        joint_cases,
        hints=[
            Phrase("`joint.sum(axis=1)` is the distribution of Y. Use it for the expectation of Y. Z needs axis 0."),
            Phrase("`y[:, None] * z` holds the product of every pair of values. Multiply by `joint` and add: 𝔼[YZ]."),
        ],
        mistakes=[
            Mistake(
                "expectations not subtracted",
                lambda y, z, joint: y @ joint @ z,
                Phrase("Your result is 𝔼[YZ]. Subtract the product of the two expectations."),
            ),
            Mistake(
                "plain means",
                lambda y, z, joint: y @ joint @ z - y.mean() * z.mean(),
                Phrase(
                    "Your two expectations treat all values as equally probable. Take the probabilities from `joint`."
                ),
            ),
            Mistake(
                "correlation",
                lambda y, z, p: my_joint_covariance(y, z, p) / deviation(y, p.sum(1)) / deviation(z, p.sum(0)),
                Phrase("Your result is the correlation. The covariance is not divided by the standard deviations."),
            ),
        ],
    ),
]
