from bisect import bisect_left

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, roc_curve


def finite_sample_size(M, epsilon, delta):
    return bisect_left(range(10**7), True, key=lambda N: 2 * M * np.exp(-2 * epsilon**2 * N) <= delta)


def count_dichotomies(X, W):
    return len(set(2 ** np.arange(len(X)) @ (X @ W.T > 0)))


def best_positive_ray(x, y):
    false_positive_rate, recall, _ = roc_curve(y, x)
    return min(false_positive_rate * np.mean(y < 0) + (1 - recall) * np.mean(y > 0))


def error_decomposition(G, f):
    variance = G.var(axis=0).mean()
    return [np.mean((G - f) ** 2) - variance, variance]


def deterministic_noise(Z, f):
    return mean_squared_error(f, LinearRegression().fit(Z[:, 1:], f).predict(Z[:, 1:]))
