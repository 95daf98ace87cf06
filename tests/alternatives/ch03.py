import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error


def hat_matrix(X):
    Q, _ = np.linalg.qr(X)
    return Q @ Q.T


def expected_errors(d, N, sigma):
    return [sigma * sigma * (N + sign * (d + 1)) / N for sign in (-1, 1)]


def forecast_out_of_sample(X, y):
    N, D = X.shape
    return np.linalg.lstsq(X, y)[1][0] / N * (N + D) / (N - D)


def measured_learning_curve(X, y, X_new, y_new, sizes):
    models = [LinearRegression().fit(X[:N, 1:], y[:N]) for N in sizes]
    return [
        (mean_squared_error(y[:N], model.predict(X[:N, 1:])), mean_squared_error(y_new, model.predict(X_new[:, 1:])))
        for N, model in zip(sizes, models, strict=True)
    ]


def least_squares_bias_variance(X, f, sigma):
    H = hat_matrix(X)
    return [mean_squared_error(f, LinearRegression().fit(X, f).predict(X)), np.mean(sigma**2 * (H * H).sum(axis=1))]
