import numpy as np
from scipy.spatial.distance import squareform
from scipy.special import logsumexp


def one_vs_all_labels(y, name):
    return [2 * int(label == name) - 1 for label in y]


def highest_score(X, W):
    return [max(range(W.shape[1]), key=lambda k: W[:, k] @ x) for x in X]


def one_vs_one_weights(X, y, K):
    def fit(first, second):
        return np.linalg.pinv(np.vstack([first, second])) @ np.repeat([1, -1], [len(first), len(second)])

    return np.array([fit(X[y == a], X[y == b]) for a in range(K) for b in range(a + 1, K)]).T


def round_robin_votes(scores, K):
    upper = np.triu(squareform(scores))
    return (upper - upper.T > 0).sum(axis=1)


def softmax_probabilities(S):
    return np.exp(S - logsumexp(S, axis=1)[:, None])


def single_claim(S):
    count = np.count_nonzero(S > 0, axis=1)
    return np.select([count == 0, count == 1], [-1, (S > 0) @ np.arange(S.shape[1])], -2)
