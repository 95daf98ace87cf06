"""Correct answers that are written differently from the worked solutions. Each has its exercise's name."""

import numpy as np


def distribution_summary(values, probabilities):
    return np.average(values, weights=probabilities), np.cov(values, aweights=probabilities, ddof=0) ** 0.5


def repeated_tests(prior, if_ill, if_healthy, results):
    k, N = sum(results), len(results)
    odds = prior / (1 - prior) * (if_ill / if_healthy) ** k * ((1 - if_ill) / (1 - if_healthy)) ** (N - k)
    return odds / (1 + odds)


def joint_covariance(y, z, joint):
    return np.cov(np.repeat(y, len(z)), np.tile(z, len(y)), aweights=joint.ravel(), ddof=0)[0, 1]
