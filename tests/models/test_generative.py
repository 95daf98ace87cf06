"""Gaussian discriminant analysis and naive Bayes, against scikit-learn and SciPy."""

from functools import partial

import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import scale

from course_utils import add_intercept, gaussian_discriminant, gaussian_naive_bayes
from course_utils.datasets import digits, penguins

BIRDS = penguins().dropna()
x, y = BIRDS.filter(regex="_mm|_g").to_numpy(), BIRDS.species.to_numpy()
X = add_intercept(x)
each_model = pytest.mark.parametrize(
    "fit",
    [gaussian_discriminant, partial(gaussian_discriminant, shared=False), gaussian_naive_bayes],
    ids=["shared", "separate", "naive"],
)


@pytest.mark.parametrize(
    "fit, oracle",
    [
        (gaussian_discriminant, LinearDiscriminantAnalysis(solver="lsqr")),
        (gaussian_naive_bayes, GaussianNB(var_smoothing=0)),
    ],
)
def test_it_agrees_with_scikit_learn(fit, oracle):
    model, theirs = fit(X[::2], y[::2]), oracle.fit(x[::2], y[::2])
    assert list(model.classes) == list(theirs.classes_)
    assert model.probabilities(X) == approx(theirs.predict_proba(x), abs=1e-6)
    assert list(model.predict(X)) == list(theirs.predict(x))


def test_scores_are_log_joint_densities():
    model = gaussian_discriminant(X, y, shared=False)
    for name, scores in zip(model.classes, model.scores(X).T, strict=True):
        own = x[y == name]
        density = multivariate_normal(own.mean(axis=0), np.cov(own.T, bias=True))
        assert scores == approx(np.log(len(own) / len(x)) + density.logpdf(x), rel=1e-6)


@each_model
def test_units_and_constant_columns_change_nothing(fit):
    expected = fit(X, y).probabilities(X)
    for other in x, X * [0.1, 1e-30, 1e30, 1, -1], x + 1e6:
        assert fit(other, y).probabilities(other) == approx(expected, abs=1e-6)


def test_gda_ignores_a_repeated_column_and_naive_bayes_counts_it_twice():
    twice = np.tile(X, 2)
    once = gaussian_discriminant(X, y).probabilities(X)
    assert gaussian_discriminant(twice, y).probabilities(twice) == approx(once, abs=1e-6)
    one, two = gaussian_naive_bayes(X, y), gaussian_naive_bayes(twice, y)
    assert two.scores(twice) - np.log(two.shares) == approx(2 * (one.scores(X) - np.log(one.shares)))


@each_model
def test_a_far_input_has_probabilities(fit):
    assert fit(X, y).probabilities(X[:3] * 1e6).sum(axis=1) == approx(1)


@each_model
def test_classes_without_spread(fit):
    few = np.random.default_rng(0).normal(size=(3, 8))
    assert list(fit(few, ["a", "b", "c"]).predict(few)) == ["a", "b", "c"]


def test_pixels_that_a_class_never_uses_get_the_variance_floor():
    pixels, digit = (table := digits()).drop(columns="digit"), table.digit
    scaled = scale(pixels)  # scikit-learn's floor is one for all the columns
    assert list(gaussian_naive_bayes(pixels, digit).predict(pixels)) == list(
        GaussianNB().fit(scaled, digit).predict(scaled)
    )


@each_model
def test_with_no_usable_feature_only_the_shares_count(fit):
    assert fit(np.ones((4, 1)), [0, 1, 1, 1]).probabilities([[1]])[0] == approx([0.25, 0.75])
    assert [fit(np.ones((2, 1)), names).predict([[1]])[0] for names in (["a", "b"], ["b", "a"])] == ["a", "b"]


@each_model
@pytest.mark.parametrize(
    "rows, labels, message",
    [
        ([[0], [np.inf]], [0, 1], "X has infinity in row 1"),
        ([0, 1], [0, 1], "X has shape"),
        ([], [], "no rows"),
        ([[0], [1]], [0], "1 labels, but X has 2 rows"),
        ([[0], [1]], [1, 1], "only one class"),
        ([[0], [1]], ["a", None], "missing label in row 1"),
        ([[0], [1e-200]], [0, 1], "Scale it"),
        ([[0], [1e200], [3e200], [0]], [0, 1, 1, 0], "Scale it"),
    ],
)
def test_bad_input_is_named(fit, rows, labels, message):
    with pytest.raises(ValueError, match=message):
        fit(rows, labels)


@each_model
def test_bad_new_rows_are_named(fit):
    model = fit(X, y)
    with pytest.raises(ValueError, match="X has 4 columns, but the model was fitted on 5"):
        model.predict(x)
    with pytest.raises(ValueError, match="NaN"):
        model.probabilities(X * np.nan)
