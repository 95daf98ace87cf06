"""Show scores as a table in the terminal and as a CSV file."""

import csv
import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path

from course_utils.cli.check_score import Score
from course_utils.cli.check_words import STATUSES
from course_utils.locale import Phrase, say

_HEADINGS = [Phrase("notebook"), *STATUSES, Phrase("total"), Phrase("note")]


def printable(text: str) -> str:
    """Spell out control characters and undecodable bytes, which a file name may hold."""
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char for char in text)


def print_table(scores: list[Score]) -> None:
    rows = [[*map(str, _HEADINGS)], *([printable(str(cell)) for cell in _row(score, str)] for score in scores)]
    encoding = sys.stdout.encoding or "utf-8"
    rows = [[cell.encode(encoding, "backslashreplace").decode(encoding) for cell in row] for row in rows]
    name_width = max(_width(row[0]) for row in rows)
    for name, *counts, note in rows:
        numbers = (
            " " * (_width(top) - _width(count)) + count for count, top in zip(counts, rows[0][1:-1], strict=True)
        )
        print("  ".join([name + " " * (name_width - _width(name)), *numbers, note]).rstrip())


def refuse_bad_target(path: Path, notebooks: list[Path]) -> None:
    """Find out before a long run, and without touching an existing file, whether the CSV can be written."""
    existed = path.exists()
    is_checked = existed and any(notebook.exists() and path.samefile(notebook) for notebook in notebooks)
    if is_checked or ".ipynb" in (path.suffix.lower(), path.resolve().suffix.lower()):
        raise FileExistsError(say("--csv {path} names a notebook. Give another name, such as results.csv.", path=path))
    try:
        path.open("ab").close()
    except OSError as error:
        raise OSError(say("--csv {path} cannot be written: {reason}.", path=path, reason=error.strerror)) from None
    if not existed:
        path.resolve().unlink()


def write_csv(path: Path, scores: list[Score]) -> None:
    """In English whatever the language, since formulas and scripts read it."""
    names = list(dict.fromkeys(name for score in scores for name in score.results))
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to recognise UTF-8
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(map(_english, [*_HEADINGS, *names]))
        for score in scores:
            row = [*_row(score, _english), *(score.results.get(name, "") for name in names)]
            writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)


def _english(words: str) -> str:
    return str.__str__(words)


def _row(score: Score, language: Callable[[str], str]) -> list[str | int]:
    # The name keeps its .ipynb, and so no spreadsheet takes 007 for a number or 1-2 for a date.
    return [str(score.path), *score.counts(), len(score.results), "; ".join(map(language, score.notes))]


def _as_text(cell: str) -> str:
    cell = printable(cell)
    return "'" + cell if unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@")) else cell


def _width(text: str) -> int:
    """Terminal columns: two for a Chinese character, none for a combining accent."""
    return sum(0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
