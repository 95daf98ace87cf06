"""Lines and shapes, cut to the unit square. What is left lies exactly on what was given, however far that reaches."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.models.checks import Array

MARGIN = 0.02  # a cut lies this far outside, so that the end of a broad stroke does not show
BLUR = 1e10  # panel widths. If rounding at this size can move a segment sideways, nobody knows where it passes

Pieces = tuple[Array, NDArray[np.intp]]  # points, and the row at which each piece starts


def clipped(at: Array, starts: ArrayLike, closed: bool) -> Pieces:
    """A line breaks where it leaves or has a NaN. A `closed` shape follows the edge instead."""
    firsts = np.asarray(starts, dtype=np.intp)
    if at.min() >= -MARGIN and at.max() <= 1 + MARGIN:
        return at, firsts
    at = np.clip(at, -1e150, 1e150)
    known = ~np.isnan(at.sum(axis=1))
    if closed:
        at, firsts = at[known], np.unique(np.r_[0, np.cumsum(known)][firsts])
        firsts = firsts[firsts < len(at)]
        ends = np.r_[firsts[1:], len(at)][: len(firsts)]
        at = np.insert(at, ends, at[firsts], axis=0)
        firsts = firsts + np.arange(len(firsts))
    else:
        at[~known] = np.nan
    at = np.insert(at, firsts[1:], np.nan, axis=0)  # from here on, a row of NaN lifts the pen
    if not closed and (np.abs(at) > BLUR).any():
        at = np.insert(at, _blurred(at) + 1, np.nan, axis=0)
    for axis in 0, 1:
        at = _cut(at, axis, -MARGIN, at[:, axis] < -MARGIN, closed)
        at = _cut(at, axis, 1 + MARGIN, at[:, axis] > 1 + MARGIN, closed)
    drawn = ~np.isnan(at[:, 0])
    begins = drawn.copy()
    begins[1:] &= ~drawn[:-1]
    return at[drawn], np.flatnonzero(begins[drawn])


def _blurred(at: Array) -> NDArray[np.intp]:
    """The segments with both ends so far out, and so aslant, that their last digits decide where they pass."""
    across = np.abs(np.diff(at, axis=0))[:, ::-1]
    sway = np.minimum((np.abs(at[:-1]) * across).sum(axis=1), (np.abs(at[1:]) * across).sum(axis=1))
    return np.flatnonzero(sway > BLUR * across.sum(axis=1))


def _cut(at: Array, axis: int, edge: float, beyond: NDArray[np.bool_], closed: bool) -> Array:
    if not beyond.any():
        return at
    k = np.flatnonzero(beyond[1:] != beyond[:-1])  # next to a lifted pen, the crossing comes out as NaN
    a, b = at[k], at[k + 1]
    swap = (np.abs(a).max(axis=1) > np.abs(b).max(axis=1))[:, None]
    near, far = np.where(swap, b, a), np.where(swap, a, b)  # measured from the near end, it keeps its digits
    crossings = near + (far - near) * ((edge - near[:, axis]) / (far[:, axis] - near[:, axis]))[:, None]
    crossings[~np.isnan(crossings[:, 1 - axis]), axis] = edge
    if closed:
        at[beyond, axis] = edge
    else:
        at[beyond] = np.nan
    return np.insert(at, k + 1, crossings, axis=0)
