"""Every exercise as a beginner might write it: with loops, lists and `math`."""

import math

import numpy as np


def dot(a, b):
    return sum(a[j] * b[j] for j in range(len(a)))


def mean(values):
    values = list(values)
    return sum(values) / len(values)


def theta(s):
    return 1 / (1 + math.exp(-s)) if s >= 0 else math.exp(s) / (1 + math.exp(s))


def residuals(X, y, w):
    return [y[n] - dot(X[n], w) for n in range(len(y))]


def mse(X, y, w):
    return mean(r * r for r in residuals(X, y, w))


def fit(X, y, counts=None, diagonal=0):
    X = np.array(X)
    C = np.eye(len(X)) if counts is None else np.diag(counts)
    return np.linalg.inv(X.T.dot(C).dot(X) + diagonal * np.eye(X.shape[1])).dot(X.T).dot(C).dot(y)


def spread(values):
    centre = mean(values)
    return math.sqrt(mean((value - centre) ** 2 for value in values))


def typical_error(predictions, y):
    return math.dist(predictions, y) / math.sqrt(len(y))


def nearest_example(x, y, x_new):
    distances = [abs(value - x_new) for value in x]
    return y[distances.index(min(distances))] if distances.count(min(distances)) == 1 else None


def linear_prediction(features, w):
    return tuple(w[0] + dot(row, w[1:]) for row in features)


def squared_cost(X, y, w):
    return 0.5 * mse(X, y, w)


def squared_gradient(X, y, w):
    return [-dot(residuals(X, y, w), X[:, j]) / len(y) for j in range(len(w))]


def normal_equation_fit(features, y):
    return fit([[1, *row] for row in features], y)


def r_squared_of_weights(X, y, w):
    return 1 - mse(X, y, w) / spread(y) ** 2


def fixed_intercept_fit(features, y, w0):
    return fit(features, [label - w0 for label in y])


def descent_step(X, y, w, lr):
    new = w.copy()
    for j, derivative in enumerate(squared_gradient(X, y, w)):
        new[j] -= lr * derivative
    return new


def learning_rate_limit(X):
    return 2 / max(np.linalg.eig(sum(np.outer(x, x) for x in X) / len(X))[0])


def original_units(v, mean, scale):
    w = list(v)
    for j in range(len(mean)):
        w[j + 1] /= scale[j]
        w[0] -= w[j + 1] * mean[j]
    return w


def stochastic_descent(X, y, lr, passes):
    w = [0] * len(X[0])
    for t in range(passes * len(y)):
        x, label = X[t % len(y)], y[t % len(y)]
        w = [w[j] + lr * (label - dot(w, x)) * x[j] for j in range(len(w))]
    return w


def hat_matrix(X):
    return [[dot(x, fit(X, unit)) for x in X] for unit in np.eye(len(X))]


def expected_errors(d, N, sigma):
    return [sigma * sigma * (N + sign * (d + 1)) / N for sign in (-1, 1)]


def forecast_out_of_sample(X, y):
    noise = sum(r * r for r in residuals(X, y, fit(X, y))) / (len(X) - len(X[0]))
    return noise + noise * len(X[0]) / len(X)


def measured_learning_curve(X, y, X_new, y_new, sizes):
    return [(mse(X[:N], y[:N], w := fit(X[:N], y[:N])), mse(X_new, y_new, w)) for N in sizes]


def least_squares_bias_variance(X, f, sigma):
    return mse(X, f, fit(X, f)), sigma * sigma * len(X[0]) / len(X)


def gaussian_log_likelihood(X, y, w, sigma):
    return -0.5 * sum(math.log(2 * math.pi * sigma**2) + (r / sigma) ** 2 for r in residuals(X, y, w))


def gaussian_estimates(X, y):
    return [list(fit(X, y)), spread(residuals(X, y, fit(X, y)))]


def laplace_log_likelihood(X, y, w, b):
    return sum(math.log(0.5 / b) - abs(r) / b for r in residuals(X, y, w))


def reweighted_least_squares(X, y, rounds):
    w = fit(X, y)
    for _ in range(rounds):
        w = fit(X, y, [1 / max(abs(r), 0.001) for r in residuals(X, y, w)])
    return w


def unequal_noise_fit(X, y, sigmas):
    return fit(X, y, [1 / sigma**2 for sigma in sigmas])


def uniform_noise_estimates(y):
    a = (max(y) - min(y)) / 2
    return min(y) + a, a


def logistic_probability(features, w):
    return [1 - 1 / (1 + math.e**s) for s in linear_prediction(features, w)]


def cross_entropy_cost(X, y, w):
    chances = [1 - 1 / (1 + math.exp(dot(x, w))) for x in X]  # the least exact way to find a small probability
    return mean(-math.log(p if label else 1 - p) for p, label in zip(chances, y, strict=True))


def overflow_safe_loss(s, y):
    return [t if t > 30 else math.log(1 + math.exp(t)) for t in -y * s]


def logistic_gradient(X, y, w):
    return -sum(label * x / (1 + math.exp(label * dot(x, w))) for x, label in zip(X, y, strict=True)) / len(y)


def penalised_logistic_fit(X, y, lam):
    w = np.zeros(len(X[0]))
    for _ in range(20):
        gradient, H = lam * w, lam * np.identity(len(w))
        for x, label in zip(X, y, strict=True):
            p = theta(dot(x, w))
            gradient += (p - label) * x
            H += p * (1 - p) * np.outer(x, x)
        w -= np.linalg.inv(H).dot(gradient)
    return w


def area_under_roc(p, y):
    pairs = [(p[i], p[j]) for i in range(len(y)) for j in range(len(y)) if y[i] == 1 and y[j] == 0]
    return mean(1 if ill > healthy else 0.5 if ill == healthy else 0 for ill, healthy in pairs)


def zero_one_error(X, y, w):
    return 1 - mean(1 if y[n] * dot(X[n], w) > 0 else 0 for n in range(len(y)))


def error_bounds(ys):
    return mean((1 - v) ** 2 for v in ys), mean(-math.log(theta(v), 2) for v in ys)


def perceptron_pass(X, y, w):
    w = list(w)
    for x, label in zip(X, y, strict=True):
        if np.sign(dot(x, w)) != label:
            w = [w[j] + label * x[j] for j in range(len(w))]
    return w


def nearest_boundary_point(a, w):
    length = math.sqrt(dot(w[1:], w[1:]))
    distance = (w[0] + dot(a, w[1:])) / length
    return [a[j] - distance * w[j + 1] / length for j in range(len(a))]


def pocket_algorithm(X, y, passes):
    w = best = [0] * len(X[0])
    for n in list(range(len(y))) * passes:
        moved = perceptron_pass([X[n]], [y[n]], w)
        if moved != w and zero_one_error(X, y, moved) < zero_one_error(X, y, best):
            best = moved
        w = moved
    return best


def one_vs_all_labels(y, name):
    labels = -np.ones(len(y), dtype=int)
    labels[y == name] = 1
    return labels


def highest_score(X, W):
    scores = [[dot(x, w) for w in W.T] for x in X]
    return [row.index(max(row)) for row in scores]


def single_claim(S):
    claims = [[k for k in range(len(row)) if row[k] > 0] for row in S]
    return [-1 if not found else found[0] if len(found) == 1 else -2 for found in claims]


def pairs(K):
    return [(a, b) for a in range(K) for b in range(K) if a < b]


def one_vs_one_weights(X, y, K):
    return np.transpose([fit(X, 2 * (y == a) - 1, [int(label in (a, b)) for label in y]) for a, b in pairs(K)])


def round_robin_votes(scores, K):
    winners = [b if scores[match] < 0 else a for match, (a, b) in enumerate(pairs(K))]
    return [winners.count(k) for k in range(K)]


def softmax_probabilities(S):
    return [[math.exp(s - max(row)) / sum(math.exp(t - max(row)) for t in row) for s in row] for row in S]


def columns_of_powers(x, Q):
    return [[value**q for q in range(Q + 1)] for value in x.tolist()]


def circle_weights(a, b, r):
    return r * r - (a * a + b * b), a + a, b + b, -1, 0, -1


def centre_and_radius(w):
    a, b = -w[1] / (2 * w[3]), -w[2] / (2 * w[5])
    return a, b, math.sqrt(a * a + b * b - w[0] / w[3])


def quadratic_classifier(x, y, x_new):
    def terms(a, b):
        return [a * a, b * b, a * b, a, b, 1]

    w = fit([terms(*row) for row in x], y)
    return [1 if dot(terms(*row), w) >= 0 else -1 for row in x_new]


def column_count(Q, d):
    return math.factorial(Q + d) / (math.factorial(Q) * math.factorial(d))


def held_out_scaling(x_train, x_new):
    return [[(row[j] - mean(column)) / spread(column) for j, column in enumerate(x_train.T)] for row in x_new]


def ridge_fit(Z, y, lam):
    return fit(Z, y, diagonal=np.array([0] + [lam] * (len(Z[0]) - 1)))


def cross_validation_error(Z, y, fold):
    return mean((y[n] - dot(Z[n], fit(Z, y, [int(i != fold[n]) for i in fold]))) ** 2 for n in range(len(y)))


def hinge_cost(X, y, w):
    return sum(1 - ys for n in range(len(y)) if (ys := y[n] * dot(X[n], w)) < 1) / len(y)


def laplace_covariance(X, w, tau):
    curvature = sum(theta(dot(x, w)) * theta(-dot(x, w)) * np.outer(x, x) for x in X)
    return tau**2 * np.linalg.pinv(tau**2 * curvature + np.identity(len(w)))


def discriminant_weights(x, y):
    mu = {k: mean(row for row, label in zip(x, y, strict=True) if label == k) for k in (1, -1)}
    inverse = np.linalg.inv(mean(np.outer(x[n] - mu[y[n]], x[n] - mu[y[n]]) for n in range(len(y))))
    constant = {k: math.log(list(y).count(k)) - mu[k].dot(inverse).dot(mu[k]) / 2 for k in mu}
    return [constant[1] - constant[-1], *inverse.dot(mu[1] - mu[-1])]


def svm_descent(X, y, lam, lr, steps):
    w = np.zeros(len(X[0]))
    for _ in range(steps):
        new = (1 - lr * lam / len(y)) * w
        for x, label in zip(X, y, strict=True):
            if 1 - label * dot(x, w) > 0:
                new += lr / len(y) * label * x
        w = new
    return w


def prepare_new_rows(train, new):
    result = new.copy()
    for j, column in enumerate(train.T):
        centre = mean(value for value in column if not math.isnan(value))
        scale = spread([centre if math.isnan(value) else value for value in column])
        result[:, j] = [0 if math.isnan(value) else (value - centre) / scale for value in new[:, j]]
    return result


def error_rate_interval(y, predicted):
    wrong = [int(a != b) for a, b in zip(y, predicted, strict=True)]
    return [mean(wrong) + k * spread(wrong) / math.sqrt(len(y)) for k in (-2, 2)]


def share_of_each_class_found(y, predicted, K):
    return [list(zip(y, predicted, strict=True)).count((k, k)) / list(y).count(k) for k in range(K)]


def finite_sample_size(M, epsilon, delta):
    return int((math.log(2 * M) - math.log(delta)) / 2 / epsilon / epsilon) + 1


def count_dichotomies(X, W):
    return len({tuple(1 if dot(w, x) > 0 else -1 for x in X) for w in W})


def best_positive_ray(x, y):
    return min(mean((x[n] >= a) != (y[n] == 1) for n in range(len(y))) for a in [*x, math.inf])


def error_decomposition(G, f):
    return mean((mean(g) - t) ** 2 for g, t in zip(G.T, f, strict=True)), mean(spread(g) ** 2 for g in G.T)


def deterministic_noise(Z, f):
    w = fit(Z, f)
    return mean((f[n] - dot(Z[n], w)) ** 2 for n in range(len(f)))


def unit_range(X):
    columns = list(zip(*X, strict=True))
    return [[(x - min(c)) / (max(c) - min(c)) for x, c in zip(row, columns, strict=True)] for row in X]


def row_fractions(counts):
    return [[count / sum(row) for count in row] for row in counts]


def fill_ages(ages):
    return [age if age >= 0 else mean(known for known in ages if known >= 0) for age in ages]


def distance_to_line(y, a):
    return math.dist(y, [dot(a, y) / dot(a, a) * entry for entry in a])


def rank_one_part(X):
    U, s, Vt = np.linalg.svd(X)
    return [[s[0] * U[i][0] * Vt[0][j] for j in range(len(Vt))] for i in range(len(U))]


def chain_rule_gradient(A, w):
    product = [dot(row, w) for row in A]
    return [2 * entry / (1 + dot(w, product)) for entry in product]


def robust_standard_errors(Z, y):
    A = np.linalg.solve(Z.T @ Z, Z.T)
    w = [dot(row, y) for row in A]
    squares = [(label - dot(z, w)) ** 2 for z, label in zip(Z, y, strict=True)]
    return [math.sqrt(dot(row**2, squares)) for row in A]


def distribution_summary(values, probabilities):
    mu = dot(values, probabilities)
    return [mu, math.sqrt(dot([value**2 for value in values], probabilities) - mu**2)]


def repeated_tests(prior, if_ill, if_healthy, results):
    for positive in results:
        ill, healthy = (if_ill, if_healthy) if positive else (1 - if_ill, 1 - if_healthy)
        prior = ill * prior / (ill * prior + healthy * (1 - prior))
    return prior


def joint_covariance(y, z, joint):
    def expectation(g):
        return sum(g(y[i], z[j]) * joint[i][j] for i in range(len(y)) for j in range(len(z)))

    return expectation(lambda a, b: a * b) - expectation(lambda a, b: a) * expectation(lambda a, b: b)
