"""How predictions go wrong: residuals for a number, a confusion matrix for classes."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.locale.numbers import counted
from course_utils.models.checks import Array
from course_utils.scene.frame import Frame
from course_utils.scene.matrix import confusion_panel
from course_utils.scene.panel import Panel
from course_utils.scene.ticks import Limits
from course_utils.tabular.names import short, width
from course_utils.tabular.task import Task

MOST_POINTS = 2000
MOST_CLASSES_DRAWN = 12


def picture(task: Task, y: ArrayLike, predicted: ArrayLike, rows: str = "validation") -> Frame:
    """Residuals or a confusion matrix, whichever suits the task. `rows` says in the title which rows these are."""
    truth, guess = np.asarray(y), np.asarray(predicted)
    error = task.shown(task.error(truth, guess))
    sentence = f"The {task.measure} is {error} on {counted(len(truth), f'{rows} row')}."
    if task.kind != "regression":
        return Frame(sentence, confusion(task, truth, guess, counted(len(truth), f"{rows} row"), wide=True))
    drawn = np.random.default_rng(0).permutation(len(truth))[:MOST_POINTS]
    title = f"{len(drawn):,} of " * (len(drawn) < len(truth)) + counted(len(truth), f"{rows} row")
    truth, guess = truth[drawn], guess[drawn]
    limits = span(np.r_[task.y, truth])
    reach = 1.08 * max(min(np.abs(truth - guess).max(), 2 * (limits[1] - limits[0])), 1e-6 * (limits[1] - limits[0]))
    residuals = Panel(f"predicted {short(task.target)}", "true − predicted", limits, (-reach, reach), title="Residuals")
    residuals.hline(0, "truth").points(guess, truth - guess, "data", pin=True)
    return Frame(sentence, agreement(task, truth, guess, limits, title), residuals)


def span(y: Array) -> Limits:
    pad = 0.1 * np.ptp(y)
    return float(y.min() - pad), float(y.max() + pad)


def agreement(task: Task, y: Array, predicted: Array, limits: Limits, title: str) -> Panel:
    name = short(task.target, 22)
    panel = Panel(f"predicted {name}", f"true {name}", limits, limits, title=title)
    return panel.line(limits, limits, "truth", "exactly right").points(predicted, y, "data", "one row", pin=True)


def confusion(task: Task, y: NDArray[Any], predicted: NDArray[Any], title: str, *, wide: bool = False) -> Panel:
    """With a row for any class that training never saw. Of very many classes, the smallest are drawn as one."""
    classes = [*task.classes, *sorted(set(y) - set(task.classes))]
    if pooled := len(classes) > MOST_CLASSES_DRAWN:
        largest = dict(Counter(task.y).most_common(MOST_CLASSES_DRAWN - 1))
        classes = [name for name in classes if name in largest]
    place = {name: k for k, name in enumerate(classes)}
    names = [short(name, 16) for name in classes] + ["(the rest)"] * pooled
    truth, guess = ([place.get(name, len(classes)) for name in labels] for labels in (y, predicted))

    across, down = _ticks(names, letters=44 if wide else 32)
    target, edge = short(task.target, 22), len(names) - 0.5
    panel = Panel(
        f"predicted {target}", f"true {target}", (-0.5, edge), (edge, -0.5), title=title, xticks=across, yticks=down
    )
    panel.marks = confusion_panel(truth, guess, names).marks
    return panel


def _ticks(names: Sequence[str], letters: int) -> tuple[dict[int, str], dict[int, str]]:
    """Names that would collide under the matrix are numbered beside it."""
    if (max(map(width, names)) + 1) * len(names) <= letters:
        return dict(enumerate(names)), dict(enumerate(names))
    keys = "ABCDEFGHIJKL"[: len(names)]
    return dict(enumerate(keys)), {k: f"{name}  {key}" for k, (name, key) in enumerate(zip(names, keys, strict=True))}
