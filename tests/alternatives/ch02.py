import numpy as np
from sklearn.linear_model import SGDRegressor


def descent_step(X, y, w, lr):
    return [w[j] + lr * np.mean((y - X @ w) * X[:, j]) for j in range(len(w))]


def learning_rate_limit(X):
    return 2 * len(X) / np.linalg.norm(X, 2) ** 2


def original_units(v, mean, scale):
    at = [v[0] + v[1:] @ ((x - mean) / scale) for x in [0 * mean, *np.eye(len(mean))]]
    return [at[0], *(np.array(at[1:]) - at[0])]


def stochastic_descent(X, y, lr, passes):
    settings = {"penalty": None, "fit_intercept": False, "shuffle": False, "tol": None, "learning_rate": "constant"}
    return SGDRegressor(eta0=lr, max_iter=passes, **settings).fit(X, y).coef_
