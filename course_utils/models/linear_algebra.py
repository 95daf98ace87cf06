"""Linear algebra that does not depend on the units of the columns."""

from contextlib import suppress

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


def solve_symmetric(H: Array, g: Array) -> Array:
    """A solution d of Hd = g for a positive semi-definite H, singular or not."""
    size = np.sqrt(H.diagonal())
    with suppress(np.linalg.LinAlgError):
        if (np.linalg.cholesky(H).diagonal() > 1e-3 * size).all():  # no column is near the span of those before it
            return np.linalg.solve(H, g)
    size[size == 0] = 1
    return np.linalg.lstsq(H / size / size[:, None], g / size)[0] / size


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
