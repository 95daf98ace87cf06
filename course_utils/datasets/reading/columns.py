"""Decide whether each column holds numbers or text, and read its values."""

import re
from collections.abc import Callable
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from course_utils.datasets.reading.grid import shortened
from course_utils.datasets.reading.spelling import (
    MEASURE,
    MISSING_TEXT,
    NUMBER,
    PLAIN,
    for_float,
    is_missing,
    is_number,
    unit,
)
from course_utils.locale import say, say_n, sentences

_LEADING_ZERO = re.compile(r"0(?<![\d.,]0)")
_DIGITS_TO_ONES = str.maketrans("0123456789\1", "11111111110")
_IDENTIFIER = re.compile(r"'?(0\d+|\d{16,})")  # a float would lose the zero, or the last digits
_CODE = re.compile(r"[A-Za-z]{1,2}\d+|[A-Z]{3}0\d+")  # RM101 is a room sooner than a price
_MONTH = re.compile(r"(0?[1-9]|1[0-2])\.(?:19|20)\d\d|(?:19|20)\d\d\.(0[1-9]|1[0-2])")


class Column:
    """A column's cells, grouped by shape: 1,850.5 and 2,900.0 are both 1,111.1.

    Whether a cell is a number, and with which decimal mark, depends only on its shape. A long column has few shapes,
    so each is judged once.
    """

    def __init__(self, name: str, cells: pd.Series, keep_text: bool) -> None:
        self.name, self.rows, self.cells = name, cells.index, cells.to_numpy()
        self.stored = np.zeros(len(cells), dtype=bool)  # a workbook's true numbers, which have no decimal mark
        if pd.api.types.infer_dtype(self.cells) != "string":
            self.stored[:] = [not isinstance(cell, str) for cell in self.cells]
        joined = "\0".join(np.where(self.stored, "1", self.cells)).translate(PLAIN)
        marked = _LEADING_ZERO.sub("\1", joined.replace("\1", "\2"))  # a leading zero stays: 0,125 is no thousand
        shapes = marked.translate(_DIGITS_TO_ONES).split("\0")
        self.codes, shapes = pd.factorize(np.array(shapes, dtype=object))
        self.shapes = [shape.strip() for shape in shapes]
        self.missing = self.where(is_missing)
        self.measure = _shared_measure(self.shapes)
        self.shapes = [shape.removesuffix(self.measure).rstrip() for shape in self.shapes]
        self.is_numeric = not keep_text and self._holds_numbers()
        self._values: dict[str, np.ndarray] = {}

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        return np.array([bool(test(shape)) for shape in self.shapes])[self.codes]

    def first(self, mask: np.ndarray) -> dict[str, Any]:
        """The fields with which a message names the first of these cells."""
        place = int(mask.argmax())
        return {"cell": shortened(self.cells[place]), "column": self.name, "row": self.rows[place], "place": place + 1}

    def _holds_numbers(self) -> bool:
        if not any(map(is_number, self.shapes)):
            return all(shape in MISSING_TEXT for shape in self.shapes)
        if any(map(_IDENTIFIER.fullmatch, self.shapes)) and not any(re.search(r"[.,]\d", s) for s in self.shapes):
            return False
        if all(_CODE.fullmatch(shape) or is_missing(shape) for shape in self.shapes) or self._holds_months():
            return False
        return bool(2 * self.where(is_number).sum() >= (~self.missing).sum())

    def _holds_months(self) -> bool:
        """01.2024 is a month. 1.2024 may be a rate of exchange, unless other months stand beside it."""
        months = set()
        for cell in self.cells[~self.missing]:
            if not (match := _MONTH.fullmatch(str(cell))):
                return False
            months.add(match[1] or match[2])
        return len(months) > 2 or all(len(month) == 2 for month in months)

    def as_text(self) -> pd.Series:
        cells = pd.Series([normalize("NFC", str(cell)).replace("\u00a0", " ") for cell in self.cells])
        has_codes = any(re.fullmatch("[A-Z]{2}", shape) and shape not in ("NA", "NO") for shape in self.shapes)
        return cells.mask(cells.isin(MISSING_TEXT - {"NA"} if has_codes else MISSING_TEXT))  # NA beside EU is a place

    def values(self, decimal: str) -> np.ndarray:
        """The numbers as they are written, so 12 for 12%, and NaN for every other cell."""
        if decimal not in self._values:
            pattern = NUMBER[decimal]
            values = self._values[decimal] = np.full(len(self.cells), np.nan)
            values[self.stored] = self.cells[self.stored]
            written = self.where(pattern.fullmatch) & ~self.stored
            if written.any():
                cells = "\0".join(self.cells[written]).translate(PLAIN).replace(self.measure, "")
                if re.search(rf"[^0-9\0eE+\-{decimal}]", cells) or "-\0" in cells + "\0":
                    matches = filter(None, (pattern.fullmatch(cell.strip()) for cell in cells.split("\0")))
                    cells = "\0".join(for_float(match, decimal) for match in matches)
                values[written] = np.array(cells.replace(",", ".").split("\0"), dtype=float)
        return self._values[decimal]

    def as_numbers(self, decimal: str) -> np.ndarray:
        values = self.values(decimal)
        if (odd := ~self.missing & np.isnan(values)).any():
            self._refuse(odd, say("It is not a number with decimal={decimal!r}.", decimal=decimal))
        units = {shape: unit(match) for shape in self.shapes if (match := NUMBER[decimal].fullmatch(shape))}
        used = list(dict.fromkeys(units.values()))
        if len(used) > 1 and ("%" in used or len(set(used) - {""}) > 1):
            kept = "%" if "%" in used else next(filter(None, used))
            others = self.where(lambda shape: units.get(shape, kept) not in (kept, "" if kept != "%" else kept))
            self._refuse(others, say("It is not in {unit}, as other cells of the column are.", unit=kept))
        if np.isinf(values).any():
            self._refuse(np.isinf(values), say("It is too large a number."))
        if used == ["%"]:
            return np.array([float(f"{value / 100:.15g}") for value in values])
        is_whole = np.all((values == np.round(values)) & (np.abs(values) < 2**53))
        return values.astype(np.int64) if is_whole else values

    def _refuse(self, mask: np.ndarray, fault: str) -> None:
        place = say(
            "{cell!r} in column {column!r}, row {row} of the file (data row {place}) cannot be read.",
            **self.first(mask),
        )
        remedy = say("Correct it, or pass text={names} to keep it as text.", names=[self.name])
        raise ValueError(sentences(place, fault, remedy))


def _shared_measure(shapes: list[str]) -> str:
    """The unit, such as kg, that every value ends with; or nothing."""
    values = [shape for shape in shapes if not is_missing(shape)]
    match = MEASURE.search(values[0]) if values else None
    return match[1] if match and all(v.endswith(match[1]) and is_number(v[: -len(match[1])]) for v in values) else ""


def refuse_words(columns: list[Column], text: list[str]) -> None:
    """A word among numbers is an error."""
    mixed = {c: words for c in columns if c.is_numeric and (words := ~c.missing & ~c.where(is_number)).any()}
    if not mixed:
        return
    parts = []
    for column, words in list(mixed.items())[:3]:
        place = column.first(words)
        parts.append(
            say("{cell!r} in column {column!r}, row {row} of the file (data row {place}) is not a number.", **place)
        )
        if more := words.sum() - 1:
            parts.append(say_n("Nor is {n} more cell of that column.", "Nor are {n} more cells of that column.", more))
    parts.append(say("Most of the column is numbers: correct the cell, or empty it if the value is missing."))
    parts.append(say("If the column holds labels or codes, pass text={names}.", names=text + [c.name for c in mixed]))
    if any(words[0] and words.sum() == 1 for words in mixed.values()):
        parts.append(say("If that row holds the column names, say so with header= (0 is the first row)."))
    if any(not column.cells[words.argmax()].isascii() for column, words in mixed.items()):
        parts.append(say('If the cell looks garbled here, name the encoding, such as encoding="utf-8".'))
    raise ValueError(sentences(*parts))
