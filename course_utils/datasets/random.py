"""Seeded draws for labs with an N slider."""

import numpy as np


def streams(seed: int, count: int) -> list[np.random.Generator]:
    """Independent generators, one for each random quantity: the inputs, the noise, the labels.

    Draw once from each, with N as the first axis. A larger N then adds rows and leaves the earlier ones as they were.
    """
    return np.random.default_rng(seed).spawn(count)
