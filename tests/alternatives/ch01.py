import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score


def linear_prediction(features, w):
    return [sum(a * b for a, b in zip([1, *row], w, strict=True)) for row in features]


def squared_cost(X, y, w):
    return mean_squared_error(y, X @ w) / 2


def squared_gradient(X, y, w):
    return np.array([[(squared_cost(X, y, w + e) - squared_cost(X, y, w - e)) / 2] for e in np.eye(len(w))])


def normal_equation_fit(features, y):
    model = LinearRegression().fit(features, y)
    return [model.intercept_, *model.coef_]


def r_squared_of_weights(X, y, w):
    return r2_score(y, X @ w)


def fixed_intercept_fit(features, y, w0):
    return LinearRegression(fit_intercept=False).fit(features, y - w0).coef_
