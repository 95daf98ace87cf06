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


def centre_and_radius(w):
    centre = np.linalg.solve([[2 * w[3], w[4]], [w[4], 2 * w[5]]], -w[1:3])
    return *centre, np.ptp(np.roots([w[3], w[1], w[0] + w[2] * centre[1] + w[5] * centre[1] ** 2])) / 2
