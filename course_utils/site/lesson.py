"""A stored notebook as the book shows it: live cells swapped in, a note on those that cannot be, and a mark on each."""

import re
from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_raw_cell

from course_utils.locale import language, say, sentences
from course_utils.saving import MARK
from course_utils.site.live import live_cells

PLACE = "book-place"  # the class of the empty element that carries a cell's id
JUPYTER_STEP = re.compile(r"▸|Shift \+ Enter")  # how the lessons write JupyterLab's menus, and its key that runs a cell


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def marks(cell: NotebookNode) -> dict[str, str]:
    """What the cell's outputs say they are: a "lab", an "exercise", a "question", a "drill" or an "upload"."""
    return {k: v for output in cell.get("outputs", []) for k, v in output.get("metadata", {}).get(MARK, {}).items()}


def for_the_book(path: Path, handout: bool) -> NotebookNode:
    notebook = read(path)
    live = live_cells(notebook, language(), path.name)
    title, *rest = notebook.cells
    cells = [_place(title), title, _html(_downloads(path, handout))]
    if any(marks(cell).keys() - {"question"} and cell.id not in live for cell in rest):
        note = say("Parts of this lesson need pandas, scikit-learn or matplotlib. Here they show their stored output.")
        cells.append(_note(note))
    for cell in rest:
        if cell.id in live:
            cells.append(_html(f'<div class="book-live">{live[cell.id]}</div>'))
        elif "question" in marks(cell):
            text = cell.outputs[0].data["text/markdown"]
            cells += [_place(cell), new_markdown_cell(f'<div class="book-question">\n\n{text}\n\n</div>')]
        else:
            cells += [_place(cell), _described(cell)]
            if marks(cell) or "demo" in cell.metadata.get("tags", ()):
                cells.append(_needs_jupyter())
            elif cell.cell_type == "markdown" and JUPYTER_STEP.search(cell.source):
                cells.append(_note(say("That step is for the notebook in JupyterLab. On this page, you can skip it.")))
    notebook.cells = cells
    return notebook


def _html(text: str) -> NotebookNode:
    return new_raw_cell(text, metadata={"format": "text/html"})


def _place(cell: NotebookNode) -> NotebookNode:
    return _html(f'<div class="{PLACE}" id="{cell.id}"></div>')


def _described(cell: NotebookNode) -> NotebookNode:
    """Without the blank picture that stands for a demo's widget, and with a description of each other one."""
    if "demo" in cell.metadata.get("tags", ()):
        cell.outputs = [one for one in cell.outputs if "interactive(" not in one.get("data", {}).get("text/plain", "")]
    for output in cell.get("outputs", []):
        if "image/png" in output.get("data", {}):
            alt = output.metadata.get("image/png", {}).get("alt") or say("The figure that the code above draws.")
            cell.metadata["mystnb"] = {"image": {"alt": alt}}
    return cell


def _how_to_run() -> str:
    return _link("running.html", say("How to run the notebook"))


def _link(address: str, words: str, attribute: str = "") -> str:
    return f'<a href="{address}" {attribute}>{escape(words)}</a>'


def _downloads(path: Path, handout: bool) -> str:
    links = [_link(path.name, say("Download the notebook"), "download")]
    links += [_link(f"{path.stem}.pdf", say("Handout (PDF)"))] * handout
    note = say(
        "Labs, exercises and drills run in this page, unless a note says otherwise. The other code shows its stored "
        "output. To change that code and run it, use the notebook."
    )
    return (
        f'<div class="book-downloads"><p class="book-buttons">{" ".join(links)}</p>'
        f"<p>{sentences(escape(note), _how_to_run())}</p></div>"
    )


def _needs_jupyter() -> NotebookNode:
    note = say(
        "This cell needs pandas, scikit-learn or matplotlib, which this site cannot run. You see its stored output. "
        "To use it, run the notebook in JupyterLab."
    )
    return _note(note)


def _note(words: str) -> NotebookNode:
    return _html(f'<p class="book-stored">{sentences(escape(words), _how_to_run())}</p>')
