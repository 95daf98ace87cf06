"""Correct answers that are written differently from the worked solutions. Each has its exercise's name."""

import math


def typical_error(predictions, y):
    return math.dist(predictions, y) / math.sqrt(len(y))
