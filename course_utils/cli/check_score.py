"""Score one notebook by running it."""

import warnings
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from course_utils.cli.carry import CHECK_CALL
from course_utils.cli.check_kernel import Died, Kernel, NotStarted, TimedOut, start_kernel
from course_utils.cli.check_words import NOT_ATTEMPTED, STATUSES, WRONG, Note
from course_utils.cli.lessons import shipped
from course_utils.files import lesson_key
from course_utils.locale import Phrase
from course_utils.saving import MARK


@dataclass
class Score:
    path: Path
    results: dict[str, str] = field(default_factory=dict)  # the status of each exercise
    notes: list[Note] = field(default_factory=list)

    def note(self, phrase: Phrase, **fields: object) -> None:
        self.notes.append(Note(phrase, **fields))

    def counts(self) -> list[int]:
        return [list(self.results.values()).count(status) for status in STATUSES]


def score(path: Path, chapters: dict[str, str], timeout: float) -> Score:
    """`chapters` gives the chapter of every exercise in the course. All those of the notebook's chapter are counted."""
    found, cells = Score(path), {}
    try:
        cells = _code_cells(path)
    except OSError as error:
        found.note(Phrase("cannot be opened ({reason})"), reason=error.strerror)
    except Exception:  # nbformat fails in many ways on JSON that is no notebook
        found.note(Phrase("not a valid notebook"))
    if cells:
        try:
            with start_kernel(path.absolute().parent, timeout) as kernel:
                _run_cells(kernel, cells, found)
        except NotStarted as error:
            found.note(Phrase("kernel did not start ({reason})"), reason=error)

    names = {*found.results, *(name for code in cells.values() for name in CHECK_CALL.findall(code))}
    own = {chapters[name] for name in names if name in chapters}
    own = own or {lesson_key(lesson) for lesson in shipped() if lesson.stem in path.name}
    found.results = {name: found.results.get(name, NOT_ATTEMPTED) for name in chapters if chapters[name] in own}
    if not found.results and not found.notes:
        found.note(Phrase("no exercises"))
    return found


def _code_cells(path: Path) -> dict[int, str]:
    """The code, by the cell's place in the notebook, from 1. Stored outputs are not looked at."""
    if path.exists() and not path.is_file():
        raise ValueError(path)  # a pipe or a device, which could be read for ever
    with warnings.catch_warnings(action="ignore"):
        notebook = nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8-sig")), 4)
    code = {number: cell.source for number, cell in enumerate(notebook.cells, 1) if cell.cell_type == "code"}
    return {number: source for number, source in code.items() if source.encode("utf-8").strip()}


def _run_cells(kernel: Kernel, cells: dict[int, str], found: Score) -> None:
    """Go on after a cell that raises. An exercise is wrong if its cell fails before the check."""
    for number, code in cells.items():
        unchecked, failed = set(CHECK_CALL.findall(code)), False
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
                        asked, raised = Phrase("cell {cell} asked for input()"), Phrase("cell {cell} raised {error}")
                        found.note(asked if error == "StdinNotImplementedError" else raised, cell=number, error=error)
        except (Died, TimedOut) as stop:
            failed = True
            died, late = Phrase("kernel died in cell {cell}"), Phrase("timed out after {seconds:g} s in cell {cell}")
            found.note(died if isinstance(stop, Died) else late, cell=number, seconds=kernel.timeout)
            return
        finally:
            if failed:
                found.results.update(dict.fromkeys(unchecked, WRONG))
