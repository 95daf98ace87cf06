"""Correct answers that are written differently from the worked solutions. Each has its exercise's name."""

import math


def typical_error(predictions, y):
    return math.dist(predictions, y) / math.sqrt(len(y))


def nearest_example(x, y, x_new):
    return min(zip(x, y, strict=True), key=lambda example: (example[0] - x_new) ** 2)[1]
