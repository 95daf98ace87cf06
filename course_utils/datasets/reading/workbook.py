"""Turn one sheet of an xlsx workbook into a grid of cells."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree
from zipfile import ZipFile

import pandas as pd

from course_utils.datasets.reading import limits
from course_utils.datasets.reading.grid import Grid
from course_utils.datasets.reading.source import SAVE_AS
from course_utils.datasets.reading.spelling import is_number
from course_utils.locale import listed, say, sentences

_DECLARED_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*><(?!/)')


def read_sheet(data: bytes, sheet: int | str) -> Grid:
    """Numbers stay numbers, and all else becomes text."""
    with _unpacking():
        archive = ZipFile(io.BytesIO(data))
        parts, visible = _sheets(archive)
    name = visible[sheet] if type(sheet) is int and 0 <= sheet < len(visible) else sheet
    choices = say("Choose with sheet=, by name or by place from 0: {names}.", names=listed(map(repr, visible)))
    if not isinstance(name, str) or name not in parts:
        raise ValueError(sentences(say("The workbook has no sheet {sheet!r}.", sheet=sheet), choices))
    size = sum(info.file_size for info in archive.infolist() if info.filename in (parts[name], "xl/sharedStrings.xml"))
    limits.check_unpacked(size, name)
    with _unpacking():
        shape = _shape(archive, parts[name])
    limits.check_shape(*shape)
    with _unpacking():
        grid = pd.read_excel(io.BytesIO(data), name, header=None, dtype=object, na_filter=False, engine="calamine")
    if grid.empty:
        raise ValueError(sentences(say("Sheet {sheet!r} is empty.", sheet=name), choices))
    limits.check_shape(*grid.shape)
    cells = {place: [_plain(cell) for cell in column.to_numpy()] for place, column in grid.items()}
    has_numbers = any(is_number(cell) for column in cells.values() for cell in column)
    if sheet == 0 and len(visible) > 1 and not has_numbers and (len(grid) == 1 or len(cells) <= 2):
        raise ValueError(sentences(say("The first sheet, {sheet!r}, looks like a cover page.", sheet=name), choices))
    return Grid(pd.DataFrame(cells, index=grid.index + 1, dtype=object))


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # zip, XML and calamine each have their own kinds
        fault = say("The file is a damaged workbook, or a zip that is not .xlsx (.ods, say).")
        raise ValueError(sentences(fault, SAVE_AS)) from error


def _sheets(archive: ZipFile) -> tuple[dict[str, str], list[str]]:
    """Where each worksheet is in the archive, and the names of the visible ones."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.attrib["Target"] for link in links if link.attrib["Type"].endswith("/worksheet")}
    parts, visible = {}, []
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        if target := targets.get(next(value for key, value in sheet.items() if key.endswith("}id"))):
            parts[sheet.attrib["name"]] = target[1:] if target.startswith("/") else f"xl/{target}"
            if sheet.get("state", "visible") == "visible":
                visible.append(sheet.attrib["name"])
    return parts, visible


def _shape(archive: ZipFile, part: str) -> tuple[int, int]:
    """How far a sheet reaches, found without loading it. The search ends once the limit is passed."""
    rows = columns = 0
    with archive.open(part) as xml:
        chunk = xml.read(1 << 20)
        if corner := _DECLARED_CORNER.search(chunk):
            declared = int(corner[2]), _column_number(corner[1])
            # Formatting alone can stretch the declared corner, but then the sheet has too few bytes to fill it.
            if declared[0] * declared[1] <= limits.MAX_CELLS or archive.getinfo(part).file_size > 20 * limits.MAX_CELLS:
                return declared
        while chunk and rows * columns <= limits.MAX_CELLS:
            if cells := _FILLED_CELL.findall(chunk):
                rows, columns = int(cells[-1][1]), max(columns, *map(_column_number, dict(cells)))
            chunk = xml.read(1 << 20)
    return rows, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _plain(cell: object) -> object:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return cell if cell == cell else ""  # an error such as #DIV/0! arrives as NaN
    return cell.strip() if isinstance(cell, str) else str(cell).removesuffix(" 00:00:00")
