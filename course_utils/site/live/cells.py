"""The HTML that stands for a lesson's live cells. It reads and prints well before, or without, any script."""

from collections.abc import Mapping
from typing import Any


def live_cells(notebook: Mapping[str, Any], language: str, download: str) -> dict[str, str]:
    """By cell id, the HTML that replaces the cell's code and outputs. `download` is the notebook's address from the page."""
    return {}
