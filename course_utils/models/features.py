"""From raw features to a design matrix."""

import math
from collections import Counter
from collections.abc import Hashable
from decimal import Decimal
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from course_utils.locale import say, sentences
from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.columns import ONES, Names, named, names_of

MAX_DEGREE = 1_000
MAX_COLUMNS = 20_000
MAX_ENTRIES = 100_000_000  # 800 MB


def add_intercept(X: ArrayLike) -> Array:
    """Put the column x₀ = 1 in front. A flat list is taken as N values of one feature."""
    X, names = checks.raw_features("X", X), names_of(X)
    return named(np.column_stack([np.ones(len(X)), X]), names and (ONES, *names))


def polynomial_features(X: ArrayLike, Q: int) -> Array:
    """Every product of at most Q features: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""
    X, Q, names = within_limits(X, Q)  # a data frame's columns have names
    columns: dict[tuple[int, ...], Array] = {(): np.ones(len(X))}
    with np.errstate(over="ignore", invalid="ignore"):  # `finite` reports an overflow
        for degree in range(1, Q + 1):
            for term in combinations_with_replacement(range(X.shape[1]), degree):  # (0, 0, 1) is x₁²x₂
                columns[term] = columns[term[:-1]] * X[:, term[-1]]
    return finite(np.array(list(columns.values())).T, Q, names)


def legendre_features(X: ArrayLike, Q: int) -> Array:
    """`polynomial_features` with each power xᵏ replaced by the Legendre polynomial Lₖ(x).

    The columns span the same functions, but stay far from parallel if the features fill [−1, 1].
    """
    X, Q, names = within_limits(X, Q)  # a data frame's columns have names
    columns = [np.ones(len(X))]
    with np.errstate(over="ignore", invalid="ignore"):
        L = np.polynomial.legendre.legvander(X, Q)  # L[n, j, k] is Lₖ of feature j in row n
        for degree in range(1, Q + 1):
            for term in combinations_with_replacement(range(X.shape[1]), degree):
                columns.append(np.prod([L[:, j, k] for j, k in Counter(term).items()], axis=0))
    return finite(np.array(columns).T, Q, names, "L{k}({x})")


def within_limits(X: ArrayLike, Q: int) -> tuple[Array, int, Names]:
    """Refuse a transform that is too large, before any of it is allocated."""
    X, Q, names = checks.raw_features("X", X), checks.whole("Q", Q), names_of(X)
    N, d = X.shape
    count = math.comb(Q + d, d)
    if count > MAX_COLUMNS or N * count > MAX_ENTRIES:
        shown = f"{count:,}" if count < 10**21 else f"{Decimal(count):.2e}"
        size = say(
            "Q = {Q} with d = {d} features makes {count} columns, of {N:,} rows each.", Q=Q, d=d, count=shown, N=N
        )
        limit = say(
            "The limit is {columns:,} columns and {entries:,} entries.", columns=MAX_COLUMNS, entries=MAX_ENTRIES
        )
        raise ValueError(sentences(size, limit, say("Lower Q, or use fewer features.")))
    if Q > MAX_DEGREE:
        problem = say(
            "Q = {Q} makes {count:,} columns, but the limit on Q is {limit:,}.", Q=Q, count=count, limit=MAX_DEGREE
        )
        raise ValueError(problem)
    return X, Q, names


def finite(Z: Array, Q: int, names: Names, power: str = "{x}^{k}") -> Array:
    """The transform, checked, with a name for each product if the features had names."""
    if not np.isfinite(Z).all():
        row = np.argwhere(~np.isfinite(Z))[0, 0]
        raise ValueError(
            say("Row {row} of X overflows at Q = {Q}. Scale the features first, or lower Q.", row=row, Q=Q)
        )
    if names is None:
        return Z
    terms = (term for degree in range(1, Q + 1) for term in combinations_with_replacement(names, degree))
    return named(Z, [ONES, *(product_name(term, power) for term in terms)])


def product_name(term: tuple[Hashable, ...], power: str) -> Hashable:
    """The same for any order of the factors."""
    if len(term) == 1:
        return term[0]
    return "·".join(sorted(power.format(x=x, k=k) if k > 1 else str(x) for x, k in Counter(term).items()))
