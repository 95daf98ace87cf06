"""The sentences of the primers' labs are true of what is drawn. Each oracle works from the marks or from numpy."""

import re
from itertools import product

import numpy as np
from pytest import approx

from course_utils.labs.primers import bayes_lab, eigenvector_lab, shapes_of_arrays_lab
from course_utils.scene.protocol import description
from tests.labs.test_verdicts_00_05 import digits, drawn, places, read, words
from tests.words.pseudo import english


def settings(lab, count):
    """The presets, the ends of the controls in every combination, and some at random."""
    rng, controls = np.random.default_rng(0), lab.controls.values()
    rows = [*product(*(control.extremes() for control in controls))]
    rows += [[control.values[rng.integers(len(control.values))] for control in controls] for _ in range(count)]
    return [*map(lab.values, lab.presets), *(dict(zip(lab.controls, row, strict=True)) for row in rows)]


def grids(frame):
    """The numbers written in each third of the picture, as they are arranged there."""
    texts = [
        (*mark.xy[0], mark.extra["text"].replace("−", "-")) for mark in frame.panels[0].marks if mark.kind == "text"
    ]
    for third in range(3):
        own = sorted((-y, x, int(t)) for x, y, t in texts if round(x / 7) == third and re.fullmatch(r"-?\d+", t))
        yield np.reshape([entry for *_, entry in own], (len({y for y, *_ in own}), -1)) if own else None


def test_the_arrays_drawn_give_the_result_drawn_and_the_sentence_is_numpys():
    for values in settings(shapes_of_arrays_lab, 0):
        frame, operation = shapes_of_arrays_lab.frame(**values), values["operation"]
        (left, right, result), a, b = grids(frame), np.ones(values["a"]), np.ones(values["b"])
        try:
            expected = eval(operation, {"a": a, "b": b})
        except ValueError:
            lengths = [*map(int, re.findall(r"length (\d)", frame.sentence))]
            pairs = [(a.shape[-1], b.shape[0])] if "@" in operation else zip(a.shape[::-1], b.shape[::-1], strict=False)
            assert result is None and "error" in frame.sentence
            assert tuple(lengths) in pairs and lengths[0] != lengths[1] and ("@" in operation or 1 not in lengths)
            continue
        assert (f"shape {expected.shape}" if expected.ndim else "one number") in frame.sentence
        if "@" in operation:
            right = right.reshape(b.shape)
            assert read(frame, "axes of length #") == a.shape[-1]
        else:
            assert left.shape == right.shape == result.shape
            assert ("No entry is repeated" in frame.sentence) == (a.size == b.size == result.size)
            assert ("more entries" in frame.sentence) == (a.size < result.size > b.size)
        assert eval(operation, {"a": left, "b": right}).ravel().tolist() == result.ravel().tolist()


def test_the_eigenvalues_the_angle_and_the_kind_of_function_are_those_of_the_matrix():
    seen, turns = set(), np.radians(np.arange(0, 180, 0.05))
    circle = np.array([np.cos(turns), np.sin(turns)])
    flat = [{"angle": 90, "a11": a11, "a12": 0, "a22": 0} for a11 in (-1, 0, 1)]
    for values in settings(eigenvector_lab, 100) + flat:
        frame, (angle, a, b, c) = eigenvector_lab.frame(**values), values.values()
        (left, right), A = frame.panels, np.array([[a, b], [b, c]])
        v, Av = drawn(left, "v")[1], drawn(left, "Av")[1]
        assert complex(*v) == approx(np.exp(1j * np.radians(angle))) and Av == approx(A @ v)
        assert left.handles[0].at[0] == approx(v) and drawn(right, "gradient") == approx(np.array([v, v + Av]))
        assert read(frame, "are # and #.") == digits(sorted(np.roots([1, -a - c, a * c - b * b]).real), 3)
        if np.allclose(Av, (v @ Av) * v):
            assert read(frame, "is an eigenvector, with the eigenvalue #") == digits(v @ Av, 3)
        else:
            assert read(frame, "at #°") == digits(np.degrees(np.arccos(abs(v @ Av) / np.hypot(*Av))), 2)
        f = np.sum(circle * (A @ circle), axis=0)
        if f.min() < -1e-6:
            kind = "saddle point" if f.max() > 1e-6 else "not convex, and the origin is a maximum"
        else:
            kind = "singular, and f is convex" if a * c == b * b else "is convex, with one minimum"
        assert kind in frame.sentence
        seen.add(kind)
        for mark in left.marks + right.marks:
            heights = np.sum(mark.xy @ A * mark.xy, axis=1) / 2
            if (label := mark.extra["label"]) == "eigenvectors":
                assert np.linalg.det(np.stack([mark.xy, mark.xy @ A], axis=1)) == approx(0, abs=1e-9)
            elif label in ("f > 0", "f < 0"):
                assert heights % 1 == approx(0.5, abs=0.02) and ((heights > 0) == (label == "f > 0")).all()
    assert len(seen) == 4


def test_the_posterior_is_what_one_gets_by_counting_the_people_drawn():
    for values in settings(bayes_lab, 100):
        frame, (prior, if_ill, if_healthy) = bayes_lab.frame(**values), values.values()
        people, curve = frame.panels
        count = {mark.extra["label"]: len(mark.xy) for mark in people.marks}
        found, alarmed = count["ill, positive"], count["healthy, positive"]
        assert len({tuple(place) for mark in people.marks for place in mark.xy}) == sum(count.values()) == 1000
        assert (found + count["ill, negative"], 10 * found) == (10 * prior, prior * if_ill)
        assert 100 * alarmed == if_healthy * (alarmed + count["healthy, negative"])
        posterior = 100 * found / (found + alarmed)
        assert read(frame, "tests: #. Ill people among them: #.") == [found + alarmed, found]
        assert read(frame, "= #%") == places(posterior, 1)
        assert curve.handles[0].at[0] == approx([prior, posterior])
        assert np.interp(prior, *drawn(curve, "posterior").T) == approx(posterior, abs=0.1)
        assert ["equals the prior", "higher", "lower"][int(np.sign(posterior - prior))] in frame.sentence


def test_every_word_is_looked_up(pseudo_language):
    for lab in shapes_of_arrays_lab, eigenvector_lab, bayes_lab:
        shown = [description(lab), *(lab.frame(**values).to_dict() for values in settings(lab, 0))]
        assert english(words(shown), ["Av", "{controls}"]) == []
