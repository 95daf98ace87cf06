"""A table as an xlsx file. Unlike CSV, it opens alike in every language of Excel, and says which cells are text."""

import math
from collections.abc import Iterable
from datetime import date
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from course_utils.locale import say
from course_utils.locale.lines import width

MOST_ROWS, MOST_LETTERS = 1_048_575, 32_767  # Excel's limits: below the names, and in a cell


def save(table: pd.DataFrame, notes: Iterable[str], path: str | PathLike[str]) -> Path:
    """No file is ever replaced: if the name is taken, a number is added. Returns the path that was written."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    wanted = Path(path).expanduser()
    if wanted.suffix.lower() != ".xlsx":
        raise ValueError(say("The name of the file must end in .xlsx, but is {name!r}.", name=wanted.name))
    if not wanted.parent.is_dir():
        raise ValueError(say("There is no folder {folder}. Create it, or choose another.", folder=wanted.parent))
    if len(table) > MOST_ROWS:
        raise ValueError(say("Excel holds at most {most:,} rows. Save the rows in parts.", most=MOST_ROWS))
    names = (wanted.with_stem(f"{wanted.stem} ({k})") if k > 1 else wanted for k in count(1))
    free = next(name for name in names if not name.exists())

    with free.open("xb") as file:
        book = Workbook(write_only=True)
        # Translators: the names of two sheets of a workbook.
        sheet, about = book.create_sheet(say("Predictions")), book.create_sheet(say("Notes"))
        sheet.freeze_panes = "A2"
        for k, name in enumerate(table.columns, start=1):
            sheet.column_dimensions[get_column_letter(k)].width = min(max(width(str(name)) + 2, 12), 50)
        sheet.append([_cell(sheet, str(name)) for name in table.columns])
        for row in table.itertuples(index=False, name=None):
            sheet.append([_cell(sheet, value) for value in row])
        for note in notes:
            about.append([_cell(about, note)])
        book.save(file)
    return free


def _cell(sheet: Any, value: Any) -> Any:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    if pd.isna(value):
        return None
    if pd.api.types.is_float(value) and math.isfinite(value):
        return value
    if pd.api.types.is_integer(value) and abs(value) < 10**15:  # Excel would round a longer identifier
        return value
    if pd.api.types.is_bool(value) or (isinstance(value, date) and getattr(value, "tzinfo", None) is None):
        return value
    text = ILLEGAL_CHARACTERS_RE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))
    cell = WriteOnlyCell(sheet, text[:MOST_LETTERS])
    cell.data_type, cell.quotePrefix = "s", text.startswith(("=", "+", "-", "@"))  # never a formula, even if edited
    return cell
