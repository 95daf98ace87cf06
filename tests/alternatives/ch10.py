import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import hinge_loss


def hinge_cost(X, y, w):
    return hinge_loss(y, X @ w)


def laplace_covariance(X, w, tau):
    covariance = tau**2 * np.eye(len(w))
    for x in X:  # one row at a time, by the Sherman-Morrison formula
        v = covariance @ x
        covariance = covariance - np.outer(v, v) / (4 * np.cosh(w @ x / 2) ** 2 + x @ v)
    return covariance


def discriminant_weights(x, y):
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(x, y)
    return [*model.intercept_, *model.coef_[0]]


def svm_descent(X, y, lam, lr, steps):
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        pulls = [label * x * (label * (w @ x) <= 1) for x, label in zip(X, y, strict=True)]
        w = (1 - lr * lam / len(y)) * w + lr * np.mean(pulls, axis=0)
    return w
