"""Edit and rebuild the lessons. docs/editing.md explains the draft format.

python tools/lessons.py edit 02      write the notebook out as text, in drafts/
python tools/lessons.py build [02]   take in the draft if there is one, run the notebook, and store it tidily
"""

import argparse
import hashlib
import subprocess
import sys
from collections import Counter
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from course_utils.saving import strip_live_views  # noqa: E402

NOTEBOOKS, DRAFTS = ROOT / "notebooks", ROOT / "drafts"
SLIDE_TYPES = {"new": "slide", "same": "-", None: "skip"}  # as a draft says it → as a notebook stores it
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def to_draft(notebook: NotebookNode) -> str:
    words = {kind: word for word, kind in SLIDE_TYPES.items()}
    for cell in notebook.cells:
        if word := words.get(cell.metadata.pop("slideshow", {}).get("slide_type", "skip")):
            cell.metadata.slide = word
    notebook.metadata = {"jupytext": {"cell_markers": '"""', "notebook_metadata_filter": "-all"}}
    return str(jupytext.writes(notebook, "py:percent"))


def from_draft(text: str) -> NotebookNode:
    notebook = jupytext.reads(text, "py:percent")
    for cell in notebook.cells:
        cell.metadata.slideshow = {"slide_type": SLIDE_TYPES[cell.metadata.pop("slide", None)]}
    return notebook


def tidy(notebook: NotebookNode) -> None:
    """Keep only what a reader needs, under cell ids that depend on nothing but the text."""
    strip_live_views(notebook)
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(METADATA), 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        cell.source = cell.source.strip("\n")
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
        cell.metadata = nbformat.from_dict({k: v for k, v in cell.metadata.items() if k in ("slideshow", "tags")})


def formatted(notebook: NotebookNode) -> NotebookNode:
    tidy(notebook)
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "lesson.ipynb"]
    text = subprocess.run(
        command, input=nbformat.writes(notebook).encode(), stdout=subprocess.PIPE, check=True, cwd=ROOT
    )
    return nbformat.reads(text.stdout.decode(), as_version=4)


def build(name: str) -> None:
    path, draft = NOTEBOOKS / f"{name}.ipynb", DRAFTS / f"{name}.py"
    source = from_draft(draft.read_text(encoding="utf-8")) if draft.exists() else nbformat.read(path, as_version=4)
    notebook = formatted(source)
    place = {"metadata": {"path": str(ROOT)}}  # so that the kernel imports this checkout, not an installed copy
    client = NotebookClient(notebook, resources=place, coalesce_streams=True, store_widget_state=False)
    client.extra_arguments = ["--log-level=ERROR"]
    client.execute()
    tidy(notebook)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        if output.get("name") == "stderr":
            sys.exit(f"{name} wrote a warning:\n{output.text}")
    stored = (nbformat.writes(notebook) + "\n").encode()
    changed = not path.exists() or path.read_bytes() != stored
    if changed:
        path.write_bytes(stored)
    draft.unlink(missing_ok=True)  # left behind, it would one day undo a later edit of the notebook
    print(name, "rebuilt" if changed else "unchanged")


def edit(name: str) -> None:
    draft = DRAFTS / f"{name}.py"
    if not draft.exists():
        DRAFTS.mkdir(exist_ok=True)
        draft.write_text(to_draft(nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)), encoding="utf-8")
    print(draft.relative_to(ROOT))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["edit", "build"])
    parser.add_argument("chapters", nargs="*", help="such as 02; all of them if none is given")
    arguments = parser.parse_args()
    names = sorted({path.stem for path in [*NOTEBOOKS.glob("*.ipynb"), *DRAFTS.glob("[0-9][0-9]_*.py")]})
    for chapter in arguments.chapters or [""]:
        if not (matches := [name for name in names if name.startswith(chapter)]):
            parser.error(f"no lesson starts with {chapter!r}")
        for name in matches:
            (edit if arguments.action == "edit" else build)(name)


if __name__ == "__main__":
    main()
