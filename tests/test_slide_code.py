"""Code on a slide is there to be read."""

import ast

import nbformat
import pytest

from course_utils.files import NOTEBOOKS


def only_displays(code, known):
    """Whether it is one expression that merely formats a variable which the class has not seen being made."""
    body = ast.parse(code).body
    if len(body) != 1 or not isinstance(body[0], ast.Expr):
        return False
    nodes = list(ast.walk(body[0]))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)} - {"pd", "np"}
    return bool(names) and not names & known and not any(isinstance(function, ast.Name) for function in called)


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("**/[0-9A-Z]*_*.ipynb")), ids=lambda path: path.stem[:2])
def test_no_slide_shows_a_line_that_only_displays_what_a_hidden_cell_made(path):
    known, stray = set(), []
    for cell in nbformat.read(path, 4).cells:
        hidden = cell.metadata.slideshow.slide_type == "skip" or "figure" in cell.metadata.get("tags", ())
        if cell.cell_type == "code" and not hidden:
            stray += [cell.id] * only_displays(cell.source, known)
            names = (node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Name))
            known |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    assert stray == [], 'Tag these cells "figure".'
