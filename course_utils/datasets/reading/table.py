"""From a file to a data frame: bytes, then a grid of cells, then its table, then typed columns."""

import warnings
from collections.abc import Iterable
from os import PathLike
from typing import BinaryIO, Literal

import pandas as pd

from course_utils.datasets.reading.columns import Column, refuse_words
from course_utils.datasets.reading.decimal_mark import find_decimal, likely_decimal
from course_utils.datasets.reading.delimited import WHITESPACE, read_delimited
from course_utils.datasets.reading.layout import find_table
from course_utils.datasets.reading.source import ZIP, read_bytes
from course_utils.datasets.reading.summaries import find_summaries
from course_utils.datasets.reading.workbook import read_sheet
from course_utils.locale import say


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

    Each column comes back as numbers or as text, under a unique name, with NaN for a missing value. Totals, notes
    and units are left out with a warning. A file that is damaged, too large or open to two readings raises a
    ValueError that says where, and what settles it:

    encoding  of a text file, such as "big5"
    sep       the character between cells; " " stands for any run of spaces and tabs
    decimal   "." or ","
    header    the row of column names, counted from 0, or None if there is none
    sheet     of a workbook: its name, or its place among the visible sheets, counted from 0
    text      the columns to keep as text, whatever they hold
    """
    sep = WHITESPACE if sep == r"\s+" else sep
    if sep is not None and (not isinstance(sep, str) or len(sep) != 1 or sep in '"\r\n'):
        raise ValueError(
            say('sep must be one character, such as "," or "\\t", or " " for whitespace; got {sep!r}.', sep=sep)
        )
    if decimal not in (None, ".", ","):
        raise ValueError(say('decimal must be "." or ","; got {decimal!r}.', decimal=decimal))
    if header not in ("infer", None) and (type(header) is not int or header < 0):
        raise ValueError(
            say(
                "header must be the row of names, counted from 0, or None if there is none; got {header!r}.",
                header=header,
            )
        )

    data = read_bytes(source)
    grid = read_sheet(data, sheet) if data.startswith(ZIP) else read_delimited(data, encoding, sep)
    table, remarks = find_table(grid, header)
    text = [text] if isinstance(text, str) else list(text)
    if unknown := [name for name in text if name not in table.columns]:
        raise ValueError(say("text names {name!r}, but the columns are {names}.", name=unknown[0], names=list(table)))
    # Spreadsheets that write 1.200 for twelve hundred separate their cells with neither commas nor spaces.
    point_is_decimal = grid.sep in (",", WHITESPACE)

    columns = [Column(str(name), cells, name in text) for name, cells in table.items()]
    end, doubts = find_summaries(columns, decimal or likely_decimal(columns, point_is_decimal))
    if end < len(table):
        columns = [Column(name, table[name].iloc[:end], name in text) for name in table]
    for remark in remarks + doubts:
        warnings.warn(remark, stacklevel=2)
    refuse_words(columns, text)
    decimal = decimal or find_decimal(columns, point_is_decimal)
    return pd.DataFrame({c.name: c.as_numbers(decimal) if c.is_numeric else c.as_text() for c in columns})
