"""Decide whether each column holds numbers or text, and read its values."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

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

_LEADING_ZERO = re.compile(r"0(?<![\d.,]0)")
_DIGITS_TO_ONES = str.maketrans("0123456789\1", "11111111110")
_IDENTIFIER = re.compile(r"'?(0\d+|\d{16,})")  # a float would lose the zero, or the last digits


class Column:
    """A column's cells, grouped by shape: 1,850.5 and 2,900.0 are both 1,111.1.

    Whether a cell is a number, and with which decimal mark, depends only on its shape. A long column has few shapes,
    so each is judged once.
    """

    def __init__(self, name: str, cells: pd.Series) -> None:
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

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        return np.array([bool(test(shape)) for shape in self.shapes])[self.codes]

    def first(self, mask: np.ndarray) -> str:
        place = int(mask.argmax())
        cell = str(self.cells[place])
        cell = cell if len(cell) <= 40 else cell[:40] + "…"
        return f"{cell!r} in column {self.name!r}, row {self.rows[place]} of the file (data row {place + 1})"

    def is_numeric(self) -> bool:
        if not any(map(is_number, self.shapes)):
            return all(shape in MISSING_TEXT for shape in self.shapes)
        if any(map(_IDENTIFIER.fullmatch, self.shapes)) and not any(re.search(r"[.,]\d", s) for s in self.shapes):
            return False
        return bool(2 * self.where(is_number).sum() >= (~self.missing).sum())

    def as_text(self) -> pd.Series:
        cells = pd.Series([str(cell).replace("\u00a0", " ") for cell in self.cells])
        has_codes = any(re.fullmatch("[A-Z]{2}", shape) and shape not in ("NA", "NO") for shape in self.shapes)
        return cells.mask(cells.isin(MISSING_TEXT - {"NA"} if has_codes else MISSING_TEXT))  # NA beside EU is a place

    def as_numbers(self, decimal: str) -> np.ndarray:
        pattern = NUMBER[decimal]
        self.refuse(~self.missing & ~self.where(pattern.fullmatch), f"is not a number with decimal={decimal!r}")
        units = {shape: unit(match) for shape in self.shapes if (match := pattern.fullmatch(shape))}
        used = list(dict.fromkeys(units.values()))
        if len(used) > 1 and ("%" in used or len(set(used) - {""}) > 1):
            kept = "%" if "%" in used else next(filter(None, used))
            others = self.where(lambda shape: units.get(shape, kept) not in (kept, "" if kept != "%" else kept))
            self.refuse(others, f"is not in {kept}, as other cells of the column are")

        values = np.full(len(self.cells), np.nan)
        values[self.stored] = self.cells[self.stored]
        written = ~self.missing & ~self.stored
        if written.any():
            cells = "\0".join(self.cells[written]).translate(PLAIN).replace(self.measure, "")
            if re.search(rf"[^0-9\0eE+\-{decimal}]", cells) or "-\0" in cells + "\0":
                matches = filter(None, (pattern.fullmatch(cell.strip()) for cell in cells.split("\0")))
                cells = "\0".join(for_float(match, decimal) for match in matches)
            values[written] = np.array(cells.replace(",", ".").split("\0"), dtype=float)
        self.refuse(np.isinf(values), "is too large a number")
        if used == ["%"]:
            return np.array([float(f"{value / 100:.15g}") for value in values])
        is_whole = np.all((values == np.round(values)) & (np.abs(values) < 2**53))
        return values.astype(np.int64) if is_whole else values

    def refuse(self, mask: np.ndarray, fault: str) -> None:
        if mask.any():
            raise ValueError(f"{self.first(mask)} {fault}. Correct it, or pass text={[self.name]} to keep it as text.")


def _shared_measure(shapes: list[str]) -> str:
    """The unit, such as kg, that every value ends with; or nothing."""
    values = [shape for shape in shapes if not is_missing(shape)]
    match = MEASURE.search(values[0]) if values else None
    return match[1] if match and all(v.endswith(match[1]) and is_number(v[: -len(match[1])]) for v in values) else ""


def type_columns(table: pd.DataFrame, text: list[str], decimal: str | None, point_is_decimal: bool) -> pd.DataFrame:
    if unknown := [name for name in text if name not in table.columns]:
        raise ValueError(f"text names {unknown[0]!r}, but the columns are {list(table.columns)}.")
    columns = [Column(str(name), cells) for name, cells in table.items()]
    numeric = [column for column in columns if column.name not in text and column.is_numeric()]
    _refuse_words(numeric, text)
    decimal = decimal or _find_decimal(numeric, point_is_decimal)
    return pd.DataFrame({c.name: c.as_numbers(decimal) if c in numeric else c.as_text() for c in columns})


def _refuse_words(numeric: list[Column], text: list[str]) -> None:
    mixed = {column: words for column in numeric if (words := ~column.missing & ~column.where(is_number)).any()}
    if not mixed:
        return
    places = [
        f"{column.first(words)} is not a number" + (f", nor are {words.sum() - 1} more" if words.sum() > 1 else "")
        for column, words in list(mixed.items())[:3]
    ]
    at_top = any(words[0] and words.sum() == 1 for words in mixed.values())
    is_foreign = any(not column.cells[words.argmax()].isascii() for column, words in mixed.items())
    raise ValueError(
        f"{'; '.join(places)}. Most of the column is numbers: correct the cell, or empty it if the value is missing. "
        f"If the column holds labels or codes, pass text={text + [column.name for column in mixed]}."
        + (" If that row holds the column names, say so with header= (0 is the first row)." if at_top else "")
        + (' If the cell looks garbled here, name the encoding, such as encoding="utf-8".' if is_foreign else "")
    )


def _find_decimal(numeric: list[Column], point_is_decimal: bool) -> str:
    """The decimal mark, as shown by the cells that can be read in only one way."""
    shown: dict[str, str] = {}
    doubt = None
    for column in numeric:
        point, comma = (column.where(pattern.fullmatch) for pattern in NUMBER.values())
        for mark, only in ((".", point & ~comma), (",", comma & ~point)):
            if only.any():
                shown.setdefault(mark, column.first(only))
        either = point & comma & column.where(re.compile("," if point_is_decimal else r",|\.\d").search)
        doubt = doubt or (column.first(either) if either.any() else None)
    if len(shown) == 2:
        raise ValueError(
            f"The file mixes decimal marks: {shown['.']} needs a point, and {shown[',']} needs a comma. "
            "Correct one of them, or name a column that does not hold numbers in text=[...]."
        )
    if doubt and not shown:
        raise ValueError(
            f"{doubt} is ambiguous: its mark may separate thousands or start the decimals. "
            'Pass decimal="." if one and a half is written 1.5 in this file, or decimal="," if it is written 1,5.'
        )
    return next(iter(shown), ".")
