"""What a column holds, and whether a model can learn from it."""

import re

import numpy as np
import pandas as pd

from course_utils.locale import Phrase, say
from course_utils.models.checks import Array
from course_utils.tabular.faults import plainly
from course_utils.tabular.names import require

_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uid|no|nr)\.?$|^(index|row|#)$|^unnamed)|[a-z]I[dD]$|[编序学工单]号$")
_TIME_NAME = re.compile(r"(?i)(^|[\W_])(year|yr|jahr|month|week|day|hour|time|age)s?($|[\W_])|^(年[份度龄]?|月份?)$")
_DATE = re.compile(r"(\d{4}[-/.年]\d\d?([-/.月](\d\d?日?)?)?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2})([ T]\d\d?:.*)?")
FIRST_YEAR, LAST_YEAR = 1600, 2100
COUNTER = Phrase("identifier: it seems to count the rows")


def holds_numbers(column: pd.Series) -> bool:
    return bool(pd.api.types.is_numeric_dtype(column.dtype))


def holds_dates(column: pd.Series) -> bool:
    first = [] if holds_numbers(column) else column.dropna().head(50).tolist()
    return bool(first) and all(_DATE.fullmatch(str(value)) for value in first)


def as_numbers(column: pd.Series) -> Array:
    """Floats, with NaN for a missing value."""
    values = column if holds_numbers(column) else pd.to_numeric(column.astype(object), errors="coerce")
    numbers = values.to_numpy(dtype=float, na_value=np.nan)
    odd = np.isinf(numbers) if values is column else ~np.isfinite(numbers) & column.notna().to_numpy()
    if odd.any():
        raise ValueError(
            say(
                "Column {name!r} must hold finite numbers, but has {cell!r} in the row labelled {row}. "
                "Correct the cell, or empty it.",
                name=column.name,
                cell=str(column.iloc[odd.argmax()]),
                row=column.index[odd.argmax()],
            )
        )
    return numbers


def is_whole(column: pd.Series) -> bool:
    values = column.dropna().to_numpy(dtype=float)
    return bool((values == values.round()).all())


def flaw(column: pd.Series) -> str:
    """Why the column is useless as a feature, or "" if it is not."""
    filled, distinct = column.count(), column.nunique()
    if filled == 0:
        return Phrase("empty")
    if distinct == 1 and filled == len(column):  # with blanks, it still tells "yes" from blank
        return Phrase("constant")
    if 2 * distinct <= filled:
        return ""
    if holds_dates(column):
        return Phrase("dates: turn them into numbers to use them")
    if not holds_numbers(column):
        return Phrase("identifier: text that seldom repeats") if filled >= 20 or distinct == filled > 2 else ""
    if is_whole(column) and _ID_NAME.search(str(column.name)):
        return Phrase("identifier: its name suggests this")
    low, high = float(column.min()), float(column.max())
    is_time = _TIME_NAME.search(str(column.name)) or FIRST_YEAR <= low <= high <= LAST_YEAR
    if is_whole(column) and distinct == filled >= 8 and high - low < 1.5 * filled and not is_time:
        return COUNTER
    return ""


@plainly()
def column_report(table: pd.DataFrame) -> pd.DataFrame:
    """One line for each column: what it holds, its distinct and missing values, and any reason to leave it out."""
    require(table, [])
    lines = [
        [
            say("numbers") if holds_numbers(column) else say("text"),
            column.nunique(),
            column.isna().sum(),
            str(flaw(column)),
        ]
        for _, column in table.items()
    ]
    # Translators: headings of a table with a line for each column. "holds" is above "numbers" or "text".
    return pd.DataFrame(
        lines, index=table.columns, columns=[say("holds"), say("distinct"), say("missing"), say("note")]
    )
