import statsmodels.api as sm
from scipy.stats import sem
from sklearn.impute import SimpleImputer
from sklearn.metrics import recall_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def prepare_new_rows(train, new):
    return make_pipeline(SimpleImputer(), StandardScaler()).fit(train).transform(new)


def error_rate_interval(y, predicted):
    wrong = (y != predicted).astype(float)
    return [wrong.mean() + k * sem(wrong, ddof=0) for k in (-2, 2)]


def share_of_each_class_found(y, predicted, K):
    return list(recall_score(y, predicted, labels=range(K), average=None))


def robust_standard_errors(Z, y):
    return sm.OLS(y, Z).fit(cov_type="HC0").bse
