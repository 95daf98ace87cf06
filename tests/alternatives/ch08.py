import numpy as np
import sympy as sp
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures


def columns_of_powers(x, Q):
    return [[value**k for k in range(Q + 1)] for value in x.tolist()]


def circle_weights(a, b, r):
    u, v = sp.symbols("u v")
    score = sp.Poly(r**2 - (u - a) ** 2 - (v - b) ** 2, u, v)
    return [float(score.coeff_monomial(term)) for term in (1, u, v, u**2, u * v, v**2)]


def quadratic_classifier(x, y, x_new):
    return np.sign(make_pipeline(PolynomialFeatures(2), LinearRegression()).fit(x, y).predict(x_new))
