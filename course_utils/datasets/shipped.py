"""The four real tables. Sources, licences and units are in data/README.md. Each call gives a fresh copy."""

import pandas as pd

from course_utils.files import DATA


def _load(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / f"{name}.csv", encoding="utf-8")


def auto_mpg() -> pd.DataFrame:
    """Fuel economy of 392 cars from 1970-82."""
    return _load("auto_mpg")


def heart() -> pd.DataFrame:
    """303 Cleveland heart patients; six have a missing value."""
    return _load("heart")


def penguins() -> pd.DataFrame:
    """344 Palmer penguins; two were not measured, and nine more have no recorded sex."""
    return _load("penguins")


def digits() -> pd.DataFrame:
    """1,797 handwritten digits: 64 pixel columns, then `digit`."""
    return _load("digits")
