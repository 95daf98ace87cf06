"""Read what stands above the data: titles, then names in one row or several, then perhaps units."""

import re
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from course_utils.datasets.reading.grid import Grid, Row, filled, numeric_columns, shortened
from course_utils.datasets.reading.spelling import is_missing, is_number, is_word
from course_utils.locale import say, sentences

_YEAR = re.compile(r"(19|20)\d\d")
_SCALE = re.compile(r"1,?000 \D+")  # 1000 EUR
_MISTYPED_NUMBER = re.compile(r"[<>~≈+-]?\.?\d(?!0*(?: [^\d]|\^|/[^\d]))")  # 4o, but not 1000 t, 10^3 or 1/s


class Heading(NamedTuple):
    names: Row  # "" for a column without one
    row: int  # the row of the file that holds them, or 0
    size: int  # how many rows of the grid stand above the data
    remarks: list[str]


def find_heading(grid: Grid, header: int | str | None) -> Heading:
    """`grid` holds the first rows of the file that are not empty."""
    top = _Top(grid)
    block = [0] if isinstance(header, int) else [] if header is None else top.name_rows()
    if not block:
        start = top.after_titles()
        return Heading([""] * len(top.rows[0]), 0, start, top.left_out(range(start)))
    end, remarks = block[-1] + 1, top.left_out(range(block[0]))
    while end < len(top.rows) - 1 and top.continues_names(end):
        if top.names_all(block, end):
            fault = say(
                "Row {row} of the file ({cells!r}) holds units or second names, and was left out.", **top.place(end)
            )
            remedy = say("If it holds the column names, pass header={header}.", header=top.numbers[end] - 1)
            remarks.append(sentences(fault, remedy))
        else:
            block.append(end)
        end += 1
    longest = max(block, key=lambda i: top.lengths[i])
    return Heading(_joined([top.rows[i] for i in block]), top.numbers[longest], end, remarks)


def _joined(rows: list[Row]) -> Row:
    """Each column's lowest name. Where that is not unique, the group over it goes first: `2020 price`."""
    names = rows[-1]
    for above in reversed(rows[:-1]):
        groups = accumulate(above, _spread)
        counts = Counter(names)
        names = [
            own if name == "" else f"{group} {name}" if counts[name] > 1 else name
            for own, group, name in zip(above, groups, names, strict=True)
        ]
    return names


def _spread(left: object, cell: object) -> object:
    """A merged cell fills only its first place."""
    return left if cell == "" else cell


class _Top:
    """The first rows of a file. Names are words that stand over columns of numbers."""

    def __init__(self, grid: Grid) -> None:
        self.rows: list[Row] = grid.cells.to_numpy().tolist()
        self.numbers: list[int] = grid.cells.index.tolist()
        self.quoted, width = grid.quoted, len(self.rows[0])
        self.lengths = [width] * len(self.rows) if grid.lengths is None else grid.lengths[self.numbers].tolist()
        body = self.rows[len(self.rows) // 3 :] if len(self.rows) > 2 else self.rows[-1:]
        body = [row for row in body if any(map(is_number, row))] or body
        self.columns = list(zip(*body, strict=True))
        self.used = [j for j, cells in enumerate(self.columns) if 2 * len(filled(cells)) >= len(cells)]
        self.numeric = numeric_columns(body)

    def place(self, i: int) -> dict[str, object]:
        return {"row": self.numbers[i], "cells": shortened(*self.rows[i])}

    def left_out(self, rows: range) -> list[str]:
        """A warning for each row that is more than a title."""
        return [
            say("Row {row} of the file ({cells!r}) stands above the table, and was left out.", **self.place(i))
            for i in rows
            if len(filled(self.rows[i])) > 1
        ]

    def has_gap_above(self, i: int) -> bool:
        return self.numbers[i] > self.numbers[i - 1] + 1

    def is_title(self, i: int) -> bool:
        row, cells, used = self.rows[i], filled(self.rows[i]), self.used
        is_lone = len(cells) == 1 and len(used) > 1 and is_word(cells[0]) and (len(used) > 2 or row[used[0]] != "")
        return is_lone or (str(cells[0]).endswith((":", "：")) and len(cells) == 2 < len(used))

    def is_data(self, i: int) -> bool:
        cells = filled(self.rows[i][j] for j in self.numeric)
        return not self.is_title(i) and bool(cells) and 2 * sum(map(is_word, cells)) <= len(cells)

    def has_years(self, i: int) -> bool:
        """Whether the row's numbers are all years, over numbers that are not."""
        places = [j for j, cell in enumerate(self.rows[i]) if is_number(cell)]
        below = filled(row[j] for row in self.rows[i + 1 :] for j in places)
        if not places or not all(_YEAR.fullmatch(str(self.rows[i][j])) for j in places):
            return False
        return 2 * sum(bool(_YEAR.fullmatch(str(cell))) for cell in below) < len(below)

    def after_titles(self) -> int:
        """The first row that is no title, and no fact such as `Year, 2024` over a wider row of names."""
        start = next((i for i in range(len(self.rows)) if not self.is_title(i)), 0)
        for i in range(start + 1, min(len(self.rows) - 1, 30)):
            above, row = filled(self.rows[i - 1]), self.rows[i]
            if not self.numeric or len(above) >= max(len(self.used), *map(len, map(filled, self.rows[i : i + 30]))):
                break
            if not is_word(above[0]):
                break
            is_apart = self.has_gap_above(i) or any(map(is_number, above)) or self.lengths[i - 1] < len(self.used) - 1
            is_full = all(row[j] != "" for j in self.used[1:]) and len(filled(row)) > len(above)
            is_years = self.has_years(i) and (sum(map(is_number, row)) > 1 or self.has_gap_above(i))
            if is_apart and is_full and (is_years or all(map(is_word, filled(row)))):
                return i
        return start

    def name_rows(self) -> list[int]:
        """The row of names, with the rows of groups over it; none if the table starts with data."""
        rows, start = self.rows, self.after_titles()
        first_data = next((i for i in range(start, len(rows)) if self.is_data(i)), start + 1)
        if first_data == start:
            if self.numbers_are_names(start):
                return self.with_groups(start)
            is_one_name = start > 0 and self.quoted and self.lengths[start - 1 : start + 1] == [1, 2]
            return [start - 1] if is_one_name and not self.has_gap_above(start) and rows[start][0] == "1" else []

        def likeness(i: int) -> tuple[bool, int, bool, bool, int]:
            """Names cover the columns and have no gap under them. Of equals take the first, so as to skip no data."""
            covered = sum(rows[i][j] != "" for j in self.used)
            stray = sum(cell != "" and not filled(self.columns[j]) for j, cell in enumerate(rows[i]))
            overflows = stray and self.lengths[i] != self.lengths[min(first_data, len(rows) - 1)]
            has_gap = any(map(self.has_gap_above, range(i + 1, first_data)))
            is_candidate = i == start or self.has_gap_above(i) or self.is_wordy(i)
            return is_candidate, covered, not has_gap and not overflows, not any(map(is_number, rows[i])), -i

        top = max(range(start, first_data), key=likeness)
        is_third = top - 2 >= start and self.numbers[top] == self.numbers[top - 2] + 2
        if is_third and self.names_all([top - 2, top - 1], top) and not self.names_all([top - 1], top):
            top -= 1  # two rows of names, then units
        others = [row for row in rows[top + 1 :] if row != rows[top]]
        recurring = sum(any(row[j] == rows[top][j] for row in others) for j in self.used)
        is_names = self.is_wordy(top) or 2 * recurring <= len(self.used)
        return self.with_groups(top) if is_names else []

    def is_wordy(self, i: int) -> bool:
        return any(is_word(self.rows[i][j]) for j in self.numeric)

    def with_groups(self, i: int) -> list[int]:
        """The row, and those just over it that name what it leaves without a name of its own."""
        block = [i]
        while (i := block[0] - 1) >= 0 and not self.has_gap_above(i + 1) and not self.names_all(block, i):
            if len(filled(self.rows[i])) == 1 and (self.lengths[i] == 1 or self.rows[i][self.used[0]] != ""):
                break  # a title
            block.insert(0, i)
        return block

    def names_all(self, block: list[int], other: int) -> bool:
        """Whether these rows give its own name to every column that the other row speaks of."""
        names = _joined([self.rows[i] for i in block])
        spoken = [j for j, cell in enumerate(self.rows[other]) if not is_missing(cell)]
        counted = {*self.used, *self.numeric}
        repeats = len(set(filled(names))) < len(filled(names))
        return all(names[j] != "" for j in spoken if j in counted) and not repeats

    def continues_names(self, i: int) -> bool:
        """Whether a row under the names is more of them, or units, and cannot be data with a faulty cell."""
        row, above = self.rows[i], self.rows[i - 1]
        unnamed = [j for j in self.used if above[j] == ""]
        if row == above or not any(any(map(is_number, below)) for below in self.rows[i + 1 : i + 4]):
            return False
        if any(is_number(cell) and not _SCALE.fullmatch(str(cell)) for cell in row):
            has_groups = any(j in self.numeric for j in unnamed if j != self.used[0]) or len(set(above)) < len(
                filled(above)
            )
            return has_groups and self.has_years(i) and sum(map(is_number, row)) > 1
        if set(filled(row)) == {"-"}:  # no column has a unit
            return True
        words = {j: str(row[j]) for j in self.numeric if is_word(row[j])}
        if not words:  # pandas writes the name of the index in a row of its own
            return len(filled(row)) == 1 and row[0] != "" and unnamed == [0] and not is_word(self.rows[i + 1][0])
        if any(_MISTYPED_NUMBER.match(word) for word in words.values()):
            return False
        if any(
            below[j] == word for j, word in words.items() for below in self.rows[i + 1 :] if any(map(is_number, below))
        ):
            return False
        has_label = any(is_word(row[j]) and above[j] != "" for j in self.used if j not in self.numeric)
        return not has_label or len(set(words.values())) > 1 or all(word[0] in "([（" for word in words.values())

    def numbers_are_names(self, i: int) -> bool:
        """Whether a first row such as `country, 2019, 2020` or `0, 1, 2` names the columns."""
        first = self.rows[i]
        numbers = {j: str(cell) for j, cell in enumerate(first) if is_number(cell)}
        has_decimals = [bool(re.search(r"[.,]\d", str(row[j]))) for row in self.rows[i + 1 :] for j in numbers]
        whole = [int(number) for number in numbers.values() if number.isdecimal()]
        is_series = len(whole) == len(numbers) and len(steps := set(np.diff(whole))) == 1 and steps != {0}
        counts = bool(numbers) and whole == list(range(len(numbers)))  # the names that pandas gives
        years = self.has_years(i)
        if years and is_series and max(map(abs, steps)) <= 10:
            return True
        if counts and first[0] == "" and [str(row[0]) for row in self.rows[i + 1 : i + 3]] == ["0", "1"]:
            return True
        could_be_names = is_series and len(whole) > 2 and (whole[0] == 0 or any(map(is_word, first)))
        could_be_names |= counts and len(whole) == len(filled(first)) and (len(whole) > 1 or all(has_decimals))
        if years or (could_be_names and any(has_decimals)):
            raise ValueError(
                say(
                    "Row {row} of the file ({cells}) could be column names or data. "
                    "Pass header={header} if it is names, or header=None if it is data.",
                    header=self.numbers[i] - 1,
                    **self.place(i),
                )
            )
        return False
