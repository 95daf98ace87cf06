"""New rows, given as a table or as a file."""

import warnings
from contextlib import suppress
from os import PathLike
from typing import Any, TypeAlias

import pandas as pd

from course_utils.datasets.reading import read_table
from course_utils.tabular.columns import holds_numbers
from course_utils.tabular.task import Task

Rows: TypeAlias = pd.DataFrame | str | PathLike[str]


def as_table(rows: Rows, task: Task, **options: Any) -> pd.DataFrame:
    """A column that was text in training is read as text: a few postcodes alone would look like numbers."""
    if not isinstance(rows, str | PathLike):
        return rows
    if "text" in options:
        return read_table(rows, **options)
    text = [name for name, column in task.train.items() if not holds_numbers(column)]
    features = [name for name in text if name in task.features]
    with warnings.catch_warnings(action="ignore"):  # the second reading gives them
        names = _names(rows, [text, features], options)
    return read_table(rows, text=[name for name in text if name in names], **options)


def _names(file: str | PathLike[str], guesses: list[list[Any]], options: dict[str, Any]) -> pd.Index:
    """`text=` may name only columns that the file has, and the file may not be readable without it."""
    for text in guesses:
        with suppress(ValueError):
            return read_table(file, text=text, **options).columns
    return read_table(file, **options).columns
