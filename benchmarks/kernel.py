"""Run a measurement in a fresh, real kernel, where widgets send their messages as they do for a learner."""

import json
from collections.abc import Callable
from typing import Any

import nbformat
from nbclient import NotebookClient

from tools.browser import ROOT

RESULT = "application/x.result+json"


def in_fresh_kernel(function: Callable[..., Any], *arguments: str) -> Any:
    source = (
        f"import json, {function.__module__} as module\n"
        f"display({{{RESULT!r}: [json.dumps(module.{function.__name__}(*{arguments!r}))]}}, raw=True)"
    )
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    client = NotebookClient(notebook, store_widget_state=False, resources={"metadata": {"path": str(ROOT)}})
    client.execute()
    return json.loads(notebook.cells[0].outputs[-1].data[RESULT][0])
