"""Things about a table that stop nothing, but that would make its result misleading or needlessly poor."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from course_utils.locale import say
from course_utils.tabular.columns import holds_dates, holds_numbers, is_whole
from course_utils.tabular.names import listed

FEWEST_ROWS, MOST_ROWS = 20, 5000  # from which a pattern is judged
RARE = 0.1  # a class's rows, as a share of the commonest class's
LONG_TAIL = 1.5  # skewness
_CODE_NAME = re.compile(r"(?i:(^|[\W_])(id|zip|plz|code)$|post(al)?.?code|zipcode)|[a-z](I[dD]|Code)$|邮编|[编代]码$")


def about_target(target: pd.Series, *, classes: bool, log: bool) -> Iterator[str]:
    if len(target) < FEWEST_ROWS:
        return
    if classes:
        sizes = target.value_counts()
        if rare := list(sizes.index[sizes < RARE * sizes.max()]):
            yield say(
                "Few rows are of class {classes}. The error rate can be low even if such a class is never predicted. "
                "Check the confusion matrix and the probabilities.",
                classes=listed(rare),
            )
    elif not log and target.min() > 0 and (target / target.max()).skew() > LONG_TAIL:
        yield say("The target is skewed, so its few largest values have a large effect on the fit. Try log = True.")


def about_features(features: pd.DataFrame, target: pd.Series, *, classes: bool) -> Iterator[str]:
    if codes := [name for name, column in features.items() if _is_code(name, column)]:
        yield say(
            "The numbers in {names} are treated as amounts. If they name categories, read with text={code}.",
            names=listed(codes),
            code=codes,
        )
    if dates := [name for name, column in features.items() if holds_dates(column)]:
        yield say(
            "The dates in {names} are treated as categories. To fit a trend, make them numbers.", names=listed(dates)
        )
    step = len(target) // MOST_ROWS + 1
    sample = features.iloc[::step].items()
    if twins := [name for name, column in sample if _gives_away(column, target.iloc[::step], classes)]:
        yield say(
            "The target can be predicted almost exactly from {names} alone. If a column was computed from the target, "
            "every error estimate below is too low. Leave such a column out of features.",
            names=listed(twins),
        )


def _is_code(name: Any, column: pd.Series) -> bool:
    return bool(_CODE_NAME.search(str(name))) and holds_numbers(column) and column.nunique() > 2 and is_whole(column)


def _gives_away(column: pd.Series, target: pd.Series, classes: bool) -> bool:
    """Whether the target is a relabelling of the column, a cutting of it into ranges, or in the same order as it."""
    pairs = pd.DataFrame({"x": column.to_numpy(), "y": target.to_numpy()}).dropna()
    values, targets = pairs.nunique()
    if len(pairs) < FEWEST_ROWS or min(values, targets) < 2:
        return False
    determined = len(pairs.drop_duplicates()) == values
    if not holds_numbers(column):
        return bool(determined and 5 * values <= len(pairs))
    if classes:
        in_order = pairs.sort_values("x")["y"].to_numpy()
        return bool(determined and (in_order[1:] != in_order[:-1]).sum() == targets - 1)
    return bool(abs(np.corrcoef(pairs.astype(float).rank().T)[0, 1]) > 0.999)
