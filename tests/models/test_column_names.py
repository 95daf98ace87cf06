import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest

import course_utils as cu

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(RNG.normal(size=(40, 3)) * [1, 5, 0.2], columns=["area", "age", "rooms"])
Y, MOVED = FRAME.area + RNG.normal(size=40) > 0, FRAME[["rooms", "area", "age"]]
MODELS = {
    "Scaler": lambda X: cu.Scaler(X).transform,
    "one_vs_all": lambda X: cu.one_vs_all(cu.least_squares, X, Y).scores,
    "one_vs_one": lambda X: cu.one_vs_one(cu.least_squares, X, Y).goal_differences,
    "discriminant": lambda X: cu.gaussian_discriminant(X, Y).probabilities,
    "naive Bayes": lambda X: cu.gaussian_naive_bayes(X, Y).scores,
    "bayesian": lambda X: cu.bayesian_logistic(X, Y, lam=1).probability,
}
DESIGNS = {
    "frame": lambda X: X,
    "ones": cu.add_intercept,
    "scaled": lambda X: cu.add_intercept(cu.Scaler(X).transform(X)),
    "powers": partial(cu.polynomial_features, Q=3),
    "legendre": partial(cu.legendre_features, Q=2),
    "rows": lambda X: cu.add_intercept(X).copy()[np.arange(40)][:, :],
}
each_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


@each_model
@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_columns_are_matched_by_name(model, design):
    plain = design(FRAME.to_numpy())
    use, expected = model(design(FRAME)), model(plain)(plain)
    for X in (design(MOVED), plain):
        np.testing.assert_allclose(use(X), expected, rtol=1e-6, atol=1e-9)


@each_model
@pytest.mark.parametrize(
    "other", [FRAME.rename(columns={"age": "year"}), FRAME[["area", "area", "age"]], FRAME[["age"]]]
)
def test_other_columns_are_refused_with_both_lists(model, other):
    with pytest.raises(ValueError, match=rf"columns \['{other.columns[0]}'.*training had \['area', 'age', 'rooms'\]"):
        model(FRAME)(other)


@each_model
def test_columns_with_no_names_of_their_own_are_matched_by_position(model):
    np.testing.assert_allclose(model(FRAME)(pd.DataFrame(FRAME.to_numpy())), model(FRAME)(FRAME))
    ones = FRAME.assign(one=1)[["one", *FRAME]]
    np.testing.assert_allclose(model(ones)(cu.add_intercept(FRAME)), model(ones)(ones))


def test_an_array_that_carries_names_behaves_as_any_other():
    X, plain = cu.add_intercept(FRAME), cu.add_intercept(FRAME.to_numpy())
    for use in (
        lambda X: X,
        lambda X: X.T @ X,
        lambda X: X.sum(),
        lambda X: X.std(axis=0),
        lambda X: X[0, 1],
        pd.DataFrame,
    ):
        assert repr(use(X)) == repr(use(plain))
    assert np.array_equal(pickle.loads(pickle.dumps(X)), plain)


def test_what_a_masked_array_hides_is_missing():
    with pytest.raises(ValueError, match="y has NaN .* row 1"):
        cu.least_squares([[1], [1]], np.ma.masked_equal([3, -999], -999))
