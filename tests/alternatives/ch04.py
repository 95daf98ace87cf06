import numpy as np
from scipy import stats


def gaussian_log_likelihood(X, y, w, sigma):
    return stats.norm(X @ w, sigma).logpdf(y).sum()


def gaussian_estimates(X, y):
    w = np.linalg.solve(X.T @ X, X.T @ y)
    return [list(w), np.std(y - X @ w)]


def laplace_log_likelihood(X, y, w, b):
    return sum(np.log(0.5 / b) - abs(label - row @ w) / b for row, label in zip(X, y, strict=True))


def reweighted_least_squares(X, y, rounds):
    C = np.eye(len(y))
    for _ in range(rounds + 1):
        w = np.linalg.solve(X.T @ C @ X, X.T @ C @ y)
        C = np.diag([1 / max(abs(r), 0.001) for r in y - X @ w])
    return w


def unequal_noise_fit(X, y, sigmas):
    C = np.diag(1 / sigmas**2)
    return np.linalg.solve(X.T @ C @ X, X.T @ C @ y)


def uniform_noise_estimates(y):
    low, width = stats.uniform.fit(y)
    return np.array([low + width / 2, width / 2])
