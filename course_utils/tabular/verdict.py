"""The test score: taken once, and given with its interval."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display
from numpy.typing import NDArray

from course_utils.locale.numbers import counted
from course_utils.scene.frame import Frame
from course_utils.tabular.model import Model
from course_utils.tabular.names import listed, require
from course_utils.tabular.pictures import picture


@dataclass(frozen=True, eq=False)
class Verdict:
    error: float
    interval: tuple[float, float] | None  # about 95%; none for a regression on one row
    baseline: float
    predicted: NDArray[Any]
    text: str
    figure: Frame

    def __repr__(self) -> str:
        return self.text

    def _ipython_display_(self) -> None:
        print(self.text)
        display(self.figure)


_taken: dict[bytes, list[Verdict]] = {}  # by the test rows' targets, so that running every cell again forgets nothing


def final_test(model: Model, test: pd.DataFrame, *, again: bool = False) -> Verdict:
    """Score the model on the test rows. A different model is not scored on the same rows, unless `again`."""
    task = model.task
    require(test, [task.target, *task.features])
    rows = test[test[task.target].notna()]
    if len(rows) == 0:
        raise ValueError(f"No test row has a {task.target!r}. Hold out more rows, or choose another target.")
    verdict = _verdict(model, rows, len(test) - len(rows))
    key = hashlib.sha256(pd.util.hash_pandas_object(rows[task.target]).to_numpy().tobytes()).digest()
    taken = _taken.setdefault(key, [verdict])
    first = taken[0]
    if _same(first, verdict):
        return verdict
    if not any(_same(earlier, verdict) for earlier in taken):
        if not again:
            refusal = "These rows have already tested another model, so this one was not scored (again=True insists)."
            return replace(first, text=f"{refusal} The first result stands:\n{first.text}")
        taken.append(verdict)
    warning = f"These rows have now tested {len(taken)} models. If you choose among them, the score is too good."
    return replace(verdict, text=f"{warning}\n{verdict.text}")


def _same(one: Verdict, other: Verdict) -> bool:
    a, b = one.predicted, other.predicted
    return bool(np.allclose(a, b, rtol=1e-9, atol=0) if a.dtype == b.dtype == float else np.array_equal(a, b))


def _verdict(model: Model, rows: pd.DataFrame, unlabelled: int) -> Verdict:
    task, n = model.task, len(rows)
    y, predicted = task.targets(rows), model.predict(rows)
    error, baseline = task.error(y, predicted), task.error(y, np.full(n, model.baseline, dtype=y.dtype))
    interval = _root_interval((y - predicted) ** 2) if task.kind == "regression" else _wilson(error, n)
    bounds = f" (95% interval: {task.shown(interval[0])} to {task.shown(interval[1])})" if interval else ""
    lines = [
        f"Test on {counted(n, 'row')}, Q = {model.Q}: {task.measure} {task.shown(error)}{bounds}.",
        f"The baseline on the same rows: {task.shown(baseline)}.",
    ]
    if interval is None or interval[1] >= baseline:
        lines.append("This test does not show that the model beats the baseline.")
    if n < 20:
        lines.append("With so few test rows, the score is mostly luck.")
    if unlabelled:
        lines.append(f"Left out for want of a target: {counted(unlabelled, 'test row')}.")
    if gaps := int(rows[task.features].isna().any(axis=1).sum()):
        lines.append(f"Kept, with a missing feature: {counted(gaps, 'test row')}.")
    if task.classes and (unseen := sorted(set(y) - set(model.classes))):
        lines.append(f"Never seen in training, and so always wrong: class {listed(unseen)}.")
    if task.classes and (ignored := sorted(set(y).intersection(model.classes) - set(predicted))):
        lines.append(f"Among these rows, but never predicted: class {listed(ignored)}.")
    return Verdict(error, interval, baseline, predicted, "\n".join(lines), picture(task, y, predicted, "test"))


def _root_interval(squares: NDArray[Any]) -> tuple[float, float] | None:
    """Student's interval for the mean squared miss, with the root taken of both ends."""
    from scipy.special import stdtrit

    n, mean = len(squares), squares.mean()
    if n < 2:
        return None
    reach = stdtrit(n - 1, 0.975) * (squares / (mean or 1)).std(ddof=1) / np.sqrt(n)
    return float(np.sqrt(mean * max(1 - reach, 0))), float(np.sqrt(mean * (1 + reach)))


def _wilson(rate: float, n: int, z: float = 1.959964) -> tuple[float, float]:
    """The true rates from which this one is within z standard errors. Unlike rate ± z·SE, it is sound at 0."""
    centre, reach = rate + z**2 / (2 * n), z * np.sqrt(rate * (1 - rate) / n + (z / (2 * n)) ** 2)
    return max(float(centre - reach) / (1 + z**2 / n), 0.0), min(float(centre + reach) / (1 + z**2 / n), 1.0)
