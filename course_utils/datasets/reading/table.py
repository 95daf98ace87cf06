"""From a file to a data frame: bytes, then a grid of cells, then its table, then typed columns."""

from collections.abc import Iterable
from os import PathLike
from typing import BinaryIO, Literal

import pandas as pd

from course_utils.datasets.reading.columns import type_columns
from course_utils.datasets.reading.delimited import WHITESPACE, read_delimited
from course_utils.datasets.reading.layout import find_table
from course_utils.datasets.reading.source import ZIP, read_bytes
from course_utils.datasets.reading.workbook import read_sheet


def read_table(
    source: str | PathLike[str] | BinaryIO,
    *,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | Literal["infer"] | None = "infer",
    sheet: int | str = 0,
    text: str | Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, whitespace-separated or xlsx table from a path or a binary file.

    Each column comes back as numbers or as text, under a unique name, with NaN for a missing value. A file that is
    damaged, too large or open to two readings raises a ValueError that says where, and what settles it:

    encoding  of a text file, such as "big5"
    sep       the character between cells; " " stands for any run of spaces and tabs
    decimal   "." or ","
    header    the row of column names, counted from 0, or None if there is none
    sheet     of a workbook: its name, or its place among the visible sheets, counted from 0
    text      the columns to keep as text, whatever they hold
    """
    sep = WHITESPACE if sep == r"\s+" else sep
    if sep is not None and (not isinstance(sep, str) or len(sep) != 1 or sep in '"\r\n'):
        raise ValueError(f'sep must be one character, such as "," or "\\t", or " " for whitespace; got {sep!r}.')
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ","; got {decimal!r}.')
    if header not in ("infer", None) and (type(header) is not int or header < 0):
        raise ValueError(f"header must be the row of names, counted from 0, or None if there is none; got {header!r}.")

    data = read_bytes(source)
    if data.startswith(ZIP):
        grid, lengths, sep = read_sheet(data, sheet), None, None
    else:
        grid, lengths, sep = read_delimited(data, encoding, sep)
    table = find_table(grid, lengths, header)
    # Spreadsheets that write 1.200 for twelve hundred separate their cells with neither commas nor spaces.
    point_is_decimal = sep in (",", WHITESPACE)
    return type_columns(table, [text] if isinstance(text, str) else list(text), decimal, point_is_decimal)
