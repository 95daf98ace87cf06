"""Turn what a caller passed into arrays that the formulas can trust, or say what is wrong with it."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]


def numbers(name: str, values: ArrayLike) -> Array:
    """Finite floats. Integers are converted first, so that their powers cannot wrap around."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype} values")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers, in rows of one length{_first_odd(values, error)}") from None
    if not np.isfinite(array).all():
        rows = np.atleast_1d(array)
        place = np.argwhere(~np.isfinite(rows))[0]
        what = "NaN (a missing value)" if np.isnan(rows[tuple(place)]) else "infinity"
        column = f", column {place[1]}" if len(place) > 1 else ""
        raise ValueError(f"{name} has {what} in row {place[0]}{column}, counting from 0.")
    return array


def _first_odd(values: ArrayLike, error: Exception) -> str:
    for place, value in np.ndenumerate(np.atleast_1d(np.asarray(values, dtype=object))):
        try:
            float(value)
        except (TypeError, ValueError):
            return f": row {place[0]} has {value!r:.60}."
    return f": {error}."


def matrix(name: str, values: ArrayLike) -> Array:
    """A design matrix, with one row per example."""
    X = numbers(name, values)
    if X.ndim and len(X) == 0:
        raise ValueError(f"{name} has no rows.")
    if X.ndim != 2 or X.shape[1] == 0:
        raise ValueError(
            f"{name} has shape {X.shape}, but must be a matrix with one row per example. "
            "add_intercept(x) makes one from a single feature."
        )
    return X


def raw_features(name: str, values: ArrayLike) -> Array:
    """Features without the column of ones. A flat list is N values of one feature."""
    X = numbers(name, values)
    return matrix(name, X.reshape(-1, 1) if X.ndim < 2 else X)


def vector(name: str, values: ArrayLike, length: int, per: str) -> Array:
    """A flat vector. A column is flattened, since (N, 1) minus (N,) would broadcast to (N, N)."""
    v = numbers(name, values)
    if v.shape not in ((length,), (length, 1)):
        raise ValueError(f"{name} has shape {v.shape}, but needs shape ({length},): one number per {per}.")
    return v.reshape(length)


def examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X = matrix("X", X)
    return X, vector("y", y, len(X), "row of X")


def weights(name: str, w: ArrayLike | None, X: Array) -> Array:
    """A copy of the weights, or zeros if there are none."""
    return np.zeros(X.shape[1]) if w is None else vector(name, w, X.shape[1], "column of X").copy()


def penalties(lam: ArrayLike, X: Array) -> Array:
    """One λ per weight."""
    given = numbers("lam", lam)
    if given.size and given.min() < 0:
        raise ValueError(f"lam must not be negative, but has {given.min():g}.")
    return np.full(X.shape[1], given) if given.ndim == 0 else vector("lam", given, X.shape[1], "column of X")


def signs(y: Array) -> Array:
    """Binary labels as ±1, whether they came as ±1 or as 0/1."""
    positive = y == 1
    if not ((positive | (y == -1)).all() or (positive | (y == 0)).all()):
        found = np.unique(y)
        listed = ", ".join(f"{label:g}" for label in found[:6]) + (", …" if len(found) > 6 else "")
        raise ValueError(
            f"y must hold the labels -1/+1 or 0/1, but holds {listed}. For two classes pass y == the_positive_class; "
            "for more, use one_vs_all or one_vs_one."
        )
    return 2.0 * positive - 1.0


def whole(name: str, value: Any, least: int = 0) -> int:
    if not (isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but is {value!r}.")
    return int(value)


def positive(name: str, value: Any, *, or_zero: bool = False) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf or (value == 0 and not or_zero):
        raise ValueError(f"{name} must be a positive number{' or 0' * or_zero}, but is {value!r}.")
    return float(value)
