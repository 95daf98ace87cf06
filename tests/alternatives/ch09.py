from itertools import combinations_with_replacement

from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.preprocessing import StandardScaler


def column_count(Q, d):
    return sum(1 for degree in range(Q + 1) for _ in combinations_with_replacement(range(d), degree))


def held_out_scaling(x_train, x_new):
    return StandardScaler().fit(x_train).transform(x_new)


def ridge_fit(Z, y, lam):
    model = Ridge(alpha=lam).fit(Z[:, 1:], y)
    return [model.intercept_, *model.coef_]


def cross_validation_error(Z, y, fold):
    return mean_squared_error(y, cross_val_predict(LinearRegression(), Z[:, 1:], y, cv=PredefinedSplit(fold)))
