import numpy as np
from scipy.special import expit, log_expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score


def logistic_probability(features, w):
    return [(1 + np.tanh(np.dot([1, *row], w) / 2)) / 2 for row in features]


def cross_entropy_cost(X, y, w):
    return log_loss(y, expit(X @ w))


def overflow_safe_loss(s, y):
    return -log_expit(y * s)


def logistic_gradient(X, y, w):
    return np.mean((expit(X @ w) - (y > 0))[:, None] * X, axis=0)


def penalised_logistic_fit(X, y, lam):
    return LogisticRegression(C=1 / lam, fit_intercept=False, solver="newton-cholesky", tol=1e-12).fit(X, y).coef_[0]


def area_under_roc(p, y):
    return roc_auc_score(y, p)
