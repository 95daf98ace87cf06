"""Hand the shipped lessons to a learner, without ever writing over a file."""

import hashlib
import itertools
import json
import os
from pathlib import Path

from course_utils.files import NOTEBOOKS

STATE = ".how-machines-learn"  # inside the learner's folder; JupyterLab's file browser does not show it


def shipped() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def deliver(lessons: list[Path], folder: Path) -> dict[str, str]:
    """Copy missing lessons into the folder, and revised ones beside the old. Returns {old name: revision's name}."""
    ledger = folder / STATE / "lessons.json"
    ledger.parent.mkdir(parents=True, exist_ok=True)
    delivered = _read_ledger(ledger)
    revisions = {}
    for lesson in lessons:
        edition, copy = _edition(lesson), folder / lesson.name
        record = f"{lesson.name} {edition}"
        if not os.path.lexists(copy):
            _copy(lesson, copy)
        elif record not in delivered and edition not in map(_edition, folder.glob(f"{lesson.stem}*.ipynb")):
            revision = _free_name(copy)
            _copy(lesson, revision)
            revisions[lesson.name] = revision.name
        if record not in delivered:
            delivered.append(record)
            draft = ledger.with_suffix(".tmp")
            draft.write_text(json.dumps(delivered, indent=1), encoding="utf-8")
            draft.replace(ledger)
    return revisions


def _edition(notebook: Path) -> str | None:
    """A fingerprint of a notebook's text and code, which running it does not change. None if it is unreadable."""
    try:
        sources = ["".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def _read_ledger(ledger: Path) -> list[str]:
    """A lost or damaged ledger costs at worst one spare copy of each edited lesson."""
    try:
        delivered = json.loads(ledger.read_bytes())
    except (FileNotFoundError, ValueError):
        return []
    return delivered if isinstance(delivered, list) else []


def _free_name(old: Path) -> Path:
    names = (old.with_stem(f"{old.stem}_revised" + (f"_{n}" if n > 1 else "")) for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def _copy(lesson: Path, target: Path) -> None:
    file = target.open("xb")  # "x" fails rather than overwrite
    try:
        with file:
            file.write(lesson.read_bytes())
    except BaseException:
        target.unlink()  # half a lesson would pass for the learner's own
        raise
