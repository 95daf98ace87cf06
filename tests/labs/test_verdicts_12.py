"""Whatever a lab of chapter 12 says is true, at settings from the whole range of its controls."""

import math
from decimal import Decimal, localcontext
from itertools import accumulate

import numpy as np
import pytest
from numpy.polynomial import Legendre
from pytest import approx

from course_utils.labs import learning_theory
from course_utils.labs.learning_theory import bias_variance_lab, growth_lab, luckiest_coin_lab, noise_lab
from course_utils.labs.learning_theory.bias_variance import training_sets
from course_utils.labs.learning_theory.noise import EXPERIMENTS, experiments
from tests.labs.test_verdicts_06_10 import drawn, said, settings
from tests.words.pseudo import english

NODES, SHARES = np.polynomial.legendre.leggauss(30)


def rounded(values):
    return approx(values, rel=0.051, abs=1e-11)


def test_coins():
    for values in settings(luckiest_coin_lab, 100):
        frame, (M, N, epsilon, _) = luckiest_coin_lab.frame(**values), values.values()
        heads = np.arange(N + 1)
        with localcontext(prec=120):
            ways = [*accumulate((math.comb(N, k) for k in range(N + 1)), initial=0)]
            lowest = -np.diff([(1 - Decimal(fewer) / 2**N) ** M for fewer in ways]).astype(float)
        chance, bound = lowest[abs(heads / N - 0.5) > epsilon + 1e-9].sum(), 2 * np.exp(-2 * epsilon**2 * N)
        assert said(frame, "probability #: .* coin, #") == rounded([chance, bound])
        assert drawn(frame.panels[1], "", "points")[0] == approx([M, chance], rel=1e-6, abs=1e-11)
        assert ("more than" in frame.sentence) == (chance > bound) and chance <= M * bound
        assert M * bound >= 1 if "nothing" in frame.sentence else said(frame, "bound is #") == rounded([M * bound])
        bars = drawn(frame.panels[0], "", "area").reshape(-1, 4, 2)
        assert bars[:, 2, 1].sum() == M and said(frame, "Eᵢₙ = #") == rounded([bars[0, :, 0].mean()])


@pytest.mark.parametrize("N", range(2, 7))
def test_each_drawn_line_separates_its_tile(N):
    gallery = growth_lab.frame("lines", N=N).panels[0]
    classes = [drawn(gallery, label, "points") for label in ("+1", "−1")]
    frames, lines = (mark.xy for mark in gallery.marks if mark.kind == "line")
    assert len(lines) == 2 * (N * N - N)
    for a, b in lines.reshape(-1, 2, 2):
        low, high = next((t[0], t[2]) for t in frames.reshape(-1, 5, 2) if (t[0] < a).all() and (a < t[2]).all())
        inside = (xy[((low < xy) & (xy < high)).all(axis=1)] for xy in classes)
        plus, minus = (set(np.sign((xy - a) @ ((b - a)[::-1] * [1, -1]))) for xy in inside)
        assert (plus, minus) in (({1}, {-1}), ({-1}, {1}))


def test_bias_and_variance():
    for values in settings(bias_variance_lab, 60):
        frame, (Q, N, sigma, seed) = bias_variance_lab.frame(**values), values.values()
        assert ("at most degree" in frame.sentence) == (Q >= N)
        (x, noise), Q, f = training_sets(N, seed), min(Q, N - 1), np.sin(np.pi * NODES)
        W = np.linalg.pinv(x[..., None] ** np.arange(Q + 1)) @ (np.sin(np.pi * x) + sigma * noise)[..., None]
        G = np.polynomial.polynomial.polyval(NODES, W[..., 0].T)
        errors = (G - f) ** 2, (G.mean(axis=0) - f) ** 2, G.var(axis=0)
        excess, bias2, variance = (np.mean(error @ SHARES) / 2 for error in errors)
        if variance > 4:
            assert said(frame, "about #") == rounded([variance])
        else:
            assert said(frame, "= #: bias² is #, .* is #, .* is #") == rounded(
                [excess + sigma**2, bias2, variance, sigma**2]
            )
            assert drawn(frame.panels[1], "", "points")[0] == approx([Q, excess + sigma**2])
            assert drawn(frame.panels[0], "their mean ḡ")[30, 1] == approx(W[:, 0, 0].mean(), abs=1e-6)
        tops = drawn(frame.panels[1], "bias²", "area")[2::4, 1]
        assert tops[int(said(frame, "lowest at Q = #")[0])] == tops.min()


def errors_of_both(x, noise, weights, N, sigma, degree):
    f = Legendre(weights[: degree + 1] * np.sqrt(2 * np.arange(degree + 1) + 1))
    f /= np.sqrt(f(NODES) ** 2 @ SHARES / 2)
    fits = [Legendre.fit(x[:N], f(x[:N]) + sigma * noise[:N], Q, domain=[-1, 1]) for Q in (2, 10)]
    best = Legendre.fit(NODES, f(NODES), 10, w=SHARES**0.5, domain=[-1, 1])
    return [(g(NODES) - f(NODES)) ** 2 @ SHARES / 2 for g in (*fits, best)]


def test_two_kinds_of_noise():
    for k, values in enumerate(settings(noise_lab, 60)):
        frame, (N, sigma, degree, seed) = noise_lab.frame(**values), values.values()
        simple, rich, best = errors_of_both(*(part[0] for part in experiments(1, seed)), N, sigma, degree)
        expected = [simple + sigma**2, rich + sigma**2, sigma**2, best]
        assert said(frame, "is # for Q = 2, and # for .* is # .* plus #") == rounded(expected)
        if k % 15 == 0:
            every = np.array(
                [errors_of_both(*one, N, sigma, degree) for one in zip(*experiments(EXPERIMENTS, 12), strict=True)]
            )
            assert said(frame, "loses in #") == [np.sum(every[:, 1] > every[:, 0] + 1e-15)]


@pytest.mark.parametrize("name", learning_theory.__all__)
def test_every_word_is_looked_up(name, pseudo_language):
    lab = getattr(learning_theory, name)
    words = [lab.title, *lab.presets, *(name for c in lab.controls.values() for name in (c.label, *c.names))]
    for frame in (lab.frame(**values) for values in settings(lab, 15)):
        words.append(frame.sentence)
        for stage in (panel.stage() for panel in frame.panels):
            words += [stage.title, stage.x.label, stage.y.label, *(key[0] for key in stage.legend)]
    assert english(" ".join(map(str, words))) == []
