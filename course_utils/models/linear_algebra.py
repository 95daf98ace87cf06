"""Linear algebra that does not depend on the units of the columns."""

import numpy as np

from course_utils.models.checks import Array

EPS = float(np.finfo(float).eps)


def column_sizes(X: Array) -> Array:
    """The length of each column, with 1 for a column of zeros."""
    size = np.sqrt(np.einsum("ij,ij->j", X, X))
    if not 1e-140 < size.min() <= size.max() < np.inf:  # a zero column, or squares that left the range of a float
        size = np.hypot.reduce(X, axis=0, initial=0.0)
        size[size == 0] = 1
    return size


def sound_inverse(H: Array) -> Array | None:
    """The inverse of H = AᵀA, or None if a column of A is so near the span of the others that rounding spoils it."""
    try:
        inverse = np.linalg.inv(H)
    except np.linalg.LinAlgError:
        return None
    inflation = (inverse.diagonal() * H.diagonal()).tolist()  # 1 / sin² of each column's angle to the others
    return inverse if all(0.5 < factor < 1e7 for factor in inflation) else None


def solve_singular(H: Array, g: Array) -> Array:
    """A solution d of Hd = g for a positive semi-definite H."""
    size = np.sqrt(H.diagonal())
    size[size == 0] = 1
    return np.linalg.lstsq(H / size / size[:, None], g / size)[0] / size


def lost_to_rounding(singular_values: Array, rank: int) -> bool:
    """Whether a lack of rank may be only rounding. It is then the end of a steady decline, as with raw powers.

    Columns that really are dependent give a sudden drop.
    """
    return rank < len(singular_values) and bool(singular_values[rank - 1] < 1e-6 * singular_values[0])


def shortest_equivalent(X: Array, w: Array, rank: int) -> Array:
    """Of all the weights that predict Xw, those of least length in the units of X."""
    size = column_sizes(X)
    directions = np.linalg.svd(X / size, full_matrices=False)[2][:rank] * size  # the data fix only `directions @ w`
    order = np.argsort(-size)  # QR is accurate on rows of very different sizes if the large ones come first
    Q, R = np.linalg.qr(directions.T[order])
    shortest = np.empty_like(w)
    shortest[order] = Q @ np.linalg.solve(R.T, directions @ w)
    # When columns differ by many powers of ten, rounding can spoil the short answer. The fit matters more.
    same_fit = np.linalg.norm(X @ (shortest - w)) <= 1e-9 * np.linalg.norm(X @ w)
    return shortest if same_fit else w
