"""Columns that the learner works out from others, by a function that every row must go through."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from course_utils.locale import say
from course_utils.tabular.names import listed

Derive = Callable[[pd.DataFrame], pd.DataFrame]


def derived(derive: Derive | None, rows: pd.DataFrame, target: Any) -> pd.DataFrame:
    """`derive` is given a copy without the target, as a new row will be."""
    if derive is None:
        return rows
    given = rows.drop(columns=[target], errors="ignore")
    try:
        result = derive(given.copy())
    except (KeyError, AttributeError, TypeError, ValueError) as error:
        raise ValueError(_failure(error, given, target)) from error
    if not isinstance(result, pd.DataFrame) or not result.index.equals(rows.index):
        raise ValueError(say("derive must end with `return table`, and must keep every row in its place."))
    if target in result.columns:
        raise ValueError(_no_target(target))
    return result


def check_row_by_row(derive: Derive, rows: pd.DataFrame, target: Any) -> None:
    """A rule such as x − x.mean() would mean something else on the test rows, and on each file of new rows."""
    together = derived(derive, rows, target)
    for place in {0, len(rows) // 2, len(rows) - 1}:
        alone = derived(derive, rows.iloc[[place]].reset_index(drop=True), target)
        for name, column in together.items():
            if name not in alone or not _equal(alone[name].iloc[0], column.iloc[place]):
                raise ValueError(
                    say(
                        "In derive, a row's {name!r} depends on the other rows. New rows would get other values. "
                        "Use a rule that needs only the row itself. Scaling, gaps and text are handled for you.",
                        name=name,
                    )
                )


def _equal(a: Any, b: Any) -> bool:
    if pd.isna(a) or pd.isna(b):
        return bool(pd.isna(a) and pd.isna(b))
    return bool(a == b or (isinstance(a, float) and isinstance(b, float) and np.isclose(a, b, rtol=1e-9, atol=0)))


def _failure(error: Exception, given: pd.DataFrame, target: Any) -> str:
    name = error.args[0] if isinstance(error, KeyError) and error.args else getattr(error, "name", None)
    if name == target:
        return _no_target(target)
    if isinstance(error, KeyError):
        return say(
            "derive needs the column {name!r}. Add it to these rows, or correct derive. The columns are: {columns}.",
            name=name,
            columns=listed(given.columns, 30),
        )
    reason = str(error).partition("\n")[0]
    return say("derive failed on these rows. Correct it, or the cell that it could not use: {reason}", reason=reason)


def _no_target(target: Any) -> str:
    return say(
        "derive cannot use or change the target {target!r}, because new rows do not have it. "
        "For its logarithm, set log = True.",
        target=target,
    )
