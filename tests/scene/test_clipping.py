"""Clipping, against exact fractions and against matplotlib's test of a point in a shape."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from matplotlib.path import Path

from course_utils.labs.descent import learning_rate_lab
from course_utils.scene.clipping import MARGIN, clipped


def exact_part(a, b):
    """The ends of the part of a segment that is in the square, or None."""
    a, b, first, last = [*map(Fraction, a)], [*map(Fraction, b)], Fraction(0), Fraction(1)
    for start, end in zip(a, b, strict=True):
        enters, leaves = sorted((Fraction(edge) - start) / (end - start) for edge in (-MARGIN, 1 + MARGIN))
        first, last = max(first, enters), min(last, leaves)
    return (
        [[float(p + t * (q - p)) for p, q in zip(a, b, strict=True)] for t in (first, last)] if first < last else None
    )


def segments(at, starts):
    return [pair for piece in np.split(at, starts[1:]) for pair in pairwise(piece)]


@pytest.mark.parametrize("seed", range(30))
def test_a_line_keeps_exactly_its_parts_inside(seed):
    rng = np.random.default_rng(seed)
    at = 0.5 + rng.normal(size=(24, 2)) * 10.0 ** rng.choice([-0.7, -0.3, 0, 1, 6], (24, 1))
    starts = [0, 7, 8, 15]
    expected = [part for ends in segments(at, starts) if (part := exact_part(*ends))]
    assert np.array(segments(*clipped(at, starts, closed=False))) == pytest.approx(np.array(expected), abs=1e-7)


@pytest.mark.parametrize("seed", range(20))
def test_a_shape_covers_what_it_covered(seed):
    rng = np.random.default_rng(seed)
    shapes, probes = 0.5 + rng.normal(size=(3, 5, 2)) * rng.choice([0.3, 1, 1e5], (3, 5, 1)), rng.random((300, 2))
    at, starts = clipped(shapes.reshape(-1, 2), [0, 5, 10], closed=True)
    assert np.abs(at - 0.5).max() <= 0.5 + MARGIN + 1e-12
    for before, after in zip(shapes, np.split(at, starts[1:]), strict=True):
        assert (Path(before).contains_points(probes) == Path(after).contains_points(probes)).all()


def test_a_curve_that_shoots_up_and_down_still_crosses():
    at, _ = clipped(np.array([[0.2, 1e40], [0.4, -1e40]]), [0], closed=False)
    assert at == pytest.approx(np.array([[0.3, 1 + MARGIN], [0.3, -MARGIN]]))


def test_a_gap_in_the_numbers_is_a_gap_in_the_line():
    at, starts = clipped(np.array([[0, 0], [0.2, 0.2], [0.4, np.nan], [0.6, 0.6], [1, 1]]), [0], closed=False)
    assert at[:, 0].tolist() == [0, 0.2, 0.6, 1] and starts.tolist() == [0, 2]


@pytest.mark.parametrize("lr", [2.6, 3])
def test_a_diverging_descent_is_drawn_only_on_the_line_that_it_takes(lr):
    """Standardised, the bowl is round: every step lies on the line through the start and the minimum."""
    panel = learning_rate_lab.frame(lr=lr, steps=50).to_dict()["panels"][0]
    _, path = [np.reshape(mark["xy"], (-1, 2)) for mark in panel["marks"] if mark["kind"] == "line"]
    assert len(path) > 20
    slope, intercept = np.polyfit(*path[:2].T, 1)
    assert np.abs(slope * path[:, 0] + intercept - path[:, 1]).max() < 10  # a third of a pixel
