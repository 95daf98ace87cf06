"""Whether two results agree."""

from collections.abc import Sized
from numbers import Number
from typing import Any

import numpy as np


def numeric(value: Any) -> np.ndarray | None:
    """It as an array of floats, or None. Text is not a number, though numpy would convert it."""
    if not (isinstance(value, Number | Sized) or hasattr(value, "__array__")):
        return None
    try:
        array = np.asarray(value)
        if array.dtype == object and all(isinstance(entry, Number | np.bool_) for entry in array.flat):
            return array.astype(float)
        array = np.real_if_close(array)
    except (TypeError, ValueError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def flat(result: Any) -> np.ndarray:
    """All the numbers of a result, in one row."""
    parts = map(numeric, result if isinstance(result, tuple) else (result,))
    return np.hstack([np.zeros(0), *(part.ravel() for part in parts if part is not None)])


def shaped_like(got: Any, want: Any) -> Any:
    """`got` as an array of the shape of `want`, or None. A list for an array, or a column for a vector, will do."""
    if isinstance(want, tuple):
        if not (isinstance(got, tuple | list) or getattr(got, "ndim", 0) > 0) or len(got) != len(want):
            return None
        parts = tuple(map(shaped_like, got, want))
        return None if any(part is None for part in parts) else parts
    expected, array = np.asarray(want), numeric(got)
    if array is None or array.squeeze().shape != expected.squeeze().shape:
        return None
    return array.reshape(expected.shape)


def same(got: Any, want: Any, tolerance: float) -> bool:
    if (shaped := shaped_like(got, want)) is None:
        return False
    if isinstance(want, tuple):
        return all(same(part, wanted, tolerance) for part, wanted in zip(shaped, want, strict=True))
    return (expected := numeric(want)) is not None and bool(close(shaped, expected, tolerance).all())


def close(got: np.ndarray, want: np.ndarray, tolerance: float) -> np.ndarray:
    """np.isclose with equal_nan, in a fifth of its time."""
    with np.errstate(all="ignore"):
        near = (abs(got - want) <= tolerance * (abs(want) + 0.01)) & np.isfinite(want)
    return near | (got == want) | (np.isnan(got) & np.isnan(want))
