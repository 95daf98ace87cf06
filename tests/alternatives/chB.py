"""Correct answers that are written differently from the worked solutions. Each has its exercise's name."""

import numpy as np


def distance_to_line(y, a):
    return np.linalg.lstsq(a[:, None], y)[1][0] ** 0.5


def rank_one_part(X):
    v = np.linalg.eigh(X.T @ X)[1][:, -1]
    return np.outer(X @ v, v)


def chain_rule_gradient(A, w):
    return [np.log(1 + v @ A @ v).imag / 1e-20 for v in w + 1e-20j * np.eye(len(w))]
