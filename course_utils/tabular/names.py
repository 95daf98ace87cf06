"""Column names and labels, as plain text that fits where it has to go."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import pandas as pd


def label(value: Any) -> str:
    """A cell as text. One missing value turns a column's 1 into 1.0, which is still the same label."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def width(text: str) -> int:
    """In letters, of which a Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def short(value: Any, most: int = 24) -> str:
    """On one line, and no wider than `most` letters. The end is kept, since similar names often differ there."""
    text = " ".join(label(value).split())
    if width(text) <= most:
        return text
    head, tail = text[:most], text[-(most // 5 or 1) :]
    while head and width(head + tail) >= most:
        head = head[:-1]
    return f"{head}…{tail}"


def listed(items: Iterable[Any], most: int = 8) -> str:
    texts = [short(item, 60) for item in items]
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def require(table: pd.DataFrame, names: Iterable[Any]) -> None:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"The rows must be a pandas DataFrame, as read_table gives, not a {type(table).__name__}.")
    if table.columns.has_duplicates:
        raise ValueError(f"Two columns are called {table.columns[table.columns.duplicated()][0]!r}. Rename one.")
    for name in names:
        if name not in table.columns:
            close = get_close_matches(str(name), [str(column) for column in table.columns], 1)
            guess = f" Did you mean {close[0]!r}?" if close else ""
            raise ValueError(f"There is no column {name!r}.{guess} The columns are: {listed(table.columns, 30)}.")
