"""Exercises of B_linear_algebra_and_calculus."""

import numpy as np

from course_utils.exercises.exercise import Cases, Exercise, Mistake, times
from course_utils.locale import Phrase
from course_utils.models.checks import Array


def my_distance_to_line(y: Array, a: Array) -> float:
    projection = (a @ y) / (a @ a) * a
    return float(np.linalg.norm(y - projection))


def my_rank_one_part(X: Array) -> Array:
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    u, v = U[:, 0], Vt[0]
    return s[0] * u[:, None] * v  # a column times a vector is a matrix


def my_chain_rule_gradient(A: Array, w: Array) -> Array:
    inner = 1 + w @ A @ w  # its gradient is 2Aw, and the derivative of ln(t) is 1/t
    return 2 * A @ w / inner


def line_cases(rng: np.random.Generator) -> Cases:
    small = np.array([5.0, 0]), np.array([3.0, 4])
    opposite = np.array([-2.0, 1, -3]), np.array([1.0, -1, 2])
    return [small, opposite, tuple(rng.normal(0, 2, (2, 4)).round(1)), tuple(rng.normal(0, 0.1, (2, 5)).round(5))]


def matrix_cases(rng: np.random.Generator) -> Cases:
    matrices = [rng.normal(1, 3, shape).round(1) for shape in [(3, 2), (3, 3), (2, 4), (5, 4)]]
    return [(X,) for X in [*matrices, rng.normal(0, 0.1, (4, 3)).round(5)]]


def gradient_cases(rng: np.random.Generator) -> Cases:
    small = np.array([[2.0, 1], [1, 3]]), np.array([1.0, -2])
    roots = [rng.integers(-2, 3, (d + 1, d)) / 2 for d in (3, 4)]
    return [small, *((X.T @ X, rng.normal(0, 1, len(X.T)).round(2)) for X in roots), (small[0] / 7, small[1] / 3)]


def term(X: Array, k: int) -> Array:
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return s[k] * np.outer(U[:, k], Vt[k])


EXERCISES = [
    Exercise(
        "distance_to_line",
        "B",
        my_distance_to_line,
        line_cases,
        hints=[
            Phrase("The nearest multiple of a is the projection p of part 1. The distance is the norm of y − p."),
            Phrase("The dot product aᵀy is `a @ y`. The norm of a vector is `np.linalg.norm(vector)`."),
        ],
        mistakes=[
            Mistake(
                "norm of the projection",
                lambda y, a: abs(a @ y) / np.linalg.norm(a),
                Phrase("Your result is the norm of the projection p. The distance is the norm of y − p."),
            ),
            Mistake(
                "distance to a",
                lambda y, a: np.linalg.norm(y - a),
                Phrase("Your result is the distance from y to a itself. Find the nearest multiple of a first."),
            ),
            Mistake(
                "squared distance",
                lambda y, a: my_distance_to_line(y, a) ** 2,
                Phrase("Your result is the square of the distance. Take its square root."),
            ),
            Mistake(
                "divided by the norm",
                lambda y, a: np.linalg.norm(y - a @ y / np.linalg.norm(a) * a),
                Phrase("Your projection is divided by the norm of a. Divide by aᵀa, which is the square of the norm."),
            ),
            Mistake(
                "roles exchanged",
                lambda y, a: my_distance_to_line(a, y),
                Phrase("Your result is the distance from a to the multiples of y. Exchange the two vectors."),
            ),
        ],
    ),
    Exercise(
        "rank_one_part",
        "B",
        my_rank_one_part,
        matrix_cases,
        hints=[
            Phrase("From `np.linalg.svd`, take column 0 of `U`, entry 0 of `s`, and row 0 of `Vt`."),
            Phrase("For two vectors, `u @ v` is one number. The matrix uvᵀ is `np.outer(u, v)`, or `u[:, None] * v`."),
        ],
        mistakes=[
            Mistake(
                "no singular value",
                lambda X: term(X, 0) / np.linalg.norm(X, 2),
                Phrase("Your result is u₁v₁ᵀ. Multiply it by the largest singular value."),
            ),
            Mistake(
                "second term",
                lambda X: term(X, 1),
                Phrase("Your result is the second term. numpy counts from 0, so the first term has the index 0."),
            ),
            Mistake(
                "transposed",
                lambda X: term(X, 0).T,
                Phrase("Your result is the transpose of the first term. The vector u₁ must be the column."),
            ),
            Mistake(
                "every term", lambda X: X, Phrase("Your result is X, the sum of all the terms. Keep only the first.")
            ),
        ],
    ),
    Exercise(
        "chain_rule_gradient",
        "B",
        my_chain_rule_gradient,
        gradient_cases,
        hints=[
            Phrase("Use the chain rule. The outer function is ln(t), whose derivative is 1/t. Here t = 1 + wᵀAw."),
            Phrase("The gradient of ½wᵀAw is Aw. So what is the gradient of t? In numpy, wᵀAw is `w @ A @ w`."),
        ],
        mistakes=[
            Mistake(
                "no factor 2",
                times(0.5, my_chain_rule_gradient),
                Phrase("Your result is half of the gradient. The gradient of ½wᵀAw is Aw, so that of wᵀAw is 2Aw."),
            ),
            Mistake(
                "inner gradient only",
                lambda A, w: 2 * A @ w,
                Phrase("Your result is the gradient of t = 1 + wᵀAw. Multiply it by the derivative of ln(t)."),
            ),
            Mistake(
                "outer derivative only",
                lambda A, w: 1 / (1 + w @ A @ w),
                Phrase("Your result is the derivative of ln(t) at t = 1 + wᵀAw. Multiply it by the gradient of t."),
            ),
            Mistake(
                "value of the function",
                lambda A, w: np.log(1 + w @ A @ w),
                Phrase("Your result is f(w) itself. The gradient is a vector, with one entry for each entry of w."),
            ),
        ],
    ),
]
