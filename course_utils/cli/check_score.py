"""Score one notebook by running it."""

import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from course_utils.cli.check_kernel import Kernel, Stopped, start_kernel
from course_utils.files import NOTEBOOKS
from course_utils.saving import MARK

STATUSES = PASSED, WRONG, NOT_ATTEMPTED = "passed", "wrong", "not attempted"

# A pattern, since a cell with a syntax error cannot be parsed.
_CHECK_CALL = re.compile(r"""^[^#\n]*?\bcheck\(\s*["']([\w-]+)["']""", re.MULTILINE)


@dataclass
class Score:
    path: Path
    results: dict[str, str] = field(default_factory=dict)  # the status of each exercise
    notes: list[str] = field(default_factory=list)

    def counts(self) -> list[int]:
        return [list(self.results.values()).count(status) for status in STATUSES]


def score(path: Path, chapters: dict[str, str], timeout: float) -> Score:
    """`chapters` gives the chapter of every exercise in the course. All those of the notebook's chapter are counted."""
    found, cells = Score(path), {}
    try:
        cells = _code_cells(path)
    except OSError as error:
        found.notes.append(f"cannot be opened ({error.strerror})")
    except Exception:  # nbformat fails in many ways on JSON that is no notebook
        found.notes.append("not a valid notebook")
    if cells:
        try:
            with start_kernel(path.absolute().parent, timeout) as kernel:
                _run_cells(kernel, cells, found)
        except Stopped as reason:
            found.notes.append(str(reason))

    names = {*found.results, *(name for code in cells.values() for name in _CHECK_CALL.findall(code))}
    own = {chapters[name] for name in names if name in chapters}
    own = own or {lesson.name[:2] for lesson in NOTEBOOKS.glob("*.ipynb") if lesson.stem in path.name}
    found.results = {name: found.results.get(name, NOT_ATTEMPTED) for name in chapters if chapters[name] in own}
    if not found.results and not found.notes:
        found.notes.append("no exercises")
    return found


def _code_cells(path: Path) -> dict[int, str]:
    """The code, by the cell's place in the notebook, from 1. Stored outputs are not looked at."""
    if path.exists() and not path.is_file():
        raise ValueError("a pipe or a device, which could be read for ever")
    with warnings.catch_warnings(action="ignore"):
        notebook = nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8-sig")), 4)
    code = {number: cell.source for number, cell in enumerate(notebook.cells, 1) if cell.cell_type == "code"}
    return {number: source for number, source in code.items() if source.encode("utf-8").strip()}


def _run_cells(kernel: Kernel, cells: dict[int, str], found: Score) -> None:
    """Go on after a cell that raises. An exercise is wrong if its cell fails before the check."""
    for number, code in cells.items():
        unchecked, failed = set(_CHECK_CALL.findall(code)), False
        try:
            for kind, content in kernel.run(code):
                mark = content.get("metadata", {}).get(MARK) if kind == "display_data" else None
                if isinstance(mark, dict) and "exercise" in mark and mark.get("status") in STATUSES:
                    found.results[str(mark["exercise"])] = mark["status"]
                    unchecked.discard(str(mark["exercise"]))
                elif kind == "error":
                    failed = True
                    if not found.notes:  # later errors mostly follow from the first
                        error = str(content.get("ename"))[:40]
                        what = "asked for input()" if error == "StdinNotImplementedError" else f"raised {error}"
                        found.notes.append(f"cell {number} {what}")
        except Stopped as reason:
            failed = True
            raise Stopped(f"{reason} in cell {number}") from None
        finally:
            if failed:
                found.results.update(dict.fromkeys(unchecked, WRONG))
