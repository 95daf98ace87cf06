import numpy as np
from sklearn.linear_model import Perceptron


def zero_one_error(X, y, w):
    return np.count_nonzero(np.sign(X @ w) != y) / len(y)


def error_bounds(ys):
    return [np.var(ys) + (ys.mean() - 1) ** 2, np.logaddexp(0, -ys).mean() / np.log(2)]


def perceptron_pass(X, y, w):
    model = Perceptron(fit_intercept=False, shuffle=False, max_iter=1, tol=None)
    return model.fit(X, y, coef_init=w.copy()).coef_[0]


def pocket_algorithm(X, y, passes):
    seen = [np.zeros(X.shape[1])]
    for row in np.tile(y[:, None] * X, (passes, 1)):
        seen.append(seen[-1] + row * (row @ seen[-1] <= 0))
    return min(seen, key=lambda w: zero_one_error(X, y, w))


def nearest_boundary_point(a, w):
    return a + np.linalg.lstsq(w[None, 1:], [-w @ np.r_[1, a]])[0]  # the shortest move that makes the score 0
