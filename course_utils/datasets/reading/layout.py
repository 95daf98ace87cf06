"""Find the table in a grid of cells: its names and its rows, without titles, gaps and totals."""

import re
import warnings
from collections import Counter

import numpy as np
import pandas as pd

from course_utils.datasets.reading.spelling import is_missing, is_number

Row = list[object]

_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|totaal|totale|合计|总计|合計|總計) ?[:：]?", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")


def find_table(grid: pd.DataFrame, lengths: pd.Series | None, header: int | str | None) -> pd.DataFrame:
    """The data rows under their names, still indexed by their row in the file. `lengths` is None for a workbook."""
    filled = grid != ""
    grid = grid[filled.any(axis=1)]
    if isinstance(header, int):
        grid = grid.loc[header + 1 :]
    if grid.empty:
        raise ValueError(
            f"The file ends before header={header}." if header not in ("infer", None) else "The file is empty."
        )
    top, has_names = (0, True) if isinstance(header, int) else _find_top(grid.iloc[:200], header is None)
    grid = _without_footer(grid.iloc[top:])
    used = filled.loc[grid.index].any().to_numpy()
    if lengths is not None:
        _refuse_ragged(lengths[grid.index], width=int(np.flatnonzero(used)[-1]) + 1)
    grid = grid.loc[:, used]
    names = list(grid.iloc[0]) if has_names else [""] * grid.shape[1]
    if has_names:  # they come again where two files were joined
        repeats = grid[grid.iloc[:, 0] == names[0]]
        grid = grid.drop(repeats.index[(repeats == names).all(axis=1)])
    if grid.empty:
        raise ValueError("The file has column names but no rows of data. If that row is data, pass header=None.")
    return grid.set_axis(_unique(names), axis=1)


def _filled(row: Row) -> list[object]:
    return [cell for cell in row if cell != ""]


def _is_word(cell: object) -> bool:
    return not is_number(cell) and not is_missing(cell)


def _find_top(sample: pd.DataFrame, no_names: bool) -> tuple[int, bool]:
    """Where the table starts, and whether it starts with names: words that stand over columns of numbers."""
    rows: list[Row] = sample.to_numpy().tolist()
    body = rows[len(rows) // 3 :] if len(rows) > 2 else rows[-1:]
    columns = list(zip(*body, strict=True))
    used = [j for j, cells in enumerate(columns) if 2 * len(_filled(list(cells))) >= len(cells)]
    numeric = [j for j, cells in enumerate(columns) if sum(map(is_number, cells)) >= max(1, sum(map(_is_word, cells)))]

    def is_title(row: Row) -> bool:
        cells = _filled(row)
        is_lone = len(cells) == 1 and len(used) > 1 and _is_word(cells[0]) and (len(used) > 2 or row[used[0]] != "")
        return is_lone or (str(cells[0]).endswith((":", "：")) and len(cells) == 2 < len(used))

    def is_data(row: Row) -> bool:
        cells = _filled([row[j] for j in numeric])
        return not is_title(row) and bool(cells) and 2 * sum(map(_is_word, cells)) <= len(cells)

    start = next((i for i, row in enumerate(rows) if not is_title(row)), 0)
    for i in range(start + 1, min(len(rows) - 1, 10)):  # pairs such as `Year, 2024`, then a gap, then the names
        is_pair = len(_filled(rows[i - 1])) <= 2 < len(used) and _is_word(_filled(rows[i - 1])[0])
        if not is_pair:
            break
        if sample.index[i] > sample.index[i - 1] + 1 and all(_is_word(rows[i][j]) for j in used):
            start = i if numeric else start
    if no_names:
        return start, False
    first_data = next((i for i in range(start, len(rows)) if is_data(rows[i])), start + 1)
    if first_data == start:
        return start, _numbers_are_names(rows[start], rows[start + 1 :], sample.index[start])

    def likeness(i: int) -> tuple[int, bool, int]:
        """Names cover the columns and have no gap under them. Of equals take the first, so as to skip no data."""
        covered = sum(rows[i][j] != "" for j in used)
        stray = sum(cell != "" and not _filled(list(columns[j])) for j, cell in enumerate(rows[i]))
        has_gap = i + 1 < first_data and sample.index[i + 1] > sample.index[i] + 1
        return covered, not has_gap and not stray, -i

    top = max(range(start, first_data), key=likeness)
    others = [row for row in rows[top + 1 :] if row != rows[top]]
    recurring = sum(any(row[j] == rows[top][j] for row in others) for j in used)
    return top, any(_is_word(rows[top][j]) for j in numeric) or 2 * recurring <= len(used)


def _numbers_are_names(first: Row, rest: list[Row], row_number: int) -> bool:
    """Whether a first row such as `country, 2019, 2020` or `0, 1, 2` names the columns."""
    numbers = {j: str(cell) for j, cell in enumerate(first) if cell != "" and is_number(cell)}
    below = [str(row[j]) for row in rest for j in numbers]
    years = all(map(_YEAR.fullmatch, numbers.values())) and 2 * sum(map(bool, map(_YEAR.fullmatch, below))) < len(below)
    whole = [int(number) for number in numbers.values() if number.isdecimal()]
    is_series = len(whole) == len(numbers) and len(steps := set(np.diff(whole))) == 1 and steps != {0}
    if years and is_series and max(map(abs, steps)) <= 10:
        return True
    could_be_names = is_series and len(whole) > 2 and (whole[0] == 0 or any(map(_is_word, first)))
    if (years and numbers) or (could_be_names and any(re.search("[.,]", cell) for cell in below)):
        raise ValueError(
            f"Row {row_number} of the file ({', '.join(map(str, _filled(first)[:4]))}) could be column names or data. "
            f"Pass header={row_number - 1} if it is names, or header=None if it is data."
        )
    return False


def _without_footer(grid: pd.DataFrame) -> pd.DataFrame:
    """Leave out, with a warning, a closing row of totals and the notes under the table."""
    rows: list[Row] = grid.iloc[-30:].to_numpy().tolist()
    numbers = grid.index[-30:]
    end = len(rows)
    while end > 2 and len(_filled(rows[end - 1])) == 1 and _is_word(_filled(rows[end - 1])[0]):
        end -= 1
    if len(_filled(rows[end - 1])) == 1:
        return grid
    # A lone word might be a row whose other values are missing, unless a gap sets it apart or it reads as a note.
    while (
        end < len(rows) and numbers[end] == numbers[end - 1] + 1 and not re.search("[:：] ?[^\\d]", str(rows[end][0]))
    ):
        end += 1
    label, *sums = _filled(rows[end - 1])
    is_total = _TOTAL.fullmatch(str(label)) and sums and not any(map(_is_word, sums))
    if is_total and end > 2 and (grid.iloc[:, rows[end - 1].index(label)] == label).sum() == 1:
        end -= 1
    for row, number in zip(rows[end:], numbers[end:], strict=True):
        message = f"Row {number} of the file ({str(_filled(row)[0])[:40]!r}) is a total or a note, and was left out."
        warnings.warn(message, stacklevel=4)
    return grid.iloc[: len(grid) - len(rows) + end]


def _refuse_ragged(lengths: pd.Series, width: int) -> None:
    lengths = lengths.clip(upper=width)  # empty cells at the end of a row do no harm
    odd = lengths[lengths != lengths.iloc[0]]
    if not odd.empty:
        raise ValueError(
            f"Row {odd.index[0]} of the file has {odd.iloc[0]} cell(s), but row {lengths.index[0]} has "
            f"{lengths.iloc[0]}. Give every row the same number: mark a missing value with ?, and put quotes round "
            "a value that contains the separator. If the file was split wrongly, pass sep= or header=."
        )


def _unique(cells: Row) -> list[str]:
    names = [" ".join(str(cell).replace("\u200b", "").split()) or f"column {j}" for j, cell in enumerate(cells, 1)]
    taken, seen = set(names), Counter[str]()
    for j, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            names[j] = f"{name} ({seen[name]})"
    return names
