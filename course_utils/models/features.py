"""From raw features to a design matrix."""

import math
from collections import Counter
from decimal import Decimal
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.checks import Array

MAX_DEGREE = 1_000
MAX_COLUMNS = 20_000
MAX_ENTRIES = 100_000_000  # 800 MB


def add_intercept(X: ArrayLike) -> Array:
    """Put the column x₀ = 1 in front. A flat list is taken as N values of one feature."""
    X = checks.raw_features("X", X)
    return np.column_stack([np.ones(len(X)), X])


def polynomial_features(X: ArrayLike, Q: int) -> Array:
    """Every product of at most Q features: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""
    X, Q = within_limits(X, Q)
    columns: dict[tuple[int, ...], Array] = {(): np.ones(len(X))}
    with np.errstate(over="ignore", invalid="ignore"):  # `finite` reports an overflow
        for degree in range(1, Q + 1):
            for term in combinations_with_replacement(range(X.shape[1]), degree):  # (0, 0, 1) is x₁²x₂
                columns[term] = columns[term[:-1]] * X[:, term[-1]]
    return finite(np.array(list(columns.values())).T, Q)


def legendre_features(X: ArrayLike, Q: int) -> Array:
    """`polynomial_features` with each power xᵏ replaced by the Legendre polynomial Lₖ(x).

    The columns span the same functions, but stay far from parallel if the features fill [−1, 1].
    """
    X, Q = within_limits(X, Q)
    columns = [np.ones(len(X))]
    with np.errstate(over="ignore", invalid="ignore"):
        L = np.polynomial.legendre.legvander(X, Q)  # L[n, j, k] is Lₖ of feature j in row n
        for degree in range(1, Q + 1):
            for term in combinations_with_replacement(range(X.shape[1]), degree):
                columns.append(np.prod([L[:, j, k] for j, k in Counter(term).items()], axis=0))
    return finite(np.array(columns).T, Q)


def within_limits(X: ArrayLike, Q: int) -> tuple[Array, int]:
    """Refuse a transform that is too large, before any of it is allocated."""
    X, Q = checks.raw_features("X", X), checks.whole("Q", Q)
    N, d = X.shape
    count = math.comb(Q + d, d)
    if count > MAX_COLUMNS or N * count > MAX_ENTRIES:
        shown = f"{count:,}" if count < 10**21 else f"{Decimal(count):.2e}"
        raise ValueError(
            f"Q = {Q} with d = {d} features makes {shown} columns, of {N:,} rows each. The limit is {MAX_COLUMNS:,} "
            f"columns and {MAX_ENTRIES:,} entries. Lower Q, or use fewer features."
        )
    if Q > MAX_DEGREE:
        raise ValueError(f"Q = {Q} makes {count:,} columns, but the limit on Q is {MAX_DEGREE:,}.")
    return X, Q


def finite(Z: Array, Q: int) -> Array:
    if not np.isfinite(Z).all():
        row = np.argwhere(~np.isfinite(Z))[0, 0]
        raise ValueError(f"Row {row} of X overflows at Q = {Q}. Scale the features first, or lower Q.")
    return Z
