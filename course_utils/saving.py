"""What a notebook must lose on its way to disk, so that it reopens on its pictures."""

from typing import Any

MARK = "how_machines_learn"  # the key, in an output's metadata, that says the output is ours
WIDGET = "application/vnd.jupyter.widget-view+json"


def live_demos(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    """The cells tagged "demo" that show a widget. A demo is plain ipywidgets code, so it has no still half."""
    cells = [cell for cell in notebook.get("cells", []) if "demo" in cell.get("metadata", {}).get("tags", ())]
    return [cell for cell in cells if any(WIDGET in output.get("data", {}) for output in cell.get("outputs", []))]


def restore_demos(notebook: dict[str, Any], earlier: dict[str, Any]) -> None:
    """Replace each demo's widget by what the same code showed in the `earlier` file; by nothing, if it was edited."""
    stored = {cell["source"]: cell.get("outputs", []) for cell in earlier.get("cells", [])}
    for cell in live_demos(notebook):
        still = [output for output in cell["outputs"] if WIDGET not in output.get("data", {})]
        shown = stored.get(cell["source"], still)
        cell["outputs"] = [output for output in shown if WIDGET not in output.get("data", {})]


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
