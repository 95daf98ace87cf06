"""Correct answers that are written differently from the worked solutions. Each has its exercise's name."""

import numpy as np


def unit_range(X):
    return np.column_stack([np.interp(column, [min(column), max(column)], [0, 1]) for column in X.T])


def row_fractions(counts):
    return np.diag(1 / counts.sum(1)) @ counts


def fill_ages(ages):
    return np.ma.masked_less(ages * 1.0, 0).filled(np.ma.masked_less(ages, 0).mean())
