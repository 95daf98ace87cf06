"""What a notebook must lose on its way to disk, so that it reopens on its pictures."""

from typing import Any

MARK = "how_machines_learn"  # the key, in an output's metadata, that says the output is ours
WIDGET = "application/vnd.jupyter.widget-view+json"


def strip_live_views(notebook: dict[str, Any]) -> None:
    """Drop the live half of each lab and exercise output, and leave its still half.

    A widget dies with its kernel, and a stored view of one opens as "model not found". Widgets that a learner made
    have no still half, so they are left alone, and so is their saved state.
    """
    outputs = [output for cell in notebook.get("cells", []) for output in cell.get("outputs", [])]
    for output in outputs:
        if MARK in output.get("metadata", {}):
            output.get("data", {}).pop(WIDGET, None)
    if not any(WIDGET in output.get("data", {}) for output in outputs):
        notebook.get("metadata", {}).pop("widgets", None)
