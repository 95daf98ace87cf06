"""The confusion matrix, as a panel."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from course_utils.locale import say
from course_utils.scene.looks import look
from course_utils.scene.panel import Panel


def confusion_panel(truth: ArrayLike, predicted: ArrayLike, names: Sequence[str], title: str = "") -> Panel:
    """Rows are true classes and columns predicted ones. Both are given as places in `names`."""
    K = len(names)
    table = np.zeros((K, K), dtype=int)
    np.add.at(table, (np.asarray(truth, dtype=int), np.asarray(predicted, dtype=int)), 1)
    shades = 0.9 * np.sqrt(table / np.maximum(table.sum(axis=1, keepdims=True), 1))  # the root shows rare mistakes
    ticks = dict(enumerate(names))
    panel = Panel(
        say("predicted"), say("true"), (-0.5, K - 0.5), (K - 0.5, -0.5), title=title, xticks=ticks, yticks=ticks
    )
    panel.cells(shades)
    for (row, column), count in np.ndenumerate(table):
        if count or K <= 4:
            ink = look("note", color="white") if shades[row, column] > 0.7 else look("note")
            panel.text(column, row, f"{count:,}", ink, size=20 if K <= 4 else 13, halo=False)
    return panel
