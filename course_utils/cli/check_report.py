"""Show scores as a table in the terminal and as a CSV file."""

import csv
import sys
import unicodedata
from pathlib import Path

from course_utils.cli.check_score import STATUSES, Score

_HEADINGS = ["notebook", *STATUSES, "total", "note"]


def printable(text: str) -> str:
    """Spell out control characters and undecodable bytes, which a file name may hold."""
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char for char in text)


def print_table(scores: list[Score]) -> None:
    rows = [_HEADINGS, *([printable(str(cell)) for cell in _row(score)] for score in scores)]
    encoding = sys.stdout.encoding or "utf-8"
    rows = [[cell.encode(encoding, "backslashreplace").decode(encoding) for cell in row] for row in rows]
    name_width = max(_width(row[0]) for row in rows)
    for name, *counts, note in rows:
        numbers = (count.rjust(len(heading)) for count, heading in zip(counts, _HEADINGS[1:-1], strict=True))
        print("  ".join([name + " " * (name_width - _width(name)), *numbers, note]).rstrip())


def refuse_bad_target(path: Path, notebooks: list[Path]) -> None:
    """Find out before a long run, and without touching an existing file, whether the CSV can be written."""
    existed = path.exists()
    is_checked = existed and any(notebook.exists() and path.samefile(notebook) for notebook in notebooks)
    if is_checked or ".ipynb" in (path.suffix.lower(), path.resolve().suffix.lower()):
        raise FileExistsError(f"--csv {path} names a notebook. Give another name, such as results.csv.")
    try:
        path.open("ab").close()
    except OSError as error:
        raise OSError(f"--csv {path} cannot be written: {error.strerror}.") from None
    if not existed:
        path.resolve().unlink()


def write_csv(path: Path, scores: list[Score]) -> None:
    names = list(dict.fromkeys(name for score in scores for name in score.results))
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to recognise UTF-8
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(_HEADINGS + names)
        for score in scores:
            row = [*_row(score), *(score.results.get(name, "") for name in names)]
            writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)


def _row(score: Score) -> list[str | int]:
    # The name keeps its .ipynb, and so no spreadsheet takes 007 for a number or 1-2 for a date.
    return [str(score.path), *score.counts(), len(score.results), "; ".join(score.notes)]


def _as_text(cell: str) -> str:
    cell = printable(cell)
    return "'" + cell if unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@")) else cell


def _width(text: str) -> int:
    """Terminal columns: two for a Chinese character, none for a combining accent."""
    return sum(0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
