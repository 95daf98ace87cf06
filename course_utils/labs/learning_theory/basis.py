"""Polynomials in which a mean square over [−1, 1] is the sum of the squared weights."""

import numpy as np

from course_utils.models.checks import Array


def basis(x: Array, Q: int) -> Array:
    """The Legendre polynomials up to degree Q, each with a mean square of 1, along a new last axis of x."""
    return np.asarray(np.polynomial.legendre.legvander(x, Q) * np.sqrt(2 * np.arange(Q + 1) + 1))
